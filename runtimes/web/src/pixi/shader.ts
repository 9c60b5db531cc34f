// The shader that draws quads in a Pixi mesh, with the atlas that it reads.

import { BufferImageSource, GlProgram, Shader, Texture, UniformGroup } from "pixi.js";

import type { Atlas } from "../frame.js";
import { FRAGMENT_START, NO_CUT, VERTEX_HEAD } from "../shader.js";

// Pixi sets these uniforms for every mesh.
const vertex = `${VERTEX_HEAD}
uniform mat3 uProjectionMatrix, uWorldTransformMatrix, uTransformMatrix;
uniform vec4 uWorldColorAlpha, uColor;
void main() {
  vec3 position = uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(spritz(), 1);
  gl_Position = vec4(position.xy, 0, 1);
  tint *= uColor * uWorldColorAlpha;
}`;

const fragment = `#version 300 es
${FRAGMENT_START}
void main() {
  color = spritz();
}`;

interface Sources {
  picture: BufferImageSource;
  sprites: BufferImageSource;
}

interface Uploaded extends Sources {
  id: number;
  /** Pixi keeps the pixels, to upload them again after a lost context. */
  pixels: Uint8Array;
}

/** One draw's shader. */
export class QuadShader extends Shader {
  readonly #uniforms;

  constructor() {
    const { source } = Texture.EMPTY;
    const uniforms = new UniformGroup({
      scale: { type: "f32", value: 1 },
      cut: { type: "vec4<f32>", size: 6, value: NO_CUT },
    });
    super({
      glProgram: GlProgram.from({ name: "spritz", vertex, fragment }),
      resources: { picture: source, sprites: source, uniforms },
    });
    this.#uniforms = uniforms;
  }

  /** `scale` is the screen's pixels for each of the batch's. */
  use({ picture, sprites }: Sources, scale: number, cut = NO_CUT): void {
    Object.assign(this.#uniforms.uniforms, { scale, cut });
    Object.assign(this.resources, { picture, sprites });
  }
}

/** The atlas that all the draws of a batch read. */
export class AtlasSources {
  #uploaded: Uploaded | undefined;

  /** Brings it up to date, and has `use` give it to every shader before any older one is freed. */
  update(atlas: Atlas, use: (sources: Sources) => void): void {
    const before = this.#uploaded;
    if (before?.id === atlas.id) {
      use(before);
      return;
    }
    const { pixels, picture } = before && patch(before, atlas) ? before : createPicture(atlas);
    const sprites = new BufferImageSource({
      resource: atlas.spriteTable.slice(),
      width: 16,
      height: atlas.spriteTable.length / 64,
      scaleMode: "nearest",
      alphaMode: "no-premultiply-alpha",
    });
    this.#uploaded = { id: atlas.id, pixels, picture, sprites };
    use(this.#uploaded);
    before?.sprites.destroy();
    if (before?.picture !== picture) before?.picture.destroy();
  }

  destroy(): void {
    this.#uploaded?.picture.destroy();
    this.#uploaded?.sprites.destroy();
  }
}

function createPicture({ width, height, pixels }: Atlas): Pick<Uploaded, "pixels" | "picture"> {
  const resource = pixels.slice();
  const options = { format: "rgba8unorm", alphaMode: "premultiplied-alpha" } as const;
  return {
    pixels: resource,
    picture: new BufferImageSource({ resource, width, height, ...options }),
  };
}

/** Pixi uploads only ranges of texels, so whole rows go. Returns whether the atlas could tell which. */
function patch({ id, pixels, picture }: Uploaded, atlas: Atlas): boolean {
  const changes = atlas.changesSince(id);
  if (!changes) return false;
  const ranges: [first: number, end: number][] = [];
  for (const [, top, , height] of changes.sort((a, b) => a[1] - b[1])) {
    const [first, end, last] = [top * atlas.width, (top + height) * atlas.width, ranges.at(-1)];
    if (last && first <= last[1]) last[1] = Math.max(last[1], end);
    else ranges.push([first, end]);
  }
  for (const [first, end] of ranges) {
    pixels.set(atlas.pixels.subarray(4 * first, 4 * end), 4 * first);
    picture.update(first, end);
  }
  return true;
}
