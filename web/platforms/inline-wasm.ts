import packedWasm from "built:wasm";
import { gunzipped } from "../codecs/gzip.ts";

// Base64 rather than base 91, because a server's own gzip then brings it back to about its binary size.
export async function compile(): Promise<WebAssembly.Module> {
  const text = atob(packedWasm);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return WebAssembly.compile(await gunzipped(bytes));
}
