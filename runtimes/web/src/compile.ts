// Compiles a bundle without holding the page up. Nearly all of that work is painting its sprites.

import type { Bytes } from "./module.js";
import type { EffectBox, Player } from "./player.js";
import { nextTask } from "./tasks.js";

/** The build puts `worker.ts` here. A file of its own would be left behind by some bundlers. */
declare const WORKER_SCRIPT: string;

/** This many bytes are copied in one task. */
const SLICE_BYTES = 2 << 20;

let workerUrl: string | undefined;
/** Bundles take turns, so that only one's pictures are in memory twice. */
let last: Promise<unknown> = Promise.resolve();

/** It gives 0 for a text that needs the reader. */
export function compileBundle(player: Player, bundle: string): Promise<EffectBox> {
  const compiling = last.then(async () => {
    const [pixels, shapes] = await paintInWorker(player, bundle).catch(() => []);
    const sentPixels = pixels ? await sendInSlices(player, pixels) : 0;
    const sentShapes = shapes ? await sendInSlices(player, shapes) : 0;
    return player.exports.effect_new(player.send(bundle), sentPixels, sentShapes);
  });
  last = compiling.catch(() => undefined);
  return compiling;
}

/**
 * Gives the atlas's pixels and the shapes, or nothing for a text that is no bundle. It fails in Node, and under
 * a policy that forbids the worker. The page's own thread then paints.
 */
async function paintInWorker({ code }: Player, bundle: string): Promise<Uint8Array[]> {
  workerUrl ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
  const worker = new Worker(workerUrl);
  try {
    return await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Uint8Array[]>) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message));
      };
      worker.postMessage([code, bundle]);
    });
  } finally {
    // WebAssembly never gives memory back, and painting takes a lot of it.
    worker.terminate();
  }
}

async function sendInSlices(player: Player, bytes: Uint8Array): Promise<Bytes> {
  const sent = player.exports.bytes_new(bytes.length);
  for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
    player.append(sent, bytes.subarray(start, start + SLICE_BYTES));
    await nextTask();
  }
  return sent;
}
