/* Refusing misuse of the API, in every kind of build. */
#ifndef DUNLIN_CORE_REFUSE_H
#define DUNLIN_CORE_REFUSE_H

#include "dunlin/log.h"

/* Sets dn_error to "call: message", logs it unless it is a repeat (core/repeats.h), and returns
 * false. */
bool dn_refuse(const char *call, const char *format, ...) DN_PRINTF(2, 3);

/* The same, with dn_error as the message. */
bool dn_refuse_with_error(const char *call);

/* As dn_refuse, naming the function that it is written in. */
#define DN_REFUSE(...) (dn_refuse(__func__, __VA_ARGS__), dn_false())

/* Lets the compiler and the analyser see that a refusal is false. */
static inline bool dn_false(void) {
    return false;
}

/* Logs dn_error as an error. */
void dn_log_error(void);

#endif
