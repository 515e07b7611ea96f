#include "audio/system.h"
#include "studio.h"

#include <math.h>

static const dn_sound_desc LOOP = {.loop = true};

TEST(a_sound_plays_once_for_its_length) {
    studio room = studio_open();

    dn_sound_play(room.scene.sounds, tone("a.wav", 440, 0.5), NULL);
    assert_near(seconds_of_sound(&room, 10), 0.5, 0.001);

    studio_close(&room);
}

TEST(sounds_add_up_and_loop_until_stopped) {
    studio room = studio_open();
    dn_voice low = dn_sound_play(room.scene.sounds, tone("a.wav", 440, 0.1), &LOOP);
    dn_sound_play(room.scene.sounds, tone("b.wav", 1000, 0.1), &LOOP);

    skip_takes(&room, 5);
    assert_hears(&room, 440, 0.25, 0.25);
    assert_hears(&room, 1000, 0.25, 0.25);

    dn_voice_stop(room.scene.sounds, low);
    assert_hears(&room, 440, 0, 0);
    assert_hears(&room, 1000, 0.25, 0.25);

    studio_close(&room);
}

TEST(ogg_and_mp3_play_as_sounds) {
    studio room = studio_open();
    const char *names[] = {"tone.ogg", "tone.mp3"};

    for (int i = 0; i < 2; i++) {
        dn_sound_play(room.scene.sounds, copy_fixture(names[i], 0), NULL);

        take heard = hear(&room);
        assert_near(level(&heard, 0, 440), 0.5, 0.02);
        assert_near(level(&heard, 1, 440), 0.5, 0.02);

        skip_takes(&room, 4);
        assert_silent(&room);
    }

    studio_close(&room);
}

TEST(other_rates_keep_their_pitch_and_length) {
    studio room = studio_open();
    const int rates[] = {8000, 11025, 22050, 48000, 96000};

    for (size_t i = 0; i < DN_COUNT_OF(rates); i++) {
        studio_scene scene = studio_enter(&room);
        dn_id sound = tone_at_rate("a.wav", 1000, 0.5, rates[i]);

        dn_sound_play(scene.sounds, sound, NULL);
        assert_near(seconds_of_sound(&room, 7), 0.5, 0.003);

        dn_sound_play(scene.sounds, sound, NULL);
        assert_hears(&room, 1000, 0.25, 0.25);

        studio_leave(&scene);
        skip_takes(&room, 1);
    }

    studio_close(&room);
}

TEST(voice_effects_and_master_volumes_multiply) {
    studio room = studio_open();
    dn_sound_desc desc = {.volume_db = dn_decibels(0.8f), .loop = true};
    dn_voice voice = dn_sound_play(room.scene.sounds, tone("a.wav", 440, 0.1), &desc);
    assert_hears(&room, 440, 0.2, 0.2);

    dn_audio_set_volumes(room.audio, 1, 0, 0.5f);
    assert_hears(&room, 440, 0.1, 0.1);

    dn_audio_set_volumes(room.audio, 0.5f, 0, 0.5f);
    assert_hears(&room, 440, 0.05, 0.05);

    dn_voice_set_volume(room.scene.sounds, voice, 0);
    assert_silent(&room);

    studio_close(&room);
}

TEST(pan_turns_down_the_far_side_and_does_not_carry_over) {
    studio room = studio_open();
    dn_id sound = tone("a.wav", 440, 1);

    dn_voice voice = dn_sound_play(room.scene.sounds, sound, &(dn_sound_desc){.pan = -1});
    assert_hears(&room, 440, 0.25, 0);
    dn_voice_stop(room.scene.sounds, voice);

    voice = dn_sound_play(room.scene.sounds, sound,
                          &(dn_sound_desc){.volume_db = dn_decibels(0.8f), .pan = 0.5f});
    assert_hears(&room, 440, 0.1, 0.2);
    dn_voice_stop(room.scene.sounds, voice);

    dn_sound_play(room.scene.sounds, sound, NULL);
    assert_hears(&room, 440, 0.25, 0.25);

    studio_close(&room);
}

TEST(a_positional_sound_follows_itself_and_the_listener) {
    studio room = studio_open();
    dn_sounds *sounds = room.scene.sounds;
    dn_sound_desc desc = {.positional = true, .position = {500, 0}, .loop = true};
    dn_voice voice = dn_sound_play(sounds, tone("a.wav", 440, 0.1), &desc);
    assert_hears(&room, 440, 0.0625, 0.125);

    dn_sounds_set_listener(sounds, (dn_vec2){500, 200});
    assert_hears(&room, 440, 0.2, 0.2);

    /* 500 away, of which 400 is to the left. */
    dn_voice_set_position(sounds, voice, (dn_vec2){100, 500});
    assert_hears(&room, 440, 0.125, 0.075);

    dn_sounds_set_range(sounds, 500);
    assert_silent(&room);

    studio_close(&room);
}

