/* Where the log goes, for code that listens in and passes messages on. */
#ifndef DUNLIN_CORE_LOG_SINK_H
#define DUNLIN_CORE_LOG_SINK_H

#include "dunlin/log.h"

#include <stdio.h>

enum {
    DN_LOG_COPY_LIMIT = 1 << 20
};

typedef struct dn_log_sink {
    dn_log_fn *hook; /* NULL is standard error */
    void *user;
} dn_log_sink;

dn_log_sink dn_log_current_sink(void);
void dn_log_to(dn_log_sink sink, dn_log_level level, const char *text);

/* Also writes each message to `file` at once, whatever the hook, up to DN_LOG_COPY_LIMIT bytes. The
 * next call, which may pass NULL, closes it. Call it before other threads use Dunlin. */
void dn_log_copy_to(FILE *file);

#endif
