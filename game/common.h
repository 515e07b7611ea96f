/* What several scenes share: layers, backdrops, birds, and small parts of their UI. */
#ifndef TIDELINE_COMMON_H
#define TIDELINE_COMMON_H

#include <dunlin/dunlin.h>

enum {
    LAYER_BACKDROP = -2,
    LAYER_WATER = -1,
    LAYER_GROUND = 0,
    LAYER_AIR = 1,
    LAYER_CAPTIONS = 4 /* over the particles */
};

#define INK_COLOR dn_rgb(0x38263a)
#define GOLD_COLOR dn_rgb(0xffc53d)
#define ALARM_COLOR dn_rgb(0xff7a5c)

#define ICONS "art/icons.clips.json"
#define PORTRAITS "art/portraits.clips.json"

/* Adds the tree of a UI file to the scene, or fails. */
bool load_ui(dn_scene *scene, const char *file);

/* Makes an image widget show the first frame of a clip. */
void show_still(dn_scene *scene, dn_node image, const char *clips, const char *clip);

/* Three stars, of which `earned` are lit. */
void add_stars(dn_scene *scene, dn_node row, int earned, float size);

/* The "move" action, or the pull of a lone finger, which makes a stick of wherever it lands. */
dn_vec2 steering(const dn_input *input);

/* How many times further apart two fingers are than at the last step, or 1 without two. */
float pinch(const dn_input *input);

/* A picture that fills the screen, behind everything. */
void spawn_backdrop(dn_scene *scene, const char *picture);

/* A dunlin that is part-way through a clip, so that no two beat their wings together. */
dn_entity spawn_bird(dn_scene *scene, dn_vec2 position, float size, const char *clip);

/* Sets a bird flying, at a speed in pixels a second. */
void set_flying(dn_scene *scene, dn_entity bird, dn_vec2 velocity);

/* Makes birds that fly face their way, and come back in at one side of `sky` on leaving the other.
 */
void add_flight_system(dn_scene *scene, dn_rect sky);

/* A panel in the top left corner, and a row of it: a label, and a number to fill in by its ID. */
dn_node add_figures_panel(dn_ui *ui);
void add_figure(dn_ui *ui, dn_node panel, const char *label, const char *id);

/* A line of help along the bottom, and a button that leads back. */
void add_help_and_back(dn_scene *scene, const char *help, const char *back_id);

#endif
