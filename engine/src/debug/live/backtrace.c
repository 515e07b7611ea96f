#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr
#endif

#include "debug/live/backtrace.h"

#include <stdio.h>

#ifdef __GLIBC__
#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    FRAMES_SEARCHED = 64,
    CALLS_SHOWN = 6,
    FAULTING_FRAME = 2, /* below the handler's and the kernel's */
    ADDRESS_SIZE = 20,
    HANDLER_STACK = 1 << 17,
};

static const dn_code *traced;

/* Returns how many there are. Each is an offset in the code's file. */
static int find_calls(void *const *frames, int frame_count, char calls[][ADDRESS_SIZE]) {
    int count = 0;

    for (int i = FAULTING_FRAME; i < frame_count && count < CALLS_SHOWN; i++) {
        Dl_info place;

        /* The others are where a call returns to, which may be on the next line. */
        const char *at = (const char *)frames[i] - (i > FAULTING_FRAME);
        if (dladdr(at, &place) && strcmp(place.dli_fname, traced->path) == 0) {
            snprintf(calls[count++], ADDRESS_SIZE, "%tx", at - (const char *)place.dli_fbase);
        }
    }

    return count;
}

/* Unlike fork, posix_spawn takes none of the allocator's locks, which the crash may hold. */
static void print_lines(char calls[][ADDRESS_SIZE], int count) {
    enum {
        OPTIONS = 4
    };

    const char *words[OPTIONS + CALLS_SHOWN + 1] = {"addr2line", "-Cfip", "-e", traced->path};
    pid_t child;

    for (int i = 0; i < count; i++) {
        words[OPTIONS + i] = calls[i];
    }

    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (posix_spawnp(&child, words[0], NULL, NULL, (char *const *)words, environ) == 0) {
        waitpid(child, NULL, 0);
    }
}

static void trace(int number) {
    void *frames[FRAMES_SEARCHED];
    char calls[CALLS_SHOWN][ADDRESS_SIZE];
    int count = find_calls(frames, backtrace(frames, FRAMES_SEARCHED), calls);

    fprintf(stderr, "error: %s%s\n", strsignal(number), count > 0 ? ", in:" : "");
    if (count > 0) {
        print_lines(calls, count);
    }

    raise(number);
}

void dn_trace_crashes(const dn_code *code) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    static char room[HANDLER_STACK]; /* for when the stack has overflowed */
    struct sigaction action = {.sa_handler = trace, .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND)};
    struct sigaction earlier;
    stack_t stack;
    void *frame;

    /* The first call loads the unwinder, which allocates. */
    backtrace(&frame, 1);
    traced = code;

    if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags == SS_DISABLE) {
        sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, NULL);
    }

    for (size_t i = 0; i < DN_COUNT_OF(fatal); i++) {
        if (sigaction(fatal[i], NULL, &earlier) == 0 && earlier.sa_handler == SIG_DFL) {
            sigaction(fatal[i], &action, NULL);
        }
    }
}
#else
void dn_trace_crashes(const dn_code *code) {
    (void)code;
}
#endif
