import { type Chunks, joined } from "./chunks.ts";

/** Takes exact numbers of bytes from chunks of any size. Throws if the chunks end first. */
export class ByteReader {
  private readonly chunks: AsyncIterator<Uint8Array>;
  private readonly buffered: Uint8Array[] = [];
  private bufferedSize = 0;

  constructor(chunks: Chunks) {
    this.chunks = chunks[Symbol.asyncIterator]();
  }

  /** Reads ahead to see whether at least this many bytes are left. */
  async hasMore(size = 1): Promise<boolean> {
    while (this.bufferedSize < size) {
      const next = await this.chunks.next();
      if (next.done) return false;
      this.buffered.push(next.value);
      this.bufferedSize += next.value.length;
    }
    return true;
  }

  async take(size: number): Promise<Uint8Array> {
    const parts: Uint8Array[] = [];
    await this.skip(size, (part) => parts.push(part));
    return joined(parts);
  }

  async skip(size: number, onPart?: (part: Uint8Array) => void): Promise<void> {
    for (let missing = size; missing > 0; ) {
      if (!(await this.hasMore())) throw new Error("unexpected end of file");
      const chunk = this.buffered.shift() as Uint8Array;
      const part = chunk.subarray(0, missing);
      if (part.length < chunk.length) this.buffered.unshift(chunk.subarray(part.length));
      this.bufferedSize -= part.length;
      missing -= part.length;
      onPart?.(part);
    }
  }

  async close(): Promise<void> {
    await this.chunks.return?.();
  }
}
