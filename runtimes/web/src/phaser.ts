// Draws a batch inside a Phaser 4 scene.

import * as Phaser from "phaser";

import { Batch, checkPoint } from "./batch.js";
import type { Effect } from "./effect.js";
import type { RunOptions } from "./options.js";
import { QuadDrawer } from "./quad-drawer.js";
import type { Run } from "./run.js";
import type { AnyNames, Names, Point } from "./values.js";

type GameObject = Phaser.GameObjects.GameObject & Phaser.GameObjects.Components.Transform;

/** A game object, whose position is followed, or a point in the `SpritzLayer`'s own coordinates. */
export type PhaserPlace = GameObject | Point;

/** A game's settings, with a WebGL 2 context. Left to itself, Phaser makes one of WebGL 1. */
export function withWebGL2(config: Phaser.Types.Core.GameConfig): Phaser.Types.Core.GameConfig {
  const settings = { ...config, ...config.render };
  const canvas = config.canvas ?? document.createElement("canvas");
  const context = canvas.getContext("webgl2", {
    alpha: settings.transparent ?? false,
    antialias: settings.antialiasGL ?? !settings.pixelArt,
    desynchronized: settings.desynchronized,
    powerPreference: settings.powerPreference,
    premultipliedAlpha: settings.premultipliedAlpha,
    preserveDrawingBuffer: settings.preserveDrawingBuffer,
    stencil: true,
  });
  if (!context) throw new Error("this browser has no WebGL 2");
  // Phaser's declarations allow only a 2D context here, but its renderer takes this one.
  return { ...config, type: Phaser.WEBGL, canvas, context: context as CanvasRenderingContext2D };
}

/** All layers of a game share one, until its context is lost. */
const drawers = new WeakMap<WebGL2RenderingContext, QuadDrawer>();

function drawerOf(gl: WebGL2RenderingContext): QuadDrawer {
  const drawer = drawers.get(gl) ?? new QuadDrawer(gl);
  if (!drawers.has(gl))
    gl.canvas.addEventListener("webglcontextlost", () => drawers.delete(gl), { once: true });
  drawers.set(gl, drawer);
  return drawer;
}

/**
 * Shows a batch. It adds itself to its scene, and follows that scene's clock. Move, scale or fade it, or give
 * it a depth or a scroll factor, like any game object.
 */
export class SpritzLayer extends Phaser.GameObjects.Extern {
  readonly #gl: WebGL2RenderingContext;

  constructor(
    scene: Phaser.Scene,
    readonly batch = new Batch(),
  ) {
    super(scene);
    const { gl } = scene.renderer as { gl?: unknown };
    if (!(gl instanceof WebGL2RenderingContext))
      throw new Error("SpritzLayer needs WebGL 2; write `new Phaser.Game(withWebGL2(config))`");
    this.#gl = gl;
    scene.add.existing(this);
  }

  /** Starts a copy of `effect`. Unlike `batch.spawn`, it takes game objects as places. */
  play<N extends Names = AnyNames>(
    effect: Effect<N>,
    options: NoInfer<RunOptions<PhaserPlace, N>> = {},
  ): Run<PhaserPlace, N> {
    const locate = (place: PhaserPlace) => {
      if (!(place instanceof Phaser.GameObjects.GameObject)) return checkPoint(place);
      if (place.isDestroyed) return undefined;
      const { tx, ty } = place.getWorldTransformMatrix();
      return this.getWorldTransformMatrix().applyInverse(tx, ty);
    };
    return this.batch.spawnIn({ locate }, effect, options);
  }

  /** The scene calls it in each step. */
  override preUpdate(_time: number, deltaMillis: number): void {
    this.batch.advance((deltaMillis / 1000) * this.scene.time.timeScale);
  }

  /** Phaser calls it for each camera, and restores its own state of the context afterwards. */
  override render(
    _renderer: Phaser.Renderer.WebGL.WebGLRenderer,
    target: Phaser.Renderer.WebGL.DrawingContext,
    { a, b, c, d, tx, ty }: Phaser.GameObjects.Components.TransformMatrix,
  ): void {
    const scale = Math.hypot(a, b);
    const frame = this.batch.quads(scale);
    if (!frame) return;
    target.beginDraw();
    const [drawer, x, y] = [drawerOf(this.#gl), 2 / target.width, -2 / target.height];
    drawer.upload(frame, this);
    const matrix = [a * x, b * y, c * x, d * y, tx * x - 1, ty * y + 1] as const;
    drawer.draw(frame, { matrix, scale, opacity: this.alpha });
  }

  /** Also ends the batch's runs. A scene that shuts down calls it. */
  override destroy(fromScene?: boolean): void {
    this.batch.destroy();
    drawers.get(this.#gl)?.forget(this);
    super.destroy(fromScene);
  }
}
