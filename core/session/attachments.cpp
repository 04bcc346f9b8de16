#include "session/attachments.h"

#include "symbols/addresses.h"
#include "symbols/mapped_scripts.h"
#include "symbols/source_files.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

std::string_view scriptPathOf(const Document& map) {
  const std::string_view name = map.name;
  return name.substr(0, name.rfind(".map"));
}

// How many parts of its path a map has in common with a script; 0 if it is not named for it.
size_t likenessOf(const Document& map, std::string_view url) {
  const size_t byPath = commonEnding(scriptPathOf(map), url);
  return byPath > 0 ? byPath : commonEnding(baseName(map.content.sourceMap->file), url);
}

class MapMatcher {
public:
  MapMatcher(std::span<Document> inputs, InputOrder order, Warnings* warnings)
      : inputs_(inputs), order_(order), warnings_(*warnings) {
    for (size_t input = 0; input < inputs.size(); ++input) {
      if (const auto& map = inputs[input].content.sourceMap) maps_.push_back({input, MapLookup(map.get())});
    }
  }

  void run(std::vector<std::vector<size_t>>& served) && {
    if (maps_.empty()) return;
    std::vector<std::vector<Target>> targets(inputs_.size());
    for (size_t input = 0; input < inputs_.size(); ++input) {
      if (!inputs_[input].content.profile) continue;
      for (Script& script : scriptsOf(*inputs_[input].content.profile)) targets[input].push_back({std::move(script)});
      for (Map& map : maps_) offerByName(map, input, targets[input]);
    }
    for (Map& map : maps_) {
      for (size_t input = 0; !map.isNamedForScript && input < inputs_.size(); ++input) offerByFit(map, targets[input]);
    }
    for (size_t input = 0; input < inputs_.size(); ++input) warnOfMisfits(input, targets[input]);
    for (size_t input = 0; input < inputs_.size(); ++input) apply(input, targets[input], served);
    for (const Map& map : maps_) {
      if (map.isNamedForScript || !served[map.input].empty()) continue;
      warnings_.add("unused-source-map", concat(inputs_[map.input].name,
                                                " was not applied: the profile has no functions, with their lines and "
                                                "columns, of a script named ",
                                                baseName(scriptPathOf(inputs_[map.input])), '.'));
    }
  }

private:
  struct Map {
    size_t input;
    MapLookup lookup;
    bool isNamedForScript = false;
    bool failsElsewhere = false; // one of the recordings has its script, and no map that fits it
  };
  struct Target {
    Script script;
    Map* map = nullptr; // the best so far, whether it fits or not
    MapFit fit;
    std::tuple<bool, size_t, bool, size_t> rank;
  };

  std::string_view urlOf(size_t input, const Target& target) const {
    return inputs_[input].content.profile->strings[target.script.url];
  }

  // Many scripts are called index.js, so a map is offered only to those whose paths are most like its own.
  void offerByName(Map& map, size_t input, std::vector<Target>& targets) {
    const auto likeness = [&](const Target& target) { return likenessOf(inputs_[map.input], urlOf(input, target)); };
    size_t best = 0;
    for (const Target& target : targets) best = std::max(best, likeness(target));
    if (best == 0) return;
    map.isNamedForScript = true;
    const bool isSameSide = (map.input < order_.baseCount) == (input < order_.baseCount);
    for (Target& target : targets) {
      if (likeness(target) != best) continue;
      const MapFit fit = fitOf(target.script, map.lookup);
      // Two builds may differ only inside functions, and then both of their maps fit.
      const std::tuple rank(fit.fits, fit.fitting, isSameSide, best);
      if (target.map == nullptr || rank > target.rank) target = {std::move(target.script), &map, fit, rank};
    }
  }

  static void offerByFit(Map& map, std::vector<Target>& targets) {
    for (Target& target : targets) {
      if (target.fit.fits) continue;
      if (const MapFit fit = fitOf(target.script, map.lookup); fit.isCertain)
        target = {std::move(target.script), &map, fit};
    }
  }

  void warnOfMisfits(size_t input, const std::vector<Target>& targets) {
    for (const Target& target : targets) {
      if (target.map == nullptr || target.fit.fits) continue;
      if (std::ranges::any_of(targets, [&](const Target& other) { return other.map == target.map && other.fit.fits; }))
        continue;
      target.map->failsElsewhere = true;
      warnings_.add("source-map-misfit", [&] {
        return concat(inputs_[target.map->input].name, " does not fit ", baseName(urlOf(input, target)), " in ",
                      inputs_[input].name,
                      ", and was not applied: ", target.script.functions.size() - target.fit.fitting, " of ",
                      countText(target.script.functions.size(), "function"),
                      " are not where it has them. It is probably of another build.");
      });
    }
  }

