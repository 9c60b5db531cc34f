// The script of the worker that paints a bundle's sprites. The build puts it into `compile.ts` as a text.

import { Module } from "./module.js";
import type { EffectBox, Player } from "./player.js";

/** Labels are painted only as they are shown, so their font does not matter here. */
const page = new Proxy({}, { get: () => () => 1 });

onmessage = ({ data: [code, bundle] }: MessageEvent<[WebAssembly.Module, string]>) => {
  const { exports } = new WebAssembly.Instance(code, { page });
  const player: Player = new Module(exports as unknown as Player["exports"], code);
  const effect = player.exports.effect_new(player.send(bundle), 0);
  const pixels = effect ? player.span(player.exports.effect_pixels(effect)).slice() : undefined;
  if (effect) rehearse(player, effect);
  postMessage(pixels, { transfer: pixels ? [pixels.buffer] : [] });
};
onmessageerror = () => postMessage(undefined);

/** A browser compiles each function as it is first called, and shares the result between threads. */
function rehearse({ exports }: Player, effect: EffectBox): void {
  const scene = exports.batch_new(false);
  const handle = exports.batch_spawn(scene, effect);
  for (const seconds of [0, 0.1, 0.5]) {
    exports.run_advance(exports.batch_run(scene, handle), seconds);
    exports.run_next_event(exports.batch_run(scene, handle));
    exports.batch_draw(scene, 1, false);
    exports.batch_level_copies(scene);
  }
}
