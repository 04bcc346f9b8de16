// Generated from the core by `npm run dev`. Do not edit.

import type {
  BarRole,
  ChangeKind,
  Chronology,
  Coloring,
  Direction,
  GroupBy,
  Holds,
  MoveKind,
  Order,
  Orientation,
  Origin,
  ScaleKind,
  Style,
  TableKind,
  Tie,
  Verdict,
  ViewKind,
} from "./choices.generated.ts";
import type { Comparison, HasKeys, IsTrue, Selection, Side, Sort, TimeRange, Transform, Zoom } from "./state-parts.ts";

/** Everything that decides what is shown of a file. It is plain JSON, and is replaced, never changed. */
export interface ViewState {
  readonly version: 1;
  /** Null is the file's default metric. */
  readonly metric: string | null;
  /** The id of the trace to show. Null is the longest. */
  readonly trace: string | null;
  /** The unit of a file that does not state one. */
  readonly unit: string | null;
  /** Which frames count as one function. */
  readonly by: GroupBy;
  /** Keeps the samples whose labels match. */
  readonly selector: string;
  /** Keeps the samples in a time range. */
  readonly range: TimeRange | null;
  /** Applied in order. */
  readonly transforms: readonly Transform[];
  /** A label whose values become root frames. */
  readonly groupByLabel: string | null;
  readonly compare: Comparison | null;
  readonly view: ViewKind;
  /** Draws leaves as roots. */
  readonly inverted: boolean;
  readonly order: Order;
  readonly orientation: Orientation;
  readonly zoom: Zoom | null;
  /** Text, or /regex/. */
  readonly search: string;
  readonly selection: Selection | null;
  /** Null is the table's default order. */
  readonly sort: Sort | null;
  /** Moves spans that start before their parent in another service. */
  readonly correctSkew: boolean;
  readonly criticalPath: boolean;
  /** The id of a span. Only its subtree is drawn. */
  readonly focusSpan: string | null;
  /** The service whose spans are highlighted. */
  readonly service: string | null;
  /** A label whose value is added to the name of each aggregated span. */
  readonly split: string | null;
  /** In the table of services: a service, and then one of its operations. */
  readonly drill: readonly string[];
  /** Search patterns. If there are any, own code is what matches one, and nothing else. */
  readonly own: readonly string[];
  /** What colours a frame, outside a diff. */
  readonly color: Coloring;
  /** The id of a span. Keeps the samples that were taken in it. */
  readonly span: string | null;
  /** Names of recordings. If there are any, keeps only their samples. */
  readonly files: readonly string[];
  /** A label that divides the bars of a series. Null is by function. */
  readonly stackBy: string | null;
  /** Draws each chain of pass-through frames as one box. Null does so if the graph is deep. */
  readonly collapseChains: boolean | null;
  /** The first frame of each chain that is drawn in full all the same. */
  readonly expandedChains: readonly (readonly string[])[];
  /** Shortens the stretches of a trace in which nothing happens. */
  readonly squeezeGaps: boolean;
}

export interface Caption {
  box: number;
  name: string;
  briefName: string;
  note: string;
}

export interface Tick {
  x: number;
  label: string;
}

export interface Place {
  from: number;
  to: number;
  row: number;
}

export interface AxisGap {
  from: number;
  to: number;
  label: string;
}

export interface Annotations {
  captions: Caption[];
  ticks: Tick[];
  events?: Place[];
  critical?: Place[];
  pauses?: Place[];
  gaps?: AxisGap[];
}

export interface SuppliedSource {
  file: string;
  path: string;
  others: string[];
  isByNameOnly: boolean;
  text: string;
  fault: string;
}

export interface ExportSettings {
  title: string;
  note: string;
  redact: boolean;
  withSource: boolean;
  sources: SuppliedSource[];
  fills: string[];
}

export interface OutputOptions {
  style: Style;
  limit: number;
  failAbove: number | null;
  sources: SuppliedSource[];
}

export interface MetricInfo {
  name: string;
  unit: string;
  total: number;
}

export interface Warning {
  code: string;
  message: string;
  count: number;
}

export interface TraceCounts {
  count: number;
  spans: number;
  errors: number;
  services: Record<string, number>;
}

export interface Info {
  format: string;
  metrics: MetricInfo[];
  defaultMetric: string;
  labels: Record<string, Record<string, number>>;
  warnings: Warning[];
  traces?: TraceCounts;
  addsSides?: boolean;
}

export interface FunctionCost {
  name: string;
  file?: string;
  line?: number;
  self: number;
  total: number;
  origin?: Origin;
  own?: number;
}

