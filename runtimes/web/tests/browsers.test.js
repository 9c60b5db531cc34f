// Runs at their hosts' own depth, and the shop in React and Vite, in Chromium, Firefox and WebKit.

/* global spritz, list, card, other */

import assert from "node:assert/strict";
import { cpSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import * as vite from "vite";

import { errorOnInk, lend, project, rendered, serve, write } from "./support.js";
import { browserNames, drive, until } from "./webdriver.js";

const server = await serve();
const [RED, GREEN, BLUE, PAGE] = ["255,0,0", "0,255,0", "0,0,255", "16,16,24"];
const AURA = `loop = true
[[emitter]]
kind = "sprite"
sprite = "builtin:square"
size = 200
color = "#f00"`;

// Nothing here is positioned but the header, which is the hard case.
write(
  "list.html",
  `<!doctype html><link rel="icon" href="data:,">
<style>
  body { margin: 50px; background: #101018 }
  #list { display: grid; gap: 100px; width: 170px; height: 300px; overflow: auto }
  header { position: sticky; top: 0; z-index: 1; height: 40px; background: #00f }
  p { width: 100px; height: 100px; margin: 0 0 0 30px; background: #0f0 }
  canvas { display: none !important }
</style>
<script type="module">window.spritz = await import("./node_modules/spritz-fx/dist/index.js")</script>
<div id="list"><header></header><p id="card"></p><p></p><p id="other"></p></div>`,
);

lend("react", "react-dom");
const shop = join(project, "shop");
cpSync(join(project, "node_modules/spritz-fx/examples/shop"), shop, { recursive: true });
const config = {
  root: shop,
  base: "./",
  logLevel: "error",
  server: { host: "127.0.0.1", port: 0, fs: { allow: [realpathSync(project)] } },
};
const development = await (await vite.createServer(config)).listen();
after(() => development.close());

async function checkDepth(browser) {
  await browser.goto(`${server.url}list.html`);
  await browser.waitFor(() => !!window.spritz);
  const layout = () =>
    browser.evaluate(() => [
      list.scrollWidth,
      list.scrollHeight,
      other.getBoundingClientRect().y + list.scrollTop,
    ]);
  const colorsAt = async (...points) => {
    const at = await browser.screenshot("list");
    return points.map((it) => String(at(...it)));
  };
  const play = (layer) =>
    browser.evaluate(
      async (source, layer) => {
        window.run?.destroy();
        window.run = spritz.play(await spritz.load(source), card, layer ? { layer } : {});
      },
      AURA,
      layer,
    );
  const [before, markup] = [await layout(), await browser.evaluate(() => list.innerHTML)];

  // The card's centre is at (130, 240), and the list's left edge at 50.
  await play("behind");
  assert.deepEqual(await colorsAt([130, 240], [60, 240], [40, 240]), [GREEN, RED, PAGE]);
  await play();
  assert.deepEqual(await colorsAt([130, 240], [60, 240], [40, 240]), [RED, RED, PAGE]);
  assert.deepEqual(await layout(), before);

  const moves = await browser.evaluate(() => {
    const tops = () => [card, card.nextElementSibling].map((it) => it.getBoundingClientRect().top);
    const earlier = tops();
    list.scrollTop = 120;
    return tops().map((it, nth) => it - earlier[nth]);
  });
  assert.deepEqual(moves, [-120, -120], "it has moved before any frame could move it");
  assert.deepEqual(await colorsAt([130, 40], [130, 70], [130, 215], [130, 225]), [
    PAGE,
    BLUE,
    RED,
    PAGE,
  ]);
  await play("over");
  assert.deepEqual(await colorsAt([130, 40], [130, 70], [40, 120]), [RED, RED, RED]);

  await play();
  await browser.evaluate(() => void Object.assign(list.style, { scale: 0.5, rotate: "180deg" }));
  const center = await browser.evaluate(() => {
    const { x, y, width, height } = card.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });
  assert.deepEqual(await colorsAt([center[0], center[1] - 95], [center[0], center[1] - 105]), [
    RED,
    GREEN,
  ]);
  const left = await browser.evaluate(() => {
    window.run.destroy();
    return [list.innerHTML, document.getAnimations().length];
  });
  assert.deepEqual(left, [markup, 0]);
}

async function checkPixels(browser) {
  for (const [name, seconds, layer] of [
    ["explosion", 0.3, "over"],
    ["fire", 1, "front"],
  ]) {
    await browser.evaluate(
      async (name, seconds, layer) => {
        window.run?.destroy();
        document.body.innerHTML =
          '<div id="card" style="position: absolute; inset: 0; width: 800px; height: 640px"></div>';
        window.run = spritz.play(await spritz.load(name), card, { speed: 0, layer });
        window.run.seek(seconds);
      },
      name,
      seconds,
      layer,
    );
    const [at, expected] = [
      await browser.screenshot(name),
      rendered(name, ["--time", seconds], "#101018"),
    ];
    const [left, top] = [400 - expected.width / 2, 320 - expected.height / 2];
    const pixel = (_, nth) => [
      ...at(left + (nth % expected.width), top + Math.floor(nth / expected.width)),
      255,
    ];
    const data = Array.from({ length: expected.width * expected.height }, pixel).flat();
    const error = errorOnInk(data, expected, "#101018");
    assert.ok(error < 0.1, `${name}: ${error}`);
  }
}

async function checkShop(browser, url) {
  await browser.goto(url);
  const count = (selector) =>
    browser.evaluate((it) => document.querySelectorAll(it).length, selector);
  const balanceIs = (balance) =>
    browser.waitFor((it) => document.querySelector("output")?.value === it, String(balance));
  await balanceIs(120);
  await browser.evaluate(() => {
    window.errors = [];
    console.error = (error) => window.errors.push(String(error));
    addEventListener("error", (it) => window.errors.push(it.message));
  });
  await until("an aura", () => count("main [data-spritz-inlay=behind] + .legendary"));
  assert.equal(
    await count("[data-spritz-inlay] + [data-spritz-inlay]"),
    0,
    "StrictMode has played one twice",
  );
  await browser.click("aside button");
  await balanceIs(300);
  await until("the coins to end", async () => (await count("spritz-overlay")) === 0);
  await browser.evaluate(() => {
    window.overlays = 0;
    new MutationObserver(() => window.overlays++).observe(document.documentElement, {
      childList: true,
    });
  });
  await browser.click("article button");
  await balanceIs(260);
  await browser.waitFor(() => window.overlays > 0);
  await browser.screenshot("shop");

  await browser.evaluate(() => document.querySelector("main").scrollTo(0, 1e6));
  const hasAuras = () =>
    Array.from(document.querySelectorAll(".legendary"), (it) => !!it.previousElementSibling);
  await until("the auras to follow", async () =>
    /^false.*true$/.test(await browser.evaluate(hasAuras)),
  );

  await browser.click("aside section:last-child button");
  await browser.waitFor(
    () => document.querySelector("dialog button")?.textContent === "Take Biscuit home",
  );
  const middle = await browser.evaluate(() => {
    const { x, y, width, height } = document.querySelector(".nest").getBoundingClientRect();
    return [x + width / 2, y + height / 2 - 40];
  });
  await until(
    "the fox",
    async () => String((await browser.screenshot("hatch"))(...middle)) === "245,139,60",
  );
  await browser.click("dialog button");
  await until("the modal to go", async () => (await count("dialog")) === 0);
  await balanceIs(160);
  assert.deepEqual(await browser.evaluate(() => window.errors), []);
}

for (const name of browserNames) {
  test(name, { skip: !process.env.DISPLAY && "it needs a display" }, async (t) => {
    const browser = await drive(t, name);
    await t.test("a run is stacked, clipped and scrolled as its host is", () =>
      checkDepth(browser),
    );
    await t.test("it has the pixels of render", () => checkPixels(browser));
    await t.test("the shop works in the dev server", () =>
      checkShop(browser, development.resolvedUrls.local[0]),
    );
    if (name !== "WebKit") return;
    await vite.build(config);
    await t.test("and as it is built", () => checkShop(browser, `${server.url}shop/dist/`));
  });
}
