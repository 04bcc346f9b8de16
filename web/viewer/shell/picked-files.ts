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
  offer(recordings: Picked[], names: Picked[]): Promise<void>;
  takeSource(folder: SourceFolder): void;
}

type Kind = Holds | "source";

async function hasRecordedFiles({ source }: WebFolder, workspace: Workspace): Promise<boolean> {
  return workspace.shown?.summary.hasLines === true && (await source.matches(workspace).catch(() => [])).length > 0;
}

/** The maps in a folder for the open profile's scripts, unless it has had maps already. */
async function mapsIn({ source }: WebFolder, workspace: Workspace): Promise<File[]> {
  const open = workspace.shown?.summary;
  return open?.hasLines && !open.hasSource ? source.maps(workspace).catch(() => []) : [];
}

/** A file of source stands for a folder that has only it. */
function asFolder(one: Picked): WebFolder {
  if (one instanceof WebFolder) return one;
  return new WebFolder("", async function* () {
    yield { name: one.name, file: async () => one };
  });
}

async function kindOfLone(one: Picked, engine: Connection, workspace: Workspace): Promise<Kind> {
  if (one instanceof WebFolder || (await engine.call("isSourceFolder", [one.name]))) {
    const folder = asFolder(one);
    if ((await hasRecordedFiles(folder, workspace)) || (await mapsIn(folder, workspace)).length > 0) return "source";
  }
  return one instanceof WebFolder ? "either" : engine.call("kindOf", one);
}

async function kindsOf(picked: readonly Picked[], engine: Connection, workspace: Workspace): Promise<Kind[]> {
  const kinds: Kind[] = [];
  for (const one of picked) {
    if (picked.length === 1) kinds.push(await kindOfLone(one, engine, workspace));
    else if (!(one instanceof WebFolder)) kinds.push(await engine.call("kindOf", one));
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

/** Opens spans with the open profile, or the other way round. False if they have nothing in common. */
async function join({ workspace }: Intake, files: Picked[], open: Summary): Promise<boolean> {
  const stateFor = (state: ViewState, summary: Summary) => {
    const { order, orientation, trace, view, selection, zoom, focusSpan } = state;
    const ofTrace = subjectOf(open, view) === "trace" && { trace, view, selection, zoom, focusSpan };
    // A folder may have brought spans of its own.
    const fits = summary.isLinked && (!open.traces || open.traces.count === summary.traces?.count);
    return fits ? { ...plainState(summary), order, orientation, ...ofTrace } : undefined;
  };
  return (open.canLink || !open.hasProfile) && (await workspace.add(files, stateFor)) !== "declined";
}

/** Says why spans and a profile are not open together, if one has taken the place of the other. */
function explainReplacing(workspace: Workspace, before: Summary): void {
  const now = workspace.shown?.summary;
  if (!now || now === before || (now.hasProfile && now.traces)) return;
  if (before.isLinked && now.canLink)
    workspace.setNotice(`This took the place of ${before.name}. To keep the spans, drop all of the files together.`);
  else if (!(before.hasProfile && before.traces) && before.hasProfile !== now.hasProfile)
    workspace.setNotice(`This shares no span ids or times with ${before.name}, so it was opened in its place.`);
}

export async function takePicked(intake: Intake, picked: Picked[]): Promise<void> {
  const { workspace } = intake;
  const open = workspace.shown?.summary;
  if (picked.length === 0 || (picked.length === 1 && !open)) return openWithSource(intake, picked, intake.open(picked));
  const kinds = await workspace.examine(picked, (engine) => kindsOf(picked, engine, workspace));
  if (!kinds) return;
  const those = (...wanted: Kind[]) => picked.filter((_, index) => wanted.includes(kinds[index] as Kind));
  const [names, spans, recordings] = [those("names"), those("traces"), those("profile", "traces", "either")];
  for (const folder of those("source").map(asFolder)) {
    intake.takeSource(folder.source);
    if (recordings.length === 0) names.push(...(await mapsIn(folder, workspace)));
  }
  const files = [...recordings, ...names];

  if (recordings.length === 0 && open?.hasProfile) {
    if (names.length > 0) await workspace.add(names, withoutNames);
    return;
  }
  const mayBeProfiles = [...those("profile"), ...those("either").filter((one) => one instanceof WebFolder)];
  const areAll = (some: Picked[]) => some.length > 0 && some.length === recordings.length;
  const mayJoin =
    open !== undefined && (open.hasProfile ? !open.traces && areAll(spans) : !open.comparison && areAll(mayBeProfiles));
  if (mayJoin && (await join(intake, files, open))) return;
  // One profile and its spans cannot be compared with each other.
  const isOneWhole = recordings.length < 2 || (those("profile").length === 1 && spans.length === recordings.length - 1);
  if (!isOneWhole) return intake.offer(recordings, names);
  await openWithSource(intake, recordings, intake.open(files.length > 0 ? files : picked));
  if (open && (mayJoin || open.isLinked)) explainReplacing(workspace, open);
}
