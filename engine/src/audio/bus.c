#include "audio/bus.h"

#include "core/utf8.h"
#include "dunlin/audio.h"

enum {
    FILTER_STRIDE = 32, /* frames for which a moving cutoff stands still */

    /* A bus ducks others from 50 dB below full scale, and over pauses as short as those in speech.
     */
    LOUD_LEVEL = 100,
    HOLD_FRAMES = DN_MIX_RATE / 10,
};

dn_audio_bus dn_audio_bus_of(const char *name, int parent) {
    dn_ramp full = dn_ramp_at(1);
    dn_audio_bus bus = {
        .parent = parent, .volume = full, .player_volume = full, .ducked_volume = full};

    dn_utf8_copy(bus.name, sizeof bus.name, name);
    return bus;
}

void dn_mix_add(float *restrict sum, const float *restrict samples, int frames, float from,
                float to) {
    float slope = (to - from) / (float)frames;

    for (int i = 0; i < frames; i++) {
        sum[i] += samples[i] * (from + slope * (float)(i + 1));
    }
}

/* A two-pole Butterworth low-pass, as the trapezoidal state-variable filter of Vadim Zavalishin's
 * "The Art of VA Filter Design", which stays smooth while its cutoff moves. Over the top half
 * octave it gives way to the plain sound, so that switching it off does not click. */
static void low_pass(float *samples, int frames, float *memory, float octaves_from, float octaves) {
    float g = tanf(DN_PI * DN_LOW_PASS_OFF * exp2f(-octaves) / DN_MIX_RATE);
    float damping = 1 / (1 + g * (g + sqrtf(2)));
    float wet = fminf(2 * octaves_from, 1);
    float wet_slope = (fminf(2 * octaves, 1) - wet) / (float)frames;

    for (int i = 0; i < frames; i++) {
        float band = damping * (memory[0] + g * (samples[i] - memory[1]));
        float low = memory[1] + g * band;

        memory[0] = 2 * band - memory[0];
        memory[1] = 2 * low - memory[1];
        wet += wet_slope;
        samples[i] += wet * (low - samples[i]);
    }
}

static void filter(dn_audio_bus *bus, int frames) {
    float *sides[2] = {bus->sum.left, bus->sum.right};

    for (int at = 0; at < frames; at += FILTER_STRIDE) {
        int count = frames - at < FILTER_STRIDE ? frames - at : FILTER_STRIDE;
        float from = (float)bus->cutoff.value;
        dn_ramp_advance(&bus->cutoff, count);

        for (int side = 0; side < 2; side++) {
            float *memory = bus->memory[side];
            bool is_on = from > 0 || bus->cutoff.value > 0;

            if (is_on) {
                low_pass(sides[side] + at, count, memory, from, (float)bus->cutoff.value);
            }

            /* While it is off it follows the sound, to start from there. Ending its ring also keeps
             * it out of the subnormal numbers, which are slow. */
            if (!is_on || fabsf(memory[0]) + fabsf(memory[1]) < 1e-3f) {
                memory[0] = 0;
                memory[1] = is_on ? 0 : sides[side][at + count - 1];
            }
        }
    }
}

static void follow_trigger(dn_audio_bus *bus, const dn_audio_bus *trigger) {
    const dn_ducking *ducking = &bus->ducking;
    bool is_ducked = ducking->by != DN_BUS_MASTER && trigger->loud_frames > 0;

    dn_ramp_to(&bus->ducked_volume, is_ducked ? ducking->volume : 1,
               is_ducked ? ducking->attack : ducking->release);
}

static float gain_of(const dn_audio_bus *bus) {
    return (float)(bus->volume.value * bus->player_volume.value * bus->ducked_volume.value);
}

void dn_audio_bus_process(dn_audio_bus *bus, const dn_audio_bus *trigger, int frames) {
    float from = gain_of(bus);
    float peak = 0;

    follow_trigger(bus, trigger);
    dn_ramp_advance(&bus->volume, frames);
    dn_ramp_advance(&bus->player_volume, frames);
    dn_ramp_advance(&bus->ducked_volume, frames);
    filter(bus, frames);

    float slope = (gain_of(bus) - from) / (float)frames;
    for (int i = 0; i < frames; i++) {
        float gain = from + slope * (float)(i + 1);
        float level = fabsf(bus->sum.left[i] *= gain) + fabsf(bus->sum.right[i] *= gain);
        peak = level > peak ? level : peak;
    }

    bus->loud_frames -= bus->loud_frames < frames ? bus->loud_frames : frames;
    bus->loud_frames = peak > 2 * LOUD_LEVEL ? HOLD_FRAMES : bus->loud_frames;
    bus->is_heard = bus->has_input || peak > 0;
}
