#include "audio/system.h"
#include "resource/owners.h"
#include "studio.h"

#include <math.h>

TEST(music_loops_without_a_click_at_any_rate) {
    studio room = studio_open_device();
    const int rates[] = {44100, 22050, 48000, 11025, 8000, 96000};
    const char *names[] = {"a.wav", "b.wav", "c.wav", "d.wav", "e.wav", "f.wav"};

    for (int i = 0; i < 6; i++) {
        dn_music_play(room.scene.sounds, tone_at_rate(names[i], 1000, 0.2, rates[i]), NULL);
        skip_takes(&room, 3);

        assert_hears(&room, 1000, 0.25, 0.25);
        assert_near(worst_click(&room, 1000, 10), 0, 0.003);
    }

    studio_close(&room);
}

TEST(ogg_and_mp3_stream_and_loop_in_time) {
    studio room = studio_open_device();
    const char *names[] = {"tone.ogg", "tone.mp3"};

    for (int i = 0; i < 2; i++) {
        dn_music_play(room.scene.sounds, copy_fixture(names[i], 0), NULL);
        skip_takes(&room, 2);

        /* Padding at the loop's seam would put the tone out of step with itself. */
        for (int tenth = 0; tenth < 15; tenth++) {
            take heard = listen_on(&room);
            assert_near(level(&heard, 0, 440), 0.5, 0.02);
        }
    }

    studio_close(&room);
}

TEST(music_is_not_decoded_ahead) {
    studio room = studio_open_device();
    dn_id music = tone_at_rate("long.wav", 440, 20, 8000);
    size_t bytes = test_bytes_in_use();

    /* The file has 320,000 bytes, and would decode to 3,528,000. */
    dn_music_play(room.scene.sounds, music, NULL);
    assert_hears(&room, 440, 0.25, 0.25);
    assert_true(test_bytes_in_use() - bytes < 700000);

    studio_close(&room);
}

TEST(music_played_once_ends) {
    studio room = studio_open_device();

    dn_music_play(room.scene.sounds, tone("a.wav", 440, 0.3), &(dn_music_desc){.once = true});
    assert_hears(&room, 440, 0.25, 0.25);
    skip_takes(&room, 2);
    assert_silent(&room);

    studio_close(&room);
}

TEST(a_cross_fade_plays_both_tracks_at_constant_power) {
    studio room = studio_open_device();
    dn_music_play(room.scene.sounds, tone("a.wav", 440, 0.1), NULL);
    skip_takes(&room, 2);

    dn_music_play(room.scene.sounds, tone("b.wav", 1000, 0.1), &(dn_music_desc){.fade = 4});

    for (int tenth = 0; tenth < 40; tenth++) {
        take heard = listen_on(&room);
        double falling = level(&heard, 0, 440);
        double rising = level(&heard, 0, 1000);

        /* The take's middle is a twentieth of a second on, and the output lags by about as much. */
        double angle = tenth / 40.0 * M_PI / 2;
        assert_near(rising, 0.25 * sin(angle), 0.008);
        assert_near(falling, 0.25 * cos(angle), 0.008);
        assert_near(hypot(rising, falling), 0.25, 0.002);
    }

    assert_hears(&room, 440, 0, 0);
    assert_hears(&room, 1000, 0.25, 0.25);

    studio_close(&room);
}

TEST(many_quick_changes_end_on_the_last_track) {
    studio room = studio_open_device();
    const char *names[] = {"a.wav", "b.wav", "c.wav", "d.wav", "e.wav", "f.wav", "g.wav"};

    for (int i = 0; i < 7; i++) {
        dn_id music = tone(names[i], 400 + 100 * i, 0.1);
        dn_music_play(room.scene.sounds, music, &(dn_music_desc){.fade = 2});
        skip_takes(&room, 1);
    }

    skip_takes(&room, 20);
    take heard = hear(&room);
    assert_levels(heard, 1000, 0.25, 0.25);
    assert_in_range(peak(&heard), 8180, 8200);

    studio_close(&room);
}

