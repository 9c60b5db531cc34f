// Confetti on a purchase, coins that count into a wallet, and auras behind the cards of a scrolling list.

import { type MouseEvent, useRef, useState } from "react";
import { Spritz, useSpritz } from "spritz-fx/react";

import { EGG, type Good, GOODS } from "./goods.js";
import { Hatch } from "./hatch.js";

const COIN_WORTH = 10;

export function Shop() {
  const [balance, setBalance] = useState(120);
  const [isHatching, setHatching] = useState(false);
  const wallet = useRef<HTMLSpanElement>(null);
  const coins = useSpritz("coins");
  const add = (amount: number) => setBalance((before) => before + amount);

  const collect = (event: MouseEvent) =>
    void coins.play(event.currentTarget, {
      target: wallet,
      onArrive: (count) => add(COIN_WORTH * count),
    });
  const hatch = () => {
    add(-EGG.price);
    setHatching(true);
  };

  return (
    <>
      <header>
        <h1>Pet shop</h1>
        <div className="wallet">
          <span className="coin" ref={wallet} />
          <output aria-label="Your coins">{balance}</output>
        </div>
      </header>
      <aside>
        <section>
          <span className="coin large" />
          <h2>Daily reward</h2>
          <button onClick={collect}>Collect</button>
        </section>
        <section>
          <img src={EGG.picture} alt="" />
          <h2>Mystery egg</h2>
          <button disabled={balance < EGG.price} onClick={hatch}>
            Hatch for {EGG.price}
          </button>
        </section>
      </aside>
      <main>
        {GOODS.map((good) => (
          <Card
            key={good.name}
            good={good}
            canAfford={balance >= good.price}
            onBuy={() => add(-good.price)}
          />
        ))}
      </main>
      {isHatching && <Hatch onClose={() => setHatching(false)} />}
    </>
  );
}

function Card({ good, canAfford, onBuy }: { good: Good; canAfford: boolean; onBuy: () => void }) {
  const [isOwned, setOwned] = useState(false);
  const confetti = useSpritz("confetti");
  const buy = (event: MouseEvent) => {
    void confetti.play(event.currentTarget);
    setOwned(true);
    onBuy();
  };
  const card = (
    <article className={good.isLegendary ? "legendary" : undefined}>
      <span className="gem" style={{ color: `oklch(0.72 0.17 ${good.hue})` }} />
      <h3>{good.name}</h3>
      <p>{good.isLegendary ? "Legendary" : "Common"}</p>
      <button disabled={isOwned || !canAfford} onClick={buy} aria-label={`Buy ${good.name}`}>
        {isOwned ? "Owned" : good.price}
      </button>
    </article>
  );
  if (!good.isLegendary) return card;
  return (
    <Spritz src="legendary-aura" layer="behind" scale={0.9} playing={!isOwned}>
      {card}
    </Spritz>
  );
}
