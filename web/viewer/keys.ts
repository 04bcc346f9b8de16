import type { Actions } from "./actions.ts";

export interface Shortcut {
  /** For the help, where Mod is Ctrl or ⌘. */
  label: string;
  does: string;
  bindings: Record<string, (actions: Actions) => void>;
}

const PAN_STEP = 80;

export const shortcuts: readonly Shortcut[] = [
  { label: "/ or Mod+F", does: "Search", bindings: { "/": (a) => a.focusSearch(), "Mod+f": (a) => a.focusSearch() } },
  {
    label: "Enter, Shift+Enter",
    does: "Next or previous hit; with no search, zoom to the selection",
    bindings: { Enter: (a) => a.advance(), "Shift+Enter": (a) => a.stepThroughHits(-1) },
  },
  { label: "Esc", does: "Clear the search, then the selection, then the zoom", bindings: { Escape: (a) => a.clear() } },
  {
    label: "+ − 0",
    does: "Zoom in, out, and to the whole",
    bindings: {
      "+": (a) => a.zoomBy(2),
      "=": (a) => a.zoomBy(2),
      "-": (a) => a.zoomBy(0.5),
      "0": (a) => a.update({ zoom: null }),
    },
  },
  {
    label: "W A S D",
    does: "Pan",
    bindings: {
      w: (a) => a.panBy(0, -PAN_STEP),
      a: (a) => a.panBy(-PAN_STEP, 0),
      s: (a) => a.panBy(0, PAN_STEP),
      d: (a) => a.panBy(PAN_STEP, 0),
    },
  },
  {
    label: "← ↑ → ↓",
    does: "Walk from frame to frame",
    bindings: {
      ArrowLeft: (a) => a.walk("previous"),
      ArrowRight: (a) => a.walk("next"),
      ArrowUp: (a) => a.walk("up"),
      ArrowDown: (a) => a.walk("down"),
    },
  },
  {
    label: "1 to 5",
    does: "The flame graph, the timeline, the sandwich, the table (again for the tree), the labels",
    bindings: {
      "1": (a) => a.showView("flame"),
      "2": (a) => a.showView("time"),
      "3": (a) => a.showView("sandwich"),
      "4": (a) => a.showView("table"),
      "5": (a) => a.showView("labels"),
    },
  },
  {
    label: "6 to 9",
    does: "For spans: the waterfall, the list, the map, the traces (again for the services)",
    bindings: {
      "6": (a) => a.showView("waterfall"),
      "7": (a) => a.showView("spans"),
      "8": (a) => a.showView("map"),
      "9": (a) => a.showView("traces"),
    },
  },
  {
    label: "[ ]",
    does: "Expand or collapse all spans",
    bindings: { "[": (a) => a.openAllRows(true), "]": (a) => a.openAllRows(false) },
  },
  { label: "I", does: "Invert: leaves as roots", bindings: { i: (a) => a.invert() } },
  {
    label: "F, Shift+F",
    does: "Focus on the selected function or span, or on its subtree",
    bindings: { f: (a) => a.runCommand("focus"), "Shift+f": (a) => a.runCommand("focusSubtree") },
  },
  {
    label: "M, Delete",
    does: "Merge it into its caller; drop the stacks that hold it",
    bindings: { m: (a) => a.runCommand("merge"), Delete: (a) => a.runCommand("drop") },
  },
  {
    label: "R, L",
    does: "Collapse recursion; hide the standard library",
    bindings: { r: (a) => a.runCommand("recursion"), l: (a) => a.runCommand("library") },
  },
  {
    label: "C, Shift+C",
    does: "Copy the name, or the stack",
    bindings: { c: (a) => a.runCommand("copyName"), "Shift+c": (a) => a.runCommand("copyStack") },
  },
  {
    label: "Mod+Z, Mod+Shift+Z",
    does: "Undo, redo",
    bindings: { "Mod+z": (a) => a.undo(), "Mod+Shift+z": (a) => a.redo(), "Mod+y": (a) => a.redo() },
  },
  {
    label: "Mod+O, Mod+S",
    does: "Open a file; share or export",
    bindings: { "Mod+o": (a) => a.pickFiles(), "Mod+s": (a) => a.showShare() },
  },
  { label: "?", does: "This help, and how to read the view", bindings: { "?": (a) => a.showHelp() } },
];

const bindings = new Map(shortcuts.flatMap((shortcut) => Object.entries(shortcut.bindings)));

function nameOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  // Shift is part of how some layouts type a sign or a digit, so it counts only with letters and named keys.
  const shift = shiftKey && /^[a-z]+$/i.test(key) ? "Shift+" : "";
  return `${ctrlKey || metaKey ? "Mod+" : ""}${altKey ? "Alt+" : ""}${shift}${key.length === 1 ? key.toLowerCase() : key}`;
}

/** Controls keep the keys that they use themselves. */
function belongsTo(target: EventTarget | undefined, name: string): boolean {
  if (["Mod+f", "Mod+o", "Mod+s"].includes(name)) return false;
  if (target instanceof HTMLInputElement) return !["Enter", "Shift+Enter", "Escape"].includes(name);
  if (target instanceof HTMLSelectElement) return name === "Enter" || name.startsWith("Arrow") || /^[a-z]$/.test(name);
  return target instanceof HTMLButtonElement && name === "Enter";
}

export function handleKey(event: KeyboardEvent, actions: Actions, isGraphOnly: boolean): void {
  const name = nameOf(event);
  // With no bar to show what they have done, only keys that move about work.
  if (isGraphOnly && !/^([-+=0wasd]|Arrow\w+|Enter|Escape)$/.test(name)) return;
  const act = bindings.get(name);
  if (!act || event.isComposing || belongsTo(event.composedPath()[0], name)) return;
  event.preventDefault();
  act(actions);
}
