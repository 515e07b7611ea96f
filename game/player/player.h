/* How the player acts on a battle: through input actions, and through the named commands that the
 * HUD's buttons, scripts and the console send. Nothing else changes play from outside. */
#ifndef TIDELINE_PLAYER_PLAYER_H
#define TIDELINE_PLAYER_PLAYER_H

#include <dunlin/dunlin.h>

/* A singleton: the plot that the mouse, a finger, the keys or the pad point at. */
typedef struct Cursor {
    dn_entity plot;
    bool open;          /* the plot's menu is showing */
    dn_vec2 pointer;    /* where the mouse last was, on the screen */
    float until_repeat; /* of a direction that is held */
    bool dragging;      /* the fingers that are down are moving the view, so they are no tap */
} Cursor;
DN_TYPE_DECLARE(Cursor);

/* A singleton: the point of the world by which the mouse is dragging the view. */
typedef struct Grip {
    dn_vec2 point;
} Grip;
DN_TYPE_DECLARE(Grip);

void add_cursor(dn_scene *scene);
void add_view(dn_scene *scene);
void add_commands(dn_scene *scene);

/* The player's own seconds in a step, so that the view and the cursor ignore fast-forward. */
float real_seconds(const dn_scene *scene);

/* Moves the view no more than it must for a point to be well inside it. */
void bring_into_view(dn_scene *scene, dn_vec2 point);

#endif
