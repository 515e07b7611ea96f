/* A level is described by a few curves and places, from which come its ground and its Tiled map. */
#ifndef LEVELS_LEVEL_H
#define LEVELS_LEVEL_H

#include "art/art.h"
#include "levels/field.h"
#include "paint/sheet.h"

enum {
    TILE = 64,
    MAP_COLUMNS = 28,
    MAP_ROWS = 16,
    MAP_WIDTH = MAP_COLUMNS * TILE,
    MAP_HEIGHT = MAP_ROWS * TILE,
    CARD_WIDTH = 336,
    CARD_HEIGHT = 192,
    TRACK_RADIUS = 38,
};

typedef struct places {
    const point *points;
    int count;
} places;

#define PLACES(...) \
    { POINTS(__VA_ARGS__) }

typedef struct level {
    const char *name, *title;
    color light; /* Multiplies the land's colours. */
    bool sunset;
    color shallows, sea, deep;
    color grass_pale, grass_dark, flower;
    shapes land, turf, rock, pools, routes;
    shapes clearings; /* Nothing is scattered in these, which leaves room for the landmarks. */
    places plots, nests, birds, pines;
    void (*paint_landmarks)(pen at);
    const char *dusk_name; /* Of a level that is played here at dusk, if there is one. */
} level;

/* How far each point is outside each kind of ground. */
typedef struct terrain {
    const level *plan;
    field land, turf, rock, pools, routes;
} terrain;

void write_cove(void);
void write_creek(void);
void write_island(void);
void write_arena(void);
void write_lantern(void);
void write_tilesets(void);

/* Writes maps/NAME.tmx, its ground maps/NAME.jpg, and art/NAME_card.png. */
void level_write(const level *plan);
void map_write(const terrain *ground);

/* Writes maps/NAME_normals.jpg for a painted ground, and the card of its level at dusk. */
void dusk_write(const level *plan, const image *picture);

/* Distances inside the ragged edges that are painted: negative outside. */
double inland(const terrain *ground, double x, double y);
double in_turf(const terrain *ground, double x, double y);
double in_rock(const terrain *ground, double x, double y);

/* To the nearest of them, allowing for the tilt of the view. */
double distance_to(places set, point place);

/* Whether a thing of this radius would stand on dry land, and in the way of nothing. */
bool is_vacant(const terrain *ground, point place, double radius);

color ground_color(const terrain *ground, double x, double y);
color dry_sand_color(double x, double y);
void paint_scatter(pen at, const terrain *ground);

sheet surf_tileset(void);
sheet sea_tileset(void);
sheet scenery_tileset(void);

#endif
