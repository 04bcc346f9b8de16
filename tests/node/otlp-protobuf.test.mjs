// The reader of OTLP's protobuf, against the bytes that OpenTelemetry's own SDK writes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ROOT_CONTEXT, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { JsonTraceSerializer, ProtobufTraceSerializer } from "@opentelemetry/otlp-transformer";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { json } from "../support/command.mjs";

const at = (nanoseconds) => [1_700_000_000, nanoseconds];

// One trace over two services, with more bytes than the head that a format is told by.
function recordSpans() {
  const exporter = new InMemorySpanExporter();
  const tracerOf = (service) =>
    new BasicTracerProvider({
      resource: resourceFromAttributes({ "service.name": service, "host.cores": 4 }),
      spanProcessors: [new SimpleSpanProcessor(exporter)],
    }).getTracer(`${service}-scope`, "1.0");
  const [shop, store] = [tracerOf("shop"), tracerOf("störe")];
  const attributes = { text: 'a "b" é', whole: -7, real: 1.5, flag: false, list: ["a", "b"], numbers: [1, 2] };
  const root = shop.startSpan("checkout", { kind: SpanKind.SERVER, startTime: at(1), attributes });
  for (let index = 0; index < 600; index++) {
    const links = [{ context: root.spanContext(), attributes: { index } }];
    const options = { kind: SpanKind.CLIENT, startTime: at(1000 * index + 3), links };
    const query = store.startSpan(`query ${index % 7}`, options, trace.setSpan(ROOT_CONTEXT, root));
    if (index % 100 === 0) {
      query.recordException({ name: "Timeout", message: "no answer", stack: "at query" }, at(1000 * index + 5));
      query.setStatus({ code: SpanStatusCode.ERROR, message: "late" });
    }
    query.end(at(1000 * index + 780));
  }
  root.end(at(999_999_999));
  return exporter.getFinishedSpans();
}

function framed(message) {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(message.length);
  return Buffer.concat([length, message]);
}

const spans = recordSpans();
const halves = [spans.slice(0, 300), spans.slice(300)];
const asJson = (batch) => JsonTraceSerializer.serializeRequest(batch);
const asProtobuf = (batch) => ProtobufTraceSerializer.serializeRequest(batch);

for (const [name, bytes, twin] of [
  ["one request", asProtobuf(spans), asJson(spans)],
  ["requests end to end", Buffer.concat(halves.map(asProtobuf)), Buffer.concat(halves.map(asJson))],
  [
    "requests after their lengths",
    Buffer.concat(halves.map(asProtobuf).map(framed)),
    Buffer.concat(halves.map(asJson)),
  ],
]) {
  test(`OTLP protobuf gives what its JSON gives: ${name}`, () => {
    const info = json(["info", "-"], bytes);
    assert.deepEqual([info.format, info.traces.spans, info.traces.errors, info.warnings], ["otlp", 601, 6, []]);
    assert.deepEqual(info, json(["info", "-"], twin));
    const shown = json(["trace", "-"], bytes);
    assert.equal(shown.durationNs, 999_999_998);
    assert.deepEqual(shown, json(["trace", "-"], twin));
  });
}
