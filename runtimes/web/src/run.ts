// One playing copy of an effect. Its life is the core's `Run`, so this only follows places and fires events.

import { ArriveEvent, CueEvent, type RunEvents } from "./events.js";
import {
  type EmitOptions,
  FITS,
  MOTIONS,
  type Placement,
  type Pose,
  type RunOptions,
  type Sizes,
} from "./options.js";
import { AwaitedPictures } from "./pictures.js";
import type { Player, RunBox, SceneBox } from "./player.js";
import {
  type AnyNames,
  checkOptions,
  choose,
  finite,
  type Names,
  parseColor,
  type Point,
  type Recipient,
  sendValue,
  setParameter,
  whole,
} from "./values.js";

/** What a run needs to know of the world that it plays in. @internal */
export interface Surroundings<Place> {
  /** Where a place is now, unless it cannot be seen. */
  locate(place: Place): Point | undefined;
  /** The default fit, in a UI that has chosen its own size for each screen. */
  usualFit?: "pixels";
  /** What the run is attached to, if anything. */
  anchor?(run: Run<Place, Names>): Anchor;
  /** Shows the poses of its widgets. It is called without any as the run ends. */
  pose?(poses?: readonly Pose[]): void;
}

/** @internal */
export interface Anchor extends Point, Sizes {
  readonly isShown: boolean;
  readonly motion?: (typeof MOTIONS)[number];
}

/** The batch's side of a run. @internal */
export interface Owner {
  wake(): void;
  forget(run: Run<unknown, Names>): void;
}

/** A place that a run follows, and where it and the run were when the core was last told. */
interface Followed<Place> {
  place?: Place | undefined;
  told?: string;
}

const UNATTACHED: Anchor = { x: 0, y: 0, isShown: true };
/** What `run_next_event` gives for the end, and for a cue. */
const [FINISHED, CUE] = [-1, -2];

type Call<Result> = (wasm: Player["exports"], run: RunBox) => Result;

/** One playing copy of an effect. Once it has ended, its methods do nothing. */
export class Run<Place = Point, N extends Names = AnyNames> extends EventTarget {
  /** Resolves as the run ends, for any reason. */
  readonly finished: Promise<void>;

  readonly #player: Player;
  readonly #recipient: Recipient;
  readonly #pictures: AwaitedPictures;
  readonly #owner: Owner;
  readonly #surroundings: Surroundings<Place>;
  /** Its batch and its handle, until it has ended. */
  #copy: [scene: SceneBox, handle: number] | undefined;
  #endTime = 0;
  /** Whether it has been told anything since its last frame, which may give it an event. */
  #isStirred = false;
  #isFiring = false;
  #placement = { x: 0, y: 0, angle: 0, scale: 1, opacity: 1 };
  #tint: [number, number, number] = [255, 255, 255];
  #anchor = UNATTACHED;
  #sizes: Sizes = {};
  readonly #origin: Followed<Place> = {};
  readonly #target: Followed<Place> = {};

  /** @internal */
  constructor(
    { player, parameters }: Recipient,
    copy: [SceneBox, number],
    owner: Owner,
    surroundings: Surroundings<Place>,
  ) {
    super();
    [this.#player, this.#copy, this.#owner, this.#surroundings] = [
      player,
      copy,
      owner,
      surroundings,
    ];
    const showArrived = () => this.#change((wasm, run) => wasm.run_show_arrived_pictures(run));
    this.#pictures = new AwaitedPictures(player, this, showArrived);
    this.#recipient = { player, parameters, pictures: this.#pictures };
    this.finished = new Promise((resolve) => this.addEventListener("finish", () => resolve()));
  }

  override addEventListener<Type extends keyof RunEvents>(
    type: Type,
    listener: ((event: RunEvents<N["cue"]>[Type]) => void) | EventListenerObject | null,
    options?: boolean | AddEventListenerOptions,
  ): void {
    super.addEventListener(type, listener as EventListener, options);
  }

  /** Its clock, in seconds. */
  get time(): number {
    return this.#ask((wasm, run) => wasm.run_time(run)) ?? this.#endTime;
  }

  /** What multiplies the clock's rate. */
  get speed(): number {
    return this.#ask((wasm, run) => wasm.run_speed(run)) ?? 0;
  }

  set speed(speed: number) {
    this.#change((wasm, run) => wasm.run_set_speed(run, finite("speed", speed, 0)));
  }

  /** Whether it stays when it has no particles. Its clock then waits. */
  get keep(): boolean {
    return this.#ask((wasm, run) => wasm.run_is_kept(run)) === 1;
  }

  set keep(keep: boolean) {
    this.#change((wasm, run) => wasm.run_set_kept(run, keep));
  }

  get paused(): boolean {
    return this.#ask((wasm, run) => wasm.run_is_paused(run)) === 1;
  }

