// `--format lottie` in lottie-web and in dotLottie's player, against `spritz render`.

/* global lottie */

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { test } from "node:test";

import {
  errorOnInk,
  launch,
  lend,
  project,
  rendered,
  screenshot,
  serve,
  studio,
  write,
} from "./support.js";

const [server, open] = [await serve(), await launch()];
lend("lottie-web", "@lottiefiles/dotlottie-web");
cpSync("../../tests/effects/egg-hatch", project, { recursive: true });
cpSync("../../tests/effects/specks.toml", `${project}/specks.toml`);
write(
  "clipped.toml",
  `[[emitter]]\nanimate = { angle = [[0, 0], [1, 40]] }\nclip = { size = [260, 160] }\nrate = 20\nspeed = 200\nspread = 180\nsize = 60\nsprite = "builtin:heart"`,
);
write(
  "index.html",
  `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">
<script src="node_modules/lottie-web/build/player/lottie.min.js"></script>`,
);

/** Each shows a frame of the animation, at its own size. */
const PLAYERS = {
  "lottie-web": async ([frame, width, height]) => {
    const container = document.createElement("div");
    container.style.cssText = `width: ${width}px; height: ${height}px`;
    document.body.replaceChildren(container);
    const animationData = await (await fetch("a.json", { cache: "reload" })).json();
    const animation = lottie.loadAnimation({ container, animationData, autoplay: false });
    await new Promise((loaded) => animation.addEventListener("DOMLoaded", loaded));
    animation.goToAndStop(frame, true);
    await Promise.all(Array.from(container.querySelectorAll("image"), (it) => it.decode()));
    return animation.markers.map((it) => it.payload.name);
  },
  dotLottie: async ([frame, width, height]) => {
    const folder = "./node_modules/@lottiefiles/dotlottie-web/dist";
    const { DotLottie } = await import(`${folder}/index.js`);
    DotLottie.setWasmUrl(`${folder}/dotlottie-player.wasm`);
    const canvas = document.createElement("canvas");
    canvas.style.cssText = `width: ${width}px; height: ${height}px`;
    document.body.replaceChildren(canvas);
    const data = await (await fetch("a.lottie", { cache: "reload" })).arrayBuffer();
    const animation = new DotLottie({ canvas, data, renderConfig: { freezeOnOffscreen: false } });
    await new Promise((loaded) => animation.addEventListener("load", loaded));
    animation.setFrame(frame);
    return animation.markers().map((it) => it.name);
  },
};

/**
 * Each effect with a frame, and how much of its ink may differ in each player. A speck's size may be a tenth off,
 * added light is only a colour, and dotLottie draws an image about half a pixel up and to the left.
 */
const CASES = [
  ["confetti", 18, [0.13, 0.13]],
  ["hearts", 15, [0.05, 0.05]],
  ["coins", 12, [0.05, 0.13]],
  ["egg-hatch.toml", 45, [0.05, 0.05]],
  ["clipped.toml", 25, [0.07, 0.07]],
  ["specks.toml", 30, [0.1, 0.25]],
  ["fire", 30, [0.2, 0.25]],
];

/** An edge may be half a pixel off, which is most of a speck. So pictures are compared in blocks of 4 by 4. */
function inBlocks({ data, width, height }) {
  const sums = new Float32Array(4 * (width >> 2) * (height >> 2));
  data.forEach((byte, at) => {
    const [x, y] = [((at >> 2) % width) >> 2, Math.floor((at >> 2) / width) >> 2];
    if (x < width >> 2) sums[4 * (y * (width >> 2) + x) + (at & 3)] += byte / 16;
  });
  return { data: sums };
}

const BACKGROUND = "#16171b";

for (const [effect, frame, allowed] of CASES) {
  test(`${effect} looks as render has it`, async (t) => {
    for (const name of ["a.json", "a.lottie"]) {
      const { status, stderr, stdout } = studio(
        "export",
        effect,
        "--format",
        "lottie",
        "--background",
        BACKGROUND,
        "-o",
        name,
      );
      assert.equal(status, 0, stderr);
      t.diagnostic(stdout.trim());
    }
    const expected = rendered(effect, ["--time", frame / 30], BACKGROUND);
    const { width, height } = expected;
    const page = await open(t, server.url, { viewport: { width, height } });
    for (const [nth, [name, show]] of Object.entries(PLAYERS).entries()) {
      const markers = await page.evaluate(show, [frame, width, height]);
      assert.deepEqual(markers, effect.startsWith("egg") ? ["crack"] : []);
      const shown = inBlocks(await screenshot(page, `${effect}-${name}`));
      const error = errorOnInk(shown.data, inBlocks(expected), BACKGROUND);
      t.diagnostic(`${effect}, ${name}: ${(100 * error).toFixed(1)}% of the ink differs`);
      assert.ok(error < allowed[nth], `${name}: ${error}`);
    }
  });
}
