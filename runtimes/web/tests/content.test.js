// The page's own texts and pictures, and the exported page's controls for them, in Chromium.

/* global spritz, run, heard */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { CENTER, hold, open, server } from "./page.js";
import { assertShows, drawn, project, screenshot, studio, write } from "./support.js";

cpSync("../../tests/effects/egg-hatch", project, { recursive: true });
cpSync("../../tests/luau/content.toml", join(project, "content.toml"));
studio("export", "egg-hatch.toml", "--format", "bundle", "-o", "egg.toml");
write(
  "pet.toml",
  "parameters.pet = { kind = 'picture', default = 'builtin:star' }\n[[emitter]]\nkind = 'sprite'\nsprite = 'parameter:pet'\nsize = 160",
);

/** The left and the right edge of what is bright in a band of rows. */
async function inkOf(page, name, [y, height]) {
  const { data, width } = await screenshot(page, name, { clip: { x: 0, y, width: 640, height } });
  const xs = Array.from({ length: data.length / 4 }, (_, at) =>
    data[4 * at] > 128 ? at % width : [],
  );
  return [xs.flat().reduce((a, b) => Math.min(a, b)), xs.flat().reduce((a, b) => Math.max(a, b))];
}

test("the egg hatches two pets with their names, in the page's font", async (t) => {
  const page = await open(t, { markup: "<style>body { font-family: monospace }</style>" });
  for (const [pet, pet_name] of [
    ["cat.png", "Whiskers"],
    ["rabbit.png", "<b>{x}</b> שלום"],
  ]) {
    await hold(page, "egg.toml", 2.5, { parameters: { pet, pet_name } });
    await page.waitForLoadState("networkidle");
    const width = await page.evaluate((name) => {
      const context = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), {
        font: "bold 30px monospace",
      });
      return context.measureText(`You got ${name}!`).width;
    }, pet_name);
    const [left, right] = await inkOf(page, `egg-${pet}`, [430, 40]);
    assert.ok(
      Math.abs(320 - width / 2 - left) < 4 && Math.abs(320 + width / 2 - right) < 10,
      `${left} ${right} ${width}`,
    );
    await screenshot(page, `hatched-${pet}`);
  }
  await hold(page, "egg.toml", 1.35, { parameters: { pet_name: "" } });
  await screenshot(page, "cracked");
});

test("the tutorial's script hatches the player's pet", async (t) => {
  studio("export", resolve("../../tests/effects/hatch.toml"), "--format=bundle", "-ohatch.toml");
  const [, script] = /```js\s+import .*([^`]*)/.exec(
    readFileSync("../../docs/tutorial.md", "utf8"),
  );
  const page = await open(t);
  await page.evaluate(`(async ({ load, play }, frame, hatchSound) => {
    ${script}
    window.run = run;
  })(spritz, button, { play: () => (window.heard = true) })`);
  await page.waitForFunction(() => window.heard);
  await page.evaluate(() => (run.pause(), run.seek(3.9)));
  const [left, right] = await inkOf(page, "tutorial", [500, 20]);
  assert.ok(left < 260 && right > 380, `${left} ${right}`);
  assert.ok([...server.sent.keys()].some((it) => it.endsWith("cat.png")));
});

test("a font that the page takes after `load` is used", async (t) => {
  const page = await open(t, { markup: "<style>body { font-family: serif }</style>" });
  const widths = await page.evaluate(async () => {
    const { load, Batch } = spritz;
    const effect = await load(`[[emitter]]\nkind = "sprite"\nsprite = "label:iiii"\nsize = 100`);
    return ["serif", "monospace"].map((family) => {
      document.body.style.fontFamily = family;
      const batch = new Batch();
      batch.spawn(effect);
      return new Float32Array(batch.quads().quads.slice().buffer)[2];
    });
  });
  assert.ok(widths[1] > 1.3 * widths[0], String(widths));
});

test("a picture is a URL, an image, a canvas or pixels, and looks as it does in the studio", async (t) => {
  const page = await open(t);
  for (const kind of ["url", "image", "canvas", "pixels"]) {
    await hold(page, "pet.toml", 0.5);
    await page.evaluate(async (kind) => {
      const image = Object.assign(new Image(), { src: `rabbit.png?${kind}` });
      await image.decode();
      const canvas = new OffscreenCanvas(image.width, image.height);
      canvas.getContext("2d").drawImage(image, 0, 0);
      const pixels = canvas.getContext("2d").getImageData(0, 0, image.width, image.height);
      run.set("pet", { url: new URL(image.src), image, canvas, pixels }[kind]);
    }, kind);
    await drawn(page);
    await assertShows(page, CENTER, "pet.toml", ["--time", 0.5, "--set", "pet=rabbit.png"]);
  }
});

