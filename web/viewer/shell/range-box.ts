import { html, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { property, state } from "lit/decorators.js";
import type { TimeRange } from "../../core/types.ts";
import { StyledElement } from "../common/styled-element.ts";
import styles from "./range-box.css";

/** Inputs for the bounds of a range. Fires `choose` on Enter or when the focus leaves both, so never half-typed. */
export class RangeBox extends StyledElement {
  static override styles = unsafeCSS(styles);

  @property() label = "";
  @property({ attribute: false }) range: TimeRange | null = null;
  @property({ attribute: false }) end: number | undefined;

  @state() private fault = "";

  private get inputs(): HTMLInputElement[] {
    return [...this.renderRoot.querySelectorAll("input")];
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("range")) this.fault = "";
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (changed.has("range")) this.showRange(changed.get("range"));
  }

  /** A bound that is the same as before is left alone, since it may be being typed. */
  private showRange(before?: TimeRange | null): void {
    for (const input of this.inputs) {
      const bound = input.name as keyof TimeRange;
      const isTyped = input.matches(":focus") && before !== undefined && before?.[bound] === this.range?.[bound];
      if (!isTyped) input.value = String(this.range?.[bound] ?? "");
    }
  }

  private submit(): void {
    const [from, to] = this.inputs.map(({ value }) => (value === "" ? undefined : Number(value)));
    let fault = to !== undefined && (from ?? 0) >= to ? "The start must be before the end." : "";
    if (this.inputs.some(({ validity }) => !validity.valid)) fault = "A bound is a number, from 0 up.";
    this.fault = fault;
    if (fault || (from === this.range?.from && to === this.range?.to)) return;
    this.dispatchEvent(
      new CustomEvent("choose", { detail: from === undefined && to === undefined ? null : { from, to } }),
    );
  }

  private pressed(event: KeyboardEvent): void {
    if (event.key !== "Enter" && (event.key !== "Escape" || !this.fault)) return;
    event.stopPropagation();
    if (event.key === "Escape") this.showRange();
    this.submit();
  }

  private left({ relatedTarget }: FocusEvent): void {
    if (!this.inputs.includes(relatedTarget as HTMLInputElement)) this.submit();
  }

  private typed(): void {
    this.fault = "";
  }

  protected override render(): TemplateResult {
    const input = (bound: keyof TimeRange, placeholder: number | undefined) =>
      html`<input type="number" name=${bound} min="0" step="any" aria-label="${this.label} ${bound}" placeholder=${placeholder ?? ""}
        aria-invalid=${this.fault !== ""} @input=${this.typed} @keydown=${this.pressed} @blur=${this.left} />`;
    return html`${input("from", 0)}–${input("to", this.end)} ${this.fault ? html`<p role="alert">${this.fault}</p>` : nothing}`;
  }
}
