# What `cmake --install` puts in a prefix. Every path in it is relative, so the prefix can move.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/dunlin)
set(packaged_folder ${CMAKE_INSTALL_LIBDIR}/dunlin)
set(data_folder ${CMAKE_INSTALL_DATADIR}/dunlin)
set(staging ${PROJECT_BINARY_DIR}/package)

function(install_library target export)
    install(TARGETS ${target} EXPORT ${export}-targets)
    install(EXPORT ${export}-targets NAMESPACE dunlin:: DESTINATION ${package_folder})
endfunction()

function(install_pkg_config pc_name pc_description pc_libs)
    list(JOIN ARGN ", " pc_requires)
    file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
    file(RELATIVE_PATH pc_include ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    file(RELATIVE_PATH pc_lib ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
    file(RELATIVE_PATH pc_data ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_DATADIR}/dunlin)

    configure_file(cmake/dunlin.pc.in ${staging}/${pc_name}.pc @ONLY)
    install(FILES ${staging}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

function(install_font_file source name)
    get_filename_component(source ${source} REALPATH)
    install(FILES ${source} DESTINATION ${data_folder}/fonts RENAME ${name})
endfunction()

configure_package_config_file(cmake/dunlin-config.cmake.in ${staging}/dunlin-config.cmake
    INSTALL_DESTINATION ${package_folder} PATH_VARS data_folder NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(${staging}/dunlin-config-version.cmake
    COMPATIBILITY AnyNewerVersion)

install(FILES ${staging}/dunlin-config.cmake ${staging}/dunlin-config-version.cmake
        DESTINATION ${package_folder})
install(DIRECTORY engine/include/dunlin TYPE INCLUDE)
install(FILES ${DUNLIN_LICENSE} DESTINATION ${data_folder})

install_library(dunlin_ecs dunlin-ecs)
install_pkg_config(dunlin-ecs "Dunlin's ECS, which needs no SDL" "-L\${libdir} -ldunlin_ecs -lm")

if(DUNLIN_ECS_ONLY)
    return()
endif()

install_library(dunlin dunlin)
install(TARGETS dunlin_packaged EXPORT dunlin-targets DESTINATION ${packaged_folder})
install(FILES cmake/AddGame.cmake DESTINATION ${package_folder})
install(FILES cmake/package/Describe.cmake DESTINATION ${package_folder}/package)
install(FILES cmake/web/WebGame.cmake DESTINATION ${package_folder}/web)
install(DIRECTORY cmake/run cmake/windows DESTINATION ${package_folder})
install_font_file(${DUNLIN_DEFAULT_FONT} default.ttf)
_dunlin_write_license(${DUNLIN_DEFAULT_FONT_LICENSE} ${staging}/default.ttf.license)
install_font_file(${staging}/default.ttf.license default.ttf.license)

# What `dunlin package` built for a target is for CMake alone, and has no use for the rest.
if(DUNLIN_TARGET)
    return()
endif()

# That command builds these sources for each target. An earlier version's files would be built too.
install(CODE "file(REMOVE_RECURSE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${data_folder}/source\")")
include(cmake/package/Parts.cmake)
foreach(part IN LISTS dunlin_source_files dunlin_source_folders)
    cmake_path(GET part PARENT_PATH parent)
    if(part IN_LIST dunlin_source_files)
        install(FILES ${part} DESTINATION ${data_folder}/source/${parent})
    else()
        install(DIRECTORY ${part} DESTINATION ${data_folder}/source/${parent})
    endif()
endforeach()

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(dunlin_tool PROPERTIES INSTALL_RPATH ${DUNLIN_ORIGIN}/${bin_to_lib})
install(TARGETS dunlin_tool)

# Building the command is enough for installing.
add_dependencies(dunlin_tool dunlin_packaged)

# A program that links the static library links what that needs, too.
if(BUILD_SHARED_LIBS)
    install_pkg_config(dunlin "${PROJECT_DESCRIPTION}" "-L\${libdir} -ldunlin" dunlin-ecs)
    set(packaged_libs "-L\${libdir}/dunlin")
else()
    install_pkg_config(dunlin "${PROJECT_DESCRIPTION}" "-L\${libdir} -ldunlin" dunlin-ecs
                       ${DUNLIN_PKG_CONFIG_REQUIRES})
    install(FILES third_party/Libraries.cmake DESTINATION ${package_folder})
    install(FILES $<TARGET_OBJECTS:dunlin_packaged> DESTINATION ${packaged_folder} RENAME packaged.o)
    set(packaged_libs "\${libdir}/dunlin/packaged.o")
endif()

install_pkg_config(dunlin-packaged "Dunlin for players, without the inspector" "${packaged_libs}" dunlin)
