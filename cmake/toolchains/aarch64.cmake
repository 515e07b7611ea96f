# Builds for Linux on 64-bit Arm, with no display or sound, to replay runs under qemu.
set(DUNLIN_TARGET aarch64)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(dunlin_triplet aarch64-linux-gnu)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/${dunlin_triplet})

include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
