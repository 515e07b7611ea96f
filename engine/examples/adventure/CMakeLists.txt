dunlin_add_game(example_adventure SOURCES main.c place.c hero.c scenery.c bag.c menus.c
                ASSETS assets NO_INSTALL)
dunlin_warnings(example_adventure)
add_missing_ui_tests(adventure place bag)

add_test(NAME example.adventure.check COMMAND example_adventure --check)
set_tests_properties(example.adventure.check PROPERTIES FAIL_REGULAR_EXPRESSION "(error|warning): ")

add_test(NAME example.adventure.play COMMAND ${CMAKE_COMMAND}
         "-DGAME=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:example_adventure>"
         -DWORK=${CMAKE_CURRENT_BINARY_DIR}/play -P ${CMAKE_CURRENT_SOURCE_DIR}/Finish.cmake)

# The program that generates the pictures and the maps. Its results are committed.
file(GLOB sources CONFIGURE_DEPENDS source/*.c)
add_executable(adventure-assets EXCLUDE_FROM_ALL ${sources})
target_link_libraries(adventure-assets PRIVATE dunlin::dunlin)
dunlin_warnings(adventure-assets)

add_custom_target(regenerate-adventure VERBATIM COMMAND adventure-assets
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/assets)
