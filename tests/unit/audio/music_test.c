/* Loops, layers, seeking and the position. */
#include "studio.h"

#include "audio/assets.h"

#include <math.h>
#include <stdio.h>

/* 0.2 s of 300 Hz, 0.2 s of 1,000 Hz and 0.2 s of 2,000 Hz. */
static void write_three_tones(const char *name, int rate) {
    run_tool(
        "sox -D -r %d -n -b 16 -c 1 %s synth 0.2 sine 300 vol 0.25 : synth 0.2 sine 1000 vol 0.25 "
        ": synth 0.2 sine 2000 vol 0.25",
        rate, name);
}

static void mark_loop(const char *name, uint32_t first, uint32_t last) {
    uint32_t chunk[] = {0x6c706d73, 60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0};
    FILE *file = fopen(test_path(name), "ab");

    assert_int_equal(fwrite(chunk, sizeof chunk, 1, file), 1);
    fclose(file);
}

static void expect_intro_then_middle(dn_id id, const char *manifest, double slack) {
    for (int as_music = 0; as_music < 2; as_music++) {
        studio room = studio_open();
        studio_manifest(&room, manifest);

        if (as_music) {
            dn_music_play(room.scene.sounds, id, NULL);
        } else {
            dn_sound_play(room.scene.sounds, id, &(dn_sound_desc){.loop = true});
        }

        take heard = listen_on(&room);
        assert_near(level(&heard, 0, 300), 0.25, 0.01);

        skip_takes(&room, 2);
        assert_near(worst_click(&room, 1000, 20), 0, slack);
        studio_close(&room);
    }
}

TEST(a_wav_loops_between_its_marks_without_a_seam_at_any_rate) {
    const int rates[] = {8000, 11025, 22050, 44100, 48000, 96000, 192000};

    for (size_t i = 0; i < DN_COUNT_OF(rates); i++) {
        write_three_tones("a.wav", rates[i]);
        mark_loop("a.wav", rates[i] / 5, rates[i] / 5 * 2 - 1);
        expect_intro_then_middle(dn_asset("a.wav"), "{\"assets\": {}}", 0.0005);
    }
}

/* A compressed file rings where its tone changes, so these loops keep away from there. */
TEST(an_ogg_loops_by_its_tags) {
    write_three_tones("a.wav", 48000);
    run_tool("oggenc --quiet -q 8 -c LOOPSTART=12000 -c LoopLength=4800 a.wav");
    expect_intro_then_middle(dn_asset("a.ogg"), "{\"assets\": {}}", 0.004);
}

TEST(the_manifest_gives_a_loop_to_any_file_and_overrides_its_own) {
    const char *manifest =
        "{\"assets\": {"
        "\"mp3\": {\"path\": \"a.mp3\", \"loop_start\": 0.25, \"loop_end\": 0.35},"
        "\"wav\": {\"path\": \"a.wav\", \"loop_start\": 0.2, \"loop_end\": 0.4}}}";

    write_three_tones("a.wav", 48000);
    run_tool("lame --quiet -V 0 a.wav a.mp3");
    mark_loop("a.wav", 0, 999);
    expect_intro_then_middle(dn_asset("mp3"), manifest, 0.004);
    expect_intro_then_middle(dn_asset("wav"), manifest, 0.0005);
}

TEST(a_loop_outside_the_file_is_reported) {
    studio room = studio_open();
    dn_id id = tone("a.wav", 440, 0.1);
    tone("b.wav", 440, 0.1);
    mark_loop("a.wav", 100, 99999);
    studio_manifest(&room, "{\"assets\": {\"b\": {\"path\": \"b.wav\", \"loop_start\": 4410}}}");

    dn_music_play(room.scene.sounds, id, NULL);
    assert_logged_once("a.wav: the loop from frame 100 to 100000 is not within the sound's 4410");
    assert_hears(&room, 440, 0.25, 0.25);

    dn_sound_play(room.scene.sounds, dn_asset("b"), NULL);
    assert_logged_once("b.wav: the manifest's loop_start and loop_end: the loop from");
    studio_close(&room);
}

TEST(layers_stay_in_step_through_repeats_pauses_and_seeks) {
    studio room = studio_open();
    dn_sounds *sounds = room.scene.sounds;

    /* The layer is the track upside down, so any slip between them is heard. It has another rate,
     * at which the loop is not a whole number of frames, and it is longer. */
    run_tool("sox -D -r 44100 -n -b 16 a.wav synth 4411s sine 500 vol 0.25 fade h 0.02 -0 0.02");
    run_tool("sox -D a.wav -r 48000 b.wav vol -1 pad 0 1");

    dn_id layer = dn_asset("b.wav");
    dn_music_play(sounds, dn_asset("a.wav"),
                  &(dn_music_desc){.layers = {{.music = layer, .volume_db = dn_decibels(0)}}});
    take heard = hear(&room);
    assert_true(peak(&heard) > 8000);

    skip_takes(&room, 300);
    dn_music_set_paused(sounds, true);
    skip_takes(&room, 1);
    dn_music_set_paused(sounds, false);
    dn_music_fade_to(sounds, layer, 1, 0.05f);

    /* Rounding would have put them 25 frames apart by now. One frame leaves 580. */
    heard = hear(&room);
    assert_in_range(peak(&heard), 0, 100);

    dn_music_seek(sounds, 0.04);
    heard = hear(&room);
    assert_in_range(peak(&heard), 0, 100);
    studio_close(&room);
}

