import type { ViewerEvents } from "../../contract/types.ts";
import type { RenderedState, Workspace } from "../common/workspace.ts";

/** Turns changes in a workspace into the element's events. */
export class EventReporter {
  private last: Partial<Pick<Workspace, "loading" | "fault">> = {};
  private shown: RenderedState | undefined;
  private document: object | undefined;

  constructor(private readonly target: EventTarget) {}

  private fire<Name extends keyof ViewerEvents>(name: Name, detail: ViewerEvents[Name]["detail"]): void {
    this.target.dispatchEvent(new CustomEvent(name, { detail }));
  }

  report({ loading, fault, shown, files }: Workspace, isPainted: boolean): void {
    const { last, shown: before } = this;
    this.last = { loading, fault };
    if (isPainted || !shown) this.shown = shown;
    if (loading && loading !== last.loading) this.fire("progress", { ...loading });
    if (fault && fault !== last.fault) this.fire("error", { code: fault.code, message: fault.message });
    if (!shown && before) this.fire("close", { name: before.summary.name });
    if (!shown || !isPainted || shown === before) return;
    const { summary, state, pane } = shown;
    if (summary !== before?.summary) {
      this.fire("load", { name: summary.name, format: summary.format });
    }
    // Compare, End comparison and their undo read files too, but go on with the same document.
    const isNewDocument = files.document !== this.document;
    this.document = files.document;
    if (!before || isNewDocument) {
      if (before?.state.selection && !state.selection) this.fire("select", { selection: null, name: null });
      return;
    }
    // A listener gets copies, since a state is never changed in place.
    if (state !== before.state) this.fire("statechange", structuredClone(state));
    if (JSON.stringify(state.selection) !== JSON.stringify(before.state.selection))
      this.fire("select", { selection: structuredClone(state.selection), name: pane.selection?.card.title ?? null });
  }
}
