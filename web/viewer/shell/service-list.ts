import { html, nothing, type TemplateResult, unsafeCSS } from "lit";
import { fillOf } from "../../colors/palette.ts";
import type { Figure, Service } from "../../core/types.ts";
import cardStyles from "../common/card.css";
import { renderSwatch } from "../common/card.ts";
import { renderClickable } from "../common/clickable.ts";
import { ServicesPanel } from "../common/services-panel.ts";
import { styled } from "../common/styled.ts";
import { renderErrorMark } from "../common/virtual-list.ts";
import styles from "./service-list.css";

const MOST_LISTED = 200;

/** Each service's share of a trace's execution time. */
export class ServiceList extends ServicesPanel {
  static override styles = [cardStyles, styles].map(unsafeCSS);

  protected override render(): TemplateResult {
    const { services = [], idle } = this.map ?? {};
    return html`
      ${renderClickable(
        services.slice(0, MOST_LISTED),
        (service) => service.name,
        (service) => this.renderService(service),
      )}
      ${services.length > MOST_LISTED ? html`<p>The list of spans has the other services.</p>` : nothing}
      ${idle ? html`<div class="service idle" title="Nothing ran, and no span was waiting for a child"><span></span><span class="name">idle</span>${this.renderShare(idle, this.palette.line)}</div>` : nothing}
    `;
  }

  private renderService({ name, color, errors, spans, execution }: Service): TemplateResult {
    return html`
      <button class="service" aria-pressed=${this.shown.state.service === name} title=${[name, spans, errors].filter(Boolean).join(", ")} @click=${() => this.toggleService(name)}>
        ${renderSwatch(color, this.palette)}
        <span class="name"><span>${name}</span>${renderErrorMark({ isError: errors !== "" })}</span>
        ${this.renderShare(execution, fillOf(this.palette, color, "strong"))}
      </button>
    `;
  }

  private renderShare({ text, share, fraction }: Figure, fill: string): TemplateResult {
    return html`<span class="time">${text}</span><b>${share}</b><span class="meter" ${styled({ "--fraction": fraction, "--fill": fill })}></span>`;
  }
}
