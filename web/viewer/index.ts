import { Graph } from "./graph/graph.ts";
import { Findings } from "./panels/findings.ts";
import { Labels } from "./panels/labels.ts";
import { SelectorBox } from "./panels/selector-box.ts";
import { Share } from "./panels/share.ts";
import { Table } from "./panels/table.ts";
import { TimelineStrip } from "./panels/timeline.ts";
import { Examples } from "./traces/examples.ts";
import { DurationHistogram } from "./traces/histogram.ts";
import { ServiceTable, SpanList, TraceList } from "./traces/lists.ts";
import { ServiceList } from "./traces/service-list.ts";
import { ServiceMapView } from "./traces/service-map.ts";
import { Waterfall } from "./traces/waterfall.ts";
import { FlameletViewer } from "./viewer.ts";

const elements = {
  graph: Graph,
  findings: Findings,
  labels: Labels,
  selector: SelectorBox,
  share: Share,
  table: Table,
  timeline: TimelineStrip,
  examples: Examples,
  histogram: DurationHistogram,
  "service-list": ServiceList,
  "service-map": ServiceMapView,
  "service-table": ServiceTable,
  "span-list": SpanList,
  "trace-list": TraceList,
  waterfall: Waterfall,
  viewer: FlameletViewer,
};

if (!customElements.get("flamelet-viewer")) {
  for (const [name, element] of Object.entries(elements)) customElements.define(`flamelet-${name}`, element);
}
