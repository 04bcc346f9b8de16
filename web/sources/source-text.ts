// Finds and reads the source files that a profile names. The core decides which file is which.
import { InputError } from "../codecs/chunks.ts";
import { utf16EncodingOf } from "../codecs/text.ts";
import type { SourceResolver } from "../contract/types.ts";
import type { SourceMatch, SuppliedSource } from "../core/types.ts";
import type { Connection, Entry } from "../engine/connection.ts";
import { messageOf } from "../engine/errors.ts";

const LARGEST_FILE_MIB = 16;
const MOST_ENTRIES = 500_000;

type Asked = Pick<Connection, "call">;

/** The files under a folder, by their paths within it. Hidden files are left out, since they hold secrets and no code. */
async function filesUnder(root: Entry): Promise<Map<string, () => Promise<Blob>>> {
  const files = new Map<string, () => Promise<Blob>>();
  const folders = [{ path: "", entry: root }];
  for (const { path, entry } of folders) {
    try {
      for await (const child of "children" in entry ? entry.children() : []) {
        if ("file" in child && !child.name.startsWith(".")) files.set(path + child.name, child.file);
        if ("children" in child && child.name !== ".git") folders.push({ path: `${path}${child.name}/`, entry: child });
      }
    } catch (fault) {
      // A subfolder that cannot be listed only has no matches.
      if (entry === root) throw new InputError(`The folder could not be read (${messageOf(fault)}).`);
    }
    if (files.size + folders.length > MOST_ENTRIES)
      throw new InputError(`It has more than the limit of ${MOST_ENTRIES} entries. Give a folder within it.`);
  }
  return files;
}

/** A folder of source. Only files that its own listing has are read, so no recorded path can lead out of it. */
export class SourceFolder {
  private listing: ReturnType<typeof filesUnder> | undefined;

  constructor(private readonly root: Entry) {}

  get name(): string {
    return this.root.name;
  }

  private files(): ReturnType<typeof filesUnder> {
    this.listing ??= filesUnder(this.root);
    return this.listing;
  }

  async paths(): Promise<string[]> {
    return [...(await this.files()).keys()].sort();
  }

  async matches(connection: Asked): Promise<SourceMatch[]> {
    return connection.call("matchSources", await this.paths());
  }

  /** The maps of the scripts that the open profile names. */
  async maps(connection: Asked): Promise<File[]> {
    const scripts = (await this.paths()).flatMap((path) => (path.endsWith(".map") ? path.slice(0, -4) : []));
    const matched = new Set((await connection.call("matchSources", scripts)).map(({ path }) => `${path}.map`));
    const files = [...(await this.files())].filter(([path]) => matched.has(path));
    return Promise.all(files.map(async ([path, file]) => new File([await file()], `${this.name}/${path}`)));
  }

  async read(path: string): Promise<string> {
    const file = (await (await this.files()).get(path)?.()) ?? new Blob();
    if (file.size > LARGEST_FILE_MIB * 2 ** 20)
      throw new Error(`It is larger than the limit of ${LARGEST_FILE_MIB} MiB.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    return new TextDecoder(utf16EncodingOf(bytes)).decode(bytes);
  }
}

/** Gives the text of those of the recorded files that it has. */
export type SourceSupplier = (files: readonly string[]) => Promise<SuppliedSource[]>;

async function supplied(match: SourceMatch, read: () => ReturnType<SourceResolver>): Promise<SuppliedSource[]> {
  try {
    const text = await read();
    return typeof text === "string" ? [{ ...match, text, fault: "" }] : [];
  } catch (fault) {
    return [{ ...match, text: "", fault: messageOf(fault) }];
  }
}

/** It is good for as long as the connection has the same files open. */
export function supplierOf(from: SourceFolder | SourceResolver, connection: Asked): SourceSupplier {
  let matches: Promise<SourceMatch[]> | undefined;
  return async (files) => {
    const sources: SuppliedSource[] = [];
    if (from instanceof SourceFolder) {
      const wanted = new Set(files);
      matches ??= from.matches(connection);
      for (const match of await matches)
        if (wanted.has(match.file)) sources.push(...(await supplied(match, () => from.read(match.path))));
    } else {
      for (const file of files)
        sources.push(...(await supplied({ file, path: "", others: [], isByNameOnly: false }, () => from(file))));
    }
    return sources;
  };
}
