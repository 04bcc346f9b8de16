import { html, nothing, type TemplateResult } from "lit";
import { views } from "../../core/tables.generated.ts";
import type { ViewParts } from "../common/view-parts.ts";
import { subjectOf } from "../common/views.ts";
import type { RenderedState } from "../common/workspace.ts";
import { viewParts } from "../views/index.generated.ts";

/** The parts of the view that is shown. A profile shows its flame graph in place of a view that needs spans. */
export function partsOf({ summary, state: { view } }: RenderedState): ViewParts {
  return viewParts[views[view].needs === "spans" && !summary.traces ? "flame" : view];
}

/** How to read the view that is shown. */
export function renderGuide(shown: RenderedState): TemplateResult {
  const { guide, sheet } = partsOf(shown);
  const subject = subjectOf(shown.summary, shown.state.view);
  return html`
    <p>${guide(shown)}</p>
    ${subject === "trace" ? html`<p><strong>Execution time</strong> gives each moment to the spans that are running with no running child, in equal shares. The <strong>critical path</strong> is what the request waited for.</p>` : nothing}
    ${sheet ? nothing : html`<p>Click a box to inspect it, and double-click to zoom. A wide box with little that it calls is where the work is done.</p>`}
  `;
}
