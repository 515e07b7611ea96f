/* Replays that differ, runs that crash, and files that are not what they should be. */
#include "unit/replay/tally_game.h"

#include "core/array.h"
#include "core/string.h"
#include "replay/recording.h"
#include "replay/writer.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <string.h>

/* Returns the file's text. */
static const char *record(int ticks) {
    dn_app *app = TALLY_RECORD(NULL);

    rig_key(app, "D", true);
    rig_run(app, "add 5");
    rig_frames(app, ticks - 1);
    tally_close(app);
    return test_read(test_path("run.rec"));
}

#define REPLAY_STATUS(...) RIG_MAIN(&tally_game, "--replay", test_path("run.rec"), __VA_ARGS__)

static bool loads(const char *text, size_t size, uint64_t *ticks, bool *is_finished) {
    dn_recording recording;
    bool loaded = dn_recording_load(&recording, test_write_bytes("other.rec", text, size));

    *ticks = recording.ticks;
    *is_finished = recording.is_finished;
    dn_recording_free(&recording);
    return loaded;
}

static void slip_on_step_77(dn_scene *scene) {
    ((Tally *)scene->state)->added += scene->steps + 1 == 77;
}

TEST(a_replay_fails_at_the_first_tick_that_differs) {
    record(200);

    tally_meddler = slip_on_step_77;
    dn_app *app = TALLY_REPLAY(NULL);
    assert_false(dn_app_run(app));
    assert_int_equal(dn_app_stats(app).ticks, 77);
    tally_close(app);

    assert_int_equal(REPLAY_STATUS("--keep-going"), 1);
    tally_meddler = NULL;
    assert_int_equal(test_count_logged("run.rec: the replay differs from the recording at tick 77"),
                     2);
    assert_logged_once("replayed 200 ticks, and 77 hashes agreed before the first fault");
}

TEST(with_fewer_hashes_it_names_the_last_tick_that_agreed) {
    dn_app *app = TALLY_RECORD("--hash-every", "50");
    rig_frames(app, 80);
    tally_close(app);

    tally_meddler = slip_on_step_77;
    assert_int_equal(REPLAY_STATUS(NULL), 1);
    tally_meddler = NULL;
    assert_logged_once("at tick 80; the hash before that, of tick 50, agreed");
}

/* Writes the recording again as another version would have, with checksums to match. */
static void relabel(const char *engine) {
    dn_recording recording;
    assert_true(dn_recording_load(&recording, test_path("run.rec")));

    dn_record_reader reader = dn_recording_reader(&recording);
    dn_record_writer writer = dn_record_writer_for(test_path("run.rec"));

    for (dn_record line; (line = dn_record_next(&reader)).kind != DN_RECORD_NONE;) {
        line.text = line.kind == DN_RECORD_ENGINE ? engine : line.text;

        if (line.kind == DN_RECORD_CHECK) {
            dn_record_writer_add_check(&writer);
        } else {
            dn_record_writer_add(&writer, &line);
        }
    }

    assert_true(dn_record_writer_open(&writer));
    dn_record_writer_close(&writer);
    arrfree(reader.scratch);
    dn_recording_free(&recording);
}

TEST(a_recording_of_another_version_plays_to_its_end_unchecked_and_says_so_once) {
    record(200);
    relabel("1.0.0");

    tally_meddler = slip_on_step_77;
    Tally tally = tally_play(TALLY_REPLAY(NULL));
    tally_meddler = NULL;

    assert_vec2(tally.walked, 200, 0);
    assert_int_equal(tally.added, 5 + 1);
    assert_logged_once("run.rec: was made with Dunlin 1.0.0");
    assert_logged_once("hashes");
}

static void quit_at_once(dn_scene *scene) {
    dn_app_quit(scene->app);
}

