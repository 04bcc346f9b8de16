#include "findings/plateaus.h"

#include <algorithm>
#include <array>

namespace flamelet {
namespace {

// A sample belongs to the outermost frame that matches, so a futex under a poll is idleness and not a lock.
// Each list goes: Go, JVM, Python, Node, .NET, libc and C++ or Rust, kernel, and names that say what they do.
constexpr std::array kPlateaus = {
    Plateau{"lock", "Lock contention", "Threads are spinning on, or waiting for, a lock that another holds.",
            "Hold the lock for less time, split it, or share less.", 0.08,
            "sync.(*Mutex).Lock|sync.(*Mutex).lockSlow|internal/sync.(*Mutex).lockSlow|sync.(*RWMutex).Lock|"
            "sync.(*RWMutex).RLock|runtime.lock2|ObjectMonitor::enter|ObjectMonitor::EnterI|*ReentrantLock.lock|"
            "*ReentrantLock:.lock|take_gil|PyThread_acquire_lock*|v8::base::Mutex::Lock|*Monitor.Enter|"
            "*Monitor.ReliableEnter|JIT_MonEnter*|__lll_lock_wait*|pthread_mutex_lock*|pthread_spin_lock|"
            "pthread_rwlock_*|*Mutex::lock_contended|*queued_spin_lock_slowpath|rwsem_down_*|__mutex_lock*|"
            "osq_lock|*mutex_lock|*mutexLock|*MutexLock|*spin_lock|*spinLock|*SpinLock"},
    Plateau{"gc", "Garbage collection",
            "The program makes garbage quickly, or its heap is too small for what it keeps.",
            "Allocate less or reuse objects (an allocation profile shows where), or give the heap more room.", 0.1,
            "runtime.gcBgMarkWorker*|runtime.gcAssistAlloc|runtime.bgsweep|runtime.bgscavenge|runtime.gcDrain|"
            "GCTaskThread::run|G1ParTask::work|G1EvacuateRegionsBaseTask::work|G1ConcurrentRefineThread::*|"
            "G1CMConcurrentMarkingTask::work|ZWorkers::*|VM_G1*|gc_collect*|GC_Main|gc_compact|"
            "(garbage collector)|*:(garbage collector):*|*Garbage Collection*|"
            "v8::internal::Heap::CollectGarbage*|WKS::gc_heap::*|SVR::gc_heap::*"},
    Plateau{"allocation", "Allocation", "Many small objects are being made and freed.",
            "Reuse buffers, reserve capacity up front, or move allocation out of the loop.", 0.1,
            "runtime.mallocgc|runtime.newobject|runtime.growslice|runtime.makeslice|OptoRuntime::new_*|"
            "MemAllocator::allocate*|PyObject_Malloc|_PyObject_Malloc|_PyObject_Free|"
            "v8::internal::Heap::AllocateRaw*|JIT_New*|malloc|calloc|realloc|free|cfree|__libc_malloc|"
            "__libc_free|__GI___libc_malloc|__GI___libc_free|_int_malloc|_int_free|je_*|tc_malloc|tc_new|"
            "mi_malloc*|operator new*|operator delete*|__rust_alloc|__rust_dealloc|__alloc_pages*|"
            "kmem_cache_alloc*"},
    Plateau{"copying", "Copying", "Large values are being copied, or buffers grown and moved.",
            "Pass references or slices, and size buffers once.", 0.1,
            "runtime.memmove|runtime.duffcopy|*_arraycopy|*System.arraycopy|*Arrays.copyOf|*Arrays.copyOfRange|"
            "deepcopy (*|*Buffer.Memmove|memcpy|memmove|__memcpy*|__memmove*"},
    Plateau{"idle", "Idle", "Threads are waiting for work or for a timer, which is normal for an event loop or a pool.",
            "Drop these stacks to see the work. If the program is slow all the same, it is waiting: record it off the "
            "CPU, or trace it.",
            0.3,
            "runtime.netpoll|runtime.epollwait|runtime.notesleep|runtime.usleep|*EPoll.wait|"
            "*EPollArrayWrapper.epollWait|*LinkedBlockingQueue.take|*Thread.sleep|select (selectors.py*|(idle)|"
            "*:(idle):*|uv__io_poll|*Thread.Sleep|epoll_wait|epoll_pwait|poll|ppoll|__poll|select|nanosleep|"
            "clock_nanosleep*|pthread_cond_wait*|pthread_cond_timedwait*|cpu_idle|do_idle|cpu_startup_entry|"
            "default_idle|intel_idle|cpuidle_enter*"},
    Plateau{"io", "I/O", "The time goes to reading and writing files or sockets, often in many small calls.",
            "Buffer or batch the calls, cache what is read again, or make it asynchronous.", 0.15,
            "syscall.read|syscall.write|syscall.Read|syscall.Write|*FileDispatcherImpl.write0|"
            "*FileDispatcherImpl.read0|*FileDispatcherImpl:.write0|*FileDispatcherImpl:.read0|"
            "*SocketInputStream.socketRead0|*FileInputStream.readBytes|*FileOutputStream.writeBytes|_Py_read|"
            "_Py_write|sock_recv*|sock_send*|uv__read|uv__write|*RandomAccess.ReadAtOffset|"
            "*RandomAccess.WriteAtOffset|__libc_read|__libc_write|__GI___libc_read|__GI___libc_write|pread64|"
            "pwrite64|fsync|fdatasync|sys_read|sys_write|ksys_read|ksys_write|do_sys_read|vfs_read|vfs_write|"
            "io_schedule*|tcp_recvmsg|tcp_sendmsg"},
};

bool matchesPattern(std::string_view name, std::string_view pattern) {
  const bool isOpenAtStart = pattern.starts_with('*');
  if (isOpenAtStart) pattern.remove_prefix(1);
  if (!pattern.ends_with('*')) return isOpenAtStart ? name.ends_with(pattern) : name == pattern;
  pattern.remove_suffix(1);
  return isOpenAtStart ? name.contains(pattern) : name.starts_with(pattern);
}

} // namespace

std::span<const Plateau> plateaus() { return kPlateaus; }

bool matchesAny(std::string_view name, std::string_view patterns) {
  while (!patterns.empty()) {
    const size_t size = std::min(patterns.find('|'), patterns.size());
    if (matchesPattern(name, patterns.substr(0, size))) return true;
    patterns.remove_prefix(std::min(size + 1, patterns.size()));
  }
  return false;
}

} // namespace flamelet
