/* Listing save slots without loading them: for a menu, or to find the save to continue.
 *
 *     dn_save_list *saves = dn_save_list_create(scene, NULL);
 *     for (int i = 0; i < saves->count; i++) {
 *         printf("%s, after %.0f seconds\n", saves->items[i].slot, saves->items[i].play_seconds);
 *     }
 *     dn_save_list_destroy(saves);
 *
 * A list that is made in play, as in `enter`, a step, a listener or a command, is recorded, and so
 * a replay gets the same one. dunlin/save_menu.h has a menu that is made of these. */
#ifndef DUNLIN_SAVE_LIST_H
#define DUNLIN_SAVE_LIST_H

#include "dunlin/scene.h"

DN_BEGIN_API

/* What dn_app_desc.summarize is given, as each save is made. It must change nothing but the
 * summary, whose lists and strings belong in the scene's `app_pool`. */
typedef struct dn_summary_call {
    const dn_scene *scene; /* the one that the thumbnail shows */
    void *summary;         /* to fill in: a dn_app_desc.summary, at its defaults */
    void *user;            /* dn_app_desc.user */
} dn_summary_call;

typedef void dn_summarize_fn(const dn_summary_call *call);

/* A moment, by the calendar and the clock that the player had then. All zero if it is not known. */
typedef struct dn_date {
    int year, month, day; /* months and days count from 1 */
    int hour, minute, second;
    int64_t unix_time; /* seconds since 1970 in UTC, to compare by */
} dn_date;

typedef struct dn_save_info {
    const char *slot;
    dn_date date;
    double play_seconds; /* since the game was new, in scenes that are saved */
    int version;         /* of the game that saved it */

    /* A texture that the listing scene owns, up to 256 pixels along its longer side; or zero. */
    dn_id thumbnail;

    const void *summary; /* a dn_app_desc.summary, or NULL if the save has none */

    bool damaged;      /* it cannot be loaded; the fields above have what could still be read */
    bool too_new;      /* likewise, because a later version of the game or of Dunlin made it */
    bool has_previous; /* the slot "SLOT.previous" has a file */
} dn_save_info;

typedef struct dn_save_list {
    int count;
    const dn_save_info *items;
    dn_pool *pool; /* has the summaries' lists and strings */
} dn_save_list;

/* Lists every slot that has a save, the newest first, and waits for any that is being written. To
 * look at some only, give their names in a list that ends in NULL, such as DN_OPTIONS makes; a name
 * may end in ".previous". The list is empty if there is no user folder. */
dn_save_list *dn_save_list_create(dn_scene *scene, const char *const *slots);
void dn_save_list_destroy(dn_save_list *list);

/* Returns NULL if the list does not have that slot. */
const dn_save_info *dn_save_list_find(const dn_save_list *list, const char *slot);

DN_END_API

#endif
