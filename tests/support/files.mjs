import { join } from "node:path";
import { root } from "../../scripts/lib/process.mjs";

// Real recordings; demo/samples/README.md says what made them.
const sample = (name) => join(root, "demo/samples", name);

export const cpuProfile = sample("rideshare-cpu.pb.gz");
export const heapProfile = sample("rideshare-heap.pb.gz");
export const foldedStacks = sample("rideshare-perf.folded");
export const seriesWithSource = sample("shop-series.flamelet");
export const spansWithProfile = sample("slow-request.flamelet");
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
export const nodeProfileMap = join(root, "tests/fixtures/app.min.js.map");
export const samplyProfile = join(root, "tests/fixtures/render.samply.json.gz");
export const samplyBinary = join(root, "tests/fixtures/render.elf");
/** A Go profile, in a folder that also has its source. */
export const shopFolder = join(root, "tests/fixtures/shop");
export const shopProfile = join(shopFolder, "cpu.pb.gz");
export const shopSeries = join(root, "tests/fixtures/shop-series.tar.gz");
export const shopSpans = join(root, "tests/fixtures/shop-spans.otlp.json");
export const shopSpansProfile = join(root, "tests/fixtures/shop-spans-cpu.pb");
export const slowSpan = "a83688b0062b9310";
