import { html, nothing, render, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Keeper } from "./keeper.ts";
import {
  forget,
  forgetAll,
  isKeeping,
  MOST_FILES,
  QUOTA_MB,
  type RecentFile,
  recentFiles,
  setKeeping,
} from "./recent-files.ts";

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const sizes = new Intl.NumberFormat("en", { notation: "compact", style: "unit", unit: "byte", unitDisplay: "narrow" });

/** The landing page's list of recent files, with the ways to forget them. */
export class RecentList {
  private fault = "";

  constructor(
    private readonly section: HTMLElement,
    private readonly keeper: Keeper,
  ) {
    // Other tabs keep files too.
    addEventListener("focus", () => this.refresh());
    section.parentElement?.addEventListener("close", () => this.refresh());
    void this.refresh();
  }

  async refresh(): Promise<void> {
    render(this.render(await recentFiles()), this.section);
  }

  private async change(
    work: Promise<unknown>,
    fault = "The browser does not let this page store anything.",
  ): Promise<void> {
    this.fault = await work.then(
      (result) => (result === false ? fault : ""),
      () => fault,
    );
    await this.refresh();
  }

  private forgetBy(work: Promise<void>): Promise<void> {
    this.keeper.startOver();
    return this.change(work);
  }

  private renderFile(file: RecentFile): TemplateResult {
    const open = () => this.change(this.keeper.restore(file), `The browser no longer has ${file.name}.`);
    return html`
      <li>
        <button type="button" class="open" title=${file.name} @click=${open}>
          <strong class="name">${file.name}</strong><span>${dates.format(file.usedAt)} · ${sizes.format(file.bytes)}</span>
        </button>
        <button type="button" aria-label="Forget ${file.name}" @click=${() => this.forgetBy(forget(file.key))}>Forget</button>
      </li>
    `;
  }

  private render(files: readonly RecentFile[]): TemplateResult {
    const toggle = ({ target }: Event) => this.forgetBy(setKeeping((target as HTMLInputElement).checked));
    return html`
      ${files.length > 0 ? html`<h2>Recent</h2><ul>${files.map((file) => this.renderFile(file))}</ul>` : nothing}
      <p>
        <label><input type="checkbox" .checked=${live(isKeeping())} @change=${toggle} />Keep recent files in this browser (up to ${MOST_FILES}, and ${QUOTA_MB} MB)</label>
        ${files.length > 0 ? html`<button type="button" class="forget-all" @click=${() => this.forgetBy(forgetAll())}>Forget all</button>` : nothing}
      </p>
      ${this.fault ? html`<p role="alert">${this.fault}</p>` : nothing}
    `;
  }
}
