// The core's Session as a JavaScript class. web/engine/bindings.ts is its type.
#include "session/describe.h"
#include "session/questions.h"
#include "json/json_batch.h"

#include <emscripten/bind.h>
#include <emscripten/val.h>

namespace flamelet {
namespace {

using emscripten::val;

template <class Element> val viewOf(std::span<Element> elements) {
  return val(emscripten::typed_memory_view(elements.size(), elements.data()));
}

val bytesOf(std::string_view text) {
  return viewOf(std::span(reinterpret_cast<const uint8_t*>(text.data()), text.size()));
}

// `compile` is the PatternCompiler of web/engine/bindings.ts.
PatternCompiler patternsFrom(val compile) {
  return [compile = std::move(compile)](const Pattern& pattern) -> Result<Matcher> {
    const val test = compile(std::string(pattern.source), pattern.ignoreCase, pattern.wholeText);
    if (test.isString()) return badRequest(test.as<std::string>());
    Matcher matcher = [test](std::string_view text) { return test(bytesOf(text)).isTrue(); };
    matcher.batch = [test](std::string_view texts, std::span<const uint32_t> ends, std::span<uint8_t> isMatch) {
      test.call<void>("batch", bytesOf(texts), viewOf(ends), viewOf(isMatch));
    };
    return matcher;
  };
}

// `decode` is the SourceMapDecoder of web/engine/bindings.ts.
SourceMapDecoder sourceMapsFrom(val decode) {
  return [decode = std::move(decode)](std::string_view json) -> Result<SourceMap> {
    const val decoded = decode(bytesOf(json));
    if (decoded.isString()) return badInput(decoded.as<std::string>());
    const auto textsOf = [&](const char* key) {
      std::vector<std::string> texts(decoded[key]["length"].as<size_t>());
      for (size_t index = 0; index < texts.size(); ++index) texts[index] = decoded[key][index].as<std::string>();
      return texts;
    };
    SourceMap map{.file = decoded["file"].as<std::string>(),
                  .sources = textsOf("sources"),
                  .contents = textsOf("contents"),
                  .names = textsOf("names")};
    const auto words = decoded["segments"]["length"].as<size_t>();
    map.segments.resize(words * sizeof(uint32_t) / sizeof(SourceMap::Segment));
    viewOf(std::span(reinterpret_cast<uint32_t*>(map.segments.data()), words)).call<void>("set", decoded["segments"]);
    return map;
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

val toReply(bool flag) { return success(val(flag)); }

val toReply(const std::string& text) { return success(val(text)); }

val toReply(std::span<char> room) {
  return success(viewOf(std::span(reinterpret_cast<uint8_t*>(room.data()), room.size())));
}

val toReply(const VisibleBoxes& picture) {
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
  columns.set("annotations", toJson(picture.annotations));
  return success(columns);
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

// Running out of memory is left to reach JavaScript as an exception, since a reply would itself need memory.
class Engine {
public:
  Engine(val compilePattern, val decodeSourceMap)
      : session_(patternsFrom(std::move(compilePattern)), sourceMapsFrom(std::move(decodeSourceMap))) {}

  void beginFile(const std::string& name) { session_.beginFile(name); }
  val inbox(size_t size) { return toReply(session_.inbox(size)); }
  val feed(size_t size) { return toReply(session_.feed(size)); }
  void warn(const std::string& code, const std::string& message, size_t count) { session_.warn(code, message, count); }
  val endFile() { return toReply(session_.endFile()); }
  val handOver(uint8_t what, const val& copy) {
    return toReply(session_.handOver(static_cast<Session::Handover>(what),
                                     [&](std::span<char> bytes) { copy(bytesOf({bytes.data(), bytes.size()})); }));
  }

  val ask(const std::string& question, const std::string& arguments) {
    return toReply(flamelet::ask(session_, question, arguments));
  }

  // These three are not in the question table, because their replies are not JSON values.
  val picture(size_t pane, const Viewport& viewport) {
    Screen* const screen = session_.screen().get();
    return toReply(screen == nullptr ? VisibleBoxes{} : screen->pane(pane).picture(viewport));
  }
  val runCommand(const std::string& name, const std::string& state, const std::string& output) {
    OutputOptions options;
    return toReply(readJson(parseJson(output).value_or(JsonTree{}), options).and_then([&] {
      return session_.runCommand(name, state, options);
    }));
  }
  // Calls `write` with a view of each part of the export, and returns what the format could not hold.
  val exportAs(uint8_t kind, const std::string& state, const std::string& settings, const val& write) {
    const Spill spill = [&](std::string_view part) { write(bytesOf(part)); };
    ExportOptions options;
    return toReply(readJson(parseJson(settings).value_or(JsonTree{}), options).and_then([&] {
      return session_.exportAs(static_cast<ExportKind>(kind), state, options, spill)
          .transform([&](const Exported& exported) {
            spill(exported.bytes);
            return exported.loss;
          });
    }));
  }

private:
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
      .constructor<val, val>()
      .class_function("jsonKernel", &builtJsonKernel)
#ifndef RELEASE
      .class_function("describe", &describeCore)
#endif
      .function("beginFile", &Engine::beginFile)
      .function("inbox", &Engine::inbox)
      .function("feed", &Engine::feed)
      .function("warn", &Engine::warn)
      .function("endFile", &Engine::endFile)
      .function("handOver", &Engine::handOver)
      .function("ask", &Engine::ask)
      .function("picture", &Engine::picture)
      .function("runCommand", &Engine::runCommand)
      .function("exportAs", &Engine::exportAs);
}

} // namespace flamelet
