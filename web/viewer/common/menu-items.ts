import type { Transform } from "../../core/types.ts";
import { selectedFrames, visibleSelection } from "./views.ts";
import type { RenderedState } from "./workspace.ts";

export type MenuItemId =
  | "focus"
  | "focusSubtree"
  | "merge"
  | "drop"
  | "mergeMatches"
  | "keepMatches"
  | "dropMatches"
  | "library"
  | "own"
  | "recursion"
  | "copyName"
  | "copyStack";

/** An entry of the menu. It has neither a transform nor a text to copy when it does not apply. */
export interface MenuItem {
  label: string;
  key: string;
  transform?: Transform | undefined;
  copy?: string | undefined;
}

export function menuItemsFor(shown: RenderedState): Record<MenuItemId, MenuItem> {
  const state = { ...shown.state, selection: visibleSelection(shown) };
  const { selection, groupByLabel, view } = state;
  const search = state.search.trim();
  const inverted = state.inverted && view !== "time";
  // A label's root frame is added after the transforms, so their paths leave it out.
  const path = selectedFrames(state);
  const frames = groupByLabel && !inverted ? path.slice(1) : path;
  const name = selection && "function" in selection ? selection.function : frames.at(-1);
  const hasSubtree = frames.length > 0 && !inverted && view !== "sandwich";
  const onFunction = <Kind extends string>(kind: Kind) => (name === undefined ? undefined : { kind, function: name });
  const onMatches = (kind: "merge" | "keep" | "drop") => (search ? { kind, pattern: search } : undefined);
  return {
    focus: { label: "Focus on this function", key: "F", transform: onFunction("focus") },
    focusSubtree: {
      label: "Focus on this subtree",
      key: "Shift+F",
      transform: hasSubtree ? { kind: "focus-subtree", frame: frames } : undefined,
    },
    merge: { label: "Merge into its caller", key: "M", transform: onFunction("merge") },
    drop: { label: "Drop the stacks that hold it", key: "Delete", transform: onFunction("drop") },
    mergeMatches: { label: "Merge all that match the search", key: "", transform: onMatches("merge") },
    keepMatches: { label: "Keep only those that match it", key: "", transform: onMatches("keep") },
    dropMatches: { label: "Drop the stacks that match it", key: "", transform: onMatches("drop") },
    library: { label: "Hide the standard library", key: "L", transform: { kind: "hide-standard-library" } },
    own: { label: "Only my code", key: "O", transform: { kind: "only-own-code" } },
    recursion: { label: "Collapse recursion", key: "R", transform: { kind: "collapse-recursion" } },
    copyName: { label: "Copy the name", key: "C", copy: name },
    copyStack: { label: "Copy the stack", key: "Shift+C", copy: path.length > 0 ? path.join("\n") : undefined },
  };
}

export function describeTransform(transform: Transform): string {
  if (transform.kind === "focus-subtree") return `subtree: ${transform.frame.at(-1) ?? "all"}`;
  if ("function" in transform) return `${transform.kind}: ${transform.function}`;
  if ("pattern" in transform) return `${transform.kind} matching: ${transform.pattern}`;
  return {
    "collapse-recursion": "recursion collapsed",
    "hide-standard-library": "standard library hidden",
    "only-own-code": "only my code",
  }[transform.kind];
}
