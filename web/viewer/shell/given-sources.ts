import type { Source, Sources, ViewerProperties } from "../../contract/types.ts";
import { isKind } from "../../sources/kinds.ts";
import { listOf } from "../../sources/sources.ts";
import type { Workspace } from "../common/workspace.ts";

const QUICKEST_RETRY_MS = 1000;

type Given = Pick<ViewerProperties, "src" | "base">;

/** A framework may hand over a new list of the same sources each time that it renders. */
export function differ(one: Sources | null, other: Sources | null): boolean {
  const [these, those] = [listOf(one), listOf(other)];
  const keyOf = (source: Source | undefined) => (isKind(source, "URL") ? source.href : source);
  return these.length !== those.length || these.some((source, index) => keyOf(source) !== keyOf(those[index]));
}

/** Decides when the element's `src` and `base` are to be read. */
export class GivenSources implements Given {
  src: Sources | null = null;
  base: Sources | null = null;
  /** The `src` and `base` that were last read. */
  read: Given = { src: null, base: null };

  private isRetry = false;
  private isReadRetry = false;
  /** The document that was open when the sources were last read. If it still is, reading them failed. */
  private openBefore: object | undefined;
  /** The document that the sources became. */
  private document: object | undefined;
  private wasLoading = false;
  private endedAt = 0;

  constructor(private readonly workspace: Workspace) {}

  get areNew(): boolean {
    return this.isRetry || differ(this.src, this.read.src) || differ(this.base, this.read.base);
  }

  /** The same sources are read again only if they are not what is shown. */
  assign(key: keyof Given, value: Sources | null): void {
    const isSame = listOf(value).length > 0 && !differ(value, this[key]);
    this[key] = value;
    const { shown, loading, files } = this.workspace;
    if (!isSame || loading || (shown && files.document === this.document)) return;
    // Some frameworks set every object again whenever they render, as they may after an `error`. That must neither
    // make a loop, nor replace a file that the user has dropped.
    const hasJustFailed = this.isReadRetry && performance.now() - this.endedAt < QUICKEST_RETRY_MS;
    const isUsersFile = shown !== undefined && files.document !== this.openBefore;
    this.isRetry ||= typeof value === "string" || !(hasJustFailed || isUsersFile);
  }

  /** To be called when reading the sources begins. */
  take(): void {
    const { src, base, isRetry, workspace } = this;
    this.read = { src, base };
    this.document = undefined;
    this.openBefore = workspace.files.document;
    [this.isReadRetry, this.isRetry] = [isRetry, false];
  }

  /** To be called after each change of the workspace. */
  watch(): void {
    const { origin, document } = this.workspace.files;
    if (origin === this.read) this.document = document;
    if (this.wasLoading) this.endedAt = performance.now();
    this.wasLoading = this.workspace.loading !== undefined;
  }
}
