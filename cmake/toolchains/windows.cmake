# Builds for 64-bit Windows, with mingw-w64.
set(DUNLIN_TARGET windows)
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(dunlin_triplet x86_64-w64-mingw32)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
