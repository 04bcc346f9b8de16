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
    viewer.addController({ hostUpdated: () => this.nameTab() });
  }

  private get origin(): Origin | undefined {
    return this.viewer.workspace.files.origin;
  }

  private get title(): string | undefined {
    const { shown } = this.viewer.workspace;
    return shown && titleOfFiles(shown.summary);
  }

  private nameTab(): void {
    const name = this.viewer.workspace.shown?.summary.header?.title || this.title;
    const title = name ? `${name} · Flamelet` : "Flamelet";
    if (document.title !== title) document.title = title;
  }

  describe(parameters: URLSearchParams): object {
    const { shown, files } = this.viewer.workspace;
    for (const name of [...OF_FILES, "file"]) parameters.delete(name);
    if (this.title) parameters.set("file", this.title);
    for (const [name, value] of this.origin?.parameters ?? []) parameters.append(name, value);
    return { flameletKept: shown && this.keeper.idOf(files) };
  }

  otherFile(): string | undefined {
    const file = inHash().get("file") ?? undefined;
    return file === this.title ? undefined : file;
  }

  follow(): boolean {
    const { shown, files } = this.viewer.workspace;
    const named = namingFiles(inHash());
    let isOpen = shown !== undefined && this.otherFile() === undefined;
    if (history.state?.flameletStep) isOpen &&= history.state.flameletKept === this.keeper.idOf(files);
    else if (named.length > 0) isOpen &&= String(named) === String(this.origin?.parameters);
    if (!isOpen) void this.open();
    return !isOpen;
  }

  /** Opens the files that the address is of, or else says which to drop. */
  open(): Promise<void> {
    const { viewer } = this;
    const parameters = inHash();
    const [view, id] = [viewInUrl(), history.state?.flameletKept];
    return viewer.url.arriving(async (signal) => {
      // A `src` is fetched again, since a reload is how to get its latest data.
      const recent = id && !parameters.has("src") && (await recentFiles()).find(({ ids }) => ids.includes(id));
      const origin = { id, parameters: namingFiles(parameters) };
      if ((recent && (await this.keeper.restore(recent, { view, origin, signal }))) || signal.aborted) return;
      if (parameters.has("src") || parameters.has("data")) return this.openLink(parameters, signal);
      // An entry with no view was written when a file was closed.
      if (view) this.askFor(parameters.get("file") ?? "a file", id !== undefined);
      else if (viewer.workspace.shown) viewer.workspace.close();
    });
  }

  private askFor(file: string, wasOpen: boolean): void {
    const { url, workspace } = this.viewer;
    const text = wasOpen
      ? `This browser has not kept ${file}. Drop it here again to get your view back.`
      : `This link has a view of ${file}, but not its data. Drop that file here to see the view.`;
    url.awaitFile();
    if (workspace.shown) workspace.setNotice(text);
    Object.assign(this.prompt, { textContent: text, hidden: workspace.shown !== undefined });
  }

  private async openLink(parameters: URLSearchParams, signal: AbortSignal): Promise<void> {
    const { viewer } = this;
    const [base, data] = [parameters.getAll("base"), parameters.get("data")];
    const wishes = { origin: { parameters: namingFiles(parameters) }, isUndoable: true };
    const snapshot = data === null ? undefined : await snapshotInLink(data);
    if (signal.aborted) return;
    if (data !== null && !snapshot)
      return viewer.workspace.setFault(
        "The data in this link is cut short or damaged. Ask for the link again, or for a report.",
      );
    viewer.workspace.wanted = viewInUrl();
    if (snapshot) await viewer.read([{ name: parameters.get("file") ?? "link", data: snapshot }], 0, wishes);
    else await viewer.read([...base, ...parameters.getAll("src")], base.length, wishes);
  }
}
