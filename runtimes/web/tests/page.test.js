// `play` and `<spritz-effect>` in Chromium, from a plain module script.

/* global spritz, run, button, counter, frameCount, memories */

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";

import { CANVAS, CENTER, hold, open, server } from "./page.js";
import { assertShows, drawn, project, screenshot, studio } from "./support.js";

studio("export", resolve("../../tests/effects/texts.toml"), "--format=bundle", "-o", "texts.toml");
copyFileSync("../../tests/effects/rim.toml", join(project, "rim.toml"));

test("a click plays it through the overlay, with the pixels of render", async (t) => {
  const page = await open(t);
  await page.evaluate(async () => {
    const effect = await spritz.load("confetti");
    button.onclick = () => {
      const seed = window.run ? 8 : 7;
      window.run?.destroy();
      window.run = spritz.play(effect, button, { seed, speed: 0 });
      run.seek(0.6);
    };
  });
  for (const seed of [7, 8]) {
    await page.mouse.click(...CENTER);
    await assertShows(page, CENTER, "confetti", ["--time", 0.6, "--seed", seed]);
  }
});

test("strips, flipbooks, text and added light match render", async (t) => {
  const page = await open(t, { viewport: { width: 640, height: 1000 } });
  await page.evaluate(() => (button.style.top = "470px"));
  for (const [name, seconds] of Object.entries({
    lightning: 0.45,
    explosion: 0.3,
    "texts.toml": 0.3,
    fire: 1,
    slash: 0.2,
  })) {
    await hold(page, name, seconds);
    await assertShows(page, [320, 500], name, ["--time", seconds]);
  }
});

test("it follows scrolling, resizing, the pixel ratio and its host's size", async (t) => {
  const page = await open(t, { deviceScaleFactor: 2 });
  const flags = ["--time", 1, "--set", "host=200,60"];
  await hold(page, "rim.toml", 1);
  await assertShows(page, CENTER, "rim.toml", flags);
  await page.evaluate(() => scrollTo(0, 40));
  await assertShows(page, [320, 280], "rim.toml", flags);
  await page.evaluate(() => (button.style.left = "calc(50% - 100px)"));
  await page.setViewportSize({ width: 800, height: 700 });
  await assertShows(page, [400, 280], "rim.toml", flags);
});

test("coins fly to another element and are counted, and then it sleeps", async (t) => {
  const page = await open(t);
  const balance = await page.evaluate(async () => {
    const run = spritz.play(await spritz.load("coins"), button, { target: counter });
    let balance = 0;
    run.addEventListener("arrive", (event) => (balance += event.count));
    await run.finished;
    return balance;
  });
  const { particles } = JSON.parse(studio("dump", "coins", "--time", 0.45).stdout);
  assert.equal(balance, particles.filter((it) => it.emitter === "coins" && !it.trail).length);

  await drawn(page);
  const before = await page.evaluate(() => frameCount);
  await page.waitForTimeout(300);
  assert.deepEqual(
    [await page.evaluate(() => frameCount), await page.locator(CANVAS).count()],
    [before, 0],
  );

  const dot =
    "[[emitter]]\nbursts = [{ count = 1 }]\nlifetime = 1\nsize = 20\ntarget = { at = [0, 0] }";
  await page.evaluate(async (dot) => {
    spritz.play(await spritz.load(dot), button, { target: counter, speed: 0 }).seek(0.999);
  }, dot);
  const { data } = await screenshot(page, "target", {
    clip: { x: 500, y: 50, width: 1, height: 1 },
  });
  assert.ok(data[0] > 200, String(data[0]));
});

test("it sleeps while the tab is hidden, and goes on from there", async (t) => {
  const page = await open(t);
  const hide = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return [frameCount, run.time];
    }, hidden);
  await hold(page, "fire", 1, { speed: 1 });
  const asleep = await hide(true);
  await page.waitForTimeout(300);
  assert.deepEqual(await hide(true), asleep);
  await hide(false);
  await page.waitForFunction((seconds) => run.time > seconds, asleep[1]);
});

