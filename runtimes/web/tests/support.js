// What the tests share: the packed package in an empty project, the studio, a server and a browser.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, dirname, extname, join, resolve } from "node:path";
import { after } from "node:test";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export const project = mkdtempSync(join(tmpdir(), "mes effets é "));
after(() => rmSync(project, { recursive: true }));

export function write(name, contents) {
  writeFileSync(join(project, name), contents);
  return join(project, name);
}

const npm = (cwd, ...args) => execFileSync("npm", [...args, "--silent"], { cwd, encoding: "utf8" });
write("package.json", '{ "type": "module" }');
const tarball = npm(".", "pack", "--pack-destination", project).trim();
npm(project, "install", "--offline", "--no-audit", `./${tarball}`);

/** Gives the project some of the packages that this one is developed with. */
export function lend(...names) {
  for (const name of names) {
    const link = join(project, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve("node_modules", name), link, "junction");
  }
}

const binary = resolve(process.env.SPRITZ ?? "../../target/release/spritz");

/** Runs the studio in the project's folder. */
export function studio(...args) {
  const result = spawnSync(binary, args.map(String), {
    cwd: project,
    encoding: "utf8",
    maxBuffer: 1e9,
  });
  assert.ifError(result.error);
  return result;
}

/** Serves the project. Each file that it has sent is in `sent`, with its gzipped size. */
export async function serve() {
  const sent = new Map();
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://host").pathname).replace(
      /\/$/,
      "/index.html",
    );
    if (!existsSync(join(project, path))) return response.writeHead(404).end();
    const bytes = readFileSync(join(project, path));
    sent.set(path, gzipSync(bytes, { level: 9 }).length);
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, sent };
}

export const CHROMIUM_FLAGS = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--enable-unsafe-swiftshader",
];

/** Starts Chromium, and returns a function that opens a page. An error in the page fails its test. */
export async function launch() {
  const onPath = process.env.PATH.split(delimiter).map((it) => join(it, "chromium"));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: CHROMIUM_FLAGS,
  });
  after(() => browser.close());
  return async (test, url, options = {}) => {
    const page = await browser.newPage({ viewport: { width: 640, height: 640 }, ...options });
    const errors = [];
    page.setDefaultTimeout(Number(process.env.PATIENCE_MILLIS ?? 120_000));
    page.on("pageerror", (error) => errors.push(error));
    test.after(async () => {
      await page.close();
      assert.deepEqual(errors, []);
    });
    await page.goto(url);
    return page;
  };
}

/** Waits until what the page has just changed is drawn. The largest sprites take several frames to arrive. */
export function drawn(page) {
  return page.evaluate(async () => {
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  });
}

export async function screenshot(page, name, options) {
  await drawn(page);
  return keep(await page.screenshot(options), name);
}

/** Decodes a PNG. With `SCREENSHOTS` set, it is also saved in that folder. */
export function keep(png, name) {
  if (process.env.SCREENSHOTS) {
    mkdirSync(process.env.SCREENSHOTS, { recursive: true });
    writeFileSync(join(process.env.SCREENSHOTS, `${name}.png`), png);
  }
  return PNG.sync.read(png);
}

/** The picture that `spritz render` gives. */
export function rendered(effect, flags, background) {
  const result = studio("render", effect, ...flags, "--background", background, "-o", "a.png");
  assert.equal(result.status, 0, result.stderr);
  return PNG.sync.read(readFileSync(join(project, "a.png")));
}

/** How far some pixels are from a picture, as a share of all that the picture draws on its background. */
export function errorOnInk(data, expected, background) {
  assert.equal(data.length, expected.data.length);
  const empty = Buffer.alloc(data.length, `${background.slice(1)}ff`, "hex");
  const distance = (bytes) =>
    bytes.reduce((sum, it, nth) => sum + Math.abs(it - expected.data[nth]), 0);
  assert.ok(distance(empty) > data.length / 100, "the picture is all but empty");
  return distance(data) / distance(empty);
}

/** Checks the stage around `center` against `spritz render`, to within a tenth of all that it draws. */
export async function assertShows(page, center, effect, flags, background = "#101018") {
  const scale = await page.evaluate(() => devicePixelRatio);
  const expected = rendered(effect, [...flags, "--scale", scale], background);
  const [width, height] = [expected.width / scale, expected.height / scale];
  const clip = { x: center[0] - width / 2, y: center[1] - height / 2, width, height };
  const { data } = await screenshot(page, `${effect}${flags.join("")}`, { clip });
  const error = errorOnInk(data, expected, background);
  assert.ok(error < 0.1, `${effect}: ${error} of its ink differs`);
}
