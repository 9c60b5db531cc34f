// Runs `page.ts` in Chromium, on the built package, and prints its figures.

import { readFileSync } from "node:fs";

import { buildSync } from "esbuild";

import { launch, open } from "./browser.js";

const { outputFiles } = buildSync({
  entryPoints: ["bench/page.ts"],
  bundle: true,
  format: "esm",
  write: false,
  external: ["spritz-fx", "pixi.js"],
});
const imports = { "spritz-fx": "/index.js", "spritz-fx/pixi": "/pixi.js", "pixi.js": "/peer.js" };
const files: Record<string, string | undefined> = {
  "page.html": `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>
    <script type="module" src="page.js"></script>`,
  "page.js": outputFiles[0]?.text,
  "peer.js": readFileSync("node_modules/pixi.js/dist/pixi.min.mjs", "utf8"),
};

/** Gives the page's line of figures. */
async function measure(query: string): Promise<string> {
  const browser = await launch();
  const page = await open(browser, `page.html?${query}`, files);
  while (!(await page.title())) await page.waitForTimeout(2000);
  const line = await page.title();
  await browser.close();
  return line;
}

for (const live of [1000, 20_000]) {
  for (const way of ["play", "Renderer", "SpritzContainer", "Sprite"]) {
    console.log(await measure(`live=${live}&way=${way}`));
  }
}
