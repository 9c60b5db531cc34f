// Draws a batch inside a PixiJS 8 scene.

import { Container, type DestroyOptions, Mesh } from "pixi.js";

import { Batch, checkPoint } from "./batch.js";
import type { Effect } from "./effect.js";
import type { RunOptions } from "./options.js";
import { QuadGeometry } from "./pixi/geometry.js";
import { AtlasSources, QuadShader } from "./pixi/shader.js";
import type { Run } from "./run.js";
import type { AnyNames, Names, Point } from "./values.js";

/** A container, whose position is followed, or a point in the `SpritzContainer`'s own coordinates. */
export type PixiPlace = Container | Point;

/** Shows a batch. Move, scale, tint or mask it like any container, and call `advance` in each frame. */
export class SpritzContainer extends Container {
  /** The screen's pixels for each of the stage's. Set it to your renderer's `resolution`. */
  resolution = 1;

  readonly #atlas = new AtlasSources();
  /** One for each draw of the frame, and those that earlier frames needed. */
  readonly #meshes: Mesh<QuadGeometry, QuadShader>[] = [];

  constructor(readonly batch = new Batch()) {
    super();
    this.eventMode = "none";
    this.onRender = () => this.#update();
  }

  /** Starts a copy of `effect`. Unlike `batch.spawn`, it takes containers as places. */
  play<N extends Names = AnyNames>(
    effect: Effect<N>,
    options: NoInfer<RunOptions<PixiPlace, N>> = {},
  ): Run<PixiPlace, N> {
    const locate = (place: PixiPlace) => {
      if (!(place instanceof Container)) return checkPoint(place);
      return place.destroyed ? undefined : this.toLocal({ x: 0, y: 0 }, place);
    };
    return this.batch.spawnIn({ locate }, effect, options);
  }

  /** Moves every run's clock on, and fires their events. */
  advance(seconds: number): void {
    this.batch.advance(seconds);
  }

  /** Also ends the batch's runs. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    this.batch.destroy();
    for (const mesh of this.#meshes) {
      mesh.geometry.destroy(true);
      mesh.shader?.destroy();
      mesh.destroy();
    }
    this.#atlas.destroy();
    super.destroy(options);
  }

  #update(): void {
    const { a, b } = this.worldTransform;
    const scale = Math.hypot(a, b) * this.resolution;
    const frame = this.batch.quads(scale);
    if (frame) {
      frame.draws.forEach((draw, index) => {
        const mesh = (this.#meshes[index] ??= this.addChild(
          new Mesh<QuadGeometry, QuadShader>({
            geometry: new QuadGeometry(),
            shader: new QuadShader(),
          }),
        ));
        mesh.geometry.fill(frame, draw);
        mesh.blendMode = draw.blend === "normal" ? "inherit" : draw.blend;
      });
      this.#atlas.update(frame.atlas, (sources) => {
        this.#meshes.forEach((it, index) =>
          it.shader?.use(sources, scale, frame.draws[index]?.cut),
        );
      });
    }
    this.#meshes.forEach((mesh, index) => (mesh.visible = index < (frame?.draws.length ?? 0)));
  }
}
