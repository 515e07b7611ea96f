/* Mixing: every voice has a sound, a rate and a pitch of its own, and moves. */
#include "bench.h"

#include "audio/system.h"
#include "dunlin/random.h"
#include "resource/owners.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SOUND_FRAMES = 30000,
    FRAMES_A_SECOND = 60,
};

static dn_voice play_noise(dn_sounds *sounds, dn_assets *assets, size_t index, bool stereo,
                           dn_random *random) {
    static const int rates[] = {44100, 48000, 22050, 44100};
    static float samples[2 * SOUND_FRAMES];
    char name[32];

    for (size_t i = 0; i < DN_COUNT_OF(samples); i++) {
        samples[i] = dn_random_float(random, -0.1f, 0.1f);
    }

    snprintf(name, sizeof name, "noise %zu", index);
    dn_samples_desc noise = {name, samples, SOUND_FRAMES - 37 * index, .rate = rates[index % 4],
                             .stereo = stereo};

    return dn_sound_play(sounds, dn_sound_define(assets, &noise),
                         &(dn_sound_desc){.loop = true, .spread = 12});
}

/* Each trial is one second of sound, so its time in seconds is its share of a core. */
static double mix_a_second(size_t voices, bool stereo) {
    dn_resources *resources = dn_resources_create(NULL);
    dn_assets *assets = dn_assets_create(resources);
    dn_audio *audio = dn_audio_create(&(dn_audio_desc){resources, true, "/dev/null"});
    dn_sounds *sounds = dn_sounds_create(&(dn_sounds_desc){audio, assets});
    dn_random random = {1};
    bench_trial trial = {0};

    for (size_t i = 0; i < voices; i++) {
        dn_voice voice = play_noise(sounds, assets, i, stereo, &random);
        dn_voice_set_position(sounds, voice, dn_vec2_scale(dn_random_direction(&random), 300));
    }

    dn_audio_bus_set_low_pass(sounds, "effects", 4000, 0);
    bench_start(&trial);

    for (int frame = 0; frame < FRAMES_A_SECOND; frame++) {
        dn_sounds_set_listener(sounds, (dn_vec2){frame, 0});
        dn_audio_update(audio, 1.0 / FRAMES_A_SECOND);
    }

    bench_stop(&trial, 1);
    dn_sounds_destroy(sounds);
    dn_assets_destroy(assets);
    dn_audio_destroy(audio);
    dn_resources_destroy(resources);
    return trial.seconds;
}

static const bench_entry entries[] = {{"mono", "dunlin", NULL}, {"stereo", "dunlin", NULL}, {0}};

static bool run_size(size_t n, const bench_options *options) {
    double shares[101];
    size_t rounds = options->rounds && options->rounds <= 101 ? options->rounds : 15;

    if (n > DN_VOICE_LIMIT) {
        fprintf(stderr, "error: there are at most %d voices\n", DN_VOICE_LIMIT);
        return false;
    }

    for (const bench_entry *entry = entries; entry->name; entry++) {
        if (options->only_case && strcmp(options->only_case, entry->name) != 0) {
            continue;
        }

        for (size_t i = 0; i < rounds; i++) {
            shares[i] = mix_a_second(n, entry != entries);
        }

        qsort(shares, rounds, sizeof *shares, bench_compare_doubles);
        printf(options->json ? "{\"case\": \"%s\", \"subject\": \"dunlin\", "
                               "\"n\": %zu, \"percent_of_core\": %.3f}\n"
                             : "%-6s  %zu voices take %.2f%% of one core\n",
               entry->name, n, 100 * shares[rounds / 2]);
    }

    return true;
}

const bench_suite bench_audio_suite = {
    .name = "audio",
    .summary = "mixing pitched voices, as a share of one core",
    .sizes = {DN_VOICE_LIMIT},
    .lists = {entries},
    .run_size = run_size,
};
