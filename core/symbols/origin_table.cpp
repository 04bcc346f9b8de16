// The origin table. Within each part, the first row that matches decides.
#include "symbols/origin_table.h"

#include "base/glob_table.h"
#include "base/text.h"
#include "symbols/activities.h"
#include "symbols/names.h"
#include "symbols/source_files.h"

#include <array>
#include <span>

namespace flamelet {
namespace {

struct OriginRule {
  Origin origin;
  std::string_view globs;
  bool isClosed = false;
};
constexpr bool kClosed = true;
constexpr Provenance kRuntime{.origin = Origin::Runtime, .evidence = Evidence::Strong};

constexpr std::string_view kThreadEntries =
    "_start|start_thread|thread_start|_pthread_start|__libc_start_*|clone|clone3|__clone*|__GI___clone*|"
    "execute_native_thread_routine|BaseThreadInitThunk|RtlUserThreadStart|runtime.goexit*";
constexpr std::string_view kKernelEntries =
    "entry_SYSCALL*|do_syscall_64|system_call*|tracesys|el0_*|el0t_*|el1h_*|__x64_sys_*|__arm64_sys_*|"
    "ret_from_*|kthread|page_fault|async_page_fault|do_page_fault|asm_exc_*|asm_sysvec_*|"
    "asm_common_interrupt|apic_timer_interrupt|retint_*|int_careful|secondary_startup_64*|"
    "start_secondary|x86_64_start_kernel";

// Names that decide wherever the code is: a library's templates and generics are compiled into the program's binary.
// A slash in a name is matched as a dot.
constexpr std::array kDecidingNames = {
    OriginRule{Origin::Runtime, kThreadEntries},
    OriginRule{Origin::Runtime,
               "runtime.pprof.Do|qsort|qsort_r|__GI_qsort*|__GI___qsort*|msort_with_tmp*|__pthread_once*"},
    // The profilers' own frames.
    OriginRule{Origin::Synthetic,
               "runtime.pprof.*|net.http.pprof.*|runtime.sigprof*|pprof::profiler::*|backtrace::*|"
               "AsyncGetCallTrace|Profiler::recordSample|CpuProfiler::*|ProfileHandler::*|v8::sampler::*|"
               "io.pyroscope.*|one.profiler.*|com.datadog.profiling.*|jdk.jfr.internal.*|"
               "github.com.grafana.pyroscope-go.godeltaprof*",
               kClosed},
    // Frames that are no function: states, threads, processes and separators.
    OriginRule{Origin::Synthetic,
               "(idle)|(program)|(garbage collector)|(garbage collection)|(root)|(deoptimization)|(marking)|(sweeping)|"
               "(V8 API)|(PARSER)|(COMPILER)|(BYTECODE_COMPILER)|(EXTERNAL)|(OTHER)|(JS)|(GC)|(IDLE)|"
               "Garbage Collection|Non-JS threads*|<GC>|:GC:|GC_active|[self]|[await]|(Non-Activities)|Threads|"
               "Thread (*|Process64 *|Process32 *|thread (*|[tid=*|-|--|[unknown]|<unknown>|unknown|Unknown|?|??|"
               "unknown_Java|not_walkable_*|[truncated]|[elided]|[other]|[no_Java_frame]|runtime._System|runtime._"
               "ExternalCode|"
               "runtime._GC"},
    // Go, whose library is also matched by `isGoLibrary`.
    OriginRule{Origin::Runtime, "type:.*|type..*|go:itab.*|go:buildid|_cgo_*|x_cgo_*|crosscall*"},
    // The JVM.
    OriginRule{Origin::Runtime,
               "java.*|javax.*|jdk.*|sun.*|com.sun.*|Ljava.*|Ljdk.*|Lsun.*|kotlin.*|kotlinx.*|scala.*|clojure.*|"
               "groovy.*|org.codehaus.groovy.*|Interpreter|call_stub|vtable *|itable *|I2C.C2I*|.vtable*|.itable*|"
               ".I2C*|.updateBytes*|*_arraycopy*|Java_java_*|Java_sun_*|Java_jdk_*"},
    OriginRule{Origin::Dependency,
               "org.springframework.*|org.apache.*|org.hibernate.*|org.eclipse.*|org.jboss.*|org.glassfish.*|"
               "org.mozilla.javascript.*|org.slf4j.*|org.junit.*|org.scalatest.*|org.scalacheck.*|org.postgresql.*|"
               "org.openjdk.jmh.*|org.vertx.*|org.gradle.*|io.netty.*|io.vertx.*|io.grpc.*|io.micrometer.*|"
               "io.opentelemetry.*|io.undertow.*|io.quarkus.*|io.reactivex.*|com.fasterxml.*|com.google.common.*|"
               "com.google.gson.*|com.google.protobuf.*|com.mysql.*|com.zaxxer.*|com.amazonaws.*|com.yammer.*|"
               "com.codahale.*|ch.qos.*|jakarta.*|reactor.core.*|reactor.netty.*|akka.*|okhttp3.*|okio.*|sbt.*"},
    // .NET.
    OriginRule{Origin::Runtime, "System.*|System!*|mscorlib*|Microsoft.AspNetCore.*|Microsoft.Extensions.*|!.*|?!?"},
    OriginRule{Origin::Dependency, "Microsoft.*|Newtonsoft.*|Npgsql*|Serilog*|Dapper*|StackExchange.*|Grpc.*"},
    // The built-in functions of Ruby, PHP, V8 and Python, and Valgrind's name for what calls main.
    OriginRule{Origin::Runtime, "*[c function]|php::*|Builtins_*|<built-in *|<method '*|<function *|(below main)"},
    // Rust, C and C++.
    OriginRule{Origin::Runtime,
               "std::*|core::any::*|core::array::*|core::cell::*|core::char::*|core::clone::*|core::cmp::*|"
               "core::convert::*|core::core_arch::*|core::f32::*|core::f64::*|core::fmt::*|core::future::*|"
               "core::hash::*|core::hint::*|core::intrinsics::*|core::iter::*|core::mem::*|core::num::*|"
               "core::ops::*|core::option::*|core::panic::*|core::panicking::*|core::pin::*|core::ptr::*|"
               "core::result::*|core::slice::*|core::str::*|core::sync::*|core::task::*|core::time::*|"
               "core::ub_checks::*|core::unicode::*|alloc::alloc::*|alloc::borrow::*|alloc::boxed::*|"
               "alloc::collections::*|alloc::ffi::*|alloc::fmt::*|alloc::raw_vec::*|alloc::rc::*|alloc::slice::*|"
               "alloc::str::*|alloc::string::*|alloc::sync::*|alloc::vec::*|hashbrown::*|collections::vec::*|"
               "collections::string::*|__rust*|__rdl_*|rust_begin_unwind|__gnu_cxx::*|__gnu_debug::*|__cxxabiv1::*|"
               "__cxa_*|__dynamic_cast|_Unwind_*|operator new*|operator delete*|*@plt"},
};

// Source paths, with forward slashes and a slash in front. `third_party` and `stdlib` also stand in for redacted ones.
constexpr std::array kSourcePaths = {
    OriginRule{Origin::Runtime,
               "/node:*|/ext:*|/stdlib/*|/<frozen *|/<string>|/<built-in*|/<internal*|/<autogenerated>|"
               "/<cfunc>|/rubylib:*|/resource:*|/chrome:*|/self-hosted"},
    OriginRule{Origin::Dependency,
               "*/node_modules/*|*/site-packages/*|*/dist-packages/*|*/pkg/mod/*|*@v0.*|*@v1.*|*@v2.*|*@v3.*|"
               "*/gems/*|*/vendor/*|*/third_party/*|*/.cargo/*|*/.conan*|*/vcpkg*|*/_deps/*|*/.nuget/*|"
               "/gem:*|/moz-extension:*|/chrome-extension:*|/https://cdn*|/https://unpkg.com/*|/https://esm.sh/*|/usr/"
               "include/boost/*"},
    OriginRule{Origin::Runtime,
               "*/lib/python2*|*/lib/python3*|*/lib64/python3*|*/lib/pypy*|*/lib/ruby/*|/rustc/*|*/rustlib/*|"
               "/usr/include/*|*/include/c++/*|*/glibc-*|*/sysdeps/*|*/libstdc++-v3/*|/usr/local/go/src/*"},
};

// Paths that are relative to where a runtime finds its modules, as py-spy and older versions of Node write them.
constexpr std::array kModulePaths = {
    OriginRule{Origin::Runtime,
               "asyncio/*|collections/*|concurrent/*|ctypes/*|dbm/*|email/*|encodings/*|html/*|http/*|importlib/*|"
               "json/*|logging/*|multiprocessing/*|pathlib/*|re/*|sqlite3/*|string/*|tomllib/*|unittest/*|urllib/*|"
               "wsgiref/*|xml/*|xmlrpc/*|zipfile/*|zoneinfo/*|compression/*|tkinter/*|sysconfig/*|"
               "_collections_abc.py|_compression.py|_py_abc.py|_pydatetime.py|_pydecimal.py|_pyio.py|_strptime.py|"
               "_markupbase.py|_threading_local.py|_weakrefset.py|abc.py|argparse.py|ast.py|base64.py|bisect.py|"
               "bz2.py|calendar.py|codecs.py|colorsys.py|configparser.py|contextlib.py|contextvars.py|cProfile.py|"
               "copy.py|copyreg.py|csv.py|dataclasses.py|datetime.py|decimal.py|difflib.py|dis.py|enum.py|"
               "filecmp.py|fileinput.py|fnmatch.py|fractions.py|ftplib.py|functools.py|genericpath.py|gettext.py|"
               "glob.py|graphlib.py|gzip.py|hashlib.py|heapq.py|hmac.py|imaplib.py|inspect.py|io.py|ipaddress.py|"
               "linecache.py|locale.py|lzma.py|mimetypes.py|ntpath.py|numbers.py|opcode.py|operator.py|os.py|"
               "pathlib.py|pickle.py|pkgutil.py|platform.py|plistlib.py|posixpath.py|pprint.py|queue.py|quopri.py|"
               "random.py|re.py|reprlib.py|runpy.py|sched.py|secrets.py|selectors.py|shelve.py|shlex.py|shutil.py|"
               "signal.py|site.py|smtplib.py|socket.py|socketserver.py|sre_compile.py|sre_constants.py|"
               "sre_parse.py|ssl.py|stat.py|statistics.py|string.py|struct.py|subprocess.py|sysconfig.py|"
               "tarfile.py|tempfile.py|textwrap.py|threading.py|timeit.py|tokenize.py|traceback.py|types.py|"
               "typing.py|uuid.py|warnings.py|weakref.py|zipfile.py|zipimport.py"},
    OriginRule{Origin::Dependency,
               "aiohttp/*|anyio/*|attr/*|boto3/*|botocore/*|celery/*|click/*|cryptography/*|dateutil/*|ddtrace/*|"
               "django/*|fastapi/*|flask/*|gevent/*|google/*|grpc/*|gunicorn/*|httpcore/*|httpx/*|jinja2/*|lxml/*|"
               "markupsafe/*|matplotlib/*|numpy/*|opentelemetry/*|pandas/*|PIL/*|pluggy/*|psycopg*|pyarrow/*|"
               "pydantic/*|pygments/*|pymongo/*|pyroscope/*|_pytest/*|pytz/*|redis/*|requests/*|rest_framework/*|"
               "scipy/*|sklearn/*|sqlalchemy/*|starlette/*|tensorflow/*|torch/*|tornado/*|transformers/*|urllib3/*|"
               "uvicorn/*|werkzeug/*|yaml/*|six.py"},
};
constexpr std::string_view kOldNodeModules =
    "internal/*|native *|node.js|bootstrap_node.js|module.js|vm.js|fs.js|net.js|events.js|buffer.js|"
    "timers.js|util.js|path.js|url.js|zlib.js|_http_*|_stream_*|_tls_*";

// The names of binaries, without their folders.
constexpr std::array kBinaries = {
    OriginRule{Origin::Kernel, "[kernel*|vmlinux*|*.ko|*.ko.xz|*.ko.zst|ntoskrnl*|genunix|unix|mach_kernel", kClosed},
    OriginRule{Origin::Synthetic, "libasyncProfiler*|libprofiler*|Datadog.Profiler*|Pyroscope.Profiler*", kClosed},
    OriginRule{Origin::Runtime,
               "libc.so*|libc-*|libm.so*|libm-*|libpthread*|libdl.*|libdl-*|librt.*|librt-*|ld-*|libstdc++*|"
               "libc++*|libgcc*|libgomp*|libstd-*|[vdso]|vdso|linux-vdso*|libsystem_*|libdyld*|ntdll*|kernel32*|"
               "ucrtbase*|libjvm*|libjava.*|libjli.*|libnio.*|libnet.*|libzip.*|java|node|nodejs|libnode*|python|"
               "python2*|python3*|libpython*|ruby|libruby*|php|php-fpm*|php7*|php8*|libphp*|dotnet|libcoreclr*|"
               "libclr*|libSystem.*|libxul*|XUL|xul.dll|libmozglue*|dyld",
               kClosed},
};
constexpr std::string_view kLibraryFolders =
    "/lib/*|/lib64/*|/usr/lib/*|/usr/lib64/*|/usr/local/lib/*|/opt/homebrew/*|/nix/store/*|/System/*";

// Names that decide only without a source file, since a program may have functions of the same names. The functions in
// the table of activities count as the runtime's too.
constexpr std::array kUsualNames = {
    OriginRule{Origin::Kernel, kKernelEntries, kClosed},
    OriginRule{Origin::Kernel,
               "sys_*|SyS_*|ksys_*|vfs_*|__schedule|__switch_to|__wake_up*|try_to_wake_up|native_*_msr*|"
               "__sched_text_start|schedule_timeout*|io_schedule*|autoremove_wake_function|ext4_*|jbd2_*|blk_*|"
               "do_filp_open|link_path_walk|finish_task_switch*|__do_softirq|do_softirq*|cpu_startup_entry|"
               "cpu_idle|do_idle|native_safe_halt|hypercall_page|xen_*",
               kClosed},
    OriginRule{Origin::Own, "main.*|*_html_erb*"},
    // glibc and the sanitizers.
    OriginRule{Origin::Runtime,
               "__libc_*|__GI_*|_IO_*|_int_*|_dl_*|__mem*|__str*|__pthread_*|pthread_*|__lll_*|__vdso_*|__vf*|"
               "__vsn*|__printf*|__ieee754_*|__asan*|__tsan*|__ubsan*|__restore_rt|_sigtramp|malloc_*|unlink_chunk|"
               "sysmalloc|__tls_get_addr|*_fma|memset|memcmp|memchr|strlen|strcmp|strncmp|strchr|strcpy|strtod|"
               "strtol|printf|fprintf|snprintf|vfprintf|fread|fwrite|read|write|writev|open64|mmap|mmap64|munmap|"
               "ioctl|syscall|sched_yield|epoll_ctl|clock_gettime|gettimeofday",
               kClosed},
    // Go's assembly.
    OriginRule{Origin::Runtime, "gcWriteBarrier*|aeshashbody|indexbytebody|cmpbody|memeqbody|countbody|gogo|gosave_*"},
    // HotSpot, and the JDK's classes as async-profiler names them with `simple`.
    OriginRule{Origin::Runtime,
               "java_start|thread_native_entry|thread_entry|JavaMain|ThreadJavaMain|Thread::call_run|JavaThread::*|"
               "JavaCalls::*|VMThread::*|WatcherThread::*|GCTaskThread::*|GangWorker::*|WorkerThread::run|"
               "ConcurrentGCThread::*|CompileBroker::*|InterpreterRuntime::*|SharedRuntime::*|OptoRuntime::*|"
               "Runtime1::*|SafepointSynchronize::*|JVM_*|jni_*|Unsafe_*|SpinPause|oopDesc::*|arrayOopDesc::*",
               kClosed},
    OriginRule{Origin::Runtime,
               "Thread.*|Object.*|String.*|StringBuilder.*|AbstractStringBuilder.*|Integer.*|Arrays.*|ArrayList.*|"
               "HashMap.*|HashMap$*|ConcurrentHashMap.*|ThreadPoolExecutor.*|ThreadPoolExecutor$*|ThreadLocal.*|"
               "ThreadLocal$*|CarrierThreadLocal.*|InputStream.*|OutputStream.*|Socket$*|NioSocketImpl*|"
               "SocketDispatcher.*|NativeThread.*|ReentrantLock*|AbstractQueuedSynchronizer*|"
               "AbstractOwnableSynchronizer.*|LockSupport.*|Unsafe.*|DirectByteBuffer.*|ByteBuffer.*"},
    // The interpreters of Node, Python, Ruby and PHP.
    OriginRule{Origin::Runtime,
               "v8::*|node::*|uv_*|_Py*|Py_*|PyEval_*|PyObject_*|PyDict_*|PyList_*|PyTuple_*|PyUnicode_*|PyLong_*|"
               "PyRun_*|PyVectorcall_*|pymain_*|rb_funcall*|rb_vm_*|rb_yield*|rb_ary_*|rb_hash_*|rb_str_*|rb_ec_*|"
               "rb_gc*|rb_class_*|ruby_*|vm_exec*|vm_call*|zend_*|ZEND_*|zif_*|php_*|execute_ex",
               kClosed},
    OriginRule{Origin::Runtime,
               "Array#*|Hash#*|String#*|Integer#*|Range#*|Kernel#*|Class#*|Enumerable#*|IO#*|Regexp#*|Psych::*|"
               "Gem::*|preg_*|json_encode|json_decode|PDO::*|PDOStatement::*|mysqli_*"},
    OriginRule{Origin::Dependency,
               "golang.org.x.*|google.golang.org.*|go.uber.org.*|go.opentelemetry.io.*|gopkg.in.*|"
               "github.com.gin-gonic.*|github.com.prometheus.client_*|tokio::*|futures::*|futures_*|mio::*|"
               "hyper::*|axum::*|serde::*|serde_*|regex::*|regex_automata::*|regex_syntax::*|rayon*|crossbeam*|"
               "parking_lot*|memchr::*|rand::*|rand_core::*|rand_chacha::*|tracing::*|boost::*|absl::*|folly::*|"
               "fmt::*|Eigen::*|google::protobuf::*|grpc::*|grpc_*|nlohmann::*|tbb::*|spdlog::*|sqlite3*|ZSTD_*|"
               "LZ4_*|EVP_*|SSL_*|ActiveRecord::*|ActiveSupport::*|ActionController::*|ActionDispatch::*|"
               "ActionView::*|Rack::*|Puma::*|Illuminate\\*|Symfony\\*|Doctrine\\*|Composer\\*|Twig\\*|"
               "GuzzleHttp\\*"},
};

template <const auto& Rules> std::optional<Provenance> lookUpOrigin(std::string_view text) {
  static const GlobTable kTable = [] {
    GlobTable table;
    for (const OriginRule& rule : Rules) table.addRow(rule.globs);
    return table;
  }();
  return kTable.find(text).transform([](size_t row) {
    return Provenance{.origin = Rules[row].origin, .evidence = Evidence::Strong, .isClosed = Rules[row].isClosed};
  });
}

std::string replaced(std::string_view text, char from, char to) {
  std::string copy(text);
  std::ranges::replace(copy, from, to);
  return copy;
}

bool isGoLibrary(std::string_view name) {
  const std::string_view root = name.substr(0, name.find_first_of("./"));
  if (root.size() + 1 >= name.size()) return false;
  // Many Java packages start with these two, and have a class further on.
  if (root == "io" || root == "net") {
    const std::string_view package = splitName(name).package;
    return package == root ||
           matchesAny(package, "io/fs|io/ioutil|net/http*|net/url|net/netip|net/textproto|net/rpc*|net/smtp|net/mail");
  }
  if (isOneOf(root,
              {"archive", "compress", "container", "database", "debug", "go", "index", "internal", "text", "vendor"}))
    return name[root.size()] == '/';
  return isOneOf(root, {"bufio",   "bytes", "cmp",     "context", "crypto", "embed",   "encoding", "errors", "expvar",
                        "flag",    "fmt",   "hash",    "html",    "image",  "iter",    "log",      "maps",   "math",
                        "mime",    "os",    "path",    "reflect", "regexp", "runtime", "slices",   "sort",   "strconv",
                        "strings", "sync",  "syscall", "testing", "time",   "unicode", "unique",   "weak"});
}

// V8 marks the code that it generates with a word and one colon.
bool isV8Stub(std::string_view name) {
  const std::string_view word = name.substr(0, name.find(':'));
  return word.size() + 1 < name.size() && name[word.size() + 1] != ':' &&
         isOneOf(word, {"RegExp", "Builtin", "Stub", "BytecodeHandler", "Handler"});
}

// Austin names a process `P6360`, and a thread `T6360` or `T0:6360`. async-profiler has `[main tid=7]`, and py-spy
// `process 7:"python a.py"`.
bool isThreadOrProcess(std::string_view name) {
  const bool isNumbered = name.size() > 3 && (name[0] == 'P' || name[0] == 'T') &&
                          name.find_first_not_of("0123456789:", 1) == std::string_view::npos;
  return isNumbered || (name.starts_with("process ") && name.contains(":\"")) ||
         (name.ends_with(']') && name.contains(" tid="));
}

std::optional<Provenance> provenanceOfSource(std::string_view file) {
  const std::string path = replaced(file, '\\', '/');
  if (const auto known = lookUpOrigin<kSourcePaths>(concat(path.starts_with('/') ? "" : "/", path))) return known;
  if (path.ends_with(".py") && file.contains("\\Lib\\")) return kRuntime;
  if (path.ends_with(".py")) return lookUpOrigin<kModulePaths>(path);
  if (!path.ends_with(".js") || !matchesAny(path, kOldNodeModules)) return std::nullopt;
  return kRuntime;
}

std::optional<Provenance> provenanceOfBinary(std::string_view binary) {
  if (const auto known = lookUpOrigin<kBinaries>(baseName(binary))) return known;
  const bool isLibrary = binary.contains(".so") || binary.ends_with(".dylib");
  // A library with no folder is more often the system's than the program's.
  if (isLibrary && (matchesAny(binary, kLibraryFolders) || binary.starts_with("lib")))
    return Provenance{.origin = Origin::Dependency, .evidence = Evidence::Weak, .isClosed = true};
  return provenanceOfSource(binary);
}

// Java's files have no folder, and py-spy's short path to a package does not say where that is installed.
bool showsOwnCode(std::string_view file) {
  const bool hasFolder = file.find_first_of("/\\") != std::string_view::npos;
  if (!file.ends_with(".py")) return hasFolder || isScriptFile(file);
  return !hasFolder || file.starts_with('/') || file.contains(':');
}

} // namespace

std::optional<Provenance> OriginTable::PathCache::of(std::string_view path,
                                                     std::optional<Provenance> (*lookUp)(std::string_view)) {
  const StringId id = paths.intern(path);
  if (indexOf(id) == found.size()) found.add(lookUp(path));
  return found[id];
}

Provenance OriginTable::provenanceOf(CodePlace place) {

  // A lambda is usually inlined into the library function that invokes it, whose own file then says nothing.
  if (const std::string_view lambda = lambdaInvokedBy(place.name); !lambda.empty())
    place = {.name = lambda, .binary = place.binary};
  const std::string_view name = withoutLeadingType(place.name);
  const std::string dotted = replaced(name, '/', '.');
  const std::string_view file = place.sourceFile;
  // A script's functions may have any name, such as `System.start` or `process`.
  const bool isScript = isScriptFile(file) && !name.ends_with(']');
  if (const auto known = isScript ? std::nullopt : lookUpOrigin<kDecidingNames>(dotted)) return *known;
  // Only Rust's library has methods of the built-in types.
  if (place.name.starts_with('<') &&
      matchesAny(place.name,
                 "<str>::*|<[*|<char>::*|<f32>::*|<f64>::*|<u8>::*|<u32>::*|<u64>::*|<usize>::*|<i32>::*|<i64>::*|"
                 "<*const *|<*mut *"))
    return kRuntime;
  if (isV8Stub(name)) return kRuntime;
  if (isThreadOrProcess(name)) return {.origin = Origin::Synthetic, .evidence = Evidence::Strong};

  const bool hasSource = isSourceFile(file);
  // Only Go's runtime has assembly functions that are in no package.
  if (file.ends_with(".s") && matchesAny(file, "*runtime/*|*internal/*") && !name.contains('.')) return kRuntime;
  if ((!hasSource || file.ends_with(".go") || file.ends_with(".s")) && isGoLibrary(name)) return kRuntime;
  if (const auto known = sources_.of(file, provenanceOfSource)) return *known;
  if (const auto known = isScript ? std::nullopt : binaries_.of(place.binary, provenanceOfBinary)) return *known;
  if (hasSource) return {.evidence = showsOwnCode(file) ? Evidence::Strong : Evidence::Weak};
  // A binary that is not the kernel has none of its functions.
  if (const auto known = lookUpOrigin<kUsualNames>(dotted);
      known && (known->origin != Origin::Kernel || place.binary.empty()))
    return *known;
  if (isRuntimeActivity(name)) return {.origin = Origin::Runtime, .evidence = Evidence::Weak, .isClosed = true};
  return {.evidence = place.binary.empty() ? Evidence::None : Evidence::Weak};
}

std::optional<Origin> originOfPath(std::string_view path) {
  return (isSourceFile(path) ? provenanceOfSource(path) : provenanceOfBinary(path)).transform([](Provenance known) {
    return known.origin;
  });
}

bool isKernelEntry(std::string_view name) { return matchesAny(name, kKernelEntries); }

bool isEntryPoint(std::string_view name) { return matchesAny(name, kThreadEntries) || isKernelEntry(name); }

} // namespace flamelet
