# Fails if an object file of the engine or of a game takes a function such as sinf from the C
# library. LIST is a file that names the objects, and NM is the tool that reads them.

cmake_minimum_required(VERSION 3.20)
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/MathImports.cmake)

# What is only seen or heard may, and so may what paces the frames.
set(outside_play
    src/audio/ third_party/dr_mp3 src/text/ src/ui/ src/particles/ src/render/backends/
    src/debug/ src/app/live_reload src/app/loop src/app/timing)
list(JOIN outside_play "|" outside_play)

file(READ ${LIST} objects)
list(FILTER objects EXCLUDE REGEX "\\.dir/.*(${outside_play})")
dunlin_find_math_imports(calls ${NM} ${objects})

if(calls)
    list(JOIN calls "\n  " calls)
    message(FATAL_ERROR "Play would differ between platforms:\n  ${calls}")
endif()