TEST(music_outlives_its_scene_and_the_next_scene_continues_it) {
    studio room = studio_open_device();
    dn_id music = tone("a.wav", 440, 0.1);
    size_t bytes = test_bytes_in_use();

    studio_scene title = studio_enter(&room);
    dn_music_play(title.sounds, music, NULL);
    dn_sounds_set_paused(title.sounds, true);
    studio_leave(&title);
    assert_int_equal(dn_resources_count(room.resources), 0);
    assert_hears(&room, 440, 0.25, 0.25);

    studio_scene game = studio_enter(&room);
    dn_music_play(game.sounds, music, NULL);
    assert_near(worst_click(&room, 440, 4), 0, 0.0002);
    studio_leave(&game);

    dn_music_stop(room.scene.sounds, 0);
    skip_takes(&room, 3);
    assert_true(test_bytes_in_use() < bytes + 8000);

    studio_close(&room);
}

TEST(stopping_fades_out_and_the_same_music_can_come_back) {
    studio room = studio_open_device();
    dn_id music = tone("a.wav", 440, 0.1);
    dn_music_play(room.scene.sounds, music, NULL);
    skip_takes(&room, 1);

    dn_music_stop(room.scene.sounds, 4);
    skip_takes(&room, 20);
    take heard = listen_on(&room);
    assert_near(level(&heard, 0, 440), 0.25 * sqrt(0.5), 0.008);

    dn_music_play(room.scene.sounds, music, &(dn_music_desc){.fade = 1});
    skip_takes(&room, 6);
    assert_hears(&room, 440, 0.25, 0.25);

    dn_music_stop(room.scene.sounds, 0.5f);
    skip_takes(&room, 6);
    assert_silent(&room);

    studio_close(&room);
}

TEST(track_music_and_master_volumes_multiply) {
    studio room = studio_open_device();
    dn_audio_set_volumes(room.audio, 1, 0.5f, 0);

    dn_music_play(room.scene.sounds, tone("a.wav", 440, 0.1),
                  &(dn_music_desc){.volume_db = dn_decibels(0.8f)});
    assert_hears(&room, 440, 0.1, 0.1);

    dn_audio_set_volumes(room.audio, 0.5f, 0.5f, 0);
    assert_hears(&room, 440, 0.05, 0.05);

    studio_close(&room);
}

TEST(paused_music_keeps_its_place_and_sounds_go_on) {
    studio room = studio_open_device();
    dn_music_play(room.scene.sounds, tone("a.wav", 440, 0.5), &(dn_music_desc){.once = true});
    dn_music_set_paused(room.scene.sounds, true);
    skip_takes(&room, 10);

    dn_sound_play(room.scene.sounds, tone("b.wav", 1000, 1), NULL);
    assert_hears(&room, 440, 0, 0);

    dn_music_set_paused(room.scene.sounds, false);
    assert_hears(&room, 440, 0.25, 0.25);
    assert_hears(&room, 1000, 0.25, 0.25);

    studio_close(&room);
}

TEST(preloaded_files_play) {
    studio room = studio_open_device();
    dn_id sound = tone("b.wav", 1000, 1);
    dn_id music = copy_fixture("tone.ogg", 0);

    assert_true(dn_assets_preload(room.scene.assets, "b.wav"));
    assert_true(dn_assets_preload(room.scene.assets, "tone.ogg"));
    dn_assets_wait(room.scene.assets);

    dn_sound_play(room.scene.sounds, sound, NULL);
    dn_music_play(room.scene.sounds, music, NULL);
    assert_int_equal(dn_resources_count(room.resources), 2);

    take heard = hear(&room);
    assert_near(level(&heard, 0, 1000), 0.25, 0.004);
    assert_near(level(&heard, 0, 440), 0.5, 0.02);

    studio_close(&room);
}
