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
  std::string only;                  // the selector for this value; empty if the value is too long for one
  std::optional<RestSelectors> rest; // empty for a range of numbers, since a selector has no "or"

  JSON_FIELDS(LabelValue, label, figure, ofFunction, each, only, rest)
};

struct LabelKey {
  std::string key;
  std::string more; // says how many values were left out
  std::vector<LabelValue> values;

  JSON_FIELDS(LabelKey, key, more, values)
};

// Where a page of keys is among all of them. `previous` and `following` are the first keys of those pages.
struct LabelPaging {
  std::string text;
  std::optional<size_t> previous;
  std::optional<size_t> following;

  JSON_FIELDS(LabelPaging, text, previous, following)
};

struct LabelPage {
  bool hasLabels = false; // whatever the filter
  std::vector<LabelKey> keys;
  std::optional<LabelPaging> paging; // empty if one page has all the keys

  JSON_FIELDS(LabelPage, hasLabels, keys, paging)
};

// Each key's largest values that contain `filter`, with their shares of the profile and of the function, if any.
LabelPage labelPanel(ProfilePresenter& presenter, std::string_view function, std::string_view filter, size_t firstKey);

} // namespace flamelet
