#pragma once

#include "merge/merge.h"
#include "present/profile/diff_text.h"
#include "support.h"
#include "symbols/identity.h"

#include <map>

namespace flamelet {

// Recordings as folded text: the first `baseCount` against the rest.
struct Compared {
  Compared(const std::vector<std::string>& recordings, size_t baseCount, Query query = {},
           std::optional<ScaleKind> scale = {}) {
    std::vector<Document> files;
    Comparison& sides = query.comparison.emplace(Comparison{.scale = scale});
    for (const std::string& text : recordings) {
      (files.size() < baseCount ? sides.base : sides.next).files.push_back(std::to_string(files.size()));
      files.push_back(orFail(tryLoad(text, kAtOnce, std::to_string(files.size()))));
    }
    profile = std::move(*orFail(merge(files)).content.profile);
    identifyFunctions(profile, sides.base.files);
    presenter = orFail(ProfilePresenter::of(profile, query, compileWithStdRegex));
    diff = presenter->diff().value_or(Diff{});
  }

  // Every verdict that is not noise, in the order of the names.
  std::map<std::string, Verdict> changes() const {
    std::map<std::string, Verdict> found;
    for (const FunctionRow& row : presenter->functions()) {
      found[concat(presenter->nameOf(row.group), " total")] = presenter->judge(totalsOf(row), row.group);
      found[concat(presenter->nameOf(row.group), " self")] = presenter->judge(selfsOf(row), row.group);
    }
    std::erase_if(found, [](const auto& entry) { return entry.second == Verdict::Noise; });
    return found;
  }

  std::string regressions() const {
    std::string text;
    for (const Cause& cause : presenter->causes().regressions) text += concat(text.empty() ? "" : " ", cause.name);
    return text;
  }

  Path calledMoreOften() const { return presenter->pathOf(presenter->causes().regressions.at(0).callees); }

  bool showsAnyChange() const { return !changes().empty() || !presenter->causes().regressions.empty(); }

  Profile profile;
  std::unique_ptr<ProfilePresenter> presenter;
  Diff diff;
};

} // namespace flamelet
