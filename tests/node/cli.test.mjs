import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { root } from "../../scripts/lib/process.mjs";
import { flamelet, json } from "../support/command.mjs";
import { cpuProfile, foldedStacks, heapProfile, traces } from "../support/files.mjs";

// The figures for the pprof files are those of `go tool pprof -top` and `-tags`.
test("info gives a pprof's metrics and labels", () => {
  const { format, metrics, defaultMetric, labels, warnings } = json(["info", cpuProfile, "--metric", "samples"]);
  assert.deepEqual({ format, defaultMetric, warnings }, { format: "pprof", defaultMetric: "cpu", warnings: [] });
  assert.deepEqual(metrics, [
    { name: "samples", unit: "count", total: 1205 },
    { name: "cpu", unit: "nanoseconds", total: 12_050_000_000 },
  ]);
  assert.deepEqual(labels.vehicle, { car: 918, scooter: 183, bike: 96, "": 8 });
});

test("top ranks functions by self", () => {
  assert.deepEqual(json(["top", cpuProfile, "--limit", "1"]), {
    metric: "cpu",
    unit: "nanoseconds",
    total: 12_050_000_000,
    functions: [
      { name: "main.mutexLock", self: 2_820_000_000, total: 4_390_000_000, origin: "own", own: 4_390_000_000 },
    ],
  });
  assert.equal(json(["top", cpuProfile]).functions.length, 20);
  assert.ok(json(["top", cpuProfile, "--limit", "0"]).functions.length > 20);
});

test("without --json, top is a table in the metric's unit", () => {
  assert.match(
    flamelet(["top", heapProfile, "--limit", "1"]).stdout,
    /^inuse_space: 9.44 MiB in total\n\n +Self +% +Total +% {2}Function\n9.38 MiB {2}99.3% {2}9.38 MiB {2}99.3% {2}encoding\/json.Marshal\n… and 21 more/,
  );
});

test("info and trace agree with a plain reading of the JSON", () => {
  const spans = JSON.parse(gunzipSync(readFileSync(traces))).resourceSpans.flatMap(({ scopeSpans }) =>
    scopeSpans.flatMap((scope) => scope.spans),
  );
  const { count, spans: spanCount, errors } = json(["info", traces]).traces;
  assert.deepEqual(
    [count, spanCount, errors],
    [200, spans.length, spans.filter((span) => span.status.code === 2).length],
  );

  const own = spans.filter((span) => span.traceId === spans[0].traceId);
  const start = own.map((span) => BigInt(span.startTimeUnixNano)).sort((a, b) => Number(a - b))[0];
  const expected = own.map((span) => ({
    id: span.spanId,
    parent: span.parentSpanId ?? null,
    name: span.name,
    startNs: Number(BigInt(span.startTimeUnixNano) - start),
    durationNs: Number(BigInt(span.endTimeUnixNano) - BigInt(span.startTimeUnixNano)),
    error: span.status.code === 2,
  }));
  const trace = json(["trace", traces, "--id", spans[0].traceId]);
  const byId = (a, b) => a.id.localeCompare(b.id);
  assert.deepEqual(
    trace.spans
      .map(({ id, parent, name, startNs, durationNs, error }) => ({ id, parent, name, startNs, durationNs, error }))
      .sort(byId),
    expected.sort(byId),
  );
  assert.equal(trace.durationNs, Math.max(...expected.map((span) => span.startNs + span.durationNs)));
});

test("standard input is read by its content: plain, gzipped, gzipped twice or in members", () => {
  const bytes = readFileSync(foldedStacks);
  const members = Buffer.concat([gzipSync(bytes.subarray(0, 1000)), gzipSync(bytes.subarray(1000))]);
  for (const input of [bytes, gzipSync(bytes), gzipSync(gzipSync(bytes)), members]) {
    assert.equal(json(["top", "-"], input).total, 419);
  }
});

test("several files merge", () => {
  const { metrics, labels, warnings } = json(["info", foldedStacks, cpuProfile]);
  assert.deepEqual(metrics, [{ name: "samples", unit: "count", total: 419 + 1205 }]);
  assert.deepEqual(labels.file, { [cpuProfile]: 1205, [foldedStacks]: 419 });
  assert.equal(warnings[0].code, "unshared-metrics");
});

