# Under Emscripten this builds the engine; natively, the core's tests under ASan and UBSan.
# CMakePresets.json lists the configurations. The npm scripts install the tools and run them.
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
include(cmake/units.cmake)

if(DEV)
  # -O1 is fast enough to open large files and run the tests, and linking at -O1 does not run wasm-opt.
  add_compile_options(-O1 -DNDEBUG -msimd128)
  add_link_options(-O1 --profiling-funcs -fwasm-exceptions -Wno-version-check)
elseif(EMSCRIPTEN)
  # Dropping virtual functions that nothing calls takes out simdjson's other parser, which shares a class with ours.
  add_compile_options(-Os -DNDEBUG -DRELEASE -msimd128 -flto -fvisibility=hidden -fwhole-program-vtables -fvirtual-function-elimination)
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

add_library(protozero INTERFACE)
target_include_directories(protozero SYSTEM INTERFACE ${PACKAGES}/protozero/include)

# Links to these libraries' folders keep the prefix's other headers, which are not for wasm, off the include path.
set(GENERATED ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${GENERATED})
foreach(library fast_float flatbuffers msgpack utf8)
  file(CREATE_LINK ${LIBRARIES_PREFIX}/include/${library} ${GENERATED}/${library} SYMBOLIC)
endforeach()
# LLVM's demangler is header-only, and comes with Emscripten. The native tests use it too, so they give the same names.
set(LIBCXXABI ${EMSCRIPTEN_PREFIX}/system/lib/libcxxabi)
file(CREATE_LINK ${LIBCXXABI}/src/demangle ${GENERATED}/demangle SYMBOLIC)
file(CREATE_LINK ${LIBCXXABI}/include/__cxxabi_config.h ${GENERATED}/__cxxabi_config.h SYMBOLIC)
add_custom_command(OUTPUT ${GENERATED}/snapshot_generated.h
  COMMAND ${LIBRARIES_PREFIX}/bin/flatc --cpp -o ${GENERATED} ${PROJECT_SOURCE_DIR}/core/snapshot/snapshot.fbs
  DEPENDS core/snapshot/snapshot.fbs)
add_library(schema INTERFACE ${GENERATED}/snapshot_generated.h)
target_include_directories(schema SYSTEM INTERFACE ${GENERATED})

add_library(libraries INTERFACE)
target_link_libraries(libraries INTERFACE simdjson protozero schema)
target_compile_definitions(libraries INTERFACE MSGPACK_NO_BOOST)

# These files have the loops that run for every byte, frame, node or span of a large input.
set(HOT_READERS
  core/base/plain_vector core/json/json_integers core/json/json_scan core/json/json_values
  core/model/profile_builder core/model/span_keys core/model/traces_builder
  core/read/common/line_reader core/read/common/sample_log core/read/folded/folded_stacks
  core/read/jfr/jfr_chunk core/read/jfr/jfr_constants core/read/jfr/jfr_cursor core/read/jfr/jfr_events core/read/jfr/jfr_metrics
  core/read/otlp/otlp_span core/read/otlp/otlp_values
  core/read/perf/perf_frames core/read/perf/perf_lines core/read/pprof/pprof_reader core/read/trace_event/trace_event_fields
  core/read/perf/perf_reader core/read/pprof/pprof_resolver core/read/trace_event/trace_event_reader
  core/read/common/v8_profile core/read/common/call_events core/read/common/span_list_reader core/read/common/span_sink
  core/read/common/span_times core/read/common/json_formats core/read/speedscope/speedscope_reader core/read/otlp/otlp_proto_span
  core/read/jaeger/jaeger_span core/read/zipkin/zipkin_reader core/read/zipkin/zipkin_fragments core/read/datadog/datadog_reader)
set(HOT_QUERIES
  core/base/hash_index core/base/prefix_tree core/base/text core/aggregate/aggregate core/trace/critical_path
  core/trace/operation_names core/export/folded core/query/ancestry core/query/call_runs core/query/run_search
  core/query/chronology core/layout/chart_layout core/merge/merge
  core/base/string_pool core/base/numbers core/base/utf8 core/snapshot/columns
  core/query/call_tree core/query/stack_tree core/query/function_table core/query/search core/query/totals
  core/query/query_result core/query/grouping core/symbols/definitions core/symbols/symbols core/symbols/build_noise
  core/symbols/source_files core/symbols/function_names core/symbols/origins core/base/glob_table core/query/own_code
  core/diff/ledger core/diff/attribution
  core/trace/span_forest core/trace/span_tree core/trace/execution_time core/layout/timeline_layout
  core/layout/tree_layout core/layout/chains core/present/common/visible_boxes core/aggregate/span_labels core/query/inverted_tree core/diff/typical_scale)

