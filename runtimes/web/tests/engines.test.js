// The adapters for Phaser and three.js, in the real libraries.

/* global spritz, show, game, effects */

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { build } from "esbuild";

import { assertShows, keep, launch, lend, project, screenshot, serve, write } from "./support.js";

const [server, openUrl] = [await serve(), await launch()];
const [CENTER, GROUND] = [[320, 320], "#608090"];
const SCENES = {
  confetti: 0.6,
  "blends.toml": 0.5,
  "cuts.toml": 0.5,
  explosion: 0.3,
  slash: 0.2,
};
lend("phaser", "three");
cpSync("../c/tests/blends.toml", join(project, "blends.toml"));
cpSync("../../tests/effects/cuts.toml", join(project, "cuts.toml"));
const imports = {
  phaser: "./node_modules/phaser/dist/phaser.esm.min.js",
  three: "./node_modules/three/build/three.module.js",
  "three/addons/": "./node_modules/three/examples/jsm/",
  "spritz-fx": "./node_modules/spritz-fx/dist/index.js",
  "spritz-fx/phaser": "./node_modules/spritz-fx/dist/phaser.js",
  "spritz-fx/three": "./node_modules/spritz-fx/dist/three.js",
};
write(
  "index.html",
  `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">
<script type="importmap">${JSON.stringify({ imports })}</script>`,
);

/** Anything that WebGL complains of fails the test. */
async function open(t) {
  const [page, complaints] = [await openUrl(t, server.url), []];
  page.on(
    "console",
    (it) => /GL_INVALID|WebGL: INVALID|THREE\./.test(it.text()) && complaints.push(it.text()),
  );
  t.after(() => assert.deepEqual(complaints, []));
  await page.evaluate(async () => void (window.spritz = await import("spritz-fx")));
  return page;
}

async function assertShowsAll(page) {
  for (const [source, seconds] of Object.entries(SCENES)) {
    await page.evaluate((args) => show(...args), [source, seconds]);
    await assertShows(page, CENTER, source, ["--time", seconds], GROUND);
  }
}

const colorAt = async (page, x, y) =>
  (await screenshot(page, "pixel", { clip: { x, y, width: 1, height: 1 } })).data.toString(
    "hex",
    0,
    3,
  );
const RED = '[[emitter]]\nkind = "sprite"\nsprite = "builtin:square"\nsize = 200\ncolor = "#f00"';

test("a Phaser scene draws a batch, through its camera and among its own objects", async (t) => {
  const page = await open(t);
  await page.evaluate(async (backgroundColor) => {
    const [Phaser, { SpritzLayer, withWebGL2 }] = [
      await import("phaser"),
      await import("spritz-fx/phaser"),
    ];
    const scene = await new Promise((created) => {
      const create = function () {
        created(this);
      };
      window.game = new Phaser.Game(
        withWebGL2({
          width: 640,
          height: 640,
          backgroundColor,
          audio: { noAudio: true },
          scene: { create },
        }),
      );
    });
    window.effects = new SpritzLayer(scene).setPosition(400, 350).setScale(2);
    scene.cameras.main.setScroll(100, 50).setZoom(0.5);
    window.show = async (source, seconds) => {
      effects.batch.runs.forEach((run) => run.destroy());
      const effect = await spritz.load(source);
      effects.play(effect, { x: 10, y: 10, speed: 0, seed: effect.seed }).seek(seconds);
    };
  }, GROUND);
  await assertShowsAll(page);

  await page.evaluate(async (source) => {
    effects.scene.add.rectangle(220, 370, 200, 200, 0x00ff00).setDepth(-1);
    effects.scene.add.rectangle(620, 370, 200, 200, 0x0000ff).setDepth(1);
    await show(source, 0.1);
  }, RED);
  const colors = [];
  for (const x of [200, 240, 400]) colors.push(await colorAt(page, x, 320));
  assert.deepEqual(colors, ["00ff00", "ff0000", "0000ff"]);
  // A filter has it drawn into a texture.
  await page.evaluate(() => void effects.scene.cameras.main.filters.internal.addColorMatrix());
  await page.evaluate(
    () => (
      effects.scene.children.list.filter((it) => it !== effects).forEach((it) => it.destroy()),
      show("explosion", 0.3)
    ),
  );
  await assertShows(page, CENTER, "explosion", ["--time", 0.3], GROUND);
  assert.equal(
    await page.evaluate(() => {
      const { batch } = effects;
      game.destroy(true);
      return new Promise((gone) => game.events.once("destroy", () => gone(batch.runs.length)));
    }),
    0,
  );
});