export interface Top {
  metric: string;
  unit: string;
  total: number;
  functions: FunctionCost[];
  addsSides?: boolean;
}

export interface TreeNode {
  name: string;
  depth: number;
  self: number;
  total: number;
}

export interface Tree {
  metric: string;
  unit: string;
  total: number;
  nodes?: TreeNode[];
  callers?: TreeNode[];
  callees?: TreeNode[];
  lines?: TreeNode[];
  arePathsEstimated?: boolean;
  addsSides?: boolean;
}

export interface Cost {
  self: number;
  total: number;
}

export interface ListedCall {
  function: string;
  total: number;
}

export interface ListedLine {
  line: number;
  text: string | null;
  self: number;
  total: number;
  base?: Cost;
  calls: ListedCall[];
}

export interface SourceListing {
  metric: string;
  unit: string;
  total: number;
  function: string;
  file: string | null;
  lines: ListedLine[];
  unplaced?: ListedLine;
  warnings: string[];
  addsSides?: boolean;
}

export interface SearchResult {
  metric: string;
  unit: string;
  total: number;
  hits: number;
  covered: number;
  functions: FunctionCost[];
  addsSides?: boolean;
}

export interface SideSelectors {
  base: string;
  new: string;
}

export interface FindingPlace {
  file: string;
  line: number;
  text: string;
}

export interface Finding {
  kind: string;
  title: string;
  detail: string;
  advice: string;
  share: number;
  function: string | null;
  path: string[];
  span?: string;
  service?: string;
  change?: string;
  compare: SideSelectors | null;
  place?: FindingPlace;
  sides?: Comparison;
}

export interface Findings {
  metric: string;
  unit: string;
  total: number;
  findings: Finding[];
  addsSides?: boolean;
}

export interface FunctionChange {
  name: string;
  base: Cost;
  new: Cost;
  verdict: Verdict;
  selfVerdict: Verdict;
}

export interface LibraryWork {
  name: string;
  delta: number;
}

export interface Regression {
  name: string;
  path: string[];
  delta: number;
  verdict: Verdict;
  kind: ChangeKind;
  callees: string[];
  file: string | null;
  line: number | null;
  interval: [number, number] | null;
  libraryWork: LibraryWork[];
  effect: number;
}

export interface Move {
  kind: MoveKind;
  from: string;
  to: string;
  value: number;
}

export interface SideSummary {
  files: string[];
  meanTotal: number;
}

export interface Diff {
  metric: string;
  unit: string;
  baseTotal: number;
  newTotal: number;
  scale: number;
  scaleKind: ScaleKind;
  otherScale: number | null;
  caveats: Finding[];
  functions: FunctionChange[];
  regressions: Regression[];
  improvements: Regression[];
  moves: Move[];
  base: SideSummary;
  new: SideSummary;
  addsSides?: boolean;
}

export interface ServiceTime {
  name: string;
  spans: number;
  executionNs: number;
}

export interface Span {
  id: string;
  parent: string | null;
  service: string;
  name: string;
  startNs: number | null;
  durationNs: number | null;
  executionNs: number;
  gapNs: number;
  criticalNs: number;
  error: boolean;
  skewed: boolean;
}

export interface Trace {
  id: string;
  durationNs: number | null;
  idleNs: number;
  services: ServiceTime[];
  spans: Span[];
  findings: Finding[];
}

export interface SnapshotInfo {
  name: string;
  title: string;
  note: string;
  viewState: string;
}

export interface WarningText {
  code: string;
  message: string;
  count: string;
}

export interface TraceTotal {
  count: number;
  text: string;
}

export interface MetricTotal {
  name: string;
  total: string;
}

export interface Summary {
  name: string;
  format: string;
  baseFiles: number;
  header?: SnapshotInfo;
  warnings: WarningText[];
  traces: TraceTotal | null;
  openingMetric: string;
  chronology: Chronology;
  hasLabels: boolean;
  isUnitAssumed: boolean;
  files: string[];
  metrics: MetricTotal[];
  comparison?: Comparison;
  hasProfile: boolean;
  canLink: boolean;
  isLinked: boolean;
  isSeries: boolean;
  hasLines: boolean;
  hasSource: boolean;
  startedAt: number | null;
}

export interface SourceMatch {
  file: string;
  path: string;
  others: string[];
  isByNameOnly: boolean;
}

export interface WholeText {
  index: number;
  size: string;
}

export interface Entry {
  label: string;
  text: string;
  whole?: WholeText;
}

export interface TraceInfo {
  hasSkew: boolean;
  hasGaps: boolean;
  focus: string | null;
  litGroup: number | null;
  backgroundFrom: number | null;
}

export interface Crumb {
  name: string;
  briefName: string;
  path: string[];
}

