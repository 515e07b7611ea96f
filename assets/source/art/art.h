/* Each write_ function makes the files of one subject in art/. The paint_ functions let one
 * picture borrow the subject of another. */
#ifndef ART_ART_H
#define ART_ART_H

#include "paint/pen.h"

typedef struct cloud {
    double x, y, size;
} cloud;

void write_archer(void);
void write_bird(void);
void write_icons(void);
void write_logo(void);
void write_lookout(void);
void write_portraits(void);
void write_program_icons(void);
void write_props(void);
void write_shots(void);
void write_shore(void);
void write_sky(void);
void write_tiles(void);
void write_title(void);

/* These stand on the pen's origin. */
void paint_standing_bird(pen at, double stoop);
void paint_archer_frame(pen at, int frame, bool shooting);
void paint_standing_crab(pen at);
void paint_headland(pen at, bool lamp_lit);
void paint_rock(pen at, int seed);
void paint_tuft(pen at, int seed);
void paint_thrift(pen at, int seed);
void paint_post(pen at, double height);
void paint_driftwood(pen at);
void paint_boat(pen at);
void paint_sandcastle(pen at);
void paint_skerry(pen at, int seed);
void paint_wash(pen at, double radius, int seed);
void paint_fence(pen at, const point *posts, int count);
void paint_beach_hut(pen at, color stripe);
void paint_flame(pen at, double phase);
void paint_crystal(pen at, double width, double height);
void paint_windbreak(pen at);
void paint_jetty(pen at, int planks);
void paint_nesting_sign(pen at);
void paint_parasol(pen at);
void paint_wreck(pen at);
void paint_standing_stone(pen at, int seed);
void paint_bush(pen at, color flower, int seed);
void paint_pine(pen at, int seed);

/* These are centred on it. */
void paint_arrow(pen at);
void paint_snowflake(pen at);
void paint_star(pen at, color fill);
void paint_egg(pen at);
void paint_shell(pen at);
void paint_starfish(pen at);
void paint_seaweed(pen at, int seed);
void paint_pebble(pen at, int seed);
void paint_nest(pen at, int eggs);
void paint_plot(pen at, bool lit);
void paint_tide_pool(pen at);
void paint_life_ring(pen at);
void paint_deck(pen at);
void paint_boardwalk(pen at, int planks);

/* Parts of the shore. */
void paint_tracks(pen at, shape trail);
void paint_dunes(pen at);
color shore_color(double x, double y);
double waterline(double x);

/* Parts of a view out to sea. */
void paint_cloud(pen at, color top, color under, int seed);
void paint_swell(pen at, double horizon, color light, color dark);

#endif
