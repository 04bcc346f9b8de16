// The files that the golden outputs are recorded from: a real recording of each format where the project has one, and
// else the fuzzer's seed.
const sample = (name) => `demo/samples/${name}`;
const fixture = (name) => `tests/fixtures/${name}`;
const seed = (name) => `tests/fuzz/inputs/${name}`;

/** `base` is opened as the base of a comparison. A `thorough` input is also tried with filters, transforms and sorts. */
export const inputs = {
  pprof: { files: [sample("rideshare-cpu.pb.gz")], thorough: true },
  "pprof-heap": { files: [sample("rideshare-heap.pb.gz")] },
  "pprof-rbspy": { files: [fixture("rbspy.pb.gz")] },
  "pprof-diff-base": { files: [fixture("rideshare-cpu-diffbase.pb.gz")] },
  "pprof-compared": {
    base: [fixture("rideshare-cpu-before.pb.gz")],
    files: [sample("rideshare-cpu.pb.gz")],
    thorough: true,
  },
  "pprof-merged": { files: [fixture("rideshare-cpu-aa1.pb.gz"), fixture("rideshare-cpu-aa2.pb.gz")] },
  folded: { files: [sample("rideshare-perf.folded")] },
  "folded-two-counts": { files: [seed("folded/seed-two-counts")] },
  "perf-script": { files: [fixture("rideshare-perf61.perf.txt.gz")] },
  cpuprofile: { files: [fixture("minified-app.cpuprofile.gz")], thorough: true },
  "speedscope-sampled": { files: [fixture("pyspy-threads.speedscope.json.gz")] },
  "speedscope-evented": { files: [fixture("pyinstrument.speedscope.json.gz")] },
  "trace-event": { files: [fixture("clang-ftime-trace.json.gz")] },
  "trace-event-profile": { files: [seed("trace-event/seed-profile")] },
  "flamegraph-svg": { files: [seed("flamegraph-svg/seed-exact")] },
  "flamegraph-html": { files: [seed("flamegraph-html/seed-packed")] },
  "otlp-json": { files: [sample("checkout.otlp.json.gz")], thorough: true },
  "otlp-one-trace": { files: [fixture("checkout-redis-timeout.otlp.json")] },
  "otlp-compared": { base: [sample("checkout.otlp.json.gz")], files: [fixture("checkout-after.otlp.json.gz")] },
  "otlp-protobuf": { files: [seed("otlp.protobuf/seed-request")] },
  zipkin: { files: [fixture("checkout.zipkin.json.gz")] },
  jaeger: { files: [seed("jaeger/seed-trace")] },
  datadog: { files: [seed("datadog/seed-agent")] },
  datakit: { files: [seed("datakit/seed-span")] },
  "otel-console": { files: [seed("otel-console/seed-with-log")] },
  "otel-go-stdout": { files: [fixture("pricing.go-stdout.json.gz")] },
  "snapshot-profile": { files: [fixture("version-1/timed.flamelet")] },
  "snapshot-profile-diff": { files: [fixture("version-1/profile-diff.flamelet")] },
  "snapshot-traces": { files: [fixture("version-1/traces.flamelet")] },
  report: { files: [fixture("version-1/report.html")] },
};
