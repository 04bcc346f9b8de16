// Apart from the decoder, which is loaded only for a file that needs it.
import { hasMark } from "./chunks.ts";

export const isFrame = (head: Uint8Array) => hasMark(head, "\x28\xb5\x2f\xfd");
export const isSkippableFrame = (head: Uint8Array) => (head[0] ?? 0) >> 4 === 5 && hasMark(head, "\x2a\x4d\x18", 1);

/** pzstd's files start with a skippable frame. */
export const isZstd = (head: Uint8Array) => isFrame(head) || isSkippableFrame(head);
