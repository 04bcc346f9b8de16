import type { Summary, ViewState } from "../web/core/types.ts";
import { messageOf } from "../web/engine/errors.ts";
import { type Stored, sizeOf } from "../web/engine/file-set.ts";
import { RemoteEngine } from "../web/engine/remote-engine.ts";
import { exportOf } from "../web/share/exports.ts";
import { titleOfFiles } from "../web/share/titles.ts";
import { type SourceFolder, supplierOf } from "../web/sources/source-text.ts";
import { openingState } from "../web/state/opening-state.ts";
import { newId } from "../web/viewer/common/history.ts";
import { oneAtATime } from "../web/viewer/common/one-at-a-time.ts";
import type { OpenFiles } from "../web/viewer/common/steps.ts";
import { PASTED_TEXT } from "../web/viewer/shell/file-intake.ts";
import type { FlameletViewer } from "../web/viewer/shell/viewer.ts";
import { isKeeping, keep, keepView, type RecentFile, type Snapshot, snapshotsOf } from "./recent-files.ts";

/** Making the snapshot takes reading the files once more, in as much memory again. */
const LARGEST_KEPT_MB = 250;

/** Where the page got files from. */
export interface Origin {
  /** For those from the store. */
  id?: string | undefined;
  /** For those from a link: the parameters of its hash that name them. */
  parameters?: [string, string][];
}

/** For a file that an entry of the browser's history is of. */
interface Arrival {
  view: ViewState | undefined;
  origin: Origin;
  signal: AbortSignal;
}

/** In a worker of its own, so that the viewer's goes on answering. */
async function snapshotOf(sources: readonly Stored[], folder?: SourceFolder): Promise<Snapshot> {
  const engine = new RemoteEngine();
  try {
    const summary = await engine.call("open", sources, 0);
    const { title, note } = summary.header ?? {};
    const withSource = summary.hasLines && (summary.hasSource || folder !== undefined);
    const wishes = { title, note, withSource, supply: folder && supplierOf(folder, engine) };
    return { name: summary.name, data: await exportOf(engine, "snapshot", openingState(summary), wishes) };
  } finally {
    engine.dispose();
  }
}

/** A paste by mistake must not push a real file out of the list. */
const isStrayText = ({ name, warnings }: Summary) =>
  name === PASTED_TEXT && warnings.some(({ code }) => code === "doubtful-format");

/** Keeps whatever the viewer shows among the recent files, with its latest view, and brings one back. */
export class Keeper {
  private readonly ids = new WeakMap<OpenFiles, string>();
  /** For the files that have been kept: the folder of source that they were kept with. */
  private folders = new WeakMap<OpenFiles, SourceFolder | undefined>();
  private restored = new WeakSet<object>();
  private keptView: ViewState | undefined;

  constructor(
    private readonly viewer: FlameletViewer,
    private readonly changed: () => void,
  ) {
    viewer.addController({ hostUpdated: () => viewer.status === "ready" && isKeeping() && this.catchUp() });
  }

  idOf(files: OpenFiles): string {
    const id = this.ids.get(files) ?? (files.origin as Origin | undefined)?.id ?? newId();
    this.ids.set(files, id);
    return id;
  }

  /** False if its data is gone. */
  async restore(file: RecentFile, arrival?: Arrival): Promise<boolean> {
    const snapshots = await snapshotsOf(file).catch(() => undefined);
    if (!snapshots || arrival?.signal.aborted) return false;
    const { view = file.view, origin = { id: file.ids.at(-1) } } = arrival ?? {};
    this.restored.add(origin);
    this.viewer.focus();
    this.viewer.workspace.wanted = view;
    await this.viewer.read(snapshots, snapshots.length - 1, { isUndoable: !arrival, origin });
    return true;
  }

  /** After files have been forgotten, one that undo brings back is kept anew. */
  startOver(): void {
    [this.folders, this.restored] = [new WeakMap(), new WeakSet()];
  }

  private catchUp(): void {
    const { workspace, sourceDock } = this.viewer;
    const { files, shown } = workspace;
    const { folder } = sourceDock.shelf;
    if (!shown || isStrayText(shown.summary)) return;
    if (!this.folders.has(files) && files.origin && this.restored.has(files.origin)) this.folders.set(files, folder);
    if (!this.folders.has(files) || (shown.summary.hasLines && this.folders.get(files) !== folder)) {
      this.folders.set(files, folder);
      void this.keepFiles(titleOfFiles(shown.summary), folder).then(this.keepLatestView).then(this.changed);
    } else if (shown.state !== this.keptView) {
      void this.keepLatestView();
    }
  }

  private readonly keepLatestView = oneAtATime(async () => {
    const { files, shown } = this.viewer.workspace;
    this.keptView = shown?.state;
    // The view is in the address too, so losing it here loses little.
    if (shown && isKeeping()) await keepView(this.idOf(files), shown.state).catch(() => {});
  });

  /** The two sides of a comparison stay apart, so that ending it still closes the base. */
  private async keepFiles(name: string, folder: SourceFolder | undefined): Promise<void> {
    const { workspace } = this.viewer;
    const { files, state } = workspace;
    try {
      if (sizeOf(files.sources) > LARGEST_KEPT_MB * 1e6) throw new Error(`It is over ${LARGEST_KEPT_MB} MB.`);
      const base = files.baseCount > 0 ? [await snapshotOf(files.sources.slice(0, files.baseCount))] : [];
      const snapshots = [...base, await snapshotOf(files.sources.slice(files.baseCount), folder)];
      if (isKeeping()) await keep(this.idOf(files), name, snapshots, state);
    } catch (fault) {
      const text = `This file will not come back after a reload. ${messageOf(fault)}`;
      if (workspace.files === files) workspace.setNotice(`${workspace.notice?.text ?? ""} ${text}`.trim());
    }
  }
}
