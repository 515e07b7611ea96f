#include "process.h"

#include "core/array.h"
#include "dunlin/log.h"

#include <io.h>
#include <stdlib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum {
    LONGEST_COMMAND = 32768
};

/* As the C runtime reads it: backslashes are doubled only before a quote. */
static void add_quoted(char **line, const char *word) {
    size_t backslashes = 0;

    arrput(*line, '"');
    for (const char *at = word;; at++) {
        for (size_t i = 0; (*at == '"' || !*at) && i < backslashes + (*at == '"'); i++) {
            arrput(*line, '\\');
        }

        if (!*at) {
            break;
        }

        backslashes = *at == '\\' ? backslashes + 1 : 0;
        arrput(*line, *at);
    }

    arrput(*line, '"');
    arrput(*line, ' ');
}

static HANDLE handle_of(FILE *stream) {
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream));

    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle;
}

bool dn_process_start(dn_process *process, const char *const *words, FILE *output) {
    static wchar_t command[LONGEST_COMMAND];
    char *line = NULL;

    for (const char *const *word = words; *word; word++) {
        add_quoted(&line, *word);
    }

    arrput(line, '\0');
    bool fits = MultiByteToWideChar(CP_UTF8, 0, line, -1, command, LONGEST_COMMAND) > 0;
    arrfree(line);

    PROCESS_INFORMATION started;
    STARTUPINFOW streams = {.cb = sizeof streams,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = handle_of(stdin),
                            .hStdOutput = handle_of(output ? output : stdout),
                            .hStdError = handle_of(output ? output : stderr)};

    fflush(NULL);
    *process = (dn_process){.status = EXIT_FAILURE};
    if (!fits ||
        !CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &streams, &started)) {
        return dn_fail("cannot start %s: error %lu", words[0], GetLastError());
    }

    CloseHandle(started.hThread);
    process->handle = (intptr_t)started.hProcess;
    return true;
}

bool dn_process_poll(dn_process *process, bool waits) {
    HANDLE handle = (HANDLE)process->handle;
    DWORD status = EXIT_FAILURE;

    if (handle && WaitForSingleObject(handle, waits ? INFINITE : 0) != WAIT_TIMEOUT) {
        GetExitCodeProcess(handle, &status);
        CloseHandle(handle);
        *process = (dn_process){.status = (int)status};
    }

    return process->handle == 0;
}

void dn_process_stop(dn_process *process) {
    if (process->handle) {
        TerminateProcess((HANDLE)process->handle, EXIT_SUCCESS);
        dn_process_poll(process, true);
    }
}

/* Ctrl+C already ends every process of the console. */
void dn_process_pass_signals(const dn_process *first, const dn_process *second,
                             bool ignores_interrupts) {
    (void)first;
    (void)second;
    SetConsoleCtrlHandler(NULL, ignores_interrupts);
}

bool dn_process_is_held(const dn_process *process) {
    (void)process;
    return false;
}

bool dn_process_is_asked_to_end(void) {
    return false;
}

void dn_process_exit_like(const dn_process *process) {
    exit(process->status);
}
