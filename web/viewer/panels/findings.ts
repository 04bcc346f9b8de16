import { html, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { state } from "lit/decorators.js";
import type { Finding } from "../../engine/replies.ts";
import { oneAtATime } from "../one-at-a-time.ts";
import { Panel } from "../panel.ts";
import type { Shown } from "../workspace.ts";
import styles from "./findings.css";

/** What findings depend on, so that a zoom or a search does not work them out again. */
function basisOf({ state: { metric, unit, by, selector, transforms, groupByLabel, compare } }: Shown): string {
  return JSON.stringify([metric, unit, by, selector, transforms, groupByLabel, compare]);
}

/** The findings of a profile, or the regressions of a diff. Fires `evidence` with the change of state that shows one. */
export class Findings extends Panel {
  static override styles = unsafeCSS(styles);

  @state() private findings: Finding[] | undefined;

  private readonly fetch = oneAtATime(async () => {
    this.findings = (await this.workspace.ask("findings")) ?? this.findings;
  });

  protected override updated(changed: PropertyValues<this>): void {
    if (!changed.has("shown")) return;
    const before = changed.get("shown");
    if (before?.summary !== this.shown.summary || basisOf(before) !== basisOf(this.shown)) void this.fetch();
  }

  private show({ path, function: name, compare, kind }: Finding): void {
    const byFunction = name === null ? null : { function: name };
    const detail = compare
      ? {
          view: "flame",
          zoom: null,
          selection: null,
          compare: { base: { selector: compare.base }, new: { selector: compare.new } },
        }
      : {
          view: kind === "scattered" ? "sandwich" : "flame",
          inverted: false,
          ...(kind === "regression" && { groupByLabel: null }),
          zoom: null,
          selection: path.length > 0 ? { frame: path } : byFunction,
        };
    this.dispatchEvent(new CustomEvent("evidence", { detail }));
  }

  protected override render(): TemplateResult {
    if (this.findings?.length === 0) return html`<p>Nothing stands out.</p>`;
    return html`
      <ol>
        ${this.findings?.map(
          (finding) => html`
            <li data-kind=${finding.kind}>
              ${finding.function === null ? html`<strong>${finding.title}</strong>` : html`<button @click=${() => this.show(finding)}>${finding.title}</button>`}
              ${finding.detail || finding.advice ? html`<p>${finding.detail} ${finding.advice}</p>` : nothing}
            </li>
          `,
        )}
      </ol>
    `;
  }
}
