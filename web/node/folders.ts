import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { refuseTooManyEntries } from "../codecs/limits.ts";
import { FlameletError, messageOf } from "../engine/errors.ts";
import { comparePaths } from "../sources/path-order.ts";

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false; // reading it will give the reason
  }
}

/** The paths of all that is in a folder and its subfolders, with numbers in order. Undefined if it is no folder. */
export function pathsIn(folder: string): string[] | undefined {
  if (!isFolder(folder)) return undefined;
  const paths: string[] = [];
  const folders = [folder];
  try {
    // A link to a folder is not followed, since it may lead in a circle.
    for (const next of folders) {
      for (const entry of readdirSync(next, { withFileTypes: true }))
        (entry.isDirectory() ? folders : paths).push(join(next, entry.name));
      refuseTooManyEntries(paths.length + folders.length - 1);
    }
  } catch (fault) {
    throw new FlameletError("bad-input", `${folder}: ${messageOf(fault)}`);
  }
  return paths.sort(comparePaths);
}
