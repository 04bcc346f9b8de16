import { Graph } from "./graph/graph.ts";
import { Findings } from "./panels/findings.ts";
import { Labels } from "./panels/labels.ts";
import { SelectorBox } from "./panels/selector-box.ts";
import { Table } from "./panels/table.ts";
import { FlameletViewer } from "./viewer.ts";

declare global {
  interface HTMLElementTagNameMap {
    "flamelet-viewer": FlameletViewer;
  }
}

if (!customElements.get("flamelet-viewer")) {
  customElements.define("flamelet-graph", Graph);
  customElements.define("flamelet-findings", Findings);
  customElements.define("flamelet-labels", Labels);
  customElements.define("flamelet-selector", SelectorBox);
  customElements.define("flamelet-table", Table);
  customElements.define("flamelet-viewer", FlameletViewer);
}
