import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { FlameletError, messageOf } from "../engine/errors.ts";
import { MOST_ENTRIES, tooManyEntries } from "./archives.ts";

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
      if (paths.length + folders.length > MOST_ENTRIES + 1) throw tooManyEntries();
    }
  } catch (fault) {
    throw new FlameletError("bad-input", `${folder}: ${messageOf(fault)}`);
  }
  return paths.sort(new Intl.Collator("en", { numeric: true }).compare);
}
