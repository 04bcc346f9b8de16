# Lists the .cpp files that patterns name. A pattern is a path without its extension; "folder/*" includes subfolders.
function(list_sources result unit)
  set(sources)
  foreach(pattern IN LISTS ARGN)
    if(pattern MATCHES "/\\*$")
      file(GLOB_RECURSE matches CONFIGURE_DEPENDS ${pattern}.cpp)
    else()
      file(GLOB matches CONFIGURE_DEPENDS ${pattern}.cpp)
    endif()
    # Otherwise a hot file that was renamed would silently be built for size.
    if(NOT matches)
      message(FATAL_ERROR "The unit ${unit} lists ${pattern}.cpp, which does not exist.")
    endif()
    list(APPEND sources ${matches})
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Adds an object library whose FILES are compiled as one translation unit, because parsing the standard headers and
# instantiating their templates again for every file would take most of a build. Names that are private to a file must
# therefore be unique in the core.
#   COLD    Optimises for size. Implies REST.
#   REST    Leaves out the files that an earlier unit has.
#   THROWS  Enables exceptions. Only running out of memory passes through other units, and the module is then discarded.
#   USES    The libraries to link.
function(add_unit name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "COLD;REST;THROWS" "" "FILES;USES")
  list_sources(sources ${name} ${_FILES})
  if(_COLD OR _REST)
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

# Splits a unit into one translation unit for each folder, so that an edit recompiles only that folder.
function(split_by_folder name)
  set_target_properties(${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${name} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
