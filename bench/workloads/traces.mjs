// Large traces of an ordinary shape, in each format. Each generator returns what a reader should find in its file.
import {
  attribute,
  EPOCH_NANOS,
  KIND_SERVER,
  resourceProtobuf,
  STATUS_ERROR,
  spanJson,
  writeDocument,
} from "./otlp.mjs";
import { below, chance, pick, skewed } from "./random.mjs";
import { javaNames } from "./stacks.mjs";
import { hex, NOUNS, SERVICES, VERBS } from "./values.mjs";

/** @import { Output } from "./output.mjs" */

const EPOCH_MICROS = Number(EPOCH_NANOS / 1000n);
const ROOT_SERVICE = "frontend";
const ERROR_RATE = 0.01;

/** @param {string} parentService */
const childService = (parentService) => (chance(0.4) ? pick(SERVICES) : parentService);

/**
 * Writes one trace as an OTLP JSON document, adds its spans to the counts, and returns its duration in nanoseconds.
 * @param {Output} output
 * @param {number} trace The trace's id, from 1.
 * @param {number} spanCount
 * @param {{ errors: number, services: Record<string, number> }} counts
 */
function writeOtlpTrace(output, trace, spanCount, counts) {
  const resources = SERVICES.map((service) => ({ service, scope: "workload", spans: /** @type {string[]} */ ([]) }));
  let lastId = 0;

  /**
   * Adds a subtree of `size` spans, and returns the time at which it ends.
   * @param {number} parent
   * @param {string} service
   * @param {number} start
   * @param {number} size
   * @param {number} depth
   */
  function addSubtree(parent, service, start, size, depth) {
    const id = ++lastId;
    const childrenOverlap = chance(0.2);
    let childStart = start + 2_000 + below(50_000);
    let end = childStart;
    for (let left = size - 1; left > 0; ) {
      const childSize = depth > 30 ? 1 : 1 + skewed(left, 4);
      const childEnd = addSubtree(id, childService(service), childStart, childSize, depth + 1);
      end = Math.max(end, childEnd);
      childStart = (childrenOverlap ? childStart : childEnd) + below(20_000);
      left -= childSize;
    }
    end += 10_000 + skewed(5_000_000, 6);
    const failed = chance(ERROR_RATE);
    const route = `/api/${pick(NOUNS).toLowerCase()}/${pick(VERBS)}`;
    const kind = KIND_SERVER + below(2); // Server or client.
    const attributes = [
      attribute("url.path", `${route}/${below(100_000)}`),
      { key: "http.response.status_code", value: { intValue: failed ? "500" : "200" } },
    ];
    const status = failed ? { code: STATUS_ERROR, message: "upstream timed out" } : {};
    const json = spanJson({ trace, id, parent, name: `GET ${route}`, kind, start, end, attributes, status });
    resources[SERVICES.indexOf(service)]?.spans.push(json);
    if (failed) counts.errors++;
    counts.services[service] = (counts.services[service] ?? 0) + 1;
    return end;
  }

  const start = (trace - 1) * 1e7;
  const end = addSubtree(0, ROOT_SERVICE, start, spanCount, 0);
  writeDocument(output, resources);
  return end - start;
}

/**
 * @param {Output} output
 * @param {number} spans Rounded up to whole traces.
 * @param {number} spansPerTrace
 */
export function otlp(output, spans, spansPerTrace = spans) {
  // The names are unused, but drawing them advances the random stream to where the measured inputs start.
  javaNames();
  const traces = Math.ceil(spans / spansPerTrace);
  const counts = { traces, spans: traces * spansPerTrace, errors: 0, services: {} };
  let durationNs = 0;
  for (let trace = 1; trace <= traces; trace++) durationNs = writeOtlpTrace(output, trace, spansPerTrace, counts);
  return traces === 1 ? { ...counts, durationNs } : counts;
}

/**
 * @param {Output} output
 * @param {number} spans
 */
export const otlpMany = (output, spans) => otlp(output, spans, 100);

/**
 * A span in no particular format.
 * @typedef {object} RequestSpan
 * @property {number} id
 * @property {number} parent 0 for a root.
 * @property {string} service
 * @property {number} start Microseconds after EPOCH_MICROS.
 * @property {number} duration Microseconds.
 * @property {boolean} failed
 * @property {string} name
 * @property {string} url
 */

/**
 * Returns the 50 spans of one request, children before their parent. Siblings do not overlap.
 * @param {number} trace
 */
