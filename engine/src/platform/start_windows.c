/* Where a game starts on Windows. dunlin_add_game links with -municode, so the C library calls
 * wmain, which gives the game's own main what it has on other systems: arguments in UTF-8, and
 * standard streams that reach the console that started it. */
#include "platform/system.h"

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

/* A stream that was sent to a pipe or a file stays as it is. */
static void join_parents_console(void) {
    if (!AttachConsole(ATTACH_PARENT_PROCESS)) {
        return;
    }

    FILE *streams[] = {stdout, stderr};
    for (size_t i = 0; i < DN_COUNT_OF(streams); i++) {
        if (leads_nowhere(streams[i])) {
            (void)freopen("CONOUT$", "w", streams[i]);
        }
    }
}

static void restore_code_page(void) {
    fflush(NULL);
    SetConsoleOutputCP(shell_code_page);
}

static void set_up_output(void) {
    if (!is_console_program()) {
        join_parents_console();
        dn_program_console = (dn_console){.is_optional = true, .is_absent = leads_nowhere(stderr)};
    }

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
