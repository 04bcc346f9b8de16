#pragma once

#include "model/profile.h"

namespace flamelet {

enum class MetricSubject : uint8_t {
  Cpu,     // only time on a processor
  Time,    // time, or samples, that may include waiting
  Waiting, // time spent blocked
  Threads, // goroutines or threads at one moment
  Other,
};

// How a sentence speaks of a metric: "f uses 55% of the CPU time".
struct MetricWords {
  std::string_view verb;
  std::string_view noun;
  MetricSubject subject = MetricSubject::Other;

  bool isAboutTime() const { return subject <= MetricSubject::Waiting; }
};

// The metric must outlive the words.
MetricWords wordsOf(const Metric& metric);

// True for a heap's bytes or objects at one moment.
inline bool isInUse(const Metric& metric) { return wordsOf(metric).noun.ends_with(" in use"); }

} // namespace flamelet
