# The script as a game's own project, with kindred as a subfolder or else installed.
cmake_minimum_required(VERSION 3.18)
project(script C)

if(SUBFOLDER)
  add_subdirectory(../.. kindred)
else()
  find_package(kindred REQUIRED)
endif()

add_executable(script script.c)
target_link_libraries(script PRIVATE kindred::kindred)
