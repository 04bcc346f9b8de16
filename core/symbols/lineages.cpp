#include "symbols/lineages.h"

#include "base/function_ref.h"
#include "base/sort.h"
#include "model/stored_sides.h"
#include "symbols/alignment.h"
#include "symbols/builds.h"
#include "symbols/moved_files.h"

namespace flamelet {
namespace {

constexpr uint32_t kUnassigned = UINT32_MAX;

void sortWithoutRepeats(std::vector<StringId>& stems) {
  sortStably(stems);
  stems.erase(std::ranges::unique(stems).begin(), stems.end());
}

class LineageMatcher {
public:
  LineageMatcher(Profile* profile, std::vector<Build> builds) : profile_(profile), builds_(std::move(builds)) {}

  void run() {
    profile_->lineages = Column<FrameId, uint32_t>(profile_->frames.size(), kUnassigned);
    if (findAmbiguousStems()) {
      for (size_t build = 0; build < builds_.size(); ++build) matchBuild(build);
    }
    // The rest have unique stems, or no samples.
    for (const FrameId frame : profile_->lineages.ids()) {
      if (profile_->lineages[frame] != kUnassigned) continue;
      uint32_t& lineage = lineageOf_[found_.ofFrame[frame]];
      if (lineage == 0 && isUnique_[definitionOf(frame).stem] == 0) lineage = ++lastLineage_;
      profile_->lineages[frame] = lineage;
    }
  }

private:
  const Definition& definitionOf(FrameId frame) const { return found_.all[found_.ofFrame[frame]]; }

  // Visits each definition of each build once.
  void eachDefinition(FunctionRef<DefinitionId, uint32_t> visit) {
    Column<DefinitionId, uint32_t> lastBuild(found_.all.size(), kUnassigned);
    for (uint32_t build = 0; build < builds_.size(); ++build) {
      for (const StackId stack : weigher_.weigh(builds_[build])) {
        const DefinitionId id = found_.ofFrame[profile_->stacks.frame[stack]];
        if (std::exchange(lastBuild[id], build) != build) visit(id, build);
      }
    }
  }

  // Returns false if every stem has only one function, as in most profiles of native code.
  bool findAmbiguousStems() {
    Column<StringId, uint8_t> isSeen(found_.strings.size());
    bool hasRepeats = false;
    for (const Definition& definition : found_.all.values())
      hasRepeats |= std::exchange(isSeen[definition.stem], 1) != 0;
    if (!hasRepeats) return false;

    std::vector<std::pair<DefinitionId, uint32_t>> sampled;
    eachDefinition([&](DefinitionId id, uint32_t build) { sampled.emplace_back(id, build); });
    BinaryCensus census(found_);
    for (const auto& [id, build] : sampled) census.add(found_.all[id], build);
    Interner<DefinitionId, Definition> reduced;
    Column<DefinitionId, DefinitionId> reducedOf;
    for (const Definition& definition : found_.all.values()) reducedOf.add(reduced.intern(census.reduced(definition)));
    for (DefinitionId& id : found_.ofFrame) id = reducedOf[id];
    found_.all = std::move(reduced);

    Column<StringId, std::pair<DefinitionId, uint32_t>> lastOfStem(found_.strings.size(), {{}, kUnassigned});
    for (const auto& [original, build] : sampled) {
      const DefinitionId id = reducedOf[original];
      const auto [lastId, lastBuild] = std::exchange(lastOfStem[found_.all[id].stem], {id, build});
      if (found_.all[id].needsMatching() || (lastBuild == build && lastId != id)) isUnique_[found_.all[id].stem] = 0;
    }
    return std::ranges::contains(isUnique_, 0);
  }

