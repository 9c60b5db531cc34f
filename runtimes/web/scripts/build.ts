// Builds the package into `dist/`, and into `built/` the page that the studio embeds.

import { execFileSync, execSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { build, type BuildOptions } from "esbuild";

import { shrink, stripNames } from "./optimize.js";

const TARGET = "wasm32-unknown-unknown";

function cargo(...args: string[]): string {
  return execFileSync("cargo", args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

function emptyFolder(path: string): void {
  rmSync(path, { recursive: true, force: true });
  mkdirSync(path, { recursive: true });
}

function buildWasm(): void {
  cargo("build", "--profile=web", `--target=${TARGET}`, "--lib", "--example=reader");
  const metadata = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1")) as {
    target_directory: string;
  };
  const read = (file: string) => readFileSync(join(metadata.target_directory, TARGET, "web", file));
  writeFileSync("dist/player.wasm", shrink(read("spritz_web.wasm")));
  writeFileSync("dist/reader.wasm", stripNames(read("examples/reader.wasm")));
}

/** Drawing a preset's text needs fonts, so this runs outside the WebAssembly. */
function bundle(folder: string, ...files: string[]): string {
  emptyFolder(folder);
  return cargo(
    "run",
    "--profile=tool",
    "--features=art",
    "--example=bundle-presets",
    folder,
    ...files,
  );
}

/** Returns each built-in preset's name, category and description. */
function bundlePresets(): string[][] {
  bundle("examples/shop/public/fx", "examples/shop/fx/egg-hatch.toml");
  const lines = bundle("built/presets").trim().split(/\r?\n/);
  return lines.map((line) => line.split("\t"));
}

/** Without its comments and most of its spaces. */
function glsl(name: string): string {
  const source = readFileSync(`../../shaders/${name}.glsl`, "utf8");
  return source.replace(/\/\/.*/g, "").replace(/\s*([^\w\s])\s*/g, "$1");
}

async function buildScripts(catalog: string[][]): Promise<void> {
  const shared = {
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
  } satisfies BuildOptions;
  const worker = await build({ ...shared, entryPoints: ["src/worker.ts"], write: false });
  const define = {
    WORKER_SCRIPT: JSON.stringify(worker.outputFiles[0]?.text),
    PRESET_NAMES: JSON.stringify(catalog.map(([name]) => name).sort()),
    QUAD_GLSL: JSON.stringify(glsl("quads")),
    CUT_GLSL: JSON.stringify(glsl("cuts")),
  };
  await build({
    ...shared,
    entryPoints: ["index", "react", "pixi", "phaser", "three"].map((it) => `src/${it}.ts`),
    outdir: "dist",
    splitting: true,
    external: ["react", "pixi.js", "phaser", "three"],
    loader: { ".toml": "text", ".wasm": "binary" },
    define,
  });
  // A framework that renders on a server has to be told that this module is for the browser.
  writeFileSync("dist/react.js", `"use client";${readFileSync("dist/react.js", "utf8")}`);
  execSync("tsc --project tsconfig.types.json", { stdio: "inherit" });
  await build({
    ...shared,
    minify: false,
    entryPoints: ["examples/gallery/main.ts"],
    outfile: "dist/examples/gallery.js",
    external: ["spritz-fx"],
    define: { CATALOG: JSON.stringify(catalog) },
  });

  const player = `data:application/wasm;base64,${readFileSync("dist/player.wasm", "base64")}`;
  const viewer = await build({
    ...shared,
    entryPoints: ["viewer/main.ts"],
    write: false,
    external: ["./builtins.js", "./reader.js", "./inline/player.js"],
    define: { ...define, PRESET_NAMES: "[]", PLAYER_URL: JSON.stringify(player) },
  });
  const script = () => viewer.outputFiles.map((file) => file.text).join("");
  writeFileSync(
    "built/page.html",
    readFileSync("viewer/page.html", "utf8").replace(/"{{script}}";?/, script),
  );
}

emptyFolder("dist");
buildWasm();
await buildScripts(bundlePresets());
