// RE2's syntax, which Go and Prometheus have too. Only single characters are left to the platform's RegExp, which has
// Unicode's tables, and cannot backtrack within one.

/** What lies on one side of a place in a text. */
export type Neighbour = "edge" | "newline" | "word" | "other";

export type Pattern =
  | { kind: "character"; set: RegExp }
  | { kind: "place"; holds(before: Neighbour, after: Neighbour): boolean }
  | { kind: "sequence" | "choice"; parts: Pattern[] }
  | { kind: "repeat"; part: Pattern; least: number; most: number };

const MOST_REPEATS = 1000;
const DEEPEST_NESTING = 500;

const classes: Record<string, string> = {
  d: "0-9",
  s: "\\t\\n\\f\\r ",
  w: "0-9A-Za-z_",
  alnum: "0-9A-Za-z",
  alpha: "A-Za-z",
  ascii: "\\0-\\x7f",
  blank: "\\t ",
  cntrl: "\\0-\\x1f\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@\\[-`{-~",
  space: "\\t-\\r ",
  upper: "A-Z",
  word: "0-9A-Za-z_",
  xdigit: "0-9A-Fa-f",
};

const controls: Record<string, number> = { a: 7, t: 9, n: 10, v: 11, f: 12, r: 13 };
const repeats: Record<string, [number, number]> = { "*": [0, Infinity], "+": [1, Infinity], "?": [0, 1] };

const spelled = (code: number) => `\\u{${code.toString(16)}}`;
const place = (holds: (before: Neighbour, after: Neighbour) => boolean): Pattern => ({ kind: "place", holds });

function refuse(message: string): never {
  throw new SyntaxError(message);
}

class Parser {
  private at = 0;
  private depth = 0;

  constructor(
    private readonly source: string,
    private flags: string,
  ) {}

  whole(): Pattern {
    const pattern = this.choice();
    return this.at < this.source.length ? refuse("unexpected )") : pattern;
  }

