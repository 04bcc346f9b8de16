#pragma once

#include "present/profile/profile_presenter.h"

namespace flamelet {

// The selectors for all samples without a value, and for comparing the value with them.
struct RestSelectors {
  std::string excluded;
  std::string base;
  std::string next;

  JSON_FIELDS(RestSelectors, excluded, base, next)
};

struct LabelValue {
  std::string label; // empty for the samples that lack the key
  Figure figure;
  std::optional<Figure> ofFunction;
  std::string each;                  // for spans: the mean over the requests that have the value
  std::string only;                  // the selector for this value
  std::optional<RestSelectors> rest; // empty for a range of numbers, since a selector has no "or"

  JSON_FIELDS(LabelValue, label, figure, ofFunction, each, only, rest)
};

struct LabelKey {
  std::string key;
  std::string more; // says how many values were left out
  std::vector<LabelValue> values;

  JSON_FIELDS(LabelKey, key, more, values)
};

// Each key's largest values that contain `filter`, with their shares of the profile and of the function, if any.
std::vector<LabelKey> labelPanel(ProfilePresenter& presenter, std::string_view function, std::string_view filter);

} // namespace flamelet
