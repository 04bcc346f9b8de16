import { html, nothing, type TemplateResult } from "lit";
import { fillOf, type Palette } from "../../colors/palette.ts";
import type { Card, Entry, TraceLink } from "../../core/types.ts";
import { styled } from "./styled.ts";

export function renderSwatch(color: number, palette: Palette): TemplateResult {
  return html`<span class="swatch" ${styled({ background: fillOf(palette, color, "strong") })}></span>`;
}

export function renderLegend(colors: Record<string, number>, palette: Palette): TemplateResult[] {
  return Object.entries(colors).map(
    ([word, color]) => html`<span class="key">${renderSwatch(color, palette)}${word}</span>`,
  );
}

/** What the selection's card can do. A tooltip's can do nothing. */
export interface CardActions {
  follow(link: TraceLink): void;
  saveWholeText(index: number, name: string): void;
}

function renderEntry({ label, text, whole }: Entry, actions: CardActions | undefined): TemplateResult {
  const save =
    whole && actions
      ? html`<dd><button class="link" @click=${() => actions.saveWholeText(whole.index, label)}>Save all ${whole.size}</button></dd>`
      : nothing;
  if (label === "") return html`<div><dt hidden></dt><dd>${text}</dd>${save}</div>`;
  const isBlock = text.includes("\n") || text.length > 120;
  return html`<div><dt>${label}</dt><dd class=${isBlock ? "block" : ""} tabindex=${isBlock ? 0 : nothing}>${text}</dd>${save}</div>`;
}

export function renderCard(
  { title, subtitle, color, tags, measures, sections }: Card,
  palette: Palette,
  actions?: CardActions,
): TemplateResult {
  return html`
    <div class="card">
      <h2>${renderSwatch(color, palette)}<span class="title">${title}</span></h2>
      ${
        subtitle || tags.length > 0
          ? html`<p class="subtitle">${subtitle} ${tags.map((tag) => html`<span class="tag" data-tag=${tag}>${tag}</span>`)}</p>`
          : nothing
      }
      <table class="measures">
        ${measures.map(
          ({ label, figure }) => html`
            <tr>
              <th scope="row">${label}</th>
              <td class="value" title=${figure.exact}>${figure.text}</td>
              <td class="share">${figure.share}</td>
              <td class="meter">
                ${figure.share ? html`<span ${styled({ "--fraction": Math.abs(figure.fraction) })}></span>` : nothing}
              </td>
            </tr>
          `,
        )}
      </table>
      ${sections.map(
        ({ title, entries, link }) => html`
          <h3>${title} ${link && actions ? html`<button class="link" @click=${() => actions.follow(link)}>Follow</button>` : nothing}</h3>
          <dl>${entries.map((entry) => renderEntry(entry, actions))}</dl>
        `,
      )}
    </div>
  `;
}

/** What a screen reader says of a selection. */
export function spokenCard({ title, subtitle, tags, measures }: Card): string {
  const figures = measures.map(({ label, figure }) => `${label} ${figure.text} ${figure.share}`.trim());
  return [title, ...figures, ...tags, subtitle].filter(Boolean).join(", ");
}
