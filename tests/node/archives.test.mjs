// zstd, and what is particular to archives. gate.test.mjs has folders and archives as sides.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { open } from "../../dist/lib/node.js";
import { macAttributes, perfData, tarred, zipped, zstdFrame } from "../support/archives.mjs";
import { flamelet, json } from "../support/command.mjs";
import { foldedStacks, zstdFixture } from "../support/files.mjs";

const real = readFileSync(zstdFixture("rideshare.folded.zst"));
const skippable = Buffer.from("\x5a\x2a\x4d\x18\x03\0\0\0abc", "latin1");
const BLOCK = 2 ** 17;

const totalOf = (bytes) => json(["top", "-"], bytes).total;
const warningsOf = (bytes) => json(["info", "-"], bytes).warnings.map(({ message }) => message);

function assertRefused(bytes, message) {
  const { status, stderr } = flamelet(["top", "-"], bytes);
  assert.match(stderr, message);
  assert.equal(status, 1);
}

test("zstd is a layer: alone, around a tar, around and within gzip, and within a zip", async () => {
  assert.deepEqual(json(["top", "-"], real).functions, json(["top", foldedStacks]).functions);
  assert.equal(totalOf(gzipSync(real)), 419);
  assert.equal(totalOf(zstdFrame([gzipSync("a;b 3\n")])), 3);
  assert.equal(totalOf(await zipped([["a.zst", real]])), 419);
  const { stdout, stderr } = flamelet(["top", zstdFixture("runs.tar.zst"), "--json"]);
  assert.equal(JSON.parse(stdout).total, 3);
  assert.match(stderr, /Skipped, .*runs.tar.zst\/README/);
});

test("several frames, empty ones and skippable ones are read, wherever the chunks end", async () => {
  const parts = [skippable, zstdFrame(["a;b 1\na", ";c"]), zstdFrame([""]), skippable, zstdFrame([" 2", 5]), real];
  const bytes = Buffer.concat([...parts, skippable]);
  for (const size of [1, 7, 1e6]) {
    async function* chunks() {
      for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
    }
    assert.equal((await (await open(chunks())).top()).total, 422);
  }
  assert.equal(totalOf(Buffer.concat(Array(20_000).fill(zstdFrame(["a;b 1\n"], 10)))), 20_000);
});

test("zstd that is cut short, damaged or followed by other data is refused", () => {
  const wrongChecksum = Buffer.from(real);
  wrongChecksum[real.length - 1] ^= 1;
  assertRefused(wrongChecksum, /zstd data is damaged .*wrong checksum/);
  for (const size of [4, 8, 500, real.length - 4, real.length - 1])
    assertRefused(real.subarray(0, size), /zstd data is damaged or cut short.*unexpected end of file/);
  assertRefused(Buffer.concat([real, skippable.subarray(0, -1)]), /unexpected end of file/);
  assertRefused(Buffer.concat([real, Buffer.from("a;b 1\n")]), /other data after a frame/);
  assertRefused(Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 1, 0, 7, 1, 0, 0]), /needs a dictionary/);
});

test("a zstd window past its limit is refused in any frame", () => {
  assert.equal(totalOf(zstdFrame(["a;b 1\n"], 27)), 1);
  const oneSegment = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xe0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0]);
  for (const frame of [zstdFrame(["a;b 1\n"], 28), zstdFrame(["a;b 1\n"], 41), oneSegment])
    assertRefused(Buffer.concat([real, frame]), /window of more than the limit of 128 MiB.*zstd -d --long/);
});

/** A tar.zst of a recording and of a file that is skipped, whose blocks after its first are runs. */
async function tarWithFiller(blocks, windowLog) {
  const tar = await tarred([
    ["a", "a;b 1\n"],
    ["filler", Buffer.alloc(BLOCK - 2048, "\0\x01\xff")],
  ]);
  const start = tar.subarray(0, -1024);
  const header = start.subarray(1024, 1536);
  header.write((BLOCK - 2048 + blocks * BLOCK).toString(8).padStart(11, "0"), 124);
  const checksum = header.fill(" ", 148, 156).reduce((sum, byte) => sum + byte);
  header.write(`${checksum.toString(8).padStart(6, "0")}\0`, 148);
  return zstdFrame([start, ...Array(blocks).fill(BLOCK), Buffer.alloc(1024)], windowLog);
}

