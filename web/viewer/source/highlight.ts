import c from "@speed-highlight/core/languages/c.js";
import go from "@speed-highlight/core/languages/go.js";
import java from "@speed-highlight/core/languages/java.js";
import py from "@speed-highlight/core/languages/py.js";
import rs from "@speed-highlight/core/languages/rs.js";
import ts from "@speed-highlight/core/languages/ts.js";
import { type ShjLanguageData, tokenizeWith } from "@speed-highlight/core/tokenize";
import type { SourceRow } from "../../core/types.ts";

export interface Token {
  text: string;
  kind: string | undefined;
}

// A language with no grammar of its own borrows one with the same comments and strings.
const grammars: [RegExp, ShjLanguageData][] = [
  [/\.([cm]?[jt]sx?|vue|svelte)$/, ts],
  [/\.go$/, go],
  [/\.(pyx?|rb|rake|exs?|jl|R)$/, py],
  [/\.rs$/, rs],
  [/\.(java|kts?|scala|groovy|cs|php|swift|dart)$/, java],
  [/\.(c|cc|cpp|cxx|cu|h|hh|hpp|hxx|inl|ipp|tcc|mm?|zig)$/, c],
];

/** Each row's text in tokens. Rows that follow each other are read together, since a comment may span them. */
export function tokensOf(rows: readonly SourceRow[], path: string): Token[][] {
  const [, grammar = []] = grammars.find(([extension]) => extension.test(path)) ?? [];
  const runs: string[][] = [];
  for (const [index, { text, followsGap }] of rows.entries()) {
    if (index === 0 || followsGap || rows[index - 1]?.line === 0) runs.push([]);
    runs.at(-1)?.push(text ?? "");
  }
  return runs.flatMap((run) => {
    const lines: Token[][] = [[]];
    tokenizeWith(run.join("\n"), grammar, (token, kind) => {
      for (const [index, text] of token.split("\n").entries()) {
        if (index > 0) lines.push([]);
        if (text) lines.at(-1)?.push({ text, kind });
      }
    });
    return lines;
  });
}
