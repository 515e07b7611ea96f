cmake_minimum_required(VERSION 3.21)
project(pictures LANGUAGES C)

# ../check copies these here from tests/unit/render.
file(GLOB pictures pictures*.c)

find_package(Dunlin REQUIRED)
dunlin_add_game(pictures SOURCES main.c ${pictures})

# Shrinking takes most of the time, and nobody downloads this.
set_property(TARGET pictures_packaged PROPERTY LINK_OPTIONS -O1)