test("a skip at any time reports the crack once, with its sound", async (t) => {
  const page = await open(t);
  const reports = await page.evaluate(async () => {
    const [egg, batch] = [await spritz.load("egg.toml"), new spritz.Batch()];
    return Array.from({ length: 70 }, (_, steps) => {
      const [run, heard] = [batch.spawn(egg), []];
      run.addEventListener("cue", ({ name, time, sound }) =>
        heard.push(`${name} ${time} ${sound}`),
      );
      for (let step = 0; step < steps; step++) batch.advance(0.05);
      run.skip();
      return heard.join();
    });
  });
  assert.deepEqual(new Set(reports), new Set(["crack 1.2 crack.ogg"]));
});

test("a late or broken picture is reported, and stops neither the moment nor its cues", async (t) => {
  const page = await open(t);
  await page.route("**/never.png", () => undefined);
  for (const [pet, expected] of [
    ["never.png", "crack, pet late"],
    ["missing.png", "pet broken, crack"],
  ]) {
    const heard = await page.evaluate(async (pet) => {
      const [batch, heard] = [new spritz.Batch(), []];
      const run = batch.spawn(await spritz.load("egg.toml"), { parameters: { pet } });
      run.addEventListener("cue", ({ name }) => heard.push(name));
      const reported = new Promise((done) =>
        run.addEventListener("picture", (it) => done(heard.push(`${it.name} ${it.problem}`))),
      );
      if (pet === "missing.png") await reported;
      while (!run.isFinished) (batch.advance(0.1), batch.quads());
      return heard.join(", ");
    }, pet);
    assert.equal(heard, expected);
  }
  await hold(page, "pet.toml", 0.5, { parameters: { pet: "missing.png" } });
  await page.waitForEvent("console", (it) => it.text().includes('"pet" is broken'));
  await assertShows(page, CENTER, "pet.toml", ["--time", 0.5]);
});

test("a thousand numbers redraw no atlas, and leave memory flat", async (t) => {
  const page = await open(t);
  const [early, late] = await page.evaluate(async () => {
    const batch = new spritz.Batch();
    const run = batch.spawn(await spritz.load("content.toml"), { keep: true, history: 0 });
    const hit = (first) => {
      for (let amount = first; amount < first + 1000; amount++) {
        run.emit(1, { emitter: "number", parameters: { amount } });
        batch.advance(1 / 60);
        batch.quads();
      }
      return [batch.quads().atlas.id, window.memories[0].buffer.byteLength];
    };
    // A burst's values are kept for as long as the effect's longest line of letters could take, which is 27 s.
    hit(1000);
    return [hit(2000), hit(3000)];
  });
  assert.deepEqual(late, early);
});

test("a letter keeps its marks, and a text is checked", async (t) => {
  const page = await open(t);
  write(
    "letters.toml",
    "parameters.who = { kind = 'text', default = '' }\n[[emitter]]\nsprite = 'label:{who}'\nletters = 0\nbursts = [{}]",
  );
  const sample = (who) =>
    page.evaluate(
      async (who) =>
        (await spritz.load("letters.toml")).sample(0, { parameters: { who } }).map((it) => it.text),
      who,
    );
  assert.deepEqual(await sample("e\u0301\n👨‍👩‍👧#f"), ["e\u0301", "👨‍👩‍👧", "#", "f"]);
  await assert.rejects(sample("x".repeat(257)), /more than 256 characters/);
});

test("the element sets texts and pictures, and passes a cue's sound on", async (t) => {
  const markup =
    '<spritz-effect id="hatch" src="egg.toml" for="button" on="click" set="pet_name=1,2=3; pet=cat.png"></spritz-effect>';
  const page = await open(t, { markup });
  const sound = await page.evaluate(async () => {
    const element = document.getElementById("hatch");
    const heard = new Promise((done) => element.addEventListener("cue", (it) => done(it.sound)));
    (await element.play()).skip();
    return heard;
  });
  assert.equal(sound, "crack.ogg");
});

