// The questions that a host can ask in JSON. A row's lambda gives the types of its parameters and of its reply.
#include "session/questions.h"

#include "commands/diff.h"
#include "commands/printing.h"
#include "compare/base_choice.h"
#include "compare/transitions.h"
#include "present/profile/selector_advice.h"

namespace flamelet {
namespace {

struct Question {
  std::string_view name;
  std::string_view parameters; // their names, as in "first, count"
  Result<std::string> (*answer)(Session&, const JsonTree& arguments);
  void (*describe)(TypeCatalog&, std::string_view parameters, QuestionDescription&);
};

template <class Value> Result<Value> asResult(Result<Value> result) { return result; }
template <class Value> Result<Value> asResult(Value value) { return value; }

// A lambda's first parameter says what it needs. It is null if the viewer's screen is not of that kind.
Session* subjectIn(Session& session, const Session* /*kind*/) { return &session; }
Screen* subjectIn(Session& session, const Screen* /*kind*/) { return session.screen().get(); }
ProfileScreen* subjectIn(Session& session, const ProfileScreen* /*kind*/) { return session.screen().profile(); }
TraceScreen* subjectIn(Session& session, const TraceScreen* /*kind*/) { return session.screen().trace(); }

template <class Lambda, class Signature> struct Adapter;

template <class Lambda, class Reply, class Needed, class... Parameters>
struct Adapter<Lambda, Reply (*)(Needed&, Parameters...)> {
  using Value = decltype(asResult(std::declval<Reply>()))::value_type;

  static Result<std::string> answer(Session& session, const JsonTree& arguments) {
    if (arguments.children.size() != sizeof...(Parameters)) return badRequest("An argument is missing.");
    std::tuple<std::remove_cvref_t<Parameters>...> values; // NOLINT(misc-const-correctness): only if it is empty
    Result<void> read;
    auto next = arguments.children.begin();
    std::apply([&](auto&... value) { std::ignore = ((read = readJson(*next++, value)) && ...); }, values);
    if (!read) return std::unexpected(read.error());
    // The shell may still ask about a view that it has just left, and then gets an empty reply.
    Needed* const subject = subjectIn(session, static_cast<Needed*>(nullptr));
    if (subject == nullptr) return toJson(Value{});
    return asResult(std::apply([&](auto&... value) { return Lambda{}(*subject, std::move(value)...); }, values))
        .transform(toJson<Value>);
  }

