#include "audio/mixer.h"

#include <string.h>

/* In each frame: from a half to nearly all in a third of a second. */
static const float limiter_recovery = 10.0f / DN_MIX_RATE;

void dn_mixer_init(dn_mixer *mixer) {
    mixer->lock = dn_monitor_create();
    mixer->buses[DN_BUS_MASTER] = dn_audio_bus_of("master", DN_BUS_MASTER);
    mixer->buses[DN_BUS_MUSIC] = dn_audio_bus_of("music", DN_BUS_MASTER);
    mixer->buses[DN_BUS_EFFECTS] = dn_audio_bus_of("effects", DN_BUS_MASTER);
    mixer->bus_count = DN_STOCK_BUS_COUNT;
    mixer->limiter_gain = 1;
}

void dn_mixer_free(dn_mixer *mixer) {
    while (mixer->voices) {
        dn_mixer_remove(mixer, mixer->voices);
    }

    dn_monitor_destroy(mixer->lock);
}

void dn_mixer_add(dn_mixer *mixer, dn_mixer_voice *voice, dn_audio_source source, int bus,
                  float fade) {
    dn_ramp full = dn_ramp_at(1);

    *voice = (dn_mixer_voice){
        .next = mixer->voices,
        .source = source,
        .resampler = {.read = dn_audio_source_read,
                      .user = &voice->source,
                      .channels = source.format.channels},
        .bus = bus,
        .speed = (double)source.format.rate / DN_MIX_RATE,
        .pitch = 1,
        .volume = full,
        .left = full,
        .right = full,
        .running = full,
        .seconds = (double)source.at / source.format.rate,
    };

    dn_mixer_voice_set(voice, &voice->presence, 1, fade);
    mixer->voices = voice;
}

void dn_mixer_remove(dn_mixer *mixer, dn_mixer_voice *voice) {
    for (dn_mixer_voice **link = &mixer->voices; *link; link = &(*link)->next) {
        if (*link == voice) {
            *link = voice->next;
            dn_audio_source_close(&voice->source);
            *voice = (dn_mixer_voice){0};
            return;
        }
    }
}

bool dn_mixer_voice_is_live(const dn_mixer_voice *voice) {
    return voice->speed > 0 && !voice->has_ended;
}

void dn_mixer_voice_set(const dn_mixer_voice *voice, dn_ramp *level, double target, float seconds) {
    dn_ramp_set(level, target, seconds, voice->was_mixed);
}

static bool is_paused(const dn_mixer_voice *voice) {
    return voice->running.value == 0 && voice->running.target == 0;
}

/* A pause puts off a long fade, but what is to stop at once is already silent. */
static bool has_stopped(const dn_mixer_voice *voice) {
    return voice->is_stopping &&
           (voice->presence.value == 0 ||
            (is_paused(voice) && dn_ramp_seconds_left(&voice->presence) < 2 * DN_QUICKEST_RAMP));
}

void dn_mixer_voice_stop(dn_mixer_voice *voice, float seconds) {
    dn_mixer_voice_set(voice, &voice->presence, 0, seconds * (float)voice->presence.value);
    voice->is_stopping = true;
    voice->has_ended |= has_stopped(voice);
}

/* Fading along a quarter of a sine wave keeps the power of two crossing sounds constant. */
double dn_mixer_voice_level(const dn_mixer_voice *voice) {
    return voice->volume.value *
           (voice->presence.value < 1 ? sin(voice->presence.value * DN_PI / 2) : 1);
}

static dn_vec2 gains_of(const dn_mixer_voice *voice) {
    double gain = dn_mixer_voice_level(voice) * voice->running.value;

    return (dn_vec2){(float)(gain * voice->left.value), (float)(gain * voice->right.value)};
}

static void mix_voice(dn_mixer_voice *voice, dn_audio_bus *bus, int frames) {
    dn_ramp *levels[] = {&voice->volume, &voice->left, &voice->right, &voice->presence,
                         &voice->running};
    double speed = fmin(voice->speed * voice->pitch, DN_RESAMPLER_TOP_SPEED);
    dn_vec2 from = gains_of(voice);
    dn_stereo_block block;

    for (size_t i = 0; i < DN_COUNT_OF(levels); i++) {
        dn_ramp_advance(levels[i], frames);
    }

    dn_vec2 to = gains_of(voice);
    const float *right = voice->resampler.channels == 1 ? block.left : block.right;

    dn_resampler_run(&voice->resampler, speed, &block, frames);
    dn_mix_add(bus->sum.left, block.left, frames, from.x, to.x);
    dn_mix_add(bus->sum.right, right, frames, from.y, to.y);

    bus->has_input = true;
    voice->was_mixed = true;
    voice->seconds += speed * frames / voice->source.format.rate;
    voice->has_ended = dn_resampler_has_ended(&voice->resampler) || has_stopped(voice);
}

static void mix_buses(dn_mixer *mixer, int frames) {
    for (int i = mixer->bus_count - 1; i >= 0; i--) {
        dn_audio_bus *bus = &mixer->buses[i];
        dn_audio_bus *parent = &mixer->buses[bus->parent];

        dn_audio_bus_process(bus, &mixer->buses[bus->ducking.by], frames);

        if (i != DN_BUS_MASTER && bus->is_heard) {
            dn_mix_add(parent->sum.left, bus->sum.left, frames, 1, 1);
            dn_mix_add(parent->sum.right, bus->sum.right, frames, 1, 1);
            parent->has_input = true;
        }
    }
}

/* A peak limiter: a sum that would clip is turned down at once, and comes back slowly. */
static void write_limited(dn_mixer *mixer, int16_t *samples, int frames) {
    const dn_stereo_block *sum = &mixer->buses[DN_BUS_MASTER].sum;
    float gain = mixer->limiter_gain;

    for (int i = 0; i < frames; i++) {
        float left = fabsf(sum->left[i]);
        float right = fabsf(sum->right[i]);
        float peak = left > right ? left : right;

        gain = gain > 0.999f ? 1 : gain + (1 - gain) * limiter_recovery;
        gain = peak * gain > 32768 ? 32768 / peak : gain;
        *samples++ = dn_sample_of(sum->left[i] * gain);
        *samples++ = dn_sample_of(sum->right[i] * gain);
    }

    mixer->limiter_gain = gain;
}

static void mix_block(dn_mixer *mixer, int16_t *samples, int frames) {
    for (int i = 0; i < mixer->bus_count; i++) {
        memset(&mixer->buses[i].sum, 0, sizeof mixer->buses[i].sum);
        mixer->buses[i].has_input = false;
    }

    for (dn_mixer_voice *voice = mixer->voices; voice; voice = voice->next) {
        if (!voice->has_ended && !is_paused(voice)) {
            mix_voice(voice, &mixer->buses[voice->bus], frames);
        }
    }

    mix_buses(mixer, frames);
    write_limited(mixer, samples, frames);
}

void dn_mixer_render(dn_mixer *mixer, int16_t *samples, size_t frames) {
    dn_monitor_lock(mixer->lock);

    for (size_t done = 0; done < frames; done += DN_MIX_BLOCK) {
        size_t count = frames - done < DN_MIX_BLOCK ? frames - done : DN_MIX_BLOCK;
        mix_block(mixer, samples + 2 * done, (int)count);
    }

    mixer->frames_mixed += frames;
    dn_monitor_unlock(mixer->lock);
}
