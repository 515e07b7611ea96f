#include "studio.h"

#include <math.h>

static dn_voice play_on(studio *room, const char *bus, const char *name, int hertz) {
    return dn_sound_play(room->scene.sounds, tone(name, hertz, 0.1),
                         &(dn_sound_desc){.bus = bus, .loop = true});
}

TEST(the_volumes_of_a_bus_its_parents_and_the_player_multiply) {
    studio room = studio_open();
    dn_sounds *sounds = room.scene.sounds;
    assert_true(dn_audio_bus_define(sounds, "world", NULL));
    assert_true(dn_audio_bus_define(sounds, "birds", "world"));
    assert_true(dn_audio_bus_define(sounds, "speech", "master"));

    play_on(&room, "birds", "a.wav", 440);
    play_on(&room, "speech", "b.wav", 1000);
    dn_audio_bus_set_volume(sounds, "birds", 0.8f, 0);
    dn_audio_bus_set_volume(sounds, "world", 0.5f, 0);
    dn_audio_set_volumes(room.audio, 1, 0, 0.5f);

    take heard = listen_on(&room);
    assert_levels(heard, 440, 0.05, 0.05);
    assert_levels(heard, 1000, 0.25, 0.25);

    assert_true(dn_audio_bus_define(sounds, "birds", "world"));
    dn_audio_bus_set_volume(sounds, "master", 0.5f, 0);
    assert_hears(&room, 440, 0.025, 0.025);
    studio_close(&room);
}

TEST(the_filter_is_a_two_pole_low_pass_on_its_own_bus) {
    studio room = studio_open();
    play_on(&room, "music", "a.wav", 100);
    play_on(&room, "music", "b.wav", 1000);
    play_on(&room, "music", "c.wav", 3000);
    play_on(&room, NULL, "d.wav", 5000);
    dn_audio_bus_set_volume(room.scene.sounds, "effects", 0.5f, 0);
    dn_audio_bus_set_low_pass(room.scene.sounds, "music", 1000, 0);

    /* A Butterworth filter passes 1 / sqrt(1 + (f / cutoff)^4). */
    take heard = hear(&room);
    assert_levels(heard, 100, 0.25, 0.25);
    assert_levels(heard, 1000, 0.25 / sqrt(2), 0.25 / sqrt(2));
    assert_levels(heard, 3000, 0.25 / sqrt(82), 0.25 / sqrt(82));
    assert_levels(heard, 5000, 0.125, 0.125);

    dn_audio_bus_set_low_pass(room.scene.sounds, "music", 0, 0);
    assert_hears(&room, 1000, 0, 0);
    dn_audio_bus_set_low_pass(room.scene.sounds, "music", DN_LOW_PASS_OFF, 0);
    assert_hears(&room, 3000, 0.25, 0.25);
    studio_close(&room);
}

TEST(switching_the_filter_does_not_click) {
    studio room = studio_open();
    play_on(&room, "music", "a.wav", 110);
    skip_takes(&room, 1);

    /* The tone itself moves by up to 128 a sample. */
    for (int i = 0; i < 6; i++) {
        dn_audio_bus_set_low_pass(room.scene.sounds, "music", i % 2 ? DN_LOW_PASS_OFF : 300, 0);
        assert_in_range(largest_step(&room, 1), 100, 400);
    }

    studio_close(&room);
}

TEST(a_bus_is_ducked_while_another_is_heard) {
    studio room = studio_open();
    dn_sounds *sounds = room.scene.sounds;
    dn_duck_desc ducking = {.by = "speech", .volume_db = -20, .attack = 0.05f, .release = 1};
    dn_audio_bus_define(sounds, "speech", "master");
    assert_true(dn_audio_bus_duck(sounds, "music", &ducking));

    dn_music_play(sounds, tone("a.wav", 440, 0.1), NULL);
    play_on(&room, NULL, "b.wav", 700);
    assert_hears(&room, 440, 0.25, 0.25);

    dn_voice line = play_on(&room, "speech", "c.wav", 1000);
    assert_hears(&room, 440, 0.025, 0.025);
    assert_hears(&room, 700, 0.25, 0.25);

    /* It waits a tenth of a second, and the middle of this take is 0.54 of the way back. */
    dn_voice_stop(sounds, line);
    skip_takes(&room, 5);
    assert_hears(&room, 440, 0.146, 0.146);

    play_on(&room, "speech", "c.wav", 1000);
    assert_true(dn_audio_bus_duck(sounds, "music", NULL));
    skip_takes(&room, 5);
    assert_hears(&room, 440, 0.25, 0.25);
    studio_close(&room);
}

TEST(misuse_of_buses_is_refused_by_name) {
    studio room = studio_open_deaf(true);
    dn_sounds *sounds = room.scene.sounds;

    assert_int_equal(play_on(&room, "musik", "a.wav", 440).generation, 0);
    assert_error("dn_sound_play: unknown bus \"musik\" (the nearest is \"music\")");
    assert_false(dn_audio_bus_define(sounds, "music", NULL));
    assert_error("\"music\" is already under \"master\"");
    assert_false(dn_audio_bus_duck(sounds, "music", &(dn_duck_desc){.by = "master"}));
    assert_error("one plays through the other");

    for (int i = 3; i <= DN_AUDIO_BUS_LIMIT; i++) {
        char name[] = {(char)('0' + i), 0};
        assert_int_equal(dn_audio_bus_define(sounds, name, NULL), i < DN_AUDIO_BUS_LIMIT);
    }

    assert_int_equal(test_count_logged("dn_"), 4);
    studio_close(&room);
}
