#include "dunlin/log.h"

#include "core/log_sink.h"
#include "core/refuse.h"
#include "core/repeats.h"
#include "dunlin/memory.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

/* Errors and short messages use fixed buffers, so that running out of memory can still be reported.
 */
enum {
    MESSAGE_SIZE = 2048
};

static _Thread_local char last_error[MESSAGE_SIZE];
static dn_log_fn *log_hook;
static void *log_user;
static FILE *log_copy;
static atomic_size_t bytes_copied;

void dn_log_set_hook(dn_log_fn *hook, void *user) {
    log_hook = hook;
    log_user = user;
}

dn_log_sink dn_log_current_sink(void) {
    return (dn_log_sink){log_hook, log_user};
}

static const char *level_prefix(dn_log_level level) {
    switch (level) {
    case DN_LOG_ERROR:
        return "error: ";
    case DN_LOG_WARNING:
        return "warning: ";
    default:
        return "";
    }
}

/* In one piece if it fits. MinGW's fprintf writes single bytes, which splits UTF-8 on a console. */
static void print_line(const char *prefix, const char *text) {
    char line[MESSAGE_SIZE];

    if (snprintf(line, sizeof line, "%s%s\n", prefix, text) < MESSAGE_SIZE) {
        fputs(line, stderr);
    } else {
        fprintf(stderr, "%s%s\n", prefix, text);
    }
}

void dn_log_to(dn_log_sink sink, dn_log_level level, const char *text) {
    if (sink.hook) {
        sink.hook(&(dn_log_entry){.level = level, .text = text, .user = sink.user});
    } else {
        print_line(level_prefix(level), text);
    }
}

void dn_log_copy_to(FILE *file) {
    FILE *last = log_copy;

    log_copy = file;
    bytes_copied = 0;

    if (last) {
        fclose(last);
    }
}

static void copy_message(dn_log_level level, const char *text) {
    if (!log_copy || bytes_copied >= DN_LOG_COPY_LIMIT) {
        return;
    }

    int size = fprintf(log_copy, "%s%s\n", level_prefix(level), text);
    bytes_copied += size > 0 ? (size_t)size : 0;

    if (bytes_copied >= DN_LOG_COPY_LIMIT) {
        fputs("The rest of this run's log is left out.\n", log_copy);
    }

    fflush(log_copy);
}

void dn_log(dn_log_level level, const char *format, ...) {
    char text[MESSAGE_SIZE];
    va_list values;

    va_start(values, format);
    int length = vsnprintf(text, sizeof text, format, values);
    va_end(values);

    char *longer = length >= MESSAGE_SIZE ? dn_alloc((size_t)length + 1) : NULL;
    if (longer) {
        va_start(values, format);
        vsnprintf(longer, (size_t)length + 1, format, values);
        va_end(values);
    }

    copy_message(level, longer ? longer : text);
    dn_log_to(dn_log_current_sink(), level, longer ? longer : text);
    dn_free(longer);
}

const char *dn_error(void) {
    return last_error;
}

void dn_log_error(void) {
    dn_log(DN_LOG_ERROR, "%s", last_error);
}

/* Builds the message apart, because the values may point into the previous one. */
DN_PRINTF(1, 0) static void set_error(const char *format, va_list values, const char *cause) {
    char text[MESSAGE_SIZE];
    vsnprintf(text, sizeof text, format, values);

    size_t length = strlen(text);
    if (cause) {
        snprintf(text + length, sizeof text - length, ": %.*s", MESSAGE_SIZE - 3, cause);
    }

    memcpy(last_error, text, strlen(text) + 1);
}

bool dn_fail(const char *format, ...) {
    va_list values;

    va_start(values, format);
    set_error(format, values, NULL);
    va_end(values);

    return false;
}

bool dn_fail_in(const char *format, ...) {
    va_list values;

    va_start(values, format);
    set_error(format, values, last_error);
    va_end(values);

    return false;
}

bool dn_refuse(const char *call, const char *format, ...) {
    va_list values;

    va_start(values, format);
    set_error(format, values, NULL);
    va_end(values);

    return dn_refuse_with_error(call);
}

bool dn_refuse_with_error(const char *call) {
    dn_fail_in("%s", call);
    dn_repeats_log(last_error);
    return false;
}
