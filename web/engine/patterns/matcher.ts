// Follows every way through a pattern at once, so the time is linear in the text and no pattern can hang the engine.
import type { PatternCompiler } from "../bindings.ts";
import { messageOf } from "../errors.ts";
import { type Neighbour, type Pattern, parsePattern } from "./syntax.ts";

const LARGEST_PATTERN = 20_000;
const MOST_REMEMBERED = 200_000;

/** With neither a set nor a place, it leads on freely. */
interface Step {
  id: number;
  set?: RegExp;
  holds?(before: Neighbour, after: Neighbour): boolean;
  next: Step[];
}

/** All the steps that a text so far leads to. Its ways on are worked out once, when they are first taken. */
interface Position {
  steps: Step[];
  before: Neighbour;
  ways: (Position | boolean | undefined)[];
}

/** The way that is taken at the end of the text; a character's is its code and 1. */
const END = 0;

function neighbourOf(character: string): Neighbour {
  if (character === "") return "edge";
  if (character === "\n") return "newline";
  return /\w/.test(character) ? "word" : "other";
}

class Matcher {
  private size = 0;
  private remembered = 0;
  private readonly goal: Step = { id: 0, next: [] };
  private readonly first: Step;
  private readonly positions = new Map<string, Position>();
  private readonly start: Position;

  constructor(
    pattern: Pattern,
    private readonly wholeText: boolean,
  ) {
    this.first = this.stepsOf(pattern, this.goal);
    this.start = { steps: [this.first], before: "edge", ways: [] };
  }

  test(utf8: Uint8Array): boolean {
    let position = this.start;
    for (let at = 0; ; ) {
      let code = utf8[at++] ?? -1;
      if (code >= 0xc0) {
        code &= 0x7f >> Math.clz32(~code << 24);
        while (((utf8[at] ?? 0) & 0xc0) === 0x80) code = ((code << 6) | ((utf8[at++] ?? 0) & 0x3f)) % 0x110000;
      }
      const next = position.ways[code + 1] ?? this.explore(position, code + 1);
      if (typeof next === "boolean") return next;
      position = next;
    }
  }

  private step(parts: Omit<Step, "id">): Step {
    if (++this.size > LARGEST_PATTERN)
      throw new SyntaxError(`with its repeats, it is past the limit of ${LARGEST_PATTERN} steps`);
    return { id: this.size, ...parts };
  }

  private stepsOf(pattern: Pattern, next: Step): Step {
    if (pattern.kind === "character") return this.step({ set: pattern.set, next: [next] });
    if (pattern.kind === "place") return this.step({ holds: pattern.holds, next: [next] });
    if (pattern.kind !== "repeat") {
      if (pattern.kind === "choice") return this.step({ next: pattern.parts.map((part) => this.stepsOf(part, next)) });
      return pattern.parts.reduceRight((rest, part) => this.stepsOf(part, rest), next);
    }
    const { part, least, most } = pattern;
    let rest = this.step({ next: [next] });
    if (most === Infinity) rest.next.push(this.stepsOf(part, rest));
    else for (let count = least; count < most; count++) rest = this.step({ next: [next, this.stepsOf(part, rest)] });
    for (let count = 0; count < least; count++) rest = this.stepsOf(part, rest);
    return rest;
  }

  private explore(from: Position, way: number): Position | boolean {
    const character = way === END ? "" : String.fromCodePoint(way - 1);
    const after = neighbourOf(character);
    const reached = new Set(from.steps);
    const onward = new Set(this.wholeText ? [] : [this.first]);
    for (const { set, holds, next } of reached) {
      if (set ? !set.test(character) : holds?.(from.before, after) === false) continue;
      for (const step of next) (set ? onward : reached).add(step);
    }
    const isMatch = reached.has(this.goal) && (way === END || !this.wholeText);
    const next = isMatch || way === END || onward.size === 0 ? isMatch : this.positionOf([...onward], after);
    from.ways[way] = next;
    return next;
  }

  private positionOf(steps: Step[], before: Neighbour): Position {
    const key = before + steps.map(({ id }) => id).sort();
    const known = this.positions.get(key);
    if (known) return known;
    this.remembered += steps.length + 16;
    if (this.remembered > MOST_REMEMBERED) {
      this.positions.clear();
      this.start.ways = [];
      this.remembered = 0;
    }
    const position = { steps, before, ways: [] };
    this.positions.set(key, position);
    return position;
  }
}

export const compilePattern: PatternCompiler = (source, ignoreCase, wholeText) => {
  try {
    const matcher = new Matcher(parsePattern(source, ignoreCase), wholeText);
    return (utf8) => matcher.test(utf8);
  } catch (fault) {
    return messageOf(fault);
  }
};
