// The page's own pictures, which may still be loading as a run is given them.

import { PictureEvent } from "./events.js";
import type { PictureBox, Player } from "./player.js";

/** Straight red, green, blue and alpha bytes, row by row, as an `ImageData` has them. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

type Drawable = HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap;

/** The value of a picture parameter. A canvas counts as it is when it is given. */
export type Picture = Drawable | Pixels | URL | string;

/** A picture in the player. */
export interface Sent {
  /** It is 0 once it has been freed, which is never before it has settled. */
  box: PictureBox;
  /** It gives the error, if there is one. */
  readonly settled: Promise<Error | undefined>;
  isLoading: boolean;
}

/** No effect shows a picture with more texels, so a larger one is shrunk to this. */
const LONGEST_SIDE_PX = 1024;
/** A picture is late once a run has missed it for this long. */
const LATE_SECONDS = 0.1;
const MOST_KEPT = 16;

/** The latest pictures that cannot change, the oldest first, so that giving one again costs nothing. */
const kept = new Map<unknown, Sent>();

function pixelsOf(picture: Drawable): Pixels {
  const own =
    "naturalWidth" in picture
      ? [picture.naturalWidth, picture.naturalHeight]
      : [picture.width, picture.height];
  const scale = Math.min(LONGEST_SIDE_PX / Math.max(...own), 1);
  const [width = 0, height = 0] = own.map((it) => Math.ceil(it * scale));
  const context = new OffscreenCanvas(width, height).getContext(
    "2d",
  ) as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** What is there already arrives before this returns. */
async function fill(player: Player, box: PictureBox, picture: Picture): Promise<void> {
  if (typeof picture === "string" || picture instanceof URL) {
    picture = Object.assign(new Image(), { crossOrigin: "anonymous", src: String(picture) });
  }
  if ("decode" in picture && !(picture.complete && picture.naturalWidth > 0))
    await picture.decode();
  const { width, height, data } = "data" in picture ? picture : pixelsOf(picture);
  player.check(player.exports.picture_arrive(box, player.send(data), width, height));
}

function keyOf(picture: Picture): unknown {
  if (typeof picture === "string" || picture instanceof URL) return String(picture);
  if ("decode" in picture) return picture.src || undefined;
  return "close" in picture ? picture : undefined;
}

/** Hands a picture to the player. Its box is there until the caller next waits. */
export function sendPicture(player: Player, picture: Picture): Sent {
  const [{ exports }, key] = [player, keyOf(picture)];
  const free = (sent: Sent) =>
    void sent.settled.then(() => {
      if (sent.box) exports.picture_free(sent.box);
      sent.box = 0;
    });
  const start = (box: PictureBox): Sent => ({
    box,
    isLoading: true,
    settled: fill(player, box, picture)
      .then(
        () => undefined,
        (error: unknown) => {
          exports.picture_arrive(box, 0, 0, 0);
          // It is tried anew when it is next given.
          if (kept.get(key) === sent) kept.delete(key);
          free(sent);
          return error as Error;
        },
      )
      .finally(() => (sent.isLoading = false)),
  });
  const sent = kept.get(key) ?? start(exports.picture_new());
  kept.delete(key);
  if (key === undefined) free(sent);
  else kept.set(key, sent);
  for (const [oldest, other] of kept) {
    if (kept.size <= MOST_KEPT) break;
    kept.delete(oldest);
    free(other);
  }
  return sent;
}

/** The pictures that one run is waiting for. */
export class AwaitedPictures {
  /** Each with its parameter's name, and the time at which the run first missed it. */
  readonly #awaited = new Map<Sent, { name: string; missedAt?: number }>();

  constructor(
    readonly player: Player,
    readonly run: EventTarget,
    readonly onArrival: () => void,
  ) {}

  add(name: string, sent: Sent): void {
    if (!sent.isLoading || this.#awaited.has(sent)) return;
    this.#awaited.set(sent, { name });
    void sent.settled.then((error) => {
      this.#awaited.delete(sent);
      this.onArrival();
      if (error) this.#report(new PictureEvent(name, "broken", error));
    });
  }

  /** Reports, once, each picture that is late by this time of the run's clock. */
  check(time: number): void {
    for (const [{ box }, it] of this.#awaited) {
      if (!box || !this.player.exports.picture_is_missed(box)) continue;
      if (time <= (it.missedAt ??= time) + LATE_SECONDS) continue;
      it.missedAt = Infinity;
      this.#report(new PictureEvent(it.name, "late"));
    }
  }

  #report(event: PictureEvent): void {
    const { name, problem, error } = event;
    const sequel = error
      ? `, so its default is shown: ${error.message}`
      : "; load it ahead of the effect";
    if (this.run.dispatchEvent(event))
      console.warn(`Spritz: the picture "${name}" is ${problem}${sequel}`);
  }
}
