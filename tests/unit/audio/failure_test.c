#include "audio/decoder.h"
#include "audio/system.h"
#include "resource/owners.h"
#include "studio.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static void play_both_ways(studio *room, dn_id id) {
    for (int i = 0; i < 3; i++) {
        dn_sound_play(room->scene.sounds, id, NULL);
        dn_music_play(room->scene.sounds, id, NULL);
        dn_audio_update(room->audio, 0);
    }
}

/* Each is reported once as a sound and once as music. */
static void check_bad_files(studio *room) {
    test_write("words.wav", "This is not a sound.");
    test_write("empty.wav", "");

    play_both_ways(room, dn_asset("missing.wav"));
    assert_int_equal(test_count_logged("missing.wav"), 2);
    play_both_ways(room, dn_asset("words.wav"));
    assert_int_equal(test_count_logged("words.wav: not a WAV, Ogg or MP3 file"), 2);
    play_both_ways(room, dn_asset("empty.wav"));
    assert_int_equal(test_count_logged("empty.wav"), 2);
    play_both_ways(room, tone("nothing.wav", 440, 0));
    assert_int_equal(test_count_logged("nothing.wav: the file holds no audio"), 2);
    play_both_ways(room, tone_at_rate("slow.wav", 1, 10, 1));
    assert_int_equal(test_count_logged("slow.wav: the rate of 1 Hz"), 2);
    play_both_ways(room, copy_fixture("tone.ogg", 500));
    assert_int_equal(test_count_logged("tone.ogg"), 2);
}

TEST(bad_files_are_reported_once_and_are_silent) {
    studio room = studio_open();

    check_bad_files(&room);
    assert_silent(&room);

    studio_close(&room);
}

TEST(a_silent_run_says_nothing_of_the_device_but_reports_bad_files) {
    studio room = studio_open_deaf(true);

    play_both_ways(&room, tone("good.wav", 440, 0.1));
    assert_int_equal(test_count_logged(""), 0);
    check_bad_files(&room);

    studio_close(&room);
}

TEST(a_missing_device_is_reported_once) {
    studio room = studio_open_deaf(false);

    play_both_ways(&room, tone("good.wav", 440, 0.1));
    assert_logged_once("no sound device");
    assert_logged_once("");

    studio_close(&room);
}

TEST(alsa_adds_nothing_to_the_one_warning_about_a_missing_card) {
    dn_resources *resources = dn_resources_create(&(dn_resources_desc){.root = test_folder()});
    test_set_variable("SDL_AUDIODRIVER", "alsa");
    test_set_variable("AUDIODEV", "absent");

    int terminal = dup(STDERR_FILENO);
    int file = open(test_write("stderr.txt", ""), O_WRONLY);
    dup2(file, STDERR_FILENO);
    dn_audio *audio = dn_audio_create(&(dn_audio_desc){.resources = resources});
    dup2(terminal, STDERR_FILENO);
    close(file);
    close(terminal);

    test_set_variable("AUDIODEV", NULL);
    dn_audio_destroy(audio);
    dn_resources_destroy(resources);

    assert_logged_once("no sound device");
    assert_string_equal(test_read(test_path("stderr.txt")), "");
}

TEST(a_lost_device_is_reported_and_sound_goes_on_with_the_next) {
    studio room = studio_open_device();
    dn_sound_play(room.scene.sounds, tone("a.wav", 440, 0.1), &(dn_sound_desc){.loop = true});
    assert_hears(&room, 440, 0.25, 0.25);

    /* The driver's next write fails, as on a device that is unplugged. For now there is no other.
     */
    test_set_variable("SDL_DISKAUDIOFILE", test_path("absent/output.raw"));
    close(room.pipe);

    while (test_count_logged("the sound device was lost") == 0) {
        dn_audio_update(room.audio, 0.001);
    }

    dn_sound_play(room.scene.sounds, tone("missed.wav", 1000, 0.5), NULL);
    dn_audio_update(room.audio, 0.7);

    room.pipe = studio_open_pipe();
    dn_audio_update(room.audio, 1);

    take heard = hear(&room);
    assert_levels(heard, 440, 0.25, 0.25);
    assert_levels(heard, 1000, 0, 0);
    assert_logged_once("the sound device was lost");
    studio_close(&room);
}

TEST(a_file_cut_short_plays_what_it_has) {
    studio room = studio_open();
    dn_id music = tone("a.wav", 440, 1);
    test_write_bytes("a.wav", test_read(test_path("a.wav")), 44 + 2 * TAKE_FRAMES);

    dn_music_play(room.scene.sounds, music, NULL);
    skip_takes(&room, 3);
    assert_hears(&room, 440, 0.25, 0.25);
    assert_logged_once("a.wav: the file is cut short");

    studio_close(&room);
}

TEST(a_sound_too_long_to_decode_is_refused_but_plays_as_music) {
    studio room = studio_open();
    dn_id id = dn_asset("tone.mp3");

    /* 4,096 times half a second is 90 million frames, which in stereo is 344 MiB. */
    run_tool("sox -n -c 2 -r 44100 a.wav synth 0.5 sine 440 vol 0.5 && lame --quiet -t -b 32 "
             "--resample 44.1 a.wav a.mp3");
    run_tool("for i in $(seq 12); do cat a.mp3 a.mp3 >tone.mp3; cp tone.mp3 a.mp3; done");

    play_both_ways(&room, id);
    assert_logged_once("tone.mp3: the sound is over the limit of 256 MiB");

    take heard = hear(&room);
    assert_near(level(&heard, 0, 440), 0.5, 0.04);

    studio_close(&room);
}

static uint64_t handle_after_a_crowd(studio *room) {
    dn_id sound = tone("a.wav", 440, 0.1);

    for (int i = 0; i < 100; i++) {
        dn_sound_play(room->scene.sounds, i % 2 ? sound : 0, NULL);
    }

    uint64_t handle = dn_sound_play(room->scene.sounds, sound, NULL).generation;
    studio_close(room);
    return handle;
}

TEST(handles_do_not_depend_on_what_was_heard) {
    studio loud = studio_open();
    uint64_t with_device = handle_after_a_crowd(&loud);
    studio silent = studio_open_deaf(true);

    assert_int_not_equal(with_device, 0);
    assert_int_equal(handle_after_a_crowd(&silent), with_device);
}

#define BYTES(text) text, sizeof(text) - 1
#define OGG_PAGE \
    "OggS\0\2"   \
    "00000000"   \
    "1111"       \
    "2222"       \
    "3333"       \
    "\1\x13"

TEST(a_file_that_does_not_open_is_given_its_one_cause) {
    const struct {
        const char *bytes;
        size_t size;
        const char *cause;
    } cases[] = {
        {BYTES(""), "the file is empty"},
        {BYTES("fLaC and so on"), "the file is FLAC"},
        {BYTES("\xFF\xFB\x90\0"), "the MP3 file is damaged"},
        {BYTES(OGG_PAGE "OpusHead"), "holds Opus"},
        {BYTES(OGG_PAGE "\177FLAC"), "holds FLAC"},
        {BYTES(OGG_PAGE "\001vorbis"), "cut short, after 35 bytes"},
        {BYTES("RF64\0\0\0\0WAVE"), "the WAV file is RF64"},
        {BYTES("RIFF\0\0\0\0WAVE"), "no whole \"fmt \" chunk"},
    };

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        dn_file_format format;

        assert_null(dn_decoder_open((const uint8_t *)cases[i].bytes, cases[i].size, &format));
        assert_error(cases[i].cause);
    }
}
