import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { installSystemPackages } from "../scripts/lib/packages.mjs";
import { findProgram, root, run, stop } from "../scripts/lib/process.mjs";
import { cacheFolder, condaPrefix } from "../scripts/lib/toolchain.mjs";

const RELEASE_1 = "828e9de";

/** Returns a folder with release 1, which it builds on first use. It needs the repository's history. */
export function releaseOne() {
  const folder = join(cacheFolder, "release-1");
  if (existsSync(join(folder, "dist/cli/flamelet.js"))) return folder;
  // A clone and not a worktree, so that it outlives this checkout.
  rmSync(folder, { recursive: true, force: true });
  run("git", ["clone", "--quiet", "--no-checkout", root, folder]);
  run("git", ["-C", folder, "checkout", "--quiet", RELEASE_1]);
  // Its output would break the table.
  for (const args of [["ci"], ["run", "build"]]) execFileSync("npm", args, { cwd: folder, stdio: ["ignore", 2, 2] });
  return folder;
}

/** Returns the path of pprof's binary, so that the start-up of `go tool` is not timed. */
export async function pprofPath() {
  const go =
    findProgram("go") ?? join((await condaPrefix("go")) ?? stop("The benchmark needs Go, or micromamba."), "bin/go");
  return execFileSync(go, ["tool", "-n", "pprof"], {
    encoding: "utf8",
    env: { ...process.env, CGO_ENABLED: "0" },
  }).trim();
}

export function flamegraphPath() {
  const debian = "/usr/share/perl5/Devel/NYTProf/flamegraph.pl";
  const find = () => findProgram("flamegraph.pl") ?? (existsSync(debian) ? debian : undefined);
  if (!find()) installSystemPackages(["libdevel-nytprof-perl"]);
  return find() ?? stop("The benchmark needs flamegraph.pl on PATH.");
}

/** @param {"java" | "jfr"} name */
export function jdkProgram(name) {
  if (!findProgram(name)) installSystemPackages(["default-jdk-headless"]);
  return findProgram(name) ?? stop(`The benchmark needs a JDK's ${name} on PATH.`);
}

/** GNU time, for a process's peak memory. */
export function timePath() {
  if (!findProgram("time")) installSystemPackages(["time"]);
  return findProgram("time") ?? stop("The benchmark needs GNU time on PATH.");
}