TEST(sounds_out_of_range_displace_none_and_can_come_into_range) {
    studio room = studio_open();
    dn_id sound = tone("a.wav", 440, 1);
    dn_sound_desc far = {.positional = true, .position = {5000, 0}};

    dn_sound_play(room.scene.sounds, sound, &(dn_sound_desc){.positional = true});
    dn_sound_play(room.scene.sounds, tone("b.wav", 1000, 1), &far);
    for (int i = 0; i < 10; i++) {
        dn_sound_play(room.scene.sounds, sound,
                      &(dn_sound_desc){.positional = true, .position = {0, 5000}});
    }

    assert_hears(&room, 440, 0.25, 0.25);

    dn_sounds_set_listener(room.scene.sounds, far.position);
    assert_hears(&room, 1000, 0.25, 0.25);

    studio_close(&room);
}

TEST(past_its_limit_a_sound_drops_its_oldest_voice) {
    studio room = studio_open();
    tone("a.wav", 440, 1);
    studio_manifest(&room, "{\"assets\": {\"shot\": {\"path\": \"a.wav\", \"voices\": 1}}}");

    dn_sound_play(room.scene.sounds, dn_asset("shot"), &(dn_sound_desc){.pan = -1});
    dn_sound_play(room.scene.sounds, tone("b.wav", 1000, 1), NULL);
    dn_sound_play(room.scene.sounds, dn_asset("shot"), &(dn_sound_desc){.pan = 1});

    assert_hears(&room, 440, 0, 0.25);
    assert_hears(&room, 1000, 0.25, 0.25);

    studio_close(&room);
}

TEST(the_default_limit_is_four_voices) {
    studio room = studio_open();
    dn_id sound = tone("a.wav", 440, 1);

    dn_sound_play(room.scene.sounds, sound, &(dn_sound_desc){.pan = -1});
    for (int i = 0; i < 3; i++) {
        dn_sound_play(room.scene.sounds, sound, &(dn_sound_desc){.pan = 1});
    }

    take heard = hear(&room);
    assert_near(level(&heard, 0, 440), 0.25, 0.004);

    dn_sound_play(room.scene.sounds, sound, &(dn_sound_desc){.pan = 1});
    heard = hear(&room);
    assert_near(level(&heard, 0, 440), 0, 0.004);

    studio_close(&room);
}

TEST(when_every_channel_is_busy_a_new_sound_plays_and_loops_survive) {
    studio room = studio_open();
    studio_scene crowd[20];
    dn_id hush = tone("hush.wav", 0, 1);
    dn_sound_play(room.scene.sounds, tone("a.wav", 440, 0.1), &LOOP);

    for (int i = 0; i < 20; i++) {
        crowd[i] = studio_enter(&room);

        for (int voice = 0; voice < 4; voice++) {
            dn_sound_play(crowd[i].sounds, hush, NULL);
        }
    }

    dn_sound_play(room.scene.sounds, tone("b.wav", 1000, 1), NULL);
    assert_hears(&room, 440, 0.25, 0.25);
    assert_hears(&room, 1000, 0.25, 0.25);

    for (int i = 0; i < 20; i++) {
        studio_leave(&crowd[i]);
    }

    studio_close(&room);
}

TEST(an_ended_voice_does_not_control_the_next_sound_on_its_channel) {
    studio room = studio_open();
    dn_voice ended = dn_sound_play(room.scene.sounds, tone("a.wav", 440, 0.1), NULL);
    skip_takes(&room, 4);

    dn_sound_play(room.scene.sounds, tone("b.wav", 1000, 1), NULL);
    dn_voice_stop(room.scene.sounds, ended);
    dn_voice_stop(room.scene.sounds, (dn_voice){0});
    dn_voice_set_volume(room.scene.sounds, ended, 0);
    assert_hears(&room, 1000, 0.25, 0.25);

    studio_close(&room);
}

