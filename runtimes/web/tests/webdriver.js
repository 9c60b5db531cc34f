// Drives Chromium, Firefox and WebKit alike. The last two have WebGL only on a display, such as Xvfb's.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

import { CHROMIUM_FLAGS, keep } from "./support.js";

const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
const BROWSERS = {
  Chromium: [
    "chromedriver",
    { "goog:chromeOptions": { args: ["--headless", ...CHROMIUM_FLAGS, ...asRoot] } },
  ],
  Firefox: ["geckodriver", { "moz:firefoxOptions": { prefs: { "webgl.force-enabled": true } } }],
  WebKit: ["WebKitWebDriver", {}],
};
const PATIENCE_MILLIS = 60_000;

export const browserNames = Object.keys(BROWSERS);

/** Calls a function until it gives something, and returns that. */
export async function until(what, ask) {
  for (const end = Date.now() + PATIENCE_MILLIS; Date.now() < end; await sleep(50)) {
    const answer = await ask();
    if (answer) return answer;
  }
  assert.fail(`it has waited in vain for ${what}`);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Opens a browser for one test. */
export async function drive(test, name) {
  const [[program, alwaysMatch], port] = [BROWSERS[name], await freePort()];
  const driver = spawn(program, [`--port=${port}`], { stdio: "ignore" });
  await once(driver, "spawn");
  let base = `http://127.0.0.1:${port}`;
  const call = async (method, path, body) => {
    const response = await fetch(base + path, {
      method,
      headers: { "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, `${name}: ${path}: ${value?.message}`);
    return value;
  };
  test.after(() => call("DELETE", "").finally(() => driver.kill()));
  await until(program, () => call("GET", "/status").catch(() => undefined));
  base += `/session/${(await call("POST", "/session", { capabilities: { alwaysMatch } })).sessionId}`;
  await call("POST", "/timeouts", { script: PATIENCE_MILLIS });
  await call("POST", "/window/rect", { width: 1000, height: 900 });

  const evaluate = (work, ...args) =>
    call("POST", "/execute/sync", { script: `return (${work})(...arguments)`, args });
  return {
    evaluate,
    goto: (url) => call("POST", "/url", { url }),
    waitFor: (work, ...args) => until(work, () => evaluate(work, ...args)),
    async click(selector) {
      const find = (it) => document.querySelector(it);
      const element = await until(selector, () => evaluate(find, selector));
      await call("POST", `/element/${Object.values(element)[0]}/click`, {});
    },
    /** Returns a function that gives the red, green and blue at a point. */
    async screenshot(title) {
      await evaluate(async () => {
        for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
      });
      const png = Buffer.from(await call("GET", "/screenshot"), "base64");
      const { data, width } = keep(png, `${title}-${name}`);
      return (x, y) => [
        ...data.subarray(4 * (Math.round(y) * width + Math.round(x))).subarray(0, 3),
      ];
    },
  };
}
