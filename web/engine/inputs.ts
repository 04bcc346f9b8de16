// Feeds files, folders and archives to the core, and knows which of them each of the core's inputs came from.
import { ARCHIVE_HEAD_SIZE, archiveKindOf, isMacAttributes, membersOf } from "../codecs/archives.ts";
import { type Chunks, close, type Input, InputError, peek, withInputErrors } from "../codecs/chunks.ts";
import { ELF_MARK, isElf } from "../codecs/elf.ts";
import type { Gunzip } from "../codecs/gunzip.ts";
import { UnpackBudget } from "../codecs/limits.ts";
import { isPerfData } from "../codecs/perf-data.ts";
import { REPORT_HEAD_SIZE } from "../codecs/report-data.ts";
import { describeReadError, hasLayers, unpacked } from "../codecs/unpack.ts";
import type { Holds } from "../core/types.ts";
import { FlameletError, naming, withName } from "./errors.ts";
import type { FileSink } from "./file-sink.ts";
import type { Helpers, Job } from "./helpers.ts";
import { feedRange, feedWhole, type PlainFile } from "./plain-files.ts";

/** The files of a folder. */
export interface Folder {
  name: string;
  members: AsyncIterable<Input> | Iterable<Input>;
}

/** One of the sources that were added, by its position, without the members at these positions within it. */
export interface SourcePart {
  source: number;
  leftOut: number[];
}

/** A file that the core has begun, with its layers undone. */
interface Begun {
  head: Uint8Array;
  all: Chunks;
  /** Set if the file is stored with no layers, and can be read at any offset. */
  plain?: PlainFile | undefined;
}

const HEAD_SIZE = Math.max(ARCHIVE_HEAD_SIZE, REPORT_HEAD_SIZE);
/** A smaller file has been read by the time that its head has been looked at. */
const LEAST_READ_BY_RANGES = 2 ** 22;

async function* inArchive(archive: string, members: AsyncIterable<Input>): AsyncIterable<Input> {
  try {
    for await (const { name, chunks } of members) yield { name: `${archive}/${name.replace(/^\.?\//, "")}`, chunks };
  } catch (fault) {
    throw withName(archive, fault);
  }
}

export class Inputs {
  /** For each of the core's inputs, the positions of its source, and of its member within that. */
  private readonly origins: { source: number; member: number }[] = [];
  /** For each source, the members that were not read. */
  private readonly leftOut: (readonly number[])[] = [];

  /** The positions of the sources that have more than attachments. */
  readonly withRecordings = new Set<number>();

  constructor(
    private readonly sink: FileSink,
    private readonly gunzip: Gunzip,
    private readonly helpers?: Helpers,
  ) {}

  /** Reads a file, or those in a folder or an archive. An error's message starts with a name. */
  async add(source: Input | Folder, leftOut: readonly number[]): Promise<void> {
    const members = await ("members" in source ? this.readMembers(source, leftOut) : this.readFile(source, leftOut));
    for (const member of members) this.origins.push({ source: this.leftOut.length, member });
    this.leftOut.push(leftOut);
  }

  /** In a helper: reads a file or a part of one, and returns it for the main engine. It declines all but recordings. */
  async readForAnother(file: Input, part: Job["part"]): Promise<Uint8Array<ArrayBuffer> | undefined> {
    if (part) {
      this.sink.begin(file.name);
      await feedRange(this.sink, file as PlainFile, ...part);
      return this.sink.send("part");
    }
    const begun = await naming(file.name, () => this.begin(file));
    if (archiveKindOf(begun.head) || isMacAttributes(file.name, begun.head)) return void (await close(begun.all));
    await naming(file.name, () => this.finish(begun));
    return this.sink.send("file");
  }

  async kindOf(file: Input): Promise<Holds> {
    try {
      for await (const chunk of (await this.begin(file)).all) {
        this.sink.feed(chunk);
        const kind = this.sink.ask("sniff", false);
        if (kind) return kind;
      }
      return this.sink.ask("sniff", true) ?? "either";
    } catch (fault) {
      // Opening the file will give the cause.
      if (fault instanceof InputError || (fault instanceof FlameletError && !fault.isFatal)) return "either";
      throw fault;
    }
  }

  /** How many of the core's inputs came from the first sources. */
  countIn(sourceCount: number): number {
    return this.origins.filter(({ source }) => source < sourceCount).length;
  }

  /** What to read for the core to have just these of its inputs. */
  partsWith(inputs: readonly number[]): SourcePart[] {
    const parts = this.leftOut.map((leftOut, source) => ({ source, leftOut: [...leftOut] }));
    const wanted = new Set(inputs);
    for (const [input, { source, member }] of this.origins.entries())
      if (!wanted.has(input)) parts[source]?.leftOut.push(member);
    const used = new Set(inputs.map((input) => this.origins[input]?.source));
    return parts.filter(({ source }) => used.has(source));
  }

