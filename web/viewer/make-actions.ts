import type { Hit } from "../engine/replies.ts";
import type { ViewState } from "../engine/view-state.ts";
import type { Actions } from "./actions.ts";
import { commandsFor, reshaped } from "./commands.ts";
import type { Graph } from "./graph/graph.ts";
import type { Workspace } from "./workspace.ts";

type OnElement =
  "pickFiles" | "pickBaseFiles" | "focusSearch" | "showMenu" | "togglePanel" | "toggleTheme" | "showHelp";

/** What only the element itself can do. */
export interface Host extends Pick<Actions, OnElement> {
  graph(): Graph | null;
  focus(): void;
}

/** Hits are numbered anew whenever anything else changes. */
function hitContextOf({ zoom: _zoom, selection: _selection, ...rest }: ViewState): string {
  return JSON.stringify(rest);
}

export function makeActions(workspace: Workspace, host: Host): Actions & { currentHit(): Hit | undefined } {
  let hit: { of: string; found: Hit } | undefined;
  const currentHit = () => (hit?.of === hitContextOf(workspace.state) ? hit.found : undefined);
  const isProfile = () => workspace.shown?.summary.traces === null;

  // Each step starts from where the one before ended, however fast keys repeat.
  let steps = Promise.resolve();
  const inTurn = (step: () => Promise<void>) => {
    steps = steps.then(() => workspace.settle()).then(step);
  };

  const actions: Actions = {
    ...host,
    update: (change, run) => workspace.update(change, run),
    undo: () => workspace.undo(),
    redo: () => workspace.redo(),
    zoomBy: (factor) => host.graph()?.zoomBy(factor),
    panBy: (x, y) => host.graph()?.panBy({ x, y }),
    close() {
      workspace.close();
      host.focus();
    },
    stepThroughHits: (by) =>
      inTurn(async () => {
        const found = await workspace.ask("hit", (currentHit()?.index ?? (by > 0 ? -1 : 0)) + by);
        if (!found) return;
        hit = { of: hitContextOf(workspace.state), found };
        host.graph()?.goTo(found, "hit");
      }),
    walk: (way) =>
      inTurn(async () => {
        const towardsRoot = workspace.state.orientation === "icicle" ? "up" : "down";
        const vertical = way === towardsRoot ? "parent" : "child";
        const target = await workspace.ask("walk", way === "up" || way === "down" ? vertical : way);
        if (target) host.graph()?.goTo(target, "walk");
      }),
    advance() {
      const { search, selection } = workspace.state;
      if (search) actions.stepThroughHits(1);
      else if (selection && "frame" in selection) workspace.update({ zoom: selection });
    },
    clear() {
      const { search, selection } = workspace.state;
      host.focus();
      if (workspace.loading) workspace.cancel();
      else if (workspace.fault) workspace.setFault(undefined);
      else if (search) workspace.update({ search: "" });
      else workspace.update(selection ? { selection: null } : { zoom: null });
    },
    showView(view) {
      const isAvailable = view === "labels" ? workspace.shown?.summary.hasLabels : view !== "sandwich" || isProfile();
      const isAgain = view === "table" && workspace.state.view === "table" && isProfile();
      if (isAvailable) workspace.update({ view: isAgain ? "tree" : view, ...(view === "sandwich" && { zoom: null }) });
    },
    invert() {
      if (isProfile()) workspace.update(reshaped(workspace.state, { inverted: !workspace.state.inverted }));
    },
    transform(transform) {
      const { state } = workspace;
      const others = state.transforms.filter((other) => JSON.stringify(other) !== JSON.stringify(transform));
      const isAdded = others.length === state.transforms.length;
      const search = isAdded && "pattern" in transform ? "" : state.search;
      workspace.update(reshaped(state, { transforms: isAdded ? [...others, transform] : others, search }));
      host.focus();
    },
    runCommand(id) {
      const { transform, copy } = commandsFor(workspace.state)[id];
      if (transform && isProfile()) actions.transform(transform);
      if (copy !== undefined)
        navigator.clipboard?.writeText(copy).catch(() => workspace.setFault("The browser did not allow copying."));
    },
  };
  return { ...actions, currentHit };
}
