// The package in Node, which has no DOM.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { PNG } from "pngjs";

import { project, studio, write } from "./support.js";

const entry = write("entry.js", 'export * from "spritz-fx";');
const { Batch, load, play, presetNames, QUAD_BYTES, VERTEX_BYTES } = await import(
  pathToFileURL(entry)
);
const tsc = join(process.cwd(), "node_modules/.bin/tsc");
process.chdir(project);

function dump(effect, times, ...flags) {
  const { stdout } = studio("dump", effect, ...times.flatMap((it) => ["--time", it]), ...flags);
  const lines = stdout.trim().split("\n");
  return lines.map((line) => JSON.parse(line).particles);
}

/** Node has no fonts, so a label's size and a letter's place are not the studio's. */
const withoutFont = (frames) =>
  frames.map((particles) =>
    particles.map((it) => ("text" in it ? { ...it, x: 0, y: 0, width: 0, height: 0 } : it)),
  );

test("sample gives the very numbers of dump, for every preset", async () => {
  const listed = studio("list").stdout.match(/^\S+/gm);
  assert.deepEqual(presetNames.toSorted(), listed.toSorted());
  for (const name of presetNames) {
    const [effect, times] = [
      await load(name),
      name === "stress" ? [0.2] : [1.7, 0.05, 0.4, 3600.3],
    ];
    const samples = times.map((it) => effect.sample(it));
    assert.ok(samples.flat().length > 0, name);
    assert.deepEqual(withoutFont(samples), withoutFont(dump(name, times)), name);
  }
});

test("a sample takes the choices of the command line", async () => {
  const loot = { seed: 9, variant: "epic", parameters: { power: 2, tint: "#0F8" } };
  const flags = ["--seed=9", "--variant=epic", "--set=power=2", "--set=tint=#00ff88"];
  assert.deepEqual([(await load("loot")).sample(0.7, loot)], dump("loot", [0.7], ...flags));
  const purchase = (await load("Purchase")).sample(3.2, {
    release: 3,
    parameters: { host: [300, 90] },
  });
  assert.deepEqual([purchase], dump("purchase", [3.2], "--release=3", "--set=host=300,90"));
});

test("a bad preset rejects with the message of check", async () => {
  for (const text of [
    "[[emitter]]\nrat = 3\nlifetime = -1\nsize = 'big'",
    "[[emitter]\n",
    "version = 99",
  ]) {
    write("bad é.toml", text);
    const expected = studio("check", "bad é.toml").stderr.replaceAll("error: ", "");
    assert.match(expected, /bad é.toml:\d/);
    await assert.rejects(load("bad é.toml"), (error) => expected.includes(error.message));
  }
  await assert.rejects(load("gone.toml"), /gone.toml: cannot be read/);
  await assert.rejects(load("confeti"), /no such built-in preset.*confetti/);
});

test("a preset's own picture is read from beside it, or from its bundle", async () => {
  const picture = new PNG({ width: 12, height: 4 });
  picture.data.fill(255);
  write("my #1 é.png", PNG.sync.write(picture));
  write("own.toml", "[[emitter]]\nrate = 9\nsprite = 'my #1 é.png'\naspect = 'sprite'");
  assert.equal(studio("export", "own.toml", "--format=bundle", "-o", "bundle.toml").status, 0);
  const bundle = readFileSync("bundle.toml", "utf8");
  const [expected] = dump("own.toml", [0.5]);
  assert.equal(expected[0].width, 3 * expected[0].height);
  const resaved = `\uFEFF${bundle.replaceAll("\n", "\r\n")}`;
  for (const source of ["own.toml", "bundle.toml", bundle, resaved, `# edited\n${bundle}`]) {
    const effect = await load(source);
    assert.deepEqual([effect.sample(0.5), effect.warnings], [expected, []]);
  }
});

test("a picture that is missing is warned of", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const { warnings } = await load(write("lost.toml", "[[emitter]]\nsprite = 'gone.png'"));
  assert.match(warnings[0], /lost.toml:2.*gone.png/);
  assert.equal(warn.mock.callCount(), warnings.length);
});

