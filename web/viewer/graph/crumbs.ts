import { html, nothing, type TemplateResult } from "lit";
import type { ViewState } from "../../core/types.ts";
import type { Actions } from "../common/actions.ts";
import { renderCodeName } from "../common/controls.ts";
import type { ViewModel } from "../common/view-parts.ts";

/** The zoom to keep when frames move. A bare range would then show other frames, so it becomes the frame around it. */
export function lastingZoom({ state, shown }: ViewModel): ViewState["zoom"] {
  if (!state.zoom || "frame" in state.zoom) return state.zoom;
  const frame = shown.pane.crumbs.at(-1)?.path ?? [];
  return frame.length > 0 ? { frame } : null;
}

export function renderCrumbs({ shown, state }: Pick<ViewModel, "shown" | "state">, actions: Actions): TemplateResult {
  const { crumbs, hasMoreCrumbs, trace } = shown.pane;
  const isAtCrumb = !state.zoom || "frame" in state.zoom;
  return html`
    ${crumbs.map(
      ({ name, briefName, path }, index) => html`
        ${index === 1 && hasMoreCrumbs ? html`<span class="gap">…</span>` : nothing}
        <button title=${name} aria-current=${isAtCrumb && index === crumbs.length - 1}
          @click=${() => actions.update({ zoom: path.length > 0 ? { frame: path } : null })}>${trace || !shown.summary.hasProfile ? html`<span>${briefName}</span>` : renderCodeName(briefName)}</button>
      `,
    )}
    ${isAtCrumb ? nothing : html`<span class="gap part">part</span>`}
  `;
}
