// Chromium for a benchmark, with the built package to load.

import { readFileSync } from "node:fs";
import { basename } from "node:path";

import { type Browser, chromium, type Page } from "playwright-core";

/**
 * On a display, Mesa takes the draw calls and rasterises nothing, so no software renderer holds the page up.
 * Without one, it draws on the machine's GPU.
 */
export function launch(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    headless: !process.env.DISPLAY,
    args: ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"],
    env: { ...process.env, GALLIUM_NOOP: "1", GALLIUM_THREAD: "0" },
  });
}

/** Opens a page among `files` and those of `dist/`. It fails if the page logs anything, such as a lost context. */
export async function open(
  browser: Browser,
  path: string,
  files: Record<string, string | undefined>,
  onSent?: (body: string | Buffer) => void,
): Promise<Page> {
  const page = await browser.newPage();
  await page.route("http://localhost/**", (route) => {
    const name = basename(new URL(route.request().url()).pathname);
    const body = files[name] ?? readFileSync(`dist/${name}`);
    onSent?.(body);
    return route.fulfill({
      body,
      contentType: name.endsWith(".html") ? "text/html" : "text/javascript",
      // Only an isolated page has a clock that is finer than a tenth of a millisecond.
      headers: {
        "cross-origin-opener-policy": "same-origin",
        "cross-origin-embedder-policy": "require-corp",
      },
    });
  });
  const fail = (message: string) => {
    throw new Error(message);
  };
  page.on("console", (message) => fail(message.text()));
  page.on("pageerror", (error) => fail(String(error)));
  await page.goto(`http://localhost/${path}`);
  return page;
}
