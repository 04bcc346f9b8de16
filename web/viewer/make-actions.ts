import { slowestAgainstTypical } from "../engine/opening-state.ts";
import type { Hit } from "../engine/replies.ts";
import type { ViewState } from "../engine/view-state.ts";
import type { Actions } from "./actions.ts";
import { commandsFor, reshaped } from "./commands.ts";
import type { Graph } from "./graph/graph.ts";
import { following, selectedSpan, subjectOf, switchedTo, viewsOfAll, viewsOfOneTrace } from "./views.ts";
import type { Workspace } from "./workspace.ts";

type OnElement =
  | "pickFiles"
  | "pickBaseFiles"
  | "focusSearch"
  | "showMenu"
  | "togglePanel"
  | "toggleMinimap"
  | "toggleFullScreen"
  | "openAllRows"
  | "toggleTheme"
  | "showHelp"
  | "showShare";

/** What only the element itself can do. */
export interface Host extends Pick<Actions, OnElement> {
  graph(): Graph | null;
  focus(): void;
  /** Resolves once the element and its graph have caught up with what is shown. */
  updated(): Promise<unknown>;
}

/** Hits are numbered anew whenever anything else changes. */
function hitContextOf({ zoom: _zoom, selection: _selection, ...rest }: ViewState): string {
  return JSON.stringify(rest);
}

export function makeActions(workspace: Workspace, host: Host): Actions & { currentHit(): Hit | undefined } {
  let hit: { of: string; found: Hit } | undefined;
  const currentHit = () => (hit?.of === hitContextOf(workspace.state) ? hit.found : undefined);
  const subject = () => workspace.shown && subjectOf(workspace.shown.summary, workspace.state.view);
  const isProfile = () => subject() === "profile";

  // Each step starts from where the one before ended, however fast keys repeat.
  let steps = Promise.resolve();
  const inTurn = (step: () => Promise<void>) => {
    steps = steps.then(() => workspace.settle()).then(step);
  };

  const goToSelection = (change: Partial<ViewState>) => {
    workspace.update(change, "jump");
    inTurn(async () => {
      await host.updated();
      const place = workspace.shown?.scene.selection?.place;
      const span = selectedSpan(workspace.state);
      if (place && span !== undefined) host.graph()?.goTo({ ...place, path: [span] }, "jump");
    });
    host.focus();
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
        host.graph()?.focus({ preventScroll: true });
      }),
    advance() {
      const { search, selection } = workspace.state;
      if (search) actions.stepThroughHits(1);
      else if (selection && "frame" in selection) workspace.update({ zoom: selection });
    },
    clear() {
      const { search, selection, service, zoom } = workspace.state;
      host.focus();
      if (workspace.loading) workspace.cancel();
      else if (workspace.fault) workspace.setFault(undefined);
      else if (search) workspace.update({ search: "" });
      else if (selection) workspace.update({ selection: null });
      else if (service !== null && subject() === "trace") workspace.update({ service: null });
      else workspace.update(zoom ? { zoom: null } : { focusSpan: null });
    },
    showView(wanted) {
      const { shown, state } = workspace;
      const available = shown ? [...viewsOfAll(shown.summary), ...(shown.summary.traces ? viewsOfOneTrace : [])] : [];
      const again = { table: "tree", traces: "services" } as const;
      const view = wanted === state.view && (wanted === "table" || wanted === "traces") ? again[wanted] : wanted;
      if (shown && available.includes(view)) workspace.update(switchedTo(shown.summary, state, view));
    },
    follow: (link) => goToSelection(following(link)),
    showSpan: (id) =>
      goToSelection({
        view: "time",
        focusSpan: null,
        selection: { frame: [id] },
        ...(workspace.state.focusSpan !== null && { zoom: null }),
      }),
    focusOnSpan(focusSpan) {
      const { view } = workspace.state;
      workspace.update({ focusSpan, zoom: null, view: view === "waterfall" || focusSpan === null ? view : "time" });
      host.focus();
    },
    compareSlowest() {
      // Where two files are compared already, it is the new one's requests.
      const { files } = workspace.state.compare?.new ?? {};
      const { metric, compare } = slowestAgainstTypical;
      const sides = { base: { ...compare.base, files }, new: { ...compare.new, files } };
      workspace.update({ metric, compare: sides, view: "flame", zoom: null, selection: null });
    },
    invert() {
      if (isProfile() && workspace.state.view !== "time")
        workspace.update(reshaped(workspace.state, { inverted: !workspace.state.inverted }));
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
      const { state, shown } = workspace;
      const span = subject() === "trace" ? selectedSpan(state) : undefined;
      if (span !== undefined && (id === "focus" || id === "focusSubtree"))
        actions.focusOnSpan(span === state.focusSpan ? null : span);
      const { transform, copy: name } = commandsFor(state)[id];
      const copy = span !== undefined && id === "copyName" ? shown?.scene.selection?.card.title : name;
      if (transform && isProfile()) actions.transform(transform);
      if (copy !== undefined)
        navigator.clipboard?.writeText(copy).catch(() => workspace.setFault("The browser did not allow copying."));
    },
  };
  return { ...actions, currentHit };
}
