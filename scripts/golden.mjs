// Records tests/golden/outputs again from the current build. With "full", long outputs are not cut short.
import { run } from "./lib/process.mjs";
import { buildProduct } from "./lib/product.mjs";

await buildProduct();
run(process.execPath, ["--test", "tests/node/golden.test.mjs"], { GOLDEN: process.argv[2] ?? "record" });
