// What is shown under the graph: a function's source, or a span's samples.
import { html, nothing, type TemplateResult } from "lit";
import type { Path, SpanProfile, ViewState } from "../../core/types.ts";
import type { Actions } from "../common/actions.ts";
import type { SourceShelf } from "../common/source-shelf.ts";
import { renderSplitter } from "../common/splitter.ts";
import type { ViewModel } from "../common/view-parts.ts";
import type { PointedLine } from "../source/source-view.ts";

export interface DockModel extends ViewModel {
  /** Undefined if the view has no source to show. */
  showsSource: boolean | undefined;
  shelf: SourceShelf;
  pointedLine: PointedLine | undefined;
}

/** The span's samples as the dock has them, with none of the filters that the profile's views were left with. */
export function flameOf({ trace, span }: Pick<SpanProfile, "trace" | "span">, frame: Path = []): Partial<ViewState> {
  const unfiltered = { selector: "", range: null, files: [], transforms: [], groupByLabel: null, compare: null };
  const selection = frame.length > 0 ? { frame } : null;
  return { ...unfiltered, view: "flame", inverted: false, search: "", zoom: null, trace, span, selection };
}

function renderSpanProfile(
  { workspace, shown, palette }: ViewModel,
  profile: SpanProfile,
  actions: Actions,
): TemplateResult {
  const { name, amount, caveat, peers, compare } = profile;
  const hasSamples = (shown.panes[1]?.rows ?? 0) > 0;
  const compareWithPeers = () => actions.update({ ...flameOf(profile), span: null, compare });
  return html`
    <section class="span-profile" aria-label="The span's samples">
      <header>
        <h2 title=${name}>${name}</h2><output>${amount}</output>
        ${compare ? html`<button title="Compare its samples with those of the other spans of its operation" @click=${compareWithPeers}>Compare with ${peers}</button>` : nothing}
        ${hasSamples ? html`<button @click=${() => actions.update(flameOf(profile))}>Open its profile</button>` : nothing}
      </header>
      ${caveat ? html`<p class="notice">${caveat}</p>` : nothing}
      <div class="pane" data-pane="1">
        <flamelet-graph .workspace=${workspace} .shown=${shown} .palette=${palette} .paneIndex=${1} .hasMinimap=${false}
          .onChoose=${(frame: Path) => actions.update(flameOf(profile, frame))}></flamelet-graph>
        ${hasSamples ? nothing : html`<p class="nothing">No sample was taken in this span. Those that have samples are marked with a dot.</p>`}
      </div>
    </section>
  `;
}

export function renderDock(model: DockModel, actions: Actions): TemplateResult | typeof nothing {
  const { workspace, shown, shelf, pointedLine } = model;
  if (!shown.spanProfile && !model.showsSource) return nothing;
  return html`
    <div class="dock">
      ${renderSplitter(workspace, "dockHeight", "bottom", "Height of the panel under the graph")}
      ${shown.spanProfile ? renderSpanProfile(model, shown.spanProfile, actions) : html`<flamelet-source .workspace=${workspace} .shown=${shown} .actions=${actions} .shelf=${shelf} .pointed=${pointedLine}></flamelet-source>`}
    </div>
  `;
}
