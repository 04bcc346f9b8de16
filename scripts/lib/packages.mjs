import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fingerprint, unlessDone } from "./files.mjs";
import { attempt, findProgram, root, run } from "./process.mjs";

export async function installNodePackages() {
  const lock = fingerprint(readFileSync(join(root, "package-lock.json")));
  await unlessDone(join(root, "node_modules/.flamelet-lock"), lock, () =>
    run("npm", ["ci", "--include=dev", "--ignore-scripts"]),
  );
}

/**
 * Installs Debian packages if that needs no password. Returns whether it succeeded.
 * @param {string[]} names
 */
export function installSystemPackages(names) {
  if (!findProgram("apt-get")) return false;
  const isRoot = process.getuid?.() === 0;
  if (!isRoot && !findProgram("sudo")) return false;
  console.log(`Installing ${names.join(", ")} with apt-get`);
  /** @param {string[]} args */
  const apt = (...args) =>
    attempt(isRoot ? "apt-get" : "sudo", isRoot ? args : ["-n", "apt-get", ...args], {
      DEBIAN_FRONTEND: "noninteractive",
    });
  return apt("update", "-qq") && apt("install", "-y", "-qq", ...names);
}
