import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { ViewState } from "../../core/types.ts";
import type { Actions } from "../common/actions.ts";
import { chosenValue, renderUndoButtons } from "../common/controls.ts";
import { iconButton } from "../common/icons.ts";
import type { ViewModel } from "../common/view-parts.ts";

/** The zoom to keep when frames move. A bare range would then show other frames, so it becomes the frame around it. */
export function lastingZoom({ state, shown }: ViewModel): ViewState["zoom"] {
  if (!state.zoom || "frame" in state.zoom) return state.zoom;
  const frame = shown.pane.crumbs.at(-1)?.path ?? [];
  return frame.length > 0 ? { frame } : null;
}

function renderCrumbs({ shown, state }: ViewModel, actions: Actions): TemplateResult {
  const { crumbs, hasMoreCrumbs } = shown.pane;
  const isAtCrumb = !state.zoom || "frame" in state.zoom;
  return html`
    <nav class="crumbs" aria-label="Zoom">
      ${crumbs.map(
        ({ name, briefName, path }, index) => html`
          ${index === 1 && hasMoreCrumbs ? html`<span class="gap">…</span>` : nothing}
          <button title=${name} aria-current=${isAtCrumb && index === crumbs.length - 1}
            @click=${() => actions.update({ zoom: path.length > 0 ? { frame: path } : null })}>${briefName}</button>
        `,
      )}
      ${isAtCrumb ? nothing : html`<span class="gap">part</span>`}
    </nav>
  `;
}

function renderOrderPicker(model: ViewModel, actions: Actions): TemplateResult | typeof nothing {
  if (model.shown.pane.trace || model.state.view === "time") return nothing;
  const option = (order: ViewState["order"], label: string) =>
    html`<option value=${order} .selected=${live(model.state.order === order)}>${label}</option>`;
  return html`
    <select class="quiet" aria-label="Order" title="Order of frames, from left to right"
      @change=${(event: Event) => actions.update({ order: chosenValue(event) as ViewState["order"], zoom: lastingZoom(model) })}>
      ${option("left-heavy", "Left-heavy")}${option("alphabetical", "Alphabetical")}
    </select>
  `;
}

export function renderGraphBar(model: ViewModel, actions: Actions): TemplateResult {
  const { view } = model.shown.state;
  const isIcicle = model.state.orientation === "icicle";
  const flip = () => actions.update({ orientation: isIcicle ? "flame" : "icicle" });
  return html`
    <div class="graph-bar">
      ${renderCrumbs(model, actions)}
      <button class="quiet how" @click=${actions.showHelp}>How to read this</button>
      ${model.shown.pane.trace || view === "sandwich" || view === "time" ? nothing : html`<button class="quiet toggle" title="Leaves as roots" aria-pressed=${model.state.inverted} @click=${actions.invert}>Invert</button>`}
      ${renderOrderPicker(model, actions)}
      ${view === "waterfall" || view === "sandwich" ? nothing : iconButton("minimap", model.hasMinimap ? "Hide the minimap" : "Show the minimap", actions.toggleMinimap)}
      ${view === "waterfall" ? nothing : iconButton(model.state.orientation, isIcicle ? "Put the root at the bottom" : "Put the root at the top", flip)}
      ${renderUndoButtons(model, actions)}
    </div>
  `;
}

/** For a guide: what the x axis of a flame graph means. */
export function orderNote({ order }: ViewState): string {
  return `Left to right is not time: it is ${order === "alphabetical" ? "alphabetical" : "the widest first"}.`;
}
