// Loads a WebAssembly module, and passes texts to it and from it. Its twin is `wasm/exchange.rs`.

import { fetchBytes, FetchError } from "./fetch.js";

/** Where the WebAssembly is fetched from. To serve it from elsewhere, change it before the first `load`. */
export const wasmUrls = {
  player: new URL("./player.wasm", import.meta.url),
  reader: new URL("./reader.wasm", import.meta.url),
};

/** The address of a boxed Rust value of one kind, or 0 for none. */
export type Boxed<Kind extends string> = number & { readonly kind?: Kind };
/** The function that it is passed to frees it. */
export type Bytes = Boxed<"Bytes">;
/** Rust's `bool`. */
export type Flag = 0 | 1;

interface Exchange {
  memory: WebAssembly.Memory;
  bytes_new(length: number): Bytes;
  reply_span(): number;
}

export class Module<Exports> {
  constructor(readonly exports: Exports & Exchange) {}

  /** Growing the memory detaches every view of it, so no view may be kept past another call. */
  get buffer(): ArrayBuffer {
    return this.exports.memory.buffer;
  }

  words(address: number, count: number): Uint32Array<ArrayBuffer> {
    return new Uint32Array(this.buffer, address >>> 0, count);
  }

  /** The bytes that the span at `address` stands for, if each of its values has `size` of them. */
  span(address: number, size = 1): Uint8Array<ArrayBuffer> {
    const [start, length = 0] = this.words(address, 2);
    return new Uint8Array(this.buffer, start, length * size);
  }

  /** Copies a text or bytes into the module. */
  send(value: string | Uint8Array | Uint8ClampedArray): Bytes {
    const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
    const sent = this.exports.bytes_new(bytes.length);
    this.span(sent).set(bytes);
    return sent;
  }

  /** The text that the span at `address` stands for. */
  text(address: number): string {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.span(address));
  }

  /** The last function's text. */
  reply(): string {
    return this.text(this.exports.reply_span());
  }

  /** Passes a function's result on, unless it is 0. Then it throws the function's message. */
  check<Result extends number>(result: Result): Result {
    if (!result) throw new Error(this.reply());
    return result;
  }
}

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
): Promise<WebAssembly.Instance> {
  try {
    return (await WebAssembly.instantiate(bytes, { page })).instance;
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
      .then(({ exports }) => (module = new Module(exports as unknown as Exports & Exchange)))
      .catch((error: unknown) => {
        loading = undefined;
        throw error;
      }));
}
