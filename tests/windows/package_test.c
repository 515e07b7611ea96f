#include "launch.h"

#include "core/log_sink.h"
#include "core/path.h"
#include "core/string.h"
#include "data/file.h"
#include "dunlin/memory.h"
#include "render/image_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIALOG "#32770"
#define GAME_WINDOW "SDL_app"

static const char *printed;

/* The result lasts until the next call. */
DN_PRINTF(1, 2) static const char *format(const char *form, ...) {
    static char text[4096];
    va_list values;

    va_start(values, form);
    vsnprintf(text, sizeof text, form, values);
    va_end(values);
    return text;
}

/* Returns the program's path. */
static const char *unzip_into(const char *folder) {
    assert_true(
        test_run_shell(format("mkdir -p '%s' && unzip -q '%s' -d '%s'", folder, ZIP, folder)));
    return test_path(format("%s/tideline/tideline.exe", folder));
}

static const char *with_user_folder(const char *arguments) {
    return format("--user-dir \"%s\" %s", test_path("user"), arguments);
}

TEST(the_zip_holds_one_program_with_no_console_that_needs_only_windows_own_libraries) {
    unzip_into("game");
    assert_true(test_run_shell(
        "find game -iname '*.exe' -o -iname '*.dll' >programs && "
        "x86_64-w64-mingw32-objdump -p game/tideline/tideline.exe >headers && "
        "sed -n 's/.*DLL Name: //p' headers | tr A-Z a-z | sort -u | xargs >libraries"));

    assert_string_equal(test_read(test_path("programs")), "game/tideline/tideline.exe\n");
    assert_contains(test_read(test_path("headers")), "(Windows GUI)");
    assert_string_equal(test_read(test_path("libraries")),
                        "advapi32.dll gdi32.dll imm32.dll kernel32.dll msvcrt.dll ole32.dll "
                        "oleaut32.dll setupapi.dll shell32.dll user32.dll version.dll winmm.dll\n");
}

/* Compares the opaque pixels of an icon with a PNG's. */
static void assert_icon_is(HICON icon, const char *png) {
    size_t size = 0;
    uint8_t *bytes = dn_file_read(png, &size);
    dn_bitmap *picture = dn_bitmap_decode(bytes, size);
    dn_color *pixels = dn_alloc(picture->width * picture->height * sizeof *pixels);

    ICONINFO parts;
    BITMAPINFO form = {.bmiHeader = {.biSize = sizeof form.bmiHeader,
                                     .biWidth = picture->width,
                                     .biHeight = -picture->height,
                                     .biPlanes = 1,
                                     .biBitCount = 32}};
    assert_true(GetIconInfo(icon, &parts));
    assert_int_equal(GetDIBits(GetDC(NULL), parts.hbmColor, 0, picture->height, pixels, &form, 0),
                     picture->height);

    for (int i = 0; i < picture->width * picture->height; i++) {
        dn_color ours = picture->pixels[i];
        dn_color bgra = {ours.b, ours.g, ours.r, ours.a};

        assert_true(ours.a < 255 || memcmp(&bgra, &pixels[i], sizeof bgra) == 0);
    }

    dn_free(pixels);
    dn_free(picture);
    dn_free(bytes);
}

static void assert_has_icons(const char *program, const char *prefix) {
    static const int sizes[] = {16, 32, 48, 256};
    HMODULE image = LoadLibraryExA(program, NULL, LOAD_LIBRARY_AS_DATAFILE);

    for (size_t i = 0; i < DN_COUNT_OF(sizes); i++) {
        assert_icon_is(LoadImageA(image, MAKEINTRESOURCEA(1), IMAGE_ICON, sizes[i], sizes[i], 0),
                       format("%s/%s%d.png", PROJECT_DIR, prefix, sizes[i]));
    }

    FreeLibrary(image);
}

TEST(a_program_has_its_games_icon_or_else_dunlins) {
    assert_has_icons(unzip_into("game"), "assets/icon/");
    assert_has_icons(AWKWARD_GAME, "cmake/windows/icon");
}

TEST(it_prints_into_a_pipe_a_file_and_the_console_that_started_it) {
    int (*const ways[])(const char *, const char *, const char **) = {run_into_pipe, run_into_file,
                                                                      run_in_console};
    const char *program = unzip_into("game");

    for (size_t i = 0; i < DN_COUNT_OF(ways); i++) {
        assert_int_equal(ways[i](program, "--help", &printed), 0);
        assert_contains(printed, "Usage: tideline [FLAGS]");

        assert_int_equal(ways[i](program, "\"--île Ωж\"", &printed), 2);
        assert_contains(printed, "unknown flag \"--île Ωж\"");
    }
}

/* Saves in one run and loads in the next, with every file that a flag names in `folder`. */
static void play_in(const char *program, const char *folder) {
    static const char *const scripts[] = {"wait 5\nrun save con\n", "run load con\nwait 5\n"};
    char path[DN_PATH_SIZE];

    for (size_t i = 0; i < DN_COUNT_OF(scripts); i++) {
        assert_true(dn_path_join(folder, "play.script", path));
        assert_true(dn_file_write(path, scripts[i], strlen(scripts[i])));

        const char *flags =
            format("--headless --scene game --script \"%s\" --user-dir \"%s\\user\" "
                   "--screenshot \"%s\\last.png\"",
                   path, folder, folder);
        int status = run_into_pipe(program, flags, &printed);
        assert_string_equal(printed, "");
        assert_int_equal(status, 0);
    }

    assert_true(dn_file_exists(format("%s/last.png", folder)));
    assert_true(dn_file_exists(format("%s/user/reserved/_con.save", folder)));
}

