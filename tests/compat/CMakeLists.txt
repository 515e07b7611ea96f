# Each folder here holds programs and files as one release wrote them. The programs take only the
# changelog's upgrade steps, so they get no warning flags: they could not be changed to suit a new one.

function(add_release version)
    set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${version})

    file(GLOB clients CONFIGURE_DEPENDS ${folder}/*_client.c ${folder}/*_client.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    list(FILTER sources EXCLUDE REGEX "_client\\.c$")

    foreach(source IN LISTS clients)
        get_filename_component(name ${source} NAME_WE)
        add_executable(compat_${version}_${name} ${source})
        target_link_libraries(compat_${version}_${name} PRIVATE dunlin::ecs)
        add_test(NAME compat.${version}.${name} COMMAND compat_${version}_${name})
    endforeach()

    dunlin_add_game(compat_${version}_game SOURCES ${sources} NO_INSTALL)
    add_test(NAME compat.${version}.game
        COMMAND ${folder}/play $<TARGET_FILE:compat_${version}_game> $<TARGET_FILE:dunlin_tool>
                $<BOOL:${DUNLIN_INSPECTOR}>)
endfunction()

add_release(1.0)
add_release(1.1)

add_test(NAME compat.breaks COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/breaks_test)
add_test(NAME compat.frozen COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/frozen_test)
set_tests_properties(compat.frozen PROPERTIES SKIP_RETURN_CODE 77)
