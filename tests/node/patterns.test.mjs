import assert from "node:assert/strict";
import { test } from "node:test";
import { RE2JS } from "re2js";
import { importSource } from "../support/source.mjs";

const { compilePattern } = await importSource("web/engine/patterns/matcher.ts");

let seed = 1;
function oneOf(choices) {
  seed = (seed * 48271) % 2147483647;
  return choices[seed % choices.length];
}
const someOf = (choices) => Array.from({ length: oneOf([0, 1, 2, 3, 4, 5, 6]) }, () => oneOf(choices)).join("");

const TOKENS =
  String.raw`a b A é É 😀 _ - 1 . ^ $ | * + ? *? {2} {1,} {0,2} {,2} { ( ) ( ) (?: (?i) (?-i: (?s) (?m) (?P<n>
  (a|b) (a*) [ ] [ab] [^a] []a] [a-] [a-c] [\d_] [^\W1] [[:alpha:]] [[:^digit:]é] \d \S \w \b \B \A \z \. \n \x61 \x{e9}
  \141 \pL \p{Lu} \PL \p{^Latin} \Qa.\E \1 \y (?=a)`.split(/\s+/);

test("random patterns are refused, and match, just as RE2 has it", () => {
  const seen = { refused: 0, true: 0, false: 0 };
  for (let round = 0; round < 20_000; round++) {
    const source = someOf(TOKENS);
    const [ignoreCase, wholeText] = [oneOf([true, false]), oneOf([true, false])];
    // RE2 refuses two groups of one name, which does no harm where nothing is captured.
    if (source.split("<n>").length > 2) continue;
    const ours = compilePattern(source, ignoreCase, wholeText);
    let peer;
    try {
      peer = RE2JS.compile(source, ignoreCase ? RE2JS.CASE_INSENSITIVE : 0);
    } catch {
      seen.refused++;
    }
    assert.equal(typeof ours, peer ? "function" : "string", source);
    for (let count = 0; peer && count < 8; count++) {
      const text = someOf([..."aabA1_ .-éÉ😀\n"]);
      const expected = wholeText ? peer.testExact(text) : peer.test(text);
      assert.equal(ours(Buffer.from(text)), expected, JSON.stringify({ source, text, ignoreCase, wholeText }));
      seen[expected]++;
    }
  }
  assert.ok(Object.values(seen).every((count) => count > 2000));
});

test("patterns that make other engines backtrack for ever get an answer", () => {
  for (const source of ["(a+)+$", "(a|aa)*b", "(.*a){30}b", "(a?){500}a{500}b"])
    assert.equal(compilePattern(source, false, false)(Buffer.from(`${"a".repeat(5000)}!`)), false);
});

test("a pattern past a limit is refused by that limit", () => {
  assert.match(compilePattern("a{1001}"), /limit of 1000/);
  assert.match(compilePattern("((a{999}){999}){999}"), /limit of 20000 steps/);
  assert.match(compilePattern("(".repeat(100_000)), /limit of 500/);
});
