#include "diff/dispersion.h"

#include "symbols/source_files.h"

namespace flamelet {
namespace {

// Variance over that of counting, measured between unchanged runs. A sampler of an interpreter, such as py-spy, reads
// stacks in bursts and drops those that it cannot finish. V8 compiles and inlines differently in every run.
double dispersionIn(Language language) {
  if (language == Language::Script) return 3;
  return language == Language::JavaScript ? 1.5 : 1;
}

// Files do not name their recorder, so it is told by the language of the leaves of a few samples.
double dispersionOfRecorder(const Profile& profile) {
  constexpr size_t kProbes = 50;
  const size_t count = profile.samples.stack.size();
  std::array<size_t, 4> votes{};
  for (size_t probe = 0; probe < kProbes && count > 0; ++probe) {
    const StackId stack = profile.samples.stack[idAt<SampleId>(uint64_t{count} * probe / kProbes)];
    if (stack != kRoot<StackId>)
      ++votes[static_cast<size_t>(languageOf(sourceOf(profile, profile.stacks.frame[stack]).file))];
  }
  for (const Language language : {Language::Script, Language::JavaScript}) {
    if (votes[static_cast<size_t>(language)] > kProbes / 4) return dispersionIn(language);
  }
  return 1;
}

} // namespace

double valuePerIndependentSample(const QueryResult& result, const Metric& side) {
  // With a clock each record is one sample, and a stall can give one of them the weight of many.
  double sum = 0;
  double squares = 0;
  for (const double value : side.values) {
    sum += std::abs(value);
    squares += value * value;
  }
  const double weighted = result.profile->chronology == Chronology::Clock && sum > 0 ? squares / sum : 0;
  return std::max(side.valuePerSample * dispersionOfRecorder(*result.profile), weighted);
}

} // namespace flamelet
