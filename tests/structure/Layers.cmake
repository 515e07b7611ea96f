# Checks the rules of docs/architecture.md: a module includes only lower layers, SDL stays in its
# own files, and games see only the public headers.
cmake_minimum_required(VERSION 3.21)

# The table on that page is the one list of modules and their layers.
file(READ ${ROOT}/docs/architecture.md page)
string(REPLACE ";" "," page "${page}")
set(row_pattern "\n\\| ([0-9]+) \\| `([a-z]+)` \\|[^\n]*`([a-z_/]+\\.h)` \\|")
string(REGEX MATCHALL "${row_pattern}" rows "${page}")

foreach(row IN LISTS rows)
    string(REGEX MATCH "${row_pattern}" row "${row}")
    set(module ${CMAKE_MATCH_2})
    set(layer_of_${module} ${CMAKE_MATCH_1})

    if(NOT EXISTS ${ROOT}/engine/src/${module}/${CMAKE_MATCH_3})
        message(SEND_ERROR "docs/architecture.md names ${module}/${CMAKE_MATCH_3}, which does not exist")
    endif()

    file(GLOB tests ${ROOT}/tests/unit/${module}/*_test.c)
    if(NOT tests)
        message(SEND_ERROR "${module} has no tests in tests/unit/${module}")
    endif()
endforeach()

file(GLOB folders RELATIVE ${ROOT}/tests/unit ${ROOT}/tests/unit/*)
list(REMOVE_ITEM folders CMakeLists.txt tideline)
foreach(folder IN LISTS folders)
    if(NOT DEFINED layer_of_${folder})
        message(SEND_ERROR "tests/unit/${folder} is not named after a module")
    endif()
endforeach()

file(READ ${ROOT}/engine/src/scene/modules.c module_table)
string(REGEX MATCH "dn_modules\\[\\] = {[^}]*}" module_table "${module_table}")

# The public headers of each module.
set(headers_of_core base cell entity id list list_macros log math memory migration optional phrase random tasks tween_desc type type_macros cglm)
set(headers_of_event command event)
set(headers_of_platform platform)
set(headers_of_ecs defer directory hook iter_state query registry sleep snapshot system)
set(headers_of_data data)
set(headers_of_transform ecs hierarchy transform)
set(headers_of_input controls input)
set(headers_of_resource data_table resource)
set(headers_of_render bitmap camera draw light shader sprite texture)
set(headers_of_text text)
set(headers_of_audio audio)
set(headers_of_translation translation)
set(headers_of_ui ui ui_custom ui_dialogue ui_drag ui_layout ui_list ui_rebind ui_theme)
set(headers_of_tween timer tween)
set(headers_of_particles particles)
set(headers_of_collision collision)
set(headers_of_path path)
set(headers_of_animation animator clips)
set(headers_of_prefab prefab)
set(headers_of_map generated_map map map_data map_world)
set(headers_of_mover mover)
set(headers_of_nav navigation steering)
set(headers_of_sequence sequence)
set(headers_of_scene game rewind save save_list save_menu scene user_file)
set(headers_of_app app desktop dunlin sdl)

# All that other modules may include of render/. The draw list, canvas and atlas are its own.
set(render_interface render/renderer.h render/quads.h render/lights.h render/image_file.h
    render/camera/motion.h render/camera/system.h)

# Sets `result` to the module of a path as it is included.
function(find_module path result)
    string(REGEX MATCH "^[a-z]+" module "${path}")

    if(module STREQUAL "dunlin")
        get_filename_component(name ${path} NAME_WE)
        get_cmake_property(lists VARIABLES)
        list(FILTER lists INCLUDE REGEX "^headers_of_")

        foreach(list IN LISTS lists)
            if(name IN_LIST ${list})
                string(REPLACE "headers_of_" "" module ${list})
            endif()
        endforeach()
    endif()

    if(NOT DEFINED layer_of_${module})
        message(FATAL_ERROR "${path} is in no module: a folder needs a row in docs/architecture.md, "
                            "and a public header a place in ${CMAKE_CURRENT_LIST_FILE}")
    endif()

    set(${result} ${module} PARENT_SCOPE)
endfunction()

function(check_engine_file folder file)
    find_module(${file} own)
    file(STRINGS ${folder}/${file} descriptor REGEX "^const dn_module [a-z_]+ =")
    if(descriptor AND NOT (descriptor MATCHES " dn_${own}_module " AND module_table MATCHES "&dn_${own}_module,"))
        message(SEND_ERROR "${file}: a descriptor must be dn_${own}_module, and be listed in scene/modules.c")
    endif()

    file(STRINGS ${folder}/${file} includes REGEX "^ *# *include")

    foreach(line IN LISTS includes)
        if(line MATCHES "<SDL" AND NOT own STREQUAL "platform" AND NOT file MATCHES "_sdl\\.[ch]$")
            message(SEND_ERROR "${file} includes SDL, but is not named *_sdl.c or *_sdl.h")
        endif()

        if(file MATCHES "^dunlin/[a-z_]+\\.h$" AND line MATCHES "<(SDL|cglm|stb|jansson)")
            message(SEND_ERROR "${file} shows a dependency to games: ${line}")
        endif()

        string(REGEX REPLACE "^.*<([a-z]+)/.*$" "\\1" prefix "${line}")
        if(prefix STREQUAL "dunlin" OR DEFINED "layer_of_${prefix}")
            message(SEND_ERROR "${file}: the engine's own headers go in quotes: ${line}")
        endif()

        if(NOT line MATCHES "\"(.*)\"")
            continue()
        endif()

        set(header ${CMAKE_MATCH_1})
        find_module(${header} used)
        if(NOT used STREQUAL own AND NOT layer_of_${used} LESS layer_of_${own})
            message(SEND_ERROR "${file}: ${own} may not include ${used}: ${line}")
        elseif(header MATCHES "^render/" AND NOT used STREQUAL own AND NOT header IN_LIST render_interface)
            message(SEND_ERROR "${file}: ${header} is private to render")
        elseif(own STREQUAL "ui" AND used MATCHES "^(ecs|transform)$")
            message(SEND_ERROR "${file}: ui may not include the ECS: ${line}")
        elseif(own MATCHES "^(ecs|transform)$" AND used MATCHES "^(platform|data)$")
            message(SEND_ERROR "${file}: dunlin::ecs does not hold ${used}: ${line}")
        endif()
    endforeach()
endfunction()

foreach(folder ${ROOT}/engine/src ${ROOT}/engine/include)
    file(GLOB_RECURSE files RELATIVE ${folder} ${folder}/*.c ${folder}/*.h)
    if(NOT files)
        message(FATAL_ERROR "there are no sources in ${folder}")
    endif()

    foreach(file IN LISTS files)
        check_engine_file(${folder} ${file})
    endforeach()
endforeach()

# One name means one thing, although C would let two modules each have their own.
file(GLOB_RECURSE files ${ROOT}/engine/src/*.[ch] ${ROOT}/engine/include/*.h)
list(FILTER files EXCLUDE REGEX "_(windows|web)\\.c$")
foreach(file IN LISTS files)
    file(STRINGS ${file} definitions REGEX "^(typedef )?struct dn_[a-z0-9_]+ {")

    foreach(line IN LISTS definitions)
        string(REGEX MATCH "dn_[a-z0-9_]+" tag "${line}")
        if(DEFINED home_of_${tag})
            message(SEND_ERROR "struct ${tag} is defined in ${home_of_${tag}} and in ${file}")
        endif()
        set(home_of_${tag} ${file})
    endforeach()
endforeach()

file(GLOB_RECURSE files ${ROOT}/game/*.[ch] ${ROOT}/engine/examples/*.c)
foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^ *# *include.*(<SDL|engine/src)")
    if(includes)
        message(SEND_ERROR "${file} reaches past the public headers: ${includes}")
    endif()
endforeach()
