// A report's one plain script. The viewer is gzipped like the rest, and the report's CSP has the hash of each.
import { gunzipped } from "../codecs/gzip.ts";
import { embeddedBytes } from "../share/embedded.ts";

addEventListener("DOMContentLoaded", async () => {
  const script = document.createElement("script");
  script.textContent = new TextDecoder().decode(await gunzipped(embeddedBytes("flamelet-viewer")));
  document.head.append(script);
  script.remove();
});
