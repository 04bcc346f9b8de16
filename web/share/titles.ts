// What to call the open files: in the toolbar, a tab, a link, and the name of a saved file.
import type { Comparison, Summary } from "../core/types.ts";
import { withoutFolders } from "./exports.ts";

const withoutExtensions = (name: string) => name.replace(/(\.[a-z]{2,10}){1,3}(?=$| and \d+ more$)/i, "");
const folderOf = (path: string) => withoutFolders(path.replace(/[/\\]?[^/\\]*$/, ""));

/** The names of the two sides, if they are files. A side is named by its folder if that tells more. */
function sideNames(compare: Comparison | null | undefined): string[] | undefined {
  const [base = [], next = []] = [compare?.base.files, compare?.new.files];
  if (base.length === 0 || next.length === 0) return undefined;
  const nameOf = ([first = "", ...more]: readonly string[], others: readonly string[]) => {
    const folder = folderOf(first);
    const isOwnFolder = more.every((path) => folderOf(path) === folder) && !others.map(folderOf).includes(folder);
    if (folder && isOwnFolder && (more.length > 0 || others.map(withoutFolders).includes(withoutFolders(first))))
      return folder;
    return withoutFolders(first) + (more.length > 0 ? ` and ${more.length} more` : "");
  };
  return [nameOf(base, next), nameOf(next, base)];
}

/** `before.pb.gz vs after.pb.gz` for files that were opened as two sides, and else the file's own name. */
export function titleOfFiles({ name, baseFiles, comparison }: Summary): string {
  return (baseFiles > 0 && sideNames(comparison)?.join(" vs ")) || withoutFolders(name);
}

/** The name that a snapshot was made from, or the title. */
export function originalTitle(summary: Summary, compare: Comparison | null): string {
  return sideNames(compare)?.join(" vs ") ?? withoutFolders(summary.header?.name ?? summary.name);
}

/** For a saved file, without an extension. */
export function stemFor(summary: Summary, compare: Comparison | null): string {
  return (sideNames(compare) ?? [originalTitle(summary, null)]).map(withoutExtensions).join(" vs ");
}
