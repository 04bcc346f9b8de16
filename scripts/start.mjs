import { join } from "node:path";
import { root } from "./lib/process.mjs";
import { buildProduct } from "./lib/product.mjs";
import { serve } from "./lib/server.mjs";

await buildProduct();
const { url } = await serve(join(root, "dist/page"), Number(process.env.PORT ?? 4173));
console.log(`\nFlamelet is at ${url} (Ctrl+C stops it)`);
