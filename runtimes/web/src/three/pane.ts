// Gets particles into a render target with the colours that they have in the studio.
//
// An effect is tuned with its particles blended in sRGB, as a canvas blends them. A render target, such as an
// `EffectComposer`'s, holds linear light, in which the same blending gives another picture. So what the target
// has so far is copied into sRGB, and the particles are drawn on that. A pane in the scene then shows the result.

import {
  Camera,
  DoubleSide,
  HalfFloatType,
  Mesh,
  NoBlending,
  PlaneGeometry,
  Scene,
  ShaderMaterial,
  type Texture,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";

import type { Box } from "../frame.js";

const samePixel = (transfer: string) =>
  `gl_FragColor = ${transfer}(max(texelFetch(picture, ivec2(gl_FragCoord.xy), 0), 0.));`;

const IN_SCENE = `#include <common>
#include <logdepthbuf_pars_vertex>
uniform vec4 box;
void main() {
  gl_Position = projectionMatrix * modelViewMatrix * vec4(mix(box.xy, box.zw, uv) * vec2(1, -1), 0, 1);
  #include <logdepthbuf_vertex>
}`;

const TO_LINEAR = `#include <logdepthbuf_pars_fragment>
uniform sampler2D picture;
void main() {
  #include <logdepthbuf_fragment>
  ${samePixel("sRGBTransferEOTF")}
}`;

const TO_SRGB = `uniform sampler2D picture;
void main() { ${samePixel("sRGBTransferOETF")} }`;

const OVER_TARGET = "void main() { gl_Position = vec4(position.xy, 0, 1); }";

export class Pane {
  readonly geometry = new PlaneGeometry(2, 2);
  readonly material;

  readonly #copy = new WebGLRenderTarget(1, 1, {
    type: HalfFloatType,
    depthBuffer: false,
    samples: 4,
  });
  readonly #box = new Vector4();
  readonly #source: { value: Texture | null } = { value: null };
  readonly #copying;

  constructor() {
    const replacing = { blending: NoBlending, depthWrite: false };
    this.material = new ShaderMaterial({
      ...replacing,
      vertexShader: IN_SCENE,
      fragmentShader: TO_LINEAR,
      uniforms: { picture: { value: this.#copy.texture }, box: { value: this.#box } },
      transparent: true,
      side: DoubleSide,
      forceSinglePass: true,
    });
    const copying = new ShaderMaterial({
      ...replacing,
      vertexShader: OVER_TARGET,
      fragmentShader: TO_SRGB,
      uniforms: { picture: this.#source },
    });
    this.#copying = new Mesh(this.geometry, copying);
    this.#copying.frustumCulled = false;
  }

  /** Has the pane cover a box, and show there what `target` has with what `draw` draws on it. */
  open(renderer: WebGLRenderer, target: WebGLRenderTarget, box: Box, draw: () => void): void {
    const [copy, face, level] = [
      this.#copy,
      renderer.getActiveCubeFace(),
      renderer.getActiveMipmapLevel(),
    ];
    // A multisampled target reaches its texture only at the end of a render.
    if (target.samples > 0) renderer.render(new Scene(), new Camera());
    this.#source.value = target.texture;
    copy.setSize(target.width, target.height);
    copy.viewport.copy(target.viewport);
    renderer.setRenderTarget(copy);
    renderer.render(this.#copying, new Camera());
    draw();
    renderer.setRenderTarget(target, face, level);
    this.#box.set(...box);
    this.material.uniformsNeedUpdate = true;
  }

  /** It then covers nothing. */
  close(): void {
    this.#box.set(0, 0, 0, 0);
  }

  dispose(): void {
    [this.geometry, this.material, this.#copy, this.#copying.material].forEach((it) =>
      it.dispose(),
    );
  }
}
