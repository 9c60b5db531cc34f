// `<spritz-effect>`, which plays an effect with no script.

import type { Effect } from "./effect.js";
import { ArriveEvent, CueEvent, PictureEvent } from "./events.js";
import { FetchError } from "./fetch.js";
import { INLAY_ATTRIBUTE } from "./inlay.js";
import { loadShared } from "./load.js";
import { type Place, play, type PlayOptions } from "./play.js";
import type { Run } from "./run.js";
import type { Value } from "./values.js";

/** It fires `cue`, `arrive`, `picture` and `finish` as its runs do, and `error` if it cannot play. */
export interface SpritzEffectElement extends HTMLElement {
  /** Plays it now, whatever its attribute `on` says. */
  play(): Promise<Run<Place>>;
}

declare global {
  interface HTMLElementTagNameMap {
    "spritz-effect": SpritzEffectElement;
  }
}

/** An element that plays by itself tries a failed download again after each of these waits. */
const RETRY_MILLIS = [1000, 4000, 15_000, 60_000];

/** Reads `power=2; tint=#f00; host=300,80; name=Rex; pet=cat.png`. */
function parseSettings(text: string, { parameters }: Effect): Record<string, Value> {
  const entry = (setting: string): [string, Value] => {
    const [name = "", value = ""] = setting.split(/=(.*)/s).map((it) => it.trim());
    const kind = parameters.find((it) => it.name === name)?.kind;
    if (kind === "text" || kind === "picture") return [name, value];
    const [first = NaN, second] = value.split(",").map((it) => (it ? Number(it) : NaN));
    return [name, value.startsWith("#") ? value : second === undefined ? first : [first, second]];
  };
  return Object.fromEntries(
    text
      .split(";")
      .filter((it) => it.trim())
      .map(entry),
  );
}

/** The class is made in here, since Node has no `HTMLElement` to extend. */
export function defineElement(): void {
  if (typeof customElements !== "object" || customElements.get("spritz-effect")) return;

  const sheet = new CSSStyleSheet();
  sheet.insertRule(":host { display: contents }");

  class EffectElement extends HTMLElement implements SpritzEffectElement {
    static observedAttributes = ["src", "for", "on", "release-on", "variant", "set", "layer"];

    #loaded: [source: string, effect: Promise<Effect>] | undefined;
    #listening: AbortController | undefined;
    readonly #runs = new Set<Run<Place>>();

    /** A style of its own would differ from the markup that a server has rendered. */
    constructor() {
      super();
      const shadow = this.attachShadow({ mode: "open" });
      shadow.adoptedStyleSheets = [sheet];
      shadow.append(document.createElement("slot"));
    }

    connectedCallback(): void {
      this.#restart();
    }

    disconnectedCallback(): void {
      this.#stop();
    }

    attributeChangedCallback(): void {
      if (this.#listening) this.#restart();
    }

    async play(): Promise<Run<Place>> {
      return this.#play(await this.#load());
    }

    #play(effect: Effect): Run<Place> {
      const text = (name: string) => this.getAttribute(name) ?? undefined;
      const number = (name: string) => (this.hasAttribute(name) ? Number(text(name)) : undefined);
      const run = play(effect, this.#host(), {
        seed: number("seed"),
        scale: number("scale"),
        speed: number("speed"),
        release: number("release"),
        variant: text("variant"),
        parameters: parseSettings(text("set") ?? "", effect),
        fit: text("fit") as PlayOptions["fit"],
        layer: text("layer") as PlayOptions["layer"],
        essential: this.hasAttribute("essential"),
        target: this.#named("target"),
      });
      this.#runs.add(run);
      run.addEventListener("arrive", ({ count }) => this.dispatchEvent(new ArriveEvent(count)));
      run.addEventListener("cue", (it) =>
        this.dispatchEvent(new CueEvent(it.name, it.time, it.sound)),
      );
      run.addEventListener("picture", (it) => {
        if (!this.dispatchEvent(new PictureEvent(it.name, it.problem, it.error)))
          it.preventDefault();
      });
      run.addEventListener("finish", () => {
        this.#runs.delete(run);
        this.dispatchEvent(new Event("finish"));
      });
      return run;
    }

    #load(): Promise<Effect> {
      const source = this.getAttribute("src");
      if (!source)
        throw new Error("<spritz-effect> needs a `src`: a built-in preset's name, or a URL");
      if (this.#loaded?.[0] !== source) {
        const loaded: [string, Promise<Effect>] = [source, loadShared(source)];
        this.#loaded = loaded;
        loaded[1].catch(() => this.#loaded === loaded && (this.#loaded = undefined));
      }
      return this.#loaded[1];
    }

    /** The element whose id an attribute gives. */
    #named(attribute: string): Element | undefined {
      const id = this.getAttribute(attribute)?.replace(/^#/, "");
      if (id === undefined) return undefined;
      const found = (this.getRootNode() as Document).getElementById(id);
      if (!found) throw new Error(`<spritz-effect ${attribute}="${id}">: no element has that id`);
      return found;
    }

    #host(): Element {
      const child = this.querySelector(`:scope > :not([${INLAY_ATTRIBUTE}])`);
      return this.#named("for") ?? child ?? this.parentElement ?? this;
    }

    #stop(): void {
      this.#listening?.abort();
      this.#listening = undefined;
      for (const run of this.#runs) run.stop();
    }

    #restart(): void {
      this.#stop();
      const { signal } = (this.#listening = new AbortController());
      /** Returns whether a download has failed. */
      const attempt = async (work: () => unknown) => {
        try {
          await work();
          return false;
        } catch (error) {
          console.error(error);
          this.dispatchEvent(new ErrorEvent("error", { error, message: (error as Error).message }));
          return error instanceof FetchError;
        }
      };
      // A release counts for a run that was asked for before it, even if that is still being loaded.
      let releases = 0;
      const start = (earlierReleases = releases) =>
        attempt(async () => {
          const effect = await this.#load();
          const run = signal.aborted ? undefined : this.#play(effect);
          if (releases > earlierReleases) run?.release();
        });
      const release = () => {
        releases++;
        for (const run of this.#runs) run.release();
      };
      const startByItself = async () => {
        let hasFailed = await start(0);
        for (const millis of RETRY_MILLIS) {
          if (hasFailed) await new Promise((waited) => setTimeout(waited, millis));
          hasFailed &&= !signal.aborted && (await start(0));
        }
      };
      const listen = (attribute: string, listener: () => unknown) => {
        for (const type of this.getAttribute(attribute)?.match(/\S+/g) ?? []) {
          this.#host().addEventListener(type, listener, { signal });
        }
      };
      void attempt(async () => {
        // Its children, and the elements that it names, may come later in the document.
        await (document.readyState === "loading" &&
          new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed)));
        if (signal.aborted) return;
        listen("on", () => start());
        listen("release-on", release);
        await (this.hasAttribute("on") ? this.#load() : startByItself());
      });
    }
  }

  customElements.define("spritz-effect", EffectElement);
}
