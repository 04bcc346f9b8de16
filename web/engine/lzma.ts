// The component carries its engine as LZMA, which is a sixth smaller than gzip. scripts/lib/lzma.mjs writes it: the
// size in four bytes, and then a raw stream with lc=3, lp=0 and pb=0. The input is the build's own, and is trusted.

// Where each table of probabilities starts.
const IS_MATCH = 0;
const IS_REPEAT = 12;
const IS_NOT_FIRST = 24;
const IS_NOT_SECOND = 36;
const IS_NOT_THIRD = 48;
const IS_LONG = 60;
const SLOTS = 72;
const NEAR_BITS = SLOTS + 256;
const LOW_BITS = NEAR_BITS + 128;
const LENGTHS = LOW_BITS + 16;
const REPEAT_LENGTHS = LENGTHS + 274;
const LITERALS = REPEAT_LENGTHS + 274;

/** The states below this come after a literal. */
const AFTER_MATCH = 7;

class RangeDecoder {
  private readonly odds = new Uint16Array(LITERALS + 8 * 0x300).fill(1024);
  // The range and the code are unsigned, but a typed array keeps them unboxed.
  private readonly words = new Uint32Array([0xffffffff, 0]);
  private at = 5;

  constructor(private readonly bytes: Uint8Array) {
    this.words[1] = new DataView(bytes.buffer, bytes.byteOffset).getUint32(1);
  }

  private split(bound: number): number {
    const { words } = this;
    const code = words[1] ?? 0;
    const bit = code < bound ? 0 : 1;
    const range = bit ? (words[0] ?? 0) - bound : bound;
    const rest = bit ? code - bound : code;
    const isLow = range < 2 ** 24;
    words[0] = isLow ? range << 8 : range;
    words[1] = isLow ? (rest << 8) | (this.bytes[this.at++] ?? 0) : rest;
    return bit;
  }

  bit(index: number): number {
    const odds = this.odds[index] ?? 0;
    const bit = this.split(((this.words[0] ?? 0) >>> 11) * odds);
    this.odds[index] = bit ? odds - (odds >> 5) : odds + ((2048 - odds) >> 5);
    return bit;
  }

  evenBits(count: number): number {
    let value = 0;
    for (let left = count; left > 0; left--) {
      this.words[0] = (this.words[0] ?? 0) & ~1;
      value = (value << 1) | this.split((this.words[0] ?? 0) >>> 1);
    }
    return value;
  }

  tree(table: number, bits: number): number {
    let node = 1;
    while (node < 1 << bits) node = (node << 1) | this.bit(table + node);
    return node - (1 << bits);
  }

  reversedTree(table: number, bits: number): number {
    const leaf = this.tree(table, bits);
    let value = 0;
    for (let bit = 0; bit < bits; bit++) value = (value << 1) | ((leaf >> bit) & 1);
    return value;
  }

  length(table: number): number {
    if (!this.bit(table)) return 2 + this.tree(table + 2, 3);
    return this.bit(table + 1) ? 18 + this.tree(table + 18, 8) : 10 + this.tree(table + 10, 3);
  }

  distance(length: number): number {
    const slot = this.tree(SLOTS + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot + 1;
    const bits = (slot >> 1) - 1;
    const start = (2 | (slot & 1)) << bits;
    if (slot < 14) return start + this.reversedTree(NEAR_BITS + start - slot, bits) + 1;
    return start + (this.evenBits(bits - 4) << 4) + this.reversedTree(LOW_BITS, 4) + 1;
  }

  /** After a match, the byte that would have continued it is a guess, for as long as its bits are right. */
  literal(before: number, guess: number): number {
    const table = LITERALS + 0x300 * (before >> 5);
    let node = 1;
    for (let shift = 7, isRight = guess >= 0; shift >= 0; shift--) {
      const guessed = (guess >> shift) & 1;
      const bit = this.bit(table + node + (isRight ? 0x100 << guessed : 0));
      node = (node << 1) | bit;
      isRight &&= bit === guessed;
    }
    return node & 0xff;
  }
}

/** It stops after each part, so that its caller can let the page go on. */
export function* unpackLzma(packed: Uint8Array): Generator<void, Uint8Array<ArrayBuffer>> {
  const output = new Uint8Array(new DataView(packed.buffer, packed.byteOffset).getUint32(0));
  const decoder = new RangeDecoder(packed.subarray(4));
  const distances = [1, 1, 1, 1];
  let state = 0;
  let at = 0;

  function matchLength(): number {
    const wasMatch = state >= AFTER_MATCH;
    if (!decoder.bit(IS_REPEAT + state)) {
      const length = decoder.length(LENGTHS);
      distances.copyWithin(1, 0)[0] = decoder.distance(length);
      state = wasMatch ? 10 : 7;
      return length;
    }
    if (decoder.bit(IS_NOT_FIRST + state)) {
      const which = decoder.bit(IS_NOT_SECOND + state) ? 2 + decoder.bit(IS_NOT_THIRD + state) : 1;
      const distance = distances[which] ?? 0;
      distances.copyWithin(1, 0, which)[0] = distance;
    } else if (!decoder.bit(IS_LONG + state)) {
      state = wasMatch ? 11 : 9;
      return 1;
    }
    state = wasMatch ? 11 : 8;
    return decoder.length(REPEAT_LENGTHS);
  }

  function unpackTo(end: number): void {
    while (at < end) {
      if (decoder.bit(IS_MATCH + state)) {
        for (let left = matchLength(); left > 0; left--, at++) output[at] = output[at - (distances[0] ?? 0)] ?? 0;
        continue;
      }
      const guess = state < AFTER_MATCH ? -1 : (output[at - (distances[0] ?? 0)] ?? 0);
      output[at] = decoder.literal(at > 0 ? (output[at - 1] ?? 0) : 0, guess);
      at++;
      state = Math.max(state - (state < 10 ? 3 : 6), 0);
    }
  }

  while (at < output.length) yield unpackTo(Math.min(at + 32 * 1024, output.length));
  return output;
}
