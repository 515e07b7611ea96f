/* Turns a WAV, Ogg Vorbis or MP3 file in memory into mono or stereo samples, from any frame on.
 * Each format is a dn_codec, which gives floats with the file's own channels. */
#ifndef DUNLIN_AUDIO_DECODER_H
#define DUNLIN_AUDIO_DECODER_H

#include "audio/samples.h"

enum {
    DN_CHANNEL_LIMIT = 8,
    DN_RUN_FRAMES = 1152, /* those of an MP3 frame */
};

typedef struct dn_file_format {
    dn_audio_format audio; /* the loop is zero unless the file marks one, and may be nonsense */
    bool is_cut_short;
    bool changes_rate; /* `audio.rate` is only that of its start */
} dn_file_format;

/* Some frames that have one rate and one set of channels. */
typedef struct dn_sample_run {
    int rate, channels;
    int frames;

    /* A letter for each channel: Left, Right, Centre, Bass, or a surround on the left, the right or
     * in the centre. */
    char speakers[DN_CHANNEL_LIMIT + 1];
    float samples[DN_RUN_FRAMES * DN_CHANNEL_LIMIT]; /* from -1 to 1 */
} dn_sample_run;

typedef struct dn_codec {
    /* Fails with NULL. `format->audio.channels` is the most that the file has. */
    void *(*open)(const uint8_t *bytes, size_t size, dn_file_format *format);
    void (*close)(void *file);

    void (*seek)(void *file, int64_t frame);
    bool (*read)(void *file, dn_sample_run *run); /* returns false at the end */
} dn_codec;

extern const dn_codec dn_wav_codec, dn_ogg_codec, dn_mp3_codec;

typedef struct dn_audio_decoder dn_audio_decoder;

/* `bytes` must outlive it. Fails with NULL on a file that cannot be played. */
dn_audio_decoder *dn_decoder_open(const uint8_t *bytes, size_t size, dn_file_format *format);
void dn_decoder_close(dn_audio_decoder *decoder);

void dn_decoder_seek(dn_audio_decoder *decoder, int64_t frame);

/* Reads up to `frames`. It stops short at the end, and where the rate changes. */
size_t dn_decoder_read(dn_audio_decoder *decoder, int16_t *samples, size_t frames);

/* The rate of what the next read gives, or zero at the end. */
int dn_decoder_rate(dn_audio_decoder *decoder);

/* Each fails, naming the limit. The codecs use them before they rely on a header. */
bool dn_check_rate(int64_t rate);
bool dn_check_channels(int channels);

#endif
