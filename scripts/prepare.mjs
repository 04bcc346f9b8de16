// npm runs this before it packs, and when it installs from a git URL.
import { buildProduct } from "./lib/product.mjs";

await buildProduct({ isInstalling: true });
