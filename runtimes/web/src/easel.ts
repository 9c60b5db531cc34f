// The one hidden canvas on which every picture is painted that is then copied to a canvas in the page. A
// browser allows a page only about sixteen WebGL contexts.

import type { Quads } from "./frame.js";
import { Painter, type Region, smallCanvas } from "./painter.js";

/** A picture that fills a 2D canvas. */
export interface Picture extends Pick<Region, "scale" | "origin" | "stretches"> {
  readonly context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
}

/** Pictures are painted side by side on up to this many pixels each way. */
const SHEET_PX = 2048;
/** The canvas grows by this many pixels at a time. */
const STEP_PX = 128;
const USUAL_SIDE_PX = 640;

/** It is undefined until something needs it. */
export let easel: Painter | undefined;

/** With a new context if the last one is lost. Throws if the browser has no WebGL 2. */
export function workingEasel(): Painter {
  if (!easel || easel.isLost) {
    easel = new Painter(typeof document === "object" ? smallCanvas() : new OffscreenCanvas(1, 1));
  }
  return easel;
}

/** Each copy from a canvas that has changed takes a snapshot of all of it, so many are painted at once. */
export function paintAll(
  frame: Quads | undefined,
  pictures: readonly Picture[],
  user: object,
  background?: string,
): void {
  const painter = workingEasel();
  const source = painter.canvas;
  const sheets = sheetsOf(pictures);
  growFor(sheets);
  for (const sheet of sheets) {
    painter.paint(frame, sheet, user, background);
    for (const { context, left, bottom, width, height } of sheet) {
      context.globalCompositeOperation = "copy";
      const top = source.height - bottom - height;
      context.drawImage(source, left, top, width, height, 0, 0, width, height);
    }
  }
}

/** Returns whether the easel has had to grow for them, which waits for the GPU. */
export function makeRoomFor(pictures: readonly Picture[]): boolean {
  const { canvas } = workingEasel();
  const pixels = canvas.width * canvas.height;
  growFor(sheetsOf(pictures));
  return canvas.width * canvas.height > pixels;
}

function growFor(sheets: readonly Region[][]): void {
  let [right, top] = [0, 0];
  for (const { left, bottom, width, height } of sheets.flat()) {
    [right, top] = [Math.max(right, left + width), Math.max(top, bottom + height)];
  }
  grow(right, top);
}

/** The steps of copying an empty picture of a usual size. The browser sets much up for the first copy. */
export function trialSteps(): (() => unknown)[] {
  const side = Math.round(USUAL_SIDE_PX * devicePixelRatio);
  const canvas = Object.assign(smallCanvas(), { width: side, height: side });
  const copy = (context = canvas.getContext("2d")) =>
    context && paintAll(undefined, [{ context, scale: 1, origin: { x: 0, y: 0 } }], canvas);
  return [
    () => grow(side, side),
    () => canvas.getContext("2d")?.clearRect(0, 0, 1, 1),
    () => copy(),
  ];
}

function grow(width: number, height: number): void {
  const { canvas } = workingEasel();
  const inSteps = (px: number) => Math.ceil(px / STEP_PX) * STEP_PX;
  if (canvas.width < width) canvas.width = inSteps(width);
  if (canvas.height < height) canvas.height = inSteps(height);
}

/** Lays the pictures out in rows. */
function sheetsOf(pictures: readonly Picture[]): (Picture & Region)[][] {
  const sheets: (Picture & Region)[][] = [];
  let [left, bottom, rowTop] = [0, 0, 0];
  for (const picture of pictures) {
    const { width, height } = picture.context.canvas;
    if (width === 0 || height === 0) continue;
    if (left + width > SHEET_PX) [left, bottom] = [0, rowTop];
    if (sheets.length === 0 || bottom + height > Math.max(rowTop, SHEET_PX)) {
      sheets.push([]);
      left = bottom = rowTop = 0;
    }
    sheets.at(-1)?.push({ ...picture, left, bottom, width, height });
    [left, rowTop] = [left + width, Math.max(rowTop, bottom + height)];
  }
  return sheets;
}
