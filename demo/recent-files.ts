// The page's store of recent files, in IndexedDB. docs/snapshots.md has its layout, which later releases must still read.
import { clear, createStore, delMany, get, set, update } from "idb-keyval";
import type { ViewState } from "../web/core/types.ts";

export const MOST_FILES = 10;
export const QUOTA_MB = 200;

const OFF_KEY = "flamelet-keeps-nothing";
const LIST_KEY = "list";
const MOST_IDS = 50;

export interface RecentFile {
  /** Of its snapshots in the store. The same data has the same key. */
  key: string;
  /** By which entries of the browser's history refer to it; one for each time that it was opened. */
  ids: string[];
  name: string;
  bytes: number;
  /** Milliseconds since 1970. */
  usedAt: number;
  view: ViewState;
}

/** Gzipped. A file has one, or those of its base and its new side. */
export interface Snapshot {
  name: string;
  data: Uint8Array<ArrayBuffer>;
}

let opened: ReturnType<typeof createStore> | undefined;

function store(): ReturnType<typeof createStore> {
  opened ??= createStore("flamelet", "recent-1");
  return opened;
}

/** It is in localStorage so that every tab sees a change at once. */
export function isKeeping(): boolean {
  try {
    return localStorage.getItem(OFF_KEY) === null;
  } catch {
    return false;
  }
}

export async function setKeeping(isOn: boolean): Promise<void> {
  if (isOn) localStorage.removeItem(OFF_KEY);
  else localStorage.setItem(OFF_KEY, "true");
  if (!isOn) await forgetAll();
}

/** The latest first. Empty if the browser has no storage for this page. */
export async function recentFiles(): Promise<RecentFile[]> {
  try {
    return (await get<RecentFile[]>(LIST_KEY, store())) ?? [];
  } catch {
    return [];
  }
}

export const snapshotsOf = ({ key }: RecentFile): Promise<Snapshot[] | undefined> => get(key, store());

/** Changes the list in one transaction, since other tabs change it too, and deletes the data that it no longer has. */
async function changeList(change: (files: RecentFile[]) => RecentFile[]): Promise<void> {
  let dropped: string[] = [];
  await update<RecentFile[]>(
    LIST_KEY,
    (files = []) => {
      const kept = change(files);
      dropped = files.map(({ key }) => key).filter((key) => !kept.some((file) => file.key === key));
      return kept;
    },
    store(),
  );
  await delMany(dropped, store());
}

/** The files that were used longest ago make room for it. */
export async function keep(id: string, name: string, snapshots: Snapshot[], view: ViewState): Promise<void> {
  const bytes = snapshots.reduce((sum, { data }) => sum + data.length, 0);
  if (bytes > QUOTA_MB * 1e6) throw new Error(`It is over the limit of ${QUOTA_MB} MB.`);
  // A gzip file ends in the checksum and the length of its contents.
  const key = `${name} ${bytes} ${snapshots.map(({ data }) => data.subarray(-8).join("."))}`;
  await changeList((files) => {
    const earlier = files.flatMap((file) => (file.key === key || file.ids.includes(id) ? file.ids : []));
    const ids = [...new Set([...earlier, id])].slice(-MOST_IDS);
    // Files that are kept again, now with source, take the place of their first copy.
    const others = files.filter((file) => file.key !== key && !file.ids.includes(id));
    const all = [{ key, ids, name, bytes, usedAt: Date.now(), view }, ...others];
    let used = 0;
    return all.slice(0, MOST_FILES).filter((file) => {
      used += file.bytes;
      return used <= QUOTA_MB * 1e6;
    });
  });
  await set(key, snapshots, store()).catch(async (fault) => {
    await forget(key);
    throw fault;
  });
}

/** Does nothing if the file has been forgotten. */
export function keepView(id: string, view: ViewState): Promise<void> {
  return changeList((files) => [
    ...files.filter(({ ids }) => ids.includes(id)).map((file) => ({ ...file, view, usedAt: Date.now() })),
    ...files.filter(({ ids }) => !ids.includes(id)),
  ]);
}

export const forget = (key: string): Promise<void> => changeList((files) => files.filter((file) => file.key !== key));

export const forgetAll = (): Promise<void> => clear(store());
