// The page's own elements as an effect's widgets, and clips, fills and slices, in Chromium.

/* global spritz, run, button, counter */

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { test } from "node:test";

import { CENTER, hold, open } from "./page.js";
import { assertShows, drawn, project, screenshot, write } from "./support.js";

cpSync("../../tests/effects", project, { recursive: true });
const GREEN = "<style>#button { opacity: 1; border: 0; background: #0f0 }</style>";

/** The centre of an element's box, and that box's size, in whole pixels. */
async function placeOf(page, id) {
  await drawn(page);
  const { x, y, width, height } = await page.locator(`#${id}`).boundingBox();
  return [x + width / 2, y + height / 2, width, height].map(Math.round);
}

async function colorAt(page, x, y) {
  const { data } = await screenshot(page, "widgets", { clip: { x, y, width: 1, height: 1 } });
  return data.subarray(0, 3).toString("hex");
}

test("clips, fills and slices match render", async (t) => {
  const page = await open(t);
  await hold(page, "cuts.toml", 0.5);
  await assertShows(page, CENTER, "cuts.toml", ["--time", 0.5]);
});

test("a bar glides to its new fill, with sparks at its tip", async (t) => {
  const page = await open(t);
  await hold(page, "progress-bar.toml", 1);
  await page.evaluate(() => (run.set("fill", 0.2), run.seek(1.2)));
  await assertShows(page, CENTER, "progress-bar.toml", ["--time", 1.2, "--set", "fill=0.25"]);
});

test("a button is punched with rays behind it, as its stand-in is", async (t) => {
  const style = "opacity: 1; border: 0; border-radius: 30px; background: #4c5b8f";
  const page = await open(t, { markup: `<style>#button { ${style} }</style>` });
  for (const seconds of [0.06, 0.15, 0.4]) {
    await hold(page, "punch.toml", seconds);
    await assertShows(page, CENTER, "punch.toml", ["--time", seconds]);
  }
});

test("a preset that nests others is fetched with them", async (t) => {
  const nest = (file, x) =>
    `[[emitter]]\nkind = "effect"\nfile = "${file}"\nposition = [${x}, 0]\n`;
  write("outer.toml", `stage = [600, 400]\n${nest("cuts.toml", 40)}${nest("sparks", -99)}`);
  const page = await open(t);
  await hold(page, "outer.toml", 0.2);
  await assertShows(page, CENTER, "outer.toml", ["--time", 0.2]);
});

test("what is listed before the host is behind it, and the rest in front", async (t) => {
  const page = await open(t, { markup: GREEN });
  await hold(page, "widgets.toml", 0.2);
  const colors = [];
  for (const [x, y] of [
    [220, 380],
    [300, 290],
    [370, 320],
  ])
    colors.push(await colorAt(page, x, y));
  assert.deepEqual(colors, ["ff0000", "00ff00", "0000ff"]);
});

test("a pose adds to the element's own transform and to another run's, and leaves no trace", async (t) => {
  const page = await open(t, {
    markup: "<style>#button { transform: scale(0.5); rotate: 30deg; translate: 5px }</style>",
  });
  const markup = () =>
    page.evaluate(() => [document.body.innerHTML, document.getAnimations().length]);
  const [rest, before] = [await placeOf(page, "button"), await markup()];
  await hold(page, "widgets.toml", 0.2);
  assert.deepEqual((await placeOf(page, "button")).slice(0, 2), [335, 300]);
  await page.evaluate(async () => {
    window.other = spritz.play(await spritz.load("widgets.toml"), button, { speed: 0 });
  });
  // It is turned by 90 degrees in all.
  assert.deepEqual(await placeOf(page, "button"), [345, 280, 47, 225]);
  await page.evaluate(() => run.destroy());
  assert.deepEqual((await placeOf(page, "button")).slice(0, 2), [335, 300]);
  await page.evaluate(() => ((window.other.speed = 9), window.other.finished));
  assert.deepEqual([await placeOf(page, "button"), await markup()], [rest, before]);
});

for (const [reducedMotion, shakes] of [
  ["no-preference", true],
  ["reduce", false],
]) {
  test(`a widget that is given by name ${shakes ? "shakes" : "stays still for reduced motion"}`, async (t) => {
    const page = await open(t, { reducedMotion });
    const rest = await placeOf(page, "counter");
    await page.evaluate(async () => {
      const options = { widgets: { screen: counter }, speed: 0 };
      spritz.play(await spritz.load("widgets.toml"), button, options).seek(0.25);
    });
    assert.equal(String(await placeOf(page, "counter")) !== String(rest), shakes);
    assert.equal(await colorAt(page, 370, 320), "0000ff");
  });
}

test("the element passes its cues on, also to a visitor who prefers reduced motion", async (t) => {
  cpSync("../../tests/scenarios/effects/egg.toml", `${project}/egg.toml`);
  const markup = `<script>
    window.heard = [];
    for (const type of ["cue", "finish"]) addEventListener(type, (it) => heard.push(it.name ?? type), true);
  </script><spritz-effect src="egg.toml" for="button" speed="4"></spritz-effect>`;
  const page = await open(t, { markup, reducedMotion: "reduce" });
  await page.waitForFunction(() => window.heard.includes("finish"));
  assert.deepEqual(await page.evaluate(() => window.heard), ["start", "crack", "shown", "finish"]);
});

test("an unknown widget is named", async (t) => {
  const page = await open(t);
  const played = page.evaluate(async () => {
    spritz.play(await spritz.load("widgets.toml"), button, { widgets: { scren: counter } });
  });
  await assert.rejects(played, /scren.*host, screen/);
});
