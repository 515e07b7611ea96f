# Builds for browsers, with Emscripten.
set(DUNLIN_TARGET web)

include(${CMAKE_CURRENT_LIST_DIR}/../../third_party/Tools.cmake)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES DUNLIN_CACHE)
dunlin_install_packages(recipe)
dunlin_find_emscripten(dunlin_emscripten)

# Players wait for each byte.
set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG" CACHE STRING "")
set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG" CACHE STRING "")

include(${dunlin_emscripten}/cmake/Modules/Platform/Emscripten.cmake)
