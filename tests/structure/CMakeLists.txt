add_test(NAME structure.layers
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/Layers.cmake)
add_test(NAME structure.docs
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/Docs.cmake)

# Sanitizers make no difference to whether a header compiles.
if(NOT DUNLIN_SANITIZE)
    add_test(NAME structure.headers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/headers_test
        ${PROJECT_SOURCE_DIR}/engine/include ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER})
    add_test(NAME structure.field_macros COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/field_macros_test
        ${PROJECT_SOURCE_DIR}/engine/include ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER})
    add_test(NAME structure.optional COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/optional_test
        ${PROJECT_SOURCE_DIR}/engine/include ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER})

    find_program(DUNLIN_CLANG clang)
    if(DUNLIN_CLANG AND NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
        add_test(NAME structure.headers_clang COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/headers_test
            ${PROJECT_SOURCE_DIR}/engine/include ${DUNLIN_CLANG} ${DUNLIN_CLANG})
    endif()
endif()

function(add_imports_test name)
    list(TRANSFORM ARGN REPLACE "^.+$" "$<TARGET_OBJECTS:\\0>")
    file(GENERATE OUTPUT ${name}.objects CONTENT "${ARGN}")
    add_test(NAME structure.${name} COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
        -DLIST=${CMAKE_CURRENT_BINARY_DIR}/${name}.objects
        -P ${CMAKE_CURRENT_SOURCE_DIR}/MathImports.cmake)
endfunction()

set(games tideline_game tideline example_cards example_platformer example_adventure
    example_dungeon example_asteroids)
foreach(game IN LISTS games)
    if(NOT TARGET ${game})
        list(REMOVE_ITEM games ${game})
    endif()
endforeach()
add_imports_test(math_imports dunlin_ecs_objects dunlin_objects ${games})

add_library(uses_libm OBJECT uses_libm.c)
add_imports_test(math_imports_are_found uses_libm)
set_tests_properties(structure.math_imports_are_found PROPERTIES
    PASS_REGULAR_EXPRESSION "uses_libm.c calls pow: use dn_pow\n +uses_libm.c calls sinf: use dn_sin\n"
    FAIL_REGULAR_EXPRESSION fmodf)
