dunlin_add_game(example_dungeon SOURCES main.c art.c level.c NO_INSTALL)
dunlin_warnings(example_dungeon)
add_rewind_test(dungeon ${CMAKE_CURRENT_SOURCE_DIR}/explore.play)

# One run saves its level, and another goes on from there.
set(user ${CMAKE_CURRENT_BINARY_DIR}/user)

add_test(NAME example.dungeon.play COMMAND example_dungeon --headless --user-dir ${user}
         --script ${CMAKE_CURRENT_SOURCE_DIR}/explore.play)
add_test(NAME example.dungeon.resume COMMAND example_dungeon --headless --user-dir ${user} --seed 5
         --script ${CMAKE_CURRENT_SOURCE_DIR}/resume.play)

set_tests_properties(example.dungeon.play PROPERTIES FIXTURES_SETUP dungeon_saved)
set_tests_properties(example.dungeon.resume PROPERTIES FIXTURES_REQUIRED dungeon_saved)
set_tests_properties(example.dungeon.play example.dungeon.resume PROPERTIES
    FAIL_REGULAR_EXPRESSION "(error|warning): ")
