set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

find_package(Threads REQUIRED)

if(WIN32)
    set(other_systems_files "_posix(_test)?\\.c$")
else()
    set(other_systems_files "_windows(_test)?\\.c$")
endif()

# support/ serves every test, and needs no SDL.
file(GLOB sources CONFIGURE_DEPENDS support/*.c)
list(FILTER sources EXCLUDE REGEX "${other_systems_files}")
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/engine/src)
target_compile_definitions(test_support PUBLIC
    _GNU_SOURCE PROJECT_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC
    dunlin::ecs dunlin_core_dependencies dunlin_cmocka Threads::Threads)
dunlin_warnings(test_support LENIENT)

if(WIN32)
    include(windows/Wine.cmake)
endif()

add_subdirectory(unit)

if(TARGET tideline)
    add_subdirectory(play)
endif()

if(WIN32 AND TARGET tideline)
    add_subdirectory(windows)
endif()

# The rest read the sources or run the compiler, which need be done on only one system.
if(WIN32)
    return()
endif()

add_subdirectory(embed)

if(NOT DUNLIN_ECS_ONLY)
    add_subdirectory(fuzz)
    add_subdirectory(structure)
    add_subdirectory(mistakes)
    add_subdirectory(outside)
    add_subdirectory(api)
    add_subdirectory(compat)
endif()

if(TARGET tideline AND DUNLIN_INSPECTOR)
    add_subdirectory(endurance)
endif()
