import { promises as fs, openAsBlob } from "node:fs";
import { join, sep } from "node:path";
import type { Entry } from "../engine/connection.ts";

/** A link is followed only to a file, and only within the folder. */
function folderEntry(root: string, path: string, name: string): Entry {
  async function isLinkWithin(link: string): Promise<boolean> {
    const [folder, target] = await Promise.all([fs.realpath(root), fs.realpath(link).catch(() => "")]);
    return target.startsWith(join(folder, sep)) && (await fs.stat(target)).isFile();
  }
  async function* children(): AsyncIterable<Entry> {
    for (const entry of await fs.readdir(path, { withFileTypes: true })) {
      const child = join(path, entry.name);
      if (entry.isDirectory()) yield folderEntry(root, child, entry.name);
      else if (entry.isFile() || (entry.isSymbolicLink() && (await isLinkWithin(child))))
        yield { name: entry.name, file: () => openAsBlob(child) };
    }
  }
  return { name, children };
}

export const folderAt = (path: string) => folderEntry(path, path, path);