test("it survives a lost context, whether that comes back or not", async (t) => {
  const page = await open(t);
  const change = (method, event) =>
    page.locator(CANVAS).evaluate(
      (canvas, [method, event]) => {
        window.loss ??= canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        window.loss[method]();
        return new Promise((changed) => canvas.addEventListener(event, () => changed()));
      },
      [method, event],
    );
  await hold(page, "confetti", 0.5);
  await change("loseContext", "webglcontextlost");
  await change("restoreContext", "webglcontextrestored");
  await assertShows(page, CENTER, "confetti", ["--time", 0.5]);
  await change("loseContext", "webglcontextlost");
  await hold(page, "sparks", 0.2);
  await assertShows(page, CENTER, "sparks", ["--time", 0.2]);
});

test("with reduced motion it draws only what is essential, and its events still fire", async (t) => {
  const page = await open(t, { reducedMotion: "reduce" });
  await hold(page, "coins", 0.3, { speed: 1 });
  await drawn(page);
  assert.equal(await page.locator(CANVAS).count(), 0);
  await page.evaluate(
    () => new Promise((arrived) => run.addEventListener("arrive", () => arrived())),
  );
  await hold(page, "sparks", 0.2, { essential: true });
  await assertShows(page, CENTER, "sparks", ["--time", 0.2]);
});

test("a loop ends when its host leaves the page", async (t) => {
  const page = await open(t);
  await hold(page, "fire", 1, { speed: 4 });
  await page.evaluate(() => (button.remove(), run.finished));
  await page.locator(CANVAS).waitFor({ state: "detached" });
});

test("a thousand effects leave the memory flat", async (t) => {
  const page = await open(t, { viewport: { width: 64, height: 64 } });
  studio("export", "hit", "--format", "bundle", "-o", "hit.toml");
  const session = await page.context().newCDPSession(page);
  const playThousand = async () => {
    const wasmBytes = await page.evaluate(async () => {
      const bundle = await (await fetch("hit.toml")).text();
      for (let round = 0; round < 20; round++) {
        // One after another, so that the order of the downloads does not shape the heap.
        const effects = [];
        for (const it of [bundle, "coins", "loot", "slash", "poof"])
          effects.push(await spritz.load(it));
        const runs = Array.from({ length: 50 }, (_, nth) => spritz.play(effects[nth % 5], button));
        runs.forEach((run) => run.seek(0.2));
        await new Promise(requestAnimationFrame);
        [...runs, ...effects].forEach((it) => it.destroy());
      }
      return memories[0].buffer.byteLength;
    });
    await session.send("HeapProfiler.collectGarbage");
    return [wasmBytes, (await session.send("Runtime.getHeapUsage")).usedSize];
  };
  const [warm, later] = [await playThousand(), await playThousand()];
  t.diagnostic(`WebAssembly and JavaScript bytes: ${warm}, and then ${later}`);
  assert.equal(later[0], warm[0]);
  assert.ok(later[1] < warm[1] + 200_000);
});

test("so does an hour of spawns, changes and releases in a batch", async (t) => {
  const page = await open(t);
  const session = await page.context().newCDPSession(page);
  await page.evaluate(async () => {
    window.effects = await Promise.all(
      ["purchase", "charge-up", "coins"].map((it) => spritz.load(it)),
    );
    window.batch = new spritz.Batch();
    [window.idle, window.held] = [window.batch.spawn(window.effects[0]), []];
  });
  const play = async (minutes) => {
    const wasmBytes = await page.evaluate((seconds) => {
      const { effects, batch, idle, held } = window;
      for (let second = 0; second < seconds; second++) {
        held.push(batch.spawn(effects[second % 3]));
        if (held.length > 4) held.shift().release();
        for (let frame = 0; frame < 10; frame++) {
          idle.set("host", [200 + frame, 60]);
          batch.advance(0.1);
          if (!batch.frame()) throw new Error("there are no particles");
        }
      }
      return memories[0].buffer.byteLength;
    }, 60 * minutes);
    await session.send("HeapProfiler.collectGarbage");
    return [wasmBytes, (await session.send("Runtime.getHeapUsage")).usedSize];
  };
  const [warm, later] = [await play(5), await play(55)];
  t.diagnostic(`WebAssembly and JavaScript bytes: ${warm}, and then ${later}`);
  assert.equal(later[0], warm[0]);
  assert.ok(later[1] < warm[1] + 200_000);
});

