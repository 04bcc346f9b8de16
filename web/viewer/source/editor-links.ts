// Links that open a line in an editor on this machine.

export interface EditorTarget {
  /** As the profile has it. */
  recorded: string;
  /** Within the folder of source, if it was found there. */
  relative: string;
  folderName: string;
  /** Where the user says that the project is. A browser does not tell. */
  root: string;
  line: number;
}

const products: [RegExp, string][] = [
  [/\.go$/, "goland"],
  [/\.py$/, "pycharm"],
  [/\.[cm]?[jt]sx?$/, "web-storm"],
  [/\.rb$/, "rubymine"],
  [/\.php$/, "php-storm"],
  [/\.(c|cc|cpp|cxx|h|hpp)$/, "clion"],
];

const partsOf = (path: string) => path.split(/[/\\]/).filter(Boolean);
const isAbsolute = (path: string) => /^([/\\]|[a-z]:[/\\])/i.test(path);

/** The path within the project, if that is known. */
function withinProject({ recorded, relative, root }: EditorTarget): string[] | undefined {
  if (relative) return partsOf(relative);
  const bundled = /^webpack:\/\/[^/]*\/(?:\.\/)?(.*)/.exec(recorded)?.[1];
  if (bundled) return partsOf(bundled);
  const parts = partsOf(recorded);
  const start = parts.lastIndexOf(partsOf(root).at(-1) ?? "");
  if (start >= 0) return parts.slice(start + 1);
  // Go starts a path with its module's, such as `example.com/shop`, which is no folder.
  const isOfModule = /^[^/]+\.[^/]+\/.*\.go$/.test(recorded);
  return isAbsolute(recorded) || recorded.includes(":") || isOfModule ? undefined : parts;
}

/** Undefined if the file's place on this machine is not known. Slashes are single, so the path names no host. */
export function vsCodeLink(target: EditorTarget): string | undefined {
  const { recorded, root, line } = target;
  const within = withinProject(target);
  const parts = root && within ? [...partsOf(root), ...within] : isAbsolute(recorded) && partsOf(recorded);
  const encoded = (part: string, index: number) =>
    index === 0 && /^[a-z]:$/i.test(part) ? part : encodeURIComponent(part);
  return parts ? `vscode://file/${parts.map(encoded).join("/")}:${line}` : undefined;
}

/** For the JetBrains Toolbox, which finds a project by its name and counts lines from 0. */
export function jetBrainsLink(target: EditorTarget): string | undefined {
  const within = withinProject(target);
  const project = partsOf(target.root).at(-1) ?? target.folderName;
  if (!within || !project) return undefined;
  const [, product = "idea"] = products.find(([extension]) => extension.test(target.recorded)) ?? [];
  const path = within.map(encodeURIComponent).join("/");
  return `jetbrains://${product}/navigate/reference?project=${encodeURIComponent(project)}&path=${path}:${target.line - 1}`;
}
