# dunlin_add_game, for Dunlin's own programs and for games. docs/shipping.md describes it.

include(${CMAKE_CURRENT_LIST_DIR}/package/Describe.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/run/Run.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/web/WebGame.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/windows/Program.cmake)

# What a run path calls the folder of the file that it is in.
set(DUNLIN_ORIGIN $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN> CACHE INTERNAL "")

# The fallback fonts that a game can ask for by name. Only those that do need them.
set(DUNLIN_STOCK_FONTS ARABIC HEBREW DEVANAGARI THAI CJK EMOJI CACHE INTERNAL "In their order")

function(_dunlin_find_font script file package)
    set(DUNLIN_${script}_FONT_PACKAGE ${package} CACHE INTERNAL "")
    cmake_parse_arguments(PARSE_ARGV 3 the "" "" "FOLDERS;LICENSE_FOLDERS")

    find_file(DUNLIN_${script}_FONT ${file}
        PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES ${the_FOLDERS}
        NO_CMAKE_FIND_ROOT_PATH DOC "The fallback font of games that ask for ${script}")
    find_file(DUNLIN_${script}_FONT_LICENSE NAMES copyright ${the_UNPARSED_ARGUMENTS}
        PATHS /usr/share/doc/${package} ${the_LICENSE_FOLDERS} ENV CMAKE_INCLUDE_PATH
        NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH DOC "That font's licence, which ships beside it")
endfunction()

function(_dunlin_find_noto script file package)
    _dunlin_find_font(${script} ${file} ${package} OFL.txt LICENSE
        FOLDERS truetype/noto noto google-noto LICENSE_FOLDERS /usr/share/licenses/noto-fonts)
endfunction()

_dunlin_find_noto(ARABIC NotoSansArabic-Regular.ttf fonts-noto-core)
_dunlin_find_noto(HEBREW NotoSansHebrew-Regular.ttf fonts-noto-core)
_dunlin_find_noto(DEVANAGARI NotoSansDevanagari-Regular.ttf fonts-noto-core)
_dunlin_find_noto(THAI NotoSansThai-Regular.ttf fonts-noto-core)
_dunlin_find_noto(EMOJI NotoColorEmoji.ttf fonts-noto-color-emoji)
_dunlin_find_font(CJK wqy-microhei.ttc fonts-wqy-microhei LICENSE_Apache2.txt
    FOLDERS truetype/wqy wqy-microhei wqy-microhei-fonts wenquanyi/wqy-microhei
    LICENSE_FOLDERS /usr/share/licenses/wqy-microhei-fonts)

