# What a user's compiler and build system make of dunlin::ecs, and what its examples print.

function(expect_example_output name pattern)
    if(DUNLIN_BUILD_SAMPLES)
        add_test(NAME embed.${name} COMMAND example_${name})
        set_tests_properties(embed.${name} PROPERTIES
            PASS_REGULAR_EXPRESSION "${pattern}" FAIL_REGULAR_EXPRESSION "error: |Sanitizer")
    endif()
endfunction()

set(host_output "^500 of 1000 .*\n50 of .* leaves 450.*stayed whole.*\n0 blocks")

expect_example_output(query "with 10 hit points")
expect_example_output(systems "fallen 10.*fallen 30.*fallen 55.*fallen 80")
expect_example_output(hierarchy "100, 130.*70, 100.*100, 70.*130, 100.*gone")
expect_example_output(events "30, 40 after 2.*10, 20 after 3")
expect_example_output(host "${host_output}")

if(DUNLIN_BUILD_SAMPLES)
    set_tests_properties(embed.host PROPERTIES LABELS threads)
    add_dependencies(thread_tests example_host)
endif()

# The rest do not run this build's code, so a sanitizer would only repeat them.
if(DUNLIN_SANITIZE)
    return()
endif()

set(wrong_types ${CMAKE_CURRENT_SOURCE_DIR}/wrong_types_test)
add_test(NAME embed.wrong_types_c COMMAND ${wrong_types} ${CMAKE_C_COMPILER} -std=c11)
add_test(NAME embed.wrong_types_cxx COMMAND ${wrong_types} ${CMAKE_CXX_COMPILER} -std=c++20 -xc++)

set(no_sdl SDL2 SDL2_image SDL2_ttf PkgConfig)
list(TRANSFORM no_sdl REPLACE ".+" "-DCMAKE_DISABLE_FIND_PACKAGE_\\0=ON")

add_test(NAME embed.without_sdl COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/host ${CMAKE_CURRENT_BINARY_DIR}/host
    --build-generator ${CMAKE_GENERATOR} --build-noclean --build-options ${no_sdl}
    --test-command host 1)
set_tests_properties(embed.without_sdl PROPERTIES PASS_REGULAR_EXPRESSION "stayed whole")
