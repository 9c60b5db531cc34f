// The package through Vite and in PixiJS, and the page that the studio exports.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import * as vite8 from "vite";
import * as vite7 from "vite7";

import { assertShows, launch, project, screenshot, serve, studio, write } from "./support.js";

const [server, open] = [await serve(), await launch()];
const HEAD =
  '<!doctype html><link rel="icon" href="data:,"><body style="margin:0;background:#101018">';

for (const vite of [vite7, vite8])
  test(`it works through Vite ${vite.version}, in development and in a build`, async (t) => {
    write("index.html", `${HEAD}<script type="module" src="./main.js"></script>`);
    write(
      "main.js",
      `import { load, play } from "spritz-fx";
    await load("[[emitter]]");
    play(await load("confetti"), { x: 320, y: 320 }, { speed: 0 }).seek(0.5);`,
    );
    const config = {
      root: project,
      base: "./",
      logLevel: "error",
      cacheDir: `node_modules/.vite-${vite.version}`,
      server: { host: "127.0.0.1", port: 0 },
    };
    await vite.build(config);
    const development = await (await vite.createServer(config)).listen();
    t.after(() => development.close());
    for (const url of [`${server.url}dist/`, development.resolvedUrls.local[0]]) {
      const page = await open(t, url);
      await page.waitForSelector("canvas");
      await assertShows(page, [320, 320], "confetti", ["--time", 0.5]);
    }
  });

test("a Pixi scene draws a batch", async (t) => {
  copyFileSync("node_modules/pixi.js/dist/pixi.min.mjs", join(project, "pixi.js"));
  copyFileSync("../c/tests/blends.toml", join(project, "blends.toml"));
  copyFileSync("../../tests/effects/cuts.toml", join(project, "cuts.toml"));
  write(
    "pixi.html",
    `${HEAD}<script type="importmap">{ "imports": { "pixi.js": "./pixi.js" } }</script>`,
  );
  const page = await open(t, `${server.url}pixi.html`);
  await page.evaluate(async () => {
    const { AlphaFilter, Application } = await import("pixi.js");
    const { load } = await import("./node_modules/spritz-fx/dist/index.js");
    const { SpritzContainer } = await import("./node_modules/spritz-fx/dist/pixi.js");
    const app = new Application();
    await app.init({
      width: 640,
      height: 640,
      background: "#608090",
      antialias: true,
      autoStart: false,
    });
    document.body.append(app.canvas);
    const effects = app.stage.addChild(new SpritzContainer());
    effects.position.set(300, 310);
    window.show = async (source, seconds) => {
      effects.batch.runs.forEach((run) => run.destroy());
      effects.play(await load(source), { x: 20, y: 10 });
      effects.advance(seconds);
      app.render();
    };
    // A filter takes only what lies within the container's bounds.
    window.filter = () => (effects.filters = new AlphaFilter({ alpha: 1, antialias: "on" }));
    window.end = () => app.destroy(true, true);
  });
  for (const [source, seconds] of Object.entries({
    sparks: 0.2,
    confetti: 0.6,
    "blends.toml": 0.5,
    "cuts.toml": 0.5,
    explosion: 0.3,
  })) {
    await page.evaluate((args) => window.show(...args), [source, seconds]);
    await assertShows(page, [320, 320], source, ["--time", seconds], "#608090");
  }
  await page.evaluate(() => (window.filter(), window.show("slash", 0.2)));
  await assertShows(page, [320, 320], "slash", ["--time", 0.2], "#608090");
  await page.evaluate(() => window.end());
});

test("an exported page plays from disk, and a name stays text in it", async (t) => {
  const name = '</script></title><img src=x onerror="throw 1"> & é';
  const loot = readFileSync("../../presets/loot.toml", "utf8");
  write("loot.toml", loot.replace(/^name = .*/m, `name = '${name}'`));
  const result = studio("export", "loot.toml", "--format", "html", "-o", "for a client.html");
  assert.equal(result.status, 0, result.stderr);
  const url = pathToFileURL(join(project, "for a client.html")).href;
  const page = await open(t, url, { offline: true, viewport: { width: 1000, height: 700 } });
  await page.getByRole("button", { name: "legendary" }).click();
  assert.deepEqual([await page.title(), await page.locator("h1").textContent()], [name, name]);

  await page.getByRole("button", { name: "Black" }).click();
  await page.getByRole("slider", { name: "power" }).fill("1.5");
  await page.getByLabel("Time").fill("0.8");
  assert.equal(await page.locator("[aria-pressed=true]", { hasText: "legendary" }).count(), 0);
  await screenshot(page, "exported");
  // The stage fills the canvas, so this gives it a scale of 1.
  await page.addStyleTag({ content: "canvas { width: 512px; height: 512px }" });
  const flags = ["--time", 0.8, "--variant", "legendary", "--set", "power=1.5"];
  await assertShows(page, [256, 256], "loot.toml", flags, "#000000");
});

test("an exported page fits a phone, and shows no time past its end", async (t) => {
  studio("export", "purchase", "--format", "html", "-o", "phone.html");
  const phone = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
  const page = await open(t, pathToFileURL(join(project, "phone.html")).href, phone);
  await page.getByLabel("Time").fill("2.9");
  await page.getByRole("slider", { name: "Release after" }).fill("0");
  await screenshot(page, "exported-phone");
  const [now, end] = (await page.locator("#time").textContent()).match(/[\d.]+/g).map(Number);
  assert.ok(now <= end && end < 2.9, `${now} of ${end}`);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  for (const slider of await page.getByRole("slider").all()) {
    const { width, height } = await slider.boundingBox();
    assert.ok(width >= 80 && height >= 44, `${width} by ${height}`);
  }
});
