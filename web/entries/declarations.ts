// What the package's type declarations are made from. Each entry exports just this.
import type { FlameletViewer, Open } from "../contract/types.ts";

export type * from "../contract/types.ts";
export { type ErrorCode, FlameletError } from "../engine/errors.ts";

export declare const open: Open;

declare global {
  interface HTMLElementTagNameMap {
    "flamelet-viewer": FlameletViewer;
  }
}
