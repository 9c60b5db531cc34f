// The script of the worker that paints a bundle's sprites. The build puts it into `compile.ts` as a text.

import { Module } from "./module.js";
import type { EffectBox, Player } from "./player.js";
import { textImports } from "./text.js";

onmessage = ({ data: [code, bundle] }: MessageEvent<[WebAssembly.Module, string]>) => {
  const { exports } = new WebAssembly.Instance(code, { page: textImports(() => player) });
  const player: Player = new Module(exports as unknown as Player["exports"], code);
  const effect = player.exports.effect_new(player.send(bundle), 0, 0);
  const spans = effect
    ? [player.exports.effect_pixels(effect), player.exports.effect_shapes(effect)]
    : [];
  const prepared = spans.map((it) => player.span(it).slice());
  if (effect) rehearse(player, effect);
  postMessage(prepared, { transfer: prepared.map((it) => it.buffer) });
};
onmessageerror = () => postMessage([]);

/** A browser compiles each function as it is first called, and shares the result between threads. */
function rehearse({ exports }: Player, effect: EffectBox): void {
  // A worker lacks the page's fonts, so these letters and their outline are only for practice.
  exports.effect_paint_label(effect);
  exports.effect_paint_label(effect);
  const scene = exports.batch_new(false);
  const handle = exports.batch_spawn(scene, effect);
  for (const seconds of [0, 0.1, 0.5]) {
    exports.run_advance(exports.batch_run(scene, handle), seconds);
    exports.run_next_event(exports.batch_run(scene, handle));
    exports.batch_draw(scene, 1, false);
    exports.batch_level_copies(scene);
  }
}
