// Sets the text of labels in the page's own fonts. Its twin is `wasm/typeface.rs`.

import type { Module } from "./module.js";

/** A font's size, and the way down to its baseline, in heights of a line. */
const [FONT_SIZE, BASELINE] = [1 / 1.2, 0.8];
const MEASURED_LINE_PX = 120;

const hasPage = typeof document === "object";
let canvas: OffscreenCanvasRenderingContext2D | null | undefined;
let segmenter: Intl.Segmenter | undefined;
let lastFamily: string | undefined;
let version = 0;
if (hasPage) document.fonts.addEventListener("loadingdone", () => version++);

function usualFamily(): string {
  const style = hasPage
    ? getComputedStyle(document.querySelector("body") ?? document.documentElement)
    : undefined;
  const family = style ? style.getPropertyValue("--spritz-font") || style.fontFamily : "sans-serif";
  if (family !== (lastFamily ?? family)) version++;
  return (lastFamily = family);
}

/** Has labels set anew if the page's font has changed since they were, as when its styles came after `load`. */
export function noticeFont(): void {
  if (lastFamily !== undefined) usualFamily();
}

/** `file` is a label's `font`. Node has no canvas. */
function contextFor(file: string, linePx: number) {
  if (typeof OffscreenCanvas !== "function") return undefined;
  canvas ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const usual = usualFamily();
  const own = file.replace(/^.*[/\\]|\.\w+$|["\n\r]/g, "");
  const size = `${linePx * FONT_SIZE}px`;
  if (canvas) canvas.font = own ? `${size} "${own}", ${usual}` : `bold ${size} ${usual}`;
  return canvas;
}

/** The functions that the player imports. `module` gives that once it is loaded. */
export function textImports(module: () => Module<unknown>) {
  const read = (span: number) => module().text(span);
  return {
    text_width(font: number, text: number): number {
      const context = contextFor(read(font), MEASURED_LINE_PX);
      if (!context) return Array.from(read(text)).length / 2;
      return context.measureText(read(text)).width / MEASURED_LINE_PX;
    },
    text_draw(
      font: number,
      text: number,
      linePx: number,
      width: number,
      height: number,
      to: number,
    ): void {
      // A new size also clears it, and resets its font.
      if (canvas) Object.assign(canvas.canvas, { width, height });
      const context = contextFor(read(font), linePx);
      if (!context) return;
      [context.fillStyle, context.textAlign] = ["#fff", "center"];
      context.fillText(read(text), width / 2, height / 2 + (BASELINE - 0.5) * linePx);
      const { data } = context.getImageData(0, 0, width, height);
      new Uint8Array(module().buffer, to >>> 0).set(data);
    },
    first_letter_bytes(text: number): number {
      segmenter ??= new Intl.Segmenter();
      const letter = segmenter.segment(read(text)).containing(0)?.segment;
      return new TextEncoder().encode(letter).length;
    },
    fonts_version: () => version,
  };
}
