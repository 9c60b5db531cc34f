// Plays Spritz's particle effects on a web page.

import { defineElement } from "./element.js";

export { Batch } from "./batch.js";
export { Effect, type Particle, type SampleOptions } from "./effect.js";
export type { SpritzEffectElement } from "./element.js";
export { ArriveEvent, CueEvent, PictureEvent, type RunEvents } from "./events.js";
export type { Atlas, Blend, Draw, Frame, QuadDraw, Quads, Rect } from "./frame.js";
export { QUAD_BYTES, VERTEX_BYTES } from "./frame.js";
export type { Layer } from "./layers.js";
export { load, type LoadOptions, presetNames } from "./load.js";
export type { EmitOptions, Placement, Pose, RunOptions, Size, Sizes } from "./options.js";
export type { View } from "./painter.js";
export type { Picture, Pixels } from "./pictures.js";
export { type Place, play, type PlayOptions } from "./play.js";
export { Renderer } from "./renderer.js";
export { Run } from "./run.js";
export { cutGlsl, quadGlsl } from "./shader.js";
export type { AnyNames, Choices, Names, Parameter, Point, Value } from "./values.js";
export { wasmUrls } from "./wasm.js";

defineElement();