# Writes `notice` to `copy`, followed by the licences that it only points to. Debian keeps their
# texts in one folder, which a player's system may lack.
function(_dunlin_write_license notice copy)
    file(READ ${notice} text)
    string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" paths "${text}")

    foreach(path IN LISTS paths)
        if(EXISTS ${path})
            file(READ ${path} license)
            string(FIND "${text}" "${license}" place)
            if(place EQUAL -1)
                string(APPEND text "\n${license}")
            endif()
        endif()
    endforeach()

    file(WRITE ${copy} "${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${notice})
endfunction()

# These serve dunlin_add_game, and see its variables.

function(_dunlin_add_font copy font license)
    if(NOT license)
        message(FATAL_ERROR "${name}: the font ${font} must be followed by its licence file")
    endif()

    get_filename_component(font ${font} REALPATH)
    get_filename_component(notice ${license} REALPATH)
    set(license ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.${copy}.license)
    _dunlin_write_license(${notice} ${license})
    set(folder $<TARGET_FILE_DIR:${name}>/dunlin-fonts)

    file(READ ${license} text)
    file(APPEND ${notices} "\n==== The font dunlin-fonts/${copy} ====\n\n${text}")

    add_custom_command(TARGET ${program} POST_BUILD VERBATIM
        COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
        COMMAND ${CMAKE_COMMAND} -E copy_if_different ${font} ${folder}/${copy}
        COMMAND ${CMAKE_COMMAND} -E copy_if_different ${license} ${folder}/${copy}.license)

    install(FILES ${font} DESTINATION dunlin-fonts RENAME ${copy} ${component})
    install(FILES ${license} DESTINATION dunlin-fonts RENAME ${copy}.license ${component})
endfunction()

function(_dunlin_add_fonts)
    foreach(script IN LISTS DUNLIN_STOCK_FONTS)
        set(font DUNLIN_${script}_FONT)
        if(game_${script} AND (NOT ${font} OR NOT ${font}_LICENSE))
            message(FATAL_ERROR "${name} asks for ${script}: install ${${font}_PACKAGE}, or set "
                                "${font} and ${font}_LICENSE")
        elseif(game_${script})
            list(APPEND game_FALLBACK_FONTS ${${font}} ${${font}_LICENSE})
        endif()
    endforeach()

    _dunlin_add_font(default.ttf ${DUNLIN_DEFAULT_FONT} ${DUNLIN_DEFAULT_FONT_LICENSE})
    set(number 0)
    while(game_FALLBACK_FONTS)
        list(POP_FRONT game_FALLBACK_FONTS font license)
        math(EXPR number "${number} + 1")
        _dunlin_add_font(fallback-${number}.ttf ${font} "${license}")
    endwhile()

    if(number GREATER 8)
        message(FATAL_ERROR "${name} asks for ${number} fallback fonts, and only 8 are read")
    endif()
endfunction()

function(_dunlin_add_assets)
    get_filename_component(assets ${game_ASSETS} ABSOLUTE)
    if(NOT IS_DIRECTORY ${assets})
        message(FATAL_ERROR "${name}: ASSETS names ${assets}, which is not a folder")
    endif()

    file(GENERATE OUTPUT $<TARGET_FILE_DIR:${name}>/$<TARGET_FILE_BASE_NAME:${name}>.assets
         CONTENT "${assets}")
    set_property(TARGET ${name} PROPERTY DUNLIN_ASSETS ${assets})

    list(TRANSFORM game_EXCLUDE REPLACE "^.+$" "PATTERN;\\0;EXCLUDE")
    install(DIRECTORY ${assets}/ DESTINATION assets ${component}
            PATTERN ".*" EXCLUDE ${game_EXCLUDE})
endfunction()

# Checked on every system, so that a fault shows before the game is packaged for Windows.
function(_dunlin_add_icon)
    if(NOT game_ICON)
        file(GLOB game_ICON ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/icon*.png)
    endif()

    foreach(png IN LISTS game_ICON)
        get_filename_component(png ${png} ABSOLUTE)
        set(header "")
        if(EXISTS ${png} AND NOT IS_DIRECTORY ${png})
            file(READ ${png} header LIMIT 24 HEX)
        endif()

        if(NOT header MATCHES "^89504e470d0a1a0a0000000d49484452(........)(........)$")
            message(FATAL_ERROR "${name}: ICON names ${png}, which is not a PNG file")
        elseif(NOT CMAKE_MATCH_1 STREQUAL CMAKE_MATCH_2)
            message(FATAL_ERROR "${name}: ICON names ${png}, which is not square")
        endif()

        set_property(TARGET ${name} APPEND PROPERTY DUNLIN_ICON ${png})
    endforeach()
endfunction()

# With a shared Dunlin, players get the same program, and a library that has no inspector.
function(_dunlin_package_shared)
    set_property(TARGET ${name} APPEND PROPERTY INSTALL_RPATH ${DUNLIN_ORIGIN})
    install(TARGETS ${name} RUNTIME DESTINATION . ${component})
    add_dependencies(${name} dunlin::packaged)

    foreach(library dunlin::packaged dunlin::ecs)
        install(FILES $<TARGET_FILE:${library}> DESTINATION .
                RENAME $<TARGET_SONAME_FILE_NAME:${library}> ${component})
    endforeach()
endfunction()

# With a static one, the game's objects are linked a second time, without the inspector. Installing
# does that, so it is never stale and an ordinary build does not wait for it.
function(_dunlin_package_static)
    set(packaged ${name}_packaged)
    set(sources $<TARGET_GENEX_EVAL:${name},$<TARGET_PROPERTY:${name},SOURCES>>)

    add_executable(${packaged} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:dunlin::packaged>
        $<TARGET_OBJECTS:${name}> "$<FILTER:${sources},INCLUDE,\\.o(bj)?$>")
    add_dependencies(${packaged} ${name})
    set_property(TARGET ${packaged} PROPERTY
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${packaged}.dir)

    # Players get no console window. The program in the build folder keeps its own.
    set_property(TARGET ${packaged} PROPERTY WIN32_EXECUTABLE ${WIN32})

    foreach(property LINK_LIBRARIES LINK_OPTIONS LINK_DIRECTORIES)
        set_property(TARGET ${packaged} PROPERTY
            ${property} $<TARGET_GENEX_EVAL:${name},$<TARGET_PROPERTY:${name},${property}>>)
    endforeach()

    cmake_language(EVAL CODE
        "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]] CALL _dunlin_link_alike ${name})")

    install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND [[${CMAKE_COMMAND}]]
        --build [[${CMAKE_BINARY_DIR}]] --target ${packaged} $<$<BOOL:$<CONFIG>>:--config $<CONFIG>>)"
        ${component})
    install(TARGETS ${packaged} RUNTIME DESTINATION . ${component})
