import { closeSync, openSync, writeFileSync } from "node:fs";

const FLUSH_AT = 1 << 20;

/** A buffered file. The inputs can be larger than the longest string that Node can hold. */
export class Output {
  /** Bytes written so far. All the generated text is ASCII, so a character is a byte. */
  bytes = 0;
  #pending = "";
  #descriptor;

  /** @param {string} file */
  constructor(file) {
    this.#descriptor = openSync(file, "w");
  }

  /** @param {string | Uint8Array} data */
  write(data) {
    this.bytes += data.length;
    if (typeof data === "string") {
      this.#pending += data;
      if (this.#pending.length > FLUSH_AT) this.#flush();
    } else {
      this.#flush();
      writeFileSync(this.#descriptor, data);
    }
  }

  /**
   * Writes an element of a JSON array, after a comma unless it is the first.
   * @param {number} index
   * @param {string | number} json
   */
  writeElement(index, json) {
    this.write(`${index ? "," : ""}${json}`);
  }

  /** @param {number} megabytes */
  isUnder(megabytes) {
    return this.bytes < megabytes * 1e6;
  }

  close() {
    this.#flush();
    closeSync(this.#descriptor);
  }

  #flush() {
    if (this.#pending) writeFileSync(this.#descriptor, this.#pending);
    this.#pending = "";
  }
}
