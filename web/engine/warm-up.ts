import { joined } from "../codecs/chunks.ts";
import { gzipped } from "../codecs/gzip.ts";
import { initialState } from "../core/tables.generated.ts";
import type { Engine } from "./engine.ts";

export const USUAL_VIEWPORT = { from: 0, to: 1, pixels: 1000, firstRow: 0, rows: 40, rowStep: 1 };

/** A file that comes with the page comes within this time, and would have to wait for a step of the warm-up. */
const WAIT_MS = 200;

function foldedStacks(): string {
  const frames: string[] = [];
  return Array.from({ length: 4000 }, (_, line) => {
    frames.length = Math.min(frames.length, 4 + ((line * 7) % 23));
    for (let call = 0; call < 8; call++) frames.push(`an/example/Of$a.function${(line * call) % 3001}`);
    return `${frames.join(";")} 1\n`;
  }).join("");
}

function spans(): string {
  const id = (index: number) => `"${index.toString(16).padStart(16, "0")}"`;
  const span = (_: unknown, index: number) =>
    `{"traceId":"a","spanId":${id(index + 1)},"parentSpanId":${id(index >> 1)},"name":"a","startTimeUnixNano":"${1e15 + index}","endTimeUnixNano":"${2e15 - index}","attributes":[{"key":"a","value":{"intValue":"1"}}]}`;
  return `{"resourceSpans":[{"scopeSpans":[{"spans":[${Array.from({ length: 6000 }, span)}]}]}]}`;
}

/**
 * A browser first runs wasm as it was compiled in a hurry, and replaces a function only for its next call; but the
 * passes over a large file are each one call. So while a person is choosing a file, the engine runs on made-up data.
 * The better code belongs to the module, and every worker gets it.
 */
export async function warmUp(create: () => Promise<Engine>, isWanted: () => boolean): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, WAIT_MS));
  if (!isWanted()) return;
  const engine = await create();
  async function show(data: string | Uint8Array, view: "flame" | "time"): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve));
    if (!isWanted()) return;
    async function* chunks() {
      yield typeof data === "string" ? new TextEncoder().encode(data) : data;
    }
    await engine.add({ name: "", chunks: chunks() });
    engine.open(0);
    engine.ask("apply", { ...initialState, view });
    engine.picture(0, USUAL_VIEWPORT);
    engine.ask("findings");
  }
  await show(await gzipped(new TextEncoder().encode(foldedStacks())), "flame");
  for (const format of ["pprof", "snapshot"] as const) {
    if (isWanted())
      await show(
        joined(
          engine.exportAs(format, initialState, {
            title: "",
            note: "",
            redact: false,
            withSource: false,
            sources: [],
            fills: [],
          }).parts,
        ),
        "flame",
      );
  }
  const compare = { base: {}, new: {} };
  for (const change of [
    { search: "a" },
    { search: "/Of.\\w+\\.\\w+(1|2)$/" },
    { inverted: true },
    { view: "sandwich" },
    { compare },
  ] as const) {
    await new Promise((resolve) => setTimeout(resolve));
    if (!isWanted()) return;
    engine.ask("apply", { ...initialState, ...change });
    engine.picture(0, USUAL_VIEWPORT);
  }
  if (isWanted()) await show(spans(), "time");
}
