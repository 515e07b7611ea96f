/* Loading UI files into a tree, and following the reloads of whatever the tree shows. */
#include "ui/files/mount.h"

#include "core/refuse.h"
#include "core/string.h"
#include "resource/reload.h"
#include "ui/tree.h"

#include <string.h>

static bool is_live(const dn_ui *ui, const dn_ui_mount *mount) {
    if (!dn_node_is_null(mount->top)) {
        return dn_ui_alive(ui, mount->top);
    }

    return dn_node_is_null(mount->parent) || dn_ui_alive(ui, mount->parent);
}

/* Drops the mounts whose nodes have gone, and those of `retried` that failed to load. */
static void sweep(dn_ui *ui, dn_id retried) {
    dn_ui_mounts *mounts = &ui->mounts;
    size_t kept = 0;

    for (size_t i = 0; i < arrlenu(mounts->list); i++) {
        dn_ui_mount mount = mounts->list[i];
        bool is_retried = dn_node_is_null(mount.top) && mount.asset == retried;

        if (!is_retried && is_live(ui, &mount)) {
            mounts->list[kept++] = mount;
        }
    }

    arrsetlen(mounts->list, kept);
    mounts->swept_count = kept;
}

/* A new attempt to load a file takes the place of one that failed. Otherwise the list is swept only
 * when it has doubled, since every row of a long list may be a mount. */
static void add_mount(dn_ui *ui, dn_ui_mount added) {
    dn_ui_mounts *mounts = &ui->mounts;
    bool has_failed = dn_node_is_null(added.top);

    if (has_failed || dn_id_map_get(&mounts->failed, added.asset) ||
        arrlenu(mounts->list) > 2 * mounts->swept_count) {
        sweep(ui, added.asset);
    }

    if (added.asset != 0) {
        dn_id_map_put(&mounts->failed, added.asset, has_failed ? mounts : NULL);
    }

    arrput(mounts->list, added);
}

static bool build_mount(dn_ui *ui, dn_ui_mount mount) {
    dn_ui_node *top = dn_ui_build_file(ui, mount.parent, mount.asset);

    if (top) {
        dn_ui_mark_origin(top, mount.serial);
    }

    mount.top = dn_node_handle(top);
    mount.is_outdated = !top;
    add_mount(ui, mount);
    return top != NULL;
}

dn_node dn_ui_load(dn_ui *ui, dn_node parent, dn_id asset) {
    if ((!ui || !dn_node_is_null(parent)) && !DN_UI_REQUIRE(ui, parent)) {
        return DN_NO_NODE;
    }

    if (dn_node_is_null(parent)) {
        dn_ui_check_null_parent(ui, NULL);
    }

    if (!build_mount(ui, (dn_ui_mount){++ui->mounts.last_serial, asset, .parent = parent})) {
        dn_log_error();
    }

    return arrlast(ui->mounts.list).top;
}

bool dn_ui_check_file(dn_ui *ui, dn_id asset) {
    ui->mounts.is_for_check = true;
    dn_ui_node *top = dn_ui_build_file(ui, DN_NO_NODE, asset);
    ui->mounts.is_for_check = false;

    dn_ui_discard(ui, top);
    return top != NULL;
}

static dn_ui_mount *find_mount(const dn_ui *ui, uint32_t serial) {
    for (size_t i = 0; i < arrlenu(ui->mounts.list); i++) {
        if (ui->mounts.list[i].serial == serial) {
            return &ui->mounts.list[i];
        }
    }

    return NULL;
}

static void update_mount(dn_ui *ui, dn_ui_mount mount) {
    dn_ui_node *old_top = dn_ui_get(ui, mount.top);
    bool built = old_top ? dn_ui_rebuild_file(ui, old_top, mount.asset) : build_mount(ui, mount);

    if (!built) {
        dn_log_error();
    }

    char *cause = built ? NULL : dn_string_copy(dn_error());
    dn_assets_complain(ui->assets, "ui", mount.asset, cause);
    dn_free(cause);

    dn_ui_mount *updated = find_mount(ui, mount.serial);
    if (updated) {
        updated->is_outdated = !built;
    }
}

/* Building runs the game's widgets, which may load files too, so the list is gone through by
 * serial. A new theme may bring the style that a file was waiting for, which zero stands for. */
static void update_mounts(dn_ui *ui, dn_id changed) {
    uint32_t *serials = NULL;

    for (size_t i = 0; i < arrlenu(ui->mounts.list); i++) {
        const dn_ui_mount *mount = &ui->mounts.list[i];

        if (changed != 0 ? mount->asset == changed : mount->is_outdated) {
            arrput(serials, mount->serial);
        }
    }

    for (size_t i = 0; i < arrlenu(serials); i++) {
        const dn_ui_mount *mount = find_mount(ui, serials[i]);

        if (mount && is_live(ui, mount)) {
            update_mount(ui, *mount);
        }
    }

    arrfree(serials);
}

static void follow_reload(const dn_reloaded *reloaded) {
    dn_ui *ui = reloaded->user;

    if (strcmp(reloaded->kind, "ui") == 0) {
        update_mounts(ui, reloaded->id);
    } else if (strcmp(reloaded->kind, "theme") == 0 && reloaded->id == ui->theme) {
        dn_ui_refresh_theme(ui, reloaded->asset);
        update_mounts(ui, 0);
    } else if (strcmp(reloaded->kind, "texture") == 0 || strcmp(reloaded->kind, "font") == 0) {
        dn_ui_respecify_all(ui);
    }
}

void dn_ui_follow_reloads(dn_ui *ui) {
    dn_assets_listen(ui->assets, follow_reload, ui);
}

void dn_ui_free_mounts(dn_ui *ui) {
    dn_assets_unlisten(ui->assets, follow_reload, ui);
    arrfree(ui->mounts.list);
    dn_id_map_free(&ui->mounts.failed);
}
