# Compiles for macOS on Arm with zig, which carries that system's C headers.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 22)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER $ENV{ZIG} cc -target aarch64-macos)
set(CMAKE_CXX_COMPILER $ENV{ZIG} c++ -target aarch64-macos)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# CMake insists on this, though only installing would use it.
set(CMAKE_INSTALL_NAME_TOOL false)
