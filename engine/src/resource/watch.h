/* Lists of files, each with the version that was read, for noticing changes. */
#ifndef DUNLIN_RESOURCE_WATCH_H
#define DUNLIN_RESOURCE_WATCH_H

#include "core/id_map.h"
#include "data/disk.h"

typedef struct dn_watched {
    char *path;
    dn_disk_stamp stamp;
    bool is_fresh; /* the stamp cannot be trusted yet, so `hash` stands in */
    uint64_t hash;
} dn_watched;

/* All zero is empty. */
typedef struct dn_watch_list {
    dn_watched *items; /* an array of core/array.h */
    dn_id_map by_path;
} dn_watch_list;

/* Call it before reading the file, so that a save in between counts as a change. */
void dn_watched_add(dn_watch_list *list, const char *path);

/* Returns whether any of `others` was new to the list. */
bool dn_watched_merge(dn_watch_list *list, const dn_watch_list *others);

/* Whether any file has changed, appeared or gone since it was added. Allocates nothing. */
bool dn_watched_changed(dn_watch_list *list);

void dn_watched_free(dn_watch_list *list);

#endif
