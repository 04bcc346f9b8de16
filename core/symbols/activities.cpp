// The table of known functions, which findings and regressions share.
#include "symbols/activities.h"

#include "base/glob_table.h"
#include "base/text.h"
#include "symbols/names.h"
#include "symbols/symbols.h"

#include <array>

namespace flamelet {
namespace {

struct ActivityRow {
  Activity activity;
  std::string_view work;
  std::string_view wait;
  std::string_view names; // in the order Go, JVM, Python, Node, .NET, libc and C++ or Rust, kernel
  std::string_view files; // for scripts and libraries whose functions have everyday names, or none
};

// The rows up to Trampoline list only functions of runtimes, so the origin table relies on them.
constexpr std::array kActivities = {
    ActivityRow{Activity::None},
    ActivityRow{Activity::Lock, "locking", "a lock",
                "sync.(*Mutex).Lock|sync.(*Mutex).lockSlow|internal/sync.(*Mutex).Lock|"
                "internal/sync.(*Mutex).lockSlow|sync.(*RWMutex).Lock|sync.(*RWMutex).RLock|runtime.lock2|"
                "ObjectMonitor::enter|ObjectMonitor::EnterI|*ReentrantLock.lock|*ReentrantLock:.lock|take_gil|"
                "PyThread_acquire_lock*|v8::base::Mutex::Lock|*Threading.Monitor.Enter|*!Monitor.Enter|"
                "*Monitor.ReliableEnter|JIT_MonEnter*|__lll_lock_wait*|pthread_mutex_lock*|___pthread_mutex_lock|"
                "pthread_spin_lock|pthread_rwlock_*|*Mutex::lock_contended|*queued_spin_lock_slowpath|rwsem_down_*|"
                "__mutex_lock*|osq_lock|_raw_spin_lock*"},
    ActivityRow{
        Activity::Gc, "garbage collection", "",
        "runtime.gcBgMarkWorker*|runtime.gcAssistAlloc*|runtime.bgsweep|runtime.bgscavenge|runtime.gcDrain*|"
        "runtime._GC|GCTaskThread::run|G1ParTask::work|G1EvacuateRegionsBaseTask::work|"
        "G1ConcurrentRefineThread::*|G1CMConcurrentMarkingTask::work|ZWorkers::*|VM_G1*|GC_active|<GC>|:GC:|"
        "gc_collect*|GC_Main|gc_compact|garbage_collect*|zend_gc_collect_cycles|(garbage collector)|"
        "(garbage collection)|Garbage Collection|v8::internal::Heap::CollectGarbage*|WKS::gc_heap::*|SVR::gc_heap::*"},
    ActivityRow{Activity::Allocation, "allocation", "",
                "runtime.mallocgc*|runtime.newobject|runtime.growslice|runtime.makeslice*|runtime.makemap*|"
                "OptoRuntime::new_*|MemAllocator::allocate*|PyObject_Malloc|_PyObject_Malloc|_PyObject_Free|"
                "v8::internal::Heap::AllocateRaw*|JIT_New*|malloc|calloc|realloc|free|cfree*|__libc_malloc|"
                "__libc_calloc|__libc_free|__GI___libc_malloc|__GI___libc_realloc|__GI___libc_free|_int_malloc|"
                "_int_free|je_*|tc_malloc|tc_new|mi_malloc*|operator new*|operator delete*|__rust_alloc|"
                "__rust_dealloc|__rust_realloc|__alloc_pages*|kmem_cache_alloc*"},
    ActivityRow{Activity::Copying, "copying", "",
                "runtime.memmove|runtime.duffcopy|runtime.typedslicecopy|*_arraycopy|*System.arraycopy|"
                "*Arrays.copyOf|*Arrays.copyOfRange|*Buffer.Memmove|memcpy|memmove|__memcpy*|__memmove*",
                "copy.py|*/copy.py"},
    ActivityRow{Activity::Idle, "", "",
                "(idle)|ThreadEventQueue::GetEvent::Wait|cpu_idle|do_idle|cpu_startup_entry|default_idle|intel_idle|"
                "cpuidle_enter*"},
    ActivityRow{Activity::Waiting, "", "a timer or an event",
                "time.Sleep|runtime.netpoll|runtime.epollwait|runtime.notesleep|runtime.usleep|*EPoll.wait|"
                "*EPollArrayWrapper.epollWait|*LinkedBlockingQueue.take|*Thread.sleep|uv__io_poll|*Thread.Sleep|"
                "epoll_wait|epoll_pwait|poll|ppoll|__poll|select|nanosleep|clock_nanosleep*|pthread_cond_wait*|"
                "pthread_cond_timedwait*|<built-in method time.sleep>|php::sleep|php::usleep|Kernel#sleep"},
    ActivityRow{Activity::Io, "I/O", "I/O",
                "syscall.read|syscall.write|syscall.Read|syscall.Write|internal/poll.runtime_pollWait|"
                "*FileDispatcherImpl.write0|*FileDispatcherImpl.read0|*FileDispatcherImpl:.write0|"
                "*FileDispatcherImpl:.read0|*SocketInputStream.socketRead0|*FileInputStream.readBytes|"
                "*FileOutputStream.writeBytes|_Py_read|_Py_write|sock_recvmsg|sock_sendmsg|sock_recv_*|sock_send_*|"
                "uv__read|uv__write|*RandomAccess.ReadAtOffset|*RandomAccess.WriteAtOffset|__libc_read|__libc_write|"
                "__GI___libc_read|__GI___libc_write|pread64|pwrite64|fsync|fdatasync|sys_read|sys_write|ksys_read|"
                "ksys_write|do_sys_read|vfs_read|vfs_write|io_schedule*|tcp_recvmsg|tcp_sendmsg"},
    ActivityRow{Activity::Scheduler, "scheduling", "",
                "runtime.mcall|runtime.schedule|runtime.findRunnable|runtime.sysmon|runtime.morestack|"
                "runtime._System|(program)|SafepointSynchronize::*"},
    ActivityRow{Activity::Interrupt, "interrupts", "",
                "asm_sysvec_*|asm_common_interrupt|common_interrupt|apic_timer_interrupt|smp_apic_timer_interrupt|"
                "do_IRQ|ret_from_intr|__do_softirq|handle_softirqs|el1h_64_irq|xen_hypervisor_callback|"
                "xen_hvm_callback_vector|call_function_single_interrupt|reschedule_interrupt"},
    ActivityRow{Activity::Trampoline, "", "",
                "runtime.asyncPreempt*|runtime.sigtramp*|__restore_rt|_sigtramp|vtable chunks|*vtable stub|"
                "*itable stub|java.lang.invoke.LambdaForm$*|java.lang.invoke.Invokers$*|"
                "java.lang.invoke.DirectMethodHandle$*|java.lang.invoke.DelegatingMethodHandle$*|"
                "java/lang/invoke/LambdaForm$*|java/lang/invoke/Invokers$*|java/lang/invoke/DirectMethodHandle$*|"
                "java/lang/invoke/DelegatingMethodHandle$*"},
    ActivityRow{Activity::MapAccess, "map look-ups", "",
                "runtime.mapaccess*|runtime.mapassign*|*HashMap.get|*HashMap.put|std::_Hashtable<*|std::_Rb_tree*|"
                "std::__detail::_Map_base<*|hashbrown::*|alloc::collections::btree::*"},
    ActivityRow{Activity::Sorting, "sorting", "",
                "sort.*|slices.Sort*|*Arrays.sort|*Collections.sort|*ArrayList.sort|std::sort<*|"
                "std::__introsort_loop<*|std::stable_sort<*|qsort*|core::slice::sort::*"},
    ActivityRow{Activity::Regex, "regular expressions", "",
                "regexp.*|java/util/regex/*|java.util.regex.*|RegExp:*|std::__detail::_Compiler<*|"
                "std::__detail::_Executor<*|std::__detail::__regex_algo_impl<*|regex::*|regex_automata::*",
                "re/*|*/re/__init__.py|re.py|*/re.py"},
    ActivityRow{Activity::Json, "JSON handling", "",
                "encoding/json.*|com/fasterxml/jackson/*|com.fasterxml.jackson.*|serde_json::*",
                "json/*|*/json/__init__.py"},
    ActivityRow{Activity::Compression, "compression", "", "compress/*|java/util/zip/*|java.util.zip.*|ZSTD_*|LZ4_*",
                "gzip.py|*/gzip.py|node:zlib|*/libz.so*"},
    ActivityRow{Activity::Hashing, "hashing or encryption", "", "crypto/*|hash/*|EVP_*",
                "hmac.py|*/hmac.py|node:crypto|node:internal/crypto/*|*/libcrypto.so*"},
    ActivityRow{Activity::Formatting, "formatting", "",
                "fmt.*|*String.format|snprintf|__vfprintf*|core::fmt::*|alloc::fmt::*"},
    ActivityRow{Activity::ChannelReceive, "channel receives", "a channel receive", "runtime.chanrecv*"},
    ActivityRow{Activity::ChannelSend, "channel sends", "a channel send", "runtime.chansend*"},
    ActivityRow{Activity::Select, "select", "a select", "runtime.selectgo|runtime.block"},
    ActivityRow{Activity::WaitGroup, "", "a wait group or a condition", "sync.(*WaitGroup).Wait|sync.(*Cond).Wait"},
};
static_assert(std::ranges::all_of(kActivities, [](const ActivityRow& row) {
  return &row == &kActivities[static_cast<size_t>(row.activity)];
}));

template <std::string_view ActivityRow::* Globs> Activity lookUpActivity(std::string_view text) {
  static const GlobTable kTable = [] {
    GlobTable table;
    for (const ActivityRow& row : kActivities) table.addRow(row.*Globs);
    return table;
  }();
  return static_cast<Activity>(kTable.find(text).value_or(0));
}

} // namespace

Activity activityOf(std::string_view name, std::string_view file) {
  const Activity named = lookUpActivity<&ActivityRow::names>(withoutLeadingType(name));
  return named == Activity::None ? lookUpActivity<&ActivityRow::files>(file) : named;
}

bool isRuntimeActivity(std::string_view name) {
  const Activity activity = lookUpActivity<&ActivityRow::names>(name);
  return activity != Activity::None && activity <= Activity::Trampoline;
}

std::string_view workWordsFor(Activity activity) { return kActivities[static_cast<size_t>(activity)].work; }

std::string_view waitWordsFor(Activity activity) { return kActivities[static_cast<size_t>(activity)].wait; }

bool isUnknownFrame(std::string_view name) {
  const bool isBinary = name.starts_with('[') && name.ends_with(']') &&
                        (name.contains(".so") || name.contains("unknown") || name.contains("kernel.kallsyms"));
  return isBinary || isAddress(name) ||
         isOneOf(name, {"<unknown>", "?", "??", "unknown", "unknown_Java", "not_walkable_Java"});
}

} // namespace flamelet
