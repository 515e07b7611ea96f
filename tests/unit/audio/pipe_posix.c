#include "studio.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>

int studio_open_file(const char *path) {
    return open(path, O_RDONLY);
}

int studio_open_pipe(void) {
    const char *path = test_path("output.raw");
    remove(path);
    assert_int_equal(mkfifo(path, 0600), 0);

    int pipe = open(path, O_RDONLY | O_NONBLOCK);
    assert_true(fcntl(pipe, F_SETPIPE_SZ, 4096) > 0);
    fcntl(pipe, F_SETFL, 0);
    signal(SIGPIPE, SIG_IGN);

    test_set_variable("SDL_DISKAUDIOFILE", path);
    test_set_variable("SDL_DISKAUDIODELAY", "0");
    return pipe;
}
