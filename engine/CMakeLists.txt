# The two libraries. Each folder of src/ is a module; docs/architecture.md gives their layers.

if(WIN32)
    set(other_system posix)
else()
    set(other_system windows)
endif()

if(NOT EMSCRIPTEN)
    string(APPEND other_system "|_web")
endif()

# Only what a public header declares is exported; see DN_BEGIN_API.
set(CMAKE_C_VISIBILITY_PRESET hidden)

if(BUILD_SHARED_LIBS)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

function(find_sources result)
    list(TRANSFORM ARGN REPLACE "^.+$" "src/\\0/[^.]*.c")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
    list(FILTER sources EXCLUDE REGEX "(_${other_system}|/no_inspector)\\.c$")
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

function(add_engine_library name)
    add_library(${name} ${ARGN})

    target_include_directories(${name} PRIVATE src PUBLIC
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_compile_features(${name} PUBLIC c_std_11)
    dunlin_warnings(${name})

    # Descs grow between minor versions, so a program must be compiled again for each.
    set_target_properties(${name} PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
        INSTALL_RPATH ${DUNLIN_ORIGIN} BUILD_RPATH ${DUNLIN_ORIGIN})

    # Fused multiply-adds round differently, so game code must avoid them too for replays to agree.
    if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        target_compile_options(${name} PUBLIC -ffp-contract=off)
    endif()

    if(BUILD_SHARED_LIBS AND UNIX AND NOT APPLE)
        target_compile_options(${name} PRIVATE -fno-semantic-interposition)

        # This hides the symbols that the linker adds.
        target_link_options(${name} PRIVATE
            LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
    endif()
endfunction()

function(add_library_on_sdl name)
    add_engine_library(${name} ${ARGN})
    target_link_libraries(${name}
        PUBLIC dunlin::ecs
        PRIVATE $<BUILD_INTERFACE:dunlin_dependencies> $<INSTALL_INTERFACE:dunlin::libraries>)
endfunction()

find_sources(sources core event ecs transform)
add_engine_library(dunlin_ecs_objects OBJECT ${sources} ${PROJECT_SOURCE_DIR}/third_party/stb_ds.c)
target_link_libraries(dunlin_ecs_objects PRIVATE dunlin_core_dependencies)

add_engine_library(dunlin_ecs $<TARGET_OBJECTS:dunlin_ecs_objects>)
add_library(dunlin::ecs ALIAS dunlin_ecs)
target_link_libraries(dunlin_ecs PUBLIC $<$<BOOL:${UNIX}>:m>)
set_target_properties(dunlin_ecs PROPERTIES EXPORT_NAME ecs)

# A game in a project of its own is outside the reach of this project's options.
if(DUNLIN_SANITIZE)
    target_compile_options(dunlin_ecs INTERFACE -fsanitize=${DUNLIN_SANITIZE})
    target_link_options(dunlin_ecs INTERFACE -fsanitize=${DUNLIN_SANITIZE})
endif()

if(DUNLIN_ECS_ONLY)
    return()
endif()

find_sources(sources platform data input resource render audio translation text ui sprite tween
    particles collision path animation light prefab map mover nav save sequence scene replay script
    check app)
add_library_on_sdl(dunlin_objects OBJECT ${sources} ${PROJECT_SOURCE_DIR}/third_party/dr_mp3.c)
set_source_files_properties(src/text/font.c PROPERTIES
    COMPILE_DEFINITIONS DN_SYSTEM_FONT="${DUNLIN_DEFAULT_FONT}")

set(inspector src/app/no_inspector.c)
if(DUNLIN_INSPECTOR)
    find_sources(inspector debug)
endif()

if(NOT DUNLIN_RELOADS_CODE)
    list(FILTER inspector EXCLUDE REGEX "/debug/live/[a-z_]+\\.c$")
endif()

# The engine needs the ECS's private functions, so a shared one holds the ECS as well.
set(objects $<TARGET_OBJECTS:dunlin_objects>
    $<$<BOOL:${BUILD_SHARED_LIBS}>:$<TARGET_OBJECTS:dunlin_ecs_objects>>)

add_library_on_sdl(dunlin ${objects} ${inspector})
add_library(dunlin::dunlin ALIAS dunlin)

if(EMSCRIPTEN)
    target_link_options(dunlin INTERFACE ${DUNLIN_WEB_LINK_OPTIONS})
endif()

# SDL.h would rename the main of a game that includes it.
if(WIN32)
    target_compile_definitions(dunlin PUBLIC SDL_MAIN_HANDLED=)
endif()

# It is then loaded first, so that a program that also links dunlin::ecs uses one copy throughout.
if(BUILD_SHARED_LIBS AND APPLE)
    target_link_options(dunlin INTERFACE $<TARGET_LINKER_FILE:dunlin::dunlin>)
elseif(BUILD_SHARED_LIBS AND UNIX)
    target_link_options(dunlin INTERFACE
        LINKER:--push-state,--no-as-needed,$<TARGET_LINKER_FILE:dunlin::dunlin>,--pop-state)
endif()

# dunlin::packaged takes the inspector out of a game, with nothing compiled twice. A static Dunlin
# needs one object ahead of it. A shared one is linked again, under the same file name.
if(BUILD_SHARED_LIBS)
    add_library_on_sdl(dunlin_packaged ${objects} src/app/no_inspector.c)
    set_target_properties(dunlin_packaged PROPERTIES
        OUTPUT_NAME dunlin LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/packaged)
else()
    add_engine_library(dunlin_packaged OBJECT src/app/no_inspector.c)
endif()

add_library(dunlin::packaged ALIAS dunlin_packaged)
set_target_properties(dunlin_packaged PROPERTIES EXPORT_NAME packaged)
