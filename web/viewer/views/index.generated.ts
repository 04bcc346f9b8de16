// Generated from the core by `npm run dev`. Do not edit.

import type { ViewKind } from "../../core/choices.generated.ts";
import type { ViewParts } from "../common/view-parts.ts";
import { view as flame } from "./flame/view.ts";
import { view as labels } from "./labels/view.ts";
import { view as map } from "./map/view.ts";
import { view as sandwich } from "./sandwich/view.ts";
import { view as services } from "./services/view.ts";
import { view as spans } from "./spans/view.ts";
import { view as table } from "./table/view.ts";
import { view as time } from "./time/view.ts";
import { view as traces } from "./traces/view.ts";
import { view as tree } from "./tree/view.ts";
import { view as waterfall } from "./waterfall/view.ts";

export const viewParts: Record<ViewKind, ViewParts> = {
  flame,
  labels,
  map,
  sandwich,
  services,
  spans,
  table,
  time,
  traces,
  tree,
  waterfall,
};
