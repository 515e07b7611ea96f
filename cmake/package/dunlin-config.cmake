# What find_package(Dunlin) finds while a game is being packaged. It builds these sources for the
# target, once for all games, and then stands in for the package that they install.
include(${CMAKE_CURRENT_LIST_DIR}/../../third_party/Recipe.cmake)

function(_dunlin_build_engine result)
    cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../)
    include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Parts.cmake)
    list(TRANSFORM dunlin_source_folders REPLACE "^.+$" "${root}\\0/*")
    list(TRANSFORM dunlin_source_files PREPEND ${root})
    file(GLOB_RECURSE files ${dunlin_source_folders})

    dunlin_build_libraries(libraries)

    # The browser's tests have built the engine already, for Tideline, and name where it is installed.
    set(prefix "$ENV{DUNLIN_BUILT_ENGINE}")
    if(NOT prefix)
        dunlin_fingerprint(fingerprint ${libraries} ${dunlin_source_files} ${files})
        dunlin_build_once(prefix engine ${fingerprint} ${root} -DCMAKE_INSTALL_LIBDIR=lib
            -DDUNLIN_INSPECTOR=OFF -DDUNLIN_BUILD_SAMPLES=OFF -DDUNLIN_BUILD_TESTS=OFF
            -DDUNLIN_BUILD_BENCH=OFF)
    endif()

    if(NOT TARGET dunlin::libraries)
        add_library(dunlin::libraries INTERFACE IMPORTED GLOBAL)
        include(${libraries}/dunlin-libraries.cmake)
    endif()

    set(${result} ${prefix} PARENT_SCOPE)
endfunction()

enable_language(C)
_dunlin_build_engine(dunlin_engine)
include(${dunlin_engine}/lib/cmake/dunlin/dunlin-config.cmake)
