#pragma once

#include "layout/tree_layout.h"
#include "state/state_parts.h"
#include "state/views.h"
#include "trace/span_tree.h"
#include "json/type_catalog.h"

namespace flamelet {

enum class Orientation : uint8_t { Icicle, Flame };
JSON_CHOICES(Orientation, "icicle", "flame")

enum class Coloring : uint8_t { Package, Origin };
JSON_CHOICES(Coloring, "package", "origin")

// Everything that decides what is shown. Each member has its default here, and a row in state/state_keys.cpp.
struct ViewState {
  static constexpr std::string_view kTypeName = "ViewState";

  StateVersion version;
  Query query;
  std::optional<std::string> trace;
  ViewKind view = ViewKind::Flame;
  bool isInverted = false;
  Order order = Order::LeftHeavy;
  Orientation orientation = Orientation::Icicle;
  Coloring coloring = Coloring::Package;
  Zoom zoom;
  std::string search;
  Selection selection;
  Sort sort;
  bool correctsSkew = false;
  bool showsCriticalPath = false;
  std::optional<std::string> focusSpan;
  std::optional<std::string> service;
  std::string split;
  Path drill;
  std::string stackBy;
  std::optional<bool> collapsesChains;
  std::vector<Path> expandedChains;
  bool squeezesGaps = false;

  Clocks clocks() const { return correctsSkew ? Clocks::Corrected : Clocks::AsRecorded; }
};

// What changing a key can alter, and so which panels must ask again. `Query` may alter any figure.
enum class Effect : uint8_t { Query, Selection, Search, Display };
JSON_CHOICES(Effect, "query", "selection", "search", "display")

// What a key's value belongs to. The viewer resets the key when it moves to another table or trace.
enum class Scope : uint8_t { Document, Table, Trace };
JSON_CHOICES(Scope, "document", "table", "trace")

// Replaces the private text in a view state. Implemented by Redactor.
class StateRedaction {
public:
  virtual ~StateRedaction() = default;

  virtual std::string selector(std::string_view text) = 0;
  virtual std::string recordingName(std::string_view name) = 0;
  // `groupKey` is the state's `groupByLabel`, whose values are frames too.
  virtual std::string frameName(std::string_view name, std::string_view groupKey) = 0;
  virtual bool keepsLabel(std::string_view key) const = 0;
};

struct StateKeyDescription {
  std::string_view name;
  std::string type;
  Effect effect = Effect::Query;
  Scope scope = Scope::Document;
  bool isFilter = false;
  std::string_view doc;

  JSON_FIELDS(StateKeyDescription, name, type, effect, scope, isFilter, doc)
};

// Missing and unknown keys are fine; a wrong value or a newer version is an error.
Result<ViewState> parseViewState(std::string_view text);
Result<void> readJson(const JsonTree& json, ViewState& state);
void writeJson(JsonWriter& json, const ViewState& state);

// Gives the keys of a scope their defaults.
void resetScope(ViewState& state, Scope scope);

// Applies each key's redaction rule. A key without one gets its default.
ViewState redactedState(const ViewState& state, StateRedaction& redaction);

std::vector<StateKeyDescription> describeStateKeys(TypeCatalog& catalog);

} // namespace flamelet
