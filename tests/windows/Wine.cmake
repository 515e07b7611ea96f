# How the tests are built for Windows. `./dev test windows` runs them under Wine.

# Compiling them takes longer than running them. The engine stays as it ships.
add_compile_options(-O0)

# Each test program gets a game's manifest, so that the C library takes its paths as UTF-8.
add_custom_target(test_manifest)
_dunlin_add_windows_resources(test_manifest)

get_target_property(manifest test_manifest SOURCES)
add_dependencies(test_support test_manifest)
target_link_libraries(test_support INTERFACE ${manifest})

# lld links each program in a fraction of the time. Debian's mingw-w64 ignores -fuse-ld.
file(CONFIGURE OUTPUT lld.specs CONTENT "*linker:\nld.lld\n")

# It cannot wrap a DLL's functions, which one test needs.
set(uses_lld $<NOT:$<STREQUAL:$<TARGET_PROPERTY:NAME>,save_file_test>>)
add_link_options($<${uses_lld}:-specs=${CMAKE_CURRENT_BINARY_DIR}/lld.specs> -fno-use-linker-plugin)

set(CMAKE_CROSSCOMPILING_EMULATOR wine)
if(TARGET tideline)
    set_property(TARGET tideline PROPERTY CROSSCOMPILING_EMULATOR wine)
endif()
