// What real pages do to a run: their own loops, styles, dialogs, frameworks, networks and policies.

/* global spritz, button, counter, memories, dialog, idle */

import assert from "node:assert/strict";
import { test } from "node:test";

import { CANVAS, CENTER, hold, open, server } from "./page.js";
import { assertShows, screenshot } from "./support.js";

const pixel = async (page, x, y) =>
  [...(await screenshot(page, "pixel", { clip: { x, y, width: 1, height: 1 } })).data].slice(0, 3);
const square = (keys) =>
  `[[emitter]]\nbursts = [{ count = 1 }]\nlifetime = 9\nsprite = "builtin:square"\n${keys}`;
const RED = square('color = "#f00"');

test("it is seen when the page's own loop plays in every frame", async (t) => {
  const page = await open(t);
  await page.evaluate(async (source) => {
    const effect = await spritz.load(source);
    const loop = () => {
      window.run?.destroy();
      window.run = spritz.play(effect, button);
      requestAnimationFrame(loop);
    };
    loop();
  }, RED);
  assert.deepEqual(await pixel(page, ...CENTER), [255, 0, 0]);
});

test("the page's styles do not reach it, and it stays above a dialog that opens later", async (t) => {
  const markup = `<style>::backdrop { background: #00f } canvas { display: none !important }
    dialog { width: 300px; height: 300px }</style><dialog id="dialog"></dialog>`;
  const page = await open(t, { markup });
  await hold(page, RED, 0.1);
  assert.deepEqual(
    [await pixel(page, ...CENTER), await pixel(page, 9, 9)],
    [
      [255, 0, 0],
      [16, 16, 24],
    ],
  );
  await page.evaluate(() => dialog.showModal());
  assert.deepEqual(
    [await pixel(page, ...CENTER), await pixel(page, 9, 9)],
    [
      [255, 0, 0],
      [0, 0, 255],
    ],
  );
});

test("a burst outlives the dialog that its click closes, and a loop hides with it", async (t) => {
  const page = await open(t, { markup: '<dialog id="dialog"></dialog>' });
  for (const [source, expected] of [
    [RED, [255, 0, 0]],
    [`loop = true\n${RED}`, [16, 16, 24]],
  ]) {
    await page.evaluate(async (source) => {
      const effect = await spritz.load(source);
      window.run?.destroy();
      dialog.showModal();
      window.run = spritz.play(effect, dialog, { speed: 1e-6 });
      dialog.close();
    }, source);
    assert.deepEqual(await pixel(page, ...CENTER), expected);
  }
});

