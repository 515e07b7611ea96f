# A seeded random player. `./dev endure` gives it a long run of each game, and these are short ones.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(endurance_player OBJECT ${sources})
target_link_libraries(endurance_player PUBLIC dunlin::dunlin test_support dunlin_dependencies)
target_compile_definitions(endurance_player PRIVATE SANITIZERS="${DUNLIN_SANITIZE}")
dunlin_warnings(endurance_player LENIENT)

foreach(call dn_main dn_refuse dn_drag_drop dn_app_clipboard dn_save_queue_add dn_subject_set)
    target_link_options(endurance_player INTERFACE LINKER:--wrap=${call})
endforeach()

add_custom_target(dunlin-endure)

# Links the objects of a game's program with the player and guides/NAME.c.
function(add_endurance name game)
    if(NOT TARGET ${game})
        return()
    endif()

    set(program dunlin-endure-${name})
    add_executable(${program} guides/${name}.c $<TARGET_OBJECTS:${game}>)
    target_include_directories(${program} PRIVATE $<TARGET_PROPERTY:${game},SOURCE_DIR>)
    target_link_libraries(${program} PRIVATE endurance_player ${ARGN})
    dunlin_warnings(${program} LENIENT)
    add_dependencies(dunlin-endure ${program})

    # Reaching everything would take long under the sanitizers, and they find leaks by themselves.
    if(DUNLIN_SANITIZE)
        add_test(NAME endurance.${name} COMMAND ${program} 0 1 --brief)
    else()
        add_test(NAME endurance.${name} COMMAND ${program} 0 1)
        add_test(NAME endurance.${name}.replay COMMAND ${program} 0 1 --brief --replay)
        set_tests_properties(endurance.${name} PROPERTIES COST 50) # long tests start first
    endif()
endfunction()

add_endurance(tideline tideline tideline_game)
add_endurance(isles compat_1.1_game)

foreach(name adventure cards desktop dungeon platformer)
    add_endurance(${name} example_${name})
endforeach()

if(NOT DUNLIN_SANITIZE)
    add_test(NAME endurance.leak COMMAND dunlin-endure-isles 0 1 --leak)
    set_tests_properties(endurance.leak PROPERTIES PASS_REGULAR_EXPRESSION
        "atlas[^\n]*grows\n *engine[^\n]*grows\n *sdl[^\n]*grows\n *resident[^\n]*grows\nFAILED")
endif()
