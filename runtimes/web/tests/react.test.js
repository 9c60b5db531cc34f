// The adapter for React: under StrictMode, rendered on a server, and unmounted in mid-effect.

/* global render, log */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { test } from "node:test";

import { build } from "esbuild";

import { drawn, launch, lend, project, serve, studio, write } from "./support.js";

const [server, openUrl] = [await serve(), await launch()];
lend("react", "react-dom", "@types/react");
studio("export", "legendary-aura", "--format", "bundle", "-o", "aura.toml");
write(
  "app.jsx",
  `import { StrictMode, useRef } from "react";
import { Spritz, useSpritz } from "spritz-fx/react";

function Reward({ log }) {
  const [coins, loop, button] = [useSpritz("coins"), useSpritz("aura.toml"), useRef(null)];
  const onClick = () => {
    loop.play(button, { onFinish: () => log.push("loop") });
    coins.play(button, { onArrive: (count) => (log.coins += count), onFinish: () => log.push("coins") });
  };
  return <button ref={button} onClick={onClick}>{coins.effect && loop.effect ? "Ready" : "Wait"}</button>;
}

export function App({ log, cards = 0, hasReward, child = "p", ...props }) {
  const onStart = (run) => log.runs.push(run);
  return (
    <StrictMode>
      {hasReward && <Reward log={log} />}
      <spritz-effect src="hit" on="click" onfinish={() => log.push("hit")}><i>Hit</i></spritz-effect>
      {Array.from({ length: cards }, (_, key) => (
        <Spritz key={key} src="aura.toml" scale={0.2} onStart={onStart} onFinish={() => log.push("finish")} {...props}>
          {child && <p key={child} style={{ height: 100 }} />}
        </Spritz>
      ))}
    </StrictMode>
  );
}`,
);
const bundle = (name, contents, options) =>
  build({
    stdin: { contents, resolveDir: project, loader: "jsx" },
    outfile: write(name, ""),
    bundle: true,
    format: "esm",
    jsx: "automatic",
    ...options,
  });
await bundle(
  "server.js",
  `import { renderToString } from "react-dom/server"; import { App } from "./app.jsx";
  console.log(renderToString(<App cards={1} hasReward />));`,
  { packages: "external" },
);
await bundle(
  "client.js",
  `import { hydrateRoot } from "react-dom/client"; import { App } from "./app.jsx";
  import { wasmUrls } from "spritz-fx";
  wasmUrls.player = new URL("node_modules/spritz-fx/dist/player.wasm", location);
  window.log = Object.assign([], { coins: 0, runs: [] });
  const root = hydrateRoot(document.querySelector("main"), <App log={log} cards={1} hasReward />);
  window.render = (props) => root.render(<App log={log} {...props} />);`,
);
const onServer = spawnSync(process.execPath, ["server.js"], { cwd: project, encoding: "utf8" });
write(
  "index.html",
  `<!doctype html><link rel="icon" href="data:,"><main>${onServer.stdout.trim()}</main><script type="module" src="client.js"></script>`,
);

/** Any complaint of React's fails the test. */
async function open(t) {
  const [page, errors] = [await openUrl(t, "about:blank"), []];
  page.on("console", (it) => it.type() === "error" && errors.push(it.text()));
  t.after(() => assert.deepEqual(errors, []));
  await page.goto(server.url);
  await page.getByText("Ready").waitFor();
  await page.locator("[data-spritz-inlay]").waitFor();
  return page;
}

test("it is rendered on a server, hydrates, and plays once under StrictMode", async (t) => {
  assert.deepEqual([onServer.stderr, /Wait.*<p/.test(onServer.stdout)], ["", true]);
  const page = await open(t);
  // React gives a custom element its listeners only once it has rendered that itself.
  await page.evaluate(() => render({ cards: 1 }));
  await page.getByText("Hit").click();
  await page.waitForFunction(() => log.includes("hit"));
  assert.deepEqual(await page.evaluate(() => [log.runs.length, ...log]), [1, "hit"]);
});

test("an unmount ends a loop at once, and lets a burst pay out", async (t) => {
  const page = await open(t);
  await page.evaluate(() => {
    document.querySelector("button").click();
    render({});
  });
  await page.waitForFunction(() => log.includes("coins"));
  assert.deepEqual(await page.evaluate(() => [log.coins, log.runs[0].isFinished, ...log]), [
    18,
    true,
    "loop",
    "coins",
  ]);
  await page.locator("canvas").waitFor({ state: "detached" });
});

