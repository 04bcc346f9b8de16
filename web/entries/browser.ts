// The package, in a browser.

import { openWith } from "../api/open-with.ts";
import { webHost } from "../engine/remote-engine.ts";
import { filesOf } from "../sources/web-files.ts";

export { FlameletError } from "../engine/errors.ts";

export const open = openWith(webHost, async (engine, sources, baseCount, options) => {
  const files = await filesOf(sources, options);
  engine.onProgress = (fraction) => options.onProgress?.({ name: files.map(({ name }) => name).join(", "), fraction });
  return engine.call("open", files, baseCount);
});

// A server that renders pages may load this too. There the viewer must not even be evaluated, and only `require` is
// both conditional and immediate; the bundler makes a function call of it.
if (typeof customElements !== "undefined") require("../viewer/index.ts");
