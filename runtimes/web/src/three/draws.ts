// The draws of a frame, as instanced meshes in a scene of their own.

import {
  BufferAttribute,
  type Camera,
  CustomBlending,
  DataTexture,
  DoubleSide,
  DstColorFactor,
  DynamicDrawUsage,
  FloatType,
  GLSL3,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Layers,
  LinearFilter,
  type Matrix4,
  Mesh,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  PerspectiveCamera,
  RawShaderMaterial,
  RGBAFormat,
  Scene,
  type WebGLRenderer,
} from "three";

import { type Atlas, copyQuads, QUAD_BYTES, type QuadDraw, type Quads } from "../frame.js";
import { CORNERS, FRAGMENT_START, NO_CUT, VERTEX_START } from "../shader.js";

const QUAD_WORDS = QUAD_BYTES / 4;

// All attributes of one buffer have one type in three.js, so a quad comes as eight words.
const vertexShader = `${VERTEX_START}
uniform mat4 projectionMatrix, modelViewMatrix;
in uvec4 head0, tail0, head1, tail1, head2, tail2;
SpritzQuad unpack(uvec4 head, uvec4 tail) {
  return SpritzQuad(uintBitsToFloat(head), uintBitsToFloat(tail.x),
    vec4(unpackUnorm2x16(tail.y), unpackUnorm2x16(tail.z)), vec4(tail.wwww >> uvec4(0, 8, 16, 24) & 255u) / 255.);
}
void main() {
  vec2 position = spritzVertex(unpack(head0, tail0), unpack(head1, tail1), unpack(head2, tail2));
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position.x, -position.y, 0, 1);
}`;

const fragmentShader = `${FRAGMENT_START}
uniform float logDepthGain;
void main() {
  color = spritz();
  gl_FragDepth = logDepthGain > 0. ? log2(1. + 1. / gl_FragCoord.w) * logDepthGain : gl_FragCoord.z;
}`;

const FACTORS = {
  normal: [OneFactor, OneMinusSrcAlphaFactor],
  multiply: [DstColorFactor, OneMinusSrcAlphaFactor],
  screen: [OneFactor, OneMinusSrcColorFactor],
} as const;

export class Draws {
  readonly #scene = new Scene();
  /** One for each draw of the frame, and those that earlier frames needed. */
  readonly #meshes: QuadMesh[] = [];
  readonly #shared = {
    picture: { value: new DataTexture() },
    sprites: { value: new DataTexture() },
    scale: { value: 1 },
    logDepthGain: { value: 0 },
  };
  #atlasId: number | undefined;

  /** It has to be rendered at once, since it reads the atlas where that lies. */
  sceneOf(frame: Quads, matrixWorld: Matrix4, scale: number, layers: Layers): Scene {
    this.#useAtlas(frame.atlas);
    this.#shared.scale.value = scale;
    frame.draws.forEach((draw, index) => {
      const mesh = (this.#meshes[index] ??= new QuadMesh(this.#shared));
      if (!mesh.parent) this.#scene.add(mesh);
      mesh.fill(frame, draw);
      mesh.matrixWorld.copy(matrixWorld);
      [mesh.renderOrder, mesh.layers.mask] = [index, layers.mask];
    });
    this.#meshes.forEach((mesh, index) => (mesh.visible = index < frame.draws.length));
    return this.#scene;
  }

  /** Has the quads' depth worked out as that of three.js's own materials is. */
  matchDepth({ capabilities }: WebGLRenderer, camera: Camera): void {
    const isLogarithmic =
      capabilities.logarithmicDepthBuffer && camera instanceof PerspectiveCamera;
    this.#shared.logDepthGain.value = isLogarithmic ? 1 / Math.log2(camera.far + 1) : 0;
  }

  dispose(): void {
    const { picture, sprites } = this.#shared;
    const parts = this.#meshes.flatMap((it) => [it.geometry, it.material]);
    [...parts, picture.value, sprites.value].forEach((it) => it.dispose());
  }

  #useAtlas(atlas: Atlas): void {
    const [{ picture, sprites }, { id, width, height, pixels, spriteTable }] = [
      this.#shared,
      atlas,
    ];
    // After a lost context, three.js uploads all of it again.
    picture.value.image.data = pixels;
    if (id === this.#atlasId) return;
    const changes = this.#atlasId === undefined ? undefined : atlas.changesSince(this.#atlasId);
    if (!changes) {
      picture.value.dispose();
      picture.value = new DataTexture(pixels, width, height);
      picture.value.magFilter = picture.value.minFilter = LinearFilter;
    }
    for (const [left, top, columns, rows] of changes ?? []) {
      for (let y = top; y < top + rows; y++)
        picture.value.addUpdateRange(4 * (y * width + left), 4 * columns);
    }
    sprites.value.dispose();
    sprites.value = new DataTexture(
      spriteTable.slice(),
      16,
      spriteTable.length / 64,
      RGBAFormat,
      FloatType,
    );
    picture.value.needsUpdate = sprites.value.needsUpdate = true;
    this.#atlasId = id;
  }
}

class QuadMesh extends Mesh<InstancedBufferGeometry, RawShaderMaterial> {
  readonly #cut: { value: Float32Array };
  #quads = new InstancedInterleavedBuffer(new Uint32Array(), QUAD_WORDS);

  constructor(shared: RawShaderMaterial["uniforms"]) {
    const cut = { value: NO_CUT };
    const material = new RawShaderMaterial({
      glslVersion: GLSL3,
      vertexShader,
      fragmentShader,
      uniforms: { ...shared, cut },
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      blending: CustomBlending,
      blendSrcAlpha: OneFactor,
      blendDstAlpha: OneMinusSrcAlphaFactor,
    });
    super(new InstancedBufferGeometry(), material);
    [this.#cut, this.frustumCulled, this.matrixWorldAutoUpdate] = [cut, false, false];
  }

  fill(frame: Quads, draw: QuadDraw): void {
    const words = (draw.quadCount + 2) * QUAD_WORDS;
    if (this.#quads.array.length < words) this.#grow(2 * words);
    copyQuads(frame, draw, this.#quads.array.buffer);
    this.#quads.addUpdateRange(0, words);
    this.#quads.needsUpdate = true;
    this.geometry.instanceCount = draw.quadCount;
    [this.material.blendSrc, this.material.blendDst] = FACTORS[draw.blend];
    this.#cut.value = draw.cut ?? NO_CUT;
  }

  /** In three.js a buffer keeps its size, and a geometry its most instances. */
  #grow(words: number): void {
    this.geometry.dispose();
    this.#quads = new InstancedInterleavedBuffer(new Uint32Array(words), QUAD_WORDS).setUsage(
      DynamicDrawUsage,
    );
    this.geometry = new InstancedBufferGeometry().setIndex([0, 1, 2, 2, 1, 3]);
    this.geometry.setAttribute("corner", new BufferAttribute(new Float32Array(CORNERS), 2));
    for (const nth of [0, 1, 2]) {
      ["head", "tail"].forEach((name, half) => {
        const attribute = new InterleavedBufferAttribute(
          this.#quads,
          4,
          nth * QUAD_WORDS + 4 * half,
        );
        this.geometry.setAttribute(`${name}${nth}`, attribute);
      });
    }
  }
}