TEST(a_game_that_ends_early_differs_but_one_that_is_stopped_does_not) {
    record(10);
    assert_int_equal(REPLAY_STATUS("--frames", "3"), 0);

    tally_meddler = quit_at_once;
    assert_int_equal(REPLAY_STATUS(NULL), 1);
    tally_meddler = NULL;
    assert_logged_once("at tick 1, where the game ends early");
}

static void die_on_a_jump(dn_scene *scene) {
    if (dn_input_pressed(scene->input, "jump")) {
        test_die();
    }
}

static int record_a_fatal_jump(int frames) {
    tally_meddler = die_on_a_jump;
    dn_app *app = TALLY_RECORD(NULL);

    rig_frames(app, frames);
    rig_key(app, "Space", true);
    rig_frames(app, frames);
    return 0;
}

TEST(a_run_that_is_killed_replays_into_the_tick_that_killed_it) {
    assert_int_equal(test_wait(test_start(record_a_fatal_jump, 100)), TEST_KILLED);

    assert_int_equal(tally_play(TALLY_REPLAY(NULL)).jumps, 1);
    assert_logged_once("replayed 101 ticks, and 101 hashes agreed");
    assert_logged_once("the game crashed or was killed there");
}

TEST(a_file_cut_at_any_byte_gives_its_whole_ticks) {
    const char *text = record(8);
    size_t opening = (size_t)(strchr(strstr(text, "\ncheck ") + 1, '\n') - text);
    uint64_t whole_ticks = 0;
    const char *line = text;

    for (size_t size = 0; size < strlen(text); size++) {
        uint64_t ticks;
        bool is_finished;

        assert_int_equal(loads(text, size, &ticks, &is_finished), size >= opening);
        assert_int_equal(ticks, whole_ticks);
        assert_int_equal(is_finished, size == strlen(text) - 1);

        if (text[size] == '\n') {
            whole_ticks += strncmp(line, "tick", 4) == 0;
            line = text + size + 1;
        }
    }
}

TEST(no_changed_byte_passes_for_a_whole_recording) {
    char *text = dn_string_copy(record(8));
    size_t size = strlen(text);

    for (size_t i = 0; i < size; i++) {
        uint64_t ticks;
        bool is_finished;

        text[i] ^= (char)(1 << i % 4);
        assert_false(loads(text, size, &ticks, &is_finished) && is_finished);
        text[i] ^= (char)(1 << i % 4);
    }

    strstr(text, "add 5")[4] = '6';
    test_write("run.rec", text);
    dn_free(text);

    assert_int_equal(REPLAY_STATUS(NULL), 1);
    assert_logged_once("the recording is damaged: the checksum of lines 10 to");
}

TEST(windows_line_ends_a_byte_order_mark_and_remarks_do_no_harm) {
    char *copy = NULL;
    memcpy(arraddnptr(copy, 3), "\xEF\xBB\xBF", 3);

    for (const char *at = record(70); *at; at++) {
        const char *piece = *at == '\n' ? " \r\n\r\n# a remark\r\n" : at;
        size_t length = *at == '\n' ? strlen(piece) : 1;
        memcpy(arraddnptr(copy, length), piece, length);
    }

    test_write_bytes("run.rec", copy, arrlenu(copy));
    arrfree(copy);

    assert_vec2(tally_play(TALLY_REPLAY(NULL)).walked, 70, 0);
    assert_int_equal(test_count_logged("no end"), 0);
}