export interface Figure {
  text: string;
  exact: string;
  share: string;
  fraction: number;
}

export interface Measure {
  label: string;
  figure: Figure;
}

export interface TraceLink {
  trace: string;
  span: string | null;
}

export interface Section {
  title: string;
  entries: Entry[];
  link: TraceLink | null;
}

export interface Card {
  title: string;
  subtitle: string;
  color: number;
  tags: string[];
  measures: Measure[];
  sections: Section[];
}

export interface SelectionInfo {
  card: Card;
  place?: Place;
  group?: number;
  chain?: string[];
}

export interface SearchInfo {
  fault: string;
  hits: number;
  count: string;
  share: string;
  elsewhere: string;
}

export interface PaneInfo {
  subject: string;
  facts: Entry[];
  notice: string;
  isTimeline: boolean;
  rows: number;
  narrowest: number;
  trace?: TraceInfo;
  collapsesChains?: boolean;
  zoom: Place;
  zoomedRange?: TimeRange;
  hasMoreCrumbs: boolean;
  crumbs: Crumb[];
  selection: SelectionInfo | null;
  search: SearchInfo | null;
}

export interface SpanProfile {
  span: string;
  trace: string;
  name: string;
  amount: string;
  caveat: string;
  peers: string;
  compare: Comparison | null;
  trunk: number;
}

export interface Applied {
  panes: PaneInfo[];
  scaleLine?: string;
  metrics?: MetricTotal[];
  spanProfile?: SpanProfile;
}

export interface Viewport {
  from: number;
  to: number;
  pixels: number;
  firstRow: number;
  rows: number;
  rowStep: number;
}

export interface HitTestResult {
  group: number;
  path: string[] | null;
  from: number;
  to: number;
  row: number;
  card: Card;
  marks: number;
}

export interface Target {
  path: string[];
  from: number;
  to: number;
  row: number;
}

export interface Hit {
  index: number;
  ordinal: string;
  path: string[];
  from: number;
  to: number;
  row: number;
}

export interface TableColumn {
  id: string;
  title: string;
}

export interface SpanBar {
  extent: [number, number];
  isTimed: boolean;
  events: number[];
  critical: [number, number][];
}

export interface Branch {
  path: string[];
  depth: number;
  isOpen: boolean | null;
}

export interface TableRow {
  key: string;
  name: string;
  briefName: string;
  detail: string;
  group: number;
  color: number;
  figures: Figure[];
  badge: string;
  isError: boolean;
  hasSamples?: boolean;
  isFaded: boolean;
  link: TraceLink | null;
  selector: string;
  bar?: SpanBar;
  branch?: Branch;
  errorsBelow?: string;
  hitsBelow?: string;
}

export interface TablePage {
  columns: TableColumn[];
  sortedBy: string;
  isDescending: boolean;
  ticks: Tick[];
  gaps: AxisGap[];
  note: string;
  count: number;
  first: number;
  selected: number | null;
  rows: TableRow[];
  ancestors: TableRow[];
}

export interface RestSelectors {
  excluded: string;
  base: string;
  new: string;
}

export interface LabelValue {
  label: string;
  figure: Figure;
  ofFunction: Figure | null;
  each: string;
  only: string;
  rest: RestSelectors | null;
}

export interface LabelKey {
  key: string;
  more: string;
  values: LabelValue[];
}

export interface LabelPaging {
  text: string;
  previous: number | null;
  following: number | null;
}

export interface LabelPage {
  hasLabels: boolean;
  keys: LabelKey[];
  paging: LabelPaging | null;
}

export interface TimelineKey {
  name: string;
  color: number;
  isIdle: boolean;
}

export interface ChosenRange {
  from: number;
  to: number;
  text: string;
}

export interface Track {
  tops: number[][];
  lit: number[];
  chosen?: ChosenRange;
}

export interface Timeline {
  unit: string;
  litName: string;
  edges: number[];
  ticks: Tick[];
  keys: TimelineKey[];
  tracks: Track[];
  rest?: TimeRange;
}

export interface SeriesBar {
  label: string;
  name: string;
  total: string;
  role: BarRole;
}

export interface SeriesLayer {
  name: string;
  briefName: string;
  isFunction: boolean;
  color: number;
  tops: number[];
}

export interface SeriesChart {
  bars: SeriesBar[];
  layers: SeriesLayer[];
  scale: string;
  chosen: string;
  labels: string[];
}

export interface SeriesChoice {
  files: string[];
  compare: Comparison | null;
}

export interface SourceCall {
  function: string;
  briefName: string;
  total: string;
}