  std::vector<Sighting> sightingsOf(const Build& build, const std::vector<StackId>& stacks) {
    const auto& [parents, frames] = profile_->stacks;
    std::vector<Sighting> sightings;
    for (const StackId stack : stacks) {
      const DefinitionId id = found_.ofFrame[frames[stack]];
      const Definition& definition = found_.all[id];
      if (rowOf_[id] >= sightings.size() || sightings[rowOf_[id]].id != id) {
        rowOf_[id] = static_cast<uint32_t>(sightings.size());
        sightings.push_back({.id = id, .definition = definition});
      }
      Sighting& sighting = sightings[rowOf_[id]];
      sighting.share += weigher_.weightOf(stack);
      const bool isAmbiguous = isUnique_[definition.stem] == 0;
      if (parents[stack] == kRoot<StackId>) {
        if (isAmbiguous) sighting.callers.push_back(StringId::Empty);
        continue;
      }
      Sighting& caller = sightings[rowOf_[found_.ofFrame[frames[parents[stack]]]]];
      if (isUnique_[caller.definition.stem] == 0) caller.callees.push_back(definition.stem);
      if (isAmbiguous) sighting.callers.push_back(caller.definition.stem);
      sighting.hasLocalCaller |= definition.kind == Definition::Kind::Anonymous &&
                                 caller.definition.kind == Definition::Kind::Named &&
                                 caller.definition.file == definition.file;
    }
    // Another run would miss a function with five samples less than once in a hundred times.
    const double total = weigher_.weightOf(kRoot<StackId>);
    const double perSample = profile_->metrics[build.metric].valuePerSample;
    const double leastCommon = perSample > 0 ? std::min(5 * perSample, total / 10) : total / 200;
    for (Sighting& sighting : sightings) {
      sighting.isCommon = sighting.share >= leastCommon;
      sighting.share = total > 0 ? std::min(sighting.share / total, 1.0) : 0;
      sortWithoutRepeats(sighting.callers);
      sortWithoutRepeats(sighting.callees);
    }
    return sightings;
  }

  // Functions with positions are matched a file at a time. Those without have only their namesakes to go by.
  uint64_t scopeOf(const Definition& definition) const {
    return pairOf(files_.firstPathOf(definition.file), definition.hasPosition ? StringId::Empty : definition.stem);
  }

  void matchBuild(size_t index) {
    const Build& build = builds_[index];
    const std::vector<StackId>& stacks = weigher_.weigh(build);
    std::vector<Sighting> sightings = sightingsOf(build, stacks);
    std::vector<Definition> definitions(sightings.size());
    std::ranges::transform(sightings, definitions.begin(), &Sighting::definition);
    files_.add(definitions, isUnique_);
    std::erase_if(sightings, [&](const Sighting& one) {
      return isUnique_[one.definition.stem] != 0 && !one.definition.hasPosition;
    });
    sortStably(sightings, {},
               [&](const Sighting& one) { return std::pair(scopeOf(one.definition), one.definition.order); });
    for (auto first = sightings.begin(); first != sightings.end();) {
      const uint64_t scope = scopeOf(first->definition);
      const auto end =
          std::find_if(first, sightings.end(), [&](const Sighting& one) { return scopeOf(one.definition) != scope; });
      const uint32_t row = scopes_.intern(scope);
      known_.resize(scopes_.size());
      matchScope(known_[row], {std::make_move_iterator(first), std::make_move_iterator(end)}, build);
      first = end;
    }
    assignFrames(index, stacks);
  }

  struct Known {
    std::vector<Sighting> sightings; // of the last build, from all of its recordings
    const Build* build = nullptr;    // the last that had any, and the file's path there
    StringId file{};
  };

  // Recordings on one side are more often the workers of one build, each running other code, than several builds.
  static bool seemsSameBuild(const Known& known, const Build& build, StringId file) {
    if (known.build == nullptr) return false;
    if (!known.build->buildId.empty() && !build.buildId.empty()) return known.build->buildId == build.buildId;
    return known.build->isBase == build.isBase && known.file == file;
  }

  void matchScope(Known& known, std::vector<Sighting> seen, const Build& build) {
    const bool isSameBuild = seemsSameBuild(known, build, seen.front().definition.file);
    known.build = &build;
    known.file = seen.front().definition.file;
    const bool hasChanged = inheritLineages(known.sightings, seen, isSameBuild);
    Interner<uint32_t, uint32_t> inherited;
    for (Sighting& one : seen) {
      if (one.lineage == 0) one.lineage = ++lastLineage_;
      inherited.intern(one.lineage);
      lineageOf_[one.id] = isUnique_[one.definition.stem] != 0 ? 0 : one.lineage;
    }
    // While the file stays as it is, what this recording did not sample is still known to be there.
    for (Sighting& one : known.sightings) {
      one.isCommon &= isSameBuild;
      if (!hasChanged && inherited.find(one.lineage) == kNone<uint32_t>) seen.push_back(std::move(one));
    }
    sortStably(seen, {}, [](const Sighting& one) { return one.definition.order; });
    known.sightings = std::move(seen);
  }

