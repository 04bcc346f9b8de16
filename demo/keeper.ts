import type { ViewState } from "../web/core/types.ts";
import { messageOf } from "../web/engine/errors.ts";
import { RemoteEngine } from "../web/engine/remote-engine.ts";
import { exportOf } from "../web/share/exports.ts";
import { titleOfFiles } from "../web/share/titles.ts";
import { supplierOf } from "../web/sources/source-text.ts";
import { openingState } from "../web/state/opening-state.ts";
import { newId } from "../web/viewer/common/history.ts";
import { oneAtATime } from "../web/viewer/common/one-at-a-time.ts";
import { type OpenFiles, sizeOf } from "../web/viewer/common/steps.ts";
import type { FlameletViewer } from "../web/viewer/shell/viewer.ts";
import { isKeeping, keep, keepView, type RecentFile, snapshotOf } from "./recent-files.ts";

/** Making the snapshot takes reading the files once more, in as much memory again. */
const LARGEST_KEPT_MB = 250;

/** Where the page got files from. */
export interface Origin {
  /** For those from the store. */
  id?: string;
  /** For those from a link: the parameters of its hash that name them. */
  parameters?: [string, string][];
}

/** Keeps whatever the viewer shows among the recent files, with its latest view, and brings one back. */
export class Keeper {
  private readonly ids = new WeakMap<OpenFiles, string>();
  /** For the files that have been seen: the folder of source that they were kept with. */
  private readonly folders = new WeakMap<OpenFiles, unknown>();
  private keptView: ViewState | undefined;

  constructor(
    private readonly viewer: FlameletViewer,
    private readonly changed: () => void,
  ) {
    viewer.addController({ hostUpdated: () => viewer.status === "ready" && this.catchUp() });
  }

  idOf(files: OpenFiles): string {
    const id = this.ids.get(files) ?? (files.origin as Origin | undefined)?.id ?? newId();
    this.ids.set(files, id);
    return id;
  }

  /** False if its data is gone. */
  async restore(
    file: RecentFile,
    view: ViewState | undefined,
    isUndoable: boolean,
    id = file.ids.at(-1),
  ): Promise<boolean> {
    const data = await snapshotOf(file).catch(() => undefined);
    if (!data) return false;
    this.viewer.focus();
    this.viewer.workspace.wanted = view ?? file.view;
    await this.viewer.read([{ name: file.name, data }], 0, { isUndoable, origin: { id } });
    return true;
  }

  private catchUp(): void {
    const { workspace, sourceDock } = this.viewer;
    const { files, shown } = workspace;
    const { folder } = sourceDock.shelf;
    if (!shown) return;
    if (!this.folders.has(files) && (files.origin as Origin | undefined)?.id) this.folders.set(files, folder);
    if (!this.folders.has(files) || (shown.summary.hasLines && this.folders.get(files) !== folder)) {
      this.folders.set(files, folder);
      if (isKeeping()) void this.keepFiles().then(this.keepLatestView).then(this.changed);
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

  /** In a worker of its own, so that the viewer's goes on answering. */
  private async keepFiles(): Promise<void> {
    const { workspace, sourceDock } = this.viewer;
    const { files, state } = workspace;
    const { folder } = sourceDock.shelf;
    const engine = new RemoteEngine();
    try {
      if (sizeOf(files.sources) > LARGEST_KEPT_MB * 1e6) throw new Error(`It is over ${LARGEST_KEPT_MB} MB.`);
      const summary = await engine.call("open", files.sources, files.baseCount);
      const { title, note } = summary.header ?? {};
      const supply = folder && supplierOf(folder, engine);
      const wishes = {
        title,
        note,
        withSource: summary.hasLines && (summary.hasSource || folder !== undefined),
        supply,
      };
      const snapshot = await exportOf(engine, "snapshot", openingState(summary), wishes);
      if (isKeeping()) await keep(this.idOf(files), titleOfFiles(summary), snapshot, state);
    } catch (fault) {
      const text = `This file will not come back after a reload. ${messageOf(fault)}`;
      if (workspace.files === files) workspace.setNotice(`${workspace.notice?.text ?? ""} ${text}`.trim());
    } finally {
      engine.dispose();
    }
  }
}