export interface SourceRow {
  line: number;
  text: string | null;
  followsGap: boolean;
  figures: Figure[];
  heat: number;
  calls: SourceCall[];
}

export interface SourcePanel {
  function: string;
  file: string;
  path: string;
  plainPath: string;
  hasText: boolean;
  hottest: number;
  headings: string[];
  rows: SourceRow[];
  warnings: string[];
}

export interface Example {
  label: string;
  duration: string;
  isError: boolean;
  link: TraceLink;
}

export interface Service {
  name: string;
  color: number;
  type: string;
  spans: string;
  errors: string;
  execution: Figure;
  tie: Tie;
}

export interface ServiceCalls {
  caller: string;
  callee: string;
  count: string;
  errors: string;
  isLit: boolean;
}

export interface ServiceMap {
  services: Service[];
  calls: ServiceCalls[];
  idle: Figure | null;
}

export interface HistogramBar {
  from: string;
  text: string;
  height: number;
  failed: number;
  isChosen: boolean;
  atLeast: string;
  below: string;
}

export interface Histogram {
  rest: string;
  isBrushed: boolean;
  percentiles: Entry[];
  bars: HistogramBar[];
}

export interface SelectorProblem {
  message: string;
  before: string;
  after: string;
  repaired: string | null;
}

export interface SelectorAdvice {
  completions: Entry[];
  metric: string;
  clauses: string;
  fault: SelectorProblem | null;
}

export interface Candidate {
  name: string;
  startedAt: number | null;
}

export interface CandidateRow {
  candidate: number;
  time: string;
  isBase: boolean;
}

export interface BaseChoice {
  rows: CandidateRow[];
  reason: string;
}

export interface NewSide {
  inputs: number[];
  recordings: number[];
  state: ViewState;
}

export interface Division {
  selector: string;
  compare: Comparison;
}

export interface GateVerdict {
  fails: boolean;
  warning: string;
}

export interface Questions {
  open(baseCount: number): Summary;
  skipIfNoRecording(name: string, advice: string): boolean;
  seek(): number[];
  wholeRecords(size: number): number[];
  sniff(isEnd: boolean): Holds | null;
  isLastARecording(): boolean;
  startFindingMaps(): string[];
  sourceFiles(): string[];
  isSourceFolder(paths: string[]): boolean;
  matchSources(paths: string[]): SourceMatch[];
  checkState(state: Partial<ViewState>): boolean;
  apply(state: Partial<ViewState>): Applied;
  pick(pane: number, viewport: Viewport, x: number, row: number): HitTestResult | null;
  walk(direction: Direction): Target;
  hit(index: number): Hit | null;
  table(kind: TableKind, first: number, count: number): TablePage | null;
  toggleRow(kind: TableKind, path: string[]): boolean;
  openAllRows(kind: TableKind, areOpen: boolean): boolean;
  wholeText(index: number): string;
  findings(): Finding[];
  labels(filter: string, firstKey: number): LabelPage;
  timeline(): Timeline | null;
  series(): SeriesChart | null;
  brushSeries(first: number, last: number): SeriesChoice;
  source(supplied: SuppliedSource[]): SourcePanel | null;
  examples(name: string): Example[];
  serviceMap(): ServiceMap | null;
  histogram(): Histogram | null;
  checkSelector(text: string): SelectorAdvice;
  chooseBase(candidates: Candidate[]): BaseChoice;
  newSide(state: Partial<ViewState>): NewSide;
  endComparison(side: NewSide): ViewState;
  compareWithBase(side: NewSide): ViewState;
  divide(state: Partial<ViewState>, base: string, other: string): Division;
  addsSides(state: Partial<ViewState>): boolean;
  misnamedFocus(state: Partial<ViewState>): string;
  gate(state: Partial<ViewState>, percent: number): GateVerdict;
}

export interface CommandResults {
  info: Info;
  top: Top;
  tree: Tree;
  source: SourceListing;
  search: SearchResult;
  findings: Findings;
  diff: Diff;
  trace: Trace;
}

/** Compiles only if each hand-written part of the view state has exactly the core's keys. */
export type StatePartChecks = [
  IsTrue<HasKeys<TimeRange, "from" | "to">>,
  IsTrue<HasKeys<Transform, "kind" | "function" | "pattern" | "frame">>,
  IsTrue<HasKeys<Side, "files" | "metric" | "selector" | "range" | "span" | "peersOf">>,
  IsTrue<HasKeys<Comparison, "base" | "new" | "scale" | "display" | "color">>,
  IsTrue<HasKeys<Zoom, "frame" | "from" | "to">>,
  IsTrue<HasKeys<Selection, "frame" | "function">>,
  IsTrue<HasKeys<Sort, "column" | "descending">>,
];
