import { buildProduct } from "./lib/product.mjs";

await buildProduct();
console.log("Built the page in dist/page, the library in dist/lib and the command line in dist/cli.");
