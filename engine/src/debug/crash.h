/* Saying, as a game crashes on a NULL pointer, which entity's name it had looked for in vain. The
 * crash then goes on as it would have, to a debugger, a sanitizer or a core dump. */
#ifndef DUNLIN_DEBUG_CRASH_H
#define DUNLIN_DEBUG_CRASH_H

/* These do nothing except on Linux. */
void dn_explain_crashes(void);
void dn_stop_explaining_crashes(void);

#endif
