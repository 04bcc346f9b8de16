import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "../support/source.mjs";

const { compilePattern } = await importSource("web/engine/patterns.ts");

test("a pattern is matched against UTF-8, with or without case, anywhere or as the whole text", () => {
  const matching = (source, ignoreCase, wholeText) => {
    const matches = compilePattern(source, ignoreCase, wholeText);
    return ["é🔥", "É🔥", "café🔥s", "e", ""].filter((text) => matches(new TextEncoder().encode(text)));
  };
  assert.deepEqual(matching("é.", false, false), ["é🔥", "café🔥s"]);
  assert.deepEqual(matching("é.", true, false), ["é🔥", "É🔥", "café🔥s"]);
  assert.deepEqual(matching("é.", false, true), ["é🔥"]);
  assert.deepEqual(matching("é.", true, true), ["é🔥", "É🔥"]);
  assert.deepEqual(matching("caf|e|", false, true), ["e", ""]);
});

test("patterns that make other engines backtrack for ever get an answer", () => {
  for (const source of ["(a+)+$", "(a|aa)*b", "(.*a){30}b", "(a?){500}a{500}b"])
    assert.equal(compilePattern(source, false, false)(Buffer.from(`${"a".repeat(5000)}!`)), false);
});

test("a pattern that is invalid or past a limit gives a short reason", () => {
  assert.equal(compilePattern("a(?=b)"), "invalid or unsupported Perl syntax: (?=");
  assert.equal(compilePattern("a{1001}"), "invalid repeat count: {1001}");
  assert.equal(compilePattern("((a{999}){999}){999}"), "invalid repeat count: {999}");
  assert.equal(compilePattern("a{1000}".repeat(4000)), "expression too large");
  assert.equal(compilePattern(`${"(".repeat(1001)}a${")".repeat(1001)}`), "expression nests too deeply");
  assert.equal(compilePattern("(".repeat(100_000)), "missing closing )");
});

test("in a batch each text is matched by itself, whether or not all are ASCII", () => {
  for (const first of ["x", "é🔥"]) {
    const texts = [first, "ab", "", "a", "b", "abc"];
    const ends = Uint32Array.from(texts, (_, index) => Buffer.byteLength(texts.slice(0, index + 1).join("")));
    const isMatch = new Uint8Array(texts.length);
    compilePattern("^ab$|^$", false, false).batch(new TextEncoder().encode(texts.join("")), ends, isMatch);
    assert.deepEqual([...isMatch], [0, 1, 1, 0, 0, 0]);
  }
});
