// What a page pays before its first particle, beside canvas-confetti: the download, the longest task of its own
// thread, the time from a click, and the memory. Each is measured in a new page of the built package.

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";
import type { Page } from "playwright-core";

import { launch, open } from "./browser.js";
import { ROUNDS, summary } from "./stream.js";

const [theirs] = buildSync({
  entryPoints: ["canvas-confetti"],
  bundle: true,
  minify: true,
  format: "esm",
  write: false,
}).outputFiles;
const FILES = {
  "page.html":
    '<!doctype html><link rel="icon" href="data:,"><button style="position: fixed; inset: 50%">Buy</button>',
  "confetti.js": theirs?.text,
};

/** Each leaves a function that plays. */
const loading = (name?: string) =>
  name
    ? `import("/index.js").then(async ({ load, play }) => {
        const effect = await load("${name}");
        window.go = (button) => play(effect, button);
      })`
    : `import("/confetti.js").then((it) => void (window.go = () => it.default({ particleCount: 190 })))`;

/** Clicks, and gives the milliseconds until the end of the first frame that has drawn. Then it plays a little. */
const CLICKING = `(async () => {
  const button = document.querySelector("button");
  await new Promise(requestAnimationFrame);
  await new Promise((it) => setTimeout(it));
  const started = performance.now();
  go(button);
  do {
    await new Promise(requestAnimationFrame);
    await new Promise((it) => setTimeout(it));
  } while (!document.querySelector("canvas, spritz-overlay"));
  const millis = performance.now() - started;
  for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  return millis;
})()`;

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** In microseconds. */
  dur?: number;
}

const browser = await launch();

/** The result of some work, and the milliseconds of the longest task on the page's thread meanwhile. */
async function traced<Result>(page: Page, work: string): Promise<[Result, number]> {
  await browser.startTracing(page, { categories: ["toplevel", "blink.user_timing"] });
  await page.evaluate('void performance.mark("ours")');
  const result = await page.evaluate<Result>(work);
  const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as {
    traceEvents: TraceEvent[];
  };
  const mark = traceEvents.find((it) => it.name === "ours");
  const tasks = traceEvents.filter((it) => it.pid === mark?.pid && it.tid === mark.tid);
  return [result, tasks.reduce((most, it) => Math.max(most, it.dur ?? 0), 0) / 1000];
}

/** Without a name, it is of canvas-confetti. */
async function firstPlay(name?: string) {
  const sent: (string | Buffer)[] = [];
  const page = await open(browser, "page.html", FILES, (body) => sent.push(body));
  const [, load] = await traced(page, loading(name));
  // A visitor does not click at once.
  await page.waitForTimeout(300);
  const [click, play] = await traced<number>(page, CLICKING);
  await page.close();
  const bytes = sent.slice(1).reduce((sum, it) => sum + gzipSync(it, { level: 9 }).length, 0);
  return { load, play, click, bytes };
}

type Figures = Awaited<ReturnType<typeof firstPlay>>;

// The browser's first context also starts its GPU process, which a visitor's has running already.
await firstPlay("confetti");
const [ours, others] = [new Array<Figures>(), new Array<Figures>()];
for (let round = 0; round < Math.ceil(ROUNDS / 4); round++) {
  ours.push(await firstPlay("confetti"));
  others.push(await firstPlay(), await firstPlay());
  ours.push(await firstPlay("confetti"));
}
for (const [title, all] of Object.entries({ "spritz-fx": ours, "canvas-confetti": others })) {
  const of = (key: keyof Figures) => summary(all.map((it) => it[key]));
  console.log(
    `${title}: ${Math.round((all[0]?.bytes ?? 0) / 1000)} KB gzipped; the longest task takes ${of("load")} ms in ` +
      `loading and ${of("play")} ms in the first play; ${of("click")} ms from a click to the first particle`,
  );
}
console.log(
  `player.wasm: ${Math.round(gzipSync(readFileSync("dist/player.wasm"), { level: 9 }).length / 1000)} KB gzipped`,
);

const presets = new Map<string, Figures[]>();
for (const name of readdirSync("built/presets").map((it) => basename(it, ".toml")))
  presets.set(name, [await firstPlay(name), await firstPlay(name), await firstPlay(name)]);
for (const key of ["load", "play"] as const) {
  // On a busy machine, a task also waits for its turn. The best of three leaves that out.
  const best = Array.from(
    presets,
    ([name, all]) => [name, Math.min(...all.map((it) => it[key]))] as const,
  );
  const slow = best
    .filter((it) => it[1] > 16)
    .map(([name, millis]) => `${name} (${millis.toFixed(0)})`);
  const all = summary(best.map((it) => it[1]));
  console.log(
    `each preset's longest task in ${key}: ${all} ms; over 16 ms: ${slow.join(", ") || "none"}`,
  );
}

const page = await open(browser, "page.html", FILES);
const mebibytes =
  await page.evaluate<number>(`import("/index.js").then(async ({ load, play, presetNames }) => {
  let memory;
  for (const name of presetNames.slice(0, 20)) {
    const effect = await load(name);
    const run = play(effect, document.querySelector("button"));
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
    [run, effect].forEach((it) => it.destroy());
    memory = effect.player.buffer;
  }
  return memory.byteLength / 2 ** 20;
})`);
console.log(`twenty presets, one after another: ${mebibytes.toFixed(0)} MiB of WebAssembly memory`);
await browser.close();
