# A seeded random player of Tideline. `./dev endure` gives it a long run, and these are short ones.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(dunlin-endure ${sources})
target_link_libraries(dunlin-endure PRIVATE tideline_game test_support dunlin_dependencies)
target_link_options(dunlin-endure PRIVATE LINKER:--wrap=dn_refuse)
target_compile_definitions(dunlin-endure PRIVATE SANITIZERS="${DUNLIN_SANITIZE}")
dunlin_warnings(dunlin-endure LENIENT)

add_test(NAME endurance.short COMMAND dunlin-endure 2000 1)
set_tests_properties(endurance.short PROPERTIES COST 50) # long tests start first

# These would take long under the sanitizers, and add little there.
if(NOT DUNLIN_SANITIZE)
    add_test(NAME endurance.replay COMMAND dunlin-endure 2000 1 --replay)
    set_tests_properties(endurance.replay PROPERTIES COST 50)
    add_test(NAME endurance.leak COMMAND dunlin-endure 0 1 --leak)
    set_tests_properties(endurance.leak PROPERTIES PASS_REGULAR_EXPRESSION
        "atlas[^\n]*grows\n *engine[^\n]*grows\n *sdl[^\n]*grows\n *resident[^\n]*grows\nFAILED")
endif()
