import { html, nothing, type TemplateResult } from "lit";
import type { ViewState } from "../../core/types.ts";
import type { Actions } from "../common/actions.ts";
import { renderChip, renderSwitch } from "../common/controls.ts";
import { hasTimeAxis } from "../common/views.ts";
import type { RenderedState } from "../common/workspace.ts";
import { renderFacts } from "./messages.ts";

/** The header of one trace: what it is, and the switches that change how it is shown. */
export function renderTraceBar(shown: RenderedState, state: ViewState, actions: Actions): TemplateResult {
  const { hasSkew, hasGaps, focus } = shown.pane.trace ?? {};
  const hasAxis = hasTimeAxis(state.view);
  const toggle = (label: string, title: string, isOn: boolean, change: Partial<ViewState>) =>
    renderSwitch(label, title, isOn, () => actions.update(change));
  return html`
    <div class="trace-bar">
      ${renderFacts(shown.pane.facts)}
      ${focus ? renderChip(`focus: ${focus}`, () => actions.focusOnSpan(null)) : nothing}
      ${state.service === null ? nothing : renderChip(`service: ${state.service}`, () => actions.update({ service: null }))}
      ${hasSkew ? toggle("Correct clock skew", "Move each span that starts before its parent in another service", state.correctSkew, { correctSkew: !state.correctSkew, zoom: null }) : nothing}
      ${hasAxis && (hasGaps || state.squeezeGaps) ? renderSwitch("Squeeze gaps", "Shorten the long stretches in which no span starts, ends or does work", state.squeezeGaps, actions.toggleGaps) : nothing}
      ${toggle("Critical path", "Mark what the request waited for", state.criticalPath, { criticalPath: !state.criticalPath })}
    </div>
  `;
}
