# Builds for any Linux like this machine's, with the libraries linked statically.
set(DUNLIN_TARGET linux)

# For a game that is partly in C++.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libgcc -static-libstdc++")

include(${CMAKE_CURRENT_LIST_DIR}/../../third_party/Tools.cmake)
dunlin_install_packages(recipe linux)
