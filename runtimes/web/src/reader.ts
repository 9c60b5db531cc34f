// Turns any preset into a bundle, with `reader.wasm`. Its twin is `wasm/reader.rs`.

import { fetchBytes } from "./fetch.js";
import type { Boxed, Bytes, Flag, Module } from "./module.js";
import { loader } from "./wasm.js";

type PresetBox = Boxed<"Reading">;

interface Exports {
  preset_parse(text: Bytes, file: Bytes): PresetBox;
  preset_needs(preset: PresetBox): Flag;
  preset_nest(preset: PresetBox, path: Bytes, bytes: Bytes, isRead: boolean): void;
  preset_free(preset: PresetBox): void;
  preset_embed(preset: PresetBox, path: Bytes, image: Bytes): void;
  preset_bundle(preset: PresetBox): Flag;
}

interface Bundled {
  bundle: string;
  warnings: string[];
}

const loadReader = loader<Exports>("reader", () => import("./inline/reader.js"));

/** Messages call the preset `label`. The files that it names are fetched from beside `url`, if it has one. */
export async function toBundle(text: string, label: string, url?: URL): Promise<Bundled> {
  const reader = await loadReader();
  const preset = reader.check(reader.exports.preset_parse(reader.send(text), reader.send(label)));
  try {
    return await bundled(reader, preset, label, url);
  } finally {
    reader.exports.preset_free(preset);
  }
}

/** A path stays a path, even if it looks like another site's address. */
async function fetchBeside(path: string, url?: URL): Promise<Uint8Array> {
  if (!url) throw new Error("a preset that is given as text has no folder; give its URL");
  const steps = path.split(/[/\\]/).filter(Boolean).map(encodeURIComponent);
  return fetchBytes(new URL(steps.join("/"), url));
}

/** Fetches every nested preset, and returns the paths of all their images. */
async function nest(reader: Module<Exports>, preset: PresetBox, url?: URL): Promise<string[]> {
  for (;;) {
    reader.check(reader.exports.preset_needs(preset));
    const needs = JSON.parse(reader.reply()) as { preset: string } | { images: string[] };
    if ("images" in needs) return needs.images;
    const read = await fetchBeside(needs.preset, url).catch(
      (error: unknown) => (error as Error).message,
    );
    const isRead = typeof read !== "string";
    reader.exports.preset_nest(preset, reader.send(needs.preset), reader.send(read), isRead);
  }
}

async function bundled(reader: Module<Exports>, preset: PresetBox, label: string, url?: URL) {
  const paths = new Set(await nest(reader, preset, url));
  const unread: string[] = [];
  const embed = async (path: string) => {
    try {
      const image = await fetchBeside(path, url);
      reader.exports.preset_embed(preset, reader.send(path), reader.send(image));
    } catch (error) {
      unread.push((error as Error).message);
    }
  };
  if (url) await Promise.all([...paths].map(embed));

  reader.check(reader.exports.preset_bundle(preset));
  const { bundle, warnings } = JSON.parse(reader.reply()) as Bundled;
  if (warnings.some((warning) => warning.includes("placeholder"))) {
    warnings.push(
      ...unread,
      `${label}: a page reads only PNG and JPEG files beside a preset's URL; for any other picture, ` +
        "and for text, use `spritz export --format bundle`",
    );
  }
  return { bundle, warnings };
}
