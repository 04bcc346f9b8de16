import { initialState } from "../../core/tables.generated.ts";
import type { ViewState } from "../../core/types.ts";

const PARAMETER = "view";
const SAME_ENTRY_WITHIN_MS = 600;

/** The view state in the page's URL hash, where only what differs from the defaults is written. */
export class UrlState {
  private written = "";
  private writtenAt = Number.NEGATIVE_INFINITY;

  /** False if this entry of the browser's history was written while other files were open. */
  isFor(file: string): boolean {
    return (history.state?.flameletFile ?? file) === file;
  }

  /** Undefined if the hash has none, has been mangled, or was written for another file. */
  read(file: string): Partial<ViewState> | undefined {
    if (!this.isFor(file)) return undefined;
    try {
      const value: unknown = JSON.parse(new URLSearchParams(location.hash.slice(1)).get(PARAMETER) ?? "");
      if (typeof value !== "object" || value === null) return undefined;
      this.written = serialised({ ...initialState, ...value });
      return { ...initialState, ...value };
    } catch {
      return undefined;
    }
  }

  /** A burst of changes, such as typing, makes one entry in the browser's history. */
  write(state: ViewState, file: string, isNewFile: boolean): void {
    const text = serialised(state);
    if (text === this.written && !isNewFile) return;
    const parameters = new URLSearchParams(location.hash.slice(1));
    parameters.set(PARAMETER, text);
    const isSameEntry = isNewFile || performance.now() - this.writtenAt < SAME_ENTRY_WITHIN_MS;
    history[isSameEntry ? "replaceState" : "pushState"]({ ...history.state, flameletFile: file }, "", `#${parameters}`);
    this.written = text;
    this.writtenAt = isNewFile ? Number.NEGATIVE_INFINITY : performance.now();
  }
}

function serialised(state: ViewState): string {
  const differs = ([key, value]: [string, unknown]) =>
    key === "version" || JSON.stringify(value) !== JSON.stringify(Reflect.get(initialState, key));
  return JSON.stringify(Object.fromEntries(Object.entries(state).filter(differs)));
}
