dunlin_add_game(example_platformer SOURCES main.c hero.c crab.c result.c ASSETS assets NO_INSTALL)
dunlin_warnings(example_platformer)
add_rewind_test(platformer ${CMAKE_CURRENT_SOURCE_DIR}/finish.play --fps 20)
add_missing_ui_tests(platformer level result)

add_test(NAME example.platformer.check COMMAND example_platformer --check)
add_test(NAME example.platformer.play COMMAND example_platformer --headless --fps 20
         --script ${CMAKE_CURRENT_SOURCE_DIR}/finish.play)
set_tests_properties(example.platformer.check example.platformer.play PROPERTIES
    FAIL_REGULAR_EXPRESSION "(error|warning): ")

# The program that generates the pictures, the level and the sounds. Its results are committed.
file(GLOB sources CONFIGURE_DEPENDS source/*.c)
add_executable(platformer-assets EXCLUDE_FROM_ALL ${sources})
target_link_libraries(platformer-assets PRIVATE dunlin_core_dependencies $<$<BOOL:${UNIX}>:m>)
dunlin_warnings(platformer-assets)

add_custom_target(regenerate-platformer VERBATIM COMMAND platformer-assets
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/assets)
