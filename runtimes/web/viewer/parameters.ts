// A control for each of the effect's parameters.

import type { Parameter, Value } from "../src/values.js";
import { field, slider, slot, swatch } from "./controls.js";

/** `range` is what a slider covers. A picture has no value until the visitor has chosen one. */
export function controlsOf(
  { name, kind }: Parameter,
  value: Value | undefined,
  range: readonly [number, number],
  change: (value: Value) => void,
): HTMLElement[] {
  switch (kind) {
    case "number":
      return [slider(name, value as number, range, change)];
    case "color":
      return [swatch(name, value as string, change)];
    case "text":
      return [field(name, value as string, change)];
    case "picture":
      return [slot(name, value as string | undefined, change)];
    case "pair": {
      const pair: [number, number] = [...(value as [number, number])];
      return ["width", "height"].map((side, axis) =>
        slider(`${name} ${side}`, pair[axis] ?? 0, range, (changed) => {
          pair[axis] = changed;
          change(pair);
        }),
      );
    }
  }
}