test("added light is seen on a white page, and no pixel has more colour than alpha", async (t) => {
  const page = await open(t, { markup: "<style>body { background: #fff }</style>" });
  await hold(page, square('color = "#f80"\nadditive = 1'), 0.1);
  assert.deepEqual(await pixel(page, ...CENTER), [255, 136, 0]);
  await hold(page, "fire", 1, { speed: 1, layer: "over" });
  const [lit, invalid] = await page.locator(CANVAS).evaluate(async (canvas) => {
    // This comes after the overlay's own callback, and before the picture is handed over.
    await new Promise(requestAnimationFrame);
    const [gl, bytes] = [canvas.getContext("webgl2"), new Uint8Array(4 * 640 * 640)];
    gl.readPixels(0, 0, 640, 640, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return [
      bytes.filter((it) => it > 0).length,
      bytes.filter((it, at) => it > bytes[at | 3]).length,
    ];
  });
  assert.ok(lit > 10_000 && invalid === 0, `${invalid} of ${lit}`);
});

test("every preset in turn leaves the memory bounded", async (t) => {
  const page = await open(t, { viewport: { width: 64, height: 64 } });
  const sizes = await page.evaluate(async () => {
    const sizes = [];
    for (const name of spritz.presetNames.filter((it) => it !== "stress")) {
      const effect = await spritz.load(name);
      const run = spritz.play(effect, button);
      run.seek(0.3);
      await new Promise(requestAnimationFrame);
      [run, effect].forEach((it) => it.destroy());
      sizes.push(memories[0].buffer.byteLength >> 20);
    }
    return sizes;
  });
  t.diagnostic(`MiB after each: ${sizes}`);
  assert.ok(sizes.at(-1) < 64, String(sizes));
});

test("twenty canvases are drawn on, each by a second renderer after its first is destroyed", async (t) => {
  const page = await open(t);
  const colors = await page.evaluate(async (source) => {
    const [effect, draws] = [await spritz.load(source), []];
    for (let nth = 0; nth < 20; nth++) {
      const [canvas, batch] = [document.createElement("canvas"), new spritz.Batch()];
      [canvas.width, canvas.height] = [20 + nth, 60 - nth];
      batch.spawn(effect, { scale: 0.2, y: -15 });
      new spritz.Renderer(canvas).destroy();
      const renderer = new spritz.Renderer(canvas);
      draws.push(() => {
        renderer.draw(batch, { background: "#00f" });
        const at = (y) =>
          canvas
            .getContext("2d")
            .getImageData(canvas.width / 2, y, 1, 1)
            .data.join();
        return `${at(canvas.height / 2 - 15)} ${at(canvas.height / 2 + 15)}`;
      });
    }
    return draws.map((draw) => draw());
  }, RED);
  assert.deepEqual(colors, Array(20).fill("255,0,0,255 0,0,255,255"));
});

for (const file of [/player/, /builtins/, /purchase/]) {
  test(`an element recovers from a failed download of ${file}, and keeps a click that came meanwhile`, async (t) => {
    const page = await open(t);
    await page.route(file, (route) => route.abort());
    await page.evaluate(async () => {
      const markup =
        '<spritz-effect id="idle" src="purchase" for="button" release-on="click" speed="4">';
      document.body.insertAdjacentHTML("beforeend", markup);
      await new Promise((failed) => idle.addEventListener("error", () => failed()));
      window.finished = new Promise((it) => idle.addEventListener("finish", () => it("finished")));
      button.click();
    });
    await page.unroute(file);
    assert.equal(await page.evaluate(() => window.finished), "finished");
  });
}

test("an unknown option is refused", async (t) => {
  const page = await open(t);
  const playing = page.evaluate(async () =>
    spritz.play(await spritz.load("hit"), button, { Target: counter }),
  );
  await assert.rejects(playing, /no option "Target"; use one of angle, essential/);
});

test("a policy that forbids WebAssembly is named, and with the word that the error gives it plays", async (t) => {
  const page = await open(t);
  const serveWith = async (extra) => {
    const headers = {
      "content-security-policy": `default-src 'self' 'unsafe-inline' data: ${extra}`,
    };
    await page.route(server.url, async (route) =>
      route.fulfill({ response: await route.fetch(), headers }),
    );
    await page.reload();
  };
  await serveWith("");
  await assert.rejects(
    hold(page, "sparks", 0.2),
    /Content-Security-Policy needs 'wasm-unsafe-eval'/,
  );
  await serveWith("'wasm-unsafe-eval'");
  await hold(page, "sparks", 0.2);
  await assertShows(page, CENTER, "sparks", ["--time", 0.2]);
});

test("every coin is counted before the end, however the run ends", async (t) => {
  const page = await open(t, { viewport: { width: 64, height: 64 } });
  for (const ending of ["destroy", "stop", "remove"]) {
    const balance = await page.evaluate(async (ending) => {
      const coins = spritz.play(await spritz.load("coins"), button, { speed: 4 });
      let balance = 0;
      coins.addEventListener("arrive", (event) => (balance += event.count));
      if (ending === "remove") button.remove();
      else coins[ending]();
      await coins.finished;
      return balance;
    }, ending);
    assert.equal(balance, 18, ending);
  }
});

test("a frame can be drawn a second time after the memory has grown", async (t) => {
  const page = await open(t);
  const [before, after] = await page.evaluate(async (source) => {
    const batch = new spritz.Batch();
    batch.spawn(await spritz.load(source));
    const frame = batch.quads();
    const lengths = () =>
      [frame.quads, frame.atlas.pixels, frame.atlas.spriteTable].map((it) => it.length);
    return [lengths(), (memories[0].grow(1), lengths())];
  }, RED);
  assert.deepEqual([before[0], after], [32, before]);
});
