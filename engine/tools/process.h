/* Starting other programs, in process_posix.c and process_windows.c. */
#ifndef DUNLIN_TOOLS_PROCESS_H
#define DUNLIN_TOOLS_PROCESS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct dn_process {
    intptr_t handle; /* zero once it has ended */
    int status;      /* then its exit status */
    int signal;      /* or what killed it */
} dn_process;

/* `words` ends in NULL. Both of its streams go to `output`, or with NULL, where this program's do.
 */
bool dn_process_start(dn_process *process, const char *const *words, FILE *output);

/* Returns whether it has ended, which with `waits` it has. */
bool dn_process_poll(dn_process *process, bool waits);

/* Asks it to end, makes it if it does not, and waits. */
void dn_process_stop(dn_process *process);

/* Whether a debugger has it, or it has been suspended. Only Linux can tell. */
bool dn_process_is_held(const dn_process *process);

/* From now on, a signal to end this program is passed to the two processes, and noted. With
 * `ignores_interrupts`, Ctrl+C is left to them. */
void dn_process_pass_signals(const dn_process *first, const dn_process *second,
                             bool ignores_interrupts);
bool dn_process_is_asked_to_end(void);

/* Ends this program as that one ended. */
_Noreturn void dn_process_exit_like(const dn_process *process);

#endif
