// The functions of `player.wasm`. Their twins, with their meanings, are in `wasm/`.

import type { Boxed, Bytes, Flag, Module } from "./module.js";
import { textImports } from "./text.js";
import { loader } from "./wasm.js";

export type EffectBox = Boxed<"CompiledEffect">;
export type SceneBox = Boxed<"Scene">;
export type ValueBox = Boxed<"Value">;
export type PictureBox = Boxed<"GamePicture">;
type PlayerBox = Boxed<"Player">;
/** It is borrowed from a player or from a batch, until another is. */
export type RunBox = Boxed<"Run">;

interface Exports {
  effect_new(bundle: Bytes, pixels: Bytes, shapes: Bytes): EffectBox;
  effect_pixels(effect: EffectBox): number;
  effect_shapes(effect: EffectBox): Bytes;
  effect_paint_label(effect: EffectBox): Flag;
  effect_describe(effect: EffectBox): void;
  effect_clone(effect: EffectBox): EffectBox;
  effect_free(effect: EffectBox): void;

  value_number(number: number): ValueBox;
  value_pair(width: number, height: number): ValueBox;
  value_color(red: number, green: number, blue: number): ValueBox;
  value_text(text: Bytes): ValueBox;
  value_picture(picture: PictureBox): ValueBox;

  picture_new(): PictureBox;
  picture_arrive(picture: PictureBox, pixels: Bytes, width: number, height: number): Flag;
  picture_is_missed(picture: PictureBox): Flag;
  picture_free(picture: PictureBox): void;

  burst_clear(): void;
  burst_set(name: Bytes, value: ValueBox): void;

  player_new(effect: EffectBox): PlayerBox;
  player_free(player: PlayerBox): void;
  player_run(player: PlayerBox): RunBox;
  player_sample(player: PlayerBox, seconds: number): void;

  batch_new(hasPixels: boolean): SceneBox;
  batch_free(scene: SceneBox): void;
  batch_spawn(scene: SceneBox, effect: EffectBox): number;
  batch_count(scene: SceneBox): number;
  batch_draw(scene: SceneBox, scale: number, hasVertices: boolean): number;
  batch_atlas_changes(scene: SceneBox, id: number): number;
  batch_level_copies(scene: SceneBox): number;
  batch_cull(scene: SceneBox, handle: number, isCulled: boolean): void;
  batch_run(scene: SceneBox, handle: number): RunBox;
  batch_remove(scene: SceneBox, handle: number): void;

  run_advance(run: RunBox, seconds: number): void;
  run_seek(run: RunBox, seconds: number): void;
  run_time(run: RunBox): number;
  run_next_event(run: RunBox): number;
  run_is_idle(run: RunBox): Flag;
  run_will_finish(run: RunBox): Flag;
  run_is_paused(run: RunBox): Flag;
  run_is_kept(run: RunBox): Flag;
  run_speed(run: RunBox): number;
  run_set_speed(run: RunBox, speed: number): void;
  run_set_paused(run: RunBox, isPaused: boolean): void;
  run_set_kept(run: RunBox, isKept: boolean): void;
  run_set_seed(run: RunBox, seed: number): void;
  run_set_release(run: RunBox, seconds: number): void;
  run_set_history(run: RunBox, seconds: number): void;
  run_place(run: RunBox, ...xYAngleScaleAndTint: number[]): void;
  run_set_fit(run: RunBox, index: number): void;
  run_set_motion(run: RunBox, index: number): void;
  run_widgets(run: RunBox): void;
  run_set_screen_size(run: RunBox, width: number, height: number): void;
  run_set_host_size(run: RunBox, width: number, height: number): void;
  run_set_variant(run: RunBox, name: Bytes): Flag;
  run_set(run: RunBox, name: Bytes, value: ValueBox): Flag;
  run_set_origin(run: RunBox, x: number, y: number): void;
  run_set_target(run: RunBox, x: number, y: number): void;
  run_emit(run: RunBox, count: number, emitter: Bytes, x: number, y: number): Flag;
  run_show_arrived_pictures(run: RunBox): void;
  run_release(run: RunBox): void;
  run_stop(run: RunBox): void;
  run_skip(run: RunBox): void;
  run_cancel(run: RunBox): void;
  run_fire(run: RunBox, name: Bytes): Flag;
}

export type Player = Module<Exports>;

export const loadPlayer = loader<Exports>(
  "player",
  () => import("./inline/player.js"),
  textImports,
);

/** Runs a function once the garbage collector has taken an object that nobody has destroyed. */
export const forgotten = new FinalizationRegistry<() => void>((free) => free());
