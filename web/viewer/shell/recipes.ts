import { html, type TemplateResult, unsafeCSS } from "lit";
import { state } from "lit/decorators.js";
import { formats } from "../../core/tables.generated.ts";
import controlStyles from "../common/controls.css";
import { StyledElement } from "../common/styled-element.ts";
import styles from "./recipes.css";

const ALL = "All formats";

const recipes = formats.flatMap(({ title, howToRecord }) => howToRecord.map((recipe) => ({ title, ...recipe })));
const isLanguage = (name: string) => name !== "System" && name !== "Traces";
const tabs = [...new Set(recipes.map(({ language }) => language))]
  .filter(Boolean)
  .sort(
    (one, other) =>
      Number(isLanguage(other)) - Number(isLanguage(one)) ||
      one.replace(".", "").localeCompare(other.replace(".", ""), "en"),
  );

/** How to record, by language. It all comes from the core's format table. */
export class Recipes extends StyledElement {
  static override styles = [controlStyles, styles].map(unsafeCSS);

  @state() private chosen: string = tabs[0] ?? ALL;

  private renderFormats(): TemplateResult {
    const titles = (holds: string) =>
      formats.flatMap((format) => (format.holds === holds ? format.title : [])).join(" · ");
    return html`
      <dt>Profiles</dt><dd>${titles("profile")}</dd>
      <dt>Traces</dt><dd>${titles("traces")}</dd>
      <dt>Packed</dt><dd>plain, gzip or zstd · alone, or in a folder, a zip or a tar</dd>
    `;
  }

  private renderRecipes(): TemplateResult[] {
    return recipes
      .filter(({ language }) => language === this.chosen)
      .map(
        ({ title, text, isCommand }) =>
          html`<dt>${title}</dt><dd>${isCommand ? html`<code>${text}</code>` : text}</dd>`,
      );
  }

  protected override render(): TemplateResult {
    const tab = (name: string) => {
      const choose = () => {
        this.chosen = name;
      };
      return html`<button aria-pressed=${name === this.chosen} @click=${choose}>${name}</button>`;
    };
    return html`
      <h2>How to record</h2>
      <div role="group" aria-label="Language">${[...tabs, ALL].map(tab)}</div>
      <dl>${this.chosen === ALL ? this.renderFormats() : this.renderRecipes()}</dl>
    `;
  }
}
