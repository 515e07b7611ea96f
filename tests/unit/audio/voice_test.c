/* Pitch, fades, and that no change clicks. */
#include "audio/state.h"
#include "studio.h"

#include <math.h>

static const dn_sound_desc LOOP = {.loop = true};

/* A level of a half that is gone in 10 ms falls by 37 a sample, or 58 along a quarter sine. */
enum {
    SMOOTH = 60
};

/* Of the next take, from its upward crossings of zero. */
static double hertz_of(studio *room) {
    take heard = listen_on(room);
    double first = -1, last = 0;
    int count = -1;

    for (int i = 1; i < TAKE_FRAMES; i++) {
        int before = heard.frames[i - 1][0], after = heard.frames[i][0];

        if (before < 0 && after >= 0) {
            last = i - (double)after / (after - before);
            first = ++count == 0 ? last : first;
        }
    }

    return count * 44100 / (last - first);
}

TEST(pitch_is_set_at_the_start_and_changed_while_it_plays) {
    studio room = studio_open();
    dn_sounds *sounds = room.scene.sounds;
    dn_voice voice = dn_sound_play(sounds, tone("a.wav", 400, 0.1),
                                   &(dn_sound_desc){.loop = true, .semitones = 7});
    assert_near(hertz_of(&room), 400 * pow(2, 7 / 12.0), 0.1);

    const float pitches[] = {0.125f, 0.5f, 1, 1.01f, 2, 5.5f, 16};
    for (size_t i = 0; i < DN_COUNT_OF(pitches); i++) {
        dn_voice_set_pitch(sounds, voice, pitches[i]);
        assert_near(hertz_of(&room), 400 * pitches[i], 0.2);
        assert_near(worst_click(&room, 400 * pitches[i], 2), 0, 0.0005);
    }

    studio_close(&room);
}

TEST(an_octave_up_takes_half_the_time) {
    studio room = studio_open();

    dn_sound_play(room.scene.sounds, tone("a.wav", 440, 0.6),
                  &(dn_sound_desc){.semitones = dn_semitones(2)});
    assert_near(seconds_of_sound(&room, 8), 0.3, 0.002);

    studio_close(&room);
}

TEST(spread_covers_its_range_and_no_more) {
    studio room = studio_open();
    dn_id sound = tone("a.wav", 1000, 0.2);
    double lowest = INFINITY, highest = 0;

    for (int i = 0; i < 60; i++) {
        dn_sound_play(room.scene.sounds, sound, &(dn_sound_desc){.spread = 2});
        double semitones = 12 * log2(hertz_of(&room) / 1000);

        lowest = fmin(lowest, semitones);
        highest = fmax(highest, semitones);
        skip_takes(&room, 2);
    }

    assert_near(lowest, -1.8, 0.201);
    assert_near(highest, 1.8, 0.201);
    studio_close(&room);
}

TEST(a_computed_volume_of_zero_is_silent) {
    studio room = studio_open();
    dn_id sound = tone("a.wav", 440, 1);

    dn_sound_play(room.scene.sounds, sound, &(dn_sound_desc){.volume_db = dn_decibels(0)});
    dn_sound_play(room.scene.sounds, sound, &(dn_sound_desc){.volume_db = dn_decibels(-0.01f)});
    dn_music_play(room.scene.sounds, sound, &(dn_music_desc){.volume_db = dn_decibels(0)});
    assert_near(seconds_of_sound(&room, 2), 0, 0);

    studio_close(&room);
}

TEST(a_voice_fades_in_to_a_volume_and_out) {
    studio room = studio_open();
    dn_sounds *sounds = room.scene.sounds;
    dn_voice voice = dn_sound_play(sounds, steady("a.wav", 0.5f, 0.1),
                                   &(dn_sound_desc){.loop = true, .fade = 0.3f});

    /* A third of the way along a quarter sine is a half. */
    take heard = listen_on(&room);
    assert_near(heard.frames[TAKE_FRAMES - 1][0], 8192, 10);

    skip_takes(&room, 2);
    dn_voice_fade_to(sounds, voice, 0.5f, 0.2f);
    heard = listen_on(&room);
    assert_near(heard.frames[TAKE_FRAMES - 1][0], 12288, 10);

    dn_voice_fade_out(sounds, voice, 0.4f);
    assert_near(seconds_of_sound(&room, 8), 0.4, 0.007);
    studio_close(&room);
}

