/* The mixer adds each voice to its bus, and the buses up to the master. It allocates nothing. Hold
 * its lock while you use any of it, or any voice that has been added. */
#ifndef DUNLIN_AUDIO_MIXER_H
#define DUNLIN_AUDIO_MIXER_H

#include "audio/bus.h"
#include "audio/resampler.h"
#include "audio/source.h"
#include "platform/thread.h"

/* Its owner keeps it in one place from dn_mixer_add to dn_mixer_remove. */
typedef struct dn_mixer_voice {
    struct dn_mixer_voice *next;
    dn_audio_source source;
    dn_resampler resampler;
    int bus;
    double speed; /* its source's frames for each of the mixer's, at a pitch of 1 */
    double pitch;

    /* What is heard is the product of all of these. */
    dn_ramp volume;
    dn_ramp left, right; /* for its pan and distance */
    dn_ramp presence;    /* 0 to 1, as it fades in and out */
    dn_ramp running;     /* 0 while it is paused, when its source stands still */

    double seconds; /* into its source, counted through every repeat */
    bool is_stopping;
    bool was_mixed;
    bool has_ended;
} dn_mixer_voice;

typedef struct dn_mixer {
    dn_monitor *lock;
    dn_mixer_voice *voices;
    dn_audio_bus buses[DN_AUDIO_BUS_LIMIT];
    int bus_count;
    float limiter_gain;
    uint64_t frames_mixed;
} dn_mixer;

void dn_mixer_init(dn_mixer *mixer);
void dn_mixer_free(dn_mixer *mixer);

/* Starts a voice that takes over `source`, at full volume, rising over `fade` seconds. */
void dn_mixer_add(dn_mixer *mixer, dn_mixer_voice *voice, dn_audio_source source, int bus,
                  float fade);

/* Closes its source, and leaves it all zero. It does nothing with one that is. */
void dn_mixer_remove(dn_mixer *mixer, dn_mixer_voice *voice);

/* Whether it has been added, and may yet be heard. */
bool dn_mixer_voice_is_live(const dn_mixer_voice *voice);

/* Sets one of its levels, over `seconds`. */
void dn_mixer_voice_set(const dn_mixer_voice *voice, dn_ramp *level, double target, float seconds);

/* Fades it out, in `seconds` from full presence, and then it has ended. One that is already falling
 * faster keeps its pace. */
void dn_mixer_voice_stop(dn_mixer_voice *voice, float seconds);

/* Its volume times what a fade has made of it. */
double dn_mixer_voice_level(const dn_mixer_voice *voice);

/* Writes stereo frames, taking the lock itself. */
void dn_mixer_render(dn_mixer *mixer, int16_t *samples, size_t frames);

#endif
