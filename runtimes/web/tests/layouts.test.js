// A run in the page, in the layouts that make that hard.

/* global spritz, run, host, around */

import assert from "node:assert/strict";
import { test } from "node:test";

import { open } from "./page.js";
import { drawn, screenshot } from "./support.js";

const SQUARE =
  'loop = true\n[[emitter]]\nkind = "sprite"\nsprite = "builtin:square"\nsize = 200\ncolor = "#f00"';
const HOST = '<div id="host" style="width: 40px; height: 40px; background: #0f0"></div>';
const [RED, GREEN, PAGE] = ["ff0000", "00ff00", "101018"];

/** Each has its markup, what then happens, and the colours that are then so far from the host's centre. */
const LAYOUTS = {
  "a parent that slides in": [
    `<div id="around" style="width: 40px; translate: 598px 200px">${HOST}</div>`,
    () => (around.style.translate = "300px 200px"),
    [[90, 0, RED]],
  ],
  "a fixed host in a transformed parent": [
    `<div style="translate: 0; height: 300px"><div style="position: fixed; right: 0; top: 200px">${HOST}</div></div>`,
    () => {},
    [[-90, 0, RED]],
  ],
  "a parent that clips only across": [
    `<div style="overflow-x: clip; margin: 200px">${HOST}</div>`,
    () => {},
    [
      [0, 90, RED],
      [-50, 0, PAGE],
    ],
  ],
  "a host that is raised": [
    `<div style="margin: 200px">${HOST}</div>`,
    () => Object.assign(host.style, { position: "relative", zIndex: 5 }),
    [[0, 0, RED]],
  ],
  "a host that is made invisible": [
    `<div style="margin: 200px">${HOST}</div>`,
    () => (host.style.visibility = "hidden"),
    [[0, 0, PAGE]],
  ],
  "a closed summary": [
    '<details style="margin: 200px"><summary id="host"></summary></details>',
    () => {},
    [[0, 50, RED]],
  ],
  "a cell of a table": [
    `<table style="margin: 200px"><tr><td id="host" style="padding: 20px"><td style="padding: 120px; background: #0f0"></table>`,
    () => {},
    [
      [90, 0, RED],
      [130, 0, GREEN],
    ],
  ],
  "a run that is moved far from its host": [
    `<div style="position: absolute; left: 300px; top: -1000px">${HOST}</div>`,
    () => run.place({ y: 1200 }),
    [[0, 1200, RED]],
  ],
};

for (const [name, [markup, change, points]] of Object.entries(LAYOUTS)) {
  test(name, async (t) => {
    const page = await open(t, { markup: `<style>body { display: flow-root }</style>${markup}` });
    await page.evaluate(
      async (it) => (window.run = spritz.play(await spritz.load(it), host)),
      SQUARE,
    );
    await drawn(page);
    await page.evaluate(change);
    const { data, width } = await screenshot(page, "layout");
    const box = await page.evaluate(() => host.getBoundingClientRect().toJSON());
    for (const [right, down, color] of points) {
      const at =
        4 *
        (Math.round(box.y + box.height / 2 + down) * width +
          Math.round(box.x + box.width / 2 + right));
      assert.equal(data.toString("hex", at, at + 3), color, `at ${right}, ${down}`);
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 640);
  });
}
