import packedWasm from "built:wasm";
import { unpackLzma } from "../engine/lzma.ts";

/** Unlike a timer, a message is not held back in a tab that is hidden. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

// It is base64, since a server's own gzip takes that back to its size in bytes.
export async function compile(): Promise<WebAssembly.Module> {
  const text = atob(packedWasm);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  for (const parts = unpackLzma(bytes); ; await nextTask()) {
    const { done, value } = parts.next();
    if (done) return WebAssembly.compile(value);
  }
}
