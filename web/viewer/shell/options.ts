// The settings of a profile's views that are seldom changed, in a small dialog under their button.
import { html, nothing, type TemplateResult } from "lit";
import { choices } from "../../core/choices.generated.ts";
import type { GroupBy, Summary, ViewState } from "../../core/types.ts";
import type { Actions } from "../common/actions.ts";
import { renderPicker } from "../common/controls.ts";
import { styled } from "../common/styled.ts";
import type { ViewModel } from "../common/view-parts.ts";
import { hasColoring, reshaped } from "../common/views.ts";
import { lastingZoom } from "../graph/crumbs.ts";

const UNITS = ["samples", "nanoseconds", "microseconds", "milliseconds", "bytes"] as const;

const spanGroupings = { function: "operation", raw: "raw", line: "operation", file: "service", package: "service" };

export const groupingName = ({ hasProfile }: Summary, by: GroupBy): string => (hasProfile ? by : spanGroupings[by]);

function renderOwnCode({ workspace }: ViewModel, actions: Actions): TemplateResult {
  const add = (event: Event) => {
    const { state } = workspace;
    const input = event.target as HTMLInputElement;
    const pattern = input.value.trim();
    input.value = "";
    if (pattern && !state.own.includes(pattern)) actions.update(reshaped(state, { own: [...state.own, pattern] }));
    input.closest("dialog")?.close();
  };
  // Otherwise the key would go on to press the button that gets the focus back.
  const enter = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    add(event);
  };
  return html`
    <label class="picker">My code
      <input type="text" aria-label="My code" placeholder="name, path or /regex/" spellcheck="false" autocomplete="off"
        title="Own code is told from libraries by paths and names. To decide it yourself, type a part of its name or path."
        @change=${add} @keydown=${enter} />
    </label>
  `;
}

export function renderOptions(model: ViewModel, at: { x: number; y: number }, actions: Actions): TemplateResult {
  const { state, shown } = model;
  const { summary } = shown;
  const groupings = [...new Set(choices.GroupBy.map((by) => groupingName(summary, by)))];
  const groupBy = (name: string) =>
    actions.update(
      reshaped(state, { by: choices.GroupBy.find((by) => groupingName(summary, by) === name) ?? "function" }),
    );
  const setOrder = (order: ViewState["order"]) => actions.update({ order, zoom: lastingZoom(model) });
  const setUnit = (unit: string) => actions.update({ unit: unit === "samples" ? null : unit, range: null });
  const closeOutside = ({ target, currentTarget }: Event) =>
    target === currentTarget && (target as HTMLDialogElement).close();
  return html`
    <dialog class="options" aria-label="Options" ${styled({ "--x": `${at.x}px`, "--y": `${at.y}px` })} @click=${closeOutside}>
      <div>
        ${renderPicker("Group by", groupings, groupingName(summary, state.by), groupBy)}
        ${hasColoring(summary, state) ? renderPicker("Colour by", choices.Coloring, state.color, (color) => actions.update({ color })) : nothing}
        ${state.view === "time" ? nothing : renderPicker("Order", choices.Order, state.order, setOrder)}
        ${summary.isUnitAssumed ? renderPicker("Weights are", UNITS, state.unit ?? "samples", setUnit) : nothing}
        ${summary.hasProfile ? renderOwnCode(model, actions) : nothing}
      </div>
    </dialog>
  `;
}
