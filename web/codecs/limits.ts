// The limits on what a file may unpack to. docs/formats.md states them.
import { type Chunks, InputError } from "./chunks.ts";

const MOST_ENTRIES = 10_000;
/** One layer of gzip expands at most 1,032 times, so only nested layers and zstd reach this. */
const MOST_EXPANSION = 1100;
const MOST_UNPACKED = 64 * 2 ** 30;

/** What may be unpacked at any ratio. zstd packs a repetitive profile 10,000 times, much as it does a bomb. */
const ALLOWANCES = { deflate: { size: 2 ** 26, text: "64 MiB" }, zstd: { size: 2 ** 30, text: "1 GiB" } };

/** `count` is of the files and subfolders of a folder or an archive. */
export function refuseTooManyEntries(count: number): void {
  if (count > MOST_ENTRIES) throw new InputError(`It has more than the limit of ${MOST_ENTRIES} entries.`);
}

interface Totals {
  packed: number;
  unpacked: number;
  allowance: { size: number; text: string };
}

/** Adds up what one file unpacks to, over all its layers and members, so that nesting cannot multiply the limits. */
export class UnpackBudget {
  private constructor(
    private readonly totals: Totals,
    private readonly isOfMember: boolean,
  ) {}

  static forFile(): UnpackBudget {
    return new UnpackBudget({ packed: 0, unpacked: 0, allowance: ALLOWANCES.deflate }, false);
  }

  /** A member spends its archive's budget, and its own size adds nothing to it. */
  forMember(): UnpackBudget {
    return new UnpackBudget(this.totals, true);
  }

  /** Passes on the bytes of the file itself. */
  async *packed(chunks: Chunks): Chunks {
    for await (const chunk of chunks) {
      if (!this.isOfMember) this.totals.packed += chunk.length;
      yield chunk;
    }
  }

  /** Passes on the output of a decompressor, until it is past a limit. */
  async *unpacked(chunks: Chunks, method: keyof typeof ALLOWANCES): Chunks {
    const { totals } = this;
    if (ALLOWANCES[method].size > totals.allowance.size) totals.allowance = ALLOWANCES[method];
    for await (const chunk of chunks) {
      totals.unpacked += chunk.length;
      this.refusePastLimit(totals.unpacked);
      yield chunk;
    }
  }

  /** Refuses a declared size before it is unpacked. `hasMore` says whether that many packed bytes are still to come. */
  async expect(size: number, hasMore: (packedSize: number) => Promise<boolean>): Promise<void> {
    const total = this.totals.unpacked + size;
    const lacking = (total - this.totals.allowance.size) / MOST_EXPANSION - this.totals.packed;
    if (total > MOST_UNPACKED || (lacking > 0 && !(await hasMore(lacking)))) this.refusePastLimit(total);
  }

  private refusePastLimit(size: number): void {
    const { allowance, packed } = this.totals;
    if (size > MOST_UNPACKED)
      throw new InputError(`The file unpacks to more than the limit of ${MOST_UNPACKED / 2 ** 30} GiB.`);
    if (size > allowance.size + packed * MOST_EXPANSION)
      throw new InputError(
        `The file unpacks to more than the limit of ${MOST_EXPANSION} times its size, plus ${allowance.text}.`,
      );
  }
}
