import { type Chunks, InputError, peek, withInputErrors } from "./chunks.ts";
import type { Gunzip } from "./gunzip.ts";
import { UnpackBudget } from "./limits.ts";
import { isReport, REPORT_HEAD_SIZE, snapshotIn } from "./report-data.ts";
import { utf16EncodingOf, utf16ToUtf8, type Warn } from "./text.ts";
import { isZstd } from "./zstd-marks.ts";

const MOST_LAYERS = 4;

interface Unpacking {
  gunzip: Gunzip;
  warn: Warn;
  budget?: UnpackBudget;
}

export const describeReadError = (cause: string) => `The file could not be read (${cause}).`;

const describeDamage = (format: string) => (cause: string, offset: number) =>
  `The ${format} data is damaged or cut short, at offset ${offset} of its contents (${cause}).`;

const isGzip = (head: Uint8Array) => head[0] === 0x1f && head[1] === 0x8b;

/** False if `unpacked` would pass the file on as it is. Requires REPORT_HEAD_SIZE bytes of it, or all. */
export const hasLayers = (head: Uint8Array): boolean =>
  utf16EncodingOf(head) !== undefined || isGzip(head) || isZstd(head) || isReport(head.subarray(0, REPORT_HEAD_SIZE));

/**
 * Turns a file into the bytes that the core reads: undoes gzip and zstd, converts UTF-16, and takes the snapshot out of
 * a report. Each layer is recognised by its first bytes. Throws InputErrors, as do the chunks that it returns.
 */
export async function unpacked(
  file: Chunks,
  { gunzip, warn, budget = UnpackBudget.forFile() }: Unpacking,
): Promise<Chunks> {
  let chunks = budget.packed(withInputErrors(file, describeReadError));
  for (let layer = 0; layer <= MOST_LAYERS; layer++) {
    let { head, all } = await peek(chunks, REPORT_HEAD_SIZE);
    const encoding = utf16EncodingOf(head);
    if (encoding) ({ head, all } = await peek(utf16ToUtf8(all, encoding, warn), REPORT_HEAD_SIZE));
    if (isGzip(head)) chunks = budget.unpacked(withInputErrors(gunzip(all), describeDamage("gzip")), "deflate");
    else if (isZstd(head))
      chunks = budget.unpacked(
        withInputErrors((await import("./zstd.ts")).unzstd(all, budget), describeDamage("zstd")),
        "zstd",
      );
    else if (isReport(head)) chunks = snapshotIn(all);
    else return all;
  }
  throw new InputError(`The file has more than the limit of ${MOST_LAYERS} nested layers of gzip or zstd.`);
}