test("the declarations beside a bundle name what a page can say to it", () => {
  write(
    "hatch.ts",
    `import { load, play } from "spritz-fx";
    import type { Names } from "./egg.js";
    const [egg, body] = [await load<Names>("egg.toml"), document.body];
    const run = play(egg, body, { parameters: { pet: new Image() }, widgets: { egg: body } });
    run.addEventListener("cue", ({ name }) => name satisfies "crack");
    run.set("pet_name", "Rex");
    // @ts-expect-error
    run.set("pet_name", 3);
    // @ts-expect-error
    run.fire("crak");
    // @ts-expect-error
    play(egg, body, { parameters: { name: "Rex" } });
    // @ts-expect-error
    play(egg, body, { widgets: { shell: body } });
    // @ts-expect-error
    run.setVariant("rare");`,
  );
  studio("export", "egg-hatch.toml", "--format", "luau", "-o", "roblox");
  write(
    "roblox/hatch.ts",
    `import Spritz = require("./Spritz");
    import egg = require("./egg-hatch");
    declare global { interface GuiObject {} interface GuiBase2d {} interface Vector2 { X: number } interface Color3 { R: number } }
    const run = Spritz.play(egg, {}, { parameters: { pet: 123 }, widgets: { egg: {} } });
    run.Cue.Connect((name) => name satisfies "crack");
    // @ts-expect-error
    run.Set("pet_name", 3);
    // @ts-expect-error
    run.Fire("crak");
    // @ts-expect-error
    Spritz.play(egg, {}, { parameters: { name: "Rex" } });`,
  );
  write("roblox/package.json", "{}");
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "hatch.ts", "roblox/hatch.ts"];
  execFileSync(join(process.cwd(), "node_modules/.bin/tsc"), flags, {
    cwd: project,
    stdio: "inherit",
  });
});

async function exported(t, effect) {
  const result = studio("export", effect, "--format", "html", "-o", "page.html");
  assert.equal(result.status, 0, result.stderr);
  const page = await open(t, { viewport: { width: 1000, height: 700 } });
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function (...times) {
      heard.push(this.buffer.duration);
      start.apply(this, times);
    };
  });
  await page.goto(pathToFileURL(join(project, "page.html")).href);
  return page;
}

test("an exported page takes a text and a picture, fires cues and plays their sounds", async (t) => {
  const page = await exported(t, "egg-hatch.toml");
  await page.getByLabel("Time").fill("2.5");
  const stage = () =>
    screenshot(page, "exported-egg", { clip: { x: 0, y: 0, width: 700, height: 640 } });
  const before = await stage();
  await page.getByLabel("pet_name").fill("Whiskers");
  const named = await stage();
  await page.getByLabel("pet", { exact: true }).setInputFiles(join(project, "cat.png"));
  await page.getByAltText("cat.png").evaluate((it) => it.decode());
  assert.equal(
    new Set([before, named, await stage()].map((it) => it.data.toString("hex"))).size,
    3,
  );
  await screenshot(page, "exported-controls");

  await page.getByRole("button", { name: "crack" }).click();
  await page.waitForFunction(() => heard.length > 0);
  await page.getByRole("button", { name: "Restart" }).click();
  const count = await page.evaluate(() => heard.length);
  await page.waitForFunction((count) => heard.length > count, count);
});

test("an exported page holds until its Release", async (t) => {
  write("held.toml", "duration = 0.3\nhold = [0, 0.1]\n[[emitter]]\nrate = 50\nlifetime = 0.1");
  const page = await exported(t, "held.toml");
  const end = async () => Number((await page.locator("#time").textContent()).split(/[/s]/)[1]);
  await page.getByRole("button", { name: "Hold" }).waitFor();
  await drawn(page);
  const usual = await end();
  await page.getByRole("button", { name: "Hold" }).click();
  await page.waitForFunction(
    (end) => document.getElementById("scrubber").valueAsNumber > end + 0.5,
    usual,
  );
  await page.getByRole("button", { name: "Release" }).click();
  assert.ok(Number(await page.getByLabel("Release after").last().inputValue()) > usual);
  await page.waitForFunction(
    (end) => document.getElementById("scrubber").valueAsNumber < end,
    usual,
  );
});
