# Mistakes that end a game. It has AddressSanitizer, whether or not the engine has.

if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR CMAKE_CROSSCOMPILING OR NOT DUNLIN_INSPECTOR
   OR NOT CMAKE_C_COMPILER_ID STREQUAL GNU OR DUNLIN_SANITIZE MATCHES "thread|undefined")
    return()
endif()

dunlin_add_game(crashes SOURCES crashes.c ASSETS ${PROJECT_SOURCE_DIR}/assets NO_INSTALL)
target_compile_options(crashes PRIVATE -fsanitize=address)
target_link_options(crashes PRIVATE -fsanitize=address)
dunlin_warnings(crashes LENIENT)

function(expect_message mistake message)
    add_test(NAME mistakes.${mistake} COMMAND crashes ${mistake})
    set_tests_properties(mistakes.${mistake} PROPERTIES PASS_REGULAR_EXPRESSION ${message})
endfunction()

expect_message(destroy "a pointer to a Health was kept")
expect_message(add "a pointer to a Health was kept")
expect_message(spawn "a pointer to a Health was kept")
expect_message(sparse "a pointer to a Poison was kept")
expect_message(name "no entity named \"gull\" .the nearest is \"seagull\".*AddressSanitizer")
add_test(NAME mistakes.none COMMAND crashes none)
