// A hook and a component for React.

import { defineElement } from "./element.js";

export { Spritz, type SpritzProps } from "./react/spritz.js";
export type { SpritzEffectProps } from "./react/tsx.js";
export { type SpritzEffect, type SpritzOptions, useSpritz } from "./react/use-spritz.js";

defineElement();
