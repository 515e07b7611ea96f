#include "app/report.h"

#include "core/log_sink.h"
#include "core/string.h"
#include "data/disk.h"
#include "data/file.h"
#include "dunlin/memory.h"
#include "platform/system.h"

#include <string.h>
#include <time.h>

static bool find_log(const dn_flags *flags, const char *game, char path[DN_PATH_SIZE]) {
    char folder[DN_PATH_SIZE];

    return dn_program_console.is_optional && !flags->check &&
           dn_flags_user_folder(flags, game, folder) && folder[0] &&
           dn_path_join(folder, "log.txt", path);
}

/* Runs add to one file, so that two copies of a game can share it, until it is large. */
static FILE *open_log(const char *path) {
    char previous[DN_PATH_SIZE];
    uint64_t size = 0;

    if (dn_disk_inspect(path, &size) == DN_DISK_ABSENT) {
        dn_file_write(path, "", 0);
    } else if (size >= DN_LOG_COPY_LIMIT && dn_path_beside(path, "log.previous.txt", previous)) {
        dn_disk_rename(path, previous);
    }

    return dn_disk_open(path, "a");
}

void dn_report_open_log(const dn_flags *flags, const char *game) {
    char path[DN_PATH_SIZE];
    FILE *file = find_log(flags, game, path) ? open_log(path) : NULL;
    if (!file) {
        return;
    }

    time_t now = time(NULL);
    char date[32] = "";

    strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S", localtime(&now));
    fprintf(file, "%s: %s started, on Dunlin %d.%d.%d\n", date, game, DN_VERSION_MAJOR,
            DN_VERSION_MINOR, DN_VERSION_PATCH);
    fflush(file);
    dn_log_copy_to(file);
}

/* `log` may be NULL. */
static void show_failure(const char *game, const char *cause, const char *log) {
    char *text = dn_string_format("%s could not start.\n\n%s%s%s", game, cause,
                                  log ? "\n\nIts log is " : "", log ? log : "");
    dn_show_error(game, text);
    dn_free(text);
}

void dn_report_failed_start(const dn_flags *flags, const char *game, const char *cause) {
    char path[DN_PATH_SIZE];

    if (dn_program_console.is_optional && !flags->headless && !flags->script) {
        show_failure(game, cause,
                     find_log(flags, game, path) && dn_file_exists(path) ? path : NULL);
    }
}

/* Whoever typed them into a console has seen the message. A shortcut's flags may be wrong too. */
void dn_report_wrong_flags(const char *game, int argc, char **argv) {
    bool is_unseen = dn_program_console.is_absent;

    /* Parsing stopped at the fault, perhaps before these. */
    for (int i = 1; i < argc; i++) {
        is_unseen = is_unseen && strcmp(argv[i], "--headless") != 0 &&
                    strcmp(argv[i], "--check") != 0 && !strstr(argv[i], "--script");
    }

    if (is_unseen) {
        show_failure(game, dn_error(), NULL);
    }
}
