import type { SourceResolver } from "../../contract/types.ts";
import type { Summary } from "../../core/types.ts";
import { type SourceFolder, type SourceSupplier, supplierOf } from "../../sources/source-text.ts";
import type { Workspace } from "./workspace.ts";

/** Where the viewer gets source from: the user's folder, or else the embedder's resolver. It never changes. */
export class SourceShelf {
  private readonly suppliers = new WeakMap<Summary, SourceSupplier>();

  constructor(
    private readonly workspace: Workspace,
    readonly folder?: SourceFolder,
    readonly resolver?: SourceResolver | null,
  ) {}

  /** Undefined if there is nowhere to look. */
  supplierFor(summary: Summary): SourceSupplier | undefined {
    const from = this.folder ?? this.resolver;
    if (from && !this.suppliers.has(summary)) this.suppliers.set(summary, supplierOf(from, this.workspace));
    return this.suppliers.get(summary);
  }
}
