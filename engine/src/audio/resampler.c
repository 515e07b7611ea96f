#include "audio/resampler.h"

#include "core/mutex.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum {
    REACH = DN_RESAMPLER_REACH,
    MOST_INPUTS = DN_MIX_BLOCK * DN_RESAMPLER_TOP_SPEED,

    KERNELS_AN_OCTAVE = 8,
    KERNEL_COUNT = 4 * KERNELS_AN_OCTAVE + 1,
    BASE_TAPS = 24,
    BASE_PHASES = 512,
    LANES = 8,       /* taps come in whole vectors */
    WEIGHT_BITS = 14 /* which leaves a sum room for any input */
};

/* Flat to 17 kHz, and 60 dB down from 24 kHz, whose alias would be just out of hearing. */
static const double cutoff = 0.94;
static const double kaiser_beta = 6;
static const double pi = 3.14159265358979323846;

/* A wider kernel is smoother and needs fewer phases, so all are of much the same size. */
typedef struct kernel {
    atomic_bool is_built;
    int taps, phases;
    _Alignas(16) int16_t weights[BASE_TAPS * BASE_PHASES];
} kernel;

static kernel kernels[KERNEL_COUNT];
static dn_mutex building = DN_MUTEX_INIT;

/* The modified Bessel function I0, by its power series. */
static double bessel_i0(double x) {
    double sum = 1;
    double term = 1;

    for (int k = 1; k < 14; k++) {
        term *= x * x / (4 * k * k);
        sum += term;
    }

    return sum;
}

static double windowed_sinc(double distance, double stretch, double half_width) {
    double along = fmin(fabs(distance) / half_width, 1);
    double angle = pi * cutoff * distance / stretch;

    return (angle == 0 ? 1 : sin(angle) / angle) * bessel_i0(kaiser_beta * sqrt(1 - along * along));
}

/* The rounding is carried along, so that every phase passes a constant exactly. */
static void build_phase(int16_t *weights, int taps, double stretch, double fraction) {
    double exact[2 * REACH];
    double half_width = taps / 2.0;
    double total = 0;

    for (int i = 0; i < taps; i++) {
        exact[i] = windowed_sinc(i + 1 - half_width - fraction, stretch, half_width);
        total += exact[i];
    }

    double wanted = 0;
    long given = 0;

    for (int i = 0; i < taps; i++) {
        wanted += exact[i] / total * (1 << WEIGHT_BITS);
        weights[i] = (int16_t)(lround(wanted) - given);
        given += weights[i];
    }
}

static void build_kernel(kernel *made, double stretch) {
    made->taps = LANES * (int)lround(BASE_TAPS * stretch / LANES);
    made->phases = BASE_TAPS * BASE_PHASES / made->taps;

    for (int phase = 0; phase < made->phases; phase++) {
        build_phase(&made->weights[(size_t)phase * (size_t)made->taps], made->taps, stretch,
                    (phase + 0.5) / made->phases);
    }
}

/* Most games use only a few, so each is built when it is first wanted, by the mixer or by a loader.
 * That takes under a millisecond, which another thread that wants it waits out. */
static const kernel *kernel_for(uint64_t step) {
    long index = lround(log2(fmax((double)step / 0x1p32, 1)) * KERNELS_AN_OCTAVE);
    kernel *wanted = &kernels[index];

    if (!wanted->is_built) {
        dn_mutex_lock(&building);
        if (!wanted->is_built) {
            build_kernel(wanted, exp2((double)index / KERNELS_AN_OCTAVE));
            wanted->is_built = true;
        }
        dn_mutex_unlock(&building);
    }

    return wanted;
}

/* Reads inputs into a row for each channel. */
static void take_inputs(dn_resampler *resampler, int16_t *left, int16_t *right, size_t count) {
    int16_t pairs[2 * MOST_INPUTS];
    int16_t *read = resampler->channels == 1 ? left : pairs;
    size_t channels = (size_t)resampler->channels;
    size_t got = resampler->padding > 0 ? 0 : resampler->read(resampler->user, read, count);

    memset(read + got * channels, 0, (count - got) * channels * sizeof *read);
    resampler->padding += count - got;

    for (size_t i = 0; channels == 2 && i < count; i++) {
        left[i] = pairs[2 * i];
        right[i] = pairs[2 * i + 1];
    }
}

/* The inputs of each channel: a window, and then those that a block passes. */
typedef int16_t input_row[2 * REACH + MOST_INPUTS];

/* Places are in 32.32 fixed point, from the middle of the window. This is inlined with constant
 * `stereo`, and where it can be `taps`, so that the sums become a few vector instructions. */
static inline void convolve(input_row rows[2], const kernel *used, size_t taps, bool stereo,
                            uint64_t place, uint64_t step, dn_stereo_block *out, int frames) {
    const float scale = 1.0f / (1 << WEIGHT_BITS);

    for (int i = 0; i < frames; i++, place += step) {
        size_t first = REACH - taps / 2 + (size_t)(place >> 32);
        size_t phase = (size_t)((uint32_t)place * (uint64_t)used->phases >> 32);
        const int16_t *weights = &used->weights[phase * taps];
        int32_t left = 0;
        int32_t right = 0;

        for (size_t tap = 0; tap < taps; tap++) {
            left += rows[0][first + tap] * weights[tap];
            right += stereo ? rows[1][first + tap] * weights[tap] : 0;
        }

        out->left[i] = (float)left * scale;
        out->right[i] = (float)right * scale;
    }
}

static void interpolate(input_row rows[2], int channels, uint64_t place, uint64_t step,
                        dn_stereo_block *out, int frames) {
    if (step == (uint64_t)1 << 32 && place == 0) {
        for (int i = 0; i < frames; i++) {
            out->left[i] = rows[0][REACH - 1 + i];
            out->right[i] = rows[channels - 1][REACH - 1 + i];
        }

        return;
    }

    const kernel *used = kernel_for(step);
    size_t taps = (size_t)used->taps / LANES * LANES; /* tells the compiler of the whole vectors */

    if (channels == 1) {
        convolve(rows, used, taps, false, place, step, out, frames);
    } else if (taps == BASE_TAPS) {
        convolve(rows, used, BASE_TAPS, true, place, step, out, frames);
    } else {
        convolve(rows, used, taps, true, place, step, out, frames);
    }
}

void dn_resampler_run(dn_resampler *resampler, double speed, dn_stereo_block *out, int frames) {
    if (!resampler->has_begun) {
        take_inputs(resampler, &resampler->window[0][REACH - 1], &resampler->window[1][REACH - 1],
                    REACH + 1);
        resampler->has_begun = true;
    }

    uint64_t step = (uint64_t)llround(ldexp(fmin(speed, DN_RESAMPLER_TOP_SPEED), 32));
    uint64_t end = resampler->fraction + step * (uint64_t)frames;
    size_t passed = (size_t)(end >> 32);
    size_t kept = DN_COUNT_OF(resampler->window[0]);
    int channels = resampler->channels == 1 ? 1 : 2;
    input_row rows[2];

    take_inputs(resampler, &rows[0][kept], &rows[1][kept], passed);

    for (int i = 0; i < channels; i++) {
        memcpy(rows[i], resampler->window[i], sizeof resampler->window[i]);
        memcpy(resampler->window[i], &rows[i][passed], sizeof resampler->window[i]);
    }

    interpolate(rows, channels, resampler->fraction, step, out, frames);
    resampler->fraction = (uint32_t)end;
}

bool dn_resampler_has_ended(const dn_resampler *resampler) {
    return resampler->padding >= DN_COUNT_OF(resampler->window[0]);
}
