# Dunlin as other people's projects use it. Each test works in a folder outside the checkout.

# This puts the template's sources under the compiler's warnings and clang-tidy.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/engine/template/src/*.c)
add_library(template_sources OBJECT ${sources})
target_link_libraries(template_sources PRIVATE dunlin::dunlin)
dunlin_warnings(template_sources)

function(add_outside_test name)
    add_test(NAME outside.${name}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(outside.${name} PROPERTIES SKIP_RETURN_CODE 77 ${ARGN})
endfunction()

add_outside_test(new)

if(DUNLIN_RELOADS_CODE AND DUNLIN_INSTALL)
    add_library(run_game_sources OBJECT run_game.c)
    target_link_libraries(run_game_sources PRIVATE dunlin::dunlin)
    dunlin_warnings(run_game_sources)
    add_outside_test(run ENVIRONMENT CC=${CMAKE_C_COMPILER})
endif()

if(DUNLIN_RELOADS_CODE AND TARGET dunlin_run)
    add_custom_target(run_tideline ALL)
    add_dependencies(run_tideline dunlin_run)
    add_outside_test(run_tideline)
endif()

# The rest build code of their own, so a sanitizer would only repeat them.
if(DUNLIN_SANITIZE OR NOT DUNLIN_INSTALL)
    return()
endif()

add_outside_test(dependencies)
add_outside_test(dev)
add_outside_test(fetched COST 100 TIMEOUT 900) # it compiles the whole engine
add_outside_test(recipe)

if(DUNLIN_INSPECTOR)
    add_outside_test(installed)
    add_outside_test(tutorial)
endif()

if(TARGET tideline)
    add_outside_test(archive)
endif()
