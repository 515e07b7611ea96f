cmake_minimum_required(VERSION 3.21)
project(probe LANGUAGES C)

find_package(Dunlin REQUIRED)
dunlin_add_game(probe SOURCES main.c ASSETS assets CJK)

# Shrinking takes most of the time, and nobody downloads this.
set_property(TARGET probe_packaged PROPERTY LINK_OPTIONS -O1)
