/* Where a game starts on Windows. dunlin_add_game links with -municode, so the C library calls
 * wmain, which gives the game's own main what it has on other systems: arguments in UTF-8, and
 * standard streams that reach the console that started it. */
#include "platform/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

int main(int argc, char **argv, char **environment);
int wmain(int argc, wchar_t **wide_argv);

static UINT shell_code_page;

static bool is_console_program(void) {
    const char *image = (const char *)GetModuleHandleW(NULL);
    const IMAGE_NT_HEADERS *headers =
        (const void *)(image + ((const IMAGE_DOS_HEADER *)image)->e_lfanew);

    return headers->OptionalHeader.Subsystem == IMAGE_SUBSYSTEM_WINDOWS_CUI;
}

static bool leads_nowhere(FILE *stream) {
    int file = _fileno(stream);
    intptr_t handle = file < 0 ? -1 : _get_osfhandle(file);

    return handle < 0 || GetFileType((HANDLE)handle) == FILE_TYPE_UNKNOWN;
}

static void open_on_console(FILE *stream) {
#ifdef _UCRT
    (void)freopen("CONOUT$", "w", stream);
#else
    /* Wine's freopen refuses a stream that has never been open. */
    int file = _open("CONOUT$", _O_RDWR);
    stream->_file = file < 0 ? stream->_file : file;
#endif
}

/* A stream that was sent to a pipe or a file stays as it is. */
static void set_up_stream(FILE *stream) {
    if (leads_nowhere(stream)) {
        open_on_console(stream);
    }

    /* In text mode, the C library may read what it passes to a console as Latin-1. */
    if (!leads_nowhere(stream) && _isatty(_fileno(stream))) {
        _setmode(_fileno(stream), _O_BINARY);
    }
}

static void restore_code_page(void) {
    fflush(NULL);
    SetConsoleOutputCP(shell_code_page);
}

static void set_up_output(void) {
    bool is_optional = !is_console_program();
    if (is_optional) {
        AttachConsole(ATTACH_PARENT_PROCESS);
    }

    set_up_stream(stdout);
    set_up_stream(stderr);
    dn_program_console = (dn_console){is_optional, is_optional && leads_nowhere(stderr)};

    /* Windows buffers it when it is a pipe or a file, and a crash would lose the last words. */
    setvbuf(stderr, NULL, _IONBF, 0);

    /* The code page belongs to the console, which outlives the game. */
    shell_code_page = GetConsoleOutputCP();
    if (shell_code_page != 0 && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_code_page);
    }
}

/* Not dn_alloc, since main may yet set the allocator. What it gives lasts as long as the process.
 */
static void *allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block) {
        abort();
    }

    return block;
}

int wmain(int argc, wchar_t **wide_argv) {
    char **argv = allocate((size_t)argc + 1, sizeof *argv);

    for (int i = 0; i < argc; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide_argv[i], -1, NULL, 0, NULL, NULL);

        argv[i] = allocate((size_t)size, 1);
        WideCharToMultiByte(CP_UTF8, 0, wide_argv[i], -1, argv[i], size, NULL, NULL);
    }

    set_up_output();
    return main(argc, argv, _environ);
}
