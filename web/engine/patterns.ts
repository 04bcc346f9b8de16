import { RE2JS } from "re2js";
import type { PatternCompiler } from "./bindings.ts";
import { messageOf } from "./errors.ts";

/** RE2 runs in linear time, so no pattern from a user or a file can hang the engine. */
export const compilePattern: PatternCompiler = (source, ignoreCase, wholeText) => {
  try {
    const pattern = RE2JS.compile(source, ignoreCase ? RE2JS.CASE_INSENSITIVE : 0);
    return wholeText ? (text) => pattern.testExact(text) : (text) => pattern.test(text);
  } catch (fault) {
    return messageOf(fault).replace("error parsing regexp: ", "");
  }
};
