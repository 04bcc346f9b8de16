// Finds or installs the C++ tools. With conda they are pinned, and live in the user's cache folder, so that
// every clone shares them and Emscripten's slow-to-build system libraries.
import { existsSync, realpathSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fingerprint, unlessDone } from "./files.mjs";
import { installSystemPackages } from "./packages.mjs";
import { findProgram, run, stop } from "./process.mjs";

const LLVM = "21.1.8";
const PINS = {
  emscripten: ["emscripten=4.0.9", `clang=${LLVM}`, "cmake=4.4.4", "ninja=1.13.2"],
  // The emscripten package asks for binaryen 117, which cannot link its -O3 output.
  binaryen: ["binaryen=121"],
  libraries: ["flatbuffers=25.12.19", "utfcpp=4.09", "fast_float=8.1.0", "msgpack-cxx=7.0.0"],
  go: ["go=1.26.3"], // for the benchmark's pprof
  actionlint: ["actionlint=1.7.12"],
  checks: [`clangxx=${LLVM}`, `clang-tools=${LLVM}`, `compiler-rt=${LLVM}`, "doctest=2.4.12"],
};

const NO_TOOLCHAIN = `Flamelet's engine is C++, and building it needs micromamba, mamba, conda or an activated emsdk on PATH.
The quickest is micromamba: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html`;

export const cacheFolder =
  process.env.FLAMELET_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "flamelet");

const conda = findProgram("micromamba", "mamba", "conda");

/**
 * Returns the prefix of a group of pinned packages, installing it if need be. Undefined if that needs conda and there
 * is none.
 * @param {keyof typeof PINS} group
 */
export async function condaPrefix(group) {
  const key = fingerprint(...PINS[group]);
  const prefix = join(cacheFolder, `${group}-${key}`);
  const stamp = join(prefix, ".installed");
  if (!conda) return existsSync(stamp) ? prefix : undefined;
  await unlessDone(stamp, key, () => {
    console.log(`Installing ${PINS[group].join(", ")} in ${prefix}`);
    rmSync(prefix, { recursive: true, force: true });
    run(conda, ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", ...PINS[group]], {
      MAMBA_ROOT_PREFIX: process.env.MAMBA_ROOT_PREFIX ?? join(cacheFolder, "mamba"),
    });
  });
  return prefix;
}

/**
 * The system's copy of a tool that an emsdk lacks, installed if need be.
 * @param {string[]} names
 * @param {string[]} debianPackages
 */
function systemProgram(names, debianPackages) {
  if (!findProgram(...names)) installSystemPackages(debianPackages);
  return (
    findProgram(...names) ??
    stop(`${names[0]} is missing. Install it, or install micromamba, which the build then uses to get it.`)
  );
}

/** The prefix that has the system's FlatBuffers, utfcpp, fast_float and msgpack-cxx, installed if need be. */
function systemLibraries() {
  const prefix = dirname(dirname(systemProgram(["flatc"], ["flatbuffers-compiler", "libflatbuffers-dev"])));
  const debianPackages = { utf8: "libutfcpp-dev", fast_float: "libfast-float-dev", msgpack: "libmsgpack-cxx-dev" };
  for (const [folder, debianPackage] of Object.entries(debianPackages)) {
    const path = join(prefix, "include", folder);
    if (!existsSync(path)) installSystemPackages([debianPackage]);
    if (!existsSync(path))
      stop(`${path} is missing. Install ${debianPackage} or its equivalent, or install micromamba.`);
  }
  return prefix;
}

/** @typedef {{cmake: string, ninja: string, emscripten: string, libraries: string, env: NodeJS.ProcessEnv}} BuildTools */

/** @returns {Promise<BuildTools>} */
export async function buildTools() {
  const prefix = await condaPrefix("emscripten");
  if (!prefix) {
    return {
      emscripten: dirname(realpathSync(findProgram("emcc") ?? stop(NO_TOOLCHAIN))),
      cmake: systemProgram(["cmake"], ["cmake"]),
      ninja: systemProgram(["ninja"], ["ninja-build"]),
      libraries: systemLibraries(),
      env: {},
    };
  }
  const bin = join(prefix, "bin");
  const emscripten = dirname(realpathSync(join(bin, "emcc")));
  return {
    emscripten,
    cmake: join(bin, "cmake"),
    ninja: join(bin, "ninja"),
    libraries: (await condaPrefix("libraries")) ?? stop(NO_TOOLCHAIN),
    env: {
      PATH: [bin, process.env.PATH].join(delimiter),
      // Named outright, so that an emsdk in the same shell cannot mix its parts in.
      EM_CONFIG: join(emscripten, ".emscripten"),
      EMSDK_PYTHON: join(bin, "python3"),
      EM_BINARYEN_ROOT: await condaPrefix("binaryen"),
    },
  };
}

/** @typedef {{compiler: string, clangFormat: string, clangTidy: string, prefix: string, flags: string}} CheckTools */

/** @returns {Promise<CheckTools>} */
export async function checkTools() {
  const prefix = await condaPrefix("checks");
  if (prefix) {
    const bin = join(prefix, "bin");
    return {
      compiler: join(bin, "clang++"),
      clangFormat: join(bin, "clang-format"),
      clangTidy: join(bin, "clang-tidy"),
      prefix,
      flags: "",
    };
  }
  /** @param {string} name */
  const recent = (name) => [`${name}-21`, `${name}-20`, `${name}-19`];
  const hasLibcxx = recent("/usr/lib/llvm").some((folder) => existsSync(join(folder, "include/c++/v1")));
  if (!existsSync("/usr/include/doctest") || !hasLibcxx)
    installSystemPackages(["doctest-dev", "libc++-19-dev", "libc++abi-19-dev"]);
  return {
    compiler: systemProgram(recent("clang++"), ["clang-19", "libclang-rt-19-dev"]),
    clangFormat: systemProgram(recent("clang-format"), ["clang-format-19"]),
    clangTidy: systemProgram(recent("clang-tidy"), ["clang-tidy-19"]),
    prefix: "/usr",
    // A system's libstdc++ is often too old for C++23.
    flags: "-stdlib=libc++",
  };
}

/** May be undefined without conda, because Debian does not package actionlint. */
export async function actionlintPath() {
  const prefix = await condaPrefix("actionlint");
  return prefix ? join(prefix, "bin/actionlint") : findProgram("actionlint");
}
