# A game's own project, as test_release.sh builds it against an installed kindred.
cmake_minimum_required(VERSION 3.13)
project(tutorial C)

find_package(kindred 0.1 REQUIRED)
if(NOT IS_DIRECTORY "${kindred_DATA_DIR}")
  message(FATAL_ERROR "no starter pack in ${kindred_DATA_DIR}")
endif()

add_executable(with_shared tutorial.c)
target_link_libraries(with_shared PRIVATE kindred::kindred)

add_executable(with_static tutorial.c)
target_link_libraries(with_static PRIVATE kindred::static)
