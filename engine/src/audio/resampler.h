/* Reads samples at another speed, which changes their rate or their pitch.
 *
 * It is band-limited interpolation with a Kaiser-windowed sinc, as in Julius O. Smith's "Digital
 * Audio Resampling Home Page": each output is a weighted sum of the inputs around it. Reading
 * faster widens the kernel, which takes out what would otherwise alias. The weights come from a
 * polyphase table for each eighth of an octave of speed.
 *
 * It sees only a run of samples, in which a loop has already been unrolled, so a seam is filtered
 * like any other place. */
#ifndef DUNLIN_AUDIO_RESAMPLER_H
#define DUNLIN_AUDIO_RESAMPLER_H

#include "audio/samples.h"

enum {
    DN_RESAMPLER_TOP_SPEED = 16,
    DN_RESAMPLER_REACH = 12 * DN_RESAMPLER_TOP_SPEED, /* inputs on each side of an output */
};

/* Writes up to `frames` frames. Fewer means that there are no more. */
typedef size_t dn_read_fn(void *user, int16_t *samples, size_t frames);

/* Set the first three, and leave the rest zero. */
typedef struct dn_resampler {
    dn_read_fn *read;
    void *user;
    int channels;

    bool has_begun;
    uint32_t fraction; /* of the way from the middle of the window to the next input */
    size_t padding;    /* frames of silence that stand for inputs past the end */
    int16_t window[2][2 * DN_RESAMPLER_REACH];
} dn_resampler;

/* Writes `frames` frames of a block, `speed` inputs apart. Of mono, use the left. */
void dn_resampler_run(dn_resampler *resampler, double speed, dn_stereo_block *out, int frames);

/* Whether all of the input has come out. */
bool dn_resampler_has_ended(const dn_resampler *resampler);

#endif