TEST(a_paused_scene_loses_none_of_its_sound) {
    studio room = studio_open();
    dn_sound_play(room.scene.sounds, tone("a.wav", 440, 0.8), NULL);
    double before = seconds_of_sound(&room, 3);

    dn_sounds_set_paused(room.scene.sounds, true);
    before += seconds_of_sound(&room, 2);
    assert_near(seconds_of_sound(&room, 10), 0, 0);

    dn_sounds_set_paused(room.scene.sounds, false);
    assert_near(before + seconds_of_sound(&room, 10), 0.8, 0.001);

    studio_close(&room);
}

TEST(pausing_holds_new_sounds_but_not_those_of_other_scenes) {
    studio room = studio_open();
    studio_scene menu = studio_enter(&room);

    dn_sounds_set_paused(room.scene.sounds, true);
    dn_sound_play(room.scene.sounds, tone("a.wav", 440, 0.3), NULL);
    dn_sound_play(menu.sounds, tone("b.wav", 1000, 1), NULL);
    assert_hears(&room, 440, 0, 0);
    assert_hears(&room, 1000, 0.25, 0.25);

    dn_sounds_set_paused(room.scene.sounds, false);
    assert_hears(&room, 440, 0.25, 0.25);

    studio_leave(&menu);
    studio_close(&room);
}

TEST(only_a_detached_sound_outlasts_a_pause_and_its_scene) {
    studio room = studio_open();
    size_t bytes = test_bytes_in_use();
    studio_scene menu = studio_enter(&room);

    dn_sound_play(menu.sounds, tone("a.wav", 440, 1), &LOOP);
    dn_sound_play(menu.sounds, tone("click.wav", 1000, 1), &(dn_sound_desc){.detached = true});
    dn_sounds_set_paused(menu.sounds, true);
    assert_hears(&room, 1000, 0.25, 0.25);

    dn_sounds_set_paused(menu.sounds, false);
    studio_leave(&menu);
    assert_hears(&room, 440, 0, 0);
    assert_hears(&room, 1000, 0.25, 0.25);

    /* Either sound takes 88,200 bytes. */
    skip_takes(&room, 6);
    assert_true(test_bytes_in_use() < bytes + 20000);

    studio_close(&room);
}

TEST(playing_a_loaded_sound_allocates_nothing) {
    studio room = studio_open();
    dn_id sound = tone("a.wav", 440, 0.1);
    dn_sound_play(room.scene.sounds, sound, NULL);
    dn_music_play(room.scene.sounds, copy_fixture("tone.ogg", 0), NULL);
    skip_takes(&room, 2);

    size_t allocations = test_allocation_count();
    for (int i = 0; i < 10; i++) {
        dn_sound_play(room.scene.sounds, sound, &(dn_sound_desc){.positional = true});
        dn_sounds_set_listener(room.scene.sounds, (dn_vec2){i * 10, 0});
        skip_takes(&room, 1);
    }

    assert_int_equal(test_allocation_count(), allocations);
    studio_close(&room);
}

TEST(misuse_is_refused_by_name) {
    studio room = studio_open_deaf(true);
    dn_sounds *sounds = room.scene.sounds;
    dn_id sound = tone("a.wav", 440, 0.1);
    dn_sound_desc endless = {.loop = true, .detached = true};

    assert_int_equal(dn_sound_play(NULL, sound, NULL).generation, 0);
    assert_logged_once("dn_sound_play: sounds is NULL");
    assert_int_equal(dn_sound_play(sounds, sound, &(dn_sound_desc){.pan = NAN}).generation, 0);
    assert_logged_once("dn_sound_play: `pan` is NaN");
    assert_int_equal(dn_sound_play(sounds, sound, &endless).generation, 0);
    assert_logged_once("cannot loop");

    dn_sounds_set_range(sounds, 0);
    assert_logged_once("dn_sounds_set_range");
    dn_music_stop(sounds, INFINITY);
    assert_logged_once("dn_music_stop: `fade` is inf");

    dn_sound_play(sounds, sound, &(dn_sound_desc){.volume_db = dn_decibels(NAN)});
    dn_sound_play(sounds, sound, &(dn_sound_desc){.semitones = dn_semitones(NAN)});
    assert_logged_once("`volume_db` is NaN");
    assert_logged_once("`semitones` is NaN");

    studio_close(&room);
}

