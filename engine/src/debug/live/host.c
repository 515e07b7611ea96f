/* The host's `main`, and its answers to the app. */
#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): POSIX names it
#endif

#include "debug/live/session.h"

#include "core/array.h"
#include "core/refuse.h"
#include "core/string.h"
#include "data/disk.h"
#include "data/file.h"
#include "debug/live/backtrace.h"
#include "debug/live/checkpoint.h"
#include "debug/live/handover.h"
#include "event/commands.h"
#include "platform/system.h"
#include "resource/owners.h"
#include "scene/stack_state.h"

#include <fcntl.h>
#include <getopt.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

static const double pulse_seconds = 0.5;

static struct {
    const char *session;
    char news_file[DN_PATH_SIZE], checkpoint_file[DN_PATH_SIZE], pulse_file[DN_PATH_SIZE];
    dn_disk_stamp news_stamp;
    double next_pulse;
    char latest[DN_PATH_SIZE]; /* the last code that the news named */

    dn_code running;
    dn_code next;     /* has only its path until the app is ready for it */
    dn_code previous; /* closed; to go back to if the new code does not start */
    dn_handover handover;
    jmp_buf end_of_main;

    dn_app *app;
    char *notice;
    dn_assets *notice_assets;
} live;

static void set_notice(char *text) {
    dn_free(live.notice);
    live.notice = text;
}

static void show_failure(const char *heading) {
    set_notice(dn_string_format("%s Fix and save to try again.\n%s", heading, dn_error()));
}

static bool draw_notice(dn_app *app) {
    if (!live.notice) {
        return false;
    }

    live.notice_assets = live.notice_assets ? live.notice_assets : dn_assets_create(app->resources);
    dn_app_draw_notice(app, live.notice_assets, live.notice);
    return true;
}

static void read_news(void) {
    dn_disk_stamp stamp = dn_disk_stamp_of(live.news_file);
    if (memcmp(&stamp, &live.news_stamp, sizeof stamp) == 0) {
        return;
    }

    size_t size;
    char *text = (char *)dn_file_read(live.news_file, &size);
    char *end_of_name = text ? strchr(text, '\n') : NULL;
    char path[DN_PATH_SIZE];

    live.news_stamp = stamp;
    live.next_pulse = 0;
    if (end_of_name) {
        *end_of_name = '\0';
        set_notice(end_of_name[1] ? dn_string_copy(end_of_name + 1) : NULL);
    }

    if (end_of_name && dn_path_join(live.session, text, path) && strcmp(path, live.latest) != 0) {
        dn_code_discard(&live.next);
        memcpy(live.latest, path, sizeof path);
        memcpy(live.next.path, path, sizeof path);
    }

    dn_free(text);
}

static void pulse(void) {
    if (dn_clock() < live.next_pulse) {
        return;
    }

    int file = creat(live.pulse_file, 0600);
    if (file >= 0) {
        close(file);
    }

    live.next_pulse = dn_clock() + pulse_seconds;
}

/* It has only to outlast this process, so it does not wait for the disk as dn_file_write does. */
static void write_checkpoint(const uint8_t *bytes) {
    FILE *file = dn_disk_open(live.checkpoint_file, "wb");
    bool written = file && fwrite(bytes, 1, arrlenu(bytes), file) == arrlenu(bytes);

    if ((file && fclose(file) != 0) || !written) {
        dn_log(DN_LOG_WARNING, "%s: cannot write, so a crash will end the run",
               live.checkpoint_file);
        dn_disk_delete(live.checkpoint_file);
    }
}

static void read_checkpoint(void) {
    size_t size = 0;
    uint8_t *bytes = dn_file_read(live.checkpoint_file, &size);

    if (bytes) {
        arrappend(live.handover.checkpoint, bytes, size);
    }

    dn_free(bytes);
}

/* The checkpoint comes first, since merely loading code can crash. */
static bool prepare_change(dn_app *app) {
    if (!dn_handover_take(&live.handover, app, &live.running)) {
        return false;
    }

    write_checkpoint(live.handover.checkpoint);
    return dn_code_open(&live.next) && dn_checkpoint_check_types(&live.running, &live.next);
}

/* A checkpoint holds neither queued commands, which the next tick would start by running, nor a
 * change of scene that is waiting. */
static bool come_to_rest(dn_app *app) {
    app->in_scenes = true;
    dn_app_begin_play(app);
    dn_commands_flush(app->commands);
    dn_app_end_play(app);
    app->in_scenes = false;

    return !app->ended && arrlenu(app->stack->changes) == 0;
}

static void end_frame(dn_app *app) {
    read_news();
    pulse();

    if (!live.next.path[0] || app->replay || !come_to_rest(app)) {
        return;
    }

    if (prepare_change(app)) {
        app->is_changing_code = true;
        app->ended = true;
        return;
    }

    dn_log(DN_LOG_ERROR, "the new code did not load: %s", dn_error());
    show_failure("The new code did not load.");
    dn_handover_free(&live.handover);
    dn_code_discard(&live.next);
}

