import { html, nothing, type TemplateResult } from "lit";
import { join } from "lit/directives/join.js";
import type { Progress } from "../../contract/types.ts";
import { formats } from "../../core/tables.generated.ts";
import type { Entry, Summary } from "../../core/types.ts";
import type { Actions } from "../common/actions.ts";
import { icon, iconButton, logo } from "../common/icons.ts";

function formatList(holds: string): unknown {
  const items = formats.filter((format) => format.holds === holds);
  return join(
    items.map(({ title, howToRecord }) => html`<span title=${howToRecord}>${title}</span>`),
    " · ",
  );
}

export function renderWelcome(actions: Actions): TemplateResult {
  return html`
    <div class="welcome">
      <h1>${logo}Flamelet</h1>
      <p class="tagline">See where the time went. Your file never leaves this machine.</p>
      <div class="drop-zone">
        <p><strong>Drop a profile or a trace here</strong>, or paste one</p>
        <button class="primary" @click=${actions.pickFiles}>Choose a file</button>
        <button @click=${actions.pickFolder}>Choose a folder</button>
        <p class="formats">${formatList("profile")}<br />${formatList("traces")}<br />plain, gzip or zstd · alone, or in a folder, a zip or a tar</p>
      </div>
      <slot></slot>
    </div>
  `;
}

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
