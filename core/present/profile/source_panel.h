#pragma once

#include "present/profile/profile_presenter.h"
#include "source/listing.h"

namespace flamelet {

struct SourceCall {
  std::string function;
  std::string briefName;
  std::string total;

  JSON_FIELDS(SourceCall, function, briefName, total)
};

struct SourceRow {
  uint32_t line = 0; // 0 for the cost that is on no line, whose text then says what it is
  std::optional<std::string> text;
  bool followsGap = false;
  std::vector<Figure> figures; // one for each heading; with no text if it is zero
  double heat = 0;             // its total, as a share of the hottest line's
  std::vector<SourceCall> calls;

  JSON_FIELDS(SourceRow, line, text, followsGap, figures, heat, calls)
};

struct SourcePanel {
  std::string function;
  std::string file;
  std::string path;      // in the user's folder, or empty
  std::string plainPath; // the recorded one, for an editor
  bool hasText = false;
  uint32_t hottest = 0; // in a comparison, the line that grew most
  std::vector<std::string> headings;
  std::vector<SourceRow> rows;
  std::vector<std::string> warnings;

  JSON_FIELDS(SourcePanel, function, file, path, plainPath, hasText, hottest, headings, rows, warnings)
};

// The named function, or without a name the one that an engineer would look at first. Null if there is none.
const FunctionRow* functionToList(const ProfilePresenter& presenter, std::string_view name);

SourcePanel sourcePanelOf(const ProfilePresenter& presenter, GroupId function,
                          std::span<const SuppliedSource> supplied);

// A line's calls, the largest first.
std::vector<std::pair<GroupId, double>> sortedCalls(const CostOfLine& cost);

} // namespace flamelet
