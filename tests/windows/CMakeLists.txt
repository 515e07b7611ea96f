# Packaged programs, as a player meets them: Tideline from its zip, and a game that is awkward.

dunlin_add_game(awkward_game SOURCES awkward_game.c NO_INSTALL)
target_link_libraries(awkward_game PRIVATE dunlin_dependencies)
dunlin_warnings(awkward_game)

add_executable(package_test package_test.c launch.c)
target_compile_definitions(package_test PRIVATE
    ZIP="${PROJECT_SOURCE_DIR}/build/packages/tideline-windows.zip"
    AWKWARD_GAME="$<TARGET_FILE:awkward_game_packaged>")
target_link_libraries(package_test PRIVATE test_support dunlin::dunlin)
add_dependencies(package_test awkward_game_packaged)
dunlin_warnings(package_test LENIENT)

add_test(NAME windows.package COMMAND package_test)
set_tests_properties(windows.package PROPERTIES COST 100)
