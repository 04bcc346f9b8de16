// Shares the reading out to other workers, each with an engine of its own. The main engine goes through the work in
// order, while the helpers start from its end. It adds what they have sent, and itself reads all that they have not
// begun or have declined, so its result, errors and warnings are those of one worker. Helpers are only for speed.

/** A file that another worker can open: by a File in a browser, and by a path in Node. */
export interface SharedFile {
  name: string;
  handle: File | string;
  size: number;
}

export interface Job extends SharedFile {
  /** The bytes from one record's start to another's. Without it, the job is the whole file. */
  part?: [from: number, to: number];
}

export type Assignment = [id: number, job: Job][];

/** A helper says that it has begun a job, and then that it has ended it: with no bytes if it declines. */
export interface JobNews {
  id: number;
  hasEnded: boolean;
  bytes?: Uint8Array | undefined;
}

/** How a platform runs helpers. */
export interface HelperHost {
  cores(): number;
  /** How many of them it takes just to deliver a large file's bytes as fast as they are parsed. */
  coresDelivering: number;
  /** In bytes. */
  spareMemory(): number;
  /** Calls `onStopped` if the helper fails, and returns the function that ends it. */
  start(jobs: Assignment, onNews: (news: JobNews) => void, onStopped: () => void): () => void;
  /** Yields to the event loop, so that the helpers' messages arrive. */
  turn(): Promise<void>;
}

const MB = 1e6;
const MOST_HELPERS = 7;
/** What it takes for a helper to save more time than starting it costs. Small files are slower for their size. */
const LEAST_WORK = 48 * MB;
const WORK_OF_A_FILE = MB / 2;
const LARGEST_PART = 64 * MB;

const workOf = (jobs: readonly SharedFile[]) => jobs.reduce((sum, { size }) => sum + size + WORK_OF_A_FILE, 0);

export class Helpers {
  private readonly idOfFile = new Map<SharedFile["handle"], number>();
  private readonly results = new Map<number, Promise<Uint8Array | undefined>>();
  private readonly stops: (() => void)[] = [];
  private nextId = 0;

  constructor(private readonly host: HelperHost) {}

  /** A helper holds what it read, and a copy to send. */
  private countFor(work: number, largest: number, busyCores = 1): number {
    if (work < LEAST_WORK) return 0;
    const fitting = Math.floor(this.host.spareMemory() / (100 * MB + 5 * largest));
    return Math.max(0, Math.min(this.host.cores() - busyCores, MOST_HELPERS, fitting, Math.floor(work / LEAST_WORK)));
  }

  /** Lines are quick for their size, and adding a part takes some of the time that it saves. */
  private countForParts(size: number): number {
    return this.countFor(size / 3, LARGEST_PART, 1 + this.host.coresDelivering);
  }

  /** Takes the files that are about to be read, in order. One that is most of the work is better cut into parts. */
  expect(files: readonly SharedFile[]): void {
    const largest = files.reduce((most, { size }) => Math.max(most, size), 0);
    const rest = workOf(files) - largest;
    if (rest < largest / 2) return;
    const ids = this.assign(files.slice(1), this.countFor(rest, largest));
    for (const [index, id] of ids.entries()) this.idOfFile.set((files[index + 1] as SharedFile).handle, id);
  }

  /** What a helper made of this file, if one has begun it. */
  fileRead(handle: SharedFile["handle"] | undefined): Promise<Uint8Array | undefined> | undefined {
    const id = handle === undefined ? undefined : this.idOfFile.get(handle);
    return id === undefined ? undefined : this.resultOf(id);
  }

  /** How many parts to cut a file of lines into. */
  partCountFor(size: number): number {
    const count = this.idOfFile.size > 0 ? 0 : this.countForParts(size);
    return count === 0 ? 1 : (count + 1) * Math.ceil(size / (count + 1) / LARGEST_PART);
  }

  /** Returns the ids of these parts, which are all but the first of their file. */
  assignParts(file: SharedFile, parts: readonly [number, number][]): number[] {
    if (parts.length > 0) this.stop();
    const jobs = parts.map((part) => ({ ...file, part }));
    return this.assign(jobs, this.countForParts(file.size));
  }

  async resultOf(id: number): Promise<Uint8Array | undefined> {
    if (!this.results.has(id)) await this.host.turn();
    const result = this.results.get(id);
    this.results.delete(id);
    return result;
  }

  stop(): void {
    for (const stop of this.stops.splice(0)) stop();
    this.idOfFile.clear();
    this.results.clear();
  }

  private assign(jobs: readonly Job[], count: number): number[] {
    const all: Assignment = count === 0 ? [] : jobs.map((job) => [this.nextId++, job]);
    const used = Math.min(count, all.length);
    for (let helper = 0; helper < used; helper++) {
      let settle: (bytes?: Uint8Array) => void = () => {};
      const onNews = ({ id, hasEnded, bytes }: JobNews) => {
        if (hasEnded) return settle(bytes);
        const result = new Promise<Uint8Array | undefined>((resolve) => {
          settle = resolve;
        });
        this.results.set(id, result);
      };
      const own = all.toReversed().filter((_, index) => index % used === helper);
      const stop = this.host.start(own, onNews, () => settle());
      this.stops.push(() => {
        stop();
        settle();
      });
    }
    return all.map(([id]) => id);
  }
}
