import { html, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { property, state } from "lit/decorators.js";
import type { Example, Finding, ViewState } from "../../core/types.ts";
import type { Actions } from "../common/actions.ts";
import { renderClickable } from "../common/clickable.ts";
import { Panel } from "../common/panel.ts";
import styles from "./findings.css";

/** Finding a function's examples takes a pass over all spans. */
const MOST_WITH_EXAMPLES = 8;

/** The change of state that shows a finding which is not a comparison. */
export function evidenceFor({ path, function: name, kind, change, span, service, sides }: Finding): Partial<ViewState> {
  if (span !== undefined)
    return {
      selection: { frame: [span] },
      focusSpan: null,
      service: null,
      ...(kind === "critical" && { criticalPath: true }),
    };
  if (service !== undefined) return { service, focusSpan: null };
  const byFunction = name === null ? null : { function: name };
  if (sides) return { compare: sides, files: [], view: "flame", inverted: false, zoom: null, selection: byFunction };
  // A change's figure is that of all the function's calls. The sandwich has one box for all its calls of another.
  if (change !== undefined)
    return {
      view: change === "more-calls" ? "sandwich" : "flame",
      inverted: false,
      groupByLabel: null,
      zoom: null,
      selection: byFunction,
    };
  return {
    view: kind === "scattered" ? "sandwich" : "flame",
    inverted: false,
    ...((kind === "critical" || kind === "errors") && { metric: kind }),
    zoom: null,
    selection: path.length > 0 ? { frame: path } : byFunction,
  };
}

/**
 * The findings of a profile or a trace, or the regressions of a diff. Fires `evidence` with the one that is clicked, and
 * `line` with the one whose line is.
 */
export class Findings extends Panel {
  static override styles = unsafeCSS(styles);

  @property({ attribute: false }) actions!: Actions;
  @state() private findings: (Finding & { examples?: Example[] | undefined })[] | undefined;

  private readonly fetch = this.fetcher(async () => {
    const findings = await this.workspace.ask("findings");
    const withExamples = async (finding: Finding, index: number) => {
      const name = !this.shown.summary.hasProfile && !finding.span && index < MOST_WITH_EXAMPLES && finding.function;
      const examples = name ? await this.workspace.ask("examples", name) : undefined;
      return { ...finding, examples: examples?.filter(({ isError }) => isError || finding.kind !== "errors") };
    };
    if (findings) this.findings = await Promise.all(findings.map(withExamples));
  });

  private renderExamples(examples: readonly Example[]): TemplateResult {
    const link = ({ label, duration, link }: Example) =>
      html`<button title=${`Open the trace ${link.trace}`} @click=${() => this.actions.follow(link)}>${label.toLowerCase()}, ${duration}</button>`;
    return html`<p class="examples">Traces: ${examples.map(link)}</p>`;
  }

  protected override updated(changed: PropertyValues<this>): void {
    this.fetch(changed);
  }

  private show(detail: Finding, type = "evidence"): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  protected override render(): TemplateResult {
    if (this.findings?.length === 0) return html`<p>Nothing stands out.</p>`;
    return html`
      <ol>
        ${renderClickable(
          this.findings ?? [],
          (finding) => finding.title,
          (finding) => html`
            <li data-kind=${finding.kind}>
              ${finding.function === null && !finding.span && !finding.service ? html`<strong>${finding.title}</strong>` : html`<button @click=${() => this.show(finding)}>${finding.title}</button>`}
              ${finding.detail || finding.advice ? html`<p>${finding.detail} ${finding.advice}</p>` : nothing}
              ${finding.place ? html`<button class="place" @click=${() => this.show(finding, "line")}>Source at ${finding.place.text}</button>` : nothing}
              ${finding.examples?.length ? this.renderExamples(finding.examples) : nothing}
            </li>
          `,
        )}
      </ol>
    `;
  }
}
