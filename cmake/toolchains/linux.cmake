# Builds for any Linux like this machine's, with the libraries linked statically.
set(DUNLIN_TARGET linux)

include(${CMAKE_CURRENT_LIST_DIR}/../../third_party/Tools.cmake)
dunlin_install_packages(recipe linux)