test("drop_frames is matched by the real pattern engine, in Go's syntax", () => {
  // In protobuf a field that is appended joins its message: here one more string, and drop_frames pointing at it.
  const profile = gunzipSync(readFileSync(cpuProfile));
  const strings = countStrings(profile);
  const pattern = Buffer.from("(?i)RUNTIME\\.async[[:alpha:]]+");
  const input = Buffer.from([...profile, 0x32, pattern.length, ...pattern, 0x38, (strings & 127) | 128, strings >> 7]);
  assert.deepEqual(json(["top", "-"], input).functions[0], {
    name: "main.mutexLock",
    origin: "own",
    own: 4_390_000_000,
    self: 4_390_000_000,
    total: 4_390_000_000,
  });
});

function countStrings(profile) {
  let at = 0;
  let count = 0;
  const varint = () => {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      value += (profile[at] & 127) * scale;
      if (profile[at++] < 128) return value;
    }
  };
  while (at < profile.length) {
    const key = varint();
    const value = varint();
    if ((key & 7) === 2) at += value;
    if (key >> 3 === 6) count++;
  }
  return count;
}

test("skipped lines are reported on standard error", () => {
  const { status, stderr } = flamelet(["top", "-"], "a;b 1\nbroken\nalso broken\n");
  assert.equal(status, 0);
  assert.match(stderr, /warning: .*line 2: "broken"\. \(2 in all\)/);
});

test("bad input exits with 1 and names the cause", () => {
  const cases = [
    [["info", "no-such-file"], "", /no-such-file: The file could not be read \(ENOENT/],
    [["info", join(root, "cli")], "", /cli: It holds no recording/],
    [["info", "-"], "", /The file is empty/],
    [["info", "-"], readFileSync(cpuProfile).subarray(0, 5000), /gzip data is damaged or cut short, at offset [1-9]/],
    [["info", "-"], gzipSync('{"resourceSpans": ]'), /line 1, column 19/],
    [["trace", cpuProfile], "", /holds a profile, not spans/],
  ];
  for (const [args, input, message] of cases) {
    const { status, stdout, stderr } = flamelet(args, input);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, message);
  }
});

test("a length that would wrap around wasm's 32-bit addresses is refused", () => {
  const input = Buffer.from([...gunzipSync(readFileSync(cpuProfile)), 0x32, 0xf0, 0xff, 0xff, 0xff, 0x0f, 0x41]);
  assert.match(flamelet(["info", "-"], input).stderr, /cut short: it ends inside the field at offset/);
});

test("bad usage exits with 2 and says what would do", () => {
  const cases = [
    [[], /Name a command/],
    [["top"], /needs a file/],
    [["top", cpuProfile, "--nope"], /Unknown option "--nope"/],
    [["top", cpuProfile, "--limit", "few"], /whole number/],
    [["top", cpuProfile, "--id", "1"], /top does not take --id/],
    [["top", cpuProfile, "--metric", "heap"], /This profile has: samples, cpu/],
    [["top", cpuProfile, "--unit", "bytes"], /has a unit of its own/],
    [["trace", traces, "--id", "ff"], /no trace "ff"/],
    [["convert", cpuProfile, "--to", "folded", "--invert", "-o", "-"], /--invert is for a picture/],
    [["convert", cpuProfile, "--to", "pprof", "--search", "main", "-o", "-"], /--search is for a picture/],
  ];
  for (const [args, message] of cases) {
    const { status, stderr } = flamelet(args);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
  assert.match(flamelet(["--help"]).stdout, /flamelet top FILE/);
});

test("text from a file cannot command the terminal", () => {
  const input = "main;\u001b[2Jwipe\u009b 1\n\u001b]0;title\n";
  for (const args of [
    ["top", "-"],
    ["top", "-", "--json"],
  ]) {
    const { stdout, stderr } = flamelet(args, input);
    assert.match(stdout, /\\u001b\[2Jwipe\\u009b/);
    assert.doesNotMatch((stdout + stderr).replaceAll("\n", ""), /\p{Cc}/u);
  }
});
