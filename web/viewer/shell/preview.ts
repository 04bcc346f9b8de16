import { html, type TemplateResult } from "lit";
import type { Palette } from "../../colors/palette.ts";
import type { Progress } from "../../contract/types.ts";
import type { Summary } from "../../core/types.ts";
import type { Actions } from "../common/actions.ts";
import { type RenderedState, Workspace } from "../common/workspace.ts";
import { renderCrumbs } from "../graph/crumbs.ts";

/** While a large file of lines loads, a workspace of its own shows slices from all through it. */
export class Preview {
  readonly workspace: Workspace;
  private file: File | undefined;
  /** What the main workspace showed when the preview began. */
  private replaced: Summary | undefined;
  private painted: Summary | undefined;

  constructor(
    private readonly main: Workspace,
    private readonly changed: () => void,
  ) {
    this.workspace = new Workspace(changed);
  }

  get shown(): RenderedState | undefined {
    return this.workspace.shown;
  }

  get isPainted(): boolean {
    return this.shown !== undefined && this.painted === this.shown.summary;
  }

  /** To be called after each change of the main workspace. */
  follow(): void {
    const { main, workspace } = this;
    const file = main.slicesOfLoading;
    if (file === this.file) return;
    this.file = file;
    const { zoom, selection } = workspace.state;
    const hasArrived = !file && main.shown !== undefined && main.shown.summary !== this.replaced;
    if (hasArrived && this.shown && workspace.history.previous) {
      // The preview stays until the whole file is at its zoom, so that the picture does not jump out and back in.
      main.update({ zoom, selection });
      return void main.settle().then(() => this.file === undefined && workspace.shutDown());
    }
    if (workspace.shown || workspace.loading) workspace.shutDown();
    if (file) this.start(file);
  }

  private start(file: File): void {
    const { main, workspace } = this;
    this.replaced = main.shown?.summary;
    const { order, orientation } = main.state;
    // A range, or a place in the Time view, would mean something else in the slices.
    const { view = "flame", zoom, by, inverted, transforms, selector, metric, search } = main.wanted ?? {};
    const wanted = {
      order,
      orientation,
      by,
      inverted,
      transforms,
      selector,
      metric,
      search,
      zoom: view === "flame" ? zoom : null,
    };
    workspace.wanted = JSON.parse(JSON.stringify(wanted));
    void workspace.open([file]);
  }

  render(shown: RenderedState, palette: Palette, actions: Actions, loading: Progress | undefined): TemplateResult {
    const { workspace } = this;
    const onPainted = ({ detail }: CustomEvent<Summary>) => {
      this.painted = detail;
      this.changed();
    };
    return html`
      <h1 class="spoken">${shown.summary.name}</h1>
      <div class="preview-bar" role="status">
        <p><strong>Preview.</strong> These are slices from all through ${shown.summary.name}: shares are estimates, and values are those of the slices.</p>
        <progress aria-label="Progress" value=${loading?.fraction ?? 1}></progress>
        <button @click=${() => this.main.cancel()}>Cancel</button>
      </div>
      <div class="view-bar"><nav class="crumbs" aria-label="Level">${renderCrumbs({ shown, state: workspace.state }, actions)}</nav></div>
      <div class="body"><div class="column"><div class="centre"><div class="graph-area"><div class="panes">
        <div class="pane" data-pane="0">
          <flamelet-graph .workspace=${workspace} .shown=${shown} .palette=${palette} .hasMinimap=${false} @painted=${onPainted}></flamelet-graph>
        </div>
      </div></div></div></div></div>
    `;
  }
}
