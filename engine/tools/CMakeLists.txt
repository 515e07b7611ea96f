# The `dunlin` command. It is part of the engine, so it may use private headers.

set(template ${PROJECT_SOURCE_DIR}/engine/template)
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${template} ${template}/*)
list(TRANSFORM files PREPEND ${template}/ OUTPUT_VARIABLE paths)

add_custom_command(OUTPUT template.c DEPENDS EmbedTemplate.cmake ${paths} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${template} "-DFILES=${files}" -DOUTPUT=template.c
            -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedTemplate.cmake)

set(other_system windows)
if(WIN32)
    set(other_system posix)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "_${other_system}\\.c$")
dunlin_add_game(dunlin_tool SOURCES ${sources} ${CMAKE_CURRENT_BINARY_DIR}/template.c NO_INSTALL)
set_target_properties(dunlin_tool PROPERTIES OUTPUT_NAME dunlin)
target_include_directories(dunlin_tool PRIVATE . ../src)
target_link_libraries(dunlin_tool PRIVATE dunlin_dependencies)
dunlin_warnings(dunlin_tool)

# Where `dunlin package` finds the engine's sources: in a prefix, and from the build folder.
file(RELATIVE_PATH from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/dunlin/source)
set_source_files_properties(package.c PROPERTIES COMPILE_DEFINITIONS DN_SOURCES_FROM_BIN="${from_bin}")
file(GENERATE OUTPUT $<TARGET_FILE_DIR:dunlin_tool>/dunlin.source CONTENT ${PROJECT_SOURCE_DIR})

# And where `dunlin run` finds the engine's CMake package.
file(RELATIVE_PATH from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/dunlin)
set_source_files_properties(project.c PROPERTIES COMPILE_DEFINITIONS
    "DN_PACKAGE_FROM_BIN=\"${from_bin}\";DN_PACKAGE_IN_PREFIX=\"${CMAKE_INSTALL_LIBDIR}/cmake/dunlin\"")
file(GENERATE OUTPUT $<TARGET_FILE_DIR:dunlin_tool>/dunlin.build CONTENT ${PROJECT_BINARY_DIR})

# A shared Dunlin does not export what those headers declare.
if(BUILD_SHARED_LIBS)
    target_sources(dunlin_tool PRIVATE
        $<TARGET_OBJECTS:dunlin_ecs_objects> $<TARGET_OBJECTS:dunlin_objects> ../src/app/no_inspector.c)
endif()

# A game that fetches Dunlin builds the command only on request, as does a build for players.
if(DUNLIN_TARGET OR (NOT PROJECT_IS_TOP_LEVEL AND NOT DUNLIN_INSTALL))
    set_target_properties(dunlin_tool PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
