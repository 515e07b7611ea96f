/* Sound. Everything that is heard goes through one mixer, which makes stereo at 44.1 kHz:
 *
 *     file -> decoder -> source -> resampler -> voice -> bus -> ... -> master -> output
 *
 * A decoder (decoder.h) turns a file into samples. A source (source.h) gives a voice its samples in
 * playing order, round any loop: from memory for an effect, from a decoder for music, or from a
 * ring that the game fills. The resampler (resampler.h) reads those at the voice's pitch. The mixer
 * (mixer.h) adds each voice to a bus (bus.h), and each bus to its parent. The output (output.h)
 * takes the sum to a device or to a file.
 *
 * What a game calls is in sounds.c (a scene's voices), music.c and bus_controls.c. Those run on the
 * main thread, and hold the mixer's lock while they change what it reads. The device's thread holds
 * it while it mixes.
 *
 * This header is the app's and the scenes' side: the app has one dn_audio, and each scene a
 * dn_sounds. */
#ifndef DUNLIN_AUDIO_SYSTEM_H
#define DUNLIN_AUDIO_SYSTEM_H

#include "dunlin/audio.h"

typedef struct dn_audio dn_audio;

typedef struct dn_audio_desc {
    dn_resources *resources; /* gains the kinds "sound" and "music" */
    bool silent;             /* open no device; files are still checked */
    const char *wav_path;    /* with `silent`: mix into this file, as dn_audio_update passes time */
} dn_audio_desc;

typedef struct dn_sounds_desc {
    dn_audio *audio;
    dn_assets *assets; /* must outlive the dn_sounds */
} dn_sounds_desc;

/* Without a device it warns once and runs silent. It fails if the file cannot be made. */
dn_audio *dn_audio_create(const dn_audio_desc *desc);

/* Destroy every dn_sounds and dn_assets first. */
void dn_audio_destroy(dn_audio *audio);

/* Call it once a frame, after the steps, with the time that has passed. */
void dn_audio_update(dn_audio *audio, double seconds);

/* Completes the file, if there is one. Returns false, having logged why, if it is not whole. */
bool dn_audio_finish(dn_audio *audio);

/* The player's settings, from 0 to 1. */
void dn_audio_set_volumes(dn_audio *audio, float master, float music, float effects);

/* These enclose whatever is a part of play, and may nest. */
void dn_audio_begin_play(dn_audio *audio);
void dn_audio_end_play(dn_audio *audio);

dn_sounds *dn_sounds_create(const dn_sounds_desc *desc);

/* Stops its voices, except the detached ones. Music goes on. */
void dn_sounds_destroy(dn_sounds *sounds);

/* Holds its voices where they are, and those that start meanwhile, except the detached ones. */
void dn_sounds_set_paused(dn_sounds *sounds, bool paused);

/* These enclose a scene's step, counted from 0, so that each sound is known by its step. */
void dn_sounds_begin_step(dn_sounds *sounds, uint64_t step);
void dn_sounds_end_step(dn_sounds *sounds);

/* These enclose both takes of a tick, so that its sounds from outside any step are known too. */
void dn_audio_begin_takes(dn_audio *audio, uint64_t tick);
void dn_audio_end_takes(dn_audio *audio);

/* The scene has gone back to just before `step`. See rollback.c. */
void dn_sounds_roll_back(dn_sounds *sounds, uint64_t step);

#endif
