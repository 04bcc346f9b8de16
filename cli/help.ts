import { formats } from "../web/core/tables.generated.ts";
import { type Flag, flags, opening, takes, usages } from "./flags.ts";

const WIDTH = 100;

function wrapped(text: string, indent = 0): string {
  const lines = text.match(new RegExp(`\\S.{0,${WIDTH - indent - 1}}(?= |$)`, "g")) ?? [];
  return lines.join(`\n${" ".repeat(indent)}`);
}

function row(term: string, text: string, column: number): string {
  const start = `  ${term}`;
  return `${start.length < column - 1 ? start.padEnd(column) : `${start}\n${" ".repeat(column)}`}${wrapped(text, column)}`;
}

function flagRow(name: string, { short, operand, choices, help }: Flag): string {
  const term = `${short ? `-${short}, ` : ""}--${name} ${operand ?? ""}`.trim();
  return row(term, choices ? `${help}: ${choices.join(", ")}` : `${help}`, 26);
}

/** Flags that the same commands take share a heading. */
function flagSections(): string[] {
  const all = Object.entries({ ...usages, opening });
  const sections = new Map<string, string[]>();
  for (const [name, flag] of Object.entries(flags)) {
    const namesOf = (isTaken: boolean) =>
      all.flatMap(([command, usage]) => (takes(usage, flag) === isTaken ? [command] : []));
    const others = namesOf(false);
    const most = others.length === 0 ? "every command" : `all but ${others}`;
    const heading = `For ${others.length < 2 ? most : namesOf(true).join(", ")}:`;
    sections.set(heading, [...(sections.get(heading) ?? []), flagRow(name, flag)]);
  }
  return [...sections].map(([heading, rows]) => [heading, ...rows].join("\n"));
}

export function helpText(): string {
  const titles = (holds: string) =>
    formats.flatMap((format) => (format.holds === holds ? [format.title] : [])).join(", ");
  const usageRows = [["", opening] as const, ...Object.entries(usages)].map(([name, { operands, summary }]) =>
    row(["flamelet", name, operands].filter(Boolean).join(" "), summary, 32),
  );
  const paragraphs = [
    wrapped(
      `Flamelet reads profiles (${titles("profile")}), traces (${titles("traces")}), and its own snapshots and reports, plain or compressed with gzip or zstd. It reads perf.data by running perf script.`,
    ),
    ["Usage:", ...usageRows].join("\n"),
    wrapped(
      "Several files are merged, as are those in a folder or a zip or tar archive, and - is standard input. Source maps, ELF binaries and samply's .syms.json go among the files, and give functions their names. All commands but trace are of the profile; with none, they aggregate the spans into one. A report or a snapshot holds all the data, and opens on the view that the flags give. A pattern is text, or /regex/. Transforms apply in the order given.",
    ),
    ...flagSections(),
    "Exit status: 0 done, 1 bad input, 2 bad usage, 3 a regression past --fail-above.",
  ];
  return `${paragraphs.join("\n\n")}\n`;
}
