// What the command line prints and writes for an input.
import { execFile } from "node:child_process";
import { root } from "../../scripts/lib/process.mjs";
import { command } from "../support/command.mjs";

function run(args) {
  return new Promise((resolve) => {
    const options = { cwd: root, encoding: "buffer", maxBuffer: 1 << 28 };
    execFile(process.execPath, [command, ...args], options, (fault, stdout, stderr) =>
      resolve({ status: fault?.code ?? 0, stdout, stderr: stderr.toString() }),
    );
  });
}

const everyInput = [
  "info --json",
  "top --json",
  "top --json --by raw",
  "top --json --by line",
  "tree --json",
  "findings --json",
  "diff --json",
  "trace --json",
  "convert --to folded -o -",
];
const thoroughInputs = [
  "info",
  "top",
  "tree",
  "findings",
  "diff",
  "diff --markdown",
  "diff --json --slowest",
  "diff --json --scale share --fail-above 5",
  "diff --json --base-range 0..0.5 --range 0.5..1",
  "trace",
  "top --json --by file",
  "top --json --by package --hide-std",
  "top --json --collapse-recursion --merge runtime --drop /gc/",
  "top --json --range 0.2..0.6",
  "top --json --split http.route",
  "tree --json --invert",
  "tree --json --function main.mutexLock",
  "convert --to speedscope -o -",
  "convert --to svg -o -",
  "convert --to csv -o -",
];

/** Yields each command's arguments and its outcome. */
export async function* commandOutputs({ base = [], files, thorough }) {
  for (const line of [...everyInput, ...(thorough ? thoroughInputs : [])]) {
    const [name, ...flags] = line.split(" ");
    const takesBase = ["diff", "convert"].includes(name);
    const paths = [...(takesBase ? base.flatMap((path) => ["--base", path]) : []), ...files];
    const { status, stdout, stderr } = await run([name, ...paths, ...flags]);
    const text = stdout.toString();
    yield [line, { status, stderr, stdout: flags.includes("--json") && text ? JSON.parse(text) : text }];
  }
}
