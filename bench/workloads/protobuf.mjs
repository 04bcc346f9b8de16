// The part of the protobuf wire format that pprof and OTLP need. Each function returns an array of bytes.

const VARINT = 0;
const FIXED64 = 1;
const LENGTH_DELIMITED = 2;

/**
 * Divides instead of shifting, since values can exceed 32 bits.
 * @param {number} value
 */
function varint(value) {
  const bytes = [];
  let rest = value;
  for (; rest >= 128; rest = Math.floor(rest / 128)) bytes.push((rest % 128) | 128);
  bytes.push(rest);
  return bytes;
}

/**
 * @param {number} field
 * @param {number} wireType
 */
const tag = (field, wireType) => varint((field << 3) | wireType);

/**
 * @param {number} field
 * @param {number} value
 */
export const integer = (field, value) => tag(field, VARINT).concat(varint(value));

/**
 * @param {number} field
 * @param {bigint} value
 */
export function fixed64(field, value) {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(value);
  return [...tag(field, FIXED64), ...bytes];
}

/**
 * @param {number} field
 * @param {number[][]} parts
 */
export function message(field, ...parts) {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return tag(field, LENGTH_DELIMITED).concat(varint(length), ...parts);
}

/**
 * @param {number} field
 * @param {number[]} values
 */
export const packed = (field, values) => message(field, ...values.map(varint));

/**
 * @param {number} field
 * @param {string} text
 * @param {BufferEncoding} [encoding]
 */
export const string = (field, text, encoding) => message(field, [...Buffer.from(text, encoding)]);