test("props reach the run, and a hold is released when it is no longer playing", async (t) => {
  const page = await open(t);
  const show = async (props) => {
    await page.evaluate((props) => render({ cards: 1, src: "purchase", ...props }), props);
    await drawn(page);
  };
  await show({ parameters: { host: [100, 40] } });
  await page.waitForFunction(() => log.runs.length === 2);
  await page.evaluate(() => (log.runs[1].set = (...given) => log.push(String(given))));
  for (const width of [100, 120, 120]) await show({ speed: 3, parameters: { host: [width, 40] } });
  assert.deepEqual(
    await page.evaluate(() => [log.runs[1].speed, ...log.filter((it) => it !== "finish")]),
    [3, "host,120,40"],
  );
  await show({ speed: 3, playing: false });
  await page.evaluate(() => log.runs[1].finished);
  assert.equal(await page.evaluate(() => log.runs.length), 2);
});

test("it waits for its child, follows a new one, and forgets a prop that has gone", async (t) => {
  const page = await open(t);
  for (const [child, count] of [
    [null, 1],
    ["one", 2],
    ["another", 3],
  ]) {
    await page.evaluate((child) => render({ cards: 1, child, x: 50 }), child);
    await drawn(page);
    assert.equal(await page.evaluate(() => log.runs.length), count);
  }
  await page.evaluate(() => render({ cards: 1, child: "another" }));
  await page.waitForFunction(() => log.runs[2].placement.x === 0);
});

test("fifty cards share one download and one context, and those off the screen cost nothing", async (t) => {
  const page = await open(t);
  await page.evaluate(() => {
    const [{ getContext }, request] = [HTMLCanvasElement.prototype, requestAnimationFrame];
    [log.contexts, log.frames] = [0, 0];
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      log.contexts += kind === "webgl2";
      return getContext.call(this, kind, ...rest);
    };
    window.requestAnimationFrame = (callback) => (log.frames++, request(callback));
    render({ cards: 50 });
  });
  await page.waitForFunction(() => log.runs.length === 50 && log.runs[4].time > 0.3);
  const downloads = () =>
    performance.getEntriesByType("resource").filter((it) => it.name.endsWith("aura.toml")).length;
  assert.deepEqual(
    [await page.evaluate(downloads), await page.evaluate(() => [log.contexts, log.runs[49].time])],
    [1, [0, 0]],
  );
  assert.ok((await page.locator("[data-spritz-inlay]").count()) < 9);
  await page.evaluate(() => scrollTo(0, 1e6));
  await page.waitForFunction(() => log.runs[49].time > 0.3);

  await page.evaluate(() => ((document.body.style.paddingTop = "2000px"), scrollTo(0, 0)));
  await page.locator("[data-spritz-inlay]").first().waitFor({ state: "detached" });
  await drawn(page);
  const before = await page.evaluate(() => log.frames);
  await page.waitForTimeout(300);
  assert.equal(await page.evaluate(() => log.frames), before);
});

test("its types and the element's are checked in TSX", () => {
  write(
    "typed.tsx",
    `import { Spritz, useSpritz } from "spritz-fx/react";
    interface Names { parameters: { power: number }; variant: "rare"; widget: never; cue: "pop" }
    export const good = <spritz-effect src="hit" on="click" layer="behind" onarrive={(it) => it.count} />;
    // @ts-expect-error It has no source.
    export const bad = <spritz-effect on="click" />;
    // @ts-expect-error There is no such variant.
    export const wrong = <Spritz<Names> src="a.toml" variant="epic" />;
    export const use = () => useSpritz<Names>("a.toml").play({ x: 0, y: 0 }, { parameters: { power: 2 } });`,
  );
  const flags = "--noEmit --strict --jsx react-jsx --module nodenext --target es2022 typed.tsx";
  const checked = spawnSync(resolve("node_modules/.bin/tsc"), flags.split(" "), {
    cwd: project,
    encoding: "utf8",
  });
  assert.deepEqual([checked.stdout, checked.status], ["", 0]);
});
