// The script of the worker that paints a bundle's sprites. The build puts it into `compile.ts` as a text.

import { Module } from "./module.js";
import type { Player } from "./player.js";

/** Labels are painted only as they are shown, so their font does not matter here. */
const page = new Proxy({}, { get: () => () => 1 });

onmessage = ({ data: [code, bundle] }: MessageEvent<[WebAssembly.Module, string]>) => {
  const player: Player = new Module(new WebAssembly.Instance(code, { page }), code);
  const effect = player.exports.effect_new(player.send(bundle), 0);
  const pixels = effect ? player.span(player.exports.effect_pixels(effect)).slice() : undefined;
  postMessage(pixels, { transfer: pixels ? [pixels.buffer] : [] });
};
onmessageerror = () => postMessage(undefined);
