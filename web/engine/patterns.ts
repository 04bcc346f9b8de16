import type { Matcher, PatternCompiler } from "./bindings.ts";
import { messageOf } from "./errors.ts";

const LONGEST_QUOTE = 60;

/** Its tables take longer to build than a small file does to read. The bundler makes this a call that runs it once. */
const re2js = (): typeof import("re2js") => require("re2js");

function describe(fault: unknown): string {
  if (!(fault instanceof re2js().RE2JSSyntaxException)) return messageOf(fault);
  // The offending part can be the whole pattern, which may come from a file and have any length.
  const part = fault.getPattern();
  return part && part.length <= LONGEST_QUOTE ? `${fault.getDescription()}: ${part}` : fault.getDescription();
}

function matcherOf(test: (text: string | Uint8Array) => boolean): Matcher {
  const batch: Matcher["batch"] = (utf8, ends, isMatch) => {
    // Slices of one string are much cheaper than views of the bytes, but only ASCII has the same offsets in both.
    const text = new TextDecoder().decode(utf8);
    const isAscii = text.length === utf8.length;
    let start = 0;
    ends.forEach((end, index) => {
      isMatch[index] = Number(test(isAscii ? text.slice(start, end) : utf8.subarray(start, end)));
      start = end;
    });
  };
  return Object.assign(test, { batch });
}

/** The regular expression engine that the core calls. RE2 takes linear time, so no pattern can hang the worker. */
export const compilePattern: PatternCompiler = (source, ignoreCase, wholeText) => {
  const { RE2JS } = re2js();
  try {
    // As in Prometheus, `.*` matches every value, even one with a line break.
    const pattern = RE2JS.compile(source, RE2JS.DOTALL | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0));
    return matcherOf(wholeText ? (text) => pattern.testExact(text) : (text) => pattern.test(text));
  } catch (fault) {
    return describe(fault);
  }
};
