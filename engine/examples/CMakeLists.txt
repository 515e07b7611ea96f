# Small programs, one idea each. Every file in ecs/ and app/ is a program, and a test runs it.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)

# ecs/ holds console programs that need only dunlin::ecs.
find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS ecs/*.c ecs/*.cpp)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE dunlin::ecs Threads::Threads)
    dunlin_warnings(example_${name})
    add_test(NAME example.${name} COMMAND example_${name})
endforeach()

if(DUNLIN_ECS_ONLY)
    return()
endif()

# Plays a script with each tick taken twice, from an empty user folder.
function(add_rewind_test name script)
    set(user ${CMAKE_CURRENT_BINARY_DIR}/rewind-${name})
    add_test(NAME example.${name}.rewind_folder COMMAND ${CMAKE_COMMAND} -E rm -rf ${user})
    add_test(NAME example.${name}.rewind COMMAND example_${name} --headless --check-rewind
             --script ${script} --user-dir ${user} ${ARGN})
    set_tests_properties(example.${name}.rewind_folder PROPERTIES FIXTURES_SETUP rewind_${name})
    set_tests_properties(example.${name}.rewind PROPERTIES
        FIXTURES_REQUIRED rewind_${name} FAIL_REGULAR_EXPRESSION "is invisible")
endfunction()

# Each of these scenes must fail to enter, and say why, if its UI file is missing.
function(add_missing_ui_tests name)
    set(assets ${CMAKE_CURRENT_BINARY_DIR}/assets-without-ui)
    file(COPY assets/ DESTINATION ${assets} PATTERN "*.ui.json" EXCLUDE)

    foreach(scene IN LISTS ARGN)
        add_test(NAME example.${name}.${scene}_without_ui
                 COMMAND example_${name} --headless --frames 1 --assets ${assets} --scene ${scene})
        set_tests_properties(example.${name}.${scene}_without_ui PROPERTIES
            PASS_REGULAR_EXPRESSION "scene \"${scene}\"[^\n]*ui.json")
    endforeach()
endfunction()

# app/ holds programs that open a window. They share the sample game's assets.
file(GLOB sources CONFIGURE_DEPENDS app/*.c)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    dunlin_add_game(example_${name} SOURCES ${source} ASSETS ${PROJECT_SOURCE_DIR}/assets ARABIC CJK
                    NO_INSTALL)
    dunlin_warnings(example_${name})
    add_test(NAME example.${name} COMMAND example_${name} --headless --frames 30
             --screenshot ${CMAKE_CURRENT_BINARY_DIR}/${name}.png)
    set_tests_properties(example.${name} PROPERTIES FAIL_REGULAR_EXPRESSION "error: |is invisible")

    set(script ${CMAKE_CURRENT_SOURCE_DIR}/app/${name}.play)
    if(EXISTS ${script})
        add_test(NAME example.${name}.play COMMAND example_${name} --headless --script ${script}
                 $<$<STREQUAL:${name},saves>:--user-dir=${CMAKE_CURRENT_BINARY_DIR}/user>
                 COMMAND_EXPAND_LISTS)
        add_rewind_test(${name} ${script})
    endif()
endforeach()

# A scene that is kept, as one that is saved, comes back without the picture that was dropped on it.
set(script ${CMAKE_CURRENT_BINARY_DIR}/desktop-kept.play)
file(RELATIVE_PATH picture ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/assets/art/gull.png)
file(WRITE ${script} "drop \"${picture}\"\nrun keep a\nrun reset viewer\nrun reset viewer @a\nwait 2\n")
add_test(NAME example.desktop.kept COMMAND example_desktop --headless --script ${script})
set_tests_properties(example.desktop.kept PROPERTIES FAIL_REGULAR_EXPRESSION "error: ")

add_subdirectory(platformer)
add_subdirectory(cards)
add_subdirectory(dungeon)
add_subdirectory(adventure)
