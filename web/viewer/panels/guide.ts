import { html, nothing, type TemplateResult } from "lit";
import { subjectOf, type ViewName } from "../views.ts";
import type { Shown } from "../workspace.ts";

const ofLists: Partial<Record<ViewName, string>> = {
  table: "A row is a function. Self is what it spent itself, and total adds all that it calls.",
  tree: "A row is a call. Self is what it spent itself, and total adds all that it calls. The arrow keys walk the tree.",
  labels: "A bar is the share of the samples that have that value. Choose one to filter by it.",
  waterfall: "A row is a span, under its parent. Left to right is time.",
  spans: "A row is a service, which expands to its spans.",
  map: "An arrow goes from a service to one that it calls.",
  traces: "A row is a trace. In the histogram, left to right is duration. Choose a row to open it.",
  services: "A row is a service. Choose one for its operations, and then for their slowest spans.",
};

function pictureOf({ summary, scene, scenes, state }: Shown): string {
  const { view, compare, inverted, order } = state;
  if (scene.trace)
    return "A box is a span. Left to right is time. Spans that overlap get rows of their own, with a line to their parent.";
  if (view === "time")
    return summary.chronology === "clock"
      ? "A box is one call. Left to right is time, and each thread has a lane."
      : "A box is a run of samples in one call. Left to right is their order in the file, which has no times.";
  const what = summary.traces ? "an operation in all the traces" : "a function";
  const across = `Left to right is not time: it is ${order === "alphabetical" ? "alphabetical" : "the widest first"}.`;
  if (view === "sandwich")
    return `Above the middle are the callers of one function, and below are its callees. Width is ${scene.subject}. ${across}`;
  const width = inverted
    ? `The first row is each function's own ${scene.subject}, and the rows after it are its callers.`
    : `A box is ${what}, as wide as its ${scene.subject} with all that it calls.`;
  const colors =
    compare && scenes.length < 2 ? "Orange is more than in the base, blue is less, and grey is noise." : "";
  return `${width} ${across} ${colors}`;
}

/** How to read the view that is shown. */
export function renderGuide(shown: Shown): TemplateResult {
  const { summary, state } = shown;
  const ofList = ofLists[state.view];
  const subject = subjectOf(summary, state.view);
  return html`
    <p>${ofList ?? pictureOf(shown)}</p>
    ${subject === "trace" ? html`<p><strong>Execution time</strong> gives each moment to the spans that are running with no running child, in equal shares. The <strong>critical path</strong> is what the request waited for.</p>` : nothing}
    ${ofList ? nothing : html`<p>Click a box to inspect it, and double-click to zoom. A wide box with little that it calls is where the work is done.</p>`}
  `;
}
