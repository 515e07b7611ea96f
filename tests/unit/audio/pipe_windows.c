#include "studio.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

int studio_open_file(const char *path) {
    return open(path, O_RDONLY | O_BINARY);
}

int studio_open_pipe(void) {
    static int count;
    char path[64];
    snprintf(path, sizeof path, "\\\\.\\pipe\\dunlin-%lu-%d", GetCurrentProcessId(), count++);

    HANDLE pipe = CreateNamedPipeA(path, PIPE_ACCESS_INBOUND, 0, 1, 4096, 4096, 0, NULL);
    assert_true(pipe != INVALID_HANDLE_VALUE);

    /* SDL reads both into one buffer, so they must be the same. As a delay, the path is zero. */
    test_set_variable("SDL_DISKAUDIOFILE", path);
    test_set_variable("SDL_DISKAUDIODELAY", path);
    return _open_osfhandle((intptr_t)pipe, O_RDONLY | O_BINARY);
}