for (const samples of [undefined, 0, 4]) {
  const way =
    samples === undefined ? "to its canvas" : `through an EffectComposer with ${samples} samples`;
  test(`a three.js scene draws a batch ${way}, behind what is nearer`, async (t) => {
    const page = await open(t);
    await page.evaluate(
      async ([ground, samples]) => {
        const [THREE, { SpritzObject }] = [await import("three"), await import("spritz-fx/three")];
        const [renderer, scene] = [
          new THREE.WebGLRenderer({ antialias: true, logarithmicDepthBuffer: samples !== 4 }),
          new THREE.Scene(),
        ];
        const camera = new THREE.PerspectiveCamera(90, 1);
        renderer.setSize(640, 640);
        document.body.append(renderer.domElement);
        [scene.background, camera.position.z] = [new THREE.Color(ground), 3.2];
        scene.add((window.effects = new SpritzObject()));
        effects.scale.setScalar(0.01);
        let render = () => renderer.render(scene, camera);
        if (samples !== undefined) {
          const addon = async (name) =>
            (await import(`three/addons/postprocessing/${name}.js`))[name];
          const target = new THREE.WebGLRenderTarget(640, 640, {
            type: THREE.HalfFloatType,
            samples,
          });
          const composer = new (await addon("EffectComposer"))(renderer, target);
          composer.addPass(new (await addon("RenderPass"))(scene, camera));
          composer.addPass(new (await addon("OutputPass"))());
          render = () => composer.render();
        }
        window.show = async (source, seconds) => {
          effects.batch.runs.forEach((run) => run.destroy());
          effects.play(await spritz.load(source));
          effects.advance(seconds);
          render();
        };
        window.mirror = () =>
          new THREE.CubeCamera(0.1, 9, new THREE.WebGLCubeRenderTarget(16))
            .translateZ(1)
            .update(renderer, scene);
        window.addWall = (x, z, color) => {
          const wall = new THREE.Mesh(
            new THREE.PlaneGeometry(),
            new THREE.MeshBasicMaterial({ color }),
          );
          scene.add(wall.translateX(x).translateZ(z));
        };
      },
      [GROUND, samples],
    );
    await assertShowsAll(page);

    await page.evaluate((source) => {
      window.mirror();
      window.addWall(-1, -0.01, "#0f0");
      window.addWall(1, 0.01, "#00f");
      return show(source, 0.1);
    }, RED);
    const colors = [];
    for (const x of [200, 240, 400]) colors.push(await colorAt(page, x, 320));
    assert.deepEqual(colors, ["00ff00", "ff0000", "0000ff"]);
    assert.equal(await page.evaluate(() => (effects.dispose(), effects.batch.runs.length)), 0);
  });
}

async function runExample(page, name) {
  const entryPoints = [join(project, `node_modules/spritz-fx/examples/${name}/main.ts`)];
  await build({ entryPoints, outfile: join(project, "example.js"), format: "esm" });
  await page.evaluate(() => import("./example.js").then(() => {}));
}

test("the example for Phaser counts its coins", { timeout: 120_000 }, async (t) => {
  const page = await open(t);
  await runExample(page, "phaser");
  while ((await page.title()) === "") await page.mouse.click(200, 300, { delay: 1000 });
  assert.ok(Number(await page.title()) > 0);
});

test("the example for three.js shows its portal", async (t) => {
  const page = await open(t);
  // Its bloom is slow without a GPU, so it gets only one frame.
  await page.evaluate(() => void (window.requestAnimationFrame = (it) => void (window.step = it)));
  await runExample(page, "three");
  await page.evaluate(() => window.step(0));
  const { data } = keep(await page.screenshot(), "example-three");
  const violet = data.filter((blue, at) => at % 4 === 2 && blue - data[at - 1] > 100);
  assert.ok(violet.length > 10_000, String(violet.length));
});
