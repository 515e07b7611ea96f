# What a program needs on Windows: its entry point, its manifest and its icon.

# Appends to `entries` the icon directory's entry for a PNG, whose resource has this number.
function(_dunlin_describe_icon png number)
    file(READ ${png} header LIMIT 24 HEX)
    file(SIZE ${png} size)
    string(SUBSTRING ${header} 32 8 side)
    math(EXPR side "0x${side}")

    # The width and the height take a byte each, in which zero stands for 256 or more.
    if(side GREATER 255)
        set(side 0)
    endif()
    math(EXPR sides "${side} * 0x101")

    set(entries "${entries},\n    ${sides}, 0, 1, 32, ${size}L, ${number}" PARENT_SCOPE)
endfunction()

# Links the manifest, and an icon made of the PNGs given, into a target. Windows reads an icon's
# pictures as PNGs, so they go in as they are, and no image tool is needed.
function(_dunlin_add_windows_resources target)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.resources)
    set(inputs ${folder}/program.manifest)
    set(script "1 24 \"program.manifest\"\n")
    set(entries "")
    set(number 0)

    # Copies, because the resource compiler cannot take every path.
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program.manifest ${inputs} COPYONLY)

    foreach(png IN LISTS ARGN)
        math(EXPR number "${number} + 1")
        configure_file(${png} ${folder}/${number}.png COPYONLY)
        list(APPEND inputs ${folder}/${number}.png)
        string(APPEND script "${number} 3 \"${number}.png\"\n")
        _dunlin_describe_icon(${png} ${number})
    endforeach()

    # The types are RT_MANIFEST (24), RT_ICON (3) and RT_GROUP_ICON (14).
    if(number GREATER 0)
        string(APPEND script "1 14 {\n    0, 1, ${number}${entries}\n}\n")
    endif()

    # Not a source of the target, whose compiler flags the resource compiler would be given.
    file(CONFIGURE OUTPUT ${folder}/resources.rc CONTENT "${script}")
    add_custom_command(OUTPUT ${folder}/resources.obj WORKING_DIRECTORY ${folder} VERBATIM
        COMMAND ${CMAKE_RC_COMPILER} -O coff resources.rc resources.obj
        DEPENDS ${folder}/resources.rc ${inputs})
    target_sources(${target} PRIVATE ${folder}/resources.obj)
endfunction()

# The game's own main is called by wmain, in platform/start_windows.c. The linker is asked for it
# early, in case it is in a library.
function(_dunlin_make_windows_program target)
    target_link_options(${target} PRIVATE -municode LINKER:--undefined=main)
    get_target_property(icons ${target} DUNLIN_ICON)
    _dunlin_add_windows_resources(${target} ${icons})
endfunction()