static bool enter_scenes(dn_app *app) {
    live.app = app;
    app->ended = false;

    if (!live.handover.checkpoint) {
        return dn_app_enter_first_scene(app);
    }

    if (!dn_handover_give(&live.handover, app, &live.running)) {
        return false;
    }

    if (live.previous.path[0]) {
        dn_log(DN_LOG_INFO, "reloaded the code");
    }

    dn_handover_free(&live.handover);
    dn_code_discard(&live.previous);
    dn_app_host->waiting = NULL;
    app->is_changing_code = false;
    return true;
}

static bool keeps(dn_app *app) {
    if (app->is_changing_code) {
        dn_app_drop_game(app);
        dn_app_host->waiting = app;
        return true;
    }

    dn_assets_destroy(live.notice_assets);
    live.notice_assets = NULL;
    live.app = NULL;
    return false;
}

static dn_host host = {.enter_scenes = enter_scenes,
                       .end_frame = end_frame,
                       .draw_notice = draw_notice,
                       .keeps = keeps};

static bool is_changing_code(void) {
    return live.app && live.app->is_changing_code;
}

/* The linker sends a game's calls of `exit` and dn_allocator_set to these two. */
#pragma GCC visibility push(default)
void dn_live_exit(int status) __asm__("__wrap_exit");
bool dn_live_set_allocator(const dn_allocator *allocator) __asm__("__wrap_dn_allocator_set");
#pragma GCC visibility pop

void dn_live_exit(int status) {
    if (is_changing_code() && !live.app->in_scenes) {
        longjmp(live.end_of_main, 1);
    }

    if (status == EXIT_SUCCESS) {
        dn_disk_delete(live.checkpoint_file);
    }

    exit(status);
}

/* The engine's memory outlasts any code of the game's that could free it. */
bool dn_live_set_allocator(const dn_allocator *allocator) {
    return allocator != NULL;
}

static int run_main(int argc, char **argv) {
    if (setjmp(live.end_of_main) != 0) {
        return EXIT_FAILURE;
    }

    optind = 1;
    dn_fail("its main returned before the app started");
    return live.running.main(argc, argv);
}

/* After `main` has returned for a change of code. Fails if there is no code left that starts. */
static bool change_code(void) {
    bool did_start = live.next.library != NULL;
    bool can_go_back = live.previous.path[0] != '\0';

    if (!did_start) {
        show_failure("The new code did not start.");
    }

    /* For a `main` that leaves its app to the end of the process. */
    keeps(live.app);
    dn_log_set_hook(NULL, NULL);
    dn_code_close(&live.running);

    if (did_start) {
        live.previous = live.running;
        live.running = live.next;
        live.next = (dn_code){0};
        return true;
    }

    dn_code_discard(&live.running);
    live.running = live.previous;
    live.previous = (dn_code){0};
    return can_go_back && dn_code_open(&live.running);
}

static int run_each_main(int argc, char **argv) {
    int status = run_main(argc, argv);

    while (is_changing_code()) {
        if (!change_code()) {
            return EXIT_FAILURE;
        }

        status = run_main(argc, argv);
    }

    /* A handover that is still here was never given to a game. */
    if (!live.handover.checkpoint) {
        dn_disk_delete(live.checkpoint_file);
    }

    return status;
}

static bool open_session(const char *session) {
    live.session = session;
    if (!dn_path_join(session, DN_SESSION_NEWS, live.news_file) ||
        !dn_path_join(session, DN_SESSION_CHECKPOINT, live.checkpoint_file) ||
        !dn_path_join(session, DN_SESSION_PULSE, live.pulse_file) ||
        !dn_file_expect(live.news_file)) {
        return false;
    }

    read_news();
    read_checkpoint();
    live.running = live.next;
    live.next = (dn_code){0};
    return dn_code_open(&live.running) || dn_fail_in("the game's code did not load");
}

/* So that the game is found by its own name among processes and windows. */
static void take_name(const char *name) {
    prctl(PR_SET_NAME, name);
    setenv("SDL_VIDEO_X11_WMCLASS", name, false);
    setenv("SDL_VIDEO_WAYLAND_WMCLASS", name, false);
}

int dn_live_main(int argc, char **argv) {
    if (argc < 3) {
        dn_log(DN_LOG_ERROR, "this program is for `dunlin run` to start");
        return EXIT_FAILURE;
    }

    if (!open_session(argv[1])) {
        dn_log_error();
        return EXIT_FAILURE;
    }

    take_name(dn_path_file_name(argv[2]));
    dn_trace_crashes(&live.running);
    dn_app_host = &host;
    return run_each_main(argc - 2, argv + 2);
}
