#include "launch.h"

#include <stdio.h>
#include <string.h>

enum {
    TEXT_SIZE = 16384,
    PATIENCE_MILLISECONDS = 120000
};

static char text[TEXT_SIZE];
static SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};

HANDLE launch(const char *program, const char *arguments, HANDLE output) {
    char command[4096];
    snprintf(command, sizeof command, "\"%s\" %s", program, arguments);

    PROCESS_INFORMATION child;
    STARTUPINFOA streams = {.cb = sizeof streams,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdOutput = output,
                            .hStdError = output};

    BOOL started =
        CreateProcessA(NULL, command, NULL, NULL, output != NULL, 0, NULL, NULL, &streams, &child);

    assert_int_equal(started ? 0 : GetLastError(), 0);
    CloseHandle(child.hThread);
    return child.hProcess;
}

/* One that is stuck, as behind a message box, is killed. */
static int wait_for(HANDLE process) {
    if (WaitForSingleObject(process, PATIENCE_MILLISECONDS) == WAIT_TIMEOUT) {
        test_kill((test_process)process);
    }

    return test_wait((test_process)process);
}

int run_into_pipe(const char *program, const char *arguments, const char **printed) {
    HANDLE ours;
    HANDLE theirs;
    assert_true(CreatePipe(&ours, &theirs, &inherited, TEXT_SIZE));

    int status = wait_for(launch(program, arguments, theirs));
    size_t size = 0;
    CloseHandle(theirs);

    for (DWORD count; ReadFile(ours, text + size, TEXT_SIZE - 1 - size, &count, NULL) && count;) {
        size += count;
    }

    CloseHandle(ours);
    text[size] = '\0';
    *printed = text;
    return status;
}

int run_into_file(const char *program, const char *arguments, const char **printed) {
    const char *path = test_path("printed.txt");
    HANDLE file = CreateFileA(path, GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS, 0, NULL);
    int status = wait_for(launch(program, arguments, file));

    CloseHandle(file);
    *printed = test_read(path);
    return status;
}

int run_in_console(const char *program, const char *arguments, const char **printed) {
    FreeConsole();
    assert_true(AllocConsole());

    UINT code_page = GetConsoleOutputCP();
    int status = wait_for(launch(program, arguments, NULL));
    assert_int_equal(GetConsoleOutputCP(), code_page);

    wchar_t cells[TEXT_SIZE / 4] = L"";
    DWORD count = 0;
    HANDLE screen = CreateFileA("CONOUT$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_WRITE, NULL,
                                OPEN_EXISTING, 0, NULL);

    assert_true(
        ReadConsoleOutputCharacterW(screen, cells, DN_COUNT_OF(cells) - 1, (COORD){0}, &count));
    WideCharToMultiByte(CP_UTF8, 0, cells, -1, text, TEXT_SIZE, NULL, NULL);
    CloseHandle(screen);
    FreeConsole();

    *printed = text;
    return status;
}

HWND await_window(HANDLE process, const char *class_name) {
    while (WaitForSingleObject(process, 20) == WAIT_TIMEOUT) {
        for (HWND window = NULL; (window = FindWindowExA(NULL, window, class_name, NULL));) {
            DWORD owner = 0;
            GetWindowThreadProcessId(window, &owner);

            if (owner == GetProcessId(process) && IsWindowVisible(window)) {
                return window;
            }
        }
    }

    return NULL;
}

static BOOL CALLBACK append_text(HWND window, LPARAM unused) {
    size_t used = strlen(text);
    wchar_t wide[TEXT_SIZE / 8] = L"";
    (void)unused;

    SendMessageW(window, WM_GETTEXT, DN_COUNT_OF(wide), (LPARAM)wide);
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text + used, TEXT_SIZE - used, NULL, NULL) > 0;
}

const char *text_in(HWND window) {
    text[0] = '\0';
    EnumChildWindows(window, append_text, 0);
    return text;
}

int close_and_wait(HWND window, HANDLE process) {
    PostMessageW(window, WM_CLOSE, 0, 0);
    return wait_for(process);
}
