/* Turns a level's description into its files. */
#include "levels/level.h"

#include <stdio.h>

double distance_to(places set, point place) {
    double nearest = INFINITY;

    for (int i = 0; i < set.count; i++) {
        nearest =
            fmin(nearest, hypot(set.points[i].x - place.x, (set.points[i].y - place.y) * 1.2));
    }

    return nearest;
}

bool is_vacant(const terrain *ground, point place, double radius) {
    const level *plan = ground->plan;

    return inland(ground, place.x, place.y) > 24 + radius &&
           field_at(&ground->routes, place.x, place.y - radius / 2) > TRACK_RADIUS + radius &&
           field_at(&ground->pools, place.x, place.y) > radius &&
           distance_to(plan->plots, place) > 46 + radius &&
           distance_to(plan->nests, place) > 42 + radius &&
           distance_to(plan->birds, place) > 16 + radius &&
           distance_to(plan->pines, (point){place.x - 6, place.y + 44}) > 52 + radius &&
           shapes_distance(plan->clearings, place.x, place.y) > radius;
}

static image paint_ground(const terrain *ground) {
    const level *plan = ground->plan;
    image picture = image_create(MAP_WIDTH, MAP_HEIGHT);
    pen at = pen_on(&picture);

    for (int y = 0; y < MAP_HEIGHT; y++) {
        for (int x = 0; x < MAP_WIDTH; x++) {
            pixel_cover(image_at(&picture, x, y), ground_color(ground, x + 0.5, y + 0.5), 1);
        }
    }

    paint_scatter(at, ground);
    plan->paint_landmarks(at);
    for (int i = 0; i < plan->pines.count; i++) {
        point foot = plan->pines.points[i];
        paint_pine(placed(at, foot.x, foot.y, pick(i, 1, 0.85, 1.2)), i);
    }

    image_tint(&picture, plan->light);
    return picture;
}

void level_write(const level *plan) {
    terrain ground = {
        .plan = plan,
        .land = field_create(plan->land, MAP_WIDTH, MAP_HEIGHT),
        .turf = field_create(plan->turf, MAP_WIDTH, MAP_HEIGHT),
        .rock = field_create(plan->rock, MAP_WIDTH, MAP_HEIGHT),
        .pools = field_create(plan->pools, MAP_WIDTH, MAP_HEIGHT),
        .routes = field_create(plan->routes, MAP_WIDTH, MAP_HEIGHT),
    };
    image picture = paint_ground(&ground);
    image card = image_shrunk(&picture, CARD_WIDTH, CARD_HEIGHT);
    char path[FILENAME_MAX];

    if (plan->dusk_name) {
        dusk_write(plan, &picture);
    }

    snprintf(path, sizeof path, "art/%s_card", plan->name);
    image_finish(&card, path);
    snprintf(path, sizeof path, "maps/%s", plan->name);
    image_finish_jpeg(&picture, path);
    map_write(&ground);

    field_destroy(&ground.land);
    field_destroy(&ground.turf);
    field_destroy(&ground.rock);
    field_destroy(&ground.pools);
    field_destroy(&ground.routes);
}