TEST(what_is_wrong_with_a_file_is_named) {
    const char *cases[][2] = {
        {"", "run.rec: is not a recording"},
        {"{\"version\": 1}", "run.rec: is not a recording: it does not start with"},
        {"\xFF\xFE"
         "d",
         "run.rec: is UTF-16"},
        {"dunlin-recording 3\nnew things\n", "version 3, which is newer than this game's 2"},
        {"dunlin-recording 1\nfinger 0 3 1 1\n", "version 1 has no line of this kind"},
        {"dunlin-recording 2\nfinger 32 3 1 1\n", "finger: expected a whole number up to 31"},
        {"dunlin-recording 2\nfinger_world 0 32 1 1\n", "expected a whole number up to 31"},
        {"dunlin-recording one\n", "it has no version"},
        {"dunlin-recording 1\ngame Taped\n", "its opening lines are not all there"},
        {"dunlin-recording 1\n\ntock\n", "run.rec:3: the recording is damaged: the line is of no"},
        {"dunlin-recording 1\naction 8 1 0 0 0 0 a\n", "action: expected a whole number up to 7"},
        {"dunlin-recording 1\nrun a%00\n", "run: expected a byte from 01 to ff"},
        {"dunlin-recording 1\nscreen 0 5\n", "no screen has that size"},
        {"dunlin-recording 1\nasset 0123456789abcdef a/../../b\n", "inside the asset folder"},
        {"dunlin-recording 1\nend\ntick\n", "there is more after the end"},
    };

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        test_write("run.rec", cases[i][0]);
        assert_int_equal(REPLAY_STATUS(NULL), 1);
        assert_logged(cases[i][1]);
    }
}

TEST(a_recording_of_another_game_or_tick_rate_is_refused) {
    record(1);

    dn_app_desc other = tally_game;
    other.name = "Other";
    assert_null(RIG_TRY(&other, "--replay", test_path("run.rec")));
    assert_logged_once("the recording is of another game, \"Taped\"; this is \"Other\"");

    other = tally_game;
    other.tick_rate = 30;
    assert_null(RIG_TRY(&other, "--replay", test_path("run.rec")));
    assert_logged_once("made at 60 ticks a second, and this game has 30");
}

TEST(a_recording_made_with_other_assets_is_refused_and_they_are_named) {
    test_write("a.slow", "a");
    dn_app *app = TALLY_RECORD(NULL);
    rig_run(app, "push far");
    assert_null(dn_assets_require(dn_app_scene(app, 0)->assets, "slow", dn_asset("b.slow")));
    tally_close(app);

    test_write("unused.slow", "this one does not matter");
    assert_int_equal(REPLAY_STATUS(NULL), 0);

    test_write("a.slow", "A");
    test_write("b.slow", "b");
    assert_int_equal(REPLAY_STATUS(NULL), 1);
    assert_logged_once("made with other assets: a.slow differs, b.slow is new");
    assert_int_equal(REPLAY_STATUS("--keep-going"), 0);
}

TEST(recording_writes_over_nothing_but_a_recording) {
    const char *notes = test_write("notes.txt", "precious");

    assert_int_equal(RIG_MAIN(&tally_game, "--record", notes), 1);
    assert_logged_once("notes.txt: is not a recording, so it is not written over");
    assert_string_equal(test_read(notes), "precious");

    assert_int_equal(REPLAY_STATUS("--record", test_path("run.rec")), 2);
    assert_logged_once("--record cannot be used with --replay");
}

TEST(numbers_come_back_to_the_bit_in_any_locale) {
    const float numbers[] = {0.1f, -0.0f, 1.0f / 3, 16777217.0f, FLT_MAX, 1e-44f, INFINITY, NAN};
    char *text = NULL;
    char *scratch = NULL;

    test_use_decimal_comma();

    for (size_t i = 0; i < DN_COUNT_OF(numbers); i++) {
        dn_record read;

        arrclear(text);
        dn_record_print(&(dn_record){DN_RECORD_WORLD, .real = {0.5f, numbers[i]}}, &text);
        assert_memory_equal(text, "world 0 0.5 ", strlen("world 0 0.5 "));
        assert_true(dn_record_parse(text, arrlenu(text) - 1, &read, &scratch));
        assert_memory_equal(&read.real[1], &numbers[i], sizeof(float));
    }

    setlocale(LC_ALL, "C");
    arrfree(text);
    arrfree(scratch);
}