  /** The pose of each of its effect's widgets. `play` gives those to the elements itself. */
  get widgets(): Pose[] {
    if (!this.#copy) return [];
    this.#ask((wasm, run) => wasm.run_widgets(run));
    return JSON.parse(this.#player.reply()) as Pose[];
  }

  /** Whether it has ended. */
  get isFinished(): boolean {
    return !this.#copy;
  }

  /** Until `resume`, only `seek` moves its clock, and it does not finish. */
  pause(): void {
    this.#ask((wasm, run) => wasm.run_set_paused(run, true));
  }

  resume(): void {
    this.#change((wasm, run) => wasm.run_set_paused(run, false));
  }

  /** Sets the clock, forward or back. The cues and arrivals that it passes over are not reported. */
  seek(seconds: number): void {
    this.#change((wasm, run) => wasm.run_seek(run, finite("the time", seconds)));
  }

  /** Fires a burst now, from every emitter unless one is named. */
  emit(count: number, options: EmitOptions<N> = {}): void {
    checkOptions(options, "emitter offset parameters");
    const [player, { emitter, offset = { x: 0, y: 0 } }] = [this.#player, options];
    this.#jump();
    this.#change((wasm, run) => {
      whole("count", count);
      wasm.burst_clear();
      for (const [name, value] of Object.entries(options.parameters ?? {})) {
        const sent = sendValue(this.#recipient, name, value);
        wasm.burst_set(player.send(name), sent);
      }
      const name = emitter === undefined ? 0 : player.send(emitter);
      player.check(wasm.run_emit(run, count, name, offset.x, offset.y));
    });
  }

  /** Fires a cue now, with its bursts. Its event comes with the next frame. */
  fire(name: N["cue"]): void {
    this.#jump();
    this.#change((wasm, run) => this.#player.check(wasm.run_fire(run, this.#player.send(name))));
  }

  /** Moves, turns, scales or tints all of it. What is left out stays as it is. */
  place(placement: Placement): void {
    for (const key of ["x", "y", "angle", "scale", "opacity"] as const) {
      this.#placement[key] = finite(key, placement[key] ?? this.#placement[key]);
    }
    if (placement.tint !== undefined) this.#tint = parseColor(placement.tint);
    this.#show();
    this.#owner.wake();
  }

  /** Gives it the sizes that its `fit` and its parameter `host` follow. What is left out stays as it is. */
  resize(sizes: Sizes): void {
    checkOptions(sizes, "screen host");
    for (const side of [sizes.screen ?? [], sizes.host ?? []].flat()) finite("a size", side, 0);
    this.#resize(sizes);
    this.#owner.wake();
  }

  /** Moves where particles are born. It glides there over the next frame, which keeps a trail even. */
  setOrigin(place: Place): void {
    this.#follow(this.#origin, place);
    if (this.time === 0) this.#jump();
  }

  /** Like `setOrigin`, but it is there at once, and leaves no particles on the way. */
  jumpOrigin(place: Place): void {
    this.#follow(this.#origin, place);
    this.#jump();
  }

  /** Moves the target. Particles in flight bend toward it, and still arrive on time. */
  setTarget(place: Place): void {
    this.#follow(this.#target, place);
    this.#tell(this.#target, "run_set_target");
  }

  /** Sets a parameter from now on. An error says what is allowed. */
  set<Name extends keyof N["parameters"] & string>(name: Name, value: N["parameters"][Name]): void {
    this.#change((_, run) => setParameter(this.#recipient, run, name, value));
  }

  /** Sets the parameters to a variant's values. */
  setVariant(name: N["variant"]): void {
    this.#change((_, run) => choose(this.#recipient, run, { variant: name }));
  }

  /** Ends the effect's hold, and plays its outro. */
  release(): void {
    this.#change((wasm, run) => wasm.run_release(run));
  }

  /** Ends the births, and lets the particles live out. */
  stop(): void {
    this.#change((wasm, run) => wasm.run_stop(run));
  }

  /** Ends it at once, as when a visitor taps through it. The cues and arrivals that were still to come are reported first. */
  skip(): void {
    this.#change((wasm, run) => wasm.run_skip(run));
    this.#fireEvents();
  }

  /** Ends it at once, with no more cues. The arrivals that were still to come are reported first. */
  destroy(): void {
    this.#change((wasm, run) => wasm.run_cancel(run));
    this.#fireEvents();
  }

  /** Applies the options, all of which count from its start. @internal */
  start(options: RunOptions<Place, N>): void {
    const { fit = this.#surroundings.usualFit ?? "screen", history, origin, target } = options;
    if (!FITS.includes(fit)) throw new RangeError(`fit must be "${FITS.join('", "')}"`);
    const { motion = "full" } = options;
    if (!MOTIONS.includes(motion)) throw new RangeError(`motion must be "${MOTIONS.join('", "')}"`);
    this.#change((wasm, run) => {
      wasm.run_set_motion(run, MOTIONS.indexOf(motion));
      choose(this.#recipient, run, options);
      wasm.run_set_fit(run, FITS.indexOf(fit));
      if (history !== undefined) wasm.run_set_history(run, finite("history", history, 0));
    });
    [this.speed, this.keep] = [options.speed ?? 1, options.keep ?? false];
    this.place(options);
    if (origin) this.jumpOrigin(origin);
    if (target) this.setTarget(target);
    this.#surroundings.pose?.(this.widgets);
  }

  /** Moves the clock on, follows what has moved, and tells the listeners. @internal */
  advance(seconds: number): void {
    this.#ask((wasm, run) => wasm.run_advance(run, seconds));
    if (this.#surroundings.anchor) this.#show();
    this.#tell(this.#origin, "run_set_origin");
    this.#tell(this.#target, "run_set_target");
    if (this.#copy) this.#surroundings.pose?.(this.widgets);
    this.#isStirred = false;
    this.#pictures.check(this.time);
    this.#fireEvents();
  }

  /** Whether time alone would change nothing. @internal */
  get isIdle(): boolean {
    return !this.#isStirred && this.#ask((wasm, run) => wasm.run_is_idle(run)) !== 0;
  }

  /** Whether it ends with no more word from the page. @internal */
  get willFinish(): boolean {
    return this.#ask((wasm, run) => wasm.run_will_finish(run)) !== 0;
  }

  /** What its batch calls it. @internal */
  get handle(): number {
    return this.#copy?.[1] ?? 0;
  }

  /** Where it was last attached. @internal */
  get anchor(): Anchor {
    return this.#anchor;
  }

  /** @internal */
  get placement(): Readonly<Record<"x" | "y" | "scale", number>> {
    return this.#placement;
  }

  /** Whether it has an origin or a target, which may be anywhere. @internal */
  get followsPlaces(): boolean {
    return !!(this.#origin.place ?? this.#target.place);
  }

  /** Leaves it out of its batch's frames, or puts it back. @internal */
  cull(isCulled: boolean): void {
    if (this.#copy) this.#player.exports.batch_cull(...this.#copy, isCulled);
  }

  /** It gives undefined once the run has ended. `call` must touch no other run. */
  #ask<Result>(call: Call<Result>): Result | undefined {
    const wasm = this.#player.exports;
    return this.#copy && call(wasm, wasm.batch_run(...this.#copy));
  }

  #change(call: Call<unknown>): void {
    this.#ask(call);
    this.#isStirred = true;
    if (this.#copy) this.#owner.wake();
  }

  /** A listener may call any method. What comes of that waits until all have heard the event. */
  #fireEvents(): void {
    const next = () => this.#ask((wasm, run) => wasm.run_next_event(run));
    if (this.#isFiring) return;
    this.#isFiring = true;
    for (let event = next(); event; event = next()) {
      if (event === FINISHED) this.#finish();
      else this.dispatchEvent(event === CUE ? this.#repliedCue() : new ArriveEvent(event));
    }
    this.#isFiring = false;
  }

  #repliedCue(): CueEvent {
    const { name, time, sound } = JSON.parse(this.#player.reply()) as CueEvent;
    return new CueEvent(name, time, sound);
  }

  #finish(): void {
    this.#endTime = this.time;
    if (this.#copy) this.#player.exports.batch_remove(...this.#copy);
    this.#copy = this.#origin.place = this.#target.place = undefined;
    this.#owner.forget(this);
    this.#surroundings.pose?.();
    this.dispatchEvent(new Event("finish"));
  }

  #show(): void {
    const anchor = (this.#anchor = this.#surroundings.anchor?.(this) ?? UNATTACHED);
    const { x, y, angle, scale, opacity } = this.#placement;
    const tint = [...this.#tint.map((it) => it / 255), opacity];
    this.#ask((wasm, run) =>
      wasm.run_place(run, anchor.x + x, anchor.y + y, angle, scale, ...tint),
    );
    const { motion } = anchor;
    if (motion) this.#ask((wasm, run) => wasm.run_set_motion(run, MOTIONS.indexOf(motion)));
    this.#resize(anchor);
  }

  #resize({ screen, host }: Sizes): void {
    this.#ask((wasm, run) => {
      if (screen) wasm.run_set_screen_size(run, ...screen);
      if (host) wasm.run_set_host_size(run, ...host);
    });
    this.#sizes = { screen: screen ?? this.#sizes.screen, host: host ?? this.#sizes.host };
  }

  /** Puts the origin where it is now. A step of 0 keeps that from changing the frame that has been drawn. */
  #jump(): void {
    this.#ask((wasm, run) => wasm.run_advance(run, 0));
    this.#tell(this.#origin, "run_set_origin");
  }

  #follow(followed: Followed<Place>, place: Place): void {
    this.#surroundings.locate(place);
    this.#change(() => Object.assign(followed, { place, told: "" }));
  }

  /** Only a move is passed on, since after a seek back it takes the place of all later ones. */
  #tell(followed: Followed<Place>, call: "run_set_origin" | "run_set_target") {
    const point = followed.place && this.#surroundings.locate(followed.place);
    if (!point) return;
    const [anchor, { x, y, angle, scale }] = [this.#anchor, this.#placement];
    const { screen, host } = this.#sizes;
    const told = [point.x, point.y, anchor.x + x, anchor.y + y, angle, scale, screen, host].join();
    if (told !== followed.told) this.#ask((wasm, run) => wasm[call](run, point.x, point.y));
    followed.told = told;
  }
}
