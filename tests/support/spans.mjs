// A plain reading of OTLP JSON, and the rules worked out the slow way, for tests to compare the product with.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function spansIn(path) {
  const bytes = readFileSync(path);
  const json = JSON.parse(path.endsWith(".gz") ? gunzipSync(bytes) : bytes);
  return (json.result ?? json).resourceSpans.flatMap(({ resource, scopeSpans }) => {
    const service = resource.attributes.find(({ key }) => key === "service.name").value.stringValue;
    return scopeSpans.flatMap(({ spans }) => spans.map((span) => ({ ...span, service })));
  });
}

function traceOf(id, found) {
  const origin = found.map((span) => BigInt(span.startTimeUnixNano)).sort((a, b) => Number(a - b))[0];
  const since = (time) => Number(BigInt(time) - origin);
  const spans = found.map((span) => ({
    ...span,
    start: since(span.startTimeUnixNano),
    end: since(span.endTimeUnixNano),
    failed: span.status?.code === 2,
    execution: 0,
  }));
  for (const span of spans) {
    span.duration = span.end - span.start;
    span.parent = spans.find(({ spanId }) => spanId === span.parentSpanId);
    span.children = spans.filter(({ parentSpanId }) => parentSpanId === span.spanId);
  }
  const cuts = [...new Set(spans.flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  cuts.slice(1).forEach((end, index) => {
    const runs = (span) => span.start <= cuts[index] && span.end >= end;
    const leaves = spans.filter((span) => runs(span) && !span.children.some(runs));
    const holders = leaves.length > 0 ? leaves : [spans.find((span) => span.start === end).parent];
    for (const span of holders) span.execution += (end - cuts[index]) / holders.length;
  });
  const services = [...new Set(spans.map(({ service }) => service))].map((name) => {
    const own = spans.filter(({ service }) => service === name);
    return { name, spans: own, execution: sum(own.map(({ execution }) => execution)) };
  });
  services.sort((a, b) => b.execution - a.execution);
  return { id, spans, services, duration: cuts.at(-1), root: spans.find(({ parent }) => !parent) };
}

/** The longest first. Each has one root, and times in nanoseconds from its start. */
export function tracesIn(path) {
  const byId = new Map();
  for (const span of spansIn(path)) byId.set(span.traceId, [...(byId.get(span.traceId) ?? []), span]);
  return [...byId].map(([id, spans]) => traceOf(id, spans)).sort((a, b) => b.duration - a.duration);
}

export function timeText(ns) {
  const [size, unit] = [
    [1e9, "s"],
    [1e6, "ms"],
    [1e3, "µs"],
  ].find(([step]) => ns >= step * 0.9995) ?? [1, "ns"];
  return `${Number((ns / size).toPrecision(3))} ${unit}`;
}

export const shareText = (share) => (share === 1 ? "100%" : `${(100 * share).toFixed(share < 0.01 ? 2 : 1)}%`);
