// Encodes pprof. The field numbers are those of profile.proto in github.com/google/pprof.
import { integer, message, packed, string } from "./protobuf.mjs";

export const NANOS_PER_SAMPLE = 1e7;

const PROFILE = { sampleType: 1, sample: 2, location: 4, function: 5, stringTable: 6 };
const VALUE_TYPE = { type: 1, unit: 2 };
const SAMPLE = { locationId: 1, value: 2, label: 3 };
const LABEL = { key: 1, str: 2 };
const LOCATION = { id: 1, line: 4 };
const LINE = { functionId: 1, line: 2 };
const FUNCTION = { id: 1, name: 2, filename: 4 };

/** Builds an uncompressed profile with two metrics, samples and cpu. Each function has one location, of the same id. */
export class PprofBuilder {
  /** CPU nanoseconds in the samples so far. */
  total = 0;
  #strings = new Map([["", 0]]);
  /** @type {Buffer[]} */
  #chunks = [];

  constructor() {
    for (const [type, unit] of Object.entries({ samples: "count", cpu: "nanoseconds" })) {
      this.#emit(
        message(PROFILE.sampleType, this.#interned(VALUE_TYPE.type, type), this.#interned(VALUE_TYPE.unit, unit)),
      );
    }
  }

  /**
   * @param {number[]} stack Function ids, root first. They start at 0, and pprof's at 1.
   * @param {number} count
   * @param {Record<string, string>} labels
   */
  addSample(stack, count, labels) {
    const nanos = count * NANOS_PER_SAMPLE;
    const locations = stack.map((id) => id + 1).reverse();
    const labelFields = Object.entries(labels).map(([key, value]) =>
      message(SAMPLE.label, this.#interned(LABEL.key, key), this.#interned(LABEL.str, value)),
    );
    this.#emit(
      message(
        PROFILE.sample,
        packed(SAMPLE.locationId, locations),
        packed(SAMPLE.value, [count, nanos]),
        ...labelFields,
      ),
    );
    this.total += nanos;
  }

  /**
   * @param {number} id
   * @param {string} name
   * @param {string} file
   */
  addFunction(id, name, file) {
    const line = message(LOCATION.line, integer(LINE.functionId, id + 1), integer(LINE.line, 10 + (id % 400)));
    this.#emit(message(PROFILE.location, integer(LOCATION.id, id + 1), line));
    this.#emit(
      message(
        PROFILE.function,
        integer(FUNCTION.id, id + 1),
        this.#interned(FUNCTION.name, name),
        this.#interned(FUNCTION.filename, file),
      ),
    );
  }

  finish() {
    for (const text of this.#strings.keys()) this.#emit(string(PROFILE.stringTable, text));
    return Buffer.concat(this.#chunks);
  }

  /**
   * Encodes a field that holds an index into the string table.
   * @param {number} field
   * @param {string} text
   */
  #interned(field, text) {
    const index = this.#strings.get(text) ?? this.#strings.size;
    this.#strings.set(text, index);
    return integer(field, index);
  }

  /** @param {number[]} bytes */
  #emit(bytes) {
    this.#chunks.push(Buffer.from(bytes));
  }
}
