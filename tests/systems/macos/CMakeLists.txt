# Builds Dunlin for macOS without a Mac. The libraries lend only their headers, so nothing here can
# be run. Dunlin is shared, since that asks the most of the linker.
cmake_minimum_required(VERSION 3.21)
project(DunlinForMacOS LANGUAGES C)

# The system's SDL headers are configured for Linux. Those in its sources suit any system.
include(../../../third_party/Sources.cmake)
add_library(dunlin::libraries INTERFACE IMPORTED GLOBAL)
target_include_directories(dunlin::libraries INTERFACE /usr/include/harfbuzz)

foreach(package libsdl2 libsdl2-image libsdl2-ttf)
    dunlin_find_source(source ${package})
    target_compile_options(dunlin::libraries INTERFACE -isystem${source} -isystem${source}/include)
endforeach()

# A header that only glibc has still fails, for want of its processor's folder.
add_compile_options(-idirafter/usr/include)

# Unless it optimises, zig turns these on.
add_compile_options(-fno-sanitize=all -g0)
add_link_options(LINKER:-undefined,dynamic_lookup)

# CMake learns of run paths by asking the Mac that it runs on.
set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG -Wl,-rpath,)
set(CMAKE_EXECUTABLE_RUNTIME_C_FLAG -Wl,-rpath,)

set(BUILD_SHARED_LIBS ON)
set(DUNLIN_WERROR ON)
set(DUNLIN_INSTALL ON)
add_subdirectory(../../.. dunlin)
