// Folders that are dropped on a page, or picked in it.
import { asInputError } from "../codecs/chunks.ts";
import { refuseTooManyEntries } from "../codecs/limits.ts";
import type { Entry } from "../engine/connection.ts";
import { naming } from "../engine/errors.ts";
import { FileSet } from "../engine/file-set.ts";
import { comparePaths } from "./path-order.ts";
import { SourceFolder } from "./source-text.ts";

type Listing = { path: string; file: Blob }[];

/** A folder that is listed only when it is opened, so that the listing can fail or be cancelled like any load. */
export class WebFolder {
  /** The same folder, as one of source. */
  readonly source: SourceFolder;

  constructor(
    readonly name: string,
    private readonly children: () => AsyncIterable<Entry>,
  ) {
    this.source = new SourceFolder({ name, children });
  }

  files(signal?: AbortSignal): Promise<FileSet> {
    return naming(this.name, async () => {
      const listing = await walk({ name: this.name, children: this.children }, signal).catch((fault) => {
        throw asInputError(fault, (cause) => `The folder could not be read (${cause}).`);
      });
      listing.sort((one, other) => comparePaths(one.path, other.path));
      // Wrapping a file to rename it copies nothing.
      const files = listing.map(({ path, file }) => new File([file], path));
      return new FileSet(this.name, files);
    });
  }
}

/** What a user can drop, paste or pick. */
export type Picked = File | WebFolder;

function fromEntry(entry: FileSystemEntry): Entry {
  const { name } = entry;
  if (entry.isFile)
    return { name, file: () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) };
  async function* children(): AsyncIterable<Entry> {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // Each call gives only some of the entries.
    const more = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let some = await more(); some.length > 0; some = await more()) yield* some.map(fromEntry);
  }
  return { name, children };
}

type Handle = FileSystemFileHandle | FileSystemDirectoryHandle;

function fromHandle(handle: Handle): Entry {
  const { name } = handle;
  if (handle.kind === "file") return { name, file: () => handle.getFile() };
  const folder = handle;
  async function* children(): AsyncIterable<Entry> {
    for await (const child of folder.values()) yield fromHandle(child);
  }
  return { name, children };
}

async function walk(root: Entry, signal?: AbortSignal): Promise<Listing> {
  const found = [{ path: root.name, entry: root }];
  for (const { path, entry } of found) {
    if (!("children" in entry)) continue;
    for await (const child of entry.children()) {
      signal?.throwIfAborted();
      found.push({ path: `${path}/${child.name}`, entry: child });
      refuseTooManyEntries(found.length - 1);
    }
  }
  return Promise.all(
    found.flatMap(({ path, entry }) => ("file" in entry ? entry.file().then((file) => ({ path, file })) : [])),
  );
}

/** Must be called during the drop or the paste, since the browser empties the transfer afterwards. */
export function pickedIn(transfer: DataTransfer | null): Picked[] {
  return [...(transfer?.items ?? [])].flatMap(
    (item: DataTransferItem & { getAsFileSystemHandle?(): Promise<Handle> }): Picked | [] => {
      const entry = item.webkitGetAsEntry();
      if (!entry?.isDirectory) return item.getAsFile() ?? [];
      // Chromium cannot list an entry for a page on file://. It can list a handle, which other browsers lack.
      const handle = location.protocol === "file:" ? item.getAsFileSystemHandle?.() : undefined;
      return new WebFolder(entry.name, async function* () {
        const folder = handle ? fromHandle(await handle) : fromEntry(entry);
        if ("children" in folder) yield* folder.children();
      });
    },
  );
}

/** The entries at one depth of some files' paths. */
async function* entriesOf(files: readonly File[], depth: number): AsyncIterable<Entry> {
  const folders = new Map<string, File[]>();
  for (const file of files) {
    const [name = "", ...below] = file.webkitRelativePath.split("/").slice(depth);
    if (below.length === 0) yield { name, file: async () => file };
    else if (!folders.get(name)?.push(file)) folders.set(name, [file]);
  }
  for (const [name, within] of folders) yield { name, children: () => entriesOf(within, depth + 1) };
}

/** The folder whose files an `<input webkitdirectory>` gives. */
export function folderOf(files: readonly File[]): WebFolder {
  return new WebFolder(files[0]?.webkitRelativePath.split("/")[0] ?? "The folder", () => entriesOf(files, 1));
}
