/* `dunlin run`: starts a game, and builds it again whenever a source is saved. The game's side, and
 * the files through which the two speak, are in debug/live/session.h. */
#include "project.h"
#include "tools.h"

#include "app/flags.h"
#include "core/array.h"
#include "core/string.h"
#include "core/utf8.h"
#include "data/disk.h"
#include "data/file.h"
#include "data/folder.h"
#include "debug/live/session.h"
#include "dunlin/log.h"
#include "platform/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    ERRORS_SHOWN = 4,
    LONGEST_ERROR = 300, /* in bytes; the terminal has all of it */
    STALL_SECONDS = 5,
};

static const double poll_seconds = 0.04;

typedef struct session {
    dn_project project;
    char folder[DN_PATH_SIZE];
    char **flags;
    int flag_count;
    const char *debugger; /* may be NULL */

    dn_process game;
    dn_disk_stamp program_stamp, code_stamp; /* of what the game was last given */
    int builds;                              /* that gave new code */
    bool awaits_save;                        /* the game is gone, but is to come back */

    dn_disk_stamp pulse;
    double silence;        /* seconds of watching since that changed */
    bool has_missed_build; /* there has been one in that time */
} session;

static bool has_changed(const char *path, const dn_disk_stamp *known) {
    dn_disk_stamp stamp = dn_disk_stamp_of(path);
    return memcmp(&stamp, known, sizeof stamp) != 0;
}

/* In one step, as dn_file_write does, but without its wait for the disk. */
static bool put_file(const session *run, const char *name, const void *bytes, size_t size) {
    char draft[DN_PATH_SIZE];
    char path[DN_PATH_SIZE];
    if (!dn_path_join(run->folder, "draft", draft) || !dn_path_join(run->folder, name, path)) {
        return false;
    }

    FILE *file = dn_disk_open(draft, "wb");
    bool written = file && fwrite(bytes, 1, size, file) == size;

    return (file && fclose(file) == 0 && written && dn_disk_rename(draft, path)) ||
           dn_fail("%s: cannot write: %s", path, strerror(errno));
}

static bool post_news(const session *run, const char *notice) {
    char *news = dn_string_format("code-%d.so\n%s", run->builds, notice);
    bool posted = put_file(run, DN_SESSION_NEWS, news, strlen(news));

    dn_free(news);
    return posted;
}

/* The game loads a copy, since the next build writes over the file. */
static bool post_code(session *run) {
    char name[32];
    size_t size;

    run->code_stamp = dn_disk_stamp_of(run->project.code);
    snprintf(name, sizeof name, "code-%d.so", ++run->builds);

    uint8_t *bytes = dn_file_read(run->project.code, &size);
    bool posted = bytes && put_file(run, name, bytes, size) && post_news(run, "");

    dn_free(bytes);
    return posted;
}

static bool start_game(session *run) {
    const dn_project *project = &run->project;
    const char **words = NULL;

    if (run->debugger) {
        arrput(words, run->debugger);
        arrput(words, strstr(dn_path_file_name(run->debugger), "lldb") ? "--" : "--args");
    }

    arrput(words, project->program);
    if (project->code[0]) {
        arrput(words, run->folder);
        arrput(words, project->game);
    }

    arrappend(words, run->flags, (size_t)run->flag_count);
    arrput(words, NULL);

    run->program_stamp = dn_disk_stamp_of(project->program);
    run->awaits_save = false;
    run->silence = 0;
    run->has_missed_build = false;
    bool started =
        (!project->code[0] || post_code(run)) && dn_process_start(&run->game, words, NULL);

    arrfree(words);
    return started;
}

static bool tells_of_error(const char *line, const char *folder) {
    /* These only say that another program failed. */
    if (strstr(line, "ninja: error: rebuilding") || strstr(line, "ld returned 1 exit status")) {
        return false;
    }

    return strstr(line, ": error: ") || strstr(line, ": fatal error: ") ||
           strstr(line, "multiple definition") || strstr(line, "/ld: cannot ") ||
           strstr(line, "CMake Error") ||
           (dn_path_within(folder, line) && strstr(line, "in expansion of macro"));
}

