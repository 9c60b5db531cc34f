// One effect: a stage that plays it, and the code that does.

import { type Effect, load, type Place, play, type Run, type Size } from "spritz-fx";

import { find, showCode, titleOf } from "./dom.js";
import { drawPoster } from "./poster.js";

/** The card that was pressed last. Only that one plays, whichever download ends first. */
let chosen: Card | undefined;

export class Card {
  readonly element: HTMLElement;

  readonly #stage: HTMLElement;
  #variant: string | undefined;
  #run: Run<Place> | undefined;
  /** What a press does while it plays. */
  #next: "Replay" | "Release" | "Stop" = "Replay";
  /** The size of its effect's own stage, once that is known. */
  #size: Size = [1, 1];

  constructor(
    readonly name: string,
    description: string,
  ) {
    const { content } = find("template") as HTMLTemplateElement;
    this.element = find(".card", document.importNode(content, true));
    this.element.dataset.preset = name;
    this.#stage = this.#part(".stage");
    this.#part("h3").textContent = titleOf(name);
    this.#part("p").textContent = description;
    this.#showCode();
    this.#say("Play");
    this.#stage.onclick = () => this.#press();
    const copy = this.#part(".copy");
    copy.onclick = async () => {
      await navigator.clipboard.writeText(this.#part("code").textContent);
      copy.textContent = "Copied";
      setTimeout(() => (copy.textContent = "Copy"), 1500);
    };
    new ResizeObserver(() => this.#fit()).observe(this.#stage);
  }

  /** Draws its poster. The effect is freed again, since each one's sprites take megabytes. */
  async preview(): Promise<void> {
    (await this.#load())?.destroy();
  }

  #part(selector: string): HTMLElement {
    return find(selector, this.element);
  }

  #say(action: string): void {
    this.#part(".action").textContent = action;
    this.#stage.ariaLabel = `${action}: ${titleOf(this.name)}`;
  }

  /** It also brings the card up to date with the effect. */
  async #load(): Promise<Effect | undefined> {
    const effect = await load(this.name).catch(() => undefined);
    this.element.classList.toggle("failed", !effect);
    if (!this.#run) this.#say(effect ? "Play" : "Not downloaded. Try again");
    if (!effect) return undefined;
    this.#size = effect.stage;
    this.#stage.style.backgroundColor = effect.background;
    const [width, height] = hostSizeOf(effect) ?? [0, 0];
    this.#part(".host").style.cssText = `--width: ${width}px; --height: ${height}px`;
    this.#showVariants(effect);
    this.#showCode(effect);
    const poster = this.#part(".poster") as HTMLCanvasElement;
    poster.width = this.#stage.clientWidth * devicePixelRatio;
    poster.height = this.#stage.clientHeight * devicePixelRatio;
    if (!document.body.classList.contains("cannot-draw"))
      drawPoster(poster, effect, this.#fit() * devicePixelRatio, this.#variant);
    return effect;
  }

  /** Returns the scale at which all of the effect is on the card. */
  #fit(): number {
    const scale = Math.min(
      this.#stage.clientWidth / this.#size[0],
      this.#stage.clientHeight / this.#size[1],
    );
    this.#stage.style.setProperty("--scale", String(scale));
    this.#run?.place({ scale });
    return scale;
  }

  async #press(): Promise<void> {
    if (!this.#run || this.#next === "Replay") await this.#play();
    else if (this.#next === "Stop") this.#run.destroy();
    else {
      this.#run.release();
      this.#say((this.#next = "Replay"));
    }
  }

  async #play(): Promise<void> {
    if (chosen) chosen.#run?.destroy();
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- It is kept, and is no alias.
    chosen = this;
    const effect = await this.#load();
    if (effect && chosen === this) this.#start(effect);
    effect?.destroy();
  }

  #start(effect: Effect): void {
    const host = hostSizeOf(effect);
    this.#run?.destroy();
    this.#run = play(effect, this.#part(".host"), {
      layer: "front",
      scale: this.#fit(),
      variant: this.#variant,
      parameters: host && { host },
      // The visitor has asked for this very effect.
      essential: true,
    });
    this.#say((this.#next = effect.hold ? "Release" : effect.loop ? "Stop" : "Replay"));
    this.#stage.ariaPressed = "true";
    this.#run.addEventListener("finish", () => {
      [this.#run, this.#stage.ariaPressed] = [undefined, "false"];
      this.#say("Play");
    });
  }

  #showVariants({ variants }: Effect): void {
    const row = this.#part(".variants");
    this.#variant ??= variants.at(-1);
    for (const variant of variants.slice(row.childElementCount)) {
      const onclick = () => ((this.#variant = variant), this.#play());
      row.append(
        Object.assign(document.createElement("button"), { textContent: variant, onclick }),
      );
    }
    for (const it of row.children) it.ariaPressed = String(it.textContent === this.#variant);
  }

  #showCode(effect?: Effect): void {
    const options = [
      ...(this.#variant ? [`variant: "${this.#variant}"`] : []),
      ...(this.name === "coins" ? ["target: wallet"] : []),
      ...(this.name.endsWith("aura") ? ['layer: "behind"'] : []),
    ];
    const call = `play(fx, element${options.length > 0 ? `, { ${options.join(", ")} }` : ""});`;
    const end = effect?.hold ? "release" : effect?.loop ? "stop" : undefined;
    const rest = end ? `const run = ${call}\nrun.${end}(); // when it is time` : call;
    showCode(this.#part("code"), `const fx = await load("${this.name}");\n${rest}`);
  }
}

/** The size of the widget that it was made for, if it takes one's. */
function hostSizeOf({ parameters }: Effect): Size | undefined {
  return parameters.find((it) => it.name === "host")?.default as Size | undefined;
}
