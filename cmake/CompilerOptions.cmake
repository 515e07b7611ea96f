# Language levels, warnings and sanitizers for Dunlin's own targets. None of this reaches a game
# that links Dunlin.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

if(DUNLIN_SANITIZE)
    add_compile_options(-fsanitize=${DUNLIN_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${DUNLIN_SANITIZE})
endif()

# Each of the many test programs links the whole engine, which lld does in a third of the time.
if(DUNLIN_BUILD_TESTS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    find_program(DUNLIN_LLD ld.lld)
    if(DUNLIN_LLD)
        add_link_options(-fuse-ld=lld)
    endif()
endif()

if(DUNLIN_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# dunlin_warnings(TARGET [LENIENT]). Tests are LENIENT: they may convert numbers implicitly.
function(dunlin_warnings target)
    if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        return()
    endif()

    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wformat=2)

    # C++ compilers warn about each field that a designated initialiser leaves at its default.
    target_compile_options(${target} PRIVATE
        $<$<COMPILE_LANGUAGE:CXX>:-Wno-missing-field-initializers>)

    if(NOT "LENIENT" IN_LIST ARGN)
        target_compile_options(${target} PRIVATE
            -Wconversion $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes -Wstrict-prototypes>)
    endif()

    # Whole constants are enumerators, which newer clangs dislike to see beside a float.
    if(CMAKE_C_COMPILER_ID MATCHES "Clang")
        target_compile_options(${target} PRIVATE -Wno-enum-float-conversion)
    endif()

    # MinGW's isfinite and isnan set this off, in a branch that they do not take.
    if(MINGW)
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()

    if(DUNLIN_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
endfunction()
