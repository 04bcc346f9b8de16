// What the engine answers for an input, to each question that the viewer asks, in a range of view states.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { root } from "../../scripts/lib/process.mjs";
import { importSource } from "../support/source.mjs";

const { LocalEngine } = await importSource("web/node/local-engine.ts");
const { openingState } = await importSource("web/state/opening-state.ts");

const viewport = { from: 0, to: 1, pixels: 120, firstRow: 0, rows: 8, rowStep: 1 };
const tableOfView = { table: "functions", tree: "tree", waterfall: "waterfall", spans: "spans", traces: "traces" };

function changesToTry(summary, thorough, hottest) {
  const selection = { function: hottest };
  const changes = [{}, { view: "table", selection, search: "a" }];
  if (summary.traces) changes.push({ view: "waterfall", compare: null });
  if (!thorough) return changes;
  changes.push(
    { view: "flame", inverted: true, order: "alphabetical" },
    { view: "flame", selection, search: "/e.*r/" },
    { view: "sandwich" },
    { view: "tree", by: "file" },
    { view: "table", sort: { column: "name", descending: false } },
    { view: "labels", selection },
    { view: "flame", transforms: [{ kind: "focus", function: hottest }, { kind: "collapse-recursion" }] },
    { view: "flame", selector: "nothing=" },
    { view: "time", compare: null, zoom: { from: 0.25, to: 0.5 } },
  );
  const { compare } = openingState(summary);
  if (compare)
    changes.push(
      { compare: { ...compare, display: "side-by-side" }, selection },
      { compare: { ...compare, color: "self", scale: "share" } },
    );
  else if (summary.traces)
    changes.push(
      { view: "time", criticalPath: true, correctSkew: true, search: "redis", service: "payment" },
      { view: "spans" },
      { view: "map", search: "error" },
      { view: "traces" },
      { view: "traces", selector: "trace.duration>=200ms", sort: { column: "spans", descending: true } },
      { view: "services" },
      { view: "services", drill: ["payment"] },
      { view: "flame", metric: "critical", split: "http.route" },
    );
  else changes.push({ range: { from: 0.2, to: 0.6 } }, { groupByLabel: "region" });
  return changes;
}

/** Yields each question, with the state that it was asked in, and its reply. */
export async function* engineReplies({ base = [], files, thorough }) {
  const engine = new LocalEngine();
  const ask = (method, ...args) => engine.call(method, ...args).catch(({ code, message }) => ({ code, message }));
  const sources = [...base, ...files].map((path) => ({ name: basename(path), chunks: chunksAt(path) }));
  await engine.add(sources, []);
  const summary = await engine.use((core) => core.open(base.length));
  yield ["open", summary];

  const opening = openingState(summary);
  await ask("apply", { ...opening, view: "table" });
  const hottest = (await ask("table", "functions", 0, 1)).rows[0].name;
  for (const change of changesToTry(summary, thorough, hottest)) {
    const state = { ...opening, ...change };
    const applied = await ask("apply", state);
    const name = JSON.stringify(change);
    yield [`${name} apply`, applied];
    if (applied.code) continue;
    for (const [method, ...args] of questionsIn(state))
      yield [`${name} ${method}${args.length > 0 ? ` ${args[0]}` : ""}`, await ask(method, ...args)];
  }
  engine.dispose();
}

async function* chunksAt(path) {
  yield readFileSync(join(root, path));
}

function questionsIn({ view, compare, search, selection }) {
  const table = view === "services" ? view : tableOfView[view];
  const isGraph = ["flame", "sandwich", "time"].includes(view);
  const panes = !isGraph ? [] : view === "sandwich" || compare?.display ? [0, 1] : [0];
  return [
    ...panes.flatMap((pane) => [
      ["picture", pane, viewport],
      ["pick", pane, viewport, 0.3, 2],
    ]),
    ...(isGraph ? [["walk", "child"], ["findings"], ["timeline"]] : []),
    ...(table ? [["table", table, 0, 4]] : []),
    ...(search ? [["hit", 1]] : []),
    ...(selection
      ? [
          ["labels", "", 0],
          ["examples", ""],
          ["checkSelector", "re"],
        ]
      : []),
    ...(view === "map" || view === "waterfall" ? [["serviceMap"]] : []),
    ...(view === "traces" ? [["histogram"]] : []),
  ];
}