test("a repetitive profile may shrink 5,000 times with zstd, and a bomb is refused", async () => {
  const repetitive = readFileSync(zstdFixture("repetitive.folded.zst"));
  assert.ok(repetitive.length * 5000 < 100_000 * 1000);
  assert.equal(totalOf(repetitive), 100_000);
  assertRefused(await tarWithFiller(10_000), /more than the limit of 1100 times its size, plus 1 GiB/);
});

test("a frame that declares a size past a limit is refused before it is unpacked", () => {
  function declaring(size, ...rest) {
    const frame = zstdFrame(["a;b 1\n"]);
    const field = Buffer.alloc(8);
    field.writeBigUInt64LE(BigInt(size));
    frame[4] = 0xc0;
    return Buffer.concat([frame.subarray(0, 6), field, frame.subarray(6), ...rest]);
  }
  assertRefused(declaring(2 ** 37), /more than the limit of 64 GiB/);
  assertRefused(declaring(2 ** 31), /more than the limit of 1100 times its size, plus 1 GiB/);
  // A file that is large enough for that size is decoded.
  assertRefused(declaring(2 ** 31, Buffer.alloc(2 ** 20)), /the size is not as declared/);
});

test("a frame is refused once its matches could reach further back than fzstd decodes", async () => {
  assertRefused(await tarWithFiller(520, 26.125), /window of more than 64 MiB, which is the limit if it holds more/);
});

test("an archive's members share its limit on the unpacked size", async () => {
  const member = gzipSync(gzipSync(`a;${"x".repeat(995)} 1\n`.repeat(30_000)));
  const members = (count) => Array.from({ length: count }, (_, index) => [`${index}.gz`, member]);
  for (const pack of [zipped, async (files) => gzipSync(await tarred(files))]) {
    assert.equal(totalOf(await pack(members(2))), 60_000);
    assertRefused(await pack(members(4)), /more than the limit of 1100 times its size, plus 64 MiB/);
  }
});

test("an archive may have 10,000 entries", async () => {
  const files = Array.from({ length: 10_001 }, (_, index) => [`${index}/`, ""]).with(0, ["a", "a;b 1\n"]);
  assert.equal(totalOf(await tarred(files.slice(0, -1))), 1);
  for (const archive of [await tarred(files), readFileSync(zstdFixture("crowded.zip.zst"))])
    assertRefused(archive, /more than the limit of 10000 entries/);
});

test("macOS's attribute files are passed over, and a recording with such a name is not", async () => {
  const files = [
    ["__MACOSX/._a", Buffer.concat([macAttributes, Buffer.alloc(200_000)])],
    ["a", "a;b 1\n"],
    ["._b", "a;b 2\n"],
  ];
  for (const archive of [await zipped(files), await tarred(files)])
    assert.deepEqual([totalOf(archive), warningsOf(archive)], [3, []]);
});

test("empty, encrypted and unsupported archives say what they are", async () => {
  for (const empty of [await zipped([]), await tarred([]), gzipSync(Buffer.alloc(10240))])
    assertRefused(empty, /standard input: It holds no recording/);
  const files = [["a", "a;b 1\n"]];
  for (const zipCrypto of [true, false])
    assertRefused(await zipped(files, { password: "secret", zipCrypto }), /input\/a: The file is encrypted/);
  const bzip2 = await zipped(files, { level: 0 });
  bzip2[8] = bzip2[bzip2.indexOf("PK\x01\x02") + 10] = 12;
  assertRefused(bzip2, /input\/a: The file is compressed with zip method 12/);
});

test("a zip's names are only names", async () => {
  const zip = await zipped([["up/a", "a;b 1\n"]]);
  assert.equal(totalOf(Buffer.from(zip.toString("latin1").replaceAll("up/a", "../a"), "latin1")), 1);
});

test("perf.data and archives within an archive are skipped with advice", async () => {
  const others = [
    ["perf.data", perfData],
    ["inner.zip", await zipped([["b", "a;b 2\n"]])],
  ];
  const [advice, list] = warningsOf(await tarred([["a", "a;b 1\n"], ...others]));
  assert.match(advice, /input\/perf.data was skipped.*perf script -i .*input\/inner.zip was skipped. This is a zip/);
  assert.match(list, /^Skipped, .*perf.data, .*inner.zip/);
  assertRefused(await tarred(others), /It holds no recording.*perf.data was skipped.*perf script -i/);
});
