import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { changeColors, originColors } from "../../colors/palette.ts";
import { choices } from "../../core/choices.generated.ts";
import type { Comparison, Side, ViewState } from "../../core/types.ts";
import { withoutFolders } from "../../share/exports.ts";
import type { Actions } from "../common/actions.ts";
import { renderSwatch } from "../common/card.ts";
import { endComparison } from "../common/comparing.ts";
import { chosenValue, renderChip } from "../common/controls.ts";
import { iconButton } from "../common/icons.ts";
import { describeTransform } from "../common/menu-items.ts";
import type { ViewModel } from "../common/view-parts.ts";
import { reshaped, subjectOf } from "../common/views.ts";
import type { DockModel } from "./dock.ts";
import { renderMetricPicker } from "./toolbar.ts";

const UNITS = ["samples", "nanoseconds", "microseconds", "milliseconds", "bytes"] as const;

const spanGroupings = {
  function: "operation",
  raw: "raw",
  line: "operation",
  file: "service",
  package: "service",
} as const;

function renderPicker<Choice extends string>(
  label: string,
  options: readonly Choice[],
  chosen: string,
  choose: (choice: Choice) => void,
): TemplateResult {
  return html`
    <label class="picker">${label}
      <select class="quiet" aria-label=${label} @change=${(event: Event) => choose(chosenValue(event) as Choice)}>
        ${options.map((choice) => html`<option .selected=${live(choice === chosen)}>${choice}</option>`)}
      </select>
    </label>
  `;
}

function renderSelector(
  { workspace, shown }: ViewModel,
  label: string,
  value: string,
  choose: (text: string) => void,
): TemplateResult | typeof nothing {
  if (!shown.summary.hasLabels && subjectOf(shown.summary, shown.state.view) !== "list") return nothing;
  return html`<flamelet-selector .workspace=${workspace} .label=${label} .value=${value} @choose=${({ detail }: CustomEvent<string>) => choose(detail)}></flamelet-selector>`;
}

function renderLegend(colors: Record<string, number>, { palette }: ViewModel): TemplateResult[] {
  return Object.entries(colors).map(
    ([word, color]) => html`<span class="key">${renderSwatch(color, palette)}${word}</span>`,
  );
}

/** The patterns that say what is own code, and colouring by origin. */
function renderOriginControls(model: ViewModel, actions: Actions): TemplateResult {
  const { state } = model.workspace;
  const setOwn = (own: readonly string[]) => actions.update(reshaped(state, { own }));
  const add = (event: Event) => {
    const input = event.target as HTMLInputElement;
    const pattern = input.value.trim();
    input.value = "";
    if (pattern && !state.own.includes(pattern)) setOwn([...state.own, pattern]);
  };
  const hasColors = !state.compare || state.compare.display === "side-by-side";
  return html`
    ${state.own.map((pattern) => renderChip(`my code: ${pattern}`, () => setOwn(state.own.filter((other) => other !== pattern))))}
    <input type="text" class="own-code" aria-label="My code" placeholder="My code: name or path" spellcheck="false" autocomplete="off"
      title="Own code is told from libraries by paths and names. To decide it yourself, type a part of its name or path, or a /regex/."
      @change=${add} @keydown=${(event: KeyboardEvent) => event.key === "Enter" && event.stopPropagation()} />
    ${hasColors && state.color === "origin" ? renderLegend(originColors, model) : nothing}
    ${hasColors ? renderPicker("Colour by", choices.Coloring, state.color, (color) => actions.update({ color })) : nothing}
  `;
}