endfunction()

# Runs last of all, when the project has set whatever it will on the game's target.
function(_dunlin_link_alike name)
    set_property(TARGET ${name}_packaged PROPERTY OUTPUT_NAME ${name})
    string(TOUPPER "${CMAKE_BUILD_TYPE}" config)

    foreach(property OUTPUT_NAME RUNTIME_OUTPUT_NAME PREFIX SUFFIX LINK_FLAGS LINKER_LANGUAGE
            INSTALL_RPATH ENABLE_EXPORTS WIN32_EXECUTABLE POSITION_INDEPENDENT_CODE
            INTERPROCEDURAL_OPTIMIZATION)
        foreach(variant ${property} ${property}_${config})
            get_property(value TARGET ${name} PROPERTY ${variant})
            if(DEFINED value)
                set_property(TARGET ${name}_packaged PROPERTY ${variant} "${value}")
            endif()
        endforeach()
    endforeach()
endfunction()

# dunlin_add_game(NAME SOURCES file... [ASSETS folder [EXCLUDE pattern...]]
#                 [ICON png...] [FALLBACK_FONTS font licence...] [NO_INSTALL]
#                 [ARABIC] [HEBREW] [DEVANAGARI] [THAI] [CJK] [EMOJI])
function(dunlin_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 game
        "${DUNLIN_STOCK_FONTS};NO_INSTALL" "ASSETS" "SOURCES;EXCLUDE;ICON;FALLBACK_FONTS")
    if(game_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "${name}: dunlin_add_game does not take ${game_UNPARSED_ARGUMENTS}")
    endif()

    set(component COMPONENT ${name})
    if(game_NO_INSTALL)
        list(APPEND component EXCLUDE_FROM_ALL)
    endif()

    # A glob also finds Emacs's lock files, and what macOS leaves beside a file that it copies.
    list(FILTER game_SOURCES EXCLUDE REGEX "(^|/)\\.[#_][^/]*$")
    add_executable(${name} ${game_SOURCES})
    target_link_libraries(${name} PRIVATE dunlin::dunlin)

    # One notice holds every licence. Each font adds its own.
    set(notices ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.license)
    file(READ ${DUNLIN_LICENSE} text)
    file(WRITE ${notices} "${text}")
    install(FILES ${notices} DESTINATION . RENAME dunlin.license ${component})

    _dunlin_add_icon()
    if(WIN32)
        _dunlin_make_windows_program(${name})
    endif()

    if(game_ASSETS)
        _dunlin_add_assets()
    endif()

    # `dunlin run` takes the project's first game.
    set(program ${name})
    if(DUNLIN_RUN AND NOT TARGET dunlin_run AND NOT PROJECT_NAME STREQUAL "Dunlin")
        _dunlin_add_run(${name} ${name} program)
    endif()

    _dunlin_add_fonts()

    get_target_property(kind dunlin::dunlin TYPE)
    if(kind STREQUAL "SHARED_LIBRARY")
        _dunlin_package_shared()
    else()
        _dunlin_package_static()
    endif()

    if(EMSCRIPTEN)
        _dunlin_add_web_game()
    endif()

    if(DUNLIN_TARGET)
        _dunlin_describe_game()
    endif()
endfunction()
