/* A ready-made menu for saving or loading, by mouse, keys, pad or touch. Give it a scene:
 *
 *     static bool enter(dn_scene *scene) {
 *         return dn_save_menu(scene, &(dn_save_menu_desc){.saves = true});
 *     }
 *
 *     const dn_scene_desc save_scene = {
 *         .name = "save", .enter = enter, .draws_below = true, .unsaved = true};
 *
 * It shows each slot's thumbnail, date, play time and summary. It asks before it overwrites, says
 * why a save or a load failed, and offers the previous save of a slot that is damaged. It acts
 * through commands, so it replays. docs/saves.md has its widgets' IDs and styles. */
#ifndef DUNLIN_SAVE_MENU_H
#define DUNLIN_SAVE_MENU_H

#include "dunlin/save_list.h"
#include "dunlin/ui.h"

DN_BEGIN_API

/* The lines that the menu shows for a slot, filled in as it would have them in the player's
 * language. The hook that is given them may call dn_translate. */
typedef struct dn_save_caption {
    const char *slot;
    const dn_save_info *info; /* NULL if the slot is empty */
    dn_pool *pool;            /* has the lists and strings of its summary */
    char name[128];           /* "Slot 1", for the slot "slot_1" */
    char summary[256];        /* its text fields, and the names and values of its other fields */
    char date[64];            /* "2027-03-09 18:04" */
    char play_time[32];       /* "1:07:45" */
    void *user;
} dn_save_caption;

typedef struct dn_save_menu_desc {
    bool saves; /* otherwise it loads */

    /* Ends in NULL. Default: "slot_1" to "slot_3" to save in, and every save there is to load. */
    const char *const *slots;

    const char *back; /* the command of its Back button, and of Escape; default "pop" */

    void (*caption)(dn_save_caption *caption); /* optional: rewrites a slot's lines */
    void *user;
} dn_save_menu_desc;

/* Adds the menu to the scene's UI, with the command `save_menu`, and gives it the focus. `desc` is
 * copied, and may be NULL. Call it in `enter`. Refused if a slot's name is not one that can be
 * used, and if the scene has such a menu already. */
bool dn_save_menu(dn_scene *scene, const dn_save_menu_desc *desc);

DN_END_API

#endif