TEST(a_reload_reaches_loops_and_music_unless_the_file_is_half_written) {
    studio room = studio_open();
    dn_sound_play(room.scene.sounds, tone("a.wav", 440, 0.1), &LOOP);
    dn_music_play(room.scene.sounds, tone("b.wav", 700, 0.1), NULL);

    tone("a.wav", 1000, 0.1);
    tone("b.wav", 1500, 0.1);
    assert_int_equal(dn_resources_reload(room.resources), 2);
    assert_hears(&room, 440, 0, 0);
    assert_hears(&room, 700, 0, 0);
    assert_hears(&room, 1500, 0.25, 0.25);

    tone("a.wav", 440, 0.1);
    test_write_bytes("a.wav", test_read(test_path("a.wav")), 4000);
    assert_int_equal(dn_resources_reload(room.resources), 0);
    assert_logged_once("a.wav: the file is cut short");
    assert_hears(&room, 1000, 0.25, 0.25);

    studio_close(&room);
}

TEST(a_loop_whose_file_was_missing_plays_as_it_was_left_once_that_appears) {
    studio room = studio_open();
    dn_sounds *sounds = room.scene.sounds;
    dn_voice kept = dn_sound_play(sounds, dn_asset("kept.wav"), &LOOP);
    dn_voice stopped = dn_sound_play(sounds, dn_asset("stopped.wav"), &LOOP);

    dn_sound_play(sounds, dn_asset("once.wav"), NULL);
    dn_sound_play(sounds, dn_asset("never.wav"), &LOOP);
    assert_silent(&room);
    assert_int_equal(test_count_logged(".wav"), 4);

    dn_voice_set_volume(sounds, kept, 0.5f);
    dn_voice_stop(sounds, stopped);
    tone("kept.wav", 440, 0.1);
    tone("stopped.wav", 700, 0.1);
    tone("once.wav", 1000, 5);
    assert_int_equal(dn_resources_reload(room.resources), 3);
    assert_hears(&room, 440, 0.125, 0.125);

    dn_voice_stop(sounds, kept);
    assert_silent(&room);
    studio_close(&room);
}

TEST(loops_without_a_file_take_no_voice_from_a_sound_that_has_one) {
    studio room = studio_open();

    dn_sound_play(room.scene.sounds, tone("a.wav", 440, 5), NULL);
    for (int i = 0; i < 2 * DN_VOICE_LIMIT; i++) {
        dn_sound_play(room.scene.sounds, dn_asset("late.wav"), &LOOP);
    }

    assert_logged_once("late.wav");
    dn_sound_play(room.scene.sounds, tone("b.wav", 700, 5), NULL);
    assert_hears(&room, 440, 0.25, 0.25);
    assert_hears(&room, 700, 0.25, 0.25);

    /* Four voices of one sound are its limit. */
    skip_takes(&room, 60);
    steady("late.wav", 0.125f, 0.1);
    assert_int_equal(dn_resources_reload(room.resources), 1);
    take heard = hear(&room);
    assert_near(peak(&heard) / 32768.0, 0.5, 0.004);
    studio_close(&room);
}

TEST(music_whose_file_was_missing_plays_as_it_was_left_once_that_appears) {
    studio room = studio_open();
    dn_sounds *sounds = room.scene.sounds;
    dn_id late = dn_asset("late.wav");

    dn_music_play(sounds, late,
                  &(dn_music_desc){.layers = {{.music = tone("layer.wav", 700, 0.1)}}});
    dn_music_fade_to(sounds, late, 0.5f, 0);
    assert_logged_once("late.wav");
    assert_silent(&room);
    assert_true(dn_music_position(sounds) == 0 && dn_music_length(sounds) == 0);

    tone("late.wav", 440, 0.1);
    assert_int_equal(dn_resources_reload(room.resources), 1);
    assert_hears(&room, 440, 0.125, 0.125);
    assert_hears(&room, 700, 0.25, 0.25);
    studio_close(&room);
}

TEST(music_that_was_stopped_while_its_file_was_missing_stays_silent) {
    studio room = studio_open();

    dn_music_play(room.scene.sounds, dn_asset("late.wav"), NULL);
    assert_logged_once("late.wav");
    dn_music_stop(room.scene.sounds, 0);

    tone("late.wav", 440, 0.1);
    assert_int_equal(dn_resources_reload(room.resources), 1);
    assert_silent(&room);
    studio_close(&room);
}

TEST(a_later_scene_that_finds_the_missing_music_plays_it) {
    studio room = studio_open();
    studio_scene first = studio_enter(&room);

    dn_music_play(first.sounds, dn_asset("late.wav"), NULL);
    assert_logged_once("late.wav");
    studio_leave(&first);

    dn_music_play(room.scene.sounds, tone("late.wav", 440, 0.1), NULL);
    assert_hears(&room, 440, 0.25, 0.25);
    studio_close(&room);
}