test("an effect of one's own downloads at most 320 KB, and no built-in preset", async (t) => {
  studio("export", "confetti", "--format", "bundle", "-o", "mine.toml");
  const page = await open(t);
  await hold(page, "mine.toml", 0.5);
  await assertShows(page, CENTER, "mine.toml", ["--time", 0.5]);
  server.sent.delete("/index.html");
  const total = [...server.sent.values()].reduce((sum, it) => sum + it);
  t.diagnostic(`${total} bytes gzipped: ${[...server.sent].join("; ")}`);
  assert.ok(total <= 320_000, String(total));

  const presets = () => [...server.sent.keys()].join().match(/confetti|fireworks/g);
  assert.equal(presets(), null);
  await hold(page, "fireworks", 1);
  assert.deepEqual(presets(), ["fireworks"]);
});

test("a worker paints the sprites, and a large atlas reaches the GPU a little at a time", async (t) => {
  const page = await open(t, { viewport: { width: 64, height: 64 } });
  const [mebibytes, texelsByFrame] = await page.evaluate(async () => {
    const [{ prototype }, texels] = [WebGL2RenderingContext, []];
    const { texSubImage2D } = prototype;
    prototype.texSubImage2D = function (...given) {
      texels[texels.length - 1] += given[4] * given[5];
      texSubImage2D.apply(this, given);
    };
    spritz.play(await spritz.load("portal"), button).pause();
    while (texels.push(0) < 12) await new Promise(requestAnimationFrame);
    return [memories[0].buffer.byteLength >> 20, texels];
  });
  // Its atlas takes 19 MiB. Painting that, or a second copy of it, would take as much again.
  assert.ok(mebibytes < 24, String(mebibytes));
  const sum = texelsByFrame.reduce((sum, it) => sum + it);
  assert.ok(
    sum > 2e6 && Math.max(...texelsByFrame) < 6e5 && texelsByFrame.at(-2) === 0,
    String(texelsByFrame),
  );
});

test("a preset that is no bundle plays too, with its blends", async (t) => {
  copyFileSync("../c/tests/blends.toml", join(project, "blends.toml"));
  const page = await open(t, { markup: "<canvas id=own width=320 height=240></canvas>" });
  await page.evaluate(async () => {
    const batch = new spritz.Batch();
    batch.spawn(await spritz.load("blends.toml")).seek(0.5);
    new spritz.Renderer(document.getElementById("own")).draw(batch, { background: "#608090" });
  });
  await assertShows(page, [160, 120], "blends.toml", ["--time", 0.5], "#608090");
});

test("the element plays with no script", async (t) => {
  const markup = `<spritz-effect src="loot" for="button" on="click" variant="epic" set="power=2" speed="0"></spritz-effect>
    <spritz-effect id="coins" src="coins" for="counter" on="click" target="button"></spritz-effect>
    <spritz-effect id="bad" src="hit" for="counter" on="click" variant="none"></spritz-effect>`;
  const page = await open(t, { markup });
  await page.evaluate(async () => {
    window.run = await document.querySelector("spritz-effect").play();
    run.seek(0.8);
  });
  await assertShows(page, CENTER, "loot", ["--time", 0.8, "--variant", "epic", "--set", "power=2"]);
  const [arrival, failure] = await page.evaluate(() => {
    const next = (id, type) =>
      new Promise((it) => document.getElementById(id).addEventListener(type, it));
    const events = [
      next("coins", "arrive").then((it) => it.count),
      next("bad", "error").then((it) => it.message),
    ];
    counter.click();
    return Promise.all(events);
  });
  assert.ok(arrival > 0);
  assert.match(failure, /no variant is named `none`/);
});