  // Returns the frame, or a copy of it if an earlier build has given it another lineage.
  FrameId frameWithLineage(FrameId frame) {
    const DefinitionId id = found_.ofFrame[frame];
    uint32_t& assigned = profile_->lineages[frame];
    if (assigned == kUnassigned) assigned = lineageOf_[id];
    if (assigned == lineageOf_[id]) return frame;
    const uint32_t copy = frameCopies_.intern(pairOf(frame, lineageOf_[id]));
    if (firstCopiedFrame_ + copy == profile_->frames.size()) {
      profile_->frames.add(profile_->frames[frame]);
      profile_->lineages.add(lineageOf_[id]);
      found_.ofFrame.add(id);
    }
    return idAt<FrameId>(firstCopiedFrame_ + copy);
  }

  void assignFrames(size_t index, const std::vector<StackId>& stacks) {
    auto& [parents, frames] = profile_->stacks;
    images_.resize(parents.size());
    for (const StackId stack : stacks) {
      const StackId parent = images_[parents[stack]];
      const FrameId frame = frameWithLineage(frames[stack]);
      images_[stack] = stack;
      if (parent == parents[stack] && frame == frames[stack]) continue;
      images_[stack] = idAt<StackId>(firstCopiedStack_ + stackCopies_.intern(pairOf(parent, frame)));
      if (indexOf(images_[stack]) < parents.size()) continue;
      parents.add(parent);
      frames.add(frame);
    }
    for (const SampleId sample : builds_[index].samples) moveSample(sample, builds_[index]);
  }

  void moveSample(SampleId sample, const Build& build) {
    auto& samples = profile_->samples;
    const StackId image = images_[samples.stack[sample]];
    if (image == samples.stack[sample]) return;
    // A folded line with two counts becomes two samples.
    if (hasBeforeAndAfter(*profile_) && profile_->metrics[1 - build.metric].values[sample] != 0) {
      const SampleId added = samples.stack.add(image);
      samples.labels.set(added, samples.labels[sample]);
      samples.recording.set(added, samples.recording[sample]);
      if (!samples.time.empty()) samples.time.add(samples.time[sample]);
      if (!samples.span.empty()) samples.span.add(samples.span[sample]);
      profile_->metrics[build.metric].values.add(std::exchange(profile_->metrics[build.metric].values[sample], 0));
      profile_->metrics[1 - build.metric].values.add(0);
    } else {
      samples.stack[sample] = image;
    }
  }

  Profile* profile_;
  std::vector<Build> builds_;
  Definitions found_ = definitionsOf(*profile_);
  StackWeigher weigher_{profile_};
  MovedFiles files_{&found_.strings};
  Column<StringId, uint8_t> isUnique_{found_.strings.size(), 1}; // by stem
  Column<DefinitionId, uint32_t> rowOf_{found_.all.size()};      // among the current build's sightings
  Column<DefinitionId, uint32_t> lineageOf_{found_.all.size()};  // in the last build that had it
  uint32_t lastLineage_ = 0;
  Interner<uint32_t, uint64_t> scopes_;
  Column<uint32_t, Known> known_;

  size_t firstCopiedFrame_ = profile_->frames.size();
  size_t firstCopiedStack_ = profile_->stacks.parent.size();
  Interner<uint32_t, uint64_t> frameCopies_;
  Interner<uint32_t, uint64_t> stackCopies_;
  Column<StackId, StackId> images_;
};

} // namespace

void matchAcrossBuilds(Profile& profile, std::span<const std::string> baseRecordings) {
  if (!profile.lineages.empty()) return;
  std::vector<Build> builds = buildsOf(profile, baseRecordings);
  if (builds.size() <= 1) return;
  profile.areStacksDistinct = false;
  LineageMatcher(&profile, std::move(builds)).run();
}

} // namespace flamelet
