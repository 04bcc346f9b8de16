import { html, nothing, type TemplateResult } from "lit";
import type { Palette } from "../palette.ts";
import type { Shown } from "../workspace.ts";
import { renderCard, renderSwatch } from "./card.ts";

const MOST_IN_LEGEND = 50;

/** The selection, or with none how to read the picture. */
export function renderInspector({ scene, summary }: Shown, palette: Palette): TemplateResult {
  if (scene.selection) return renderCard(scene.selection.card, palette);
  if (!summary.traces) {
    return html`
      <div class="guide">
        <h2>Reading the graph</h2>
        <p>A box is a function, as wide as its share of <strong>${scene.subject}</strong> with all that it calls. Left to right is not time.</p>
        <p>Click a box to inspect it, and double-click to zoom. Functions with a large <strong>self</strong> value are where the work is done.</p>
      </div>
    `;
  }
  return html`
    <div class="guide">
      <h2>Reading the trace</h2>
      <p>A box is a span, and left to right is time. Spans that overlap get rows of their own, with a line to their parent.</p>
      <h2>Services</h2>
      <ul class="legend">
        ${scene.legend
          .slice(0, MOST_IN_LEGEND)
          .map(
            ({ label, text, color }) =>
              html`<li>${renderSwatch(color, palette)}<span>${label}</span><small>${text}</small></li>`,
          )}
        ${scene.legend.length > MOST_IN_LEGEND ? html`<li>and others</li>` : nothing}
      </ul>
    </div>
  `;
}
