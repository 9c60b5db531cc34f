// Passes texts and bytes to a WebAssembly module, and from it. Its twin is `wasm/exchange.rs`.

/** The address of a boxed Rust value of one kind, or 0 for none. */
export type Boxed<Kind extends string> = number & { readonly kind?: Kind };
/** The function that it is passed to frees it. */
export type Bytes = Boxed<"Bytes">;
/** Rust's `bool`. */
export type Flag = 0 | 1;

export interface Exchange {
  memory: WebAssembly.Memory;
  bytes_new(length: number): Bytes;
  bytes_extend(bytes: Bytes, length: number): void;
  reply_span(): number;
}

export class Module<Exports> {
  constructor(
    readonly exports: Exports & Exchange,
    /** For a worker to make another of. */
    readonly code: WebAssembly.Module,
  ) {}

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
    this.append(sent, bytes);
    return sent;
  }

  /** Copies more bytes to the end of those that are being sent. */
  append(sent: Bytes, bytes: Uint8Array | Uint8ClampedArray): void {
    this.exports.bytes_extend(sent, bytes.length);
    this.span(sent).set(bytes);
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
