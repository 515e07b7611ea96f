/* How a battle looks and sounds. The UI is written from the state in every frame, never from
 * events, so it is right after a load or a rewind too. */
#ifndef TIDELINE_SHOW_SHOW_H
#define TIDELINE_SHOW_SHOW_H

#include "common.h"
#include "fleeting.h"

/* Text in the world, such as a damage number. It is translated only as it is drawn. */
typedef struct Caption {
    char text[24];
    dn_color color;
    float size;
} Caption;
DN_TYPE_DECLARE(Caption);

/* Animates the entity's light. */
typedef struct Lamp {
    float intensity;
    float flicker; /* the share of that by which it wavers */
    float sweep;   /* radians a second */
} Lamp;
DN_TYPE_DECLARE(Lamp);

/* Makes flames flicker and beams sweep, and enemies that burn give light. */
void add_lights(dn_scene *scene);

/* Keeps sprites in step with the state: who faces which way, burns or is slowed. */
void add_looks(dn_scene *scene);

/* Answers the battle's events with particles, sounds and captions. */
void add_effects(dn_scene *scene);

/* Ranges, routes, health bars and captions. */
void draw_overlay(dn_scene *scene);

bool add_hud(dn_scene *scene);
void update_hud(dn_scene *scene);

void add_plot_menu(dn_scene *scene);
void update_plot_menu(dn_scene *scene);

/* The tower that the menu's highlighted button would raise, as a prefab, or zero. */
dn_id previewed_tower(dn_scene *scene);

#endif
