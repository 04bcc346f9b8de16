// Decides what a drop means: other recordings to open, or something that belongs with those that are open.
import type { Holds, Summary, ViewState } from "../../core/types.ts";
import type { Connection } from "../../engine/connection.ts";
import type { SourceFolder } from "../../sources/source-text.ts";
import { type Picked, WebFolder } from "../../sources/web-folders.ts";
import { plainState } from "../../state/opening-state.ts";
import { subjectOf } from "../common/views.ts";
import type { Workspace } from "../common/workspace.ts";

export interface Intake {
  workspace: Workspace;
  open(files: readonly Picked[]): Promise<void>;
  /** Asks whether to merge or to compare them. */
  offer(files: Picked[]): Promise<void>;
  takeSource(folder: SourceFolder): void;
}

type Kind = Holds | "source";

async function hasRecordedFiles({ source }: WebFolder, workspace: Workspace): Promise<boolean> {
  return workspace.shown?.summary.hasLines === true && (await source.matches(workspace).catch(() => [])).length > 0;
}

async function kindsOf(picked: readonly Picked[], engine: Connection, workspace: Workspace): Promise<Kind[]> {
  const kinds: Kind[] = [];
  for (const one of picked) {
    if (!(one instanceof WebFolder)) kinds.push(await engine.call("kindOf", one));
    else if (picked.length === 1) kinds.push((await hasRecordedFiles(one, workspace)) ? "source" : "either");
    else
      kinds.push((await engine.call("isSourceFolder", await one.source.paths().catch(() => []))) ? "source" : "either");
  }
  return kinds;
}

/** A folder that was opened for its recordings may have their source too. */
export async function openWithSource(intake: Intake, files: readonly Picked[], opening: Promise<void>): Promise<void> {
  const before = intake.workspace.shown?.summary;
  await opening;
  for (const folder of files.toReversed()) {
    if (!(folder instanceof WebFolder) || intake.workspace.shown?.summary === before) continue;
    if (await hasRecordedFiles(folder, intake.workspace)) return intake.takeSource(folder.source);
  }
}

/** The view to go on with once functions have other names. */
function withoutNames(state: ViewState, summary: Summary): ViewState {
  if (subjectOf(summary, state.view) !== "profile") return state;
  const transforms = state.transforms.filter((one) => !("function" in one) && !("frame" in one));
  return { ...state, transforms, zoom: null, selection: null };
}

/** Opens spans with the open profile, or the other way round. If they have nothing in common, it replaces it. */
async function join(intake: Intake, files: Picked[], open: Summary): Promise<void> {
  const { workspace } = intake;
  const stateFor = (state: ViewState, summary: Summary) => {
    const { order, orientation, trace, view, selection, zoom, focusSpan } = state;
    const ofTrace = subjectOf(open, view) === "trace" && { trace, view, selection, zoom, focusSpan };
    return summary.isLinked ? { ...plainState(summary), order, orientation, ...ofTrace } : undefined;
  };
  if ((open.canLink || !open.hasProfile) && (await workspace.add(files, stateFor)) !== "declined") return;
  await intake.open(files);
  if (workspace.shown?.summary !== open)
    workspace.setNotice(`This shares no span ids or times with ${open.name}, so it was opened in its place.`);
}

export async function takePicked(intake: Intake, picked: Picked[]): Promise<void> {
  const { workspace } = intake;
  const open = workspace.shown?.summary;
  if (picked.length === 0 || (picked.length === 1 && !open)) return openWithSource(intake, picked, intake.open(picked));
  const kinds = await workspace.examine(picked, (engine) => kindsOf(picked, engine, workspace));
  if (!kinds) return;
  const those = (...wanted: Kind[]) => picked.filter((_, index) => wanted.includes(kinds[index] as Kind));
  const [names, spans, recordings] = [those("names"), those("traces"), those("profile", "traces", "either")];
  const files = [...recordings, ...names];
  for (const folder of those("source")) if (folder instanceof WebFolder) intake.takeSource(folder.source);

  if (recordings.length === 0 && open?.hasProfile) {
    if (names.length > 0) await workspace.add(names, withoutNames);
    return;
  }
  const lacking = open?.hasProfile ? !open.traces && "traces" : open && !open.comparison && "profile";
  if (open && lacking && recordings.length > 0 && those(lacking).length === recordings.length && recordings.length < 2)
    return join(intake, files, open);
  // One profile and its spans cannot be compared with each other.
  const isOneWhole = recordings.length < 2 || (those("profile").length === 1 && spans.length === recordings.length - 1);
  if (!isOneWhole) return intake.offer(files);
  return openWithSource(intake, recordings, intake.open(files.length > 0 ? files : picked));
}
