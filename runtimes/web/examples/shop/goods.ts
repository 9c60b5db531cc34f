// What the shop sells, and what its eggs hold.

export interface Good {
  name: string;
  price: number;
  hue: number;
  isLegendary: boolean;
}

const KINDS = [
  "Amber",
  "Coral",
  "Jade",
  "Lagoon",
  "Sapphire",
  "Violet",
  "Rose",
  "Ruby",
  "Topaz",
  "Moss",
];
const CUTS = ["charm", "shard", "relic", "heart", "crown"];
const HUES = [75, 35, 160, 205, 260, 300, 350, 20, 95, 135];

export const GOODS: Good[] = CUTS.flatMap((cut, row) =>
  KINDS.map((kind, column) => {
    const isLegendary = (row * KINDS.length + column) % 5 === 1;
    return {
      name: `${kind} ${cut}`,
      price: (isLegendary ? 150 : 40) + 10 * row,
      hue: HUES[column] ?? 0,
      isLegendary,
    };
  }),
);

export const EGG = { price: 100, picture: new URL("./fx/egg.svg", import.meta.url).href };
export const PET = { name: "Biscuit", picture: new URL("./fx/fox.svg", import.meta.url).href };
