// The script of the page that `spritz export --format html` writes.

import { Batch } from "../src/batch.js";
import { compile } from "../src/load.js";
import { Painter } from "../src/painter.js";
import type { Value } from "../src/values.js";
import { wasmUrls } from "../src/wasm.js";
import { buttons, choices, element, light, picker, slider } from "./controls.js";
import { controlsOf } from "./parameters.js";
import { Speaker } from "./speaker.js";

/** The build puts the WebAssembly here, as a data URL. */
declare const PLAYER_URL: string;

/** Its twin is `PageData` in `crates/export/src/web.rs`. */
interface PageData {
  name: string;
  bundle: string;
  /** For each parameter, the values that its slider covers. */
  sliders: [number, number][];
  /** Each look has a value for each parameter but a picture. The first is the default. */
  looks: { name: string; values: (Value | null)[] }[];
  /** Each file in base64, by the name that its cues give it. */
  sounds: Record<string, string>;
  /** When it is released at first, if it waits for that. */
  release_secs: number | null;
  /** How long it plays: after its release, if it has one. */
  span_secs: number;
}

/** The stage is enlarged to fill the page, up to this. */
const MOST_ZOOM = 2;

const byId = (id: string) => document.getElementById(id) as HTMLElement;
const only = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag) =>
  document.querySelector(tag) as HTMLElementTagNameMap[Tag];

