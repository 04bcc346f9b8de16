import { html, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import type { SelectorAdvice } from "../../core/types.ts";
import controlStyles from "../common/controls.css";
import { chosenValue } from "../common/controls.ts";
import { iconButton } from "../common/icons.ts";
import { oneAtATime } from "../common/one-at-a-time.ts";
import { Panel } from "../common/panel.ts";
import styles from "./selector-box.css";

/** A selector with completion. Fires `choose` with the text, and only when the engine finds no fault in it. */
export class SelectorBox extends Panel {
  static override styles = [unsafeCSS(controlStyles), unsafeCSS(styles)];

  @property() value = "";
  @property() label = "";

  @state() private draft = "";
  @state() private completions: SelectorAdvice["completions"] = [];
  @state() private fault: SelectorAdvice["fault"] = null;

  private readonly complete = oneAtATime(async () => {
    this.completions = (await this.workspace.ask("checkSelector", this.draft))?.completions ?? [];
  });

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("value")) return;
    this.draft = this.value;
    this.fault = null;
  }

  private typed(event: Event): void {
    this.draft = chosenValue(event);
    this.fault = null;
    void this.complete();
  }

  private async submit(text: string): Promise<void> {
    this.draft = text;
    const advice = await this.workspace.ask("checkSelector", text);
    if (!advice || text !== this.draft) return;
    this.fault = advice.fault;
    if (advice.fault) return;
    // The metric moves to its picker, so that only one control ever decides it.
    this.draft = advice.clauses;
    if (advice.metric) this.workspace.update({ metric: advice.metric }, "selector");
    this.dispatchEvent(new CustomEvent("choose", { detail: advice.clauses }));
  }

  private pressed(event: KeyboardEvent): void {
    if (event.key !== "Enter") return;
    event.stopPropagation();
    void this.submit(this.draft);
  }

  protected override render(): TemplateResult {
    return html`
      <input type="text" list="completions" aria-label=${this.label} placeholder=${`${this.label}: key="value", …`}
        spellcheck="false" autocomplete="off" aria-invalid=${this.fault !== null} .value=${live(this.draft)}
        @focus=${this.complete} @input=${this.typed} @keydown=${this.pressed} @change=${() => this.submit(this.draft)} />
      <datalist id="completions">${this.completions.map(({ text }) => html`<option value=${text}></option>`)}</datalist>
      ${this.draft ? iconButton("close", `Clear: ${this.label}`, () => this.submit("")) : nothing}
      ${this.fault ? this.renderFault(this.fault) : nothing}
    `;
  }

  private renderFault({ message, before, after, repaired }: NonNullable<SelectorAdvice["fault"]>): TemplateResult {
    return html`
      <div class="selector-fault" role="alert">
        <code>${before}<mark>${after || " "}</mark></code>
        <p>${message}</p>
        ${repaired === null ? nothing : html`<button @click=${() => this.submit(repaired)}>Drop it</button>`}
      </div>
    `;
  }
}