  /** Returns the positions of the members that the core took. A plain file is its own only member. */
  private async readFile(file: Input, leftOut: readonly number[]): Promise<number[]> {
    const { name } = file;
    if (!(await naming(name, () => this.addFromHelper(file)))) {
      const budget = UnpackBudget.forFile();
      const begun = await naming(name, () => this.begin(file, budget));
      const kind = archiveKindOf(begun.head);
      if (kind)
        return this.readMembers(
          { name, members: inArchive(name, membersOf(kind, begun.all, budget)) },
          leftOut,
          budget,
        );
      await naming(name, () => this.finish(begun));
    }
    this.noteRecording();
    return [0];
  }

  /** An archive's members share its budget. A folder's each have their own. */
  private async readMembers(
    { name, members }: Folder,
    leftOut: readonly number[],
    budget?: UnpackBudget,
  ): Promise<number[]> {
    const recordings: number[] = [];
    let hint = "";
    let position = -1;
    for await (const member of members) {
      if (leftOut.includes(++position)) continue;
      const { isRecording, advice } = await naming(member.name, () => this.readMember(member, budget?.forMember()));
      if (isRecording) recordings.push(position);
      if (isRecording) this.noteRecording();
      if (advice) hint ||= ` ${member.name} was skipped. ${advice}`;
    }
    if (recordings.length === 0)
      throw new FlameletError("bad-input", `${name}: It holds no recording that Flamelet reads.${hint}`);
    return recordings;
  }

  /** Skips a file that is no recording. One that is damaged is still an error. */
  private async readMember(member: Input, budget?: UnpackBudget): Promise<{ isRecording: boolean; advice?: string }> {
    if (await this.addFromHelper(member)) return { isRecording: !this.sink.ask("skipIfNoRecording", member.name, "") };
    const begun = await this.begin(member, budget);
    const { head, all } = begun;
    if (isMacAttributes(member.name, head)) {
      await close(all);
      return { isRecording: false };
    }
    try {
      await this.finish(begun);
    } catch (fault) {
      if (!(fault instanceof FlameletError) || fault.code !== "bad-input") throw fault;
      // These may hold recordings, so the user is told how to get at them.
      const advice = isPerfData(head) || archiveKindOf(head) ? fault.message : "";
      if (!this.sink.ask("skipIfNoRecording", member.name, advice)) throw fault;
      return { isRecording: false, advice };
    }
    return { isRecording: !this.sink.ask("skipIfNoRecording", member.name, "") };
  }

  private async addFromHelper(file: Input): Promise<boolean> {
    const sent = await this.helpers?.fileRead(file.handle);
    if (sent) file.reached?.(file.size ?? 0);
    return sent !== undefined && this.sink.add("file", sent);
  }

  private noteRecording(): void {
    if (this.sink.ask("isLastARecording")) this.withRecordings.add(this.leftOut.length);
  }

  /** The head of a binary, and then the ranges that the core asks for as it is fed. */
  private async *neededRanges(head: Uint8Array, slice: NonNullable<Input["slice"]>): Chunks {
    yield head;
    for (let [offset, size] = this.sink.ask("seek"); size; [offset, size] = this.sink.ask("seek"))
      yield* withInputErrors(slice(offset ?? 0, size), describeReadError);
  }

  private async begin(file: Input, budget?: UnpackBudget): Promise<Begun> {
    const { name, chunks, slice, size = 0 } = file;
    this.sink.begin(name);
    const isLarge = slice !== undefined && size >= LEAST_READ_BY_RANGES;
    const { head, all } = await peek(withInputErrors(chunks, describeReadError), isLarge ? HEAD_SIZE : ELF_MARK.length);
    if (slice && isElf(head)) {
      await close(all);
      return { head, all: this.neededRanges(head.subarray(0, ELF_MARK.length), slice) };
    }
    const begun = await peek(
      await unpacked(all, { gunzip: this.gunzip, warn: this.sink.warn, budget }),
      ARCHIVE_HEAD_SIZE,
    );
    return { ...begun, plain: isLarge && !hasLayers(head) ? { ...file, slice, size } : undefined };
  }

  private async finish({ all, plain }: Begun): Promise<void> {
    if (plain) {
      await close(all);
      await feedWhole(this.sink, plain, this.helpers);
    } else {
      for await (const chunk of all) this.sink.feed(chunk);
    }
    this.sink.end();
  }
}
