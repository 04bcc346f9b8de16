#include "export/redactor.h"

#include "query/selector.h"
#include "symbols/symbols.h"
#include "trace/templating.h"
#include "json/json_writer.h"

namespace flamelet {
namespace {

// Finds a file path within a function's name. A Go package path does not count.
size_t startOfPath(std::string_view name) {
  for (size_t at = 0; at + 1 < name.size(); ++at) {
    const std::string_view rest = name.substr(at);
    const bool startsWord = at == 0 || std::string_view(" ([<`=@:,'\"").contains(name[at - 1]);
    const bool isDrive = rest.size() > 3 && rest[1] == ':' && (rest[2] == '\\' || rest[2] == '/');
    if (startsWord && (isDrive || startsWithAny(rest, {"./", "../", "~/", "\\\\"}) ||
                       (rest[0] == '/' && !std::string_view(" ()=").contains(rest[1]))))
      return at;
  }
  return std::string_view::npos;
}

} // namespace

std::string Redactor::sourceFile(std::string_view path) {
  // Node's and Python's built-in modules reveal nothing about the program, so they are kept.
  if (startsWithAny(path, {"node:", "<frozen ", "<built-in>"})) return std::string(path);
  // The extension is kept, because that is how a source place is recognised within a name.
  const std::string_view name = baseName(path);
  const std::string_view extension = name.substr(std::min(name.rfind('.'), name.size()));
  return path.empty() ? "" : concat("file", indexOf(files_.intern(path)), extension.size() <= 5 ? extension : "");
}

std::string Redactor::functionName(std::string_view name) {
  std::string_view path = readSymbol(name).file;
  // A path may contain spaces, so it may start before the word that was found.
  if (const size_t start = startOfPath(name); start != std::string_view::npos) {
    const size_t lastPart = name.find_last_of("/\\");
    const size_t end = std::max(std::min(name.find_first_of(":)]>`'\"", lastPart), name.size()),
                                path.empty() ? 0 : static_cast<size_t>(path.data() - name.data()) + path.size());
    const size_t first = path.empty() ? start : std::min<size_t>(start, path.data() - name.data());
    path = name.substr(first, end - first);
  }
  if (path.empty()) return std::string(name);
  const size_t start = path.data() - name.data();
  return concat(name.substr(0, start), sourceFile(path), name.substr(start + path.size()));
}

std::string Redactor::recordingName(std::string_view name) {
  return concat("recording", indexOf(recordings_.intern(name)));
}

std::string Redactor::labelValue(std::string_view key, std::string_view value) {
  if (value.empty() || key == kPprofBaseKey) return std::string(value);
  return key == kFileKey ? recordingName(value) : concat("value", indexOf(values_.intern(value)));
}

bool Redactor::keepsLabel(std::string_view key) const {
  return (content_->profile != nullptr) || isOneOf(key, {"service.name", "span.error", "span.kind", "span.background",
                                                         "trace.error", "trace.latency", "trace.duration", "trace.id"});
}

std::string Redactor::selector(std::string_view text) {
  Selector selector = parseSelector(text).value_or(Selector{});
  std::erase_if(selector.clauses, [&](const Clause& clause) { return !keepsLabel(clause.key); });
  const auto* const profile = content_->profile.get();
  for (Clause& clause : selector.clauses) {
    const Result<Matcher> test = profile == nullptr ? Matcher() : valueTest(*profile, clause, *patterns_);
    if (!test || !*test) continue;
    std::string choices = (*test)("") ? "" : "none";
    for (const Label& label : profile->labels) {
      if (profile->strings[label.key] == clause.key && (*test)(profile->strings[label.value]))
        choices += '|' + labelValue(clause.key, profile->strings[label.value]);
    }
    clause = {.key = clause.key,
              .relation = isNegative(clause.relation) ? Relation::DoesNotMatch : Relation::Matches,
              .value = choices.starts_with("none|") ? choices.substr(5) : choices};
  }
  return textOf(selector);
}

// Aggregation may append a route, a peer or a label's value to a span's name. This cuts it off again.
std::string Redactor::withoutAttributes(std::string_view frame) {
  if (spanNames_.size() == 1) {
    const auto& traces = *content_->traces;
    Interner<uint32_t, uint64_t> seen;
    for (const SpanId span : traces.spans.key.ids()) {
      const size_t known = seen.size();
      if (seen.intern(pairOf(serviceOf(traces, span), traces.spans.name[span])) < known) continue;
      const std::string_view service = traces.strings[serviceOf(traces, span)];
      const std::string_view stored = traces.strings[traces.spans.name[span]];
      for (const std::string& name : {std::string(stored), templated(stored), std::string(service)}) {
        spanNames_.intern(name);
        spanNames_.intern(concat(service, ": ", name));
      }
    }
  }
  while (spanNames_.find(frame) == kNone<StringId> && frame.contains(' ')) frame = frame.substr(0, frame.rfind(' '));
  return std::string(frame);
}

std::string Redactor::frameName(std::string_view name, std::string_view groupKey) {
  // A frame may be a label's value, or have one in its name.
  if (const std::string start = concat(groupKey, '='); !groupKey.empty() && name.starts_with(start))
    return (content_->traces != nullptr) && keepsLabel(groupKey)
               ? std::string(name)
               : start + labelValue(groupKey, name.substr(start.size()));
  if (content_->traces) return content_->profile ? functionName(withoutAttributes(name)) : withoutAttributes(name);
  if (files_.find(name) != kNone<StringId>) return sourceFile(name);
  // A function that shares its name with another has its file appended, which must be redacted too.
  if (const size_t open = name.rfind(" ("); open != std::string_view::npos && name.ends_with(')')) {
    const std::string_view file = name.substr(open + 2, name.size() - open - 3);
    if (files_.find(file) != kNone<StringId>) return concat(name.substr(0, open), " (", sourceFile(file), ')');
  }
  return functionName(name);
}

std::string Redactor::bareView(const Query& query) {
  return jsonObject([&](JsonWriter& json) {
    json.field("metric", query.metric);
    json.field("unit", query.unit);
    json.field("view", "flame");
    const Comparison sides = query.comparison.value_or(Comparison{});
    if (sides.base.files == sides.next.files && sides.base.metric == sides.next.metric) return;
    json.key("compare").object([&] {
      for (const auto& [key, side] : {std::pair("base", &sides.base), std::pair("new", &sides.next)}) {
        json.key(key).object([&] {
          json.field("metric", side->metric);
          if (side->files.empty()) return;
          json.key("files").array(side->files, [&](const std::string& file) { json.value(recordingName(file)); });
        });
      }
    });
  });
}

std::string Redactor::viewState(const ViewState& state) {
  if (const auto* const profile = content_->profile.get()) {
    for (const FrameId frame : profile->frames.ids()) sourceFile(sourceOf(*profile, frame).file);
  }
  return toJson(redactedState(state, *this));
}

} // namespace flamelet
