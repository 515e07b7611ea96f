/* The icons of Tideline's program, and of a game that names none. Each is a tile 64 units wide. */
#include "art/art.h"

#include <stdio.h>

/* A superellipse: a square with round corners. */
static shape tile(void) {
    point points[SHAPE_MAX_POINTS];

    for (int i = 0; i < COUNT(points); i++) {
        double x = cos(TAU * i / COUNT(points));
        double y = sin(TAU * i / COUNT(points));
        double radius = 31 / pow(pow(x, 6) + pow(y, 6), 1.0 / 6);

        points[i] = (point){32 + x * radius, 32 + y * radius};
    }

    return polygon(points, COUNT(points));
}

static void paint_crab_at_the_tideline(pen at) {
    shape edge = tile();
    shape beach = BLOB({-8, 33}, {10, 27}, {30, 31}, {50, 25}, {72, 29}, {72, 80}, {-8, 80});

    PAINT(at, edge, .fill = SEA_DEEP, .lower = SEA_SHALLOW);
    PAINT(at, shifted(beach, 0, -3), .fill = CREAM, .inside = &edge);
    PAINT(at, beach, .fill = SAND_WET, .lower = SAND_PALE, .inside = &edge);
    paint_standing_crab(placed(at, 31.5, 53, 0.96));
}

static void paint_dunlin(pen at) {
    PAINT(at, tile(), .fill = SKY, .lower = SEA_DEEP);
    paint_standing_bird(placed(at, 32, 54, 0.95), 0);
}

/* At the sizes that Windows shows most. It scales these for the rest. */
static void write_sizes(const char *prefix, void (*paint_icon)(pen at)) {
    static const int sizes[] = {16, 32, 48, 256};

    for (int i = 0; i < COUNT(sizes); i++) {
        image picture = image_create(sizes[i], sizes[i]);
        char name[64];

        snprintf(name, sizeof name, "%s%d", prefix, sizes[i]);
        paint_icon(placed(pen_on(&picture), 0, 0, sizes[i] / 64.0));
        image_finish(&picture, name);
    }
}

void write_program_icons(void) {
    write_sizes("icon/", paint_crab_at_the_tideline);
    write_sizes("../cmake/windows/icon", paint_dunlin);
}
