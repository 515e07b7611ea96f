file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")

add_library(tideline_game STATIC ${sources})
target_include_directories(tideline_game PUBLIC .)
target_link_libraries(tideline_game PUBLIC dunlin::dunlin)
dunlin_warnings(tideline_game)

file(GLOB icons ${PROJECT_SOURCE_DIR}/assets/icon/*.png)

# CJK, so that a name typed in Chinese, Japanese or Korean shows.
dunlin_add_game(tideline SOURCES main.c ASSETS ${PROJECT_SOURCE_DIR}/assets ICON ${icons}
                EXCLUDE source examples icon README.md CJK NO_INSTALL)
target_link_libraries(tideline PRIVATE tideline_game)
dunlin_warnings(tideline)

# `cpack` in the build folder packs the game alone, not the engine's headers and libraries.
if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_PACKAGE_NAME tideline)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};${PROJECT_NAME};tideline;/")
    include(CPack)
endif()