function requestSpans(trace) {
  /** @type {RequestSpan[]} */
  const spans = [];
  let lastId = trace * 100;

  /**
   * Adds a subtree of `size` spans, and returns the time at which it ends.
   * @param {number} parent
   * @param {string} service
   * @param {number} start
   * @param {number} size
   * @param {number} depth
   */
  function addSubtree(parent, service, start, size, depth) {
    const id = ++lastId;
    let time = start + 5 + below(50);
    for (let left = size - 1; left > 0; ) {
      const childSize = depth > 8 ? 1 : 1 + skewed(left, 4);
      time = addSubtree(id, childService(service), time, childSize, depth + 1) + below(20);
      left -= childSize;
    }
    time += 10 + below(900);
    const failed = chance(ERROR_RATE);
    const name = `GET /api/op${below(40)}`;
    const url = `/api/item/${below(100_000)}`;
    spans.push({ id, parent, service, start, duration: time - start, failed, name, url });
    return time;
  }

  addSubtree(0, ROOT_SERVICE, trace * 1e4, 50, 0);
  return spans;
}

/**
 * Passes traces to `writeTrace` until the file is large enough.
 * @param {Output} output
 * @param {number} megabytes
 * @param {(trace: number, spans: RequestSpan[]) => void} writeTrace Trace ids start at 1.
 */
function fillWithRequests(output, megabytes, writeTrace) {
  const counts = { spans: 0, errors: 0 };
  for (let trace = 1; output.isUnder(megabytes); trace++) {
    const spans = requestSpans(trace);
    writeTrace(trace, spans);
    counts.spans += spans.length;
    counts.errors += spans.filter((span) => span.failed).length;
  }
  return counts;
}

/**
 * @param {Output} output
 * @param {number} megabytes
 */
export function jaeger(output, megabytes) {
  const processId = (/** @type {string} */ service) => `p${SERVICES.indexOf(service)}`;
  const processes = Object.fromEntries(
    SERVICES.map((service) => [processId(service), { serviceName: service, tags: [] }]),
  );
  output.write('{"data":[');
  const counts = fillWithRequests(output, megabytes, (trace, spans) => {
    const traceID = hex(trace, 32);
    const records = spans.map((span) => ({
      traceID,
      spanID: hex(span.id, 16),
      operationName: span.name,
      references: span.parent ? [{ refType: "CHILD_OF", traceID, spanID: hex(span.parent, 16) }] : [],
      startTime: EPOCH_MICROS + span.start,
      duration: span.duration,
      tags: [
        { key: "http.url", type: "string", value: span.url },
        { key: "error", type: "bool", value: span.failed },
      ],
      logs: [],
      processID: processId(span.service),
    }));
    output.writeElement(trace - 1, JSON.stringify({ traceID, spans: records, processes }));
  });
  output.write("]}");
  return counts;
}

/**
 * @param {Output} output
 * @param {number} megabytes
 */
export function zipkin(output, megabytes) {
  output.write("[");
  let written = 0;
  const counts = fillWithRequests(output, megabytes, (trace, spans) => {
    for (const span of spans) {
      const record = {
        traceId: hex(trace, 32),
        id: hex(span.id, 16),
        parentId: span.parent ? hex(span.parent, 16) : undefined,
        name: span.name,
        kind: "SERVER",
        timestamp: EPOCH_MICROS + span.start,
        duration: span.duration,
        localEndpoint: { serviceName: span.service },
        tags: { "http.url": span.url, error: span.failed ? "boom" : undefined },
      };
      output.writeElement(written++, JSON.stringify(record));
    }
  });
  output.write("]");
  return counts;
}

/**
 * @param {Output} output
 * @param {number} megabytes
 */
export function datadog(output, megabytes) {
  output.write("[");
  const counts = fillWithRequests(output, megabytes, (trace, spans) => {
    const records = spans.map((span) => ({
      trace_id: trace,
      span_id: span.id,
      parent_id: span.parent,
      name: "http.request",
      resource: span.name,
      service: span.service,
      start: `${EPOCH_MICROS + span.start}000`,
      duration: span.duration * 1000,
      error: Number(span.failed),
      meta: { "http.url": span.url },
      metrics: { _sampling_priority_v1: 1 },
    }));
    // The start is a JSON number too large for a double, so it is built as a string and then unquoted.
    output.writeElement(trace - 1, JSON.stringify(records).replace(/"start":"(\d+)"/g, '"start":$1'));
  });
  output.write("]");
  return counts;
}

/**
 * @param {Output} output
 * @param {number} megabytes
 */
export function otlpProtobuf(output, megabytes) {
  const query = "?utm_source=newsletter&utm_campaign=winter-sale-2026&session=0123456789abcdef";
  return fillWithRequests(output, megabytes, (trace, spans) => {
    const resources = SERVICES.map((service) => {
      const records = spans
        .filter((span) => span.service === service)
        .map((span) => ({
          trace,
          id: span.id,
          parent: span.parent,
          name: span.name,
          start: span.start * 1000,
          end: (span.start + span.duration) * 1000,
          attributes: [attribute("http.url", span.url + query)],
          status: span.failed ? { code: STATUS_ERROR } : {},
        }));
      return resourceProtobuf(service, records);
    });
    output.write(Buffer.concat(resources));
  });
}
