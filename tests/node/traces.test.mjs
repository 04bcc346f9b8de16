import assert from "node:assert/strict";
import { test } from "node:test";
import { flamelet, json } from "../support/command.mjs";
import { cpuProfile, slowerTraces, timedOutTrace, traces } from "../support/files.mjs";
import { sum, tracesIn } from "../support/spans.mjs";

const assertClose = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-3, `${actual} is not ${expected}`);

test("trace gives execution times that agree with the slow way, and a critical path as long as the root", () => {
  const [expected] = tracesIn(timedOutTrace);
  const { durationNs, idleNs, services, spans, findings } = json(["trace", timedOutTrace]);
  assert.deepEqual([durationNs, idleNs], [expected.duration, 0]);
  for (const { spanId, execution } of expected.spans)
    assertClose(spans.find(({ id }) => id === spanId).executionNs, execution);
  assert.deepEqual(
    services.map(({ name, spans }) => [name, spans]),
    expected.services.map(({ name, spans }) => [name, spans.length]),
  );
  assertClose(sum(services.map(({ executionNs }) => executionNs)), durationNs);
  assert.equal(sum(spans.map(({ criticalNs }) => criticalNs)), expected.root.duration);
  assert.deepEqual(
    findings.map(({ kind }) => kind),
    ["error", "top-span", "top-service", "n-plus-one", "background"],
  );
  assert.equal(findings[0].span, expected.spans.find(({ failed }) => failed).spanId);
});

test("info and top fold all the traces, and their totals are the traces' own", () => {
  const all = tracesIn(traces);
  const spans = all.flatMap((trace) => trace.spans);
  const { metrics, defaultMetric, labels } = json(["info", traces]);
  assert.equal(defaultMetric, "execution");
  assertClose(metrics[0].total, sum(all.map(({ duration }) => duration)));
  assert.deepEqual(
    metrics.slice(1).map(({ total }) => total),
    [sum(all.map(({ root }) => root.duration)), spans.length, 10],
  );
  const executionWhere = (holds) => sum(spans.filter(holds).map(({ execution }) => execution));
  assertClose(
    labels["host.name"]["payment-0"],
    executionWhere(({ service }) => service === "payment"),
  );
  assert.equal("" in labels["host.name"], false);
  const { functions } = json(["top", traces, "--limit", "0"]);
  assertClose(
    functions.find(({ name }) => name === "catalog: SELECT products").self,
    executionWhere(({ name }) => name === "SELECT products"),
  );
});

test("diff puts the operation that was made slower first, and alone", () => {
  const { regressions, scaleKind } = json(["diff", traces, slowerTraces]);
  assert.equal(scaleKind, "rate");
  assert.deepEqual(
    regressions.map(({ name }) => name),
    ["payment: fraud.score"],
  );
  assert.equal(flamelet(["diff", traces, slowerTraces, "--fail-above", "10"]).status, 3);
  assert.equal(flamelet(["diff", traces, traces, "--fail-above", "0"]).status, 0);
});

test("the slowest requests differ from the typical ones by their timeout", () => {
  const { metric, regressions, caveats } = json(["diff", traces, "--slowest"]);
  assert.deepEqual(
    [metric, regressions[0].name, caveats.map(({ kind }) => kind)],
    ["critical", "cart: redis HGETALL", ["background"]],
  );
});

test("options for spans are refused for a profile", () => {
  for (const args of [
    ["diff", "--slowest"],
    ["top", "--split", "region"],
    ["top", "--correct-skew"],
  ]) {
    const { status, stderr } = flamelet([...args, cpuProfile]);
    assert.equal(status, 2);
    assert.match(stderr, /is for spans/);
  }
});
