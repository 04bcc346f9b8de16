import gzippedWasm from "built:wasm";
import { gunzipped } from "../engine/gzip.ts";

// It is base64, since a server's own gzip takes that back to its size in bytes.
export async function compile(): Promise<WebAssembly.Module> {
  const text = atob(gzippedWasm);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return WebAssembly.compile(await gunzipped(bytes));
}
