/* A bus adds up its voices and the buses under it, then filters the sum and sets its level. */
#ifndef DUNLIN_AUDIO_BUS_H
#define DUNLIN_AUDIO_BUS_H

#include "audio/ramp.h"

/* A bus comes after its parent. */
enum {
    DN_BUS_MASTER,
    DN_BUS_MUSIC,
    DN_BUS_EFFECTS,
    DN_STOCK_BUS_COUNT,
};

typedef struct dn_ducking {
    int by; /* a bus; the master stands for none */
    float volume, attack, release;
} dn_ducking;

typedef struct dn_audio_bus {
    char name[32];
    int parent;

    dn_ramp volume, player_volume, ducked_volume;
    dn_ducking ducking;
    dn_ramp cutoff;     /* in octaves below DN_LOW_PASS_OFF */
    float memory[2][2]; /* the filter's, for each side */

    dn_stereo_block sum;
    bool has_input;  /* in this block */
    bool is_heard;   /* in the last */
    int loud_frames; /* for how much longer it counts as sounding, for ducking */
} dn_audio_bus;

dn_audio_bus dn_audio_bus_of(const char *name, int parent);

/* Finishes a block of its sum. `trigger` is the bus that its ducking names. */
void dn_audio_bus_process(dn_audio_bus *bus, const dn_audio_bus *trigger, int frames);

/* Adds samples to a sum, with a gain that moves from one value to another. */
void dn_mix_add(float *sum, const float *samples, int frames, float from, float to);

#endif
