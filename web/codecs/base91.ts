// Encodes bytes as printable text that needs no escaping in a script element. Two characters hold 13 bits, against
// base64's 12. Stored reports use this encoding, so it must not change.

const ALPHABET = Array.from({ length: 94 }, (_, index) => 33 + index).filter(
  (code) => !"<&\\".includes(String.fromCharCode(code)),
);
const BASE = ALPHABET.length;
const LINE_LENGTH = 4000;

const DIGITS = new Int8Array(256).fill(-1);
ALPHABET.forEach((code, digit) => {
  DIGITS[code] = digit;
});

export function toBase91(bytes: Uint8Array): string {
  const size = Math.ceil((bytes.length * 8) / 13) * 2;
  const text = new Uint8Array(size + Math.floor(size / LINE_LENGTH));
  let length = 0;
  let pending = 0;
  let bits = 0;
  const put = (value: number, isPair: boolean) => {
    text[length++] = ALPHABET[value % BASE] ?? 0;
    if (isPair) text[length++] = ALPHABET[Math.floor(value / BASE)] ?? 0;
    if (isPair && length % (LINE_LENGTH + 1) === LINE_LENGTH) text[length++] = 10;
  };
  for (const byte of bytes) {
    pending |= byte << bits;
    bits += 8;
    if (bits < 13) continue;
    put(pending & 0x1fff, true);
    pending >>= 13;
    bits -= 13;
  }
  // Up to six remaining bits take one character, because a pair could decode to an extra byte.
  if (bits > 0) put(pending, bits > 6);
  return new TextDecoder().decode(text.subarray(0, length));
}

/** Decodes ASCII bytes that arrive in chunks of any size. Skips characters outside the alphabet, such as newlines. */
export class Base91Decoder {
  private low = -1;
  private pending = 0;
  private bits = 0;

  decode(text: Uint8Array, isEnd: boolean): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(text.length + 3);
    let { low, pending, bits } = this;
    let length = 0;
    for (let at = 0; at < text.length; at++) {
      const digit = DIGITS[text[at] ?? 0] ?? -1;
      if (digit < 0) continue;
      if (low < 0) {
        low = digit;
        continue;
      }
      pending |= (low + digit * BASE) << bits;
      low = -1;
      for (bits += 13; bits >= 8; bits -= 8, pending >>= 8) bytes[length++] = pending;
    }
    if (isEnd && low >= 0) bytes[length++] = pending | (low << bits);
    Object.assign(this, { low, pending, bits });
    return bytes.subarray(0, length);
  }
}

export function fromBase91(text: string): Uint8Array<ArrayBuffer> {
  return new Base91Decoder().decode(new TextEncoder().encode(text), true);
}
