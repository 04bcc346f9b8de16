import { html, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { property, state } from "lit/decorators.js";
import type { Example } from "../../core/types.ts";
import type { Actions } from "../common/actions.ts";
import cardStyles from "../common/card.css";
import { Panel } from "../common/panel.ts";
import { renderErrorMark } from "../common/virtual-list.ts";

/** Leads from the selected box of the aggregated graph, or from a profile's function, to spans in their traces. */
export class Examples extends Panel {
  static override styles = unsafeCSS(cardStyles);

  @property({ attribute: false }) actions!: Actions;
  @state() private examples: Example[] = [];

  private readonly fetch = this.fetcher(async () => {
    this.examples = (await this.workspace.ask("examples", "")) ?? this.examples;
  }, ["selection"]);

  protected override updated(changed: PropertyValues<this>): void {
    this.fetch(changed);
  }

  protected override render(): TemplateResult | typeof nothing {
    if (this.examples.length === 0) return nothing;
    return html`
      <div class="card">
        <h3>${this.shown.summary.hasProfile ? "Spans that ran it most" : "Example traces"}</h3>
        <dl>
          ${this.examples.map(
            (example) => html`
              <div><dt><button class="link" title=${`Open ${example.link.trace}`} @click=${() => this.actions.follow(example.link)}>${example.label}</button></dt>
              <dd>${example.duration} ${renderErrorMark(example)}</dd></div>
            `,
          )}
        </dl>
      </div>
    `;
  }
}
