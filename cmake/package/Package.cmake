# Makes a game's package for players. `dunlin package` runs it as
#
#   cmake -DDUNLIN_TARGET=linux|windows|web -DPROJECT=DIR [-DOPTIONS=list] -P Package.cmake
#
# `./dev package` has built its game already, and names it with -DBUILD=DIR -DGAME=TARGET.
# `./dev site` adds -DUNPACKED=DIR, and gets there what the zip for the web would hold.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/../../third_party/Recipe.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/../../third_party/Tools.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/../MathImports.cmake)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH scripts)

# What CMake takes from its surroundings when it first configures, and never looks at again.
function(describe_tools result)
    foreach(name CC CXX CFLAGS CXXFLAGS LDFLAGS)
        list(APPEND tools "${name}=$ENV{${name}}")
    endforeach()

    # emsdk puts each version that it installs in the same folder.
    if(DUNLIN_TARGET STREQUAL "web")
        dunlin_find_emscripten(emscripten)
        list(APPEND tools ${emscripten} ${emscripten_version})
    endif()

    set(${result} "${tools}" PARENT_SCOPE)
endfunction()

# Emscripten's own Node.js, since the PATH may have none. It is printed as a list of Python's.
function(find_node result)
    dunlin_find_emscripten(emscripten)
    execute_process(COMMAND ${emscripten}/em-config NODE_JS OUTPUT_VARIABLE list
                    COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^\\[['\"]([^\n]*)['\"]\\]" found "${list}")
    string(REPLACE "', '" ";" command "${CMAKE_MATCH_1}")
    set(${result} ${command} PARENT_SCOPE)
endfunction()

function(configure_project)
    set(toolchain ${scripts}/toolchains/${DUNLIN_TARGET}.cmake)
    set(arguments -G Ninja --toolchain ${toolchain} -DCMAKE_BUILD_TYPE=Release
        -DDunlin_DIR=${scripts}/package -Ddunlin_DIR=${scripts}/package -DDUNLIN_INSPECTOR=OFF
        -DDUNLIN_CACHE=${DUNLIN_CACHE} -DDUNLIN_SOURCES=${DUNLIN_SOURCES}
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF ${OPTIONS})

    include(${scripts}/package/InstallTools.cmake)
    describe_tools(tools)

    # CMake's cache would keep an earlier compiler or option, or the paths from before a move.
    set(settings "${PROJECT};${arguments};${tools}")
    set(earlier "")
    if(EXISTS ${BUILD}/settings.txt)
        file(READ ${BUILD}/settings.txt earlier)
    endif()
    if(NOT earlier STREQUAL settings)
        file(REMOVE_RECURSE ${BUILD}/CMakeCache.txt ${BUILD}/CMakeFiles)
    endif()

    # A game that the project has dropped must not be found there.
    file(REMOVE_RECURSE ${BUILD}/settings.txt ${BUILD}/dunlin-games)
    dunlin_run_cmake("configure ${PROJECT} for ${DUNLIN_TARGET}" -S ${PROJECT} -B ${BUILD}
                     --log-level=NOTICE --no-warn-unused-cli ${arguments})
    file(WRITE ${BUILD}/settings.txt "${settings}")
endfunction()

# Includes what dunlin_add_game wrote down about GAME, or else the first game that is installed.
macro(read_game)
    file(GLOB games ${BUILD}/dunlin-games/*.cmake)
    list(SORT games COMPARE NATURAL)
    set(is_found FALSE)

    foreach(game IN LISTS games)
        include(${game})
        if(game_target STREQUAL "${GAME}" OR (NOT GAME AND game_is_installed))
            set(is_found TRUE)
            break()
        endif()
    endforeach()

    if(NOT is_found)
        message(FATAL_ERROR "${PROJECT} has no game to package. Its CMakeLists.txt must call "
            "dunlin_add_game, without NO_INSTALL, of a Dunlin that has `dunlin package`.")
    endif()
endmacro()

# This is only advice, since code that just draws may call what it likes.
function(name_inexact_maths)
    dunlin_find_math_imports(calls ${game_nm} ${game_objects})

    if(calls)
        list(JOIN calls "\n  " calls)
        message(NOTICE "These functions of the C library differ between platforms. If play depends "
            "on one, a recording may not replay on another. dunlin/math.h has replacements.\n"
            "  ${calls}")
    endif()
endfunction()

function(install_game folder)
    if(GAME)
        list(APPEND options --component ${GAME})
    endif()
    if(NOT DUNLIN_TARGET STREQUAL "web")
        list(APPEND options --strip)
    endif()

    unset(ENV{DESTDIR})
    set(ENV{CMAKE_INSTALL_MODE} COPY)
    execute_process(COMMAND ${CMAKE_COMMAND} --install ${BUILD} --prefix ${folder} ${options}
                    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT status EQUAL 0)
        message(NOTICE "${output}")
        message(FATAL_ERROR "Could not gather the game's files; the reason is above.")
    endif()
endfunction()

# Installing keeps a symbolic link as it is, and what it leads to would stay behind.
function(replace_links folder)
    file(GLOB_RECURSE entries RELATIVE ${folder} ${folder}/*)
    foreach(entry IN LISTS entries)
        if(IS_SYMLINK ${folder}/${entry})
            file(REMOVE ${folder}/${entry})
            execute_process(COMMAND cp -RL ${game_assets}/${entry} ${folder}/${entry}
                            COMMAND_ERROR_IS_FATAL ANY)
        endif()
    endforeach()
endfunction()

# Packs what `folder` holds. An earlier package stays until the new one is whole.
function(write_archive archive folder)
    set(format czf)
    set(options "")
    if(archive MATCHES "\\.zip$")
        set(format cf)
        set(options --format=zip)
    endif()

    # In any other locale, a zip would not say that its names are UTF-8.
    set(ENV{LC_ALL} C.UTF-8)
    file(GLOB entries RELATIVE ${folder} ${folder}/*)
    execute_process(COMMAND ${CMAKE_COMMAND} -E tar ${format} ${staging}/archive ${options} -- ${entries}
                    WORKING_DIRECTORY ${folder} COMMAND_ERROR_IS_FATAL ANY)
    file(MAKE_DIRECTORY ${PROJECT}/build/packages)
    file(RENAME ${staging}/archive ${archive})
endfunction()

if(NOT BUILD)
    set(BUILD ${PROJECT}/build/package-${DUNLIN_TARGET})
endif()

dunlin_lock(${BUILD}/package.lock PROCESS "another run that packages this game")

if(NOT GAME)
    configure_project()
endif()

read_game()

if(NOT GAME)
    dunlin_run_cmake("build ${game_name} for ${DUNLIN_TARGET}" --build ${BUILD})
endif()

name_inexact_maths()

message(NOTICE "Packing ${game_name}")
set(staging ${BUILD}/staging)
set(archive ${PROJECT}/build/packages/${game_name}-${DUNLIN_TARGET})
file(REMOVE_RECURSE ${staging})
install_game(${staging}/game/${game_name})
replace_links(${staging}/game/${game_name}/assets)

if(DUNLIN_TARGET STREQUAL "web")
    string(APPEND archive .zip)
    find_node(node)
    execute_process(COMMAND ${node} ${scripts}/web/pack.mjs ${staging}/game/${game_name}
                            ${staging}/site COMMAND_ERROR_IS_FATAL ANY)
    if(UNPACKED)
        set(archive ${UNPACKED})
        file(COPY ${staging}/site/ DESTINATION ${UNPACKED})
    else()
        write_archive(${archive} ${staging}/site)
    endif()
elseif(DUNLIN_TARGET STREQUAL "windows")
    string(APPEND archive .zip)
    write_archive(${archive} ${staging}/game)
else()
    string(APPEND archive .tar.gz)
    write_archive(${archive} ${staging}/game)
endif()

file(REMOVE_RECURSE ${staging})
execute_process(COMMAND ${CMAKE_COMMAND} -E echo "Made ${archive}")
