# What `dunlin run` builds. Where code can be reloaded, the game is linked as a shared object with
# no engine in it, and a host program that holds the whole engine loads that. See
# engine/src/debug/live/session.h.

function(_dunlin_compile_for_reload target)
    # A misspelt function would otherwise be found only on loading, with no line to show. Unique
    # symbols would keep old code in memory.
    target_compile_options(${target} PRIVATE -fPIC -fno-semantic-interposition -fvisibility=default
        $<$<CONFIG:Release,MinSizeRel>:-g>
        $<$<COMPILE_LANGUAGE:C>:-Werror=implicit-function-declaration>
        $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique>)
endfunction()

# The host reads the older kind of hash table to list the game's types.
function(_dunlin_link_for_reload target)
    target_link_options(${target} PRIVATE -shared
        LINKER:-Bsymbolic,--hash-style=both,--wrap=exit,--wrap=dn_allocator_set)

    foreach(language C CXX)
        set_property(TARGET ${target} PROPERTY
            ${language}_LINKER_LAUNCHER sh ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/without-engine)
    endforeach()
endfunction()

# It lies beside the game, where it finds the fonts and the note of where the assets are.
function(_dunlin_add_host game)
    add_executable(dunlin_host EXCLUDE_FROM_ALL ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/host.c)
    target_link_libraries(dunlin_host PRIVATE
        -Wl,--whole-archive dunlin::dunlin dunlin::ecs -Wl,--no-whole-archive ${CMAKE_DL_LIBS})
    set_target_properties(dunlin_host PROPERTIES
        ENABLE_EXPORTS ON OUTPUT_NAME dunlin-host RUNTIME_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:${game}>)
endfunction()

# Adds the target dunlin_run, and describes it in dunlin-run.txt. `code` is an executable of the
# game's sources, and may be `game` itself. Sets `result` to the target that is to be started.
function(_dunlin_add_run game code result)
    set(program ${game})
    set(code_file "")

    if(DUNLIN_RELOADS_CODE)
        _dunlin_compile_for_reload(${code})
        _dunlin_link_for_reload(${code})
        _dunlin_add_host(${game})
        set(program dunlin_host)
        set(code_file $<TARGET_FILE:${code}>)
    endif()

    add_custom_target(dunlin_run)
    add_dependencies(dunlin_run ${program} ${code})
    set(${result} ${program} PARENT_SCOPE)

    get_property(has_many_configs GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    if(NOT has_many_configs)
        file(GENERATE OUTPUT ${CMAKE_BINARY_DIR}/dunlin-run.txt CONTENT "$<TARGET_FILE:${program}>
${code_file}
$<TARGET_FILE:${game}>
$<TARGET_PROPERTY:${game},DUNLIN_ASSETS>
")
    endif()
endfunction()
