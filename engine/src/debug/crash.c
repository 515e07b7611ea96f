#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): POSIX names it
#endif

#include "debug/crash.h"

#ifdef __linux__
#include "dunlin/log.h"
#include "ecs/missed_name.h"

#include <signal.h>
#include <stdio.h>

enum {
    NEAR_NULL = 65536 /* a member's offset from a NULL pointer */
};

static struct sigaction earlier;

/* On return the instruction faults again, and the earlier handler has it. */
static void explain(int number, siginfo_t *info, void *context) {
    (void)context;
    sigaction(number, &earlier, NULL);

    if (info->si_code <= 0) {
        raise(number); /* it was sent, so there is no such instruction */
    } else if ((uintptr_t)info->si_addr < NEAR_NULL && dn_blame_missed_name()) {
        fprintf(stderr, "error: %s; correct the name, or test for NULL\n", dn_error());
    }
}

static bool is_explaining(void) {
    struct sigaction now;
    return sigaction(SIGSEGV, NULL, &now) == 0 && now.sa_sigaction == explain;
}

void dn_explain_crashes(void) {
    struct sigaction action = {0};

    /* A sanitizer's handler has a stack of its own, for overflows; this one keeps to that. */
    if (!is_explaining() && sigaction(SIGSEGV, NULL, &earlier) == 0) {
        action.sa_sigaction = explain;
        action.sa_flags = earlier.sa_flags | SA_SIGINFO;
        sigaction(SIGSEGV, &action, NULL);
    }
}

void dn_stop_explaining_crashes(void) {
    if (is_explaining()) {
        sigaction(SIGSEGV, &earlier, NULL);
    }
}
#else
void dn_explain_crashes(void) {
}

void dn_stop_explaining_crashes(void) {
}
#endif