TEST(stopping_pausing_and_every_change_of_level_ramp) {
    studio room = studio_open();
    studio_scene scene = studio_enter(&room);
    dn_id sound = steady("a.wav", 0.5f, 0.1);
    dn_voice voice = dn_sound_play(scene.sounds, sound, &LOOP);
    skip_takes(&room, 1);

    for (int on = 0; on < 2; on++) {
        dn_sounds_set_paused(scene.sounds, !on);
        assert_in_range(largest_step(&room, 1), 20, SMOOTH);
    }

    for (int on = 0; on < 2; on++) {
        dn_voice_set_volume(scene.sounds, voice, on);
        assert_in_range(largest_step(&room, 1), 20, SMOOTH);
    }

    for (int on = 0; on < 2; on++) {
        dn_audio_set_volumes(room.audio, on, 1, 1);
        assert_in_range(largest_step(&room, 1), 20, SMOOTH);
    }

    for (int on = 0; on < 2; on++) {
        dn_voice_set_position(scene.sounds, voice, (dn_vec2){on ? 0 : 5000, 0});
        assert_in_range(largest_step(&room, 1), 20, SMOOTH);
    }

    dn_voice_stop(scene.sounds, voice);
    assert_in_range(largest_step(&room, 1), 20, SMOOTH);
    assert_silent(&room);

    dn_sound_play(scene.sounds, sound, &LOOP);
    skip_takes(&room, 1);
    studio_leave(&scene);
    assert_in_range(largest_step(&room, 1), 20, SMOOTH);
    studio_close(&room);
}

TEST(music_ramps_as_it_pauses_seeks_changes_and_stops) {
    studio room = studio_open();
    dn_sounds *sounds = room.scene.sounds;
    dn_music_play(sounds, steady("a.wav", 0.5f, 1), NULL);
    skip_takes(&room, 1);

    for (int on = 0; on < 2; on++) {
        dn_music_set_paused(sounds, !on);
        assert_in_range(largest_step(&room, 1), 20, SMOOTH);
    }

    dn_music_seek(sounds, 0.5);
    assert_in_range(largest_step(&room, 1), 0, SMOOTH);

    /* More changes than there are tracks, each before the last has faded. */
    for (int i = 0; i < 30; i++) {
        char name[] = {(char)('A' + i % 26), '.', 'w', 'a', 'v', 0};
        dn_music_play(sounds, steady(name, 0.1f, 1), &(dn_music_desc){.fade = 3});
        assert_in_range(largest_step(&room, 1), 0, SMOOTH);
    }

    dn_music_stop(sounds, 0);
    assert_in_range(largest_step(&room, 1), 1, 2 * SMOOTH);
    assert_silent(&room);
    studio_close(&room);
}

TEST(a_stolen_voice_ramps_out_however_many_take_its_place) {
    studio room = studio_open();
    dn_id hush = tone("hush.wav", 0, 1);
    dn_sound_play(room.scene.sounds, steady("a.wav", 0.5f, 1), NULL);
    skip_takes(&room, 1);

    studio_scene crowd[100];
    for (int i = 0; i < 100; i++) {
        crowd[i] = studio_enter(&room);

        for (int voice = 0; voice < 5; voice++) {
            dn_sound_play(crowd[i].sounds, hush, NULL);
        }
    }

    assert_in_range(largest_step(&room, 1), 20, SMOOTH);
    assert_silent(&room);

    for (int i = 0; i < 100; i++) {
        studio_leave(&crowd[i]);
    }

    studio_close(&room);
}

TEST(a_sum_that_is_too_loud_is_turned_down_rather_than_clipped) {
    studio room = studio_open();
    tone("a.wav", 440, 0.1);
    studio_manifest(&room, "{\"assets\": {\"a\": {\"path\": \"a.wav\", \"voices\": 12}}}");

    for (int i = 0; i < 12; i++) {
        dn_sound_play(room.scene.sounds, dn_asset("a"), &LOOP);
    }

    /* Clipping three times full scale would give a third harmonic of over 0.3. */
    take heard = hear(&room);
    assert_near(level(&heard, 0, 440), 1, 0.02);
    assert_near(level(&heard, 0, 1320), 0, 0.01);
    studio_close(&room);
}

