import { html, nothing, type TemplateResult } from "lit";
import { changeColors } from "../../colors/palette.ts";
import { choices } from "../../core/choices.generated.ts";
import type { Comparison, Side } from "../../core/types.ts";
import { withoutFolders } from "../../share/exports.ts";
import type { Actions } from "../common/actions.ts";
import { renderLegend } from "../common/card.ts";
import { endComparison } from "../common/comparing.ts";
import { renderPicker } from "../common/controls.ts";
import { iconButton } from "../common/icons.ts";
import type { ViewModel } from "../common/view-parts.ts";
import { renderSelector } from "./filters.ts";
import { renderMetricPicker } from "./toolbar.ts";

export function renderCompareBar(model: ViewModel, compare: Comparison, actions: Actions): TemplateResult {
  const change = (part: Partial<Comparison>) => actions.update({ compare: { ...compare, ...part } });
  const all = model.shown.summary.files;
  const areToldApart = new Set(all.map(withoutFolders)).size === all.length;
  const side = (key: "base" | "new", title: string, { files, metric, span, peersOf, selector = "" }: Side) => {
    const source =
      files?.join(", ") ?? metric ?? (span ? `span ${span}` : peersOf && "the other spans of its operation");
    return html`<div class="side">
      <strong>${title}</strong>
      ${source ? html`<span class="source" title=${source}>${files && areToldApart ? files.map(withoutFolders).join(", ") : source}</span>` : nothing}
      ${renderSelector(model, title, selector, (text) => change({ [key]: { ...compare[key], selector: text } }))}
    </div>`;
  };
  const end = () => endComparison(model.workspace);
  const isDiff = compare.display !== "side-by-side";
  return html`
    <div class="compare-bar">
      <div>
        ${side("base", "Base", compare.base)}
        ${iconButton("swap", "Swap the sides", () => change({ base: compare.new, new: compare.base }))}
        ${side("new", "New", compare.new)}
        <button class="quiet end" @click=${end}>End comparison</button>
      </div>
      <div>
        <output class="scale">${model.shown.scaleLine}</output>
        ${isDiff ? renderLegend(changeColors, model.palette) : nothing}
        ${model.shown.summary.hasProfile ? renderMetricPicker(model, actions) : nothing}
        ${renderPicker("Scale", ["automatic", ...choices.ScaleKind], compare.scale ?? "automatic", (scale) => change({ scale: scale === "automatic" ? undefined : scale }))}
        ${isDiff ? renderPicker("Colour by", choices.DiffColor, compare.color ?? "total", (color) => change({ color })) : nothing}
        ${renderPicker("Show", choices.DiffDisplay, compare.display ?? "diff", (display) => change({ display }))}
      </div>
    </div>
  `;
}
