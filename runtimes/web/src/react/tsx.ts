// Has `<spritz-effect>` type-checked in TSX.

import type { DetailedHTMLProps, HTMLAttributes } from "react";

import type { SpritzEffectElement } from "../element.js";
import type { ArriveEvent, CueEvent, PictureEvent } from "../events.js";
import type { PlayOptions } from "../play.js";

type Usual = DetailedHTMLProps<HTMLAttributes<SpritzEffectElement>, SpritzEffectElement>;

/** The element's attributes and listeners. */
export interface SpritzEffectProps
  extends Usual, Pick<PlayOptions, "variant" | "fit" | "layer" | "essential"> {
  src: string;
  for?: string;
  target?: string;
  on?: string;
  "release-on"?: string;
  set?: string;
  seed?: number;
  scale?: number;
  speed?: number;
  release?: number;
  oncue?: (event: CueEvent) => void;
  onarrive?: (event: ArriveEvent) => void;
  onpicture?: (event: PictureEvent) => void;
  onfinish?: (event: Event) => void;
  onerror?: (event: ErrorEvent) => void;
}

declare module "react" {
  // React's own declarations are in this namespace, so there is no other way to add to them.
  // eslint-disable-next-line @typescript-eslint/no-namespace
  namespace JSX {
    interface IntrinsicElements {
      "spritz-effect": SpritzEffectProps;
    }
  }
}
