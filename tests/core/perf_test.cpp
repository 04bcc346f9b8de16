#include "profile_text.h"

namespace flamelet {
namespace {

constexpr std::string_view kTwoEvents = "# captured on: today\n"
                                        "app 10/11 [002] 5.000100: 250 cycles:u: \n"
                                        "\t  40 work+0x1f (/bin/app)\n"
                                        "\t  50 main+0x2 (/bin/app)\n"
                                        "\n"
                                        "app 10/12 [000] 5.000200: 1000 cpu-clock: \n"
                                        "\t  50 main (/bin/app)";

TEST_CASE("each event has a count and its periods, and the last sample needs no blank line after it") {
  const Document document = load(kTwoEvents);
  const auto& profile = *document.content.profile;
  CHECK(document.format == "perf-script");
  CHECK(showMetrics(profile) ==
        "cycles:u samples (count), *cycles:u (count), cpu-clock samples (count), cpu-clock (nanoseconds)");
  CHECK(showSamples(profile) == "main > work = 1 250 0 0\nmain = 0 0 1 1000\n");
  CHECK(showLabels(profile) == "process=app pid=10 thread=app 11 cpu=2\nprocess=app pid=10 thread=app 12 cpu=0\n");
  CHECK(showWarnings(document.warnings).empty());
}

TEST_CASE("a command may have spaces, brackets, digits, a colon or one letter, or look like an address") {
  for (const std::string_view command : {"V8 WorkerThread", "[pool] 3", "worker 12", "tmux: server", "a", "dd",
                                         "kworker/0:1", "# hash", "job 12 io: x", "1.5: x 3"}) {
    for (const std::string_view fields : {" 77 [001] 1.500000: cycles:", " 77 cycles:", "\t77\t1.500000:\t9\tcycles:",
                                          " 77 [001] 2026-12-25 20:51:08.797524 1.500000: cycles:"}) {
      const std::string record = concat(command, fields, "\n\t1 f (/x)\n");
      CHECK(
          showLabels(profileOf(record + record)).starts_with(concat("process=", command, " thread=", command, " 77")));
      CHECK(profileOf(record + record).samples.stack.size() == 2);
    }
  }
}

TEST_CASE("with no call graph, the frame is found after a period and after the place of the data") {
  const auto samplesOf = [](std::string_view fields) {
    return showSamples(profileOf(concat("app 7 1.5: ", fields, '\n')));
  };
  CHECK(samplesOf("   1001      7f575239d145 work (/app)") == "work = 1 1001\n");
  CHECK(samplesOf("   1001            401136 work (/app)") == "work = 1 1001\n");
  CHECK(samplesOf("          401136 add (/app)") == "add = 1\n");
  CHECK(samplesOf("1 page-faults:     7fba5889f110 table+0x0 (/lib/ld.so)     7fba5889e000 work+0x40 (/app)") ==
        "work = 1 1\n");
  CHECK(samplesOf("5 cpu-clock:                0           401136 work+0x40 (/app)") == "work = 1 5\n");
}

TEST_CASE("a hybrid CPU's samples are in two events, and a warning says so") {
  const Document document =
      load("app 7 1.5: 10 cpu_atom/cycles/P:\n\t1 f (/x)\n\napp 7 1.6: 90 cpu_core/cycles/P:\n\t1 f (/x)\n");
  CHECK(showWarnings(document.warnings) == "hybrid-cpu 1");
}

TEST_CASE("with no time, a period is told from a thread's id by its width") {
  CHECK(showSamples(profileOf("app 77        500 cycles:\n\t1 f (/x)\n")) == "f = 1 500\n");
  CHECK(showSamples(profileOf("app 77 500 cycles:\n\t1 f (/x)\n")) == "f = 1\n");
  CHECK(showMetrics(profileOf("app 7/77\n\t1 f (/x)\n")) == "*samples (count)");
}

std::string framesOf(std::string_view lines, std::string_view command = "app") {
  const std::string text = showSamples(profileOf(concat(command, " 1 cycles:\n", lines, '\n')));
  return text.substr(0, text.rfind(" ="));
}

TEST_CASE("names are cut as the stackcollapse scripts cut them") {
  CHECK(framesOf("\t1 ns::run(int, char const*) const+0x4 (/x)") == "ns::run");
  CHECK(framesOf("\t1 std::function<int (int)>::call(int) (/x)") == "std::function<int (int)>::call");
  CHECK(framesOf("\t1 (anonymous namespace)::f(int) (/x)") == "(anonymous namespace)::f");
  CHECK(framesOf("\t1 net/http.(*conn).serve+0x1 (/x)") == "net/http.(*conn).serve");
  CHECK(framesOf("\t1 [unknown] (/lib/libc.so.6)\n\t2 [unknown] ([unknown])") == "[unknown] > [libc.so.6]");
  CHECK(framesOf("\t1 read ([kernel.kallsyms])\n\t2 time ([vdso])") == "time > read [k]");
  CHECK(framesOf("\t1 La/B;::f->La/C;::g+0x1 (/tmp/perf-1.map)", "java") == "a/B:::f [j] > a/C:::g [i]");
  CHECK(framesOf("\t1 Box::operator->() (/x)") == "Box::operator->");
}

TEST_CASE("a module may have spaces and parentheses, and a frame need not be indented or have one") {
  CHECK(framesOf("\t1 draw (/data/My App (2)/lib.so (deleted))") == "draw");
  CHECK(framesOf("ff81 read ([kernel.kallsyms])\n400570 Stub: entry (/x)") == "Stub: entry > read [k]");
  CHECK(framesOf("\t1 work+0x1 (/opt/app (x86/bin)") == "work");
  CHECK(framesOf("\t1 work\n\t2 main") == "main > work");
}

TEST_CASE("source lines go to the frame above them") {
  const Profile profile = profileOf("app 1 cycles:\n\t1 f (/x)\n  a.c:12 (inlined)\n\t2 main (/x)\n  x[40]\n");
  CHECK(showSamples(profile) == "main > f [i] = 1\n");
  CHECK(sourceOf(profile, profile.stacks.frame[profile.samples.stack[SampleId{0}]]).line == 12);
}

TEST_CASE("without a call graph the frame is on the sample's line, after any text of a tracepoint") {
  CHECK(showSamples(profileOf(
            "   dd 5 1.1: 2 cycles:  ffff81 read ([kernel.kallsyms])\n   dd 5 1.2: 3 cycles:  40 main (/x)\n")) ==
        "read [k] = 1 2\nmain = 1 3\n");
  const Profile switches =
      profileOf("sh 5 [0] 1.1: sched:sched_switch: prev_pid=5 ==> next_pid=0\n\t1 schedule (/x)\n\n"
                "sh 5 [0] 1.2: sched:sched_switch: prev_pid=5 ==> next_pid=0\n");
  CHECK(showMetrics(switches) == "*sched:sched_switch samples (count)");
  CHECK(showSamples(switches) == "schedule = 1\n = 1\n");
}

TEST_CASE("a sample lasts until its thread's next, unless the thread was off the CPU") {
  const auto at = [](std::string_view time) { return concat("a 1 ", time, ": 1000 cpu-clock:\n\t1 f (/x)\n\n"); };
  CHECK(showTimes(profileOf(at("9.000000") + at("9.000001200") + at("9.000009"))) == "0-1200 1200-2200 9000-10000");
}

TEST_CASE("a banner and perf's other records are counted, and a sample that is cut in mid-line is left out") {
  const std::string noisy =
      concat("[ perf record: Woken up 1 times ]\nperf 1 0.0: PERF_RECORD_MMAP2 1/1: x\n", kTwoEvents);
  CHECK(showSamples(profileOf(noisy)) == showSamples(profileOf(kTwoEvents)));
  CHECK(showWarnings(load(noisy).warnings) == "skipped-lines 2");
  for (size_t size = kTwoEvents.rfind("app 10/12") + 1; size < kTwoEvents.size(); ++size) {
    const std::string_view cut = kTwoEvents.substr(0, size);
    if (!trimEnd(cut).ends_with("cpu-clock:")) CHECK_FALSE(showWarnings(load(cut).warnings).empty());
    CHECK(showSamples(profileOf(cut)).starts_with("main > work = 1 250"));
  }
}

TEST_CASE("only a trailing argument list is cut from a name") {
  for (const std::string_view whole :
       {"outer(int)::{lambda(int)#1}::operator()", "outer(int)::Local::run", "Cmp::operator()",
        "JS:*page /site/(shop)/page.js:3:1", "<fn(u8) -> u8 as app::Trait>::go", "demo::fill::<[u16; 4]>",
        "RegExp:(a|b)", "StubRoutines (1)"})
    CHECK(framesOf(concat("\t1 ", whole, "+0x4 (/x)")) == whole);
  CHECK(framesOf("\t1 Cmp::operator()(int) const (/x)") == "Cmp::operator()");
  CHECK(framesOf("\t1 A::operator/(A const&) [clone .cold] (/x)") == "A::operator/");
  CHECK(framesOf("\t1 La/B;::f(Ljava/lang/String;)V (/tmp/perf-1.map)", "java") == "a/B:::f [j]");
  CHECK(framesOf("\t1 La/B;.f(Ljava/lang/String;II)Lorg/mozilla/S (/tmp/perf-1.map)", "java") == "a/B:.f [j]");
  CHECK(framesOf("\t1 <fn() -> u8>::go (/tmp/perf-1.map)") == "<fn() -> u8>::go [j]");
}

constexpr std::string_view kGraph = "\t            137f over+0xc (/tmp/a)\n\t           2724a main+0x7a (/tmp/a)\n";

TEST_CASE("fields after the frames change nothing") {
  for (const std::string_view more : {" insn: 48 01 c2", " ilen: 3 insn: 48 01 c2", " ABI:2    AX:0x8d8666    BX:0x7f ",
                                      " N/A 4K", "               0"}) {
    const std::string header = "a  2600 [000]  4774.260589:    2004008 cpu-clock:ppp: ";
    const std::string graph = concat(header, '\n', kGraph, more, '\n');
    CHECK(showRead(graph + graph) == "main > over = 1 2004008\nmain > over = 1 2004008\n");
    CHECK(showRead(concat(header, "     561b3de0237f over+0xc (/tmp/a)", more, '\n')) == "over = 1 2004008\n");
  }
}

TEST_CASE("any field of a header may be left out, or all of them") {
  for (const auto& [header, values] :
       std::vector<std::pair<std::string_view, std::string_view>>{{"", "1"},
                                                                  {"a ", "1"},
                                                                  {"# hash ", "1"},
                                                                  {"[001] ", "1"},
                                                                  {" 2600 ", "1"},
                                                                  {"cpu-clock:ppp: ", "1"},
                                                                  {" 4774.260589: ", "1"},
                                                                  {"   2004008 ", "1 2004008"},
                                                                  {"a    2004008 ", "1 2004008"}}) {
    INFO(std::string(header));
    const std::string graph = concat(header, '\n', kGraph, '\n');
    CHECK(showRead(graph + graph) == concat("main > over = ", values, "\nmain > over = ", values, '\n'));
    const std::string flat = concat(header.starts_with('#') ? "  " : "", header, "     561b3de0237f over\n");
    CHECK(showRead(flat + flat) == concat("over = ", values, "\nover = ", values, '\n'));
  }
  CHECK(showRead(concat("A title\n\n", kGraph, "\n\n", kGraph, "\nDone\n")) ==
        "main > over = 1\nmain > over = 1\nskipped-lines 2");
  CHECK(showRead(concat("\n\t  DAMAGED f\n", kGraph)) == "main > over = 1\nskipped-lines 1");
  CHECK(showRead("app 7\n  40 over (/a)\n  50 main (/a)\n\n") == "main > over = 1\n");
  CHECK(showMetrics(profileOf(concat("job 12 io: x \n", kGraph, "\na \n", kGraph))) == "*samples (count)");
}

TEST_CASE("frames whose tabs have become spaces are still one call graph") {
  const std::string frames = "                137f over (/tmp/a)\n               2724a main (/tmp/a)\n\n";
  for (const std::string_view header : {"node 31912 cpu-clock: \n", "a \n", "\n"})
    CHECK(showRead(concat(header, frames, header, frames)) == "main > over = 1\nmain > over = 1\n");
}

TEST_CASE("time off the CPU keeps its weights, and has no place on a timeline") {
  const Profile profile = profileOf(concat("app 101 [000] 18446744069.414584:  900000000 offcpu-time: \n", kGraph));
  CHECK(showMetrics(profile) == "offcpu-time samples (count), *offcpu-time (nanoseconds)");
  CHECK(showSamples(profile) == "main > over = 1 900000000\n");
  CHECK(profile.chronology == Chronology::None);
}

TEST_CASE("the times of --deltatime add up, and those of --reltime stay") {
  const auto timesOf = [](std::initializer_list<std::string_view> times) {
    std::string text;
    for (const std::string_view time : times) text += concat("a 1 0.0000", time, ": 10000 cpu-clock:\n", kGraph, '\n');
    return showTimes(profileOf(text), 1000);
  };
  CHECK(timesOf({"00", "10", "10", "09", "11"}) == "0-10 10-20 20-29 29-40 40-50");
  CHECK(timesOf({"00", "10", "20", "29", "40"}) == "0-10 10-20 20-29 29-40 40-50");
}

TEST_CASE("samples with no frames say how to get them") {
  const Document document = load("  api  4242 [000] 9001.100000: syscalls:sys_enter_brk: brk: 0x00000000\n");
  CHECK(document.warnings.list().at(0).message.contains("perf record -g"));
}

} // namespace
} // namespace flamelet
