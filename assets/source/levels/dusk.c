/* What a level needs to be played again at dusk: lanterns, a relief for their light, and a card. */
#include "levels/level.h"

#include <stdio.h>

static void lantern(pen at) {
    pen lamp = moved(at, 0, -58);

    paint_shadow(moved(at, 2, 1), 13, 5);
    paint_post(stretched(at, 0.6, 1), 44);
    PAINT(lamp, POLYGON({-11, -11}, {11, -11}, {8, 12}, {-8, 12}), .fill = CREAM, .lower = GOLD,
          .line = 1.2);
    PAINT(lamp, ellipse(0, 1, 4.5, 7), .fill = WHITE, .blur = 2);
    PAINT(lamp, box(-10, 11, 10, 15), .fill = SLATE, .line = 1);
    PAINT(lamp, circle(0, -22, 3), .fill = SLATE, .line = 1);
    PAINT(lamp, POLYGON({-15, -10}, {0, -21}, {15, -10}), .fill = SLATE, .line = 1, .shine = 2);
}

void write_lantern(void) {
    static const clip clips[] = {{"lantern", .paint_still = lantern}};
    sheet_write((sheet){"lantern", 48, 1, {24, 88}, clips, COUNT(clips), .height = 100});
}

/* What is pale stands proud, so outlines become grooves and ripples become ridges. */
static double height_at(const image *ground, int x, int y) {
    double sum = 0;

    for (int i = 0; i < 9; i++) {
        const pixel *near = image_at(ground, (int)clamp(x + i % 3 - 1, 0, ground->width - 1),
                                     (int)clamp(y - 1 + (int)(i / 3), 0, ground->height - 1));
        sum += near->rgb[0] + near->rgb[1] + near->rgb[2];
    }

    return sum / 27;
}

static void write_normals(const image *picture, const char *name) {
    const double steepness = 3.5;
    image ground = image_shrunk(picture, picture->width / 2, picture->height / 2);
    image normals = image_create(ground.width, ground.height);

    for (int y = 0; y < ground.height; y++) {
        for (int x = 0; x < ground.width; x++) {
            double right =
                steepness * (height_at(&ground, x - 1, y) - height_at(&ground, x + 1, y));
            double up = steepness * (height_at(&ground, x, y + 1) - height_at(&ground, x, y - 1));
            double half = 0.5 / sqrt(right * right + up * up + 1);

            *image_at(&normals, x, y) =
                (pixel){{0.5 + right * half, 0.5 + up * half, 0.5 + half}, 1};
        }
    }

    image_finish_jpeg(&normals, name);
    image_destroy(&ground);
}

/* It shows a pool of light on each plot. */
static void write_card(const level *plan, const image *picture, const char *name) {
    static const double night[] = {0.26, 0.25, 0.48};
    static const double lamp[] = {0.85, 0.6, 0.22};
    image card = image_shrunk(picture, CARD_WIDTH, CARD_HEIGHT);
    double scale = (double)picture->width / card.width;

    for (int y = 0; y < card.height; y++) {
        for (int x = 0; x < card.width; x++) {
            double light = 0;

            for (int i = 0; i < plan->plots.count; i++) {
                point plot = plan->plots.points[i];
                light += 0.55 * ramp(210, 0, hypot(plot.x - x * scale, plot.y - y * scale));
            }

            for (int i = 0; i < 3; i++) {
                double *channel = &image_at(&card, x, y)->rgb[i];
                *channel = fmin(*channel * (night[i] + lamp[i] * light), 1);
            }
        }
    }

    image_finish(&card, name);
}

void dusk_write(const level *plan, const image *picture) {
    char path[FILENAME_MAX];

    snprintf(path, sizeof path, "maps/%s_normals", plan->name);
    write_normals(picture, path);
    snprintf(path, sizeof path, "art/%s_card", plan->dusk_name);
    write_card(plan, picture, path);
}