TEST(a_sound_made_in_code_plays_with_its_rate_sides_and_loop) {
    static float samples[8000][2];
    studio room = studio_open();

    for (int i = 0; i < 8000; i++) {
        samples[i][0] = 0.25f * sin(2 * M_PI * (i < 4000 ? 300 : 500) * i / 16000);
        samples[i][1] = samples[i][0] / 2;
    }

    dn_samples_desc desc = {"made", samples[0], 8000, 16000, true, .loop_start = 4000};
    dn_sound_play(room.scene.sounds, dn_sound_define(room.scene.assets, &desc), &LOOP);
    assert_hears(&room, 300, 0.25, 0.125);

    skip_takes(&room, 1);
    assert_near(worst_click(&room, 500, 10), 0, 0.0005);

    desc.loop_start = 8000;
    assert_int_equal(dn_sound_define(room.scene.assets, &desc), 0);
    assert_logged_once("dn_sound_define: the loop from frame 8000");
    studio_close(&room);
}

TEST(a_sound_made_in_code_has_its_own_loop_end_and_limit_of_voices) {
    static float samples[8000];
    studio room = studio_open();

    for (int i = 0; i < 8000; i++) {
        samples[i] = 0.25f * sin(2 * M_PI * (i < 4000 ? 300 : 500) * i / 16000);
    }

    dn_samples_desc desc = {"made", samples, 8000, 16000, .loop_end = 4000, .voices = 1};
    dn_id sound = dn_sound_define(room.scene.assets, &desc);

    dn_sound_play(room.scene.sounds, sound, &(dn_sound_desc){.loop = true, .pan = -1});
    dn_sound_play(room.scene.sounds, sound, &(dn_sound_desc){.loop = true, .pan = 1});

    for (int i = 0; i < 4; i++) {
        assert_hears(&room, 300, 0, 0.25);
    }

    studio_close(&room);
}

typedef struct oscillator {
    size_t made;
    double hertz;
    dn_sounds *sounds;
    dn_voice stops; /* from inside its own fill */
} oscillator;

static void oscillate(const dn_stream_fill *fill) {
    oscillator *self = fill->user;

    for (size_t i = 0; i < fill->frames; i++) {
        fill->samples[i] = 0.25f * cos(2 * M_PI * self->hertz * self->made++ / 32000);
    }

    dn_voice_stop(self->sounds, self->stops);
}

TEST(a_stream_plays_what_the_game_fills_until_it_is_stopped) {
    studio room = studio_open();
    oscillator source = {.hertz = 700, .sounds = room.scene.sounds};
    dn_voice voice =
        dn_stream_play(source.sounds, &(dn_stream_desc){oscillate, &source, .rate = 32000}, NULL);

    assert_hears(&room, 700, 0.25, 0.25);
    assert_near(worst_click(&room, 700, 8), 0, 0.0005);

    /* A second has played, and about a tenth is made ahead. */
    assert_in_range(source.made, 34000, 36000);

    source.stops = voice;
    assert_silent(&room);

    size_t made = source.made;
    skip_takes(&room, 2);
    assert_int_equal(source.made, made);
    studio_close(&room);
}

static void fill_left(const dn_stream_fill *fill) {
    for (size_t i = 0; i < fill->frames; i++) {
        fill->samples[2 * i] = 0.25f;
    }
}

TEST(a_stereo_stream_with_a_long_buffer_outlasts_a_long_frame) {
    studio room = studio_open();
    dn_stream_play(room.scene.sounds, &(dn_stream_desc){fill_left, .stereo = true, .buffer = 0.5f},
                   NULL);
    skip_takes(&room, 1);

    dn_audio_update(room.audio, 0.3);
    assert_in_range(largest_step(&room, 5), 0, 1);

    take heard = listen_on(&room);
    assert_int_equal(heard.frames[0][0], 8192);
    assert_int_equal(heard.frames[0][1], 0);
    studio_close(&room);
}

/* Begins step 5, and undoes it first if it has been taken. */
static void take_step_again(dn_sounds *sounds) {
    dn_sounds_roll_back(sounds, 5);
    dn_sounds_begin_step(sounds, 5);
}

