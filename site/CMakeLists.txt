# The site plays every example of app/ from one program, `examples --example=NAME`. So the engine is
# linked once for them all, and a visitor downloads it and the assets once.

file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/engine/examples/app/*.c)
set(examples "")

foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    string(APPEND examples "EXAMPLE(${name})\n")

    # Two examples would share the names of `main` and of any type that both describe.
    file(READ ${source} text)
    string(REGEX MATCHALL "DN_(TYPE|TAG)_DEFINE\\([A-Za-z0-9_]+" types "${text}")
    list(TRANSFORM types REPLACE ".*\\((.*)" "dn_type_of_\\1=${name}_type_of_\\1")
    set_property(SOURCE ${source} PROPERTY COMPILE_DEFINITIONS main=${name}_main ${types})
endforeach()

file(CONFIGURE OUTPUT examples.inc CONTENT "${examples}")

dunlin_add_game(examples SOURCES examples.c ${sources} ASSETS ${PROJECT_SOURCE_DIR}/assets
                EXCLUDE source icon README.md ARABIC CJK NO_INSTALL)
target_include_directories(examples PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
dunlin_warnings(examples LENIENT)

# Shrinking takes ten times as long as the rest of a link, to save a seventh of the download. Of the
# site's programs, only Tideline is worth that.
foreach(program examples example_adventure example_cards example_dungeon example_platformer)
    get_property(options TARGET ${program}_packaged PROPERTY LINK_OPTIONS)
    list(REMOVE_ITEM options -Os)
    set_property(TARGET ${program}_packaged PROPERTY LINK_OPTIONS "${options}")
endforeach()
