// Draws a batch inside a three.js scene.

import {
  type Camera,
  type Material,
  Mesh,
  Object3D,
  type Scene,
  Vector3,
  Vector4,
  type WebGLRenderer,
} from "three";

import { Batch, checkPoint } from "./batch.js";
import type { Effect } from "./effect.js";
import { boxOfQuads, QUAD_BYTES } from "./frame.js";
import type { RunOptions } from "./options.js";
import type { Run } from "./run.js";
import { Draws } from "./three/draws.js";
import { Pane } from "./three/pane.js";
import type { AnyNames, Names, Point } from "./values.js";

/** An object, whose position is followed, or a point in the effects' own pixels, with y down. */
export type ThreePlace = Object3D | Point;

/**
 * Shows a batch on its own x–y plane, where one unit is one of the effects' pixels. Move, turn and scale it like
 * any object, and call `advance` in each frame. It is hidden by what is in front of it, and hides nothing.
 */
export class SpritzObject extends Mesh {
  readonly #draws = new Draws();
  readonly #pane: Pane;

  constructor(readonly batch = new Batch()) {
    const pane = new Pane();
    super(pane.geometry, pane.material);
    [this.#pane, this.frustumCulled] = [pane, false];
  }

  /** Starts a copy of `effect`. Unlike `batch.spawn`, it takes objects as places. */
  play<N extends Names = AnyNames>(
    effect: Effect<N>,
    options: NoInfer<RunOptions<ThreePlace, N>> = {},
  ): Run<ThreePlace, N> {
    const locate = (place: ThreePlace) =>
      place instanceof Object3D ? this.pointOf(place) : checkPoint(place);
    return this.batch.spawnIn({ locate }, effect, options);
  }

  /** Where an object is, in the effects' pixels. It can be spread into the options of `play`. */
  pointOf(object: Object3D): Point {
    const { x, y } = this.worldToLocal(object.getWorldPosition(new Vector3()));
    return { x, y: -y };
  }

  /** Moves every run's clock on, and fires their events. */
  advance(seconds: number): void {
    this.batch.advance(seconds);
  }

  /** Ends the batch's runs, and frees what it has on the GPU. */
  override dispose(): void {
    super.dispose();
    this.batch.destroy();
    this.#draws.dispose();
    this.#pane.dispose();
  }

  /** Particles take no clicks. */
  override raycast(): void {
    // Nothing is added to the hits.
  }

  /** The renderer calls it. Only now is it known how large the quads are drawn, and into what. */
  override onBeforeRender(
    renderer: WebGLRenderer,
    _scene: Scene,
    camera: Camera,
    _geometry: unknown,
    material: Material,
  ): void {
    this.#pane.close();
    // A pass that draws every object in one material, as for normals, has no use for particles.
    if (material !== this.#pane.material) return;
    const scale = this.#screenScale(renderer, camera);
    const frame = this.batch.quads(scale);
    if (!frame) return;
    const scene = this.#draws.sceneOf(frame, this.matrixWorld, scale, camera.layers);
    this.#draws.matchDepth(renderer, camera);
    const [target, autoClear] = [renderer.getRenderTarget(), renderer.autoClear];
    renderer.autoClear = false;
    // The pane can copy only a plain picture, and not a face of a cube or a layer of an array.
    if (target && !("isWebGLCubeRenderTarget" in target) && target.depth === 1) {
      const box = boxOfQuads(frame, [0, frame.quads.length / QUAD_BYTES]);
      this.#pane.open(renderer, target, box, () => renderer.render(scene, camera));
    } else renderer.render(scene, camera);
    renderer.autoClear = autoClear;
  }

  /** The screen's pixels for each of its units, at its origin. */
  #screenScale(renderer: WebGLRenderer, camera: Camera): number {
    const { width, height } = renderer.getCurrentViewport(new Vector4());
    const onScreen = (x: number, y: number) =>
      new Vector3(x, y)
        .applyMatrix4(this.matrixWorld)
        .project(camera)
        .multiply({ x: width / 2, y: height / 2, z: 0 });
    const origin = onScreen(0, 0);
    return Math.max(onScreen(1, 0).distanceTo(origin), onScreen(0, 1).distanceTo(origin));
  }
}
