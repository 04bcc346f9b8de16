#include "files.h"
#include "profile_text.h"

namespace flamelet::text_stacks {
namespace {

std::string findingsTextOf(std::string_view bytes) {
  return orFail(sessionOf(bytes)->runCommand("findings", "{}", {}));
}

TEST_CASE("bpftrace's stacks are joined, its other keys are labels, and its maps are metrics") {
  const std::string text = seedOf("stack-text/seed-bpftrace");
  CHECK(showRead(text) == "main > read > entry_SYSCALL_64 > vfs_read = 7 0\nmain = 3 0\nwork = 0 120\n");
  CHECK(showMetrics(profileOf(text)) == "*samples (count), us (count)");
  CHECK(showLabels(profileOf(text)) == "key=app\nkey=app\n\n");
  CHECK(showRead("@[app, 7, \n  read+1\n, \n  vfs_read+1\n  entry_SYSCALL_64+2\n]: 2\n@[app, 8, , ]: 5\n@n[app]: "
                 "9\n@t: 3\n") == "read > entry_SYSCALL_64 > vfs_read = 2\n = 5\nskipped-lines 2");
  CHECK(showRead("@[\n  a+1\n]: 2\n@[\n  b+1\n") == "a = 2\ntruncated 1");
}

TEST_CASE("bcc's banner gives the unit, and its commands and wakers are no frames") {
  const Profile profile = profileOf(seedOf("stack-text/seed-bcc"));
  CHECK(showMetrics(profile) == "*off_cpu (microseconds)");
  CHECK(showSamples(profile) == "read > schedule = 130\nschedule > wake [w] = 22\n");
  CHECK(showLabels(profile) == "process=app pid=7\nwaker=sh process=app pid=7\n");
  CHECK(profileOf("  b'tcp_send'\n  b'main'\n    3\n").metrics[0].isUnitAssumed);
  CHECK(showRead("  b'tcp_send'\n  b'main'\n    3\n") == "main > tcp_send = 3\n");
}

TEST_CASE("only a number ends one of DTrace's stacks, and a module that the kernel calls is the kernel's") {
  const std::string text = seedOf("stack-text/seed-dtrace");
  CHECK(showRead(text) == "[app] > app`main > unix`mutex_enter = 12\n");
  CHECK(showLabels(profileOf(text)) == "key=app\n");
  CHECK(orFail(sessionOf("    zfs`dbuf_rele+0x1\n    unix`sys_syscall+0x2\n      4\n")->runCommand("top", "{}", {}))
            .contains(R"("name":"zfs`dbuf_rele","self":4,"total":4,"origin":"kernel")"));
}

TEST_CASE("stackcount's commands, bpftrace's source places and DTrace's histograms are no frames") {
  const std::string counts = "  submit_bio\n  sys_write\n    --\n  write\n    tar [15069]\n    5\n";
  CHECK(showRead(counts) == "write > sys_write > submit_bio = 5\n");
  CHECK(showLabels(profileOf(counts)) == "process=tar pid=15069\n");
  const Profile placed =
      profileOf("@[\n  [inlined] add+0@/src/a.c:3\n  work+20@/src/a.c:12\n  read@GLIBC_2.2+4\n]: 2\n");
  CHECK(showSamples(placed) == "read@GLIBC_2.2 > work > add [i] = 2\n");
  CHECK(placed.frames[FrameId{}].line == 3);
  CHECK(showRead(
            "    a`read+0x1\n\n   value  --- Distribution --- count\n    512 |@@@   3\n\n    a`write+0x1\n      5\n") ==
        "a`write = 5\nskipped-lines 3");
}

TEST_CASE("macOS's sample has inclusive counts, and is refused if its graph is cut") {
  const std::string text = seedOf("macos-sample/seed-threads");
  CHECK(showRead(text) ==
        "main > work = 6 6000000\nmain > [libz.dylib] = 2 2000000\nmain = 1 1000000\n__ulock_wait = 9 9000000\n");
  CHECK(showLabels(profileOf(text)).ends_with("(serial)\nthread=Thread_2\n"));
  CHECK(orFail(sessionOf("rg::run::h6909bd3a32e27a08 (.llvm.788);b 1\n")->runCommand("top", "{}", {}))
            .contains(R"("rg::run")"));
  CHECK(refusalOf(text.substr(0, text.find("    9 Thread_2"))) == Contains("cut short"));
}

TEST_CASE("goroutines have their states and creators, in each of Go's layouts") {
  const std::string stacks = seedOf("thread-dump.go/seed-stacks");
  CHECK(showRead(stacks) == "main.main > [elided] > main.(*T).save = 1\nmain.wait = 1\n");
  CHECK(showLabels(profileOf(stacks)) == "state=running\nstate=chan receive created by=main.main\n");
  CHECK(showRead("SIGQUIT: quit\n\ngoroutine 0 gp=0x1 m=0 [idle]:\nruntime.futex()\n\tsys.s:5 +0x2 fp=0x1\n\n" +
                 stacks + "\nrax 0x0\n")
            .ends_with("main.wait = 1\nstackless-threads 1, skipped-lines 2"));
  const std::string counts = seedOf("thread-dump.go/seed-counts");
  CHECK(showRead(counts) == "main.wait = 5\nruntime.main = 1\n");
  CHECK(showLabels(profileOf(counts)) == "job=mail\n\n");
  CHECK(showRead(counts.substr(0, counts.find("1 @"))) == "main.wait = 5\ntruncated 1");
  CHECK(findingsTextOf(stacks + "\ngoroutine 8 [chan receive]:\nmain.wait()\n\t/srv/main.go:58\n")
            .contains(R"(main.wait holds 2 of 3 goroutines, in the state \"chan receive\" (main.go:58))"));
}

TEST_CASE("several dumps in a file are numbered, and add up") {
  for (const std::string_view seed :
       {"thread-dump.go/seed-stacks", "thread-dump.go/seed-counts", "thread-dump.jvm/seed-deadlock"}) {
    const std::string text = seedOf(seed);
    const Profile twice = profileOf(concat(text, '\n', text));
    CHECK(showSamples(twice) == showSamples(profileOf(text)) + showSamples(profileOf(text)));
    CHECK(showLabels(twice).contains("dump=1\n"));
    CHECK(showLabels(twice).ends_with("dump=2\n"));
  }
}

TEST_CASE("a dump is found in a log of JSON, and starts with the goroutine that wrote it") {
  for (const std::string_view seed : {"thread-dump.go/seed-stacks", "thread-dump.jvm/seed-deadlock"})
    CHECK(showSamples(profileOf("{\"level\":\"info\"}\n" + seedOf(seed))) == showSamples(profileOf(seedOf(seed))));
  const auto dumpBy = [](int id) {
    return concat("goroutine ", id, " [running]:\nf()\n\ta.go:1\n\ngoroutine 1 [select]:\ng()\n\ta.go:2\n\n");
  };
  CHECK(showLabels(profileOf(dumpBy(7) + dumpBy(8))) ==
        "state=running dump=1\nstate=select dump=1\nstate=running dump=2\nstate=select dump=2\n");
}

TEST_CASE("a virtual thread runs under its carrier, and a lock's owner is no part of a thread's name") {
  CHECK(showRead("\"w\" #2\n\tat java.Carrier.run(C.java:1)\n   Mounted virtual thread #31\n\tat "
                 "V.leaf(V.java:2)\n\tat V.main(V.java:3)\n") == "java.Carrier.run > V.main > V.leaf = 1\n");
  const std::string info =
      "\"w\" prio=5 Id=12 BLOCKED on java.lang.Object@1 owned by \"main\" Id=1\n\tat java.A.b(A.java:1)\n\t...\n";
  CHECK(showRead(info) == "[truncated] > java.A.b = 1\n");
  CHECK(showLabels(profileOf(info)) == "thread=w state=BLOCKED\n");
}

TEST_CASE("a deadlock that the JVM reports is a finding, and its stacks are not counted again") {
  const std::string text = seedOf("thread-dump.jvm/seed-deadlock");
  CHECK(showRead(text) == "java.lang.Thread.run > Bank.transfer = 1\nstackless-threads 1");
  CHECK(showLabels(profileOf(text)) ==
        "thread=a state=BLOCKED lock=java.lang.Object deadlock=java.lang.Object held by b\n");
  CHECK(findingsTextOf(text).contains("a waits in Bank.transfer (Bank.java:11) for a java.lang.Object held by b."));
  CHECK(findingsTextOf(text + text).contains("Deadlock: 1 thread "));
  CHECK_FALSE(findingsTextOf(text.substr(0, text.find("Found one"))).contains("deadlock"));
}

TEST_CASE("a JVM's frames lose their modules, and a lambda keeps its slash") {
  CHECK(showRead("#3 \"main\" WAITING 2026\n  at java.base/java.lang.Thread.sleep(Native Method)\n  at "
                 "app//Shop$$Lambda/0x0c18.run(Unknown Source)\n") ==
        "Shop$$Lambda/0x0c18.run > java.lang.Thread.sleep = 1\n");
}

} // namespace
} // namespace flamelet::text_stacks
