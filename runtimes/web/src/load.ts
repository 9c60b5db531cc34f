// From a name, a URL or a text to an effect.

import { compileBundle } from "./compile.js";
import { Effect } from "./effect.js";
import { fetchBytes, imported, resolve } from "./fetch.js";
import { usualLayer } from "./layers.js";
import { freeDestroyed, thePage } from "./page.js";
import { loadPlayer } from "./player.js";
import { nextTask } from "./tasks.js";
import { type AnyNames, checkOptions, type Names } from "./values.js";

/** The build puts the list here. */
declare const PRESET_NAMES: readonly string[];

/** The names of the built-in presets. */
export const presetNames = PRESET_NAMES;

export interface LoadOptions {
  /** What messages call a preset that is given as text. */
  name?: string;
}

/**
 * The latest built-in presets, the oldest first. Loading one of them again costs nothing, and still
 * gives the next seed. Each holds megabytes of sprites, so only a few are kept, and one whose last
 * copy the page has destroyed goes as soon as another is loaded.
 */
const builtins = new Map<string, { loading: Promise<Effect>; lastCopy?: Effect }>();
const KEPT_BUILTINS = 6;

/**
 * Loads an effect from a built-in preset's name, a URL, or a preset's text. In Node, a path does too.
 *
 * A bad preset rejects with the message that `spritz check` gives. Warnings go to the console.
 * `N` is the type that `spritz export --format bundle` declares beside a bundle.
 */
export async function load<N extends Names = AnyNames>(
  source: string | URL,
  options: LoadOptions = {},
): Promise<Effect<N>> {
  checkOptions(options, "name");
  freeDestroyed();
  // The player is fetched alongside the preset. If that fails, the `await` in `compile` says so.
  loadPlayer().catch(() => undefined);
  const effect = await loadFrom(source, options);
  if (typeof document === "object") {
    await thePage().prepare(usualLayer(effect));
    do await nextTask();
    while (effect.player.exports.effect_paint_label(effect.box));
  }
  return effect;
}

function loadFrom(source: string | URL, { name = "preset" }: LoadOptions): Promise<Effect> {
  if (source instanceof URL) return loadUrl(source, source.href);
  if (typeof source !== "string")
    throw new TypeError("load takes a name, a URL or a preset's text");
  if (/[\n\r]|^\s*(\[\[|[\w.]+\s*=|$)/.test(source)) return compile(source, name);
  return /[./:\\]/.test(source) ? loadUrl(resolve(source), source) : loadBuiltin(source);
}

/** By their sources: those that are on their way, and those that something still uses. */
const sharedEffects = new Map<string, Promise<Effect> | WeakRef<Effect>>();

/** Like `load`, but all who ask for one source get one effect, so none of them may destroy it. @internal */
export function loadShared(source: string): Promise<Effect> {
  const known = sharedEffects.get(source);
  const found = known instanceof WeakRef ? known.deref() : known;
  if (found) return Promise.resolve(found);
  const loading = load(source);
  sharedEffects.set(source, loading);
  loading.then(
    (effect) => sharedEffects.set(source, new WeakRef(effect)),
    () => sharedEffects.delete(source),
  );
  return loading;
}

async function loadBuiltin(wanted: string): Promise<Effect> {
  const name = wanted.trim().toLowerCase();
  if (!presetNames.includes(name)) {
    throw new Error(
      `${wanted}: there is no such built-in preset; use one of ${presetNames.join(", ")}`,
    );
  }
  const entry = builtins.get(name) ?? {
    loading: imported(import("./builtins.js")).then(async (it) =>
      compile(await it.builtinBundle(name), name),
    ),
  };
  builtins.delete(name);
  for (const [other, { loading, lastCopy }] of builtins) {
    if (builtins.size < KEPT_BUILTINS && !lastCopy?.isDestroyed) continue;
    builtins.delete(other);
    // Whoever was waiting for it has made a copy by then.
    loading.then((it) => it.destroy()).then(freeDestroyed, () => undefined);
  }
  builtins.set(name, entry);
  try {
    const { player, box } = await entry.loading;
    entry.lastCopy = new Effect(player, player.exports.effect_clone(box));
    return entry.lastCopy;
  } catch (error) {
    builtins.delete(name);
    throw error;
  }
}

async function loadUrl(url: URL, label: string): Promise<Effect> {
  const bytes = await fetchBytes(url, label);
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(`${label}: is not UTF-8 text; save it with the encoding UTF-8`, { cause });
  }
  return compile(text, label, url);
}

/** Messages call the text `label`. The files that it names are beside `url`. @internal */
export async function compile(text: string, label: string, url?: URL): Promise<Effect> {
  const player = await loadPlayer();
  // Git or an editor may have given a bundle a byte order mark or Windows line endings.
  const box = await compileBundle(player, text.replace(/^\uFEFF|\r(?=\n)/g, ""));
  if (box) return new Effect(player, box);

  const { bundle, warnings } = await (
    await imported(import("./reader.js"))
  ).toBundle(text, label, url);
  for (const warning of warnings) console.warn(warning);
  const checked = await compileBundle(player, bundle);
  if (!checked) throw new Error("player.wasm and reader.wasm come from different versions");
  return new Effect(player, checked, warnings);
}
