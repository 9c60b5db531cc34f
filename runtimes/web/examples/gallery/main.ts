// Every built-in preset, with the code that plays it.

import { Renderer } from "spritz-fx";

import { Card } from "./card.js";
import { find, showCode, tell, titleOf } from "./dom.js";
import { openOffers } from "./offers.js";

/** The build puts the built-in presets here, in the studio's order. */
declare const CATALOG: readonly [name: string, category: string, description: string][];

const CATEGORIES = ["moments", "rewards", "interface", "combat", "magic", "scenery"];

try {
  new Renderer(document.createElement("canvas")).destroy();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches)
    tell("You prefer reduced motion, so an effect moves here only when you press its card.");
} catch {
  document.body.classList.add("cannot-draw");
  tell(
    "This browser has no WebGL 2, so it cannot draw the effects. Their events still fire: collect some coins.",
  );
}

/** Posters are drawn one after another, as their cards come near the screen. */
let previews = Promise.resolve();
const cards = new Map<Element, Card>();
const onCrossing = (entries: IntersectionObserverEntry[]) => {
  for (const { target } of entries.filter((it) => it.isIntersecting)) {
    nearScreen.unobserve(target);
    previews = previews.then(() => cards.get(target)?.preview());
  }
};
const nearScreen = new IntersectionObserver(onCrossing, { rootMargin: "400px" });

for (const category of CATEGORIES) {
  const [textContent, grid] = [titleOf(category), document.createElement("section")];
  find("nav").append(
    Object.assign(document.createElement("a"), { href: `#${category}`, textContent }),
  );
  find("main").append(
    Object.assign(document.createElement("h2"), { id: category, textContent }),
    grid,
  );
  for (const [name, , description] of CATALOG.filter((it) => it[1] === category)) {
    const card = new Card(name, description);
    cards.set(card.element, card);
    nearScreen.observe(grid.appendChild(card.element));
  }
}

showCode(find("#hero code"), find("#hero code").textContent);
openOffers();

find("#theme").onclick = () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
};
