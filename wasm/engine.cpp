// The core's Session as a JavaScript class. web/engine/bindings.ts is its type.
#include "read/json_batch.h"
#include "session/session.h"

#include <emscripten/bind.h>
#include <emscripten/val.h>

namespace flamelet {
namespace {

using emscripten::val;

// `compile(source, ignoreCase, wholeText)` gives a predicate over UTF-8, or a message.
PatternCompiler patternsFrom(val compile) {
  return [compile = std::move(compile)](const Pattern& pattern) -> Result<Matcher> {
    const val test = compile(std::string(pattern.source), pattern.ignoreCase, pattern.wholeText);
    if (test.isString()) return badRequest(test.as<std::string>());
    return [test](std::string_view text) {
      return test(emscripten::typed_memory_view(text.size(), reinterpret_cast<const uint8_t*>(text.data()))).isTrue();
    };
  };
}

val failure(const char* code, const std::string& message) {
  val fault = val::object();
  fault.set("code", code);
  fault.set("message", message);
  val reply = val::object();
  reply.set("fault", fault);
  return reply;
}

val success(const val& value) {
  val reply = val::object();
  reply.set("value", value);
  return reply;
}

template <class Element> val viewOf(std::span<Element> elements) {
  return val(emscripten::typed_memory_view(elements.size(), elements.data()));
}

val toReply(const std::string& text) { return success(val(text)); }

val toReply(bool flag) { return success(val(flag)); }

val toReply(std::span<char> room) {
  return success(viewOf(std::span(reinterpret_cast<uint8_t*>(room.data()), room.size())));
}

val toReply(const Picture& picture) {
  const auto copyOf = [](const auto& column) {
    return viewOf(std::span(column.begin(), column.size())).template call<val>("slice");
  };
  val columns = val::object();
  columns.set("edges", copyOf(picture.edges));
  columns.set("rows", copyOf(picture.rows));
  columns.set("parentRows", copyOf(picture.parentRows));
  columns.set("groups", copyOf(picture.groups));
  columns.set("marks", copyOf(picture.marks));
  columns.set("colors", copyOf(picture.colors));
  columns.set("words", picture.words);
  return success(columns);
}

val toReply(const Exported& exported) {
  val reply = val::object();
  reply.set("bytes", viewOf(std::span(reinterpret_cast<const uint8_t*>(exported.bytes.data()), exported.bytes.size()))
                         .call<val>("slice"));
  reply.set("loss", exported.loss);
  return success(reply);
}

template <class Value> val toReply(const Result<Value>& result) {
  if (!result)
    return failure(result.error().code == ErrorCode::BadInput ? "bad-input" : "bad-request", result.error().message);
  if constexpr (std::is_void_v<Value>) {
    return success(val::undefined());
  } else {
    return toReply(*result);
  }
}

val reply(const std::invocable auto& work) try { return toReply(work()); } catch (const std::bad_alloc&) {
  return failure("out-of-memory", "The engine ran out of memory: WebAssembly can use 4 GB at most.");
}

class Engine {
public:
  explicit Engine(val compilePattern) : session_(patternsFrom(std::move(compilePattern))) {}

  void beginFile(const std::string& name) { session_.beginFile(name); }
  val inbox(size_t size) {
    return reply([&] { return session_.inbox(size); });
  }
  val feed(size_t size) {
    return reply([&] { return session_.feed(size); });
  }
  val endFile() {
    return reply([&] { return session_.endFile(); });
  }
  val open(size_t baseCount) {
    return reply([&] { return session_.open(baseCount); });
  }

  val report(const std::string& command, const std::string& state, size_t limit, uint8_t style) {
    return reply([&] { return session_.report(command, state, {.style = static_cast<Style>(style), .limit = limit}); });
  }
  val hasRegressionAbove(double share) {
    return reply([&] { return session_.hasRegressionAbove(share); });
  }

  // The fills are separated by spaces.
  val exportAs(const std::string& format, const std::string& state, const std::string& title, const std::string& note,
               bool isRedacted, const std::string& fills) {
    return reply([&] {
      ExportOptions options{.title = title, .note = note, .isRedacted = isRedacted};
      for (const auto fill : std::views::split(fills, ' ')) options.fills.emplace_back(fill.begin(), fill.end());
      return session_.exportAs(format, state, options);
    });
  }

  val apply(const std::string& state) {
    return reply([&] { return session_.apply(state); });
  }
  val picture(size_t pane, const Viewport& viewport) {
    return reply([&] { return stage().view(pane).picture(viewport); });
  }
  val pick(size_t pane, const Viewport& viewport, double x, uint32_t row) {
    return reply([&] { return stage().view(pane).pick(viewport, x, row); });
  }
  val walk(uint8_t direction) {
    return reply([&] { return stage().view().walk(static_cast<Direction>(direction)); });
  }
  val hit(int32_t index) {
    return reply([&] { return stage().view().hit(index); });
  }
  val table(uint8_t kind, size_t first, size_t count) {
    return reply([&] { return stage().table(static_cast<TableKind>(kind), first, count); });
  }
  void toggleRow(uint8_t kind, size_t row) { stage().view().scene().toggleRow(static_cast<TableKind>(kind), row); }
  void openAllRows(uint8_t kind, bool areOpen) {
    stage().view().scene().openAllRows(static_cast<TableKind>(kind), areOpen);
  }
  val findings() {
    return reply([&] { return stage().findings(); });
  }
  val labels(const std::string& filter) {
    return reply([&] { return stage().labels(filter); });
  }
  val checkSelector(const std::string& text) {
    return reply([&] { return stage().checkSelector(text); });
  }
  val serviceMap() {
    return reply([&] { return stage().serviceMap(); });
  }
  val histogram() {
    return reply([&] { return stage().histogram(); });
  }
  val timeline() {
    return reply([&] { return stage().timeline(); });
  }
  val examples() {
    return reply([&] { return stage().examples(); });
  }

private:
  Stage& stage() { return session_.stage(); }

  Session session_;
};

std::string builtJsonKernel() { return std::string(jsonKernel()); }

} // namespace

EMSCRIPTEN_BINDINGS(flamelet) {
  emscripten::value_object<Viewport>("Viewport")
      .field("from", &Viewport::from)
      .field("to", &Viewport::to)
      .field("pixels", &Viewport::pixels)
      .field("firstRow", &Viewport::firstRow)
      .field("rows", &Viewport::rows)
      .field("rowStep", &Viewport::rowStep);

  emscripten::class_<Engine>("Engine")
      .constructor<val>()
      .class_function("jsonKernel", &builtJsonKernel)
      .function("beginFile", &Engine::beginFile)
      .function("inbox", &Engine::inbox)
      .function("feed", &Engine::feed)
      .function("endFile", &Engine::endFile)
      .function("open", &Engine::open)
      .function("report", &Engine::report)
      .function("hasRegressionAbove", &Engine::hasRegressionAbove)
      .function("exportAs", &Engine::exportAs)
      .function("apply", &Engine::apply)
      .function("picture", &Engine::picture)
      .function("pick", &Engine::pick)
      .function("walk", &Engine::walk)
      .function("hit", &Engine::hit)
      .function("table", &Engine::table)
      .function("toggleRow", &Engine::toggleRow)
      .function("openAllRows", &Engine::openAllRows)
      .function("serviceMap", &Engine::serviceMap)
      .function("histogram", &Engine::histogram)
      .function("timeline", &Engine::timeline)
      .function("examples", &Engine::examples)
      .function("findings", &Engine::findings)
      .function("labels", &Engine::labels)
      .function("checkSelector", &Engine::checkSelector);
}

} // namespace flamelet
