// Generated from the core by `npm run dev`. Do not edit.

export const choices = {
  ExportKind: ["folded", "pprof", "speedscope", "svg", "csv", "snapshot", "preview"],
  Style: ["json", "text", "markdown"],
  Subject: ["profile", "trace", "list"],
  Effect: ["query", "selection", "search", "display"],
  Needs: ["nothing", "chronology", "labels", "spans"],
  Scope: ["document", "table", "trace"],
  GroupBy: ["function", "raw", "line", "file", "package"],
  TransformKind: [
    "focus",
    "focus-subtree",
    "merge",
    "keep",
    "drop",
    "hide-standard-library",
    "collapse-recursion",
    "only-own-code",
  ],
  ScaleKind: ["typical", "typical-other", "share", "rate", "none", "same-work"],
  DiffDisplay: ["diff", "side-by-side"],
  DiffColor: ["total", "self"],
  ViewKind: ["traces", "services", "flame", "time", "waterfall", "spans", "map", "sandwich", "table", "tree", "labels"],
  Order: ["left-heavy", "alphabetical"],
  Orientation: ["icicle", "flame"],
  Coloring: ["package", "origin"],
  Origin: ["own", "dependency", "runtime", "kernel", "synthetic"],
  Verdict: ["noise", "more", "less", "unknown"],
  ChangeKind: ["new-code", "slower", "more-calls", "allocation", "overhead", "uniform"],
  MoveKind: ["renamed", "wrapped", "moved"],
  Chronology: ["none", "order", "clock"],
  Holds: ["profile", "traces", "either", "names"],
  Direction: ["parent", "child", "previous", "next", "hottest"],
  TableKind: ["functions", "tree", "waterfall", "spans", "traces", "services"],
  BarRole: ["unchosen", "chosen", "base", "new"],
  Tie: ["", "downstream", "upstream", "match"],
} as const;

export type ExportKind = (typeof choices.ExportKind)[number];
export type Style = (typeof choices.Style)[number];
export type Subject = (typeof choices.Subject)[number];
export type Effect = (typeof choices.Effect)[number];
export type Needs = (typeof choices.Needs)[number];
export type Scope = (typeof choices.Scope)[number];
export type GroupBy = (typeof choices.GroupBy)[number];
export type TransformKind = (typeof choices.TransformKind)[number];
export type ScaleKind = (typeof choices.ScaleKind)[number];
export type DiffDisplay = (typeof choices.DiffDisplay)[number];
export type DiffColor = (typeof choices.DiffColor)[number];
export type ViewKind = (typeof choices.ViewKind)[number];
export type Order = (typeof choices.Order)[number];
export type Orientation = (typeof choices.Orientation)[number];
export type Coloring = (typeof choices.Coloring)[number];
export type Origin = (typeof choices.Origin)[number];
export type Verdict = (typeof choices.Verdict)[number];
export type ChangeKind = (typeof choices.ChangeKind)[number];
export type MoveKind = (typeof choices.MoveKind)[number];
export type Chronology = (typeof choices.Chronology)[number];
export type Holds = (typeof choices.Holds)[number];
export type Direction = (typeof choices.Direction)[number];
export type TableKind = (typeof choices.TableKind)[number];
export type BarRole = (typeof choices.BarRole)[number];
export type Tie = (typeof choices.Tie)[number];
