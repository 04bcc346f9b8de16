import { hasMark } from "./chunks.ts";

export const ELF_MARK = "\x7fELF";

/** A binary can be gigabytes, of which the core needs only a few ranges. */
export const isElf = (head: Uint8Array) => hasMark(head, ELF_MARK);
