import { html, nothing, type TemplateResult } from "lit";
import type { Progress } from "../../contract/types.ts";
import type { Entry, Summary } from "../../core/types.ts";
import { icon, iconButton } from "../common/icons.ts";
import type { Workspace } from "../common/workspace.ts";

export function renderLoading({ name, fraction }: Progress, cancel: () => void): TemplateResult {
  return html`
    <div class="loading">
      <div>
        <p>${fraction < 1 ? "Reading" : "Laying out"} <strong>${name}</strong></p>
        <progress aria-label="Progress" value=${fraction}></progress>
        <button @click=${cancel}>Cancel</button>
      </div>
    </div>
  `;
}

export function renderFault(message: string, dismiss: () => void): TemplateResult {
  return html`<div class="fault" role="alert">${icon("warning")}<p>${message}</p>${iconButton("close", "Dismiss", dismiss)}</div>`;
}

/** It lies over the footer, so that its coming and going moves nothing. */
export function renderNotice(workspace: Workspace): TemplateResult | typeof nothing {
  const { text, before } = workspace.notice ?? {};
  if (!text) return nothing;
  return html`
    <div class="toast" role="status">
      <p>${text}</p>
      ${before ? html`<button @click=${() => workspace.goTo(() => before)}>Bring it back</button>` : nothing}
      ${iconButton("close", "Dismiss", () => workspace.setNotice(undefined))}
    </div>
  `;
}

export function renderWarnings({ warnings }: Summary): TemplateResult | typeof nothing {
  const [first] = warnings;
  if (!first) return nothing;
  return html`
    <details class="warnings">
      <summary>
        ${icon("warning")}<span class="count">${first.count}×</span><span class="first">${first.message}</span>
        ${warnings.length > 1 ? html`<span class="more">and other warnings</span>` : nothing}
      </summary>
      <ul>${warnings.slice(1).map(({ message, count }) => html`<li><span class="count">${count}×</span>${message}</li>`)}</ul>
    </details>
  `;
}

export function renderCover({ header }: Summary): TemplateResult | typeof nothing {
  if (!header?.title && !header?.note) return nothing;
  return html`<div class="cover">${header.title ? html`<h1>${header.title}</h1>` : nothing}${header.note ? html`<p>${header.note}</p>` : nothing}</div>`;
}

export function renderFacts(facts: readonly Entry[]): TemplateResult {
  return html`<dl class="facts">${facts.map(({ label, text }) => html`<div><dt>${label}</dt><dd title=${text}>${text}</dd></div>`)}</dl>`;
}
