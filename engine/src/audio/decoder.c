#include "audio/decoder.h"

#include "dunlin/log.h"
#include "dunlin/memory.h"

#include <math.h>
#include <string.h>

struct dn_audio_decoder {
    const dn_codec *codec;
    void *file;
    int channels;
    int taken; /* of the run's frames */
    dn_sample_run run;
};

bool dn_check_rate(int64_t rate) {
    return (rate >= DN_LOWEST_RATE && rate <= DN_HIGHEST_RATE) ||
           dn_fail("the rate of %lld Hz is not from %d to %d", (long long)rate, DN_LOWEST_RATE,
                   DN_HIGHEST_RATE);
}

bool dn_check_channels(int channels) {
    return (channels >= 1 && channels <= DN_CHANNEL_LIMIT) ||
           dn_fail("%d channels are not from 1 to the limit of %d", channels, DN_CHANNEL_LIMIT);
}

/* An MP3 file has no signature. */
static const dn_codec *codec_for(const uint8_t *bytes, size_t size) {
    if (size >= 12 && memcmp(bytes + 8, "WAVE", 4) == 0) {
        return &dn_wav_codec;
    }

    return size >= 4 && memcmp(bytes, "OggS", 4) == 0 ? &dn_ogg_codec : &dn_mp3_codec;
}

dn_audio_decoder *dn_decoder_open(const uint8_t *bytes, size_t size, dn_file_format *format) {
    const dn_codec *codec = codec_for(bytes, size);

    *format = (dn_file_format){0};
    void *file = codec->open(bytes, size, format);
    if (!file) {
        return NULL;
    }

    if (format->audio.frames <= 0) {
        codec->close(file);
        dn_fail("the file holds no audio");
        return NULL;
    }

    dn_audio_decoder *decoder = dn_alloc(sizeof *decoder);
    decoder->codec = codec;
    decoder->file = file;
    decoder->channels = format->audio.channels = format->audio.channels > 1 ? 2 : 1;
    return decoder;
}

void dn_decoder_close(dn_audio_decoder *decoder) {
    if (decoder) {
        decoder->codec->close(decoder->file);
        dn_free(decoder);
    }
}

void dn_decoder_seek(dn_audio_decoder *decoder, int64_t frame) {
    decoder->codec->seek(decoder->file, frame);
    decoder->run.frames = 0;
}

int dn_decoder_rate(dn_audio_decoder *decoder) {
    while (decoder->taken >= decoder->run.frames) {
        decoder->taken = decoder->run.frames = 0;

        if (!decoder->codec->read(decoder->file, &decoder->run)) {
            return 0;
        }
    }

    return decoder->run.rate;
}

/* The downmix of ITU-R BS.775, which also keeps the bass. */
static float weight_on(int side, char speaker) {
    if (speaker == "LR"[side]) {
        return 1;
    }

    if (speaker == "lr"[side] || speaker == 'C') {
        return 0.7071f;
    }

    return speaker == 'c' || speaker == 'B' ? 0.5f : 0;
}

/* Each side is scaled by its total weight, so that it cannot clip. */
static void mix_down(const dn_audio_decoder *decoder, int side, int16_t *out, size_t frames) {
    const dn_sample_run *run = &decoder->run;
    const float *in = &run->samples[(size_t)decoder->taken * (size_t)run->channels];
    float weights[DN_CHANNEL_LIMIT] = {0};
    float totals[2] = {0};

    for (int i = 0; i < run->channels; i++) {
        weights[i] = weight_on(side, run->speakers[i]);
        totals[0] += weight_on(0, run->speakers[i]);
        totals[1] += weight_on(1, run->speakers[i]);
    }

    float scale = 32768 / fmaxf(totals[0], totals[1]);

    for (size_t i = 0; i < frames; i++, in += run->channels, out += decoder->channels) {
        float sum = 0;

        for (int channel = 0; channel < run->channels; channel++) {
            sum += in[channel] * weights[channel];
        }

        out[side] = dn_sample_of(sum * scale);
    }
}

size_t dn_decoder_read(dn_audio_decoder *decoder, int16_t *samples, size_t frames) {
    int rate = dn_decoder_rate(decoder);
    size_t done = 0;

    while (done < frames && rate > 0 && dn_decoder_rate(decoder) == rate) {
        size_t left = (size_t)(decoder->run.frames - decoder->taken);
        size_t count = left < frames - done ? left : frames - done;

        for (int side = 0; side < decoder->channels; side++) {
            mix_down(decoder, side, samples + done * (size_t)decoder->channels, count);
        }

        decoder->taken += (int)count;
        done += count;
    }

    return done;
}