TEST(a_loop_that_a_corrected_step_asks_for_differently_is_heard_as_it_now_asks) {
    studio room = studio_open();
    dn_sounds *sounds = room.scene.sounds;
    dn_id sound = tone("a.wav", 440, 0.1);
    dn_sound_desc desc = {.loop = true, .positional = true, .position = {-500, 0}};

    take_step_again(sounds);
    dn_sound_play(sounds, sound, &desc);
    dn_sounds_end_step(sounds);
    assert_hears(&room, 440, 0.125, 0.0625);

    desc.position.x = 500;
    desc.volume_db = dn_decibels(0.5f);
    desc.semitones = 12;
    take_step_again(sounds);
    dn_sound_play(sounds, sound, &desc);
    dn_sounds_end_step(sounds);
    assert_hears(&room, 880, 0.03125, 0.0625);
    studio_close(&room);
}

TEST(a_corrected_step_takes_over_no_voice_that_cannot_play_what_it_asks_for) {
    studio room = studio_open();
    dn_sounds *sounds = room.scene.sounds;
    dn_id sound = tone("a.wav", 440, 0.3);
    oscillator source = {.hertz = 700, .sounds = sounds};

    take_step_again(sounds);
    dn_sound_play(sounds, sound, NULL);
    dn_stream_play(sounds, &(dn_stream_desc){fill_left, .stereo = true}, NULL);
    dn_sounds_end_step(sounds);
    skip_takes(&room, 1);

    take_step_again(sounds);
    dn_sound_play(sounds, sound, &LOOP);
    dn_stream_play(sounds, &(dn_stream_desc){oscillate, &source, .rate = 32000}, NULL);
    dn_sounds_end_step(sounds);
    skip_takes(&room, 4);

    assert_hears(&room, 440, 0.25, 0.25);
    assert_hears(&room, 700, 0.25, 0.25);
    studio_close(&room);
}

TEST(a_stream_that_runs_dry_in_a_long_frame_does_not_click) {
    studio room = studio_open();
    oscillator source = {.sounds = room.scene.sounds};
    dn_stream_play(source.sounds, &(dn_stream_desc){oscillate, &source, .rate = 32000}, NULL);
    skip_takes(&room, 1);

    dn_audio_update(room.audio, 0.3);
    assert_in_range(largest_step(&room, 5), 10, SMOOTH);

    take heard = listen_on(&room);
    assert_int_equal(heard.frames[0][0], 8192);
    studio_close(&room);
}

static void fill_level(const dn_stream_fill *fill) {
    for (size_t i = 0; i < fill->frames; i++) {
        fill->samples[i] = 0.25f;
    }
}

TEST(a_stream_at_a_high_pitch_does_not_run_dry) {
    studio room = studio_open();
    dn_stream_play(room.scene.sounds, &(dn_stream_desc){.fill = fill_level},
                   &(dn_sound_desc){.semitones = 48});

    skip_takes(&room, 1);
    assert_in_range(largest_step(&room, 5), 0, 1);
    assert_near(seconds_of_sound(&room, 5), 0.5, 1e-6);
    studio_close(&room);
}

typedef struct laggard {
    dn_mixer *mixer;
    size_t made;
} laggard;

/* While it works, a device plays as much as it makes. That ends after a minute, lest a test hang.
 */
static void fill_slowly(const dn_stream_fill *fill) {
    laggard *self = fill->user;
    int16_t played[2];

    self->made += fill->frames;
    for (size_t i = 0; i < fill->frames && self->made < 60 * 44100; i++) {
        dn_mixer_render(self->mixer, played, 1);
    }
}

TEST(a_stream_that_cannot_get_ahead_of_the_device_lets_the_frame_end) {
    studio room = studio_open();
    laggard source = {.mixer = &room.audio->mixer};

    dn_stream_play(room.scene.sounds, &(dn_stream_desc){fill_slowly, &source, .buffer = 1}, NULL);
    dn_audio_update(room.audio, 0);

    assert_in_range(source.made, 44100, 44100 + DN_RESAMPLER_REACH);
    studio_close(&room);
}

TEST(defining_a_sound_twice_says_so) {
    studio room = studio_open();
    dn_samples_desc desc = {.name = "beep", .samples = (float[]){0.5f}, .frames = 1};

    assert_true(dn_sound_define(room.scene.assets, &desc) != 0);
    assert_int_equal(dn_sound_define(room.scene.assets, &desc), 0);
    assert_logged_once("there is already a sound named \"beep\"");
    studio_close(&room);
}
