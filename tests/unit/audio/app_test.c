/* Sound in a whole app: --audio, rollback, and keeping sound out of play. */
#include "studio.h"
#include "unit/app/rig.h"

#include "data/file.h"

#include <stdlib.h>

enum {
    FRAMES_A_TICK = 735
};

/* The steps on which the scene plays, and what. */
static uint64_t first_cue, last_cue;
static dn_sound_desc cue_desc;

static void step(dn_scene *scene) {
    if (scene->steps >= first_cue && scene->steps <= last_cue) {
        dn_sound_play(scene->sounds, dn_asset("a.wav"), &cue_desc);
    }
}

static const dn_scene_desc noisy = {.name = "noisy", .step = step};
static const dn_app_desc game = {.scenes = {&noisy}};

static dn_app *open_game(double seconds, uint64_t cue, bool loop) {
    steady("a.wav", 0.125f, seconds);
    first_cue = last_cue = cue;
    cue_desc = (dn_sound_desc){.loop = loop};
    return RIG_TRY(&game, "--audio", test_path("out.wav"));
}

/* What was heard: for how many frames, how loud at most, and in how many bursts. */
typedef struct summary {
    int first, frames, peak, bursts;
} summary;

static summary close_game(dn_app *app) {
    size_t size;
    summary heard = {0};

    dn_app_destroy(app);
    uint8_t *bytes = dn_file_read(test_path("out.wav"), &size);

    for (size_t at = 44, last = 0; at < size; at += 4) {
        int sample = bytes[at] | bytes[at + 1] << 8;

        heard.first = heard.frames == 0 ? (int)(at - 44) / 4 : heard.first;
        heard.frames += sample != 0;
        heard.bursts += sample != 0 && last == 0;
        heard.peak = sample > heard.peak ? sample : heard.peak;
        last = sample;
    }

    dn_free(bytes);
    return heard;
}

TEST(the_audio_file_follows_the_simulated_clock) {
    dn_app *app = open_game(0.25, 30, false);
    rig_frames(app, 90);

    summary heard = close_game(app);
    assert_int_equal(heard.first, 30 * FRAMES_A_TICK);
    assert_int_equal(heard.frames, 11025);
    assert_int_equal(heard.peak, 4096);

    assert_int_equal(
        RIG_MAIN(&game, "--audio", test_path("new/out.wav"), "--fps=144", "--frames=288"), 0);
    run_tool("test $(soxi -s new/out.wav) = 88200 -a $(soxi -c new/out.wav) = 2");
}

TEST(an_audio_file_that_cannot_be_written_fails_the_run) {
#ifndef _WIN32
    assert_int_equal(RIG_MAIN(&game, "--audio", "/dev/full", "--frames=30"), 1);
    assert_logged_once("/dev/full: cannot write");
#endif

    test_write("taken.wav/by a folder", "");
    assert_int_equal(RIG_MAIN(&game, "--audio", test_path("taken.wav"), "--frames=30"), 1);
    assert_logged_once("taken.wav: cannot ");

    assert_int_equal(dn_main(&game, 3, (char *[]){"game", "--audio", "out.wav"}), 2);
    assert_logged_once("--audio needs --headless");
}

static uint64_t hash_with_spread(const char *flag, const char *value) {
    uint64_t hash = 0;
    dn_app *app = RIG_TRY(&game, flag, value);

    rig_frames(app, 20);
    assert_true(dn_scene_hash(dn_app_scene(app, 0), &hash));
    dn_app_destroy(app);
    return hash;
}

TEST(sound_and_its_spread_leave_the_state_alone) {
    steady("a.wav", 0.125f, 0.1);
    first_cue = last_cue = 99;
    uint64_t without = hash_with_spread(NULL, NULL);

    first_cue = 0;
    cue_desc = (dn_sound_desc){.spread = 3};
    assert_int_equal(hash_with_spread("--audio", test_path("out.wav")), without);
}

static void ask_for_position(dn_scene *scene) {
    rig_note("%.1f", dn_music_position(scene->sounds));
}

