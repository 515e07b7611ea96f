/* The UI files that have been loaded into a tree, so that each can be built again when it changes.
 */
#ifndef DUNLIN_UI_FILES_MOUNT_H
#define DUNLIN_UI_FILES_MOUNT_H

#include "core/id_map.h"
#include "ui/node.h"

typedef struct dn_ui_mount {
    uint32_t serial;
    dn_id asset;
    dn_node parent;
    dn_node top;      /* null if the file has never been built */
    bool is_outdated; /* the file's latest version is not what the tree shows */
} dn_ui_mount;

typedef struct dn_ui_mounts {
    dn_ui_mount *list;
    size_t swept_count; /* its length when the dead were last dropped */
    dn_id_map failed;   /* not NULL for an asset whose last load failed */
    uint32_t last_serial;
    struct dn_succession *succession; /* while a file's nodes are being replaced */
    bool is_for_check;
} dn_ui_mounts;

void dn_ui_follow_reloads(dn_ui *ui);
void dn_ui_free_mounts(dn_ui *ui);

/* Adds a file's nodes, and returns the top one. Fails with NULL, having added nothing. */
dn_ui_node *dn_ui_build_file(dn_ui *ui, dn_node parent, dn_id asset);

/* Notes, in a subtree that has just been built, what its file gave each node. */
void dn_ui_mark_origin(dn_ui_node *top, uint32_t mount);

/* Replaces a file's nodes by those of its latest version, or fails and leaves them. */
bool dn_ui_rebuild_file(dn_ui *ui, dn_ui_node *old_top, dn_id asset);

/* Gives a new node the handle of the one that it is replacing, if there is one. */
void dn_ui_inherit_handle(dn_ui *ui, dn_ui_node *node, const dn_ui_node *parent);

#endif