test("a batch gives plain vertices, and tells of arrivals and of the end", async () => {
  const [batch, effect] = [new Batch(), await load("coins")];
  const run = batch.spawn(effect, { x: 1000, target: { x: 1200, y: -90 } });
  let balance = 0;
  run.addEventListener("arrive", (event) => (balance += event.count));
  effect.destroy();
  batch.advance(0.2);
  const { vertices, indices, draws, atlas } = batch.frame();
  assert.equal((6 * vertices.length) / VERTEX_BYTES, 4 * indices.length);
  assert.deepEqual(draws, [{ blend: "normal", firstIndex: 0, indexCount: indices.length }]);
  assert.equal(atlas.pixels.length, 4 * atlas.width * atlas.height);
  assert.ok(new Float32Array(vertices.buffer, vertices.byteOffset, 1)[0] > 700);

  assert.ok(!run.isFinished);
  for (let frame = 0; frame < 300; frame++) batch.advance(1 / 60);
  await run.finished;
  assert.ok(run.isFinished);
  const coins = dump("coins", [0.45])[0].filter((it) => it.emitter === "coins" && !it.trail);
  assert.deepEqual([balance, batch.runs, batch.frame()], [coins.length, [], undefined]);
});

test("misuse says what to do, and leaves the package working", async () => {
  const [batch, loot] = [new Batch(), await load("loot")];
  assert.throws(() => play(loot, { x: 0, y: 0 }), /needs a page/);
  assert.throws(() => batch.spawn(load("loot")), /await load/);
  assert.throws(() => batch.spawn(loot, { variant: "rar" }), /rare/);
  assert.throws(() => batch.spawn(loot, { seed: -1 }), /whole number/);
  assert.throws(() => batch.spawn(loot, { target: {} }), /x must be a number/);
  assert.deepEqual(batch.runs, []);
  const run = batch.spawn(loot);
  assert.throws(() => run.set("power", 99), /from 0 to 3/);
  assert.throws(() => run.set("tint", "red"), /not a colour/);
  assert.throws(() => run.emit(1, { emitter: "nobody" }), /none is named/);
  assert.throws(() => run.seek(NaN), /must be a number/);
  run.emit(4_294_967_295);
  batch.advance(0.3);
  assert.ok(batch.count() > 0);
  batch.destroy();
  run.emit(1);
  loot.destroy();
  assert.throws(() => loot.sample(0), /destroyed/);
});

test("its types check in a strict project", () => {
  write(
    "typed.ts",
    `import { load, play } from "spritz-fx";
    const run = play(await load("coins"), document.body, { seed: 7, target: document.body });
    run.addEventListener("arrive", (event) => event.count.toFixed());
    // @ts-expect-error
    run.seek("soon");
    await document.createElement("spritz-effect").play();`,
  );
  execFileSync(tsc, ["--strict", "--noEmit", "--module", "nodenext", "typed.ts"], {
    stdio: "inherit",
  });
});

test("a batch gives its quads as they are, and says what a new effect adds to the atlas", async () => {
  const [batch, confetti] = [new Batch(), await load("confetti")];
  batch.spawn(confetti, { x: 900 });
  batch.spawn(await load("hit"));
  batch.advance(0.5);
  const { quads, draws, hasStrips, atlas } = batch.quads();
  assert.equal(quads.length, QUAD_BYTES * batch.count());
  assert.deepEqual(draws, [{ blend: "normal", firstQuad: 0, quadCount: batch.count() }]);
  assert.ok(hasStrips && new Float32Array(quads.buffer, quads.byteOffset, 1)[0] > 500);
  assert.deepEqual([atlas.changesSince(atlas.id), atlas.spriteTable[4]], [[], 1 / atlas.width]);

  batch.spawn(await load("leaves"));
  const later = batch.quads().atlas;
  const texels = later.changesSince(atlas.id).reduce((sum, [, , x, y]) => sum + x * y, 0);
  assert.ok(texels > 0 && texels < (later.width * later.height) / 10, String(texels));
  assert.equal(later.changesSince(2 ** 31), undefined);
});
