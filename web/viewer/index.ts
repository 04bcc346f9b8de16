import { Table } from "./common/table.ts";
import { Graph } from "./graph/graph.ts";
import { Examples } from "./shell/examples.ts";
import { Findings } from "./shell/findings.ts";
import { RangeBox } from "./shell/range-box.ts";
import { Recipes } from "./shell/recipes.ts";
import { SelectorBox } from "./shell/selector-box.ts";
import { SeriesStrip } from "./shell/series.ts";
import { ServiceList } from "./shell/service-list.ts";
import { Share } from "./shell/share.ts";
import { TimelineStrip } from "./shell/timeline.ts";
import { FlameletViewer } from "./shell/viewer.ts";
import { SourceView } from "./source/source-view.ts";
import { viewParts } from "./views/index.generated.ts";

const elements = [
  { graph: Graph, table: Table },
  {
    examples: Examples,
    findings: Findings,
    range: RangeBox,
    recipes: Recipes,
    selector: SelectorBox,
    "service-list": ServiceList,
    series: SeriesStrip,
    share: Share,
    source: SourceView,
    timeline: TimelineStrip,
  },
  ...Object.values(viewParts).map((parts) => parts.elements ?? {}),
  { viewer: FlameletViewer },
];

if (!customElements.get("flamelet-viewer")) {
  for (const [name, element] of elements.flatMap(Object.entries)) customElements.define(`flamelet-${name}`, element);
}
