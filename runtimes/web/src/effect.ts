// A compiled effect.

import { type EffectBox, forgotten, type Player } from "./player.js";
import {
  type AnyNames,
  checkOptions,
  CHOICES,
  type Choices,
  choose,
  finite,
  type Names,
  type Parameter,
  type Point,
} from "./values.js";

/** A particle, or a piece of a strip, with the fields that `spritz dump` prints. */
export interface Particle {
  emitter: string;
  key: number;
  x: number;
  y: number;
  width: number;
  height: number;
  rotation: number;
  color: [number, number, number, number];
  frame: number;
  frame_fade?: number;
  mirrored?: [boolean, boolean];
  trail?: true;
  span?: [number, number];
  text?: string;
}

/** The points are in the stage's pixels, from its centre. */
export interface SampleOptions<N extends Names = AnyNames> extends Choices<N> {
  origin?: Point;
  target?: Point;
}

/** An effect that is ready to play, any number of times at once. `load` makes one. */
export class Effect<N extends Names = AnyNames> {
  declare readonly name: string;
  declare readonly description: string;
  declare readonly seed: number;
  /** The seconds that the studio's timeline shows. */
  declare readonly duration: number;
  declare readonly loop: boolean;
  /** The span of seconds that repeats until the effect is released. */
  declare readonly hold?: readonly [number, number];
  /** The width and height that it was made to fill. */
  declare readonly stage: readonly [number, number];
  /** The colour that it was tuned on. */
  declare readonly background: string;
  declare readonly emitters: readonly string[];
  /** The names of those that are single pictures, and of those that stand for the page's own widgets. */
  declare readonly sprites: readonly string[];
  declare readonly widgets: readonly N["widget"][];
  /** The names of its cues, each once. */
  declare readonly cues: readonly N["cue"][];
  declare readonly parameters: readonly Parameter[];
  declare readonly variants: readonly N["variant"][];
  /** Whether any of its particles fly to a target, and so arrive. */
  declare readonly hasTarget: boolean;
  /** @internal */
  declare readonly hasLabels: boolean;
  /** What `spritz check` warns of. A bundle has none, since its export has told of them. */
  readonly warnings: readonly string[];

  /** @internal */
  readonly player: Player;
  #box: EffectBox;

  /** @internal */
  constructor(player: Player, box: EffectBox, warnings: readonly string[] = []) {
    player.exports.effect_describe(box);
    const { contents, ...facts } = JSON.parse(player.reply()) as Record<
      "parameters" | "contents",
      Parameter[]
    >;
    Object.assign(this, facts, { parameters: [...facts.parameters, ...contents] });
    [this.player, this.#box, this.warnings] = [player, box, warnings];
    forgotten.register(this, player.exports.effect_free.bind(null, box), this);
  }

  /** @internal */
  get box(): EffectBox {
    if (!this.#box) throw new Error(`the effect "${this.name}" has been destroyed; load it again`);
    return this.#box;
  }

  /** @internal */
  get isDestroyed(): boolean {
    return !this.#box;
  }

  /** The particles that `spritz dump` lists at a time. It needs no DOM. */
  sample(seconds: number, options: SampleOptions<N> = {}): Particle[] {
    checkOptions(options, `${CHOICES} origin target`);
    const { origin, target } = options;
    const { player } = this;
    const { exports } = player;
    const box = exports.player_new(this.box);
    try {
      const run = exports.player_run(box);
      choose(this, run, options);
      if (origin) exports.run_set_origin(run, finite("x", origin.x), finite("y", origin.y));
      if (target) exports.run_set_target(run, finite("x", target.x), finite("y", target.y));
      exports.player_sample(box, finite("the time", seconds));
      return JSON.parse(player.reply()) as Particle[];
    } finally {
      exports.player_free(box);
    }
  }

  /** Frees it now, and not when it is garbage collected. Runs that have started play on. */
  destroy(): void {
    if (forgotten.unregister(this)) this.player.exports.effect_free(this.#box);
    this.#box = 0;
  }
}
