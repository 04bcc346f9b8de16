import { join } from "node:path";
import { root } from "../../scripts/lib/process.mjs";

// Real recordings; demo/samples/README.md says what made them.
const sample = (name) => join(root, "demo/samples", name);

export const cpuProfile = sample("rideshare-cpu.pb.gz");
export const heapProfile = sample("rideshare-heap.pb.gz");
export const foldedStacks = sample("rideshare-perf.folded");
export const traces = sample("checkout.otlp.json.gz");

/** See tests/fixtures/README.md. */
export const recording = (name) => join(root, `tests/fixtures/rideshare-cpu-${name}.pb.gz`);
export const slowerTraces = join(root, "tests/fixtures/checkout-after.otlp.json.gz");
export const timedOutTrace = join(root, "tests/fixtures/checkout-redis-timeout.otlp.json");
export const perfScript = join(root, "tests/fixtures/rideshare-perf61.perf.txt.gz");
export const pySpyThreads = join(root, "tests/fixtures/pyspy-threads.speedscope.json.gz");
export const nodeProfile = join(root, "tests/fixtures/minified-app.cpuprofile.gz");
export const zstdFixture = (name) => join(root, "tests/fixtures/zstd", name);
export const planted = (name) => join(root, "tests/fixtures/planted", name);
