/* Sound as the audio module holds it: frames of one or two 16-bit samples. */
#ifndef DUNLIN_AUDIO_SAMPLES_H
#define DUNLIN_AUDIO_SAMPLES_H

#include "dunlin/base.h"

enum {
    DN_MIX_RATE = 44100,
    DN_MIX_BLOCK = 256, /* the most frames that are mixed at a time */
    DN_LOWEST_RATE = 4000,
    DN_HIGHEST_RATE = 192000,
};

typedef struct dn_audio_format {
    int rate;
    int channels; /* 1 or 2 */
    int64_t frames;
    int64_t loop_start, loop_end; /* a loop plays up to its end, and goes on from its start */
} dn_audio_format;

typedef struct dn_stereo_block {
    float left[DN_MIX_BLOCK], right[DN_MIX_BLOCK]; /* where 32,768 is full scale */
} dn_stereo_block;

/* Rounds and clips a value on that scale. A file of floats can hold anything, so a NaN is silence.
 */
static inline int16_t dn_sample_of(float value) {
    if (value > INT16_MIN && value < INT16_MAX) {
        return (int16_t)(value < 0 ? value - 0.5f : value + 0.5f);
    }

    return (int16_t)(value > 0 ? INT16_MAX : (value < 0 ? INT16_MIN : 0));
}

#endif
