import { Graph } from "./graph/graph.ts";
import { Table } from "./panels/table.ts";
import { FlameletViewer } from "./viewer.ts";

declare global {
  interface HTMLElementTagNameMap {
    "flamelet-viewer": FlameletViewer;
  }
}

if (!customElements.get("flamelet-viewer")) {
  customElements.define("flamelet-graph", Graph);
  customElements.define("flamelet-table", Table);
  customElements.define("flamelet-viewer", FlameletViewer);
}
