import { decodedMappings, FlattenMap } from "@jridgewell/trace-mapping";
import type { SourceMapDecoder } from "./bindings.ts";
import { messageOf } from "./errors.ts";

const WORDS_IN_SEGMENT = 6;
const ABSENT = 0xffffffff;

const textOf = (value: unknown) => (typeof value === "string" ? value : "");

/** The decoder that the core calls. */
export const decodeSourceMap: SourceMapDecoder = (utf8) => {
  try {
    // The format allows a first line that keeps the map from running as a script.
    const map = new FlattenMap(new TextDecoder().decode(utf8).replace(/^\)\]\}'.*/, ""));
    const lines = decodedMappings(map);
    const segments = new Uint32Array(WORDS_IN_SEGMENT * lines.reduce((count, line) => count + line.length, 0));
    let offset = 0;
    for (const [line, ofLine] of lines.entries()) {
      for (const [column, source = ABSENT, sourceLine = 0, sourceColumn = 0, name = ABSENT] of ofLine) {
        segments.set([line, column, source, sourceLine, sourceColumn, name], offset);
        offset += WORDS_IN_SEGMENT;
      }
    }
    return {
      file: textOf(map.file),
      sources: map.resolvedSources.map(textOf),
      contents: (map.sourcesContent ?? []).map(textOf),
      names: map.names.map(textOf),
      segments,
    };
  } catch (fault) {
    return messageOf(fault);
  }
};
