# dunlin-bench. Each folder here is a suite; bench.h says how to add one.

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
list(FILTER sources EXCLUDE REGEX "/chipmunk\\.c$|/bench/horde/")
dunlin_add_game(dunlin-bench SOURCES ${sources} NO_INSTALL)
target_include_directories(dunlin-bench PRIVATE . ${PROJECT_SOURCE_DIR}/engine/src)
target_compile_definitions(dunlin-bench PRIVATE _GNU_SOURCE PROJECT_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(dunlin-bench PRIVATE dunlin_dependencies)
dunlin_warnings(dunlin-bench LENIENT)
target_compile_options(dunlin-bench PRIVATE -Wno-missing-field-initializers) # entries leave some out

# EnTT is an optional peer. `./dev bench ecs` puts it in build/entt where it can.
find_path(DUNLIN_ENTT_DIR entt/entity/registry.hpp HINTS ${PROJECT_SOURCE_DIR}/build/entt/include)
if(EXISTS ${DUNLIN_ENTT_DIR}/entt/entity/registry.hpp)
    target_sources(dunlin-bench PRIVATE ecs/entt.cpp)
    target_include_directories(dunlin-bench SYSTEM PRIVATE ${DUNLIN_ENTT_DIR})
    set_source_files_properties(ecs/suite.c PROPERTIES COMPILE_DEFINITIONS HAVE_ENTT)
endif()

# So is Chipmunk.
find_path(DUNLIN_CHIPMUNK_DIR chipmunk/chipmunk.h)
find_library(DUNLIN_CHIPMUNK_LIBRARY chipmunk)
if(EXISTS ${DUNLIN_CHIPMUNK_DIR}/chipmunk/chipmunk.h AND EXISTS ${DUNLIN_CHIPMUNK_LIBRARY})
    target_sources(dunlin-bench PRIVATE collision/chipmunk.c)
    target_include_directories(dunlin-bench SYSTEM PRIVATE ${DUNLIN_CHIPMUNK_DIR})
    target_link_libraries(dunlin-bench PRIVATE ${DUNLIN_CHIPMUNK_LIBRARY})
    set_source_files_properties(collision/suite.c PROPERTIES COMPILE_DEFINITIONS HAVE_CHIPMUNK)
endif()

# The horde is a scene of the sample game.
if(TARGET tideline_game)
    target_sources(dunlin-bench PRIVATE horde/suite.c)
    target_link_libraries(dunlin-bench PRIVATE tideline_game)
    set_source_files_properties(main.c PROPERTIES COMPILE_DEFINITIONS HAVE_HORDE)
endif()

# These check the program and that its subjects agree. They judge no timing.
if(DUNLIN_BUILD_TESTS)
    add_test(NAME bench.command_line
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command_line_test $<TARGET_FILE:dunlin-bench>)
endif()
