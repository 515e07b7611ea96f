/* Files play whole and right. sox, LAME and oggenc make them, and sox says how long they are. */
#include "studio.h"

#include <math.h>
#include <stdlib.h>

/* Plays a file of sound without pauses, both ways. A stretch of it must have that level. */
static void expect_whole(const char *name, double seconds, double slack, int hertz) {
    for (int as_music = 0; as_music < 2; as_music++) {
        studio room = studio_open();

        if (as_music) {
            dn_music_play(room.scene.sounds, dn_asset(name), &(dn_music_desc){.once = true});
            assert_near(dn_music_length(room.scene.sounds), seconds, slack);
        } else {
            dn_sound_play(room.scene.sounds, dn_asset(name), NULL);
        }

        int takes = (int)(seconds * 10) - 2;
        skip_takes(&room, takes);

        take heard = listen_on(&room);
        assert_near(level(&heard, 0, hertz), 0.25, 0.02);
        assert_near((takes + 1) / 10.0 + seconds_of_sound(&room, 4), seconds, slack + 0.004);
        assert_int_equal(test_count_logged(""), 0);
        studio_close(&room);
    }
}

/* By decoding it all, since headers can be wrong. */
static double length_by_sox(const char *name) {
    run_tool("sox -V1 %s -c 1 decoded.wav && soxi -D decoded.wav >length.txt", name);
    return strtod(test_read(test_path("length.txt")), NULL);
}

TEST(every_kind_of_wav_has_the_length_that_sox_finds) {
    const char *kinds[] = {"-b 8",           "-b 16",          "-b 24",          "-b 32",
                           "-e float -b 32", "-e float -b 64", "-e a-law",       "-e mu-law",
                           "-e ima-adpcm",   "-e ms-adpcm",    "-b 24 -r 96000", "-b 16 -c 2"};

    for (size_t i = 0; i < DN_COUNT_OF(kinds); i++) {
        run_tool("sox -D -n -r 22050 %s a.wav synth 0.737 sine 440 vol 0.25", kinds[i]);

        /* sox counts the silence with which ADPCM fills its last block. */
        bool is_adpcm = i == 8 || i == 9;
        expect_whole("a.wav", is_adpcm ? 0.737 : length_by_sox("a.wav"), is_adpcm ? 1e-4 : 1e-5,
                     440);
    }
}

TEST(an_mp3_is_as_long_as_what_was_encoded_whatever_its_tags) {
    const char *options[] = {"-V 4",
                             "-b 128",
                             "-b 64 --resample 16",
                             "-p -m m",
                             "--freeformat -b 200",
                             "--id3v1-only --tt Title",
                             "--add-id3v2 --pad-id3v2-size 90000 --tt T"};

    run_tool("sox -D -n -r 44100 -c 2 -b 16 a.wav synth 0.737 sine 440 vol 0.25");

    for (size_t i = 0; i < DN_COUNT_OF(options); i++) {
        run_tool("lame --quiet --scale 1 %s a.wav a.mp3", options[i]);
        expect_whole("a.mp3", length_by_sox("a.wav"), i == 2 ? 0.003 : 1e-5, 440);
    }
}

TEST(joined_mp3s_and_those_with_junk_lose_nothing_and_gain_no_gap) {
    const struct {
        const char *files;
        double seconds;
    } joins[] = {{"a.mp3 b.mp3", 1.33},      {"tagged.mp3 tagged.mp3 b.mp3", 1.93},
                 {"a.mp3 few", 0.6},         {"few a.mp3", 0.6},
                 {"a.mp3 many b.mp3", 1.33}, {"tag tagged.mp3", 0.6}};

    run_tool("sox -D -n -r 44100 -b 16 a.wav synth 0.6 sine 440 vol 0.25 &&"
             "sox -D -n -r 44100 -b 16 b.wav synth 0.73 sine 440 vol 0.25 &&"
             "lame --quiet --scale 1 a.wav a.mp3 && lame --quiet -V 2 b.wav b.mp3");
    run_tool("lame --quiet --scale 1 --add-id3v2 --pad-id3v2-size 90000 --tt T a.wav tagged.mp3 &&"
             "head -c $(($(wc -c <tagged.mp3) - $(wc -c <a.mp3) - 128)) tagged.mp3 >tag &&"
             "echo junk >few && head -c 200000 /dev/zero >many");

    for (size_t i = 0; i < DN_COUNT_OF(joins); i++) {
        run_tool("cat %s >c.mp3", joins[i].files);
        expect_whole("c.mp3", joins[i].seconds, 1e-5, 440);
    }
}

TEST(a_wav_with_wrong_sizes_plays_whole_without_a_warning) {
    /* The sizes of the file, at byte 4, and of its samples, at byte 40. */
    const char *sizes[][2] = {{"\\44\\0\\0\\0", "\\0\\0\\0\\0"},
                              {"\\377\\377\\377\\377", "\\377\\377\\377\\377"},
                              {"\\0\\0\\1\\0", "\\100\\37\\0\\0"}};

    for (size_t i = 0; i < DN_COUNT_OF(sizes); i++) {
        run_tool("sox -D -n -r 8000 -b 16 a.wav synth 0.5 sine 440 vol 0.25 &&"
                 "printf '%s' | dd of=a.wav bs=1 seek=4 conv=notrunc status=none &&"
                 "printf '%s' | dd of=a.wav bs=1 seek=40 conv=notrunc status=none",
                 sizes[i][0], sizes[i][1]);
        expect_whole("a.wav", 0.5, 1e-5, 440);
    }
}