  /** The token must be sticky. */
  private take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.at;
    const match = token.exec(this.source);
    this.at += match?.[0].length ?? 0;
    return match;
  }

  private choice(): Pattern {
    const parts = [this.sequence()];
    while (this.take(/\|/y)) parts.push(this.sequence());
    return { kind: "choice", parts };
  }

  private sequence(): Pattern {
    const parts: Pattern[] = [];
    let isRepeated = false;
    while (!this.take(/(?=[|)]|$)/y)) {
      const repeat = this.take(/(?:([*+?])|\{(\d+)(,?)(\d*)\})\??/y);
      if (repeat && isRepeated) refuse(`a repeat cannot be repeated: ${repeat[0]}`);
      isRepeated = repeat !== null;
      if (repeat) parts.push(this.repeated(parts.pop(), repeat));
      else for (const atom of this.atoms()) parts.push(atom);
    }
    return { kind: "sequence", parts };
  }

  private repeated(part: Pattern | undefined, [text, sign = "", from, comma, to]: RegExpExecArray): Pattern {
    const [least, most] = repeats[sign] ?? [Number(from), comma && !to ? Infinity : Number(to || from)];
    if (least > most || (most === Infinity ? least : most) > MOST_REPEATS)
      refuse(`a count must be in order, and within the limit of ${MOST_REPEATS}: ${text}`);
    return { kind: "repeat", part: part ?? refuse(`there is nothing for ${text} to repeat`), least, most };
  }

  private character(source: string): Pattern {
    try {
      return { kind: "character", set: new RegExp(source, this.flags.includes("i") ? "iu" : "u") };
    } catch {
      return refuse("a class has a range out of order, or an unknown name");
    }
  }

  private atoms(): Pattern[] {
    const quoted = this.take(/\\Q(.*?)(?:\\E|$)/sy)?.[1];
    if (quoted !== undefined) return [...quoted].map((sign) => this.character(spelled(sign.codePointAt(0) ?? 0)));
    if (this.take(/\(/y)) return this.group();
    if (this.take(/\[/y)) return [this.bracketed()];
    const sign = this.take(/[.^$]|\\[AzbB]/y)?.[0];
    const isEnd = (side: Neighbour, isLine: boolean) => side === "edge" || (isLine && side === "newline");
    const isLine = this.flags.includes("m") && sign?.length === 1;
    if (sign === ".") return [this.character(this.flags.includes("s") ? "[^]" : "[^\\n]")];
    if (sign === "^" || sign === "\\A") return [place((before) => isEnd(before, isLine))];
    if (sign === "$" || sign === "\\z") return [place((_, after) => isEnd(after, isLine))];
    if (sign) return [place((before, after) => ((before === "word") !== (after === "word")) === (sign === "\\b"))];
    return [this.character(this.namedClass() ?? this.literal())];
  }

  private group(): Pattern[] {
    const outer = this.flags;
    const [, on = "", off = "", end] = this.take(/\?([imsU]*)(?:-([imsU]+))?([:)])/y) ?? [];
    this.flags = [...new Set(outer + on)].filter((flag) => !off.includes(flag)).join("");
    if (end === ")") return [];
    if (!end && !this.take(/\?P?<\w+>/y) && this.take(/\?/y)) refuse("looking ahead or behind is not supported");
    if (++this.depth > DEEPEST_NESTING) refuse(`groups are nested deeper than the limit of ${DEEPEST_NESTING}`);
    const inner = this.choice();
    --this.depth;
    this.flags = outer;
    return this.take(/\)/y) ? [inner] : refuse("missing closing )");
  }

  private bracketed(): Pattern {
    const isNegated = this.take(/\^/y) !== null;
    const members: string[] = [];
    do {
      if (this.at === this.source.length) refuse("missing closing ]");
      const [, not, name] = this.take(/\[:(\^?)([a-z]{4,6}):\]/y) ?? [];
      const named = name ? `[${not}${classes[name] ?? refuse(`there is no class [:${name}:]`)}]` : this.namedClass();
      members.push(named ?? `[${this.literal()}${this.take(/-(?!\]|$)/y) ? `-${this.literal()}` : ""}]`);
    } while (!this.take(/\]/y));
    return this.character(isNegated ? `^(?!${members.join("|")})` : members.join("|"));
  }

  private namedClass(): string | undefined {
    const letter = this.take(/\\([dsw])/iy)?.[1];
    if (letter) return `[${letter < "a" ? "^" : ""}${classes[letter.toLowerCase()]}]`;
    const [, sign, short, not, long] = this.take(/\\(p)(?:(\w)|\{(\^?)(\w+)\})/iy) ?? [];
    const name = short ?? long;
    return (
      name &&
      `[${(sign === "P") === Boolean(not) ? "" : "^"}\\p{${name.length > 2 && name !== "Any" ? "sc=" : ""}${name}}]`
    );
  }

  private literal(): string {
    const [, byte, wide, octal, control = ""] =
      this.take(/\\(?:x([\da-fA-F]{2})|x\{([\da-fA-F]+)\}|(0[0-7]{0,2}|[1-7][0-7]{1,2})|([atnvfr]))/y) ?? [];
    if (byte ?? wide ?? octal) return spelled(Number.parseInt(byte ?? wide ?? octal ?? "", octal ? 8 : 16));
    if (control) return spelled(controls[control] ?? 0);
    const [, plain, escaped] =
      this.take(/([^\\])|\\([\0-/:-@[-`{-~])/uy) ??
      refuse(`there is no escape ${this.source.slice(this.at, this.at + 2)}`);
    return spelled((plain ?? escaped)?.codePointAt(0) ?? 0);
  }
}

/** Throws a SyntaxError that names the fault. */
export function parsePattern(source: string, ignoreCase: boolean): Pattern {
  return new Parser(source, ignoreCase ? "i" : "").whole();
}
