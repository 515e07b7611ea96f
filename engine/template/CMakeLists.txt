cmake_minimum_required(VERSION 3.21)
project(game VERSION 0.1.0 LANGUAGES C)
set(game_name "@NAME@")

set(DUNLIN_GIT_URL "" CACHE STRING "Fetch Dunlin from here, rather than use an installed one")
set(DUNLIN_GIT_TAG HEAD CACHE STRING "The tag or commit to fetch")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug or Release" FORCE)
endif()

if(DUNLIN_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(dunlin GIT_REPOSITORY ${DUNLIN_GIT_URL} GIT_TAG ${DUNLIN_GIT_TAG})
    FetchContent_MakeAvailable(dunlin)
else()
    find_package(Dunlin 1.0 QUIET)
endif()

if(Dunlin_NOT_FOUND_MESSAGE)
    message(FATAL_ERROR "${Dunlin_NOT_FOUND_MESSAGE}")
elseif(NOT TARGET dunlin::dunlin)
    message(FATAL_ERROR "Dunlin was not found. Add -DCMAKE_PREFIX_PATH=PREFIX for an installed "
                        "one, or -DDUNLIN_GIT_URL=URL to fetch it.")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
dunlin_add_game(game SOURCES ${sources} ASSETS assets)
set_target_properties(game PROPERTIES
    OUTPUT_NAME ${game_name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Each script in tests/ plays the game without a window.
enable_testing()
add_test(NAME assets COMMAND game --check)

file(GLOB scripts CONFIGURE_DEPENDS tests/[^.]*.script)
foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME ${name} COMMAND game --headless --script ${script})
endforeach()

# The target `package` packs this build, for machines like this one. `dunlin package` is for players.
set(CPACK_PACKAGE_NAME ${game_name})
set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
include(CPack)