TEST(an_ogg_chain_that_repeats_a_serial_number_is_refused_and_not_played_in_part) {
    studio room = studio_open();
    run_tool("sox -D -n -r 44100 -b 16 a.wav synth 0.5 sine 440 && oggenc --quiet a.wav &&"
             "cat a.ogg a.ogg >b.ogg");

    dn_music_play(room.scene.sounds, dn_asset("b.ogg"), NULL);
    assert_logged_once("b.ogg: the Ogg file joins streams that have the same serial number");
    assert_silent(&room);
    studio_close(&room);
}

TEST(an_mp3_without_a_xing_header_plays_to_its_end) {
    /* Its first packets are large, so a guess from them would be much too short. */
    run_tool(
        "sox -D -n -r 44100 -b 16 a.wav synth 0.5 whitenoise vol 0.5 : synth 5 sine 440 vol 0.25 &&"
        "lame --quiet -t -V 2 a.wav a.mp3");

    /* sox leaves out the last packet. */
    expect_whole("a.mp3", length_by_sox("a.mp3"), 0.027, 440);
}

TEST(a_chained_ogg_plays_every_link_whatever_their_rates_and_channels) {
    const char *seconds[] = {"-r 44100 -c 1", "-r 44100 -c 2", "-r 16000 -c 2"};

    for (size_t i = 0; i < DN_COUNT_OF(seconds); i++) {
        run_tool("sox -D -n -r 44100 -b 16 a.wav synth 0.6 sine 440 vol 0.25 &&"
                 "sox -D -n %s -b 16 b.wav synth 0.83 sine 1000 vol 0.25 &&"
                 "oggenc --quiet -s 1 a.wav && oggenc --quiet -s 2 b.wav && cat a.ogg b.ogg >c.ogg",
                 seconds[i]);
        expect_whole("c.ogg", length_by_sox("a.ogg") + length_by_sox("b.ogg"), 1e-4, 1000);
    }
}

TEST(surround_keeps_each_speaker_on_its_side) {
    const char *names[] = {"a.wav", "a.ogg"};

    /* In a WAV's order: left, right, centre, bass, and the two surrounds. oggenc reorders them. */
    run_tool("sox -D -n -r 48000 -c 6 -b 16 a.wav synth 0.5 sine 300 sine 500 sine 700 sine 60 "
             "sine 1100 sine 1300 vol 0.5 && oggenc --quiet -q 8 a.wav");

    for (int i = 0; i < 2; i++) {
        studio room = studio_open();
        dn_sound_play(room.scene.sounds, dn_asset(names[i]), NULL);

        double front = 0.5 / (1 + sqrt(2) + 0.5);
        take heard = hear(&room);
        assert_levels(heard, 300, front, 0);
        assert_levels(heard, 500, 0, front);
        assert_levels(heard, 700, front / sqrt(2), front / sqrt(2));
        assert_levels(heard, 1100, front / sqrt(2), 0);
        assert_levels(heard, 1300, 0, front / sqrt(2));
        studio_close(&room);
    }
}

static int peak_of_tone(int hertz, int rate, float semitones) {
    studio room = studio_open();
    dn_sound_play(room.scene.sounds, tone_at_rate("a.wav", hertz, 1, rate),
                  &(dn_sound_desc){.semitones = semitones});

    take heard = hear(&room);
    studio_close(&room);
    return peak(&heard);
}

TEST(what_is_too_high_for_the_mixer_does_not_come_back_lower) {
    /* 8 of 8,192 is 60 dB down. */
    for (int hertz = 26000; hertz < 48000; hertz += 2500) {
        assert_in_range(peak_of_tone(hertz, 96000, 0), 0, 8);
    }

    assert_in_range(peak_of_tone(70000, 192000, 0), 0, 8);
    assert_in_range(peak_of_tone(15000, 44100, 12), 0, 8);

    assert_in_range(peak_of_tone(16000, 96000, 0), 8000, 8300);
    assert_in_range(peak_of_tone(16000, 48000, 0), 8000, 8300);
}

TEST(files_that_are_cut_short_or_of_another_codec_say_so) {
    studio room = studio_open();
    run_tool("sox -D -n -r 44100 -b 16 a.wav synth 3 whitenoise vol 0.3 && oggenc --quiet a.wav &&"
             "lame --quiet a.wav a.mp3 && sox a.wav -e gsm-full-rate -r 8000 gsm.wav &&"
             "truncate -s 15000 a.ogg a.mp3");

    dn_sound_play(room.scene.sounds, dn_asset("a.ogg"), NULL);
    assert_logged_once("a.ogg: the file is cut short");
    dn_sound_play(room.scene.sounds, dn_asset("a.mp3"), NULL);
    assert_logged_once("a.mp3: the file is cut short");
    dn_sound_play(room.scene.sounds, dn_asset("gsm.wav"), NULL);
    assert_logged_once("gsm.wav: the WAV file cannot be decoded");

    assert_true(seconds_of_sound(&room, 10) > 0.9);
    studio_close(&room);
}
