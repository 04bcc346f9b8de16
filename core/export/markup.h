#pragma once

#include "present/common/pane.h"

namespace flamelet {

// Text that stays text in HTML and SVG, in an element or a quoted attribute.
std::string escapedMarkup(std::string_view text);

struct SvgPane {
  Pane* pane;
  std::string title; // none for a pane that is alone
  bool growsUp = false;
};

struct SvgOptions {
  std::span<const std::string> fills; // by the core's colour numbers, as the shell's palette has them
  std::string title;
  size_t mostBoxes = SIZE_MAX; // the narrowest are left out until there are no more than this
};

// The panes as they are zoomed and searched, one below the other, with every row. It has no script.
std::string asSvg(std::span<const SvgPane> panes, const SvgOptions& options);

// The first rows of a table, as HTML.
std::string asHtml(const TablePage& page);

} // namespace flamelet
