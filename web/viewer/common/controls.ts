import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { iconButton } from "./icons.ts";

export const chosenValue = (event: Event) => (event.target as HTMLInputElement | HTMLSelectElement).value;

export function renderChip(text: string, remove: () => void): TemplateResult {
  return html`<span class="chip"><span title=${text}>${text}</span>${iconButton("close", `Remove ${text}`, remove)}</span>`;
}

export function renderSwitch(label: string, title: string, isOn: boolean, toggle: () => void): TemplateResult {
  return html`<button class="switch" role="switch" title=${title} aria-checked=${isOn} @click=${toggle}>${label}</button>`;
}

export function renderPicker<Choice extends string>(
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

export const renderHint = (text: string): TemplateResult => html`<span class="hint" title=${text}>${text}</span>`;

/**
 * A function's name. With too little room a qualified one loses its start, since its end says more than its package
 * or its class; unless that end is only generic arguments.
 */
export function renderCodeName(name: string): TemplateResult {
  const keepsEnd = /::|[./]/.test(name) && !name.endsWith(">");
  return html`<span class="code-name ${keepsEnd ? "keeps-end" : ""}"><bdi>${name}</bdi></span>`;
}
