// OTLP JSON traces that are extreme in one way each, to expose costs that grow faster than the input.
import { attribute, STATUS_ERROR, spanJson, writeDocument } from "./otlp.mjs";
import { below, chance } from "./random.mjs";
import { hex, times } from "./values.mjs";

/** @import { Span } from "./otlp.mjs" */
/** @import { Output } from "./output.mjs" */

const ROOT_ID = 1;

/**
 * @param {Output} output
 * @param {Span[]} spans
 */
function writeSpans(output, spans, service = "api") {
  writeDocument(output, [{ service, spans: spans.map(spanJson) }]);
  return { spans: spans.length };
}

/**
 * @param {string} name
 * @param {number} end
 */
const rootSpan = (name, end) => ({ trace: 1, id: ROOT_ID, parent: 0, name, start: 0, end });

/**
 * Writes one trace: a root and its direct children.
 * @param {Output} output
 * @param {Span} root
 * @param {number} childCount
 * @param {(index: number) => Omit<Span, "trace" | "id" | "parent">} makeChild
 */
function writeFanOut(output, root, childCount, makeChild) {
  const children = times(childCount, (index) => ({
    trace: root.trace,
    id: root.id + 1 + index,
    parent: root.id,
    ...makeChild(index),
  }));
  return writeSpans(output, [root, ...children]);
}

/**
 * Writes small traces, one a line. Each is a root and children that follow one another.
 * @param {Output} output
 * @param {number} traces
 * @param {number} spansPerTrace
 * @param {(trace: number, index: number) => Partial<Span>} overrides The root has index 0.
 */
function writeSmallTraces(output, traces, spansPerTrace, overrides) {
  for (let trace = 1; trace <= traces; trace++) {
    const spans = times(spansPerTrace, (index) => ({
      trace,
      id: ROOT_ID + index,
      parent: index ? ROOT_ID : 0,
      name: `op${index}`,
      start: index * 10_000,
      end: index ? index * 10_000 + 9000 : 100_000 + below(100_000),
      ...overrides(trace, index),
    }));
    writeSpans(output, spans);
  }
  return { spans: traces * spansPerTrace };
}

/**
 * @param {Output} output
 * @param {number} children
 */
export const siblings = (output, children) =>
  writeFanOut(output, rootSpan("GET /", children * 1000 + 2000), children, (index) => ({
    name: "SELECT x",
    start: 1000 + index * 1000,
    end: 1900 + index * 1000,
  }));

/**
 * @param {Output} output
 * @param {number} children
 */
export const parallel = (output, children) =>
  writeFanOut(output, rootSpan("GET /", children * 2000 + 2000), children, (index) => ({
    name: `job${index % 50}`,
    start: 1000 + index * 10,
    end: children * 1000 + below(children * 1000),
  }));

/**
 * @param {Output} output
 * @param {number} depth
 */
export function chain(output, depth) {
  const spans = times(depth, (level) => ({
    trace: 1,
    id: level + 1,
    parent: level,
    name: `step${level % 3}`,
    start: level * 10,
    end: depth * 20 + 10 - level * 10,
  }));
  return writeSpans(output, spans);
}

/**
 * @param {Output} output
 * @param {number} serviceCount
 */
export function services(output, serviceCount) {
  const counts = writeSpans(output, [rootSpan("root", serviceCount * 20_000)], "s0");
  for (let service = 1; service < serviceCount; service++) {
    const spans = times(10, (index) => {
      // The root calls the first nine services. A span of any earlier service calls the others.
      const parent = service < 10 ? ROOT_ID : (1 + below(service - 1)) * 10 + below(10);
      const start = service * 10_000 + index * 900;
      const status = chance(0.01) ? { code: STATUS_ERROR } : {};
      return { trace: 1, id: service * 10 + index, parent, name: `op${index}`, start, end: start + 800, status };
    });
    counts.spans += writeSpans(output, spans, `s${service}`).spans;
  }
  return counts;
}

/**
 * @param {Output} output
 * @param {number} valueLength
 */
export function longAttributes(output, valueLength) {
  const words = "lorem ipsum ";
  const prompt = words.repeat(Math.floor(valueLength / words.length));
  return writeFanOut(output, rootSpan("root", 1e6), 20, (index) => ({
    name: "llm",
    start: index * 10_000,
    end: index * 10_000 + 9000,
    attributes: [attribute("gen_ai.prompt", `${index}${prompt}`)],
  }));
}

/**
 * @param {Output} output
 * @param {number} spans Rounded down to whole traces.
 */
export const uniqueKeys = (output, spans) =>
  writeSmallTraces(output, Math.floor(spans / 10), 10, (trace, index) => ({
    attributes: [attribute(`cart.item.${trace * 10 + index}.id`, "x")],
  }));

/**
 * @param {Output} output
 * @param {number} spans Rounded down to whole traces.
 */
export const uniqueValues = (output, spans) =>
  writeSmallTraces(output, Math.floor(spans / 10), 10, (trace, index) => ({
    attributes: [attribute("request.id", `r${hex(trace * 10 + index, 12)}`)],
  }));

/**
 * Spells a number in letters only, so that it looks like a word and not like an id.
 * @param {number} value
 */
const asWord = (value) => value.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz".charAt(Number(digit)));

/**
 * @param {Output} output
 * @param {number} traces
 */
export const uniqueRoots = (output, traces) =>
  writeSmallTraces(output, traces, 3, (trace, index) => (index ? {} : { name: `GET /wiki/${asWord(trace)}` }));
