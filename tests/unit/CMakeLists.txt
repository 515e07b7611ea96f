# Each MODULE/NAME_test.c is a program, run as the test MODULE.NAME. The other C files in its folder
# are fixtures, linked into all of that module's tests. A NAME that holds "thread" or "parallel" is
# labelled for ThreadSanitizer, and one that ends in "posix" or "windows" is for that system alone.

add_custom_target(thread_tests)

function(add_module_tests module library)
    file(GLOB tests CONFIGURE_DEPENDS ${module}/*_test.c ${module}/*_test.cpp)
    file(GLOB fixtures CONFIGURE_DEPENDS ${module}/*.c)
    list(FILTER fixtures EXCLUDE REGEX "_test\\.c$")
    list(FILTER tests EXCLUDE REGEX "${other_systems_files}")
    list(FILTER fixtures EXCLUDE REGEX "${other_systems_files}")
    set(libraries test_support ${library})

    if(fixtures)
        add_library(${module}_fixtures STATIC ${fixtures})
        target_link_libraries(${module}_fixtures PUBLIC ${libraries})
        dunlin_warnings(${module}_fixtures LENIENT)
        set(libraries ${module}_fixtures)
    endif()

    foreach(source IN LISTS tests)
        string(REGEX REPLACE "^.*/(.*)_test\\.c(pp)?$" "\\1" name ${source})
        set(target ${module}_${name}_test)
        add_executable(${target} ${source})
        target_link_libraries(${target} PRIVATE ${libraries})
        dunlin_warnings(${target} LENIENT)
        add_test(NAME ${module}.${name} COMMAND ${target})

        if(name MATCHES "thread|parallel")
            set_tests_properties(${module}.${name} PROPERTIES LABELS threads)
            add_dependencies(thread_tests ${target})
        endif()
    endforeach()
endfunction()

foreach(module core event ecs transform)
    add_module_tests(${module} dunlin::ecs)
endforeach()

if(DUNLIN_ECS_ONLY)
    return()
endif()

configure_file(${DUNLIN_DEFAULT_FONT} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/dunlin-fonts/default.ttf COPYONLY)
configure_file(${DUNLIN_CJK_FONT} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/dunlin-fonts/fallback-1.ttf COPYONLY)
configure_file(${DUNLIN_ARABIC_FONT} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/dunlin-fonts/fallback-2.ttf COPYONLY)

# The tests of other scripts read these.
find_file(DUNLIN_BIDI_TEST BidiTest.txt PATHS /usr/share/unicode PATH_SUFFIXES ucd
          NO_CMAKE_FIND_ROOT_PATH DOC "Unicode's file, with BidiCharacterTest.txt beside it")
string(REPLACE BidiTest BidiCharacterTest character_test ${DUNLIN_BIDI_TEST})
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/unicode)

foreach(file ${DUNLIN_ARABIC_FONT} ${DUNLIN_HEBREW_FONT} ${DUNLIN_DEVANAGARI_FONT}
             ${DUNLIN_THAI_FONT} ${DUNLIN_EMOJI_FONT} ${DUNLIN_BIDI_TEST} ${character_test})
    if(EXISTS ${file})
        get_filename_component(name ${file} NAME)
        file(CREATE_LINK ${file} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/unicode/${name} SYMBOLIC COPY_ON_ERROR)
    endif()
endforeach()

foreach(module platform data input resource render text ui app)
    add_module_tests(${module} "dunlin::dunlin;dunlin_dependencies")
endforeach()

# Scenes are tested inside an app.
add_module_tests(scene app_fixtures)
add_module_tests(sequence app_fixtures)
add_module_tests(audio app_fixtures)
add_module_tests(replay app_fixtures)
add_module_tests(script app_fixtures)
add_module_tests(check app_fixtures)
add_module_tests(collision app_fixtures)

if(DUNLIN_INSPECTOR)
    add_module_tests(debug scene_fixtures)
endif()

# This one runs the `dunlin` command.
add_dependencies(check_tool_test dunlin_tool)

add_module_tests(translation app_fixtures)
add_dependencies(translation_strings_test dunlin_tool)

add_module_tests(mover app_fixtures)
add_module_tests(map app_fixtures)
add_dependencies(map_files_test dunlin_tool)

add_module_tests(nav app_fixtures)
add_module_tests(path nav_fixtures)
add_module_tests(prefab app_fixtures)
add_module_tests(save "prefab_fixtures")

# This one makes each of these calls fail in turn.
foreach(call fwrite fflush fclose dn_disk_rename dn_disk_sync_file dn_disk_sync_folder)
    target_link_options(save_file_test PRIVATE LINKER:--wrap=${call})
endforeach()

# SDL's dummy video driver has no cursors, so this one notes which are asked for.
target_link_options(app_desktop_test PRIVATE LINKER:--wrap=SDL_CreateSystemCursor)

# The program that checks pictures in a browser, on the nearest thing to WebGL that is at hand.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
    file(GLOB pictures CONFIGURE_DEPENDS render/pictures*.c)
    add_executable(render_pictures_app ../web/pictures/main.c ${pictures})
    target_include_directories(render_pictures_app PRIVATE render)
    target_link_libraries(render_pictures_app PRIVATE dunlin::dunlin)
    dunlin_warnings(render_pictures_app LENIENT)
    add_test(NAME render.pictures_in_an_app COMMAND render_pictures_app --headless --renderer gles)

    # It unloads the driver, whose globals then look leaked. See support/runner.c.
    set_tests_properties(render.pictures_in_an_app PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()

add_module_tests(sprite render_fixtures)
add_module_tests(light "render_fixtures;app_fixtures")
add_module_tests(animation scene_fixtures)
add_module_tests(particles scene_fixtures)
add_module_tests(tween scene_fixtures)

add_module_tests(tideline tideline_game)
