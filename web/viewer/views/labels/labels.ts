import { html, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { state } from "lit/decorators.js";
import type { Figure, LabelKey, LabelPage, LabelValue } from "../../../core/types.ts";
import { renderClickable } from "../../common/clickable.ts";
import { compareSelectors } from "../../common/comparing.ts";
import controlStyles from "../../common/controls.css";
import { chosenValue } from "../../common/controls.ts";
import { oneAtATime } from "../../common/one-at-a-time.ts";
import { Panel } from "../../common/panel.ts";
import { styled } from "../../common/styled.ts";
import { reshaped } from "../../common/views.ts";
import styles from "./labels.css";

/** Each label's values as bars, for the profile and for the selected function. */
export class Labels extends Panel {
  static override styles = [unsafeCSS(controlStyles), unsafeCSS(styles)];

  @state() private page: LabelPage | undefined;
  private firstKey = 0;
  private filter = "";

  private readonly fetch = oneAtATime(async () => {
    this.page = (await this.workspace.ask("labels", this.filter, this.firstKey)) ?? this.page;
  });

  protected override updated(changed: PropertyValues<this>): void {
    if (changed.has("shown")) void this.fetch();
  }

  private filterBy(event: Event): void {
    this.filter = chosenValue(event);
    this.turnTo(0);
  }

  private turnTo(firstKey: number): void {
    this.firstKey = firstKey;
    void this.fetch();
  }

  private renderPaging({ text, previous, following }: NonNullable<LabelPage["paging"]>): TemplateResult {
    const button = (label: string, first: number | null) =>
      html`<button ?disabled=${first === null} @click=${() => this.turnTo(first ?? 0)}>${label}</button>`;
    return html`<nav aria-label="Pages of keys">${button("Previous", previous)}${button("Next", following)}<span role="status">${text}</span></nav>`;
  }

  protected override render(): TemplateResult {
    const { keys = [], paging, hasLabels } = this.page ?? {};
    return html`
      <input type="search" aria-label="Find a value" placeholder="Find a value" @input=${this.filterBy} />
      ${paging ? this.renderPaging(paging) : nothing}
      ${this.shown.state.compare ? html`<p class="side">These figures are of the new side.</p>` : nothing}
      ${
        hasLabels === false
          ? html`<p>No sample in view has a label.</p>`
          : renderClickable(
              keys,
              ({ key }) => key,
              (key) => this.renderKey(key),
            )
      }
    `;
  }

  private renderKey({ key, values, more }: LabelKey): TemplateResult {
    const { workspace } = this;
    const group = () => workspace.update(reshaped(workspace.state, { groupByLabel: key, view: "flame" }));
    const split = () => workspace.update(reshaped(workspace.state, { split: key, view: "flame" }));
    const name = values[0]?.ofFunction ? this.shown.pane.selection?.card.title : undefined;
    return html`
      <section aria-label=${key}>
        <header>
          <h2>${key}</h2>
          <button @click=${group}>Group by this</button>
          ${!this.shown.summary.hasProfile ? html`<button title="Give each value a box of its own, under the same caller" @click=${split}>Split by this</button>` : nothing}
          ${name ? html`<span title=${name}>in ${name}</span>` : nothing}
        </header>
        ${renderClickable(
          values,
          (value) => value.label,
          (value) => this.renderValue(value),
        )} ${more ? html`<p>and ${more}</p>` : nothing}
      </section>
    `;
  }

  private renderValue({ label, figure, ofFunction, each, only, rest }: LabelValue): TemplateResult {
    const { workspace } = this;
    return html`
      <div class="value">
        <button class="label" ?disabled=${only === ""} title=${only ? "Show only this" : "This is too long to filter by"} @click=${() => workspace.update({ selector: only })}>${label || html`<em>no value</em>`}</button>
        ${renderBar(figure, "", ofFunction ? "" : each)}
        <span class="choices">
          ${rest ? html`<button @click=${() => workspace.update({ selector: rest.excluded })}>Exclude</button><button @click=${() => compareSelectors(workspace, rest.base, rest.new)}>Against the rest</button>` : nothing}
        </span>
        ${ofFunction ? renderBar(ofFunction, "of-function", each) : nothing}
      </div>
    `;
  }
}

function renderBar({ text, exact, share, fraction }: Figure, kind: string, each: string): TemplateResult {
  return html`<span class="bar ${kind}" title=${exact} ${styled({ "--fraction": Math.abs(fraction) })}><b>${share}</b> ${text}${each ? ` · ${each}` : ""}</span>`;
}
