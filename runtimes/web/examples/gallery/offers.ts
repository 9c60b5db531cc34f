// A small shop, which shows effects at work on a page.

import { load, type Place, play, type Run } from "spritz-fx";

import { find, tell } from "./dom.js";

const [PRICE, COIN_WORTH] = [250, 10];
const [collect, buy] = [find("#collect"), find("#buy")];

let balance = 0;
/** The sparks that circle the button, while there are coins enough to press it. */
let invitation: Run<Place> | undefined;

async function playOn(host: Element, name: string, target?: Element, size = 1) {
  try {
    // On a phone, the effect shrinks with the page.
    const scale = size * Math.min(innerWidth / 600, 1);
    return play(await load(name), host, { target, scale, layer: target ? "over" : undefined });
  } catch (error) {
    tell(`An effect could not be loaded: ${(error as Error).message}`);
    return undefined;
  }
}

async function add(coins: number): Promise<void> {
  balance += coins;
  find("#balance").textContent = String(balance);
  const canBuy = balance >= PRICE;
  find("#hint").textContent = canBuy
    ? "It is yours for the taking."
    : `Collect ${PRICE - balance} more coins first.`;
  const wasDisabled = buy.ariaDisabled === "true";
  buy.ariaDisabled = String(!canBuy);
  if (!canBuy || !(wasDisabled || coins < 0)) return;
  // This effect is drawn for a button twice as large as ours.
  const run = await playOn(buy, "purchase", undefined, 0.5);
  if (balance < PRICE || invitation) run?.destroy();
  else invitation = run;
}

export function openOffers(): void {
  void add(0);
  collect.onclick = async () => {
    const coins = await playOn(collect, "coins", find("#coin"));
    coins?.addEventListener("arrive", ({ count }) => void add(COIN_WORTH * count));
  };
  buy.onclick = async () => {
    if (balance < PRICE) return;
    invitation?.release();
    invitation = undefined;
    await Promise.all([add(-PRICE), playOn(buy, "confetti")]);
  };
}
