/* The latest lines of the log, kept for the console. Each is also passed on to the previous log
 * hook. */
#ifndef DUNLIN_DEBUG_JOURNAL_H
#define DUNLIN_DEBUG_JOURNAL_H

#include "core/log_sink.h"
#include "platform/thread.h"

enum {
    DN_JOURNAL_LINES = 200
};

typedef struct dn_journal_line {
    dn_log_level level;
    bool is_echo; /* of what was typed */
    char text[400];
} dn_journal_line;

typedef struct dn_journal {
    dn_log_sink next;
    dn_monitor *lock; /* any thread may log */
    uint64_t count;   /* of lines so far */
    dn_journal_line lines[DN_JOURNAL_LINES];
} dn_journal;

/* Call both while no other thread logs. One that was never opened may be closed. */
void dn_journal_open(dn_journal *journal);
void dn_journal_close(dn_journal *journal);

/* Adds a line that is not for the log. */
void dn_journal_add(dn_journal *journal, dn_log_level level, bool is_echo, const char *text);

/* Copies the first line that is still held from number `*next` on, and moves past it. */
bool dn_journal_read(dn_journal *journal, uint64_t *next, dn_journal_line *line);

#endif
