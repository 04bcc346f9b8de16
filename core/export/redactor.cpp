#include "export/redactor.h"

#include "export/private_text.h"
#include "query/selector.h"
#include "query/series.h"
#include "symbols/origin_table.h"
#include "symbols/source_files.h"
#include "trace/templating.h"
#include "json/json_writer.h"

namespace flamelet {

Redactor::Redactor(const Content* content, const PatternCompiler* patterns) : content_(content), patterns_(patterns) {
  if (!content->profile) return;
  // A series may be in the order of its names, so the stand-ins are numbered in that order.
  if (content->profile->recordings.size() >= kShortestSeries) {
    for (const RecordingId recording : seriesOrder(*content->profile))
      recordings_.intern(content->profile->recordings[recording].name);
  }
  for (const Function& function : content->profile->functions) {
    const std::string_view name = content->profile->strings[function.name];
    const std::string_view file = content->profile->strings[function.file];
    if (name != file && (!name.starts_with('[') || name != unsymbolizedName(file) || pathsWithin(name).empty()))
      continue;
    if (indexOf(namedForFiles_.intern(name)) == fileOfName_.size()) fileOfName_.add(file);
  }
}

std::string Redactor::sourceFile(std::string_view path) {
  // Node's and Python's built-in modules reveal nothing about the program, so they are kept.
  const bool isBuiltIn =
      path.starts_with('<') && path.ends_with('>') && path.find_first_of("/\\") == std::string_view::npos;
  if (path.empty() || isBuiltIn || path.starts_with("node:")) return std::string(path);
  // The extension is kept, because it decides how names are parsed and functions are told apart.
  const std::string_view name = baseName(path.substr(0, path.find('?')));
  std::string_view extension = name.substr(std::min(name.rfind('.'), name.size()));
  if (!isSourceFile(extension) && !isOneOf(extension, {".so", ".ko", ".map", ".dll", ".exe", ".test"}))
    extension = isJavaScriptFile(path) ? ".js" : "";
  // So is whether it is a library's, or that would pass for own code.
  const Origin origin = originOfPath(path).value_or(Origin::Own);
  const std::string_view folder = origin == Origin::Dependency ? "third_party/" : "stdlib/";
  return concat(origin == Origin::Own ? "" : folder, "file", indexOf(files_.intern(path)), extension);
}

std::string Redactor::functionName(std::string_view name) {
  if (const std::optional<LabelInName> label = labelWithin(name)) {
    const size_t start = label->value.data() - name.data();
    return concat(withoutPaths(name.substr(0, start)), labelValue(label->key, label->value),
                  name.substr(start + label->value.size()));
  }
  // A binary with no symbols is named for its file, as is every function of an export by file.
  const StringId named = namedForFiles_.find(name);
  if (named == kNone<StringId>) return withoutPaths(name);
  return name == fileOfName_[named] ? sourceFile(name) : unsymbolizedName(sourceFile(fileOfName_[named]));
}

std::string Redactor::withoutPaths(std::string_view name) {
  std::string text;
  for (const std::string_view path : pathsWithin(name)) {
    const size_t start = path.data() - name.data();
    const std::string standIn = sourceFile(path);
    // A file with no extension is recognised within a name only by its folder.
    const bool needsFolder = path.contains('/') && standIn.find_first_of("./") == std::string::npos && standIn != path;
    text += concat(name.substr(0, start), needsFolder ? "./" : "", standIn);
    name.remove_prefix(start + path.size());
  }
  return text.append(name);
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
    return !content_->profile && keepsLabel(groupKey) ? std::string(name)
                                                      : start + labelValue(groupKey, name.substr(start.size()));
  if (content_->profile) {
    if (std::optional<std::string> renamed = groupNameAfterRedaction(name)) return *std::move(renamed);
  }
  if (content_->traces) return content_->profile ? functionName(withoutAttributes(name)) : withoutAttributes(name);
  return functionName(name);
}

// A group's name may have any part of a path in it, so this groups the redacted profile to see what it is called there.
std::optional<std::string> Redactor::groupNameAfterRedaction(std::string_view name) {
  if (!redacted_) {
    Result<Document> copy = writeSnapshot(*content_, {}, {}, this).and_then(readSnapshot);
    if (copy) redacted_ = std::move(copy->content.profile);
  }
  for (size_t index = 0; redacted_ && index < groupings_.size(); ++index) {
    auto& [before, after] = groupings_[index];
    const auto by = static_cast<GroupBy>(index);
    if (!before) before = groupFrames(*content_->profile, by);
    const GroupId group = before->find(name);
    if (group == kNone<GroupId> || before->firstFrame[group] == kNone<FrameId>) continue;
    if (!after) after = groupFrames(*redacted_, by);
    return std::string(after->names[after->groupOfFrame[before->firstFrame[group]]]);
  }
  return std::nullopt;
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

std::string Redactor::viewState(const ViewState& state) { return toJson(redactedState(state, *this)); }

} // namespace flamelet
