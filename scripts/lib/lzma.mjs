import { execFileSync } from "node:child_process";

const SCRIPT = `import lzma, sys
data = sys.stdin.buffer.read()
settings = dict(id=lzma.FILTER_LZMA1, preset=9 | lzma.PRESET_EXTREME, dict_size=1 << 22, lc=3, lp=0, pb=0)
sys.stdout.buffer.write(len(data).to_bytes(4, "big") + lzma.compress(data, lzma.FORMAT_RAW, filters=[settings]))`;

/**
 * As web/engine/lzma.ts reads it. Emscripten needs Python, so that is at hand.
 * @param {Buffer} bytes
 * @param {import("./toolchain.mjs").BuildTools} tools
 */
export function packLzma(bytes, tools) {
  const python = tools.env.EMSDK_PYTHON ?? process.env.EMSDK_PYTHON ?? "python3";
  return execFileSync(python, ["-c", SCRIPT], { input: bytes });
}
