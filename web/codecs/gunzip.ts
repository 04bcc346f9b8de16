import zlibInHex from "built:zlib";
import type { Chunks } from "./chunks.ts";

/** Inflates any number of gzip members, verifies their checksums, and ignores zero padding after the last one. */
export type Gunzip = (compressed: Chunks) => Chunks;

/** The exports of zip.js's build of zlib. */
interface Zlib {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(address: number): void;
  inflate_new(): number;
  inflate_init_gzip(stream: number): number;
  /** Returns zlib's status in the top byte, and the number of bytes written in the rest. */
  inflate_process(stream: number, input: number, size: number, output: number, room: number, flush: number): number;
  inflate_last_consumed(stream: number): number;
  inflate_end(stream: number): number;
}

const [Z_OK, Z_STREAM_END, Z_BUF_ERROR] = [0, 1, -5];
const INPUT_SIZE = 64 * 1024;
const OUTPUT_SIZE = 256 * 1024;

const bytesOfHex = (hex: string) =>
  new Uint8Array(hex.length / 2).map((_, at) => Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16));

let loaded: Promise<Zlib> | undefined;

/**
 * The Gunzip for browsers. DecompressionStream rejects everything after the first member, and `cat a.gz b.gz` and
 * bgzip write several.
 */
export async function* gunzip(compressed: Chunks): Chunks {
  loaded ??= WebAssembly.instantiate(bytesOfHex(zlibInHex)).then(({ instance }) => instance.exports as unknown as Zlib);
  const zlib = await loaded;
  const heap = () => new Uint8Array(zlib.memory.buffer);
  const input = zlib.malloc(INPUT_SIZE + OUTPUT_SIZE);
  const output = input + INPUT_SIZE;
  let stream = 0; // none between members
  let isInPadding = false;
  try {
    for await (let rest of compressed) {
      // A member's trailer comes after all its output, so zlib holds nothing back when the input runs out there.
      while (rest.length > 0) {
        if (stream === 0) {
          isInPadding ||= rest[0] === 0;
          if (isInPadding && rest.some(Boolean)) throw new Error("data after the padding");
          if (isInPadding) break;
          stream = zlib.inflate_new();
          zlib.inflate_init_gzip(stream);
        }
        const part = rest.subarray(0, INPUT_SIZE);
        heap().set(part, input);
        const result = zlib.inflate_process(stream, input, part.length, output, OUTPUT_SIZE, 0);
        const [status, size] = [result >> 24, result & 0xffffff];
        if (status < Z_OK && status !== Z_BUF_ERROR) throw new Error("invalid data or checksum");
        rest = rest.subarray(zlib.inflate_last_consumed(stream));
        if (status === Z_STREAM_END) {
          zlib.inflate_end(stream);
          stream = 0;
        }
        if (size > 0) yield heap().slice(output, output + size);
      }
    }
    if (stream !== 0) throw new Error("unexpected end of file");
  } finally {
    if (stream !== 0) zlib.inflate_end(stream);
    zlib.free(input);
  }
}
