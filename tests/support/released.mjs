// The surface of release 1 (commit 828e9de), which programs may depend on. Add to these lists; never take from them.
import { traces } from "./files.mjs";

export const packageExports = [".", "./split", "./dist/lib/classic.js", "./package.json"];
export const moduleExports = ["open", "FlameletError"];

const query = {
  metric: "execution",
  unit: undefined,
  by: "raw",
  where: "",
  range: null,
  transforms: [{ kind: "collapse-recursion" }],
  groupByLabel: "service.name",
  split: "service.name",
  correctSkew: true,
};
const diffQuery = { ...query, baseWhere: "", baseRange: null, scale: "none", slowest: false };
const exportOptions = { ...diffQuery, state: {}, title: "t", note: "n", redact: false, onLoss() {} };

/** Each method of a dataset, with arguments that use all its options. They fit a file of spans. */
export const calls = {
  info: [query],
  top: [{ ...query, limit: 1 }],
  labels: [query],
  search: ["redis", query],
  diff: [diffQuery],
  trace: [{ id: undefined, correctSkew: true }],
  export: ["svg", exportOptions],
  report: [exportOptions],
  dispose: [],
};
export const exportFormats = ["folded", "pprof", "speedscope", "svg", "csv", "snapshot"];

const profileFlags = [
  "--metric=execution",
  "--by=raw",
  "--where=",
  "--group-by-label=service.name",
  "--focus=x",
  "--focus-subtree=x",
  "--merge=x",
  "--keep=x",
  "--drop=x",
  "--hide-std",
  "--collapse-recursion",
  "--split=service.name",
  "--correct-skew",
  "--unit=ms",
  "--range=0..1",
  "--json",
];
const sideFlags = [...profileFlags, "--base=x", "--base-where=", "--base-range=0..1", "--scale=none", "--slowest"];
const fileFlags = [...sideFlags, "--title=t", "--note=n", "--redact", "--search=x", "--invert", "--id=1"];

/** The flags of each command. "" is a file opened with no command. */
export const flags = {
  info: profileFlags,
  top: [...profileFlags, "--limit=1"],
  tree: [...profileFlags, "--limit=1", "--invert", "--function=x"],
  findings: profileFlags,
  diff: [...sideFlags, "--fail-above=5", "--limit=1"],
  trace: ["--id=1", "--limit=1", "--correct-skew", "--json"],
  report: [...fileFlags, "--output=x"],
  convert: [...fileFlags, "-o", "x", "--to=svg"],
  "": fileFlags,
};

const header = ["metric", "unit", "total"];
const within = (name, keys) => keys.map((key) => `${name}.${key}`);
const finding = ["kind", "title", "detail", "advice", "share", "function", "path", "compare"];

/** The keys of each command's JSON. A dot leads into an object, or into the items of a list. */
export const jsonKeys = {
  info: [
    ...["format", "defaultMetric", "labels"],
    ...within("metrics", ["name", "unit", "total"]),
    ...within("warnings", ["code", "message", "count"]),
    ...within("traces", ["count", "spans", "errors", "services"]),
  ],
  top: [...header, ...within("functions", ["name", "self", "total"])],
  tree: [
    ...header,
    ...["nodes", "callers", "callees", "lines"].flatMap((list) => within(list, ["name", "depth", "self", "total"])),
  ],
  findings: [...header, ...within("findings", finding)],
  diff: [
    ...["metric", "unit", "baseTotal", "newTotal", "scale", "scaleKind", "otherScale"],
    ...within("caveats", finding),
    ...within("functions", ["name", "base.self", "base.total", "new.self", "new.total", "verdict", "selfVerdict"]),
    ...within("regressions", ["name", "path", "delta", "verdict"]),
  ],
  trace: [
    ...["id", "durationNs", "idleNs"],
    ...within("services", ["name", "spans", "executionNs"]),
    ...within("findings", [...finding, "span"]),
    ...within("spans", ["id", "parent", "service", "name", "startNs", "durationNs", "executionNs", "gapNs"]),
    ...within("spans", ["criticalNs", "error", "skewed"]),
  ],
  convert: ["path", "bytes"],
};

export const attributes = ["src", "base", "theme", "graph-only", "sync-url"];
export const properties = ["src", "base", "state", "theme", "graphOnly", "syncUrl", "status"];

/** Each event, and the keys of its detail. */
export const events = {
  progress: ["name", "fraction"],
  load: ["name", "format"],
  statechange: ["version", "view", "selection"],
  select: ["selection", "name"],
  error: ["code", "message"],
};

/** Each view-state key, with its default and other values that it takes. */
export const stateKeys = {
  version: [1],
  metric: [null, "critical"],
  trace: [null],
  unit: [null],
  by: ["function", "raw", "line", "file", "package"],
  selector: ["", 'service.name="payment"'],
  range: [null],
  transforms: [
    [],
    [
      { kind: "focus", function: "x" },
      { kind: "focus-subtree", frame: ["x"] },
      { kind: "merge", function: "x" },
      { kind: "keep", pattern: "x" },
      { kind: "drop", pattern: "/x/" },
      { kind: "hide-standard-library" },
      { kind: "collapse-recursion" },
    ],
  ],
  groupByLabel: [null, "service.name"],
  compare: [
    null,
    ...["typical", "typical-other", "share", "rate", "none"].map((scale) => ({
      base: { selector: 'service.name="payment"', metric: "execution", range: null },
      new: { files: [traces] },
      scale,
      display: scale === "none" ? "side-by-side" : "diff",
      color: scale === "none" ? "self" : "total",
    })),
  ],
  view: ["flame", "sandwich", "table", "tree", "labels", "time", "waterfall", "spans", "map", "traces", "services"],
  inverted: [false, true],
  order: ["left-heavy", "alphabetical"],
  orientation: ["icicle", "flame"],
  zoom: [null, { from: 0.25, to: 0.5 }, { frame: ["x"] }],
  search: ["", "redis"],
  selection: [null, { function: "x" }, { frame: ["x"] }],
  sort: [null, { column: "name", descending: false }],
  correctSkew: [false, true],
  criticalPath: [false, true],
  focusSpan: [null, "1"],
  service: [null, "payment"],
  split: [null, "service.name"],
  drill: [[], ["payment"]],
};
