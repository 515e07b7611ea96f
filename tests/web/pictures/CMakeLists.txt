cmake_minimum_required(VERSION 3.21)
project(pictures LANGUAGES C)

# ../check copies these here from tests/unit/render.
file(GLOB pictures pictures*.c)

find_package(Dunlin REQUIRED)
dunlin_add_game(pictures SOURCES main.c ${pictures})
