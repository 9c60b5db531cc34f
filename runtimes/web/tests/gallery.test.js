// The package's gallery, as a visitor meets it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { drawn, launch, screenshot, serve, studio } from "./support.js";

const [server, openUrl] = [await serve(), await launch()];
const open = (t, options) =>
  openUrl(t, `${server.url}node_modules/spritz-fx/examples/gallery/`, options);
const stageOf = (page, name) => page.locator(`[data-preset="${name}"] .stage`);
const playing = (page) => page.locator('.card:has(.stage[aria-pressed="true"])');

test("it has every preset, and its shop adds up", async (t) => {
  const page = await open(t, { viewport: { width: 900, height: 600 }, colorScheme: "dark" });
  assert.equal(await page.locator(".card").count(), studio("list").stdout.match(/^\S+/gm).length);
  const balanceIs = (coins) => page.locator(`#balance:text-is("${coins}")`).waitFor();
  await page.locator("#buy").click({ force: true });
  for (const balance of [180, 360, 110, 290, 40]) {
    const button =
      balance % 180 === 0 || balance === 290 ? "#collect" : '#buy[aria-disabled="false"]';
    // The offer's effect keeps its button pulsing, and a click would wait for it to stand still.
    await page.locator(button).press("Enter");
    await balanceIs(balance);
  }
  await stageOf(page, "coins").click();
  await playing(page).waitFor();
  await playing(page).waitFor({ state: "detached" });
  assert.equal(await page.locator("#balance").textContent(), "40");
});

test("on a phone an effect stays on its card, a loop restarts at once, and the focus is seen", async (t) => {
  const page = await open(t, { viewport: { width: 390, height: 700 }, colorScheme: "light" });
  const stage = stageOf(page, "legendary-aura");
  for (const isOn of [true, false, true]) {
    await stage.click();
    await stage.and(page.locator(`[aria-pressed="${isOn}"]`)).waitFor();
  }
  const { data } = await screenshot(page, "gallery-phone");
  assert.ok(data[0] > 200, "it follows the system's theme");
  assert.equal(await stage.locator("[data-spritz-inlay]").count(), 1);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  for (let step = 0; step < 8; step++) {
    await page.keyboard.press("Shift+Tab");
    assert.ok((await page.locator(":focus").boundingBox()).y >= 64, "it is under the header");
  }
});

test("a slow download stops no later card, and a failed one says so and is tried again", async (t) => {
  const page = await open(t, { viewport: { width: 390, height: 400 } });
  const held = [];
  await page.route(/galaxy/, (route) => held.push(route));
  await page.route(/portal/, (route) => route.abort());
  await stageOf(page, "galaxy").dispatchEvent("click");
  await stageOf(page, "bubbles").dispatchEvent("click");
  await playing(page).waitFor();
  await held[0].continue();
  await page.locator('[data-preset="galaxy"] .comment').waitFor();
  await drawn(page);
  assert.equal(await playing(page).getAttribute("data-preset"), "bubbles");

  await stageOf(page, "portal").dispatchEvent("click");
  await stageOf(page, "portal").getByText("Not downloaded").waitFor();
  await page.unroute(/portal/);
  await stageOf(page, "portal").dispatchEvent("click");
  await stageOf(page, "portal").getByText("Stop").waitFor();
});

test("it explains itself with reduced motion, and without WebGL 2", async (t) => {
  const page = await open(t, { reducedMotion: "reduce" });
  await page.getByText("You prefer reduced motion").waitFor();
  await stageOf(page, "legendary-aura").click();
  await page.locator("[data-spritz-inlay]").waitFor();

  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      return kind === "webgl2" ? null : getContext.call(this, kind);
    };
  });
  await page.reload();
  await page.getByText("This browser has no WebGL 2").waitFor();
  await page.locator("#collect").click();
  await page.locator('#balance:text-is("180")').waitFor();
});
