cmake_minimum_required(VERSION 3.21)

file(STRINGS engine/include/dunlin/base.h version REGEX "define DN_VERSION_")
list(TRANSFORM version REPLACE "[^0-9]" "")
list(JOIN version . version)
project(Dunlin VERSION ${version} LANGUAGES C DESCRIPTION "A 2D game engine framework")

option(DUNLIN_ECS_ONLY "Build only dunlin::ecs, which needs no SDL" OFF)
option(DUNLIN_INSPECTOR "Build the inspector, which games have until they are packaged" ON)
option(DUNLIN_BUILD_SAMPLES "Build the sample game and the examples" ${PROJECT_IS_TOP_LEVEL})
option(DUNLIN_INSTALL "Give Dunlin's own files to cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(DUNLIN_WERROR "Treat warnings in Dunlin's own code as errors" OFF)
option(DUNLIN_FUZZ "Build dunlin-fuzz, which needs clang" OFF)
set(DUNLIN_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

# These call private functions, which shared libraries do not export. The tests also need GNU's
# linker and tools, which macOS lacks.
include(CMakeDependentOption)
cmake_dependent_option(DUNLIN_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL}
                       "NOT BUILD_SHARED_LIBS;NOT APPLE" OFF)
cmake_dependent_option(DUNLIN_BUILD_BENCH "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL}
                       "NOT BUILD_SHARED_LIBS" OFF)

if(DUNLIN_BUILD_SAMPLES OR DUNLIN_BUILD_TESTS OR DUNLIN_BUILD_BENCH)
    enable_language(CXX)
endif()

# Whether `dunlin run` can give a running game new code, rather than restart it.
set(reloads_code OFF)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND DUNLIN_INSPECTOR AND NOT BUILD_SHARED_LIBS AND NOT DUNLIN_TARGET)
    set(reloads_code ON)
endif()
set(DUNLIN_RELOADS_CODE ${reloads_code} CACHE INTERNAL "")

include(GNUInstallDirs)
include(cmake/CompilerOptions.cmake)
include(cmake/AddGame.cmake)

if(DUNLIN_BUILD_TESTS)
    enable_testing()
endif()

add_subdirectory(third_party)
add_subdirectory(engine)

if(NOT DUNLIN_ECS_ONLY)
    add_subdirectory(engine/tools)
endif()

if(DUNLIN_INSTALL)
    include(cmake/Install.cmake)
endif()

if(DUNLIN_BUILD_SAMPLES)
    add_subdirectory(engine/examples)
    add_subdirectory(assets/source)
endif()

if(DUNLIN_BUILD_SAMPLES AND NOT DUNLIN_ECS_ONLY)
    add_subdirectory(game)
endif()

if(DUNLIN_BUILD_SAMPLES AND DUNLIN_TARGET STREQUAL "web")
    add_subdirectory(site)
endif()

if(DUNLIN_BUILD_TESTS)
    add_subdirectory(tests)
endif()

if(DUNLIN_BUILD_BENCH AND NOT DUNLIN_ECS_ONLY)
    add_subdirectory(tests/bench)
endif()