export function renderFilterBar(model: DockModel, actions: Actions): TemplateResult {
  const { state } = model.workspace;
  const { summary } = model.shown;
  const reshape = (change: Partial<ViewState>) => actions.update(reshaped(state, change));
  const openMenu = ({ currentTarget }: Event) => {
    const { left, bottom } = (currentTarget as HTMLElement).getBoundingClientRect();
    actions.showMenu({ x: left, y: bottom });
  };
  const filter = html`
    ${renderSelector(model, "Filter", state.selector, (selector) => actions.update({ selector }))}
    ${state.split ? renderChip(`split by ${state.split}`, () => reshape({ split: null, drill: state.drill.slice(0, 1) })) : nothing}
    ${state.correctSkew ? renderChip("clock skew corrected", () => actions.update({ correctSkew: false })) : nothing}
  `;
  const slowest =
    (summary.traces?.count ?? 0) > 2 && !summary.hasProfile
      ? html`<button class="quiet slowest" title="Compare the slowest 5% of requests with the middle half, by critical path" @click=${actions.compareSlowest}>Slowest against typical</button>`
      : nothing;
  if (subjectOf(summary, model.shown.state.view) === "list")
    return html`<div class="filter-bar">${filter}<span class="transform"></span>${slowest}</div>`;
  return html`
    <div class="filter-bar">
      ${filter}
      ${state.transforms.map((transform) => renderChip(describeTransform(transform), () => actions.transform(transform)))}
      ${state.span === null ? nothing : renderChip(`span: ${state.span}`, () => reshape({ span: null }))}
      ${state.files.length > 0 && !summary.isSeries ? renderChip(`only ${state.files.map(withoutFolders).join(", ")}`, () => reshape({ files: [] })) : nothing}
      ${state.groupByLabel ? renderChip(`grouped by ${state.groupByLabel}`, () => reshape({ groupByLabel: null })) : nothing}
      <button class="quiet transform" aria-haspopup="menu" @click=${openMenu}>Transform…</button>
      ${model.showsSource === undefined ? nothing : html`<button class="quiet toggle" title="The selected function's source, with the cost of each line" aria-pressed=${model.showsSource} @click=${actions.toggleSource}>Source</button>`}
      ${summary.hasProfile ? renderOriginControls(model, actions) : nothing}
      ${(state.compare || summary.traces) && summary.hasProfile ? renderMetricPicker(model, actions) : nothing}
      ${
        model.shown.summary.isUnitAssumed
          ? renderPicker("Weights are", UNITS, state.unit ?? "samples", (unit) =>
              actions.update({ unit: unit === "samples" ? null : unit, range: null }),
            )
          : nothing
      }
      ${
        !summary.hasProfile
          ? html`${slowest}<label class="picker">Width ${renderMetricPicker(model, actions)}</label>
            ${renderPicker("Group by", ["operation", "raw", "service"], spanGroupings[state.by], (name) => reshape({ by: choices.GroupBy.find((by) => spanGroupings[by] === name) ?? "function" }))}`
          : renderPicker("Group by", choices.GroupBy, state.by, (by) => reshape({ by }))
      }
    </div>
  `;
}

export function renderCompareBar(model: ViewModel, compare: Comparison, actions: Actions): TemplateResult {
  const change = (part: Partial<Comparison>) => actions.update({ compare: { ...compare, ...part } });
  const all = model.shown.summary.files;
  const areToldApart = new Set(all.map(withoutFolders)).size === all.length;
  const side = (key: "base" | "new", title: string, { files, metric, span, peersOf, selector = "" }: Side) => {
    const source =
      files?.join(", ") ?? metric ?? (span ? `span ${span}` : peersOf && "the other spans of its operation");
    return html`
      <strong>${title}</strong>
      ${source ? html`<span class="source" title=${source}>${files && areToldApart ? files.map(withoutFolders).join(", ") : source}</span>` : nothing}
      ${renderSelector(model, title, selector, (text) => change({ [key]: { ...compare[key], selector: text } }))}
    `;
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
        ${isDiff ? renderLegend(changeColors, model) : nothing}
        ${renderPicker("Scale", ["automatic", ...choices.ScaleKind], compare.scale ?? "automatic", (scale) => change({ scale: scale === "automatic" ? undefined : scale }))}
        ${isDiff ? renderPicker("Colour by", choices.DiffColor, compare.color ?? "total", (color) => change({ color })) : nothing}
        ${renderPicker("Show", choices.DiffDisplay, compare.display ?? "diff", (display) => change({ display }))}
      </div>
    </div>
  `;
}
