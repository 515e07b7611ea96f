file(GLOB_RECURSE sources CONFIGURE_DEPENDS [^.]*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")

add_library(tideline_game STATIC ${sources})
target_include_directories(tideline_game PUBLIC .)
target_link_libraries(tideline_game PUBLIC dunlin::dunlin)
dunlin_warnings(tideline_game)

file(GLOB icons ${PROJECT_SOURCE_DIR}/assets/icon/*.png)

dunlin_add_game(tideline SOURCES main.c ASSETS ${PROJECT_SOURCE_DIR}/assets ICON ${icons}
                EXCLUDE source examples icon README.md ARABIC CJK NO_INSTALL)
target_link_libraries(tideline PRIVATE tideline_game)
dunlin_warnings(tideline)

# For ./dev run. The tests need the ordinary program too, so the code that reloads is linked apart.
if(PROJECT_IS_TOP_LEVEL AND NOT DUNLIN_TARGET)
    set(code tideline)

    if(DUNLIN_RELOADS_CODE)
        set(code tideline_code)
        add_executable(tideline_code EXCLUDE_FROM_ALL main.c)
        target_link_libraries(tideline_code PRIVATE tideline_game)
        set_property(TARGET tideline_code PROPERTY RUNTIME_OUTPUT_DIRECTORY .)
        _dunlin_compile_for_reload(tideline_game)
    endif()

    _dunlin_add_run(tideline ${code} program)
endif()

# `cpack` in the build folder packs the game alone, not the engine's headers and libraries.
if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_PACKAGE_NAME tideline)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};${PROJECT_NAME};tideline;/")
    include(CPack)
endif()