if(EMSCRIPTEN)
  add_unit(libc FILES wasm/libc/*)
  target_compile_options(libc PRIVATE -fno-lto -fno-whole-program-vtables -fno-virtual-function-elimination -fno-builtin)
endif()

if(EDITOR)
  # Never built: it gives every file, headers included, an entry in compile_commands.json.
  find_package(doctest REQUIRED)
  add_unit(each_file FILES core/* tests/core/* tests/fuzz/* USES libraries doctest::doctest)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS core/*.h tests/core/*.h tests/fuzz/*.h)
  target_sources(each_file PRIVATE ${headers})
  set_source_files_properties(${headers} PROPERTIES LANGUAGE CXX COMPILE_OPTIONS -xc++-header)
  set_target_properties(each_file PROPERTIES UNITY_BUILD OFF EXCLUDE_FROM_ALL ON)
  target_compile_definitions(each_file PRIVATE FUZZ_INPUTS="")
  target_compile_options(each_file PRIVATE -Wno-cpp)
  return()
elseif(DEV)
  list_sources(unused hot ${HOT_READERS} ${HOT_QUERIES}) # fails now rather than in the next release build
  add_unit(folders REST THROWS USES libraries FILES core/* wasm/*)
  split_by_folder(folders)
  target_precompile_headers(folders PRIVATE
    <algorithm> <array> <chrono> <cmath> <expected> <functional> <map> <memory> <numeric> <optional> <ranges> <set>
    <span> <string> <vector>)
  set(CORE folders)
else()
  add_unit(hot_readers THROWS USES libraries FILES ${HOT_READERS})
  add_unit(hot_queries USES libraries FILES ${HOT_QUERIES})
  add_unit(readers COLD THROWS USES libraries FILES core/read/* core/json/* core/state/*)
  add_unit(queries COLD USES libraries FILES core/base/* core/snapshot/* core/trace/* core/aggregate/* core/symbols/* core/query/* core/layout/*)
  add_unit(views COLD USES libraries FILES core/present/* core/screen/* core/session/*)
  add_unit(others COLD USES libraries FILES core/*)
  # Hot units come first: of a template that several units instantiate, the linker keeps the first copy.
  set(CORE hot_readers hot_queries readers queries views others)
endif()

if(EMSCRIPTEN)
  if(NOT DEV)
    add_unit(bindings COLD THROWS USES libraries FILES wasm/*)
    list(APPEND CORE bindings)
  endif()
  add_executable(engine)
  set_target_properties(engine PROPERTIES SUFFIX .cjs)
  target_link_libraries(engine PRIVATE ${CORE} libc embind)
  target_link_options(engine PRIVATE
    --no-entry
    -sMODULARIZE
    -sENVIRONMENT=web # the host hands over a compiled module, so this glue also runs in a worker and in Node
    -sINCOMING_MODULE_JS_API=instantiateWasm
    -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 # no eval, for pages with a strict CSP
    -sALLOW_MEMORY_GROWTH
    -sMEMORY_GROWTH_GEOMETRIC_STEP=1 # each growth costs V8 a collection, and a page that is never touched costs nothing
    -sMAXIMUM_MEMORY=4GB
    -sSTACK_SIZE=1MB
    # V8 compiles a function at its first call and optimises it for the next, so giant ones start late and stay slow.
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=100)
elseif(FUZZ)
  add_unit(fuzz_entry FILES tests/fuzz/* USES libraries)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE ${CORE} fuzz_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  find_package(doctest REQUIRED)
  # Never built: it gives clang-tidy the whole core in one pass.
  add_unit(whole_core FILES core/* USES libraries)
  set_target_properties(whole_core PROPERTIES EXCLUDE_FROM_ALL ON)
  add_compile_options(-Wno-cpp) # doctest includes <ciso646>, which libstdc++ warns about
  add_unit(cases FILES tests/core/* tests/fuzz/* USES libraries doctest::doctest)
  target_compile_definitions(cases PRIVATE FUZZ_INPUTS="${PROJECT_SOURCE_DIR}/tests/fuzz/inputs")
  add_executable(core_tests tests/support/doctest_main.cpp)
  target_link_libraries(core_tests PRIVATE ${CORE} cases doctest::doctest)
  add_executable(describe tests/support/describe_main.cpp)
  target_include_directories(describe PRIVATE core)
  target_link_libraries(describe PRIVATE ${CORE})
endif()
