#pragma once

#include "model/profile.h"

#include <span>
#include <vector>

namespace flamelet {

// The samples that are known to be of one build: a recording, or one side of a file that holds two.
struct Build {
  std::vector<SampleId> samples;
  size_t metric = 0; // the one that weighs them
  std::string_view buildId;
  bool isBase = false;
};

// In order, with a base before its new side. Only the two sides of a folded file with two counts share samples.
std::vector<Build> buildsOf(const Profile& profile, std::span<const std::string> baseRecordings);

// Sums each build's samples over the stacks that they reach, in time that depends on the build alone.
class StackWeigher {
public:
  explicit StackWeigher(const Profile* profile) : profile_(profile) {}

  // Returns the stacks that the build reaches, parents first and without the root.
  const std::vector<StackId>& weigh(const Build& build);
  // With the callees, for the build that was weighed last.
  double weightOf(StackId stack) const { return weights_[stack]; }

private:
  const Profile* profile_;
  std::vector<StackId> reached_;
  Column<StackId, double> weights_;
  Column<StackId, uint8_t> isReached_;
};

} // namespace flamelet
