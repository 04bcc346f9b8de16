#pragma once

#include "view/scene.h"
#include "view/study.h"

namespace flamelet {

// The function table, or in a diff the table of changes, as it is sorted and filtered.
class FunctionList {
public:
  explicit FunctionList(Study* study) : study_(study) {}

  // With no flags, all are listed.
  void keepOnly(GroupFlags isListed);
  TablePage page(const TableQuery& query);

private:
  void list(const Sort& sort);

  Study* study_;
  GroupFlags isListed_;
  std::vector<FunctionRow> listed_;
  std::optional<Sort> listedBy_;
};

std::vector<TablePage::Heading> headingsFor(const Study& study);
TablePage::Row tableRowFor(Study& study, const FunctionRow& costs);

} // namespace flamelet
