import { hasMark } from "./chunks.ts";

export const PERF_DATA_MARK = "PERFILE2";

/** Only perf can read this format: the command line runs it, and elsewhere the core's refusal says how to. */
export const isPerfData = (head: Uint8Array) => hasMark(head, PERF_DATA_MARK);
