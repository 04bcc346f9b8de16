#include "symbols/known_functions.h"

#include "base/text.h"
#include "symbols/symbols.h"

namespace flamelet {
namespace {

bool isGoStandard(std::string_view name) {
  const std::string_view root = name.substr(0, name.find_first_of("./"));
  return root.size() < name.size() &&
         isOneOf(root,
                 {"archive",  "bufio",   "bytes", "cmp",     "compress", "container", "context", "crypto",  "database",
                  "encoding", "errors",  "fmt",   "hash",    "html",     "internal",  "iter",    "log",     "maps",
                  "math",     "mime",    "os",    "path",    "reflect",  "regexp",    "runtime", "slices",  "sort",
                  "strconv",  "strings", "sync",  "syscall", "testing",  "text",      "time",    "unicode", "vendor"});
}

} // namespace

bool isStandardLibrary(std::string_view name, std::string_view file) {
  if (name.starts_with('<') && !name.starts_with("<module>") && name.contains("::")) name.remove_prefix(1);
  // Go's `io` and `net` are also the starts of many Java packages.
  const bool isGoIo = startsWithAny(name, {"io.", "net.", "io/", "net/"}) &&
                      (file.ends_with(".go") || name.contains(".(*") || name.starts_with("net/http."));
  const bool isPython = file.starts_with("<frozen") || (file.contains("lib/python") && !file.contains("-packages"));
  // For perf the file is the executable, which usually has no extension.
  const std::string_view base = baseName(file);
  const bool couldBeGo = !base.contains('.') || isOneOf(base.substr(base.rfind('.')), {".go", ".s", ".test", ".exe"});
  return isGoIo || isPython || (couldBeGo && isGoStandard(name)) || file.starts_with("node:") ||
         startsWithAny(name, {"java.",     "java/",        "javax.",         "javax/",     "jdk.",     "jdk/",
                              "sun.",      "sun/",         "com.sun.",       "com/sun/",   "kotlin.",  "kotlin/",
                              "scala.",    "scala/",       "std::",          "core::",     "alloc::",  "__gnu_cxx::",
                              "System.",   "System!",      "v8::",           "node::",     "__libc_",  "__GI_",
                              "_IO_",      "_int_",        "__mem",          "__str",      "pthread_", "__pthread_",
                              "__lll_",    "[libc",        "[libpthread",    "[libstdc++", "_Py",      "PyEval_",
                              "PyObject_", "operator new", "operator delete"}) ||
         isOneOf(name, {"_start",        "start_thread", "clone",    "clone3",  "malloc",         "calloc",
                        "realloc",       "free",         "memcpy",   "memmove", "memset",         "memcmp",
                        "strlen",        "read",         "write",    "syscall", "gcWriteBarrier", "aeshashbody",
                        "indexbytebody", "cmpbody",      "memeqbody"}) ||
         startsWithAny(base, {"libc.so", "libc-", "libm.so", "libstdc++", "libpthread"});
}

bool isTrampoline(std::string_view name) {
  return startsWithAny(name, {"runtime.asyncPreempt", "runtime.sigtramp"}) ||
         isOneOf(name, {"__restore_rt", "_sigtramp", "vtable chunks", "vtable stub", "itable stub"});
}

bool isUnknownFrame(std::string_view name) {
  const bool isBinary =
      name.starts_with('[') && name.ends_with(']') && (name.contains(".so") || name.contains("unknown"));
  return isBinary || isAddress(name) ||
         isOneOf(name, {"<unknown>", "??", "unknown", "unknown_Java", "not_walkable_Java"});
}

} // namespace flamelet
