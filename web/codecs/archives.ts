// Recognises zip and tar archives, and gives their files. Nothing is written to disk.
import { asInputError, type Chunks, hasMark, type Input, withInputErrors } from "./chunks.ts";
import type { UnpackBudget } from "./limits.ts";

/** A tar of no files is only zeros: its two end blocks, or a whole record of 20. */
const EMPTY_TAR_SIZES = [1024, 10240];

/** Enough to see that an empty tar has ended. */
export const ARCHIVE_HEAD_SIZE = Math.max(...EMPTY_TAR_SIZES) + 1;

export type ArchiveKind = "zip" | "tar";

export function archiveKindOf(head: Uint8Array): ArchiveKind | undefined {
  // The second mark starts a zip of no files.
  if (hasMark(head, "PK\x03\x04") || hasMark(head, "PK\x05\x06")) return "zip";
  const isEmptyTar = EMPTY_TAR_SIZES.includes(head.length) && !head.some(Boolean);
  return hasMark(head, "ustar\0", 257) || hasMark(head, "ustar  \0", 257) || isEmptyTar ? "tar" : undefined;
}

/** macOS stores a file's attributes beside it as `._NAME`, in a zip under `__MACOSX`. Finder shows no such file. */
export function isMacAttributes(name: string, head: Uint8Array): boolean {
  return /(^|[/\\])\._[^/\\]*$/.test(name) && hasMark(head, "\0\x05\x16\x07");
}

const describeError = (cause: string) => `The archive is damaged or cut short, or cannot be read (${cause}).`;

/** Before the next member is asked for, a member's chunks must be closed, or never have been started. */
export async function* membersOf(kind: ArchiveKind, archive: Chunks, budget: UnpackBudget): AsyncIterable<Input> {
  // The libraries are loaded on first use, so that other files do not wait for them.
  const members =
    kind === "zip"
      ? (await import("./zip.ts")).zipMembers(archive, budget)
      : (await import("./tar.ts")).tarMembers(archive);
  try {
    for await (const { name, chunks } of members) yield { name, chunks: withInputErrors(chunks, describeError) };
  } catch (fault) {
    throw asInputError(fault, describeError);
  }
}