  static void describe(TypeCatalog& catalog, [[maybe_unused]] std::string_view names, QuestionDescription& question) {
    question.parameters = {{.key = takeKey(names), .type = catalog.spell<std::remove_cvref_t<Parameters>>()}...};
    question.reply = catalog.spell<Value>();
  }
};

template <class Lambda> constexpr Question question(std::string_view name, std::string_view parameters, Lambda lambda) {
  using Typed = Adapter<Lambda, decltype(+lambda)>;
  return {.name = name, .parameters = parameters, .answer = Typed::answer, .describe = ifDescribed(Typed::describe)};
}

ViewState shownState(Session& session) {
  return session.screen().get() == nullptr ? ViewState{} : session.screen().get()->state();
}

std::vector<std::string> sourceFilesIn(const Session& session) {
  const Profile* const profile = session.document().content.profile.get();
  return profile == nullptr ? std::vector<std::string>() : sourceFilesOf(*profile);
}

constexpr std::array kQuestions = {
    question("open", "baseCount", [](Session& session, size_t baseCount) { return session.open(baseCount); }),
    question("skipIfNoRecording", "name, advice",
             [](Session& session, const std::string& name, const std::string& advice) {
               return session.skipIfNoRecording(name, advice);
             }),
    question("seek", "",
             [](Session& session) {
               // A range is at most 1 GiB, and an offset that a double cannot hold is past the end of any file.
               return session.seek().transform([](std::optional<ByteRange> range) {
                 return range ? std::vector{static_cast<double>(range->offset), static_cast<double>(range->size)}
                              : std::vector<double>();
               });
             }),
    question("wholeRecords", "size", [](Session& session, size_t size) { return session.wholeRecordsInInbox(size); }),
    question("sniff", "isEnd", [](Session& session, bool isEnd) { return session.sniff(isEnd); }),
    question("isLastARecording", "", [](Session& session) { return session.isLastARecording(); }),
    question("startFindingMaps", "", [](Session& session) { return session.startFindingMaps(); }),
    question("sourceFiles", "", [](Session& session) { return sourceFilesIn(session); }),
    question("isSourceFolder", "paths",
             [](Session& /*session*/, const std::vector<std::string>& paths) { return isSourceFolder(paths); }),
    question("matchSources", "paths",
             [](Session& session, const std::vector<std::string>& paths) {
               return matchSources(sourceFilesIn(session), paths);
             }),
    // Reading the argument is the check.
    question("checkState", "state", [](Session& /*session*/, const ViewState& /*state*/) { return true; }),
    question("apply", "state",
             [](Session& session, ViewState state) { return session.screen().apply(std::move(state)); }),

    // These are about the state that was last applied.
    question("pick", "pane, viewport, x, row",
             [](Screen& screen, size_t pane, Viewport viewport, double x, uint32_t row) {
               return screen.pane(pane).pick(viewport, x, row);
             }),
    question("walk", "direction", [](Screen& screen, Direction direction) { return screen.pane().walk(direction); }),
    question("hit", "index", [](Screen& screen, int32_t index) { return screen.pane().hit(index); }),
    question(
        "table", "kind, first, count",
        [](Screen& screen, TableKind kind, size_t first, size_t count) { return screen.table(kind, first, count); }),
    question("toggleRow", "kind, path",
             [](Screen& screen, TableKind kind, const Path& path) {
               screen.pane().source().toggleRow(kind, path);
               return true;
             }),
    question("openAllRows", "kind, areOpen",
             [](Screen& screen, TableKind kind, bool areOpen) {
               screen.pane().source().openAllRows(kind, areOpen);
               return true;
             }),
    question("wholeText", "index", [](Screen& screen, size_t index) { return screen.pane().wholeText(index); }),
    question("findings", "", [](Screen& screen) { return screen.findings(); }),
    question("labels", "filter, firstKey",
             [](ProfileScreen& screen, const std::string& filter, size_t firstKey) {
               return screen.labels(filter, firstKey);
             }),
    question("timeline", "", [](ProfileScreen& screen) { return screen.timeline(); }),
    question("series", "", [](ProfileScreen& screen) { return screen.series(); }),
    question("brushSeries", "first, last",
             [](ProfileScreen& screen, size_t first, size_t last) {
               return brushSeries(*screen.presenter().result().profile, screen.state().query, first, last);
             }),
    question(
        "source", "supplied",
        [](ProfileScreen& screen, const std::vector<SuppliedSource>& supplied) { return screen.source(supplied); }),
    question("examples", "name", [](ProfileScreen& screen, const std::string& name) { return screen.examples(name); }),
    question("serviceMap", "", [](TraceScreen& screen) { return std::optional(screen.serviceMap()); }),
    question("histogram", "", [](TraceScreen& screen) { return screen.histogram(); }),
    question("checkSelector", "text",
             [](Session& session, const std::string& text) {
               return selectorAdvice(session.cache().profileFor(shownState(session)), text, session.cache().patterns());
             }),

    // These are about comparisons, and change nothing.
    question("chooseBase", "candidates",
             [](Session& /*session*/, const std::vector<Candidate>& candidates) { return chooseBase(candidates); }),
    question("newSide", "state",
             [](Session& session, ViewState state) {
               return newSideOf(session.files(), std::move(state), session.cache().patterns());
             }),
    question("endComparison", "side",
             [](Session& session, NewSide side) {
               return endComparison(session.files(), session.cache(), std::move(side));
             }),
    question("compareWithBase", "side",
             [](Session& session, NewSide side) {
               return compareWithBase(session.files(), session.cache(), std::move(side));
             }),
    question("divide", "state, base, other",
             [](Session& session, const ViewState& state, std::string base, std::string next) {
               QueryCache& cache = session.cache();
               return divide(cache.profileFor(cache.hasProfile() ? ViewState{} : state), state.query, std::move(base),
                             std::move(next), cache.patterns());
             }),
    question("addsSides", "state",
             [](Session& session, const ViewState& state) {
               return session.cache().sides() && session.cache().query(state).value_or(CachedQuery{}).addsSides;
             }),
    question("misnamedFocus", "state",
             [](Session& session, const ViewState& state) {
               return session.cache().query(state).transform(
                   [](const CachedQuery& query) { return misnamedFocus(*query.presenter); });
             }),
    question("gate", "state, percent",
             [](Session& session, const ViewState& state, double percent) {
               return session.cache().query(state).and_then(
                   [&](const CachedQuery& query) { return gateAt(*query.presenter, percent); });
             }),
};

} // namespace

Result<std::string> ask(Session& session, std::string_view question, std::string_view arguments) {
  const auto found = std::ranges::find(kQuestions, question, &Question::name); // NOLINT(readability-qualified-auto)
  if (found == kQuestions.end()) return badRequest(concat("There is no question ", excerpt(question), '.'));
  const std::optional<JsonTree> parsed = parseJson(arguments);
  if (!parsed) return badRequest("The arguments are not valid JSON.");
  return found->answer(session, *parsed);
}

std::vector<QuestionDescription> describeQuestions(TypeCatalog& catalog) {
  std::vector<QuestionDescription> questions;
  for (const Question& row : kQuestions)
    row.describe(catalog, row.parameters, questions.emplace_back(QuestionDescription{.name = row.name}));
  return questions;
}

} // namespace flamelet
