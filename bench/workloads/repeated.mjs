import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

/**
 * A real recording of TypeScript checking a program under Node 20, with its samples repeated. Its stacks are deep, and
 * change from one sample to the next.
 * @param {import("./output.mjs").Output} output
 * @param {number} megabytes
 */
export function repeated(output, megabytes) {
  const recording = gunzipSync(readFileSync(new URL("typescript-check.cpuprofile.gz", import.meta.url)));
  const { nodes, startTime, endTime, samples, timeDeltas } = JSON.parse(String(recording));
  const head = `{"nodes":${JSON.stringify(nodes)},"startTime":${startTime}`;
  const lists = { samples: samples.join(), timeDeltas: timeDeltas.join() };
  const copies = Math.max(
    1,
    Math.round((megabytes * 1e6 - head.length) / (lists.samples.length + lists.timeDeltas.length)),
  );
  output.write(`${head},"endTime":${startTime + copies * (endTime - startTime)}`);
  for (const [key, list] of Object.entries(lists)) {
    output.write(`,"${key}":[`);
    for (let copy = 0; copy < copies; copy++) output.writeElement(copy, list);
    output.write("]");
  }
  output.write("}");
  return {};
}
