# What the toolchains of gcc's cross-compilers share.
include(${CMAKE_CURRENT_LIST_DIR}/../../third_party/Tools.cmake)
dunlin_install_packages(recipe ${DUNLIN_TARGET})

set(CMAKE_C_COMPILER ${dunlin_triplet}-gcc)
set(CMAKE_CXX_COMPILER ${dunlin_triplet}-g++)

# This machine's own headers and libraries are of no use there.
list(APPEND CMAKE_FIND_ROOT_PATH /usr/${dunlin_triplet})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} /usr/${dunlin_triplet}/lib/pkgconfig)
