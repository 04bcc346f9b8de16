// Encodes OTLP traces, as JSON and as protobuf.
import { fixed64, integer, message, string } from "./protobuf.mjs";
import { hex } from "./values.mjs";

/**
 * @typedef {object} Span
 * @property {number} trace
 * @property {number} id
 * @property {number} parent 0 for a root.
 * @property {string} name
 * @property {number} start Nanoseconds after EPOCH_NANOS.
 * @property {number} end
 * @property {number} [kind]
 * @property {Attribute[]} [attributes]
 * @property {{ code?: number, message?: string }} [status]
 */
/** @typedef {{ key: string, value: { stringValue?: string, intValue?: string } }} Attribute */

export const EPOCH_NANOS = 1_790_000_000_000_000_000n;
export const KIND_SERVER = 2;
export const STATUS_ERROR = 2;

/**
 * @param {string} key
 * @param {string} stringValue
 */
export const attribute = (key, stringValue) => ({ key, value: { stringValue } });

/** @param {Span} span */
export const spanJson = (span) =>
  JSON.stringify({
    traceId: hex(span.trace, 32),
    spanId: hex(span.id, 16),
    parentSpanId: span.parent ? hex(span.parent, 16) : "",
    name: span.name,
    kind: span.kind ?? KIND_SERVER,
    startTimeUnixNano: String(EPOCH_NANOS + BigInt(span.start)),
    endTimeUnixNano: String(EPOCH_NANOS + BigInt(span.end)),
    attributes: span.attributes ?? [],
    status: span.status ?? {},
  });

/**
 * Writes one JSON document, on one line.
 * @param {import("./output.mjs").Output} output
 * @param {{ service: string, scope?: string, spans: string[] }[]} resources The spans are results of spanJson.
 */
export function writeDocument(output, resources) {
  output.write('{"resourceSpans":[');
  for (const [index, { service, scope, spans }] of resources.entries()) {
    const resource = JSON.stringify({ attributes: [attribute("service.name", service)] });
    const scopeMember = scope ? `"scope":{"name":"${scope}"},` : "";
    output.writeElement(index, `{"resource":${resource},"scopeSpans":[{${scopeMember}"spans":[`);
    for (const [position, span] of spans.entries()) output.writeElement(position, span);
    output.write("]}]}");
  }
  output.write("]}\n");
}

// Field numbers from opentelemetry-proto.
const TRACES_DATA = { resourceSpans: 1 };
const RESOURCE_SPANS = { resource: 1, scopeSpans: 2 };
const RESOURCE = { attributes: 1 };
const SCOPE_SPANS = { spans: 2 };
const SPAN = { traceId: 1, spanId: 2, parentSpanId: 4, name: 5, start: 7, end: 8, attributes: 9, status: 15 };
const STATUS = { code: 3 };
const KEY_VALUE = { key: 1, value: 2 };
const ANY_VALUE = { stringValue: 1 };

/**
 * @param {number} field
 * @param {Attribute} attribute
 */
const attributeProtobuf = (field, { key, value }) =>
  message(
    field,
    string(KEY_VALUE.key, key),
    message(KEY_VALUE.value, string(ANY_VALUE.stringValue, value.stringValue ?? "")),
  );

/** @param {Span} span */
const spanProtobuf = (span) =>
  message(
    SCOPE_SPANS.spans,
    string(SPAN.traceId, hex(span.trace, 32), "hex"),
    string(SPAN.spanId, hex(span.id, 16), "hex"),
    span.parent ? string(SPAN.parentSpanId, hex(span.parent, 16), "hex") : [],
    string(SPAN.name, span.name),
    fixed64(SPAN.start, EPOCH_NANOS + BigInt(span.start)),
    fixed64(SPAN.end, EPOCH_NANOS + BigInt(span.end)),
    ...(span.attributes ?? []).map((item) => attributeProtobuf(SPAN.attributes, item)),
    span.status?.code ? message(SPAN.status, integer(STATUS.code, span.status.code)) : [],
  );

/**
 * Encodes one service's spans, with string attributes only. Any concatenation of the results is a TracesData message.
 * @param {string} service
 * @param {Span[]} spans
 */
export function resourceProtobuf(service, spans) {
  const serviceName = attributeProtobuf(RESOURCE.attributes, attribute("service.name", service));
  const scopeSpans = message(RESOURCE_SPANS.scopeSpans, ...spans.map(spanProtobuf));
  return Buffer.from(message(TRACES_DATA.resourceSpans, message(RESOURCE_SPANS.resource, serviceName), scopeSpans));
}
