/* Where a voice gets its samples, in the order in which they play. */
#ifndef DUNLIN_AUDIO_SOURCE_H
#define DUNLIN_AUDIO_SOURCE_H

#include "audio/assets.h"
#include "audio/decoder.h"

/* Samples that the game has made and the mixer has not yet taken. */
typedef struct dn_sample_ring {
    int16_t *samples;
    size_t capacity, first, count; /* in frames */

    /* When it runs dry, its last samples die away, and what comes next fades in. */
    float tail[2];
    float presence;
} dn_sample_ring;

typedef struct dn_audio_source {
    dn_audio_format format; /* past the end of its asset, a source is silent */
    bool loops;
    int64_t at; /* the next frame */

    dn_audio_asset *asset;     /* NULL if it has a ring */
    dn_audio_decoder *decoder; /* if the asset is not decoded yet */
    dn_sample_ring ring;
} dn_audio_source;

/* It holds the asset until it is closed. `format` is the asset's, with any other length or loop. */
dn_audio_source dn_audio_source_of_asset(dn_audio_asset *asset, dn_audio_format format, bool loops,
                                         int64_t at);
dn_audio_source dn_audio_source_of_ring(int rate, int channels, size_t frames);
void dn_audio_source_close(dn_audio_source *source);

/* A dn_read_fn. */
size_t dn_audio_source_read(void *source, int16_t *samples, size_t frames);

/* Adds samples, from -1 to 1, to a ring that has room for them. */
void dn_audio_source_write(dn_audio_source *source, const float *samples, size_t frames);

/* Where a time, counted from the start and through every repeat, is in the file. */
double dn_wrap_seconds(const dn_audio_format *format, bool loops, double seconds);

#endif
