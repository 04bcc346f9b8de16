#include "session/describe.h"

#include "read/formats.h"
#include "session/questions.h"

namespace flamelet {

std::string describeCore() {
  TypeCatalog catalog;
  // The types that cross the boundary outside the question table.
  catalog.spell<Annotations>();
  catalog.spell<ExportKind>();
  catalog.spell<ExportOptions>();
  catalog.spell<OutputOptions>();
  catalog.spell<Subject>();
  catalog.spell<Effect>();
  catalog.spell<Needs>();
  catalog.spell<Scope>();
  return jsonObject([&](JsonWriter& json) {
    json.field("stateKeys", describeStateKeys(catalog));
    json.field("initialState", ViewState{});
    json.field("views", kViews);
    json.field("commands", describeCommands(catalog));
    json.field("questions", describeQuestions(catalog));
    json.field("formats", readableFormats());
    json.field("marks", Mark::kNames);
    json.field("types", catalog.types());
  });
}

} // namespace flamelet
