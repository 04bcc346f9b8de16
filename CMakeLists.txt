# Under Emscripten this builds the engine; natively, the core's tests under ASan and UBSan.
# `npm run build` and `npm test` install the tools and run it.
cmake_minimum_required(VERSION 3.25)
project(flamelet CXX)

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "The core's SIMD code uses Clang's vector types; build it with Clang.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(PACKAGES ${PROJECT_SOURCE_DIR}/node_modules)

if(EMSCRIPTEN)
  # Dropping virtual functions that nothing calls takes out simdjson's other parser, which shares a class with ours.
  add_compile_options(-Os -DNDEBUG -msimd128 -flto -fvisibility=hidden -fwhole-program-vtables -fvirtual-function-elimination)
  add_link_options(-Oz -fwasm-exceptions -Wno-version-check)
else()
  add_compile_options("$<$<BOOL:${FUZZ}>:-O1;-fsanitize=fuzzer-no-link>")
  add_compile_options(-gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

add_library(simdjson STATIC ${PACKAGES}/@nozbe/simdjson/src/simdjson.cpp)
target_include_directories(simdjson SYSTEM PUBLIC ${PACKAGES}/@nozbe/simdjson/src)
target_compile_options(simdjson PRIVATE -w)
if(EMSCRIPTEN)
  target_include_directories(simdjson SYSTEM PUBLIC wasm/compat)
  target_compile_options(simdjson PUBLIC -msse4.2 PRIVATE -O2 -fno-exceptions)
  target_compile_definitions(simdjson PUBLIC
    SIMDJSON_IMPLEMENTATION_WESTMERE=1 SIMDJSON_IMPLEMENTATION_FALLBACK=0 SIMDJSON_BUILTIN_IMPLEMENTATION=westmere)
else()
  # The wider kernels would only slow the build: the module never runs them.
  target_compile_definitions(simdjson PUBLIC SIMDJSON_IMPLEMENTATION_ICELAKE=0 SIMDJSON_IMPLEMENTATION_HASWELL=0)
endif()

# Files are compiled together in a few large units, since parsing the standard headers and instantiating their
# templates again for every file takes most of a build. So names that are private to a file must not clash anywhere in
# the core. A COLD unit is built for size alone, and has what the units before it left of its folders. Only one that
# THROWS has the code to unwind its frames: else all that passes through is running out of memory, and after that the
# module is thrown away.
function(add_unit name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "COLD;THROWS" "" "FILES;USES")
  list(TRANSFORM _FILES APPEND .cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${_FILES})
  if(_COLD)
    list(REMOVE_ITEM sources ${TAKEN})
  endif()
  set(TAKEN ${TAKEN} ${sources} PARENT_SCOPE)
  add_library(${name} OBJECT ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name} PRIVATE core)
  target_compile_options(${name} PRIVATE -Wall -Wextra -Werror -Wno-missing-field-initializers)
  target_link_libraries(${name} PRIVATE ${_USES})
  if(EMSCRIPTEN)
    target_compile_options(${name} PRIVATE $<$<BOOL:${_COLD}>:-Oz> $<IF:$<BOOL:${_THROWS}>,-fwasm-exceptions,-fno-exceptions>)
  endif()
endfunction()

add_library(protozero INTERFACE)
target_include_directories(protozero SYSTEM INTERFACE ${PACKAGES}/protozero/include)

# Only this folder of the library's prefix is put on the path: the rest of a system's headers are not for wasm.
set(GENERATED ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${GENERATED})
file(CREATE_LINK ${FLATBUFFERS_PREFIX}/include/flatbuffers ${GENERATED}/flatbuffers SYMBOLIC)
add_custom_command(OUTPUT ${GENERATED}/snapshot_generated.h
  COMMAND ${FLATBUFFERS_PREFIX}/bin/flatc --cpp -o ${GENERATED} ${PROJECT_SOURCE_DIR}/core/snapshot/snapshot.fbs
  DEPENDS core/snapshot/snapshot.fbs)
add_library(schema INTERFACE ${GENERATED}/snapshot_generated.h)
target_include_directories(schema SYSTEM INTERFACE ${GENERATED})

# The first two have the loops that run for every byte, frame, node or span of a large file.
add_unit(hot_readers THROWS USES simdjson protozero FILES
  core/base/plain_vector core/read/line_reader core/read/folded_stacks core/read/perf_lines core/read/pprof_reader
  core/read/json_scan core/read/otlp_span core/read/otlp_values core/read/json_values core/read/span_keys core/read/traces_builder core/read/profile_builder)
add_unit(hot_queries FILES
  core/base/string_pool core/base/numbers core/base/utf8 core/snapshot/columns
  core/query/call_tree core/query/stack_tree core/query/function_table core/query/search core/query/totals
  core/trace/span_forest core/trace/span_tree core/trace/execution_time core/layout/timeline_layout
  core/layout/tree_layout core/view/picture core/fold/span_labels core/query/inverted_tree core/diff/typical_scale)
add_unit(readers COLD THROWS FILES core/read/* core/read/*/* core/state/* USES simdjson protozero)
add_unit(queries COLD FILES core/base/* core/snapshot/* core/trace/* core/fold/* core/query/* core/layout/* USES schema)
add_unit(views COLD FILES core/view/* core/traceview/* core/session/*)
add_unit(analyses COLD FILES core/merge/* core/write/* core/diff/* core/findings/* core/export/* USES protozero)
set(CORE readers queries views analyses hot_readers hot_queries)

if(EMSCRIPTEN)
  add_unit(bindings COLD THROWS FILES wasm/* USES simdjson)
  add_unit(libc FILES wasm/libc/*)
  target_compile_options(libc PRIVATE -fno-lto -fno-whole-program-vtables -fno-virtual-function-elimination -fno-builtin)
  add_executable(engine)
  set_target_properties(engine PROPERTIES SUFFIX .cjs)
  target_link_libraries(engine PRIVATE ${CORE} bindings libc embind)
  target_link_options(engine PRIVATE
    --no-entry
    -sMODULARIZE
    -sENVIRONMENT=web # the host hands over a compiled module, so this glue also runs in a worker and in Node
    -sINCOMING_MODULE_JS_API=instantiateWasm
    -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 # no eval, for pages with a strict CSP
    -sALLOW_MEMORY_GROWTH
    -sMAXIMUM_MEMORY=4GB
    -sSTACK_SIZE=1MB)
elseif(FUZZ)
  add_unit(fuzz_entry FILES tests/fuzz/*)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE ${CORE} fuzz_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  find_package(doctest REQUIRED)
  # Never built: it gives clang-tidy the whole core in one pass.
  add_unit(whole_core FILES core/*/* core/read/*/* USES simdjson protozero schema)
  set_target_properties(whole_core PROPERTIES EXCLUDE_FROM_ALL ON)
  add_compile_options(-Wno-cpp) # doctest includes <ciso646>, which libstdc++ warns about
  add_unit(cases FILES tests/core/* tests/fuzz/* USES doctest::doctest schema protozero)
  target_compile_definitions(cases PRIVATE FUZZ_INPUTS="${PROJECT_SOURCE_DIR}/tests/fuzz/inputs")
  add_executable(core_tests tests/support/doctest_main.cpp)
  target_link_libraries(core_tests PRIVATE ${CORE} cases doctest::doctest)
endif()
