# Tideline, played. Each NAME.script is the test play.NAME.

file(GLOB scripts CONFIGURE_DEPENDS *.script)

# The later levels add little to the first, and are slow under the sanitizers.
if(DUNLIN_SANITIZE)
    list(FILTER scripts EXCLUDE REGEX "/win_level[0-9]+\\.script$")
endif()

if(NOT DUNLIN_INSPECTOR)
    list(FILTER scripts EXCLUDE REGEX "/inspector_[a-z]+\\.script$")
endif()

# This one saves, so it starts with an empty user folder.
set(touch_folder ${CMAKE_CURRENT_BINARY_DIR}/touch-user)
set(touch_flags --user-dir ${touch_folder})
add_test(NAME play.touch_folder COMMAND ${CMAKE_COMMAND} -E rm -rf ${touch_folder})
set_tests_properties(play.touch_folder PROPERTIES FIXTURES_SETUP touch_folder)

foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME play.${name} COMMAND tideline --headless --script ${script} ${${name}_flags})
    set_tests_properties(play.${name} PROPERTIES FAIL_REGULAR_EXPRESSION "error: |warning: ")

    # The first two are long and add little to `win`; the third has a user folder to itself.
    if(NOT DUNLIN_SANITIZE AND NOT name MATCHES "^(win_level|pause|touch)")
        add_test(NAME play.${name}.rewind COMMAND tideline --headless --check-rewind --script ${script})
        set_tests_properties(play.${name}.rewind PROPERTIES FAIL_REGULAR_EXPRESSION "error: |warning: ")
    endif()
endforeach()

set_tests_properties(play.touch PROPERTIES FIXTURES_REQUIRED touch_folder)

# Each NAME_test.c is a program that is linked with the game.
function(add_game_test name test)
    add_executable(${name}_test ${name}_test.c)
    target_link_libraries(${name}_test PRIVATE tideline_game test_support)
    dunlin_warnings(${name}_test LENIENT)
    add_test(NAME play.${test} COMMAND ${name}_test)
endfunction()

add_game_test(tideline tideline)
add_game_test(horde horde_state)
add_game_test(rewind rewind)

# tests/windows/zip_test has a window of its own.
if(WIN32)
    return()
endif()

# With this build alone; ./dev determinism compares several, the sanitizers' among them.
if(NOT DUNLIN_SANITIZE)
    add_test(NAME play.determinism
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/determinism 120 100 $<TARGET_FILE:tideline>)
endif()

# The graphics drivers under a real window are not clean under the sanitizers.
if(NOT DUNLIN_SANITIZE)
    add_test(NAME play.window
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window_test $<TARGET_FILE:tideline>)
    set_tests_properties(play.window PROPERTIES SKIP_RETURN_CODE 77)

    if(TARGET example_desktop)
        add_test(NAME play.desktop
            COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/desktop_test $<TARGET_FILE:example_desktop>)
        set_tests_properties(play.desktop PROPERTIES SKIP_RETURN_CODE 77)
    endif()
endif()
