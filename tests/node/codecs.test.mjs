import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { flamelet, json } from "../support/command.mjs";
import { importSource } from "../support/source.mjs";

const { unpacked } = await importSource("web/codecs/unpack.ts");
const inflaters = {
  browser: (await importSource("web/codecs/gunzip.ts")).gunzip,
  Node: (await importSource("web/node/gunzip.ts")).gunzip,
};

/** Returns the text that the core would be fed, and the warnings, if the bytes arrived in chunks of this size. */
async function read(bytes, chunkSize, gunzip) {
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
  }
  const [parts, warnings] = [[], []];
  const warn = (code, _, count) => warnings.push(`${code} ${count}`);
  for await (const part of await unpacked(chunks(), { gunzip, warn })) parts.push(part);
  return [Buffer.concat(parts).toString(), ...warnings];
}

const [first, second] = [gzipSync("a 1\nb"), gzipSync(" 2\n")];
const padding = Buffer.alloc(100);
const CHUNK_SIZES = [1, 7, first.length, first.length + 1, 1e6];

for (const [platform, gunzip] of Object.entries(inflaters)) {
  test(`${platform}: gzip members and trailing padding are read, wherever the chunks end`, async () => {
    for (const size of CHUNK_SIZES) {
      for (const parts of [
        [first, gzipSync(""), second],
        [first, second, padding],
      ])
        assert.deepEqual(await read(Buffer.concat(parts), size, gunzip), ["a 1\nb 2\n"]);
    }
    const long = "main;work 1\n".repeat(2 ** 18);
    assert.deepEqual(await read(gzipSync(long), 1e6, gunzip), [long]);
  });

  test(`${platform}: gzip that is cut short, damaged or followed by other data is refused`, async () => {
    const wrongChecksum = Buffer.from(second);
    wrongChecksum[second.length - 6] ^= 1;
    for (const size of CHUNK_SIZES) {
      for (const rest of [
        [second.subarray(0, 1)],
        [second.subarray(0, -1)],
        [wrongChecksum],
        [Buffer.from("c 4\n")],
        [padding, second],
      ])
        await assert.rejects(read(Buffer.concat([first, ...rest]), size, gunzip), /gzip data is damaged or cut short/);
    }
  });
}

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test("UTF-16 with a byte-order mark is decoded, wherever the chunks end", async () => {
  const text = "é;🔥 1\r\né 2\n".repeat(100);
  for (const size of CHUNK_SIZES) {
    for (const bytes of [utf16(text), utf16(text).swap16(), gzipSync(utf16(text))])
      assert.deepEqual(await read(bytes, size, inflaters.Node), [text]);
  }
});

test("invalid UTF-16 is replaced and counted in a warning, and a last half of a character is dropped", () => {
  const input = utf16("a\ud800;b\udc00 1\nc 2\n🔥").subarray(0, -1);
  assert.deepEqual(
    json(["info", "-"], input).warnings.map(({ code, count }) => [code, count]),
    [
      ["invalid-utf16", 2],
      ["truncated", 1],
    ],
  );
  assert.deepEqual(
    json(["top", "-"], input).functions.map(({ name }) => name),
    ["c", "b\ufffd", "a\ufffd"],
  );
});

test("UTF-16 without a byte-order mark is refused, with the way to convert it", () => {
  for (const text of ["main;a 1\n", '{"resourceSpans": []}']) {
    for (const input of [Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()])
      assert.match(flamelet(["info", "-"], input).stderr, /UTF-16 text without a byte-order mark.*iconv/);
  }
});

test("bytes that are not UTF-8 are replaced, and counted in a warning that shows the first", () => {
  const name = "gr\xf6\xdfe";
  for (const text of [`${name} 1\n`, `[${" ".repeat(200)}{"ph":"X","pid":1,"ts":0,"dur":1,"name":"${name}"}]`]) {
    const input = Buffer.from(text, "latin1");
    assert.equal(json(["top", "-"], input).functions[0].name, "gr\ufffd\ufffde");
    const [{ code, count, message }] = json(["info", "-"], input).warnings;
    assert.deepEqual([code, count], ["invalid-utf8", 2]);
    assert.match(message, /not valid UTF-8.* 0xf6 in ".*gr\ufffd\ufffde/);
  }
});
