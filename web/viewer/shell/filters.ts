// The controls that narrow what is shown, and a chip for each that is in force.
import { html, nothing, type TemplateResult } from "lit";
import type { ViewState } from "../../core/types.ts";
import { withoutFolders } from "../../share/exports.ts";
import type { Actions } from "../common/actions.ts";
import { renderChip } from "../common/controls.ts";
import { describeTransform } from "../common/menu-items.ts";
import type { ViewModel } from "../common/view-parts.ts";
import { reshaped, subjectOf } from "../common/views.ts";
import { groupingName } from "./options.ts";

export function renderSelector(
  { workspace, shown }: ViewModel,
  label: string,
  value: string,
  choose: (text: string) => void,
): TemplateResult | typeof nothing {
  if (!shown.summary.hasLabels && subjectOf(shown.summary, shown.state.view) !== "list") return nothing;
  return html`<flamelet-selector .workspace=${workspace} .label=${label} .value=${value} @choose=${({ detail }: CustomEvent<string>) => choose(detail)}></flamelet-selector>`;
}

export function renderFilterChips({ shown: { summary }, state }: ViewModel, actions: Actions): TemplateResult[] {
  const reshape = (change: Partial<ViewState>) => () => actions.update(reshaped(state, change));
  const chip = (isOn: unknown, text: string, remove: () => void) => (isOn ? [renderChip(text, remove)] : []);
  const ofSpans = [
    ...chip(state.split, `split by ${state.split}`, reshape({ split: null, drill: state.drill.slice(0, 1) })),
    ...chip(state.correctSkew, "clock skew corrected", () => actions.update({ correctSkew: false })),
  ];
  if (subjectOf(summary, state.view) === "list") return ofSpans;
  return [
    ...ofSpans,
    ...state.transforms.map((transform) =>
      renderChip(describeTransform(transform), () => actions.transform(transform)),
    ),
    ...chip(state.span !== null, `span: ${state.span}`, reshape({ span: null })),
    ...chip(
      state.files.length > 0 && !summary.isSeries,
      `only ${state.files.map(withoutFolders).join(", ")}`,
      reshape({ files: [] }),
    ),
    ...chip(state.groupByLabel, `grouped by ${state.groupByLabel}`, reshape({ groupByLabel: null })),
    ...state.own.map((pattern) =>
      renderChip(`my code: ${pattern}`, reshape({ own: state.own.filter((other) => other !== pattern) })),
    ),
    ...chip(state.by !== "function", `frames: ${groupingName(summary, state.by)}`, reshape({ by: "function" })),
  ];
}
