# Installs what a toolchain needs. Run it before configuring, as
#
#   cmake -DDUNLIN_TARGET=linux|windows|web|aarch64 -P InstallTools.cmake
#
# A toolchain file does the same, but if that fails, CMake goes on to blame Ninja and the compiler.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/../../third_party/Tools.cmake)

dunlin_install_packages(recipe ${DUNLIN_TARGET})

if(DUNLIN_TARGET STREQUAL "web")
    dunlin_find_emscripten(emscripten)
endif()
