#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): POSIX names it
#endif

#include "process.h"

#include "dunlin/log.h"
#include "platform/system.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

enum {
    PATIENCE = 2, /* seconds for which a program that is asked to end is left to do so */
    NOT_STARTED = 127,
};

static const volatile dn_process *followers[2];
static volatile sig_atomic_t is_asked_to_end;

static _Noreturn void become(const char *const *words, FILE *output) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif

    if (output) {
        dup2(fileno(output), STDOUT_FILENO);
        dup2(fileno(output), STDERR_FILENO);
    }

    execvp(words[0], (char *const *)words);
    dn_log(DN_LOG_ERROR, "cannot start %s: %s", words[0], strerror(errno));
    _exit(NOT_STARTED);
}

bool dn_process_start(dn_process *process, const char *const *words, FILE *output) {
    fflush(NULL);
    pid_t id = fork();
    if (id == 0) {
        become(words, output);
    }

    *process = (dn_process){.handle = id > 0 ? id : 0, .status = NOT_STARTED};
    return id > 0 || dn_fail("cannot start %s: %s", words[0], strerror(errno));
}

bool dn_process_poll(dn_process *process, bool waits) {
    int status = 0;

    if (process->handle && waitpid((pid_t)process->handle, &status, waits ? 0 : WNOHANG) != 0) {
        *process = (dn_process){.status = WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE,
                                .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0};
    }

    return process->handle == 0;
}

static void send_signal(const volatile dn_process *process, int number) {
    pid_t id = (pid_t)process->handle;

    if (id > 0) {
        kill(id, number);
    }
}

void dn_process_stop(dn_process *process) {
    double deadline = dn_clock() + PATIENCE;

    send_signal(process, SIGTERM);
    while (!dn_process_poll(process, false) && dn_clock() < deadline) {
        dn_sleep(0.01);
    }

    send_signal(process, SIGKILL);
    dn_process_poll(process, true);
}

bool dn_process_is_held(const dn_process *process) {
    char line[256];
    bool is_held = false;

    snprintf(line, sizeof line, "/proc/%ld/status", (long)process->handle);
    FILE *status = fopen(line, "r");

    while (status && !is_held && fgets(line, sizeof line, status)) {
        is_held = strstr(line, "State:\tT") || (strstr(line, "TracerPid:") && !strstr(line, "\t0"));
    }

    if (status) {
        fclose(status);
    }

    return is_held;
}

/* SDL turns these signals into an event, which a game in an endless loop never sees. */
static void pass_signal(int number) {
    static time_t first_asked;
    int saved_errno = errno;

    first_asked = is_asked_to_end ? first_asked : time(NULL);
    is_asked_to_end = true;

    for (size_t i = 0; i < DN_COUNT_OF(followers); i++) {
        send_signal(followers[i], time(NULL) - first_asked < PATIENCE ? number : SIGKILL);
    }

    errno = saved_errno;
}

/* Unlike SIG_IGN, it is not inherited. */
static void ignore_signal(int number) {
    (void)number;
}

static void handle(int number, void (*handler)(int)) {
    struct sigaction action;

    if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
        action.sa_handler = handler;
        action.sa_flags = SA_RESTART;
        sigaction(number, &action, NULL);
    }
}

void dn_process_pass_signals(const dn_process *first, const dn_process *second,
                             bool ignores_interrupts) {
    followers[0] = first;
    followers[1] = second;

    handle(SIGINT, ignores_interrupts ? ignore_signal : pass_signal);
    handle(SIGTERM, pass_signal);
    handle(SIGHUP, pass_signal);
}

bool dn_process_is_asked_to_end(void) {
    return is_asked_to_end;
}

void dn_process_exit_like(const dn_process *process) {
    if (process->signal != 0) {
        signal(process->signal, SIG_DFL);
        raise(process->signal);
    }

    exit(process->status);
}
