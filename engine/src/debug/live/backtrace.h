/* Saying where a game crashed. */
#ifndef DUNLIN_DEBUG_LIVE_BACKTRACE_H
#define DUNLIN_DEBUG_LIVE_BACKTRACE_H

#include "debug/live/code.h"

/* From now on, a fatal signal prints the calls within `code` that led to it, with their files and
 * lines. One that has a handler, such as a sanitizer's, is left to that. */
void dn_trace_crashes(const dn_code *code);

#endif
