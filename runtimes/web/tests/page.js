// A page with the package, a button and a counter, for the tests in Chromium.

/* global spritz, run, button */

import { launch, serve, write } from "./support.js";

export const server = await serve();
const openUrl = await launch();
export const CENTER = [320, 320];
export const CANVAS = "canvas[data-spritz]";
const PAGE = `<!doctype html>
<link rel="icon" href="data:,">
<style>
  body { margin: 0; height: 3000px; background: #101018 }
  button, #counter { position: absolute; opacity: 0; width: 200px; height: 60px; left: 220px; top: 290px }
  #counter { left: 400px; top: 20px }
</style>
<script>
  const [request, instantiate] = [requestAnimationFrame, WebAssembly.instantiate];
  [window.frameCount, window.memories] = [0, []];
  requestAnimationFrame = (callback) => (frameCount++, request(callback));
  WebAssembly.instantiate = async (...given) => {
    const made = await instantiate(...given);
    memories.push(made.instance.exports.memory);
    return made;
  };
</script>
<script type="module">
  import * as spritz from "./node_modules/spritz-fx/dist/index.js";
  window.spritz = spritz;
</script>
<button id="button"></button><div id="counter"></div>`;

export function open(t, { markup = "", ...options } = {}) {
  write("index.html", PAGE + markup);
  server.sent.clear();
  return openUrl(t, server.url, options);
}

/** Plays an effect on the button, and holds it at a time. */
export function hold(page, source, seconds, options = {}) {
  return page.evaluate(
    async ([source, seconds, options]) => {
      window.run?.destroy();
      window.run = spritz.play(await spritz.load(source), button, { speed: 0, ...options });
      run.seek(seconds);
    },
    [source, seconds, options],
  );
}
