#pragma once

#include "present/common/graph_source.h"
#include "present/profile/profile_presenter.h"

namespace flamelet {

// The function table, or in a diff the table of changes. It caches its sorted and filtered rows.
class FunctionList {
public:
  explicit FunctionList(ProfilePresenter* presenter) : presenter_(presenter) {}

  // An empty column lists every function.
  void keepOnly(GroupFlags isListed);
  TablePage page(const TableQuery& query);

private:
  void list(const Sort& sort);

  ProfilePresenter* presenter_;
  GroupFlags isListed_;
  std::vector<FunctionRow> listed_;
  std::optional<Sort> listedBy_;
};

std::vector<TablePage::Heading> headingsFor(const ProfilePresenter& presenter);
TablePage::Row tableRowFor(ProfilePresenter& presenter, const FunctionRow& costs);

} // namespace flamelet
