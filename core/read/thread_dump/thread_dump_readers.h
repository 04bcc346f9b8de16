#pragma once

#include "read/common/reader.h"

#include <memory>

// Dumps of all threads' stacks at one moment. Each thread in each dump is a sample.
namespace flamelet::thread_dump {

// A program prints its dump into its log, which may be JSON. If that log has spans, they are read instead of the dump.
bool hasNoSpans(std::string_view head);

// For jstack, `jcmd Thread.print` and `Thread.dump_to_file`, and what a JVM prints on SIGQUIT.
bool matchesJvm(std::string_view head);
std::unique_ptr<Reader> makeJvmReader(const ReadContext& context);

// For Go's goroutine profile with debug=1 or debug=2, and what a program prints on SIGQUIT or a panic.
bool matchesGo(std::string_view head);
// Stricter, for a file with JSON in it: a log, or the goroutines' own labels.
bool matchesGoAmongJson(std::string_view head);
std::unique_ptr<Reader> makeGoReader(const ReadContext& context);

} // namespace flamelet::thread_dump
