// Folders that are dropped on a page, or picked in it.
import { asInputError } from "../codecs/chunks.ts";
import { refuseTooManyEntries } from "../codecs/limits.ts";
import { naming } from "../engine/errors.ts";
import { FileSet } from "../engine/file-set.ts";
import { comparePaths } from "./path-order.ts";

type Listing = { path: string; file: File }[];

/** A folder that is listed only when it is opened, so that the listing can fail or be cancelled like any load. */
export class WebFolder {
  constructor(
    readonly name: string,
    private readonly list: (signal?: AbortSignal) => Promise<Listing>,
  ) {}

  files(signal?: AbortSignal): Promise<FileSet> {
    return naming(this.name, async () => {
      const listing = await this.list(signal).catch((fault) => {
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

/** A dropped file or folder, in either of the browser's two interfaces. */
type Entry = { name: string; file(): Promise<File> } | { name: string; children(): AsyncIterable<Entry> };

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
      return new WebFolder(entry.name, async (signal) =>
        walk(handle ? fromHandle(await handle) : fromEntry(entry), signal),
      );
    },
  );
}

/** The folder whose files an `<input webkitdirectory>` gives. */
export function folderOf(files: readonly File[]): WebFolder {
  const listing = files.map((file) => ({ path: file.webkitRelativePath, file }));
  return new WebFolder(listing[0]?.path.split("/")[0] ?? "The folder", async () => {
    // A path's prefixes are the subfolders that lead to the file, and the file.
    const prefixes = (names: string[]) => names.map((_, index) => names.slice(0, index + 1).join("/"));
    refuseTooManyEntries(new Set(listing.flatMap(({ path }) => prefixes(path.split("/").slice(1)))).size);
    return listing;
  });
}