  void apply(size_t input, const std::vector<Target>& targets, std::vector<std::vector<size_t>>& served) {
    if (targets.empty()) return;
    Profile& profile = *inputs_[input].content.profile;
    FrameRewriter rewriter(&profile);
    for (const Target& target : targets) {
      // Unasked, it must not give one side of a comparison other names than the other has.
      if (!target.fit.fits || (target.map->input >= order_.firstFound && target.map->failsElsewhere)) continue;
      served[target.map->input].push_back(input);
      const auto describe = [&] {
        return concat("Some functions of ", baseName(urlOf(input, target)), " do not fit ",
                      inputs_[target.map->input].name, ", and keep their generated names. It may be of another build.");
      };
      warnings_.add("unmapped-functions", describe, mapScript(profile, target.script, target.map->lookup, rewriter));
    }
    std::move(rewriter).finish();
  }

  std::span<Document> inputs_;
  InputOrder order_;
  Warnings& warnings_;
  std::vector<Map> maps_;
};

void warnOfBinary(const std::string& name, const NamedAddresses& all, Warnings& warnings) {
  if (all.match == BinaryMatch::None) {
    warnings.add("unused-binary", concat(name, " was not used: the profile has no binary with its build id."));
  } else if (all.match == BinaryMatch::OtherBuild) {
    warnings.add("other-build", concat(name, " is of another build, and was not used: the profile needs the build id ",
                                       all.buildId, '.'));
  } else if (all.named == 0) {
    warnings.add("no-symbols",
                 concat(name, all.unnamed == 0 ? " was not needed: the profile has no bare addresses in it."
                                               : " has no symbols for the profile's addresses. If it is stripped, "
                                                 "give its debug file."));
  } else if (all.match == BinaryMatch::ByName) {
    warnings.add("unchecked-binary", concat(name, " was matched by its name alone, since the profile has no build id "
                                                  "for it. If it was rebuilt since, the functions' names are wrong."));
  }
}

void warnOfBinaries(std::span<const Document> inputs, std::span<const NamedAddresses> results, Warnings& warnings) {
  for (size_t binary = 0; binary < inputs.size(); ++binary) {
    const NamedAddresses& own = results[binary];
    const auto isItsDebugFile = [&](const NamedAddresses& other) {
      return own.named == 0 && other.named > 0 && other.match == own.match && other.buildId == own.buildId &&
             !own.buildId.empty();
    };
    if (inputs[binary].content.symbols && std::ranges::none_of(results, isItsDebugFile))
      warnOfBinary(inputs[binary].name, own, warnings);
  }
}

void applySymbols(std::span<Document> inputs, InputOrder order, std::vector<std::vector<size_t>>& served,
                  Warnings& warnings) {
  std::vector<NamedAddresses> results(inputs.size());
  // A profile first gets the binaries of its own side, in case it has no build ids to tell them by.
  for (const bool isSameSide : {true, false}) {
    for (size_t binary = 0; binary < inputs.size(); ++binary) {
      const std::optional<std::vector<SymbolTable>>& tables = inputs[binary].content.symbols;
      for (size_t input = 0; tables && input < inputs.size(); ++input) {
        if (!inputs[input].content.profile || ((binary < order.baseCount) == (input < order.baseCount)) != isSameSide)
          continue;
        for (const SymbolTable& table : *tables) {
          NamedAddresses result = nameAddresses(*inputs[input].content.profile, table, inputs[binary].name);
          if (result.named > 0) served[binary].push_back(input);
          const auto rankOf = [](const NamedAddresses& one) { return std::pair(one.named > 0, one.match); };
          if (rankOf(result) > rankOf(results[binary])) results[binary] = std::move(result);
        }
      }
    }
  }
  warnOfBinaries(inputs, results, warnings);
}

} // namespace

std::vector<std::vector<size_t>> applyAttachments(std::span<Document> inputs, InputOrder order, Warnings& warnings) {
  std::vector<std::vector<size_t>> served(inputs.size());
  MapMatcher(inputs, order, &warnings).run(served);
  applySymbols(inputs, order, served, warnings);
  return served;
}

std::vector<std::string> scriptsWithoutMap(std::span<const Document> inputs) {
  StringPool seen;
  std::vector<std::string> urls;
  for (const Document& input : inputs) {
    if (!input.content.profile || input.header) continue;
    for (const Script& script : scriptsOf(*input.content.profile)) {
      const std::string_view url = input.content.profile->strings[script.url];
      const auto isItsMap = [&](const Document& other) {
        return other.content.sourceMap && likenessOf(other, url) > 0;
      };
      if (const size_t known = seen.size();
          indexOf(seen.intern(url)) == known && std::ranges::none_of(inputs, isItsMap))
        urls.emplace_back(url);
    }
  }
  return urls;
}

std::string needsRecordingText(const Document& attachment) {
  if (attachment.format == "elf") {
    return concat(attachment.name, ": This is a program or a library, not a profile. Open it together with a profile "
                                   "to name that one's addresses, or record it while it runs: perf record -g ./app");
  }
  return concat(attachment.name, ": This is ",
                attachment.content.sourceMap ? "a source map" : "samply's list of symbols",
                ", not a profile. Open it together with the profile whose functions it names.");
}

} // namespace flamelet
