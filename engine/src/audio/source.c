#include "audio/source.h"

#include "audio/ramp.h"
#include "dunlin/memory.h"

#include <string.h>

static void seek(dn_audio_source *source, int64_t frame) {
    source->at = frame;

    if (source->decoder) {
        dn_decoder_seek(source->decoder, frame);
    }
}

dn_audio_source dn_audio_source_of_asset(dn_audio_asset *asset, dn_audio_format format, bool loops,
                                         int64_t at) {
    dn_audio_source source = {
        .format = format, .loops = loops, .asset = dn_audio_asset_hold(asset)};
    dn_file_format known;

    source.decoder = asset->file ? dn_decoder_open(asset->file, asset->file_size, &known) : NULL;
    if (at > 0) {
        seek(&source, at);
    }

    return source;
}

dn_audio_source dn_audio_source_of_ring(int rate, int channels, size_t frames) {
    int16_t *samples = dn_alloc(frames * (size_t)channels * sizeof *samples);

    return (dn_audio_source){.format = {.rate = rate, .channels = channels},
                             .loops = true,
                             .ring = {.samples = samples, .capacity = frames, .presence = 1}};
}

void dn_audio_source_close(dn_audio_source *source) {
    dn_decoder_close(source->decoder);
    dn_audio_asset_release(source->asset);
    dn_free(source->ring.samples);
    *source = (dn_audio_source){0};
}

static void read_asset(dn_audio_source *source, int16_t *samples, size_t frames) {
    const dn_audio_asset *asset = source->asset;
    size_t channels = (size_t)source->format.channels;
    size_t got = 0;

    if (source->decoder) {
        got = dn_decoder_read(source->decoder, samples, frames);
    } else if (asset->samples && source->at < asset->format.frames) {
        got = (size_t)(asset->format.frames - source->at);
        got = got < frames ? got : frames;
        memcpy(samples, asset->samples + (size_t)source->at * channels,
               got * channels * sizeof *samples);
    }

    memset(samples + got * channels, 0, (frames - got) * channels * sizeof *samples);
    source->at += (int64_t)frames;
}

static void read_ring_frame(dn_sample_ring *ring, int channels, float ease, int16_t *out) {
    const int16_t *in = &ring->samples[ring->first * (size_t)channels];

    for (int i = 0; i < channels; i++) {
        ring->tail[i] = fabsf(ring->tail[i]) < 0.5f ? 0 : ring->tail[i] * (1 - ease);
        float sum = ring->tail[i] + (ring->count > 0 ? (float)in[i] * ring->presence : 0);

        ring->tail[i] = ring->count == 1 ? sum : ring->tail[i];
        out[i] = dn_sample_of(sum);
    }

    if (ring->count > 0) {
        ring->first = (ring->first + 1) % ring->capacity;
        ring->presence = --ring->count > 0 ? fminf(ring->presence + ease, 1) : 0;
    }
}

size_t dn_audio_source_read(void *source, int16_t *samples, size_t frames) {
    dn_audio_source *from = source;
    const dn_audio_format *format = &from->format;
    int64_t end = from->loops ? format->loop_end : format->frames;
    float ease = 1 / (DN_QUICKEST_RAMP * (float)format->rate);
    size_t done = 0;

    for (; !from->asset && done < frames; done++) {
        read_ring_frame(&from->ring, format->channels, ease,
                        samples + done * (size_t)format->channels);
    }

    while (done < frames && (from->loops || from->at < end)) {
        if (from->at >= end) {
            seek(from, format->loop_start);
        }

        size_t count = (size_t)fmin((double)(end - from->at), (double)(frames - done));
        read_asset(from, samples + done * (size_t)format->channels, count);
        done += count;
    }

    return done;
}

void dn_audio_source_write(dn_audio_source *source, const float *samples, size_t frames) {
    dn_sample_ring *ring = &source->ring;
    size_t channels = (size_t)source->format.channels;
    size_t end = (ring->first + ring->count) * channels;

    for (size_t i = 0; i < frames * channels; i++) {
        ring->samples[(end + i) % (ring->capacity * channels)] = dn_sample_of(samples[i] * 32768);
    }

    ring->count += frames;
}

double dn_wrap_seconds(const dn_audio_format *format, bool loops, double seconds) {
    double start = (double)format->loop_start / format->rate;
    double end = (double)(loops ? format->loop_end : format->frames) / format->rate;

    return loops && seconds >= end ? start + fmod(seconds - start, end - start)
                                   : fmin(fmax(seconds, 0), end);
}
