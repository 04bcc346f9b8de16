import { views } from "../../core/tables.generated.ts";
import type { Hit, ViewState } from "../../core/types.ts";
import { slowestAgainstTypical } from "../../state/opening-state.ts";
import type { Actions } from "../common/actions.ts";
import { compareSelectors } from "../common/comparing.ts";
import { menuItemsFor } from "../common/menu-items.ts";
import {
  canInvert,
  chainToggled,
  following,
  hasTimeAxis,
  reshaped,
  selectedSpan,
  subjectOf,
  switchedTo,
  viewsOffered,
} from "../common/views.ts";
import type { VirtualList } from "../common/virtual-list.ts";
import type { Workspace } from "../common/workspace.ts";
import type { Graph } from "../graph/graph.ts";
import type { ServiceMapView } from "../views/map/service-map.ts";

/** The list or the map that covers the graph. */
export type Sheet = Partial<Pick<VirtualList, "openAll"> & Pick<ServiceMapView, "zoomBy" | "fit">>;

type OnElement =
  | "pickFiles"
  | "pickFolder"
  | "pickBaseFiles"
  | "pickBaseFolder"
  | "pickSourceFolder"
  | "toggleSource"
  | "focusSearch"
  | "showMenu"
  | "showOptions"
  | "togglePanel"
  | "toggleMinimap"
  | "toggleFullScreen"
  | "toggleTheme"
  | "showHelp"
  | "showShare";

/** What only the element itself can do. */
export interface Host extends Pick<Actions, OnElement> {
  graph(): Graph | null;
  sheet(): Sheet | null;
  focus(): void;
  /** Resolves once the element and its graph have caught up with what is shown. */
  updated(): Promise<unknown>;
}

/** The hits are renumbered when anything but the zoom or the selection changes. */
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

  const revealSpan = (run: string, leastPixels?: number) =>
    inTurn(async () => {
      await host.updated();
      const place = workspace.shown?.pane.selection?.place;
      const span = selectedSpan(workspace.state);
      if (place && span !== undefined) host.graph()?.goTo({ ...place, path: [span] }, run, leastPixels);
    });

  // In the waterfall a span always has a row, so only a zoom that has left it behind is changed.
  const keepSpanInView = (run: string) => revealSpan(run, workspace.state.view === "time" ? 3 : 0);

  const goToSelection = (change: Partial<ViewState>) => {
    const run = `jump to ${JSON.stringify(change.selection)}`;
    workspace.update(change, run);
    revealSpan(run);
    host.focus();
  };

  const actions: Actions = {
    ...host,
    update: (change, run) => workspace.update(change, run),
    undo: () => workspace.undo(),
    redo: () => workspace.redo(),
    zoomBy: (factor) => (host.sheet()?.zoomBy ? host.sheet()?.zoomBy?.(factor) : host.graph()?.zoomBy(factor)),
    zoomToWhole: () => (host.sheet()?.fit ? host.sheet()?.fit?.() : workspace.update({ zoom: null })),
    openAllRows(areOpen) {
      if (workspace.state.view === "flame" && workspace.shown?.pane.collapsesChains !== undefined)
        workspace.update({ collapseChains: !areOpen, expandedChains: [] });
      else if (subject() === "trace") void host.sheet()?.openAll?.(areOpen);
    },
    toggleChain: () =>
      inTurn(async () => {
        const chain = workspace.shown?.pane.selection?.chain;
        if (chain) workspace.update(chainToggled(workspace.state, chain));
      }),
    goToHottest: () =>
      inTurn(async () => {
        const target = subject() === "list" ? undefined : await workspace.ask("walk", "hottest");
        if (target?.path.length) host.graph()?.goTo(target);
      }),
    panBy: (x, y) => host.graph()?.panBy({ x, y }),
    close() {
      workspace.close({ isUndoable: true });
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
    showViewOfKey(key) {
      const { shown, state } = workspace;
      if (!shown) return;
      const candidates = viewsOffered(shown.summary).filter((view) => views[view].key === key);
      const view = candidates[(candidates.indexOf(state.view) + 1) % candidates.length];
      if (view) actions.showView(view);
    },
    showView(view) {
      const { shown, state } = workspace;
      if (!shown || view === state.view) return;
      const run = `show ${view}`;
      workspace.update(switchedTo(shown.summary, state, view), run);
      if (shown.summary.traces && hasTimeAxis(view)) keepSpanInView(run);
    },
    toggleGaps() {
      const { squeezeGaps, zoom } = workspace.state;
      const run = `squeeze ${squeezeGaps}`;
      // A bare range would show other times afterwards.
      workspace.update({ squeezeGaps: !squeezeGaps, zoom: zoom && "frame" in zoom ? zoom : null }, run);
      if (zoom) keepSpanInView(run);
    },
    follow: (link) =>
      goToSelection({
        ...(workspace.shown && switchedTo(workspace.shown.summary, workspace.state, "time")),
        ...following(link),
      }),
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
      const { metric, compare } = slowestAgainstTypical;
      void compareSelectors(workspace, compare.base.selector, compare.new.selector, { metric });
    },
    invert() {
      const { state } = workspace;
      if (!isProfile() || !canInvert(state.view)) return;
      // The table is the first level of the inverted tree, and has no direction of its own.
      const change =
        state.view === "table" ? ({ view: "tree", inverted: true } as const) : { inverted: !state.inverted };
      workspace.update(reshaped(state, change));
    },
    transform(transform) {
      const { state } = workspace;
      const others = state.transforms.filter((other) => JSON.stringify(other) !== JSON.stringify(transform));
      const isAdded = others.length === state.transforms.length;
      const search = isAdded && "pattern" in transform ? "" : state.search;
      workspace.update(reshaped(state, { transforms: isAdded ? [...others, transform] : others, search }));
      host.focus();
    },
    // It waits for the screen, since it acts on what that shows as selected.
    runMenuItem: (id) =>
      inTurn(async () => {
        const { state, shown } = workspace;
        if (!shown) return;
        const span = subject() === "trace" && shown.pane.selection ? selectedSpan(state) : undefined;
        if (span !== undefined && (id === "focus" || id === "focusSubtree"))
          actions.focusOnSpan(span === state.focusSpan ? null : span);
        const { transform, copy: name } = menuItemsFor(shown)[id];
        const copy = span !== undefined && id === "copyName" ? shown.pane.selection?.card.title : name;
        if (transform && isProfile()) actions.transform(transform);
        if (copy !== undefined) actions.copy(copy);
      }),
    copy(text) {
      navigator.clipboard?.writeText(text).catch(() => workspace.setFault("The browser did not allow copying."));
    },
  };
  return { ...actions, currentHit };
}
