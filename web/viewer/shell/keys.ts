import { views } from "../../core/tables.generated.ts";
import type { Actions } from "../common/actions.ts";

export interface Shortcut {
  /** For the help, where Mod is Ctrl or ⌘. */
  label: string;
  does: string;
  bindings: Record<string, (actions: Actions) => void>;
}

const PAN_STEP = 80;

function viewShortcuts(): Shortcut {
  const rows = Object.values(views);
  const keys = [...new Set(rows.map(({ key }) => key))].filter(Boolean).sort();
  const titlesOf = (key: string) => rows.flatMap((view) => (view.key === key ? [view.title] : []));
  return {
    label: `${keys[0]} to ${keys.at(-1)}`,
    does: keys.map((key) => `${key}\u00a0${titlesOf(key).join(", again for ")}`).join("; "),
    bindings: Object.fromEntries(keys.map((key) => [key, (a: Actions) => a.showViewOfKey(key)])),
  };
}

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
      "0": (a) => a.zoomToWhole(),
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
  { label: "H", does: "Go to the hottest leaf", bindings: { h: (a) => a.goToHottest() } },
  viewShortcuts(),
  { label: "E", does: "Expand or collapse the selected chain of frames", bindings: { e: (a) => a.toggleChain() } },
  {
    label: "[ ]",
    does: "Expand or collapse all spans, or all chains",
    bindings: { "[": (a) => a.openAllRows(true), "]": (a) => a.openAllRows(false) },
  },
  { label: "I", does: "Invert: leaves as roots", bindings: { i: (a) => a.invert() } },
  {
    label: "F, Shift+F",
    does: "Focus on the selected function or span, or on its subtree",
    bindings: { f: (a) => a.runMenuItem("focus"), "Shift+f": (a) => a.runMenuItem("focusSubtree") },
  },
  {
    label: "M, Delete",
    does: "Merge it into its caller; drop the stacks that hold it",
    bindings: { m: (a) => a.runMenuItem("merge"), Delete: (a) => a.runMenuItem("drop") },
  },
  {
    label: "R, L, O",
    does: "Collapse recursion; hide the standard library; show only my code",
    bindings: {
      r: (a) => a.runMenuItem("recursion"),
      l: (a) => a.runMenuItem("library"),
      o: (a) => a.runMenuItem("own"),
    },
  },
  {
    label: "C, Shift+C",
    does: "Copy the name, or the stack",
    bindings: { c: (a) => a.runMenuItem("copyName"), "Shift+c": (a) => a.runMenuItem("copyStack") },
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
  // Without the bars, a change of view or filter would be invisible, so only navigation keys work.
  if (isGraphOnly && !/^([-+=0wasdhe]|Arrow\w+|Enter|Escape)$/.test(name)) return;
  const act = bindings.get(name);
  if (!act || event.isComposing || belongsTo(event.composedPath()[0], name)) return;
  event.preventDefault();
  act(actions);
}