async function main(): Promise<void> {
  const all = JSON.parse(byId("data").textContent) as [PageData, ...PageData[]];
  // The address says which effect is shown, so that it can be sent on, and the back button works.
  const data = all[Number(location.hash.slice(1)) - 1] ?? all[0];
  addEventListener("hashchange", () => location.reload());
  if (all.length > 1) {
    const names = all.map((it) => it.name);
    const choose = (index: number) => (location.hash = String(index + 1));
    only("aside").prepend(picker("Effect", names, all.indexOf(data), choose));
  }
  wasmUrls.player = new URL(PLAYER_URL);
  const effect = await compile(data.bundle, data.name);
  only("h1").textContent = effect.name;
  byId("description").textContent = effect.description;

  const [canvas, scrubber] = [only("canvas"), byId("scrubber") as HTMLInputElement];
  const [batch, painter] = [new Batch(), new Painter(canvas)];
  let [seed, background, release] = [
    effect.seed,
    effect.background,
    data.release_secs ?? undefined,
  ];
  let [values, variant] = [[...(data.looks[0]?.values ?? [])], undefined as string | undefined];
  let [seconds, request, lastMillis] = [0, 0, 0];
  let isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** The cues that the visitor has fired in this pass. */
  let fired: [seconds: number, name: string][] = [];
  const speaker = Object.keys(data.sounds).length > 0 ? new Speaker(data.sounds) : undefined;

  const spawn = () => {
    const parameters = effect.parameters.flatMap(({ name }, index) => {
      const value = values[index] ?? null;
      return value === null ? [] : [[name, value] as const];
    });
    const choices = { seed, release, variant, parameters: Object.fromEntries(parameters) };
    const made = batch.spawn(effect, { ...choices, keep: true });
    for (const [time, name] of fired) {
      made.seek(time);
      made.fire(name);
    }
    // Those cues have been heard already.
    batch.advance(0);
    made.seek(seconds);
    made.addEventListener(
      "cue",
      ({ sound, time }) => sound && speaker?.play(sound, seconds - time),
    );
    return made;
  };
  let run = spawn();

  /** While it is held, it has no end. */
  const endOfPass = () => {
    const isHeld = data.release_secs !== null && release === undefined;
    const starts = fired.map((it) => it[0]);
    return isHeld ? Infinity : Math.max(release ?? 0, ...starts) + data.span_secs;
  };

  const draw = (millis: number) => {
    const step = isPlaying && lastMillis ? (millis - lastMillis) / 1000 : 0;
    [request, lastMillis] = isPlaying ? [requestAnimationFrame(draw), millis] : [0, 0];
    // A picture that arrives later asks for a frame, but what this frame does to the run must not.
    batch.onChange = undefined;
    seconds += step;
    batch.advance(step);
    if (isPlaying && seconds > endOfPass()) restart();
    // An earlier release brings the end forward.
    seconds = Math.min(seconds, endOfPass());
    const endSeconds = endOfPass() < Infinity ? endOfPass() : Math.max(seconds, effect.duration);
    [scrubber.max, scrubber.value] = [String(endSeconds), String(seconds)];
    byId("time").textContent = `${seconds.toFixed(2)} / ${endSeconds.toFixed(2)} s`;
    byId("play").textContent = isPlaying ? "Pause" : "Play";

    const px = (cssPx: number) => Math.round(cssPx * devicePixelRatio);
    const [width, height] = [px(canvas.clientWidth), px(canvas.clientHeight)];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const scale = Math.min(width / effect.stage[0], height / effect.stage[1], px(MOST_ZOOM));
    run.seek(seconds);
    const origin = { x: width / 2, y: height / 2 };
    painter.paint(
      batch.quads(scale),
      [{ left: 0, bottom: 0, width, height, scale, origin }],
      batch,
      background,
    );
    batch.onChange = redraw;
  };
  const redraw = () => void (request ||= requestAnimationFrame(draw));
  /** Every choice counts from the start, so that the scrubber shows the same wherever it goes. */
  const respawn = () => {
    run.destroy();
    run = spawn();
    redraw();
  };
  const restart = () => {
    [seconds, fired] = [0, []];
    respawn();
  };

  const parameters = element("div", {});
  const showParameters = () => {
    const controls = effect.parameters.flatMap((parameter, index) =>
      controlsOf(parameter, values[index] ?? undefined, data.sliders[index] ?? [0, 1], (value) => {
        values[index] = value;
        light(variants);
        respawn();
      }),
    );
    parameters.replaceChildren(...controls);
  };
  const section = (heading: string, control: Node) =>
    only("aside").append(element("h2", {}, heading), control);

  const chooseLook = (index: number) => {
    values = [...(data.looks[index]?.values ?? [])];
    variant = effect.variants[index - 1];
    showParameters();
    respawn();
  };
  const variants = choices(
    data.looks.map((it) => it.name),
    chooseLook,
  );
  if (data.looks.length > 1) section("Variant", variants);
  if (effect.parameters.length > 0) section("Parameters", parameters);
  showParameters();
  if (effect.cues.length > 0) {
    const fire = (name: string) => () => {
      fired.push([seconds, name]);
      run.fire(name);
      isPlaying = true;
      redraw();
    };
    section("Cues", buttons(effect.cues.map((name) => [name, fire(name)])));
  }
  const playback = element("div", {});
  const showPlayback = () => {
    const releaseAt = (time: number | undefined) => {
      release = time;
      respawn();
    };
    const press = (label: string, act: () => void) => {
      const onPress = () => {
        act();
        isPlaying = true;
        showPlayback();
      };
      return [label, onPress] as const;
    };
    const holding = [
      press("Hold", () => releaseAt(undefined)),
      press("Release", () => releaseAt(Math.min(seconds, release ?? seconds))),
    ];
    playback.replaceChildren(
      buttons([...(data.release_secs === null ? [] : holding), press("Restart", restart)]),
    );
    if (release === undefined) return;
    playback.append(
      slider("Release after, in seconds", release, [0, Math.max(2 * release, 5)], releaseAt),
    );
  };
  section("Playback", playback);
  showPlayback();
  if (speaker)
    section(
      "Sound",
      choices(["On", "Muted"], (index) => (speaker.isMuted = index > 0)),
    );
  const backgrounds = [effect.background, "#000000", "#808080", "#ffffff"];
  const chooseBackground = (index: number) => {
    background = backgrounds[index] ?? background;
    redraw();
  };
  section("Background", choices(["Its own", "Black", "Grey", "White"], chooseBackground));
  const nextSeed = () => {
    seed = (seed + 1) >>> 0;
    respawn();
  };
  section("Seed", element("button", { onclick: nextSeed }, "Try another"));

  byId("play").onclick = () => {
    isPlaying = !isPlaying;
    redraw();
  };
  scrubber.oninput = () => {
    [isPlaying, seconds] = [false, scrubber.valueAsNumber];
    redraw();
  };
  new ResizeObserver(redraw).observe(canvas);
  canvas.addEventListener("webglcontextrestored", redraw);
}

main().catch((error: unknown) => {
  byId("description").textContent = `It cannot be played here: ${(error as Error).message}`;
});
