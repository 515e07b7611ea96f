# How a program is linked for the web. pack.mjs then makes a site of what is installed.

set(DUNLIN_WEB_LINK_OPTIONS
    # page/main.js starts it.
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sEXIT_RUNTIME -sFORCE_FILESYSTEM

    # SDL needs the last two, for the player's languages and for audio.
    -sEXPORTED_RUNTIME_METHODS=FS,Asyncify,ccall,exitJS,setValue,dynCall

    # `main` waits for each frame; see platform/browser.h.
    -sASYNCIFY -sASYNCIFY_IGNORE_INDIRECT -sASYNCIFY_STACK_SIZE=65536

    # As much stack as Linux gives.
    -sSTACK_SIZE=8MB -sINITIAL_MEMORY=64MB -sALLOW_MEMORY_GROWTH
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2

    # The Binaryen that Dunlin fetches is not the very one that Emscripten expects.
    -Wno-version-check)

# This serves dunlin_add_game, and sees its variables.
function(_dunlin_add_web_game)
    set(program $<TARGET_FILE_DIR:${name}_packaged>/$<TARGET_FILE_BASE_NAME:${name}_packaged>)
    install(FILES ${program}.wasm DESTINATION . ${component})

    # Shrinking takes most of a link's time, and only the program that is installed is ever run.
    target_link_options(${name} PRIVATE -O1)
    target_link_options(${name}_packaged PRIVATE -Os)
endfunction()
