# The library alone, as kindred::kindred: static, unless BUILD_SHARED_LIBS is on.
# The Makefile builds the tool, the game and the tests.
cmake_minimum_required(VERSION 3.18)
file(STRINGS include/kindred.h VERSION REGEX "^#define KIN_VERSION ")
string(REGEX MATCH "[0-9.]+" VERSION "${VERSION}")
file(STRINGS include/kindred/inline.h abi REGEX "^#define KIN_ABI_ ")
string(REGEX MATCH "[0-9]+" abi "${abi}")
project(kindred VERSION ${VERSION} LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(KINDRED_INSTALL "Install kindred with the project" ${top_level})
option(KINDRED_ZSTD "Compress saves, if zstd is found" ON)
set(KINDRED_CJSON_GIT https://github.com/DaveGamble/cJSON.git CACHE STRING "For a missing cJSON")
set(KINDRED_XXHASH_GIT https://github.com/Cyan4973/xxHash.git CACHE STRING "For a missing xxHash")
set(kindred_DATA_DIR "${PROJECT_SOURCE_DIR}/data" CACHE INTERNAL "The folder of the starter pack")
if(top_level AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

add_library(kindred src/kindred.c)
add_library(kindred::kindred ALIAS kindred)
target_compile_features(kindred PUBLIC c_std_11)
target_include_directories(kindred PUBLIC include PRIVATE src)
set_target_properties(kindred PROPERTIES VERSION ${VERSION} SOVERSION ${abi} C_EXTENSIONS OFF
  C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON DEFINE_SYMBOL KIN_BUILD_DLL)
if(WIN32 AND BUILD_SHARED_LIBS)
  set_target_properties(kindred PROPERTIES PREFIX "")
endif()
target_compile_options(kindred PRIVATE $<$<C_COMPILER_ID:MSVC>:/experimental:c11atomics>)

# The x87 rounds twice, and relative edits must give one result everywhere.
include(CheckSymbolExists)
check_symbol_exists(__i386__ stddef.h KINDRED_X87)
if(KINDRED_X87 AND NOT MSVC)
  target_compile_options(kindred PRIVATE -msse2 -mfpmath=sse)
endif()

include(src/build/dependencies.cmake)
if(KINDRED_INSTALL)
  include(src/build/install.cmake)
endif()
