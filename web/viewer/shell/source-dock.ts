import type { SourceResolver } from "../../contract/types.ts";
import type { SourceFolder } from "../../sources/source-text.ts";
import { SourceShelf } from "../common/source-shelf.ts";
import { subjectOf } from "../common/views.ts";
import type { Workspace } from "../common/workspace.ts";
import type { PointedLine } from "../source/source-view.ts";

/** Where source comes from, and whether the panel under the graph shows it. */
export class SourceDock {
  shelf: SourceShelf;
  pointedLine: PointedLine | undefined;
  /** Undefined until the user chooses. The default is to show source if some is at hand. */
  private isWanted: boolean | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly changed: () => void,
  ) {
    this.shelf = new SourceShelf(workspace);
  }

  /** Undefined if the view has no source to show. */
  isShown(isNarrow: boolean): boolean | undefined {
    const { shown } = this.workspace;
    if (!shown?.summary.hasLines || subjectOf(shown.summary, shown.state.view) !== "profile") return undefined;
    return this.isWanted ?? (!isNarrow && (shown.summary.hasSource || Boolean(this.shelf.resolver)));
  }

  show(isWanted: boolean, pointedLine = this.pointedLine): void {
    Object.assign(this, { isWanted, pointedLine });
    this.changed();
  }

  setFolder(folder: SourceFolder): void {
    this.shelf = new SourceShelf(this.workspace, folder, this.shelf.resolver);
    this.show(true);
  }

  setResolver(resolver: SourceResolver | null): void {
    if (this.shelf.resolver !== resolver) this.shelf = new SourceShelf(this.workspace, this.shelf.folder, resolver);
  }
}
