# Writes down for Package.cmake what only a game's build knows, in dunlin-games/ of its build folder.

# Appends to `objects` those of a target, and of each library that the project builds for it.
function(_dunlin_find_objects target)
    set(objects ${objects} $<TARGET_OBJECTS:${target}>)
    get_target_property(libraries ${target} LINK_LIBRARIES)
    string(REGEX MATCHALL "[-+.A-Za-z0-9_]+(::[-+.A-Za-z0-9_]+)*" libraries "${libraries}")

    foreach(library IN LISTS libraries)
        if(TARGET ${library} AND NOT library MATCHES "^dunlin(::|$)"
           AND NOT $<TARGET_OBJECTS:${library}> IN_LIST objects)
            get_target_property(kind ${library} TYPE)
            get_target_property(is_imported ${library} IMPORTED)
            if(kind MATCHES "STATIC|OBJECT" AND NOT is_imported)
                _dunlin_find_objects(${library})
            endif()
        endif()
    endforeach()

    set(objects ${objects} PARENT_SCOPE)
endfunction()

function(_dunlin_write_description name no_install)
    set(objects "")
    _dunlin_find_objects(${name})
    get_property(assets TARGET ${name} PROPERTY DUNLIN_ASSETS)

    set_property(GLOBAL APPEND PROPERTY dunlin_games ${name})
    get_property(games GLOBAL PROPERTY dunlin_games)
    list(LENGTH games number)

    file(GENERATE OUTPUT ${CMAKE_BINARY_DIR}/dunlin-games/${number}.cmake CONTENT "\
set(game_target ${name})
set(game_name [==[$<TARGET_FILE_BASE_NAME:${name}>]==])
set(game_is_installed $<NOT:$<BOOL:${no_install}>>)
set(game_assets [==[${assets}]==])
set(game_objects [==[${objects}]==])
set(game_nm [==[${CMAKE_NM}]==])
")
endfunction()

# This serves dunlin_add_game, and sees its variables. It waits until the project has added all that
# it will to the game's target.
function(_dunlin_describe_game)
    cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
        CALL _dunlin_write_description ${name} ${game_NO_INSTALL})")
endfunction()
