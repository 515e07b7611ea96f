/* The narrow calls take UTF-8 here, because each test program has a game's manifest. */
#include "support/test.h"

#include "core/path.h"

#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* There is no fork, so a child is this program again. These tell it what to call, and where. */
static const char call_variable[] = "DUNLIN_TEST_CALL";
static const char folder_variable[] = "DUNLIN_TEST_FOLDER";

void test_set_variable(const char *name, const char *value) {
    assert_int_equal(_putenv_s(name, value ? value : ""), 0);
}

void test_use_decimal_comma(void) {
    assert_non_null(setlocale(LC_ALL, "German"));
    assert_string_equal(localeconv()->decimal_point, ",");
}

static test_process start(char *command, const char *folder, STARTUPINFOA *streams) {
    PROCESS_INFORMATION child;
    streams->cb = sizeof *streams;

    assert_true(CreateProcessA(NULL, command, NULL, NULL, streams->dwFlags != 0, 0, NULL, folder,
                               streams, &child));
    CloseHandle(child.hThread);
    return (test_process)child.hProcess;
}

/* A function is named by its distance from this one, which is the same in every process. */
test_process test_start(int (*run)(int value), int value) {
    char call[64];
    snprintf(call, sizeof call, "%" PRIdPTR " %d", (intptr_t)run - (intptr_t)test_start, value);

    test_set_variable(folder_variable, test_folder());
    test_set_variable(call_variable, call);
    test_process child = start(GetCommandLineA(), NULL, &(STARTUPINFOA){0});

    test_set_variable(call_variable, NULL);
    test_set_variable(folder_variable, NULL);
    return child;
}

void test_run_if_child(void) {
    char *call = getenv(call_variable);
    if (call) {
        int (*run)(int) = (int (*)(int))((intptr_t)test_start + strtoll(call, &call, 10));
        _exit(run((int)strtol(call, NULL, 10)));
    }
}

int test_wait(test_process process) {
    DWORD status = 0;

    WaitForSingleObject((HANDLE)process, INFINITE);
    assert_true(GetExitCodeProcess((HANDLE)process, &status));
    CloseHandle((HANDLE)process);
    return (int)status;
}

void test_kill(test_process process) {
    TerminateProcess((HANDLE)process, TEST_KILLED);
}

void test_die(void) {
    test_kill((test_process)GetCurrentProcess());
}

int test_run_program(const char *folder, const char *program, const char *arguments,
                     const char *output) {
    char command[4096];
    snprintf(command, sizeof command, "\"%s/bin/%s.exe\" %s", BUILD_DIR, program, arguments);

    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    HANDLE file = CreateFileA(output, GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS, 0, NULL);
    STARTUPINFOA streams = {.dwFlags = STARTF_USESTDHANDLES, .hStdOutput = file, .hStdError = file};
    int status = test_wait(start(command, folder, &streams));

    CloseHandle(file);
    return status;
}

/* Wine starts a program of the system beneath it, but cannot wait for one. */
bool test_run_shell(const char *line) {
    const char *status = test_path(".status");
    char script[4096];

    /* Without `exec` the shell would read on afterwards, perhaps into the next call's script. */
    snprintf(script, sizeof script, "(%s)\necho $? >.status.part\nexec mv .status.part .status\n",
             line);
    test_write(".sh", script);
    remove(status);
    CloseHandle((HANDLE)start((char[]){"/bin/sh .sh"}, test_folder(), &(STARTUPINFOA){0}));

    while (GetFileAttributesA(status) == INVALID_FILE_ATTRIBUTES) {
        Sleep(5);
    }

    return strcmp(test_read(status), "0\n") == 0;
}

void test_make_scratch_folder(char *path, size_t size) {
    if (getenv(folder_variable)) {
        snprintf(path, size, "%s", getenv(folder_variable));
        return;
    }

    char given[MAX_PATH];
    char temporary[DN_PATH_SIZE];
    assert_true(GetTempPathA(sizeof given, given) && dn_path_normalize(given, temporary));

    for (int attempt = 0;; attempt++) {
        snprintf(path, size, "%.200s/dunlin-test-%lu-%d", temporary, GetCurrentProcessId(),
                 attempt);
        if (CreateDirectoryA(path, NULL)) {
            return;
        }

        assert_int_equal(GetLastError(), ERROR_ALREADY_EXISTS);
    }
}

void test_make_folder(const char *path) {
    CreateDirectoryA(path, NULL);
}
