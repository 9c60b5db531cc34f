// Loads a WebAssembly module.

import { fetchBytes, FetchError } from "./fetch.js";
import { type Exchange, Module } from "./module.js";

/** Where the WebAssembly is fetched from. To serve it from elsewhere, change it before the first `load`. */
export const wasmUrls = {
  player: new URL("./player.wasm", import.meta.url),
  reader: new URL("./reader.wasm", import.meta.url),
};

/** Imports a module's bytes from a script. */
type Inline = () => Promise<{ default: Uint8Array<ArrayBuffer> }>;

/**
 * Some bundlers move a package's scripts and leave its other files behind, as Vite 7 does in
 * development. Their servers then answer with an error or with a page, and the larger `inline` is used.
 */
async function download(url: URL, inline: Inline): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const bytes = await fetchBytes(url);
    if (bytes[0] !== 0) throw new FetchError(`${url.href}: is no WebAssembly`);
    return bytes;
  } catch (error) {
    return (await inline().catch(() => Promise.reject(error as Error))).default;
  }
}

async function instantiate(
  bytes: Uint8Array<ArrayBuffer>,
  page: WebAssembly.ModuleImports,
): Promise<WebAssembly.WebAssemblyInstantiatedSource> {
  try {
    return await WebAssembly.instantiate(bytes, { page });
  } catch (cause) {
    const advice = "a Content-Security-Policy needs 'wasm-unsafe-eval' in its script-src";
    throw new Error(`WebAssembly with SIMD cannot be run here; ${advice}: ${String(cause)}`, {
      cause,
    });
  }
}

/** A function that loads a module once, and tries again if that has failed. */
export function loader<Exports>(
  name: keyof typeof wasmUrls,
  inline: Inline,
  importsOf?: (module: () => Module<Exports>) => WebAssembly.ModuleImports,
): () => Promise<Module<Exports>> {
  let loading: Promise<Module<Exports>> | undefined;
  let module: Module<Exports>;
  return () =>
    (loading ??= download(wasmUrls[name], inline)
      .then((bytes) => instantiate(bytes, importsOf?.(() => module) ?? {}))
      .then(
        (made) =>
          (module = new Module(
            made.instance.exports as unknown as Exports & Exchange,
            made.module,
          )),
      )
      .catch((error: unknown) => {
        loading = undefined;
        throw error;
      }));
}
