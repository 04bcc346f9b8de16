import { html, nothing, type TemplateResult } from "lit";
import { icon } from "../common/icons.ts";
import type { RenderedState } from "../common/workspace.ts";
import { renderGuide } from "./guide.ts";
import { shortcuts } from "./keys.ts";

const pointer = [
  { label: "Click", does: "Select a frame, or expand a chain of them" },
  { label: "Double-click", does: "Zoom to a frame" },
  { label: "Right-click", does: "Focus, merge, drop or copy" },
  { label: "Drag, wheel", does: "Pan and scroll" },
  { label: "Mod+wheel, pinch", does: "Zoom" },
  { label: "Drag in the minimap", does: "Choose a range" },
];

export function renderHelp(shown: RenderedState | undefined): TemplateResult {
  const mod = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
  const list = (items: readonly { label: string; does: string }[]) =>
    html`<dl>${items.map(({ label, does }) => html`<dt>${label.replaceAll("Mod", mod)}</dt><dd>${does}</dd>`)}</dl>`;
  return html`
    <dialog class="help" aria-label="Help" closedby="any">
      <form method="dialog">
        <h2>${shown ? "How to read this" : "Keys and gestures"}</h2>
        <button class="icon-button" aria-label="Close">${icon("close")}</button>
      </form>
      ${shown ? html`<div class="guide">${renderGuide(shown)}</div><h2>Keys and gestures</h2>` : nothing}
      ${list(pointer)} ${list(shortcuts)}
      <p>A search is plain text and ignores case. Write <code>/pattern/</code> for a regular expression, or <code>/pattern/i</code> to ignore case. In a trace it also finds a span by its id, an attribute, <code>key=value</code> or a filter.</p>
    </dialog>
  `;
}
