// Makes archives and folders. Files are a list of [name, contents].
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { BlobWriter, Uint8ArrayReader, ZipWriter } from "@zip.js/zip.js";
import { packTar } from "modern-tar";

const bytesOf = (contents) => new Uint8Array(Buffer.from(contents));

export async function zipped(files, options) {
  const zip = new ZipWriter(new BlobWriter(), { useWebWorkers: false, ...options });
  for (const [name, contents] of files) await zip.add(name, new Uint8ArrayReader(bytesOf(contents)));
  return Buffer.from(await (await zip.close()).arrayBuffer());
}

export async function tarred(files) {
  const entryOf = ([name, contents]) => ({ header: { name, size: bytesOf(contents).length }, body: bytesOf(contents) });
  return Buffer.from(await packTar(files.map(entryOf)));
}

export function writeFolder(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, contents] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

/** A zstd frame with no checksum. A block is bytes to store, or a number of line feeds. */
export function zstdFrame(blocks, windowLog = 17) {
  const parts = blocks.flatMap((block, index) => {
    const [type, size, body] = typeof block === "number" ? [1, block, "\n"] : [0, bytesOf(block).length, block];
    const header = Buffer.alloc(3);
    header.writeUIntLE((size << 3) | (type << 1) | Number(index === blocks.length - 1), 0, 3);
    return [header, Buffer.from(body)];
  });
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (windowLog - 10) * 8]), ...parts]);
}

/** The start of what macOS writes as `._NAME`. */
export const macAttributes = Buffer.from("\0\x05\x16\x07\0\x02\0\0Mac OS X        \0\x02");

export const perfData = Buffer.from("PERFILE2h\0\0\0\0\0\0\0");