TEST(the_position_of_music_is_refused_in_play) {
    dn_scene_desc asks = {.name = "asks", .step = ask_for_position, .update = ask_for_position};
    dn_app *app = RIG_SCENES(&asks);

    dn_music_play(dn_app_scene(app, 0)->sounds, tone("a.wav", 440, 1),
                  &(dn_music_desc){.start = 0.5});
    rig_frames(app, 1);
    assert_notes("0.0 0.5");
    assert_logged_once("dn_music_position: play cannot depend on sound");
    dn_app_destroy(app);
}

/* In each frame, goes back to the start and takes every step again. */
static summary roll_back_each_frame(dn_app *app, int frames, int corrected_at,
                                    uint64_t corrected_cue) {
    dn_scene *scene = dn_app_scene(app, 0);
    dn_snapshot *start = dn_snapshot_create();
    assert_true(dn_scene_capture(scene, start));

    for (int frame = 0; frame < frames; frame++) {
        first_cue = last_cue = frame == corrected_at ? corrected_cue : first_cue;
        assert_true(dn_scene_restore(scene, start));
        scene->time_scale = (float)frame + 1;
        rig_frames(app, 1);
    }

    dn_snapshot_destroy(start);
    return close_game(app);
}

TEST(steps_that_are_taken_again_at_once_are_heard_once) {
    /* The first ends long before the rollbacks do. */
    const double lengths[] = {0.05, 0.5};

    for (int i = 0; i < 2; i++) {
        summary heard = roll_back_each_frame(open_game(lengths[i], 5, false), 50, 10, 6);

        assert_int_equal(heard.bursts, 1);
        assert_int_equal(heard.frames, (int)(lengths[i] * 44100));
        assert_int_equal(heard.peak, 4096);
    }
}

TEST(a_loop_goes_on_through_rollbacks_until_it_turns_out_not_to_have_happened) {
    summary heard = roll_back_each_frame(open_game(0.1, 5, true), 50, 25, 999);

    assert_int_equal(heard.bursts, 1);
    assert_int_equal(heard.peak, 4096);
    assert_in_range(heard.frames, 20 * FRAMES_A_TICK, 21 * FRAMES_A_TICK);
}

TEST(after_a_rewind_sounds_are_heard_anew_and_do_not_pile_up) {
    dn_app *app = open_game(5, 5, false);
    dn_snapshot *start = dn_snapshot_create();
    assert_true(dn_scene_capture(dn_app_scene(app, 0), start));

    for (int i = 0; i < 3; i++) {
        assert_true(dn_scene_restore(dn_app_scene(app, 0), start));
        rig_frames(app, 20);
    }

    dn_snapshot_destroy(start);
    summary heard = close_game(app);
    assert_int_equal(heard.bursts, 3);
    assert_int_equal(heard.peak, 4096);
}

typedef struct Chime {
    int unused;
} Chime;
DN_TYPE_DEFINE(Chime, DN_FIELDS(DN_FIELD(Chime, unused)));

static void chime(const Chime *event, dn_delivery *delivery) {
    (void)event;
    dn_sound_play(delivery->user, dn_asset("a.wav"), NULL);
}

TEST(check_rewind_plays_a_sound_once_whether_a_step_or_the_apps_bus_asks_for_it) {
    steady("a.wav", 0.125f, 0.25);
    first_cue = last_cue = 2;
    cue_desc = (dn_sound_desc){0};

    dn_app *app = RIG_TRY(&game, "--audio", test_path("out.wav"), "--check-rewind");
    DN_SUBSCRIBE(dn_app_bus(app), Chime, chime, dn_app_scene(app, 0)->sounds);

    for (int i = 0; i < 2; i++) {
        rig_frames(app, 30);
        dn_bus_post(dn_app_bus(app), DN_DEFAULT(Chime));
    }

    rig_frames(app, 30);
    summary heard = close_game(app);
    assert_int_equal(heard.peak, 4096);
    assert_int_equal(heard.frames, 3 * 11025);
}
