// A report's one plain script. It unpacks the viewer and the engine, and the report's CSP has the hash of each script.
import { XzReadableStream } from "xz-decompress";
import { embeddedBytes, type ReportScript } from "../share/embedded.ts";

// xz is slower to undo than gzip, but keeps a report under its limit of size.
const unpacked: ReportScript["unpacked"] = (id) =>
  new Response(new XzReadableStream(new Blob([embeddedBytes(id)]).stream())).arrayBuffer();

addEventListener("DOMContentLoaded", async () => {
  const script: ReportScript = Object.assign(document.createElement("script"), { unpacked });
  script.textContent = new TextDecoder().decode(await unpacked("flamelet-viewer"));
  document.head.append(script);
  script.remove();
});
