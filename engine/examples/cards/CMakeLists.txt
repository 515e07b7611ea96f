dunlin_add_game(example_cards SOURCES main.c paint.c rules.c scores.c ASSETS assets NO_INSTALL)
dunlin_warnings(example_cards)
add_rewind_test(cards ${CMAKE_CURRENT_SOURCE_DIR}/clear.play)
add_missing_ui_tests(cards table scores)

if(DUNLIN_INSPECTOR)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/misplace.play)
    file(WRITE ${script} "run debug.set scene state.place -1\nrun sign Ada\n")
    add_test(NAME example.cards.misplace COMMAND example_cards --headless --scene scores --script ${script})
    set_tests_properties(example.cards.misplace PROPERTIES PASS_REGULAR_EXPRESSION "0 (to|and) 5")
endif()

# One run makes the file of scores, the next adds to it, and a replay of that does without it.
set(user ${CMAKE_CURRENT_BINARY_DIR}/user)
set(recording ${CMAKE_CURRENT_BINARY_DIR}/again.rec)

add_test(NAME example.cards.check COMMAND example_cards --check)
add_test(NAME example.cards.forget COMMAND ${CMAKE_COMMAND} -E rm -rf ${user})
add_test(NAME example.cards.play COMMAND example_cards --headless --user-dir ${user}
         --script ${CMAKE_CURRENT_SOURCE_DIR}/clear.play)
add_test(NAME example.cards.again COMMAND example_cards --headless --user-dir ${user}
         --script ${CMAKE_CURRENT_SOURCE_DIR}/again.play --record ${recording})
add_test(NAME example.cards.replay COMMAND example_cards --headless --replay ${recording})

set_tests_properties(example.cards.forget PROPERTIES FIXTURES_SETUP cards_unplayed)
set_tests_properties(example.cards.play PROPERTIES
    FIXTURES_REQUIRED cards_unplayed FIXTURES_SETUP cards_played)
set_tests_properties(example.cards.again PROPERTIES
    FIXTURES_REQUIRED cards_played FIXTURES_SETUP cards_recorded)
set_tests_properties(example.cards.replay PROPERTIES FIXTURES_REQUIRED cards_recorded)
set_tests_properties(example.cards.check example.cards.play example.cards.again
    example.cards.replay PROPERTIES FAIL_REGULAR_EXPRESSION "(error|warning): ")

# A rewind enters the scores again, when the file already has that game.
if(DUNLIN_INSPECTOR)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/return.play)
    file(WRITE ${script} "run push scores points=5\nrun pop\nrun push scores points=9\nwait 60\n"
         "run pop\nwait 15\nrun debug.rewind 0.75\nwait 1\nexpect text scores.points2 5\n")
    add_test(NAME example.cards.return
             COMMAND example_cards --headless --user-dir ${user}/return --script ${script})
    set_tests_properties(example.cards.return PROPERTIES FIXTURES_REQUIRED cards_unplayed)
endif()
