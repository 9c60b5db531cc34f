// The values that a page passes in, and the checks that tell it of a mistake.

import { type AwaitedPictures, type Picture, sendPicture } from "./pictures.js";
import type { Player, RunBox, ValueBox } from "./player.js";

/** A place, in pixels, with y down. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The value of a parameter: a number, a colour such as `"#ff8000"`, a width and a height, a text or a picture. */
export type Value = number | string | readonly [number, number] | Picture;

/** A value that a page can set while the effect plays. */
export interface Parameter {
  readonly name: string;
  readonly kind: "number" | "color" | "pair" | "text" | "picture";
  /** That of a picture is one of the effect's own sprites, and is left out. */
  readonly default?: number | string | readonly [number, number];
  readonly min?: number;
  readonly max?: number;
}

/** What a page can say to an effect, and hear from it. The declarations beside a bundle fill these in. */
export interface Names {
  parameters: object;
  variant: string;
  widget: string;
  cue: string;
}

/** Those of an effect that has no declarations. */
export interface AnyNames extends Names {
  parameters: Record<string, Value>;
}

/** Whom values are for. @internal */
export interface Recipient {
  readonly player: Player;
  readonly parameters: readonly Parameter[];
  readonly pictures?: AwaitedPictures;
}

/** What decides the particles, both of a run and of a sample. */
export interface Choices<N extends Names = AnyNames> {
  /** For a run, the default is the effect's own seed, plus 1 for each earlier run. */
  seed?: number;
  /** The name of one of the effect's variants. */
  variant?: N["variant"];
  /** Values by name, which are set after the variant. */
  parameters?: Readonly<Partial<N["parameters"]>>;
  /** Ends the effect's hold this many seconds after its start. */
  release?: number;
}

/** The names of the options in `Choices`. */
export const CHOICES = "seed variant parameters release";

/**
 * Throws if an object literal has an option that is not among `known`, which are separated by spaces.
 * Any other object may have fields of its own, as an engine's point does.
 */
export function checkOptions(options: object, known: string): void {
  const names = known.split(" ");
  const unknown = Object.keys(options).find((it) => !names.includes(it));
  if (unknown !== undefined && Object.getPrototypeOf(options) === Object.prototype) {
    throw new TypeError(`there is no option "${unknown}"; use one of ${names.sort().join(", ")}`);
  }
}

/** Throws unless `value` is a finite number of at least `least`. */
export function finite(name: string, value: number, least = -Infinity): number {
  if (Number.isFinite(value) && value >= least) return value;
  const range = least > -Infinity ? ` of at least ${least}` : "";
  throw new RangeError(`${name} must be a number${range}, not ${String(value)}`);
}

/** Throws unless `value` is a whole number that fits in 32 bits. */
export function whole(name: string, value: number): number {
  if (value === value >>> 0) return value;
  throw new RangeError(`${name} must be a whole number from 0 to 4294967295, not ${String(value)}`);
}

/** Red, green and blue from 0 to 255. */
export function parseColor(text: string): [number, number, number] {
  const digits = /^#((?:[\da-f]{3}){1,2})$/i.exec(text.trim())?.[1];
  if (!digits) throw new RangeError(`"${text}" is not a colour; write "#rrggbb" or "#rgb"`);
  const rgb = parseInt(digits.length > 3 ? digits : digits.replace(/./g, "$&$&"), 16);
  return [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
}

/** A string is a text, a URL or a colour, as the parameter's kind says. @internal */
export function sendValue(to: Recipient, name: string, value: unknown): ValueBox {
  const [{ exports }, kind] = [to.player, to.parameters.find((it) => it.name === name)?.kind];
  if (kind === "picture") {
    if (typeof value !== "string" && !(value instanceof URL || "width" in Object(value))) {
      throw new TypeError(`"${name}" takes an image, a canvas or a URL`);
    }
    const sent = sendPicture(to.player, value as Picture);
    to.pictures?.add(name, sent);
    return exports.value_picture(sent.box);
  }
  if (typeof value === "number") return exports.value_number(value);
  if (typeof value === "string" && kind === "color")
    return exports.value_color(...parseColor(value));
  if (typeof value === "string") return exports.value_text(to.player.send(value));
  if (value instanceof Array) return exports.value_pair(...(value as [number, number]));
  throw new TypeError(`"${name}" takes a number, a string or [width, height], as its kind says`);
}

/** @internal */
export function setParameter(to: Recipient, run: RunBox, name: string, value: unknown): void {
  const [{ player }, sent] = [to, sendValue(to, name, value)];
  player.check(player.exports.run_set(run, player.send(name), sent));
}

/** Tells a run that has not started yet of what decides its particles. @internal */
export function choose(to: Recipient, run: RunBox, choices: Choices<Names>): void {
  const [{ player }, { seed, release, variant, parameters = {} }] = [to, choices];
  const { exports } = player;
  if (seed !== undefined) exports.run_set_seed(run, whole("seed", seed));
  if (release !== undefined) exports.run_set_release(run, finite("release", release, 0));
  if (variant !== undefined) player.check(exports.run_set_variant(run, player.send(variant)));
  for (const [name, value] of Object.entries(parameters)) setParameter(to, run, name, value);
}
