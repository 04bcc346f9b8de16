import { html, type TemplateResult } from "lit";
import type { Actions } from "./actions.ts";
import { iconButton } from "./icons.ts";
import type { ViewModel } from "./view-parts.ts";

export const chosenValue = (event: Event) => (event.target as HTMLInputElement | HTMLSelectElement).value;

export function renderChip(text: string, remove: () => void): TemplateResult {
  return html`<span class="chip"><span title=${text}>${text}</span>${iconButton("close", `Remove ${text}`, remove)}</span>`;
}

export function renderUndoButtons({ canUndo, canRedo }: ViewModel, actions: Actions): TemplateResult {
  return html`${iconButton("undo", "Undo", actions.undo, canUndo)} ${iconButton("redo", "Redo", actions.redo, canRedo)}`;
}

/** The bar above a view that has no graph: a hint or crumbs, and undo. */
export function renderSheetBar(model: ViewModel, actions: Actions, content: string | TemplateResult[]): TemplateResult {
  return html`
    <div class="graph-bar">
      <nav class="crumbs" aria-label="Level">${typeof content === "string" ? html`<span class="hint">${content}</span>` : content}</nav>
      ${renderUndoButtons(model, actions)}
    </div>
  `;
}
