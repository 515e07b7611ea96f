/* The arithmetic of the loop: fixed ticks, the frame limiter, and percentiles of frame times. */
#ifndef DUNLIN_APP_TIMING_H
#define DUNLIN_APP_TIMING_H

#include "dunlin/base.h"

typedef struct dn_ticker {
    int rate;
    double owed; /* the part of a tick that has passed, from 0 to 1 */
} dn_ticker;

/* How many ticks are due after `seconds`: the accumulator of Glenn Fiedler's "Fix Your Timestep!".
 * Time past an eighth of a second is dropped, so that a slow frame cannot cause a slower one. */
int dn_ticker_advance(dn_ticker *ticker, double seconds);

/* How long to sleep at `now` to keep frames `period` apart. `deadline` starts at zero. */
double dn_limiter_wait(double *deadline, double now, double period);

/* A histogram, so that a run of any length needs no allocation. Its bins are 1% wide. */
enum {
    DN_FRAME_TIME_BINS = 2048
};

typedef struct dn_frame_times {
    uint32_t bins[DN_FRAME_TIME_BINS];
    uint64_t count;
    double smoothed_ms;
} dn_frame_times;

void dn_frame_times_add(dn_frame_times *times, double ms);

/* The time that `share` of the frames did not exceed; zero if there were none. */
double dn_frame_times_percentile(const dn_frame_times *times, double share);

#endif