/* Returns a notice of the first errors in a build's output, for dn_free. It cuts up `output`. */
static char *summarize_errors(char *output, const char *folder) {
    char *notice = dn_string_copy("The code did not compile. Fix and save to try again.");
    int count = 0;
    bool awaits_cause = false; /* CMake gives it below the place, indented */

    for (char *line = strtok(output, "\r\n"); line && count < ERRORS_SHOWN;
         line = strtok(NULL, "\r\n")) {
        bool is_cause = awaits_cause && line[0] == ' ';

        awaits_cause = is_cause || strstr(line, "CMake Error");
        if (!is_cause && !tells_of_error(line, folder)) {
            continue;
        }

        /* The name of the warning's option is only noise on the screen. */
        char *option = strstr(line, " [-W");
        if (option) {
            *option = '\0';
        }

        const char *within = dn_path_within(folder, line);
        char error[LONGEST_ERROR];
        dn_utf8_copy(error, sizeof error, within ? within : line);

        char *longer = dn_string_format("%s\n%s", notice, error);
        dn_free(notice);
        notice = longer;
        count++;
    }

    return notice;
}

static void report_build(const session *run, const char *log, bool succeeded) {
    size_t size;
    char *output = (char *)dn_file_read(log, &size);

    if (output && (!succeeded || strstr(output, "warning"))) {
        fputs(output, stderr);
    }

    if (output && !succeeded) {
        char *notice = summarize_errors(output, run->project.folder);
        post_news(run, notice);
        dn_free(notice);
    }

    dn_free(output);
}

static bool build_again(session *run) {
    char path[DN_PATH_SIZE];
    FILE *log = dn_path_join(run->folder, "build.log", path) ? dn_disk_open(path, "wb") : NULL;
    bool succeeded = dn_project_build(&run->project, log ? log : stderr);

    if (log) {
        fclose(log);
        report_build(run, path, succeeded);
    }

    return succeeded;
}

/* Returns whether the run goes on. A checkpoint that is left means that new code crashed. */
static bool follow_game(session *run) {
    char checkpoint[DN_PATH_SIZE];

    if (run->awaits_save || !dn_process_poll(&run->game, false)) {
        return !run->awaits_save || !dn_process_is_asked_to_end();
    }

    run->awaits_save = !dn_process_is_asked_to_end() &&
                       dn_path_join(run->folder, DN_SESSION_CHECKPOINT, checkpoint) &&
                       dn_file_exists(checkpoint);
    if (run->awaits_save) {
        run->game = (dn_process){.status = EXIT_FAILURE};
        dn_log(DN_LOG_ERROR, "the game crashed. Save a source file, and it comes back as it was "
                             "before the last reload; Ctrl+C ends the run");
    }

    return run->awaits_save;
}

static void stop_game(session *run) {
    dn_process_stop(&run->game);
    run->awaits_save = true;
}

static bool is_stalled(const session *run) {
    return run->silence >= STALL_SECONDS;
}

/* It has none while a debugger holds it, or if someone has deleted the build. */
static bool should_have_pulse(const session *run) {
    return run->project.code[0] && !run->debugger && !run->awaits_save &&
           dn_folder_exists(run->folder) && !dn_process_is_held(&run->game);
}

static void feel_pulse(session *run, double seconds) {
    char path[DN_PATH_SIZE];
    bool was_stalled = is_stalled(run);

    if (!should_have_pulse(run) || !dn_path_join(run->folder, DN_SESSION_PULSE, path)) {
        run->silence = 0;
    } else if (has_changed(path, &run->pulse)) {
        run->pulse = dn_disk_stamp_of(path);
        run->silence = 0;
        run->has_missed_build = false;
    } else {
        run->silence += seconds;
    }

    if (is_stalled(run) && !was_stalled) {
        dn_log(DN_LOG_WARNING,
               "the game has finished no frame for %d seconds. If it is in an endless loop, save a "
               "source file, and it comes back as it was before the last reload",
               STALL_SECONDS);
    }
}

/* A game in an endless loop takes no new code, and does not see that it is asked to end. */
static bool follow_stall(session *run) {
    feel_pulse(run, poll_seconds);
    if (!is_stalled(run) || !(run->has_missed_build || dn_process_is_asked_to_end())) {
        return true;
    }

    stop_game(run);
    return dn_process_is_asked_to_end() || start_game(run);
}

