// A project's exports for the web.

/* global spritz */

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { open } from "./page.js";
import { project, studio } from "./support.js";

test("one page has all of its effects, and each has a bundle", async (t) => {
  const game = join(project, "game");
  mkdirSync(game);
  writeFileSync(join(game, "gold.toml"), 'name = "Gold"\n[[emitter]]\ncolor = "$gold"\n');
  writeFileSync(
    join(game, "spritz.toml"),
    `effects = ["*.toml", "confetti", "coins"]
    colors.gold = "#ffc83d"
    export = [{ format = "html", output = "all.html" }, { format = "bundle", output = "fx" }]`,
  );
  studio("build", game);
  const page = await open(t);
  const nameOf = (url) => page.evaluate(async (url) => (await spritz.load(url)).name, url);
  assert.equal(await nameOf("game/fx/gold.toml"), "Gold");

  await page.goto(pathToFileURL(join(game, "all.html")).href);
  const shows = (name) => page.getByRole("heading", { name }).waitFor();
  await shows("Gold");
  assert.equal(await page.getByRole("option").count(), 3);
  await page.getByRole("button", { name: "Previous" }).click();
  await shows("Coins");
  await page.getByLabel("Effect", { exact: true }).selectOption({ index: 1 });
  await shows("Confetti");
});