TEST(asking_again_with_another_layer_goes_on_from_the_same_place) {
    studio room = studio_open();
    write_three_tones("a.wav", 44100);

    dn_music_play(room.scene.sounds, dn_asset("a.wav"), NULL);
    skip_takes(&room, 2);
    dn_music_play(room.scene.sounds, dn_asset("a.wav"),
                  &(dn_music_desc){.layers = {{.music = tone("b.wav", 700, 0.6)}}});

    take heard = hear(&room);
    assert_levels(heard, 1000, 0.25, 0.25);
    assert_levels(heard, 700, 0.25, 0.25);
    studio_close(&room);
}

TEST(a_seek_lands_on_the_frame_in_every_format) {
    const char *names[] = {"a.wav", "a.ogg", "a.mp3"};
    run_tool(
        "sox -D -r 44100 -n -b 16 a.wav synth 4 sine 200-3000 vol 0.25 && oggenc --quiet a.wav &&"
        "lame --quiet -b 64 a.wav a.mp3");

    for (int i = 0; i < 3; i++) {
        studio room = studio_open();
        dn_music_play(room.scene.sounds, dn_asset(names[i]), NULL);
        skip_takes(&room, 25);
        take straight = listen_on(&room);

        dn_music_seek(room.scene.sounds, 2.5);
        take sought = listen_on(&room);

        /* After the cross-fade. */
        for (int at = 512; at < TAKE_FRAMES; at++) {
            assert_near(sought.frames[at][0], straight.frames[at][0], 1);
        }

        studio_close(&room);
    }
}

static void pass(studio *room, double seconds) {
    for (int i = 0; i < lround(seconds * 100); i++) {
        dn_audio_update(room->audio, 0.01);
    }
}

TEST(the_position_follows_the_music_with_sound_and_without) {
    for (int silent = 0; silent < 2; silent++) {
        studio room = silent ? studio_open_deaf(true) : studio_open();
        dn_sounds *sounds = room.scene.sounds;
        dn_id music = tone_at_rate("a.wav", 440, 3, 8000);
        mark_loop("a.wav", 8000, 23999);

        dn_music_play(sounds, music, &(dn_music_desc){.start = 0.5});
        pass(&room, 1);
        assert_near(dn_music_position(sounds), 1.5, 1e-6);
        assert_near(dn_music_length(sounds), 3, 0);

        dn_music_set_pitch(sounds, 2);
        pass(&room, 1);
        assert_near(dn_music_position(sounds), 1.5, 1e-6);

        dn_music_set_paused(sounds, true);
        dn_music_seek(sounds, 4.25);
        pass(&room, 1);
        assert_near(dn_music_position(sounds), 2.25, 1e-6);

        dn_music_play(sounds, music, &(dn_music_desc){.once = true});
        pass(&room, 3.1);
        assert_near(dn_music_length(sounds), 0, 0);
        studio_close(&room);
    }
}

TEST(fades_go_on_through_a_seek) {
    studio room = studio_open();
    dn_sounds *sounds = room.scene.sounds;
    dn_id old = tone("old.wav", 300, 1);
    dn_id track = tone("track.wav", 1000, 1);

    dn_music_play(sounds, old, NULL);
    skip_takes(&room, 1);
    dn_music_play(sounds, track, &(dn_music_desc){.fade = 2});
    dn_music_seek(sounds, 0.5);

    /* This take's middle is 0.95 s into the two. */
    skip_takes(&room, 9);
    take heard = listen_on(&room);
    assert_near(level(&heard, 0, 300), 0.25 * cos(0.475 * DN_PI / 2), 0.004);
    assert_near(level(&heard, 0, 1000), 0.25 * 0.475, 0.004);

    skip_takes(&room, 10);
    dn_music_fade_to(sounds, track, 0, 2);
    skip_takes(&room, 5);
    dn_music_seek(sounds, 0.2);
    skip_takes(&room, 4);
    heard = listen_on(&room);
    assert_near(level(&heard, 0, 1000), 0.25 * 0.525, 0.004);
    studio_close(&room);
}

TEST(a_track_keeps_its_level_while_a_new_layer_fades_in) {
    studio room = studio_open();
    dn_id track = tone("track.wav", 1000, 1);
    dn_music_desc layered = {.fade = 2, .layers = {{.music = tone("layer.wav", 300, 1)}}};

    dn_music_play(room.scene.sounds, track, NULL);
    skip_takes(&room, 1);
    dn_music_play(room.scene.sounds, track, &layered);
    skip_takes(&room, 9);

    take heard = listen_on(&room);
    assert_near(level(&heard, 0, 1000), 0.25, 0.004);
    assert_near(level(&heard, 0, 300), 0.25 * sin(0.475 * DN_PI / 2), 0.004);
    studio_close(&room);
}

TEST(music_with_a_tiny_loop_is_decoded_once_and_not_at_every_repeat) {
    studio room = studio_open();
    tone("a.wav", 4410, 1);
    run_tool("oggenc --quiet -q 8 -c LOOPSTART=1000 -c LOOPLENGTH=10 a.wav");

    dn_music_play(room.scene.sounds, dn_asset("a.ogg"), NULL);
    assert_hears(&room, 4410, 0.25, 0.25);

    const dn_audio_asset *asset = dn_assets_get(room.scene.assets, "music", dn_asset("a.ogg"));
    assert_non_null(asset->samples);
    studio_close(&room);
}