static bool follow_sources(session *run) {
    const dn_project *project = &run->project;

    /* Windows does not let a running program be linked again. */
    if (dn_is_windows()) {
        stop_game(run);
    }

    if (!build_again(run) || !follow_game(run)) {
        return true;
    }

    if (has_changed(project->program, &run->program_stamp)) {
        stop_game(run);
    }

    if (run->awaits_save) {
        return start_game(run);
    }

    feel_pulse(run, 0);
    run->has_missed_build = true;
    return project->code[0] && has_changed(project->code, &run->code_stamp) ? post_code(run)
                                                                            : post_news(run, "");
}

/* A build waits until the sources have kept still for a moment, as an editor may save in steps. */
static bool watch(session *run) {
    uint64_t seen = run->project.fingerprint;

    while (follow_game(run)) {
        uint64_t now = dn_project_fingerprint(&run->project);

        if (now == seen && now != run->project.fingerprint && !follow_sources(run)) {
            return false;
        }

        if (!follow_stall(run)) {
            return false;
        }

        seen = now;
        dn_sleep(poll_seconds);
    }

    return true;
}

/* Flags that the engine does not know may be the game's own. */
static bool wants_new_code(const session *run) {
    char **words = NULL;
    dn_flags flags;

    arrput(words, "game");
    arrappend(words, run->flags, (size_t)run->flag_count);
    bool is_known = dn_flags_parse(&flags, run->flag_count + 1, words);
    arrfree(words);

    return !is_known || !(flags.help || flags.check || flags.record || flags.replay ||
                          (flags.has_reload && !flags.reload));
}

static void empty_folder(const char *folder) {
    char **paths = NULL;

    dn_folder_list(folder, false, &paths);
    for (size_t i = 0; i < arrlenu(paths); i++) {
        dn_disk_delete(paths[i]);
    }

    dn_folder_free_list(paths);
}

static bool play(session *run) {
    char name[32];
    snprintf(name, sizeof name, "session-%ld", (long)getpid());

    if (!dn_path_join(run->project.build, name, run->folder) || !dn_disk_make_folder(run->folder)) {
        return dn_fail("%s: cannot make a folder in it: %s", run->project.build, strerror(errno));
    }

    empty_folder(run->folder);
    bool played =
        start_game(run) && (wants_new_code(run) ? watch(run) : dn_process_poll(&run->game, true));

    dn_process_stop(&run->game);
    empty_folder(run->folder);
    rmdir(run->folder);
    return played;
}

static bool prepare(session *run, const char *folder, const char *built) {
    dn_project *project = &run->project;

    bool found =
        built
            ? (dn_disk_resolve(folder, project->folder) || dn_fail("%s: no such folder", folder)) &&
                  (dn_disk_resolve(built, project->build) || dn_fail("%s: no such folder", built))
            : dn_project_find(folder, project->folder) && dn_project_configure(project);
    if (!found || !dn_project_describe(project)) {
        return false;
    }

    project->fingerprint = dn_project_fingerprint(project);
    return built || dn_project_build(project, stderr);
}

static bool run_project(char **operands, int count, const char *built) {
    static session run;
    const char *debugger = getenv("DUNLIN_DEBUGGER");
    int has_folder = count > 0 && operands[0][0] != '-';

    run.flags = operands + has_folder;
    run.flag_count = count - has_folder;
    run.debugger = debugger && *debugger ? debugger : NULL;
    dn_process_pass_signals(&run.game, &run.project.cmake, run.debugger != NULL);

    if (!prepare(&run, has_folder ? operands[0] : ".", built) || !play(&run)) {
        return false;
    }

    dn_process_exit_like(&run.game);
}

const dn_tool dn_tool_run = {
    .name = "run",
    .operands = "[DIR] [-- FLAGS]",
    .summary = "build and start a game, and give it new code as you save",
    .details =
        "Builds the project in DIR, or in this folder, into DIR/build/run, and starts it with the\n"
        "FLAGS. Save a source file, and the running game has the new code, with its state kept.\n"
        "On systems other than Linux it restarts. The exit status is the game's.\n"
        "\n"
        "  --built FOLDER       use this build folder, where the target dunlin_run is already "
        "built\n"
        "  DUNLIN_DEBUGGER=gdb  in the environment: start the game under that debugger\n",
    .least = 0,
    .most = 1024,
    .option = "--built",
    .run = run_project,
};
