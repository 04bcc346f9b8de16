#include "findings/findings.h"
#include "pprof_writer.h"

namespace flamelet {
namespace {

std::vector<Finding> findingsFor(std::string_view bytes, const Query& query = {}) {
  const Profile profile = profileOf(bytes);
  return findingsOf(orFail(runQuery(profile, query, compileWithStdRegex)));
}

// The hottest function is always found, so it is left out.
std::string kindsFor(std::string_view bytes, const Query& query = {}) {
  std::string kinds;
  for (const Finding& finding : findingsFor(bytes, query))
    kinds += finding.kind == "hottest" ? "" : concat(kinds.empty() ? "" : " ", finding.kind);
  return kinds;
}

TEST_CASE("time on a clock is work, and time on a lock is waiting") {
  const auto adviceFor = [](std::string_view event) {
    const std::string script = concat("app 1 1.0: 1000 ", event, ":\n\t1f encrypt (/app)\n\n");
    return orFail(sessionOf(script)->runCommand("findings", "{}", {}));
  };
  for (const std::string_view event : {"cpu-clock", "task-clock:u"}) CHECK_FALSE(adviceFor(event).contains("wait"));
  CHECK(adviceFor("lock:contention_begin").contains("of the waits"));
}

TEST_CASE("the way to the hottest function names a recursive caller once") {
  CHECK(findingsFor("main;sort;sort;sort;sort;swap 900\n").at(0).detail.contains("is all › main › sort › swap."));
}

TEST_CASE("the library call that holds a function's cost is looked for below the JVM's method handles") {
  const std::string_view folded =
      "shop.Main.main;shop.Bank.statement;java.lang.invoke.Invokers$Holder.linkToTargetMethod;"
      "java.lang.invoke.LambdaForm$MH.invoke;java.lang.StringConcatHelper.newString 900\n";
  CHECK(findingsFor(folded).at(0).title.ends_with("mostly in java.lang.StringConcatHelper.newString"));
}

TEST_CASE("an ordinary profile has its hottest function and no alarm") {
  const std::string_view folded =
      "main;serve;encrypt 601\nmain;serve;malloc 31\nmain;parse;memcpy 41\nmain;parse;select_best 301\n";
  CHECK(kindsFor(folded).empty());
  const Finding hottest = findingsFor(folded).at(0);
  CHECK(hottest.title == "encrypt has 61.7% of the samples");
  CHECK(hottest.path == Path{"main", "serve", "encrypt"});
}

TEST_CASE("each kind of plateau is known in the common runtimes") {
  const auto kindOf = [](std::string_view frames) {
    return kindsFor(concat("main;work 501\nmain;mine;", frames, " 499\n"));
  };
  CHECK(kindOf("pthread_mutex_lock;__lll_lock_wait") == "lock");
  CHECK(kindOf("java/util/concurrent/locks/ReentrantLock.lock") == "lock");
  CHECK(kindOf("runtime.newobject;runtime.mallocgc") == "allocation");
  CHECK(kindOf("_Znwm") == "allocation");
  CHECK(kindOf("__memmove_avx_unaligned_erms") == "copying");
  CHECK(kindOf("gc_collect_main") == "gc");
  CHECK(kindOf("WKS::gc_heap::plan_phase") == "gc");
  CHECK(kindOf("read;ksys_read_[k];vfs_read_[k]") == "io");
  CHECK(kindOf("(idle)") == "idle");
}

TEST_CASE("a plateau names the own function that causes it, as your code only on good evidence") {
  const auto detailFor = [](std::string_view caller) {
    return findingsFor(concat("main;work 601\nmain;", caller, ";fmt.Sprintf;runtime.mallocgc 399\n")).at(1).detail;
  };
  CHECK(detailFor("main.render").ends_with("In your code, main.render causes all of it."));
  CHECK(detailFor("app.render").ends_with("Outside the runtime, app.render causes all of it."));
  CHECK_FALSE(
      findingsFor("java;start_thread;JavaThread::run;Compile::Optimize;malloc 500\n").at(1).detail.contains("causes"));
}

TEST_CASE("findings lead with own code, in the metric's own words") {
  const Finding first =
      findingsFor("main.main;main.score;runtime.mapaccess1 601\nmain.main;main.score 49\nmain.main;main.sum 350\n")
          .at(0);
  CHECK(first.title == "main.score has 65.0% of the samples, mostly in map look-ups");
  CHECK(first.detail.starts_with("That is its own cost: 4.9% is its self value"));
  CHECK(first.advice.empty());
  CHECK(findingsFor("main.subscribe;runtime.chanrecv1;runtime.gopark 500\nmain.main;time.Sleep;runtime.gopark 21\n")
            .at(0)
            .title == "main.subscribe holds 500 of 521 goroutines, blocked on a channel receive");
  CHECK(findingsFor("main;grow 900\n", {.unit = "bytes"}).at(0).title == "grow accounts for 100% of the bytes");
}

TEST_CASE("what is not the program's work is neither a hot spot nor mistaken for overhead") {
  const auto hottestIn = [](std::string_view bytes) {
    std::string names;
    for (const Finding& finding : findingsFor(bytes)) names += finding.kind == "hottest" ? finding.function : "";
    return names;
  };
  for (const std::string_view other : {"(idle)", "[[kernel.kallsyms]]", "backtrace::backtrace::trace", "<GC>"})
    CHECK(hottestIn(concat(other, " 901\nmain;work 99\n")) == "work");
  CHECK(kindsFor("main;work 501\nmain;work;<GC> 499\n") == "gc");
  CHECK(kindsFor("main;work 501\nmain;mutex_lock 499\n").empty());
  CHECK(kindsFor("swapper;cpu_startup_entry;do_idle;asm_common_interrupt;net_rx_action "
                 "901\nswapper;cpu_startup_entry;do_idle 99\n")
            .empty());
}

TEST_CASE("a timed profile's samples are counted as its footer counts them") {
  std::string script;
  for (int sample = 0; sample < 250; ++sample)
    script += concat("app 1 ", sample + 1, ".0: ", sample == 0 ? 900000 : 1000,
                     " cycles:\n\t1f work (/app)\n\t2f main (/app)\n\n");
  CHECK(kindsFor(script).empty());
  CHECK(kindsFor("app 1 1.0: 1000 cpu-clock: 1f work (/app)\n") == "few-samples no-call-graph");
}

TEST_CASE("waiting is the subject of an off-CPU profile, not idleness") {
  CHECK(kindsFor("main;epoll_wait 901\nmain;work 99\n") == "idle");
  CHECK(kindsFor("main;epoll_wait 901\nmain;work 99\n", {.unit = "microseconds"}).empty());
  CHECK(kindsFor("main;epoll_wait;schedule 901\nmain;work;schedule 99\n").empty());
}

TEST_CASE("cost that is scattered over many callers is found") {
  std::string folded = "main;work 701\n";
  for (int caller = 0; caller < 10; ++caller) folded += concat("main;site", caller, ";format 30\n");
  CHECK(kindsFor(folded) == "scattered");
}

TEST_CASE("the recording itself can be the finding") {
  CHECK(kindsFor("main;work 30\n") == "few-samples");
  CHECK(kindsFor("main;[unknown] 401\nmain;work 599\n") == "unknown-frames");
  CHECK(kindsFor("main;core::ptr::write::precondition_check 301\nmain;work 699\n") == "debug-build");
  CHECK(kindsFor("main;core::iter::range::next_[i] 301\nmain;work 699\n").empty());
  const auto usingCpuFor = [](int64_t seconds) {
    return cpuProfile()
        .location(1, {"f"})
        .sample({1}, {seconds * 1'000'000'000})
        .add(number(10, 60'000'000'000))
        .bytes();
  };
  CHECK(kindsFor(usingCpuFor(2)) == "mostly-idle");
  CHECK(kindsFor(usingCpuFor(30)).empty());
}

TEST_CASE("a function is concentrated in a label's value only if the rest of the program is not") {
  const auto withRestIn = [](const std::string& region) {
    Pprof pprof = cpuProfile().location(1, {"slow"}).location(2, {"rest"});
    pprof.sample({1}, {60}, pprof.label("region", "eu")).sample({2}, {2}, pprof.label("region", "us"));
    return pprof.sample({2}, {19}, pprof.label("region", "eu"))
        .sample({2}, {19}, pprof.label("region", region))
        .bytes();
  };
  CHECK(findingsFor(withRestIn("us")).at(1).title == "100% of slow is in region=\"eu\"");
  CHECK(kindsFor(withRestIn("eu")).empty());
}

TEST_CASE("a program's own label is examined even if its key is like one that a recorder adds") {
  const auto labelledBy = [](const std::string& key) {
    Pprof pprof = cpuProfile().location(1, {"slow"}).location(2, {"rest"});
    return pprof.sample({1}, {60}, pprof.label(key, "a")).sample({2}, {40}, pprof.label(key, "b")).bytes();
  };
  for (const char* key : {"category", "class", "key", "keyspace", "lock", "processor"})
    CHECK_MESSAGE(kindsFor(labelledBy(key)) == "concentrated", std::string(key));
  for (const char* key : {"process", "process.pid", "thread.name", "frame_category"})
    CHECK_MESSAGE(kindsFor(labelledBy(key)).empty(), std::string(key));
}

} // namespace
} // namespace flamelet
