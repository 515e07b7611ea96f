#include "pictures.h"

#include <math.h>
#include <stdio.h>

enum {
    SAMPLES = 8, /* to a side of a pixel at an edge */
    SLACK = 2,   /* away from edges */
    STEP = 16,   /* a change between neighbours that marks an edge */
};

static double distance_between(shade a, shade b) {
    return fmax(fabs(a.r - b.r), fmax(fabs(a.g - b.g), fabs(a.b - b.b)));
}

static bool is_at_edge(shade centres[][PICTURE_WIDTH + 2], int x, int y) {
    bool found = false;

    for (int i = 0; i < 9; i++) {
        found |= distance_between(centres[y + i / 3][x + i % 3], centres[y + 1][x + 1]) > STEP;
    }

    return found;
}

/* A tip or a gap may be too thin to hold any pixel's centre. */
static bool is_at_fine_edge(const picture *wanted, int variant, int x, int y) {
    const int side = 3 * SAMPLES;
    bool found = false;

    for (int i = 0; i < side * side && !found; i++) {
        int column = i % side, row = i / side;
        double u = x - 1 + (double)column / SAMPLES, v = y - 1 + (double)row / SAMPLES;

        found = distance_between(wanted->expect(u, v, variant),
                                 wanted->expect(u + 0.1, v + 0.15, variant)) > STEP;
    }

    return found;
}

static shade mean_of(const picture *wanted, int variant, int x, int y) {
    shade mean = {0, 0, 0};

    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        int column = i % SAMPLES, row = i / SAMPLES;
        shade point =
            wanted->expect(x + (column + 0.5) / SAMPLES, y + (row + 0.5) / SAMPLES, variant);

        mean = shade_mix(mean, point, 1.0 / (i + 1));
    }

    return mean;
}

/* OpenGL may move a corner by a sixteenth of a pixel, so a centre that near a faint edge may fall
 * on either side of it. */
static bool is_across_edge(const picture *wanted, int variant, int x, int y, shade drawn) {
    bool found = false;

    for (int i = 0; i < 4; i++) {
        double u = x + 0.5 + (i & 1 ? 1 : -1) / 16.0, v = y + 0.5 + (i & 2 ? 1 : -1) / 16.0;
        found |= distance_between(drawn, wanted->expect(u, v, variant)) <= SLACK;
    }

    return found;
}

const char *picture_fault(const picture *wanted, int variant, const dn_color *pixels) {
    static shade centres[PICTURE_HEIGHT + 2][PICTURE_WIDTH + 2];
    static char fault[200];
    double drawn_sum = 0, expected_sum = 0;

    for (int y = 0; y < PICTURE_HEIGHT + 2; y++) {
        for (int x = 0; x < PICTURE_WIDTH + 2; x++) {
            centres[y][x] = wanted->expect(x - 0.5, y - 0.5, variant);
        }
    }

    for (int i = 0; i < PICTURE_WIDTH * PICTURE_HEIGHT; i++) {
        int x = i % PICTURE_WIDTH, y = i / PICTURE_WIDTH;
        shade drawn = {pixels[i].r, pixels[i].g, pixels[i].b};
        shade centre = centres[y + 1][x + 1];
        bool at_edge = is_at_edge(centres, x, y) || (distance_between(drawn, centre) > SLACK &&
                                                     is_at_fine_edge(wanted, variant, x, y));
        shade expected = at_edge ? mean_of(wanted, variant, x, y) : centre;
        bool is_right = distance_between(drawn, expected) <=
                            SLACK + wanted->slack + (at_edge ? wanted->edge_slack : 0) ||
                        (!at_edge && is_across_edge(wanted, variant, x, y, drawn));

        if (pixels[i].a != 255 || !is_right) {
            snprintf(fault, sizeof fault, "%s %d: (%d, %d) is %d %d %d %d, not %.0f %.0f %.0f",
                     wanted->name, variant, x, y, pixels[i].r, pixels[i].g, pixels[i].b,
                     pixels[i].a, expected.r, expected.g, expected.b);
            return fault;
        }

        drawn_sum += drawn.r + drawn.g + drawn.b;
        expected_sum += expected.r + expected.g + expected.b;
    }

    /* Errors at the edges must cancel out. */
    snprintf(fault, sizeof fault, "%s %d: its channels add up to %.0f, not %.0f", wanted->name,
             variant, drawn_sum, expected_sum);
    return fabs(drawn_sum - expected_sum) > 0.015 * expected_sum ? fault : NULL;
}
