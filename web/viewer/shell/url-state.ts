import { initialState } from "../../core/tables.generated.ts";
import type { ViewState } from "../../core/types.ts";
import type { Workspace } from "../common/workspace.ts";

const PARAMETER = "view";
const TRAVERSAL_MS = 500;

/** How the static page ties its entries in the browser's history to files. */
export interface EntryKeeper {
  /** Sets the hash's parameters for the open files, and returns more for `history.state`. */
  describe(parameters: URLSearchParams): object;
  /** For an entry that is no step of undo. Returns true if it is of other files, and the page sees to those. */
  follow(): boolean;
  /** The file that the hash names, if that is not the open one. */
  otherFile(): string | undefined;
}

/** The view in the hash, which has only what differs from the defaults. Undefined if it has none, or is mangled. */
export function viewInUrl(): ViewState | undefined {
  try {
    const value: unknown = JSON.parse(new URLSearchParams(location.hash.slice(1)).get(PARAMETER) ?? "");
    return typeof value === "object" && value !== null ? { ...initialState, ...value } : undefined;
  } catch {
    return undefined;
  }
}

function serialised(state: ViewState): string {
  const differs = ([key, value]: [string, unknown]) =>
    key === "version" || JSON.stringify(value) !== JSON.stringify(Reflect.get(initialState, key));
  return JSON.stringify(Object.fromEntries(Object.entries(state).filter(differs)));
}

/** False if this entry of the browser's history was written while other files were open. */
const isFor = (file: string) => (history.state?.flameletFile ?? file) === file;

/** Gives each step of undo an entry in the browser's history, with its view in the hash: Back is undo, and undo Back. */
export class UrlState {
  keeper: EntryKeeper | undefined;

  /** The steps of the neighbouring entries that this wrote, and the position of the current one. */
  private entries: string[] = [];
  private at = -1;
  private historyLength = 0;
  private written: { id: string; state: ViewState; steps: object } | undefined;
  /** Set if the next step comes from the current entry. "alone" if it is not known which steps came before it. */
  private arrival: "next" | "alone" | undefined;
  private traversal: ReturnType<typeof setTimeout> | undefined;
  private following = 0;
  private opening: AbortController | undefined;
  /** Set while the view in the address waits for other files. `instead` is the files that are open meanwhile. */
  private awaited: { instead: object } | undefined;

  constructor(private readonly workspace: Workspace) {
    this.awaitFile();
  }

  /** Leaves the address as it is until other files are opened, and then shows its view of those. */
  awaitFile(): void {
    this.awaited = { instead: this.workspace.files };
  }

  /**
   * Runs work that opens the files which the current entry is of, so that they get no entry of their own. It is
   * cancelled if the browser moves to another entry meanwhile.
   */
  async arriving(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { workspace } = this;
    const before = workspace.files;
    const opening = new AbortController();
    this.opening = opening;
    this.following++;
    await work(opening.signal).finally(() => this.following--);
    if (this.opening === opening) this.opening = workspace.wanted = undefined;
    if (workspace.files !== before && !opening.signal.aborted) [this.awaited, this.arrival] = [undefined, "next"];
    this.lead();
  }

  /** To be called after each change of the workspace. */
  lead(): void {
    const { workspace, written } = this;
    const { shown, history: steps, state } = workspace;
    // A frame with `srcdoc` has no address of its own, and its entries would go to the page around it.
    if (location.protocol === "about:" || this.traversal || this.following > 0 || !workspace.isSteady) return;
    if (this.awaited) {
      const isUnchanged = !written || (written.id === steps.id && written.state === state);
      if (workspace.files === this.awaited.instead && isUnchanged) return;
      const hasOpened = shown !== undefined && workspace.files !== this.awaited.instead;
      [this.awaited, this.arrival] = [undefined, "next"];
      const wanted = hasOpened && isFor(shown.summary.name) && viewInUrl();
      const other = wanted && this.keeper?.otherFile();
      if (wanted && !other) return void workspace.set(wanted);
      if (other) workspace.setNotice(`The link's view is of ${other}, so this file opened without it.`);
    }
    if (written?.id === steps.id && written.state === state && !this.arrival) return;
    if (history.state?.flameletStep !== this.entries[this.at] || history.length !== this.historyLength)
      this.entries = [];
    const known = this.entries.indexOf(steps.id);
    const distance = known < 0 || this.arrival ? 0 : known - this.at;
    if (distance === 0) this.write();
    else this.traverse(distance);
  }

  private traverse(distance: number): void {
    history.go(distance);
    // A browser keeps only so many entries. If that one is gone, the step takes the place of the current one.
    this.traversal = setTimeout(() => {
      [this.traversal, this.entries, this.arrival] = [undefined, [], "next"];
      this.lead();
    }, TRAVERSAL_MS);
  }

  private write(): void {
    const { shown, history: steps, state } = this.workspace;
    const isNewEntry = this.written?.steps === steps && this.written.id !== steps.id && !this.arrival;
    if (this.arrival === "alone") steps.forgetOtherSteps();
    [this.written, this.arrival] = [{ id: steps.id, state, steps }, undefined];
    const url = new URL(location.href);
    const parameters = new URLSearchParams(url.hash.slice(1));
    const ofPage = this.keeper?.describe(parameters);
    parameters.delete(PARAMETER);
    if (shown) parameters.set(PARAMETER, serialised(state));
    url.hash = String(parameters);
    const entry = { ...history.state, ...ofPage, flameletFile: shown?.summary.name, flameletStep: steps.id };
    try {
      history[isNewEntry ? "pushState" : "replaceState"](entry, "", url);
    } catch {
      // A sandboxed frame may not write entries, and Safari allows only so many in a row. The viewer works without.
      return;
    }
    if (this.entries.length === 0) this.at = 0;
    else if (isNewEntry) this.entries.length = ++this.at;
    this.entries[this.at] = steps.id;
    this.historyLength = history.length;
  }

  /** To be called when the browser has moved to another entry. */
  async follow(): Promise<void> {
    const { workspace } = this;
    const id = history.state?.flameletStep;
    const isOwnMove = this.traversal !== undefined;
    clearTimeout(this.traversal);
    this.traversal = undefined;
    if (this.opening) {
      this.opening.abort();
      this.opening = workspace.wanted = undefined;
      workspace.cancel();
    }
    if (!isOwnMove) workspace.setFault(undefined);
    if (!this.entries.includes(id)) this.entries = [id];
    [this.at, this.historyLength] = [this.entries.indexOf(id), history.length];
    const step = workspace.history.withId(id);
    if (step || isOwnMove) {
      this.written = { id, state: (step ?? workspace).state, steps: workspace.history };
      this.following++;
      if (!isOwnMove) await workspace.goTo(() => step);
      this.following--;
    } else if (!this.keeper?.follow()) {
      this.followOtherEntry(id !== undefined);
    }
    this.lead();
  }

  /** Follows an entry that is no step of undo: typed by the user, from before a reload, or of replaced files. */
  private followOtherEntry(wasWritten: boolean): void {
    const { workspace } = this;
    if (!workspace.shown) return;
    const view = viewInUrl();
    if (!isFor(workspace.shown.summary.name)) {
      workspace.setNotice(`That was a view of ${history.state.flameletFile}, which is no longer open.`);
      this.arrival = "next";
    } else if (view) {
      workspace.set(view);
      this.arrival = wasWritten ? "alone" : "next";
    }
  }
}
