// The page's address: `#src=URL&base=URL` for files to fetch, `#data=` for a file in the link itself, and `#file=`, which
// names what a `#view=` is of.
import { snapshotInLink } from "../web/share/link.ts";
import { titleOfFiles } from "../web/share/titles.ts";
import { type EntryKeeper, viewInUrl } from "../web/viewer/shell/url-state.ts";
import type { FlameletViewer } from "../web/viewer/shell/viewer.ts";
import type { Keeper, Origin } from "./keeper.ts";
import { recentFiles } from "./recent-files.ts";

const OF_FILES = ["src", "base", "data"];

const inHash = () => new URLSearchParams(location.hash.slice(1));
const namingFiles = (parameters: URLSearchParams) => [...parameters].filter(([name]) => OF_FILES.includes(name));

export class Address implements EntryKeeper {
  /** `prompt` is where it says which file a link needs. */
  constructor(
    private readonly viewer: FlameletViewer,
    private readonly keeper: Keeper,
    private readonly prompt: HTMLElement,
  ) {
    viewer.url.keeper = this;
    viewer.linkBase = location.href.replace(/#.*/, "");
    viewer.addEventListener("load", () => {
      prompt.hidden = true;
    });
  }

  private get origin(): Origin | undefined {
    return this.viewer.workspace.files.origin;
  }

  describe(parameters: URLSearchParams): object {
    const { shown, files } = this.viewer.workspace;
    const title = shown && titleOfFiles(shown.summary);
    document.title = title ? `${shown.summary.header?.title || title} · Flamelet` : "Flamelet";
    for (const name of [...OF_FILES, "file"]) parameters.delete(name);
    if (title) parameters.set("file", title);
    for (const [name, value] of this.origin?.parameters ?? []) parameters.append(name, value);
    return { flameletKept: shown && this.keeper.idOf(files) };
  }

  follow(): boolean {
    const { shown, files } = this.viewer.workspace;
    const [named, file, id] = [namingFiles(inHash()), inHash().get("file"), history.state?.flameletKept];
    let isOpen = shown !== undefined && (file === null || file === titleOfFiles(shown.summary));
    if (history.state?.flameletStep) isOpen &&= id === this.keeper.idOf(files);
    else if (named.length > 0) isOpen &&= String(named) === String(this.origin?.parameters);
    if (!isOpen) void this.open();
    return !isOpen;
  }

  /** Opens the files that the address is of, or else says which to drop. */
  async open(): Promise<void> {
    const { viewer } = this;
    const parameters = inHash();
    const [file, view, id] = [parameters.get("file"), viewInUrl(), history.state?.flameletKept];
    await viewer.url.arriving(async () => {
      if (parameters.has("src") || parameters.has("data")) return this.openLink(parameters);
      const recent = id && (await recentFiles()).find(({ ids }) => ids.includes(id));
      if (recent && (await this.keeper.restore(recent, view, false, id))) return;
      // An entry with no view was written when a file was closed.
      if (!view) return viewer.workspace.shown && viewer.workspace.close();
      const text = `This link has a view of ${file ?? "a file"}, but not its data. Drop that file here to see the view.`;
      viewer.url.awaitFile();
      if (viewer.workspace.shown) viewer.workspace.setNotice(text);
      Object.assign(this.prompt, { textContent: text, hidden: viewer.workspace.shown !== undefined });
    });
  }

  private async openLink(parameters: URLSearchParams): Promise<void> {
    const { viewer } = this;
    const [base, data] = [parameters.getAll("base"), parameters.get("data")];
    const view = viewInUrl();
    const wishes = { origin: { parameters: namingFiles(parameters) }, isUndoable: true };
    const snapshot = data === null ? undefined : await snapshotInLink(data);
    if (data !== null && !snapshot)
      return viewer.workspace.setFault(
        "The data in this link is cut short or damaged. Ask for the link again, or for a report.",
      );
    viewer.workspace.wanted = view;
    if (snapshot) await viewer.read([{ name: parameters.get("file") ?? "link", data: snapshot }], 0, wishes);
    else await viewer.read([...base, ...parameters.getAll("src")], base.length, wishes);
  }
}
