import { toBase91 } from "../codecs/base91.ts";
import { DATA_ID, GENERATOR } from "../codecs/report-data.ts";
import type { Summary, ViewState } from "../core/types.ts";
import type { Connection, Host } from "../engine/connection.ts";
import { openingState } from "../state/opening-state.ts";
import { exportOf, type Wishes } from "./exports.ts";
import { originalTitle } from "./titles.ts";

const STYLE = `body{margin:0}flamelet-viewer{height:100dvh}main{padding:16px;font:14px system-ui,sans-serif}
h1{font-size:18px}main p{white-space:pre-wrap}main>svg{max-width:100%;height:auto}
td,th{padding:2px 8px;text-align:right}:is(td,th):last-child{text-align:left}`;

const escaped = (text: string) => text.replace(/[<>&"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Drawn from the redacted snapshot itself, so that it cannot show what that has left out. */
async function redactedPreview(
  host: Host,
  snapshot: Uint8Array<ArrayBuffer>,
  title: string | undefined,
): Promise<Uint8Array> {
  const connection = host.connect();
  try {
    const summary = await connection.call("open", [new File([snapshot], "redacted")], 0);
    return await exportOf(connection, "preview", openingState(summary), { title });
  } finally {
    connection.dispose();
  }
}

/** One HTML file: the snapshot, the runtime that shows it, and a picture and a table for where scripts are off. */
export async function reportOf(
  host: Host,
  connection: Pick<Connection, "call">,
  summary: Summary,
  state: ViewState,
  wishes: Wishes,
): Promise<string> {
  const { title = summary.header?.title ?? "", note = summary.header?.note ?? "", redact } = wishes;
  const name = redact ? "redacted" : originalTitle(summary, state.compare);
  const snapshot = await exportOf(connection, "snapshot", state, { ...wishes, title, note });
  const preview = await (redact
    ? redactedPreview(host, snapshot, title)
    : exportOf(connection, "preview", state, { title }));
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="${GENERATOR}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${await host.reportRuntime()}
<title>${escaped(title || name)}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
</head>
<body>
<flamelet-viewer sync-url hidden data-name="${escaped(name)}"></flamelet-viewer>
<main>
<h1>${escaped(title || name)}</h1>
<p>${escaped(note)}</p>
${new TextDecoder().decode(preview)}<p>These are the widest boxes only. With JavaScript, this file has all the data, with zoom, search and more.</p>
</main>
<script type="text/plain" id="${DATA_ID}">${toBase91(snapshot)}</script>
</body>
</html>
`;
}