TEST(it_plays_from_a_folder_that_is_not_ascii) {
    play_in(unzip_into("Игры 遊戯 🦀"), test_path("données 深い"));
}

/* CreateProcess cannot start a program that is so deep, but Wine's own command can. */
TEST(it_plays_from_a_very_long_folder) {
    char *folder = dn_string_format("%0150d/%0150d/%0150d", 1, 2, 3);

    play_in(unzip_into("game"), test_path(folder));

    unzip_into(folder);
    assert_true(test_run_shell(format("wine %s/tideline/tideline.exe --check", folder)));
    dn_free(folder);
}

/* Wine takes its network shares from a folder in its prefix. */
TEST(it_plays_from_a_network_share) {
    unzip_into("game");
    assert_true(
        test_run_shell("shares=$WINEPREFIX/dosdevices/unc/harbour && mkdir -p \"$shares\" && "
                       "ln -sfn \"$PWD\" \"$shares/games\""));

    play_in("\\\\harbour\\games\\game\\tideline\\tideline.exe", "\\\\harbour\\games\\mine");
    assert_true(dn_file_exists(test_path("mine/last.png")));
}

TEST(a_failure_to_start_is_shown_in_a_message_box_and_kept_in_the_log) {
    const char *program = unzip_into("jeu é");
    test_write("jeu é/tideline/assets/game.json", "{\"tick_rate\": \"100%s\"}");

    HANDLE game = launch(program, with_user_folder(""), NULL);
    HWND box = await_window(game, DIALOG);
    assert_non_null(box);

    const char *text = text_in(box);
    assert_int_equal(close_and_wait(box, game), 1);
    assert_contains(text, "Tideline could not start");
    assert_contains(text, "jeu é/tideline/assets/game.json");
    assert_contains(text, "user/log.txt");
    assert_contains(test_read(test_path("user/log.txt")), "game.json: tick_rate");
}

TEST(a_shortcuts_wrong_flag_is_shown_in_a_message_box) {
    FreeConsole();
    HANDLE game = launch(AWKWARD_GAME, "--fulscreen", NULL);
    HWND box = await_window(game, DIALOG);
    assert_non_null(box);

    const char *text = text_in(box);
    assert_int_equal(close_and_wait(box, game), 2);
    assert_contains(text, "unknown flag \"--fulscreen\"");
}

TEST(no_message_box_holds_up_a_run_that_nobody_watches) {
    static const char *const failures[] = {"--headless --scene absent", "--check --assets absent",
                                           "--script absent", "--wrong --headless"};

    for (size_t i = 0; i < DN_COUNT_OF(failures); i++) {
        HANDLE game = launch(AWKWARD_GAME, with_user_folder(failures[i]), NULL);
        HWND box = await_window(game, DIALOG);

        assert_int_not_equal(box ? close_and_wait(box, game) : test_wait((test_process)game), 0);
        assert_null(box);
    }
}

TEST(runs_add_to_the_log_whatever_the_hook_and_a_large_one_is_set_aside) {
    const char *log = test_write("user/log.txt", "earlier\n");
    assert_int_equal(
        run_into_pipe(AWKWARD_GAME, with_user_folder("--headless --frames 1"), &printed), 0);
    assert_contains(test_read(log), "earlier\n");
    assert_contains(test_read(log), "warning: ahoy");

    assert_int_equal(
        run_into_pipe(AWKWARD_GAME, with_user_folder("--headless --frames 100000"), &printed), 0);
    assert_contains(test_read(log), "The rest of this run's log is left out");

    assert_int_equal(
        run_into_pipe(AWKWARD_GAME, with_user_folder("--headless --frames 1"), &printed), 0);
    assert_in_range(strlen(test_read(log)), 1, 200);
    assert_true(strlen(test_read(test_path("user/log.previous.txt"))) > DN_LOG_COPY_LIMIT);
}

static void assert_fits_the_display(HWND window) {
    RECT area = {0};
    RECT frame = {0};
    RECT both;

    assert_true(SystemParametersInfoW(SPI_GETWORKAREA, 0, &area, 0) &&
                GetWindowRect(window, &frame));
    assert_true(UnionRect(&both, &area, &frame) && EqualRect(&both, &area));
    assert_true(frame.right - frame.left > area.right - 4 ||
                frame.bottom - frame.top > area.bottom - 4);
}

TEST(an_awkward_name_has_a_user_folder_and_a_vast_window_fits_and_has_the_icon) {
    char log[DN_PATH_SIZE];
    assert_true(dn_path_join(getenv("APPDATA"), "%41ux. Why%3F%2E/log.txt", log));
    remove(log);

    HANDLE game = launch(AWKWARD_GAME, "--frames 600", NULL);
    HWND window = await_window(game, GAME_WINDOW);

    while (!strstr(test_read(log), "ahoy")) {
        Sleep(20);
    }

    assert_fits_the_display(window);
    assert_int_equal(close_and_wait(window, game), 0);
    assert_contains(test_read(log), "ahoy from a window with the program's icon");
}

/* The picture is left in the build folder, to be looked at. */
TEST(tideline_draws_with_opengl_in_a_window) {
    const char *program = unzip_into("game");
    const char *stats = test_path("stats.json");
    char *flags = dn_string_format("--frames 60 --stats \"%s\" --screenshot \"%s/window.png\"",
                                   stats, BUILD_DIR);

    HANDLE game = launch(program, with_user_folder(flags), NULL);
    assert_non_null(await_window(game, GAME_WINDOW));

    assert_int_equal(test_wait((test_process)game), 0);
    assert_contains(test_read(stats), "\"renderer\": \"gl\"");
    assert_contains(test_read(stats), "\"title\"");
    dn_free(flags);
}
