#include "ui/layout/children.h"

#include "core/array.h"
#include "ui/layout/box.h"

#include <string.h>

enum {
    BLOCK_SIZE = 8
};

static int slot_count(const dn_children *children) {
    return (int)arrlen(children->slots);
}

/* Also the index of the first block's node. */
static int block_count(const dn_children *children) {
    return (int)arrlen(children->totals) / 2;
}

static int node_of(const dn_children *children, int slot) {
    return block_count(children) + slot / BLOCK_SIZE;
}

static bool holds(const dn_children *children, int slot, dn_child_kind kind) {
    return children->slots[slot] && children->slots[slot]->child.is_kind[kind];
}

static dn_box_track *tracks_of(const dn_children *children, int node) {
    return children->shared + (ptrdiff_t)node * (children->columns + 1);
}

void dn_children_free(dn_children *children) {
    arrfree(children->slots);
    arrfree(children->changed);
    arrfree(children->totals);
    arrfree(children->shared);
}

static void add_to_counts(dn_children *children, const dn_child *child, int sign) {
    for (int node = node_of(children, child->slot); node > 0; node /= 2) {
        children->totals[node].is_stale = true;

        for (int kind = 0; kind < DN_CHILD_KIND_COUNT; kind++) {
            children->totals[node].count[kind] += sign * child->is_kind[kind];
        }
    }
}

/* Makes a tree with room for more slots than are in use. */
static void rebuild(dn_children *children) {
    size_t nodes = 2;

    while (nodes / 2 * BLOCK_SIZE <= arrlenu(children->slots)) {
        nodes *= 2;
    }

    children->columns = children->columns > 0 ? children->columns : 1;
    arrsetlen(children->shared, nodes * (size_t)(children->columns + 1));
    arrsetlen(children->totals, nodes);

    for (size_t node = 0; node < nodes; node++) {
        children->totals[node] = (dn_child_totals){.is_stale = true};
    }

    for (int slot = 0; slot < slot_count(children); slot++) {
        if (children->slots[slot]) {
            add_to_counts(children, &children->slots[slot]->child, 1);
        }
    }
}

static void note_move(dn_children *children, int slot) {
    if (children->moved_end == 0 || slot < children->moved_from) {
        children->moved_from = slot;
    }

    if (slot >= children->moved_end) {
        children->moved_end = slot + 1;
    }
}

static void put(dn_children *children, dn_box *box, int slot) {
    dn_child *child = &box->child;

    children->slots[slot] = box;
    child->slot = slot;
    child->is_kind[DN_CHILD_ANY] = true;
    child->is_kind[DN_CHILD_INLINE] = !box->floats && !box->removed;
    child->is_kind[DN_CHILD_SHOWN] = dn_box_in_flow(box);

    add_to_counts(children, child, 1);
    note_move(children, slot);
    dn_children_touch(children, box);
}

void dn_children_append(dn_children *children, dn_box *child) {
    if (slot_count(children) == block_count(children) * BLOCK_SIZE) {
        rebuild(children);
    }

    arrput(children->slots, NULL);
    put(children, child, slot_count(children) - 1);
}

void dn_children_recount(dn_children *children, dn_box *child) {
    add_to_counts(children, &child->child, -1);
    put(children, child, child->child.slot);
}

void dn_children_swap(dn_children *children, dn_box *a, dn_box *b) {
    int slot = a->child.slot;

    add_to_counts(children, &a->child, -1);
    add_to_counts(children, &b->child, -1);
    put(children, a, b->child.slot);
    put(children, b, slot);
}

static void close_holes(dn_children *children) {
    int kept = 0;

    for (int slot = 0; slot < slot_count(children); slot++) {
        dn_box *box = children->slots[slot];

        if (box) {
            box->child.slot = kept;
            children->slots[kept++] = box;
        }
    }

    arrsetlen(children->slots, (size_t)kept);
    children->moved_from = 0;
    rebuild(children);
}

void dn_children_remove(dn_children *children, dn_box *child) {
    if (child->child.changed_at > 0) {
        dn_box *last = arrlast(children->changed);

        last->child.changed_at = child->child.changed_at;
        children->changed[child->child.changed_at - 1] = last;
        (void)arrpop(children->changed);
        child->child.changed_at = 0;
    }

    add_to_counts(children, &child->child, -1);
    note_move(children, child->child.slot);
    children->slots[child->child.slot] = NULL;

    /* Waiting until half are holes spreads the cost over as many removals. */
    if (2 * dn_children_count(children, DN_CHILD_ANY) <= slot_count(children)) {
        close_holes(children);
    }
}

void dn_children_touch(dn_children *children, dn_box *child) {
    int node = node_of(children, child->child.slot);

    for (; node > 0 && !children->totals[node].is_stale; node /= 2) {
        children->totals[node].is_stale = true;
    }

    if (child->child.changed_at == 0) {
        arrput(children->changed, child);
        child->child.changed_at = (int)arrlen(children->changed);
    }
}

void dn_children_touch_all(dn_children *children) {
    for (int slot = 0; slot < slot_count(children); slot++) {
        if (holds(children, slot, DN_CHILD_SHOWN)) {
            dn_children_touch(children, children->slots[slot]);
        }
    }
}

void dn_children_forget_changes(dn_children *children) {
    while (arrlen(children->changed) > 0) {
        arrpop(children->changed)->child.changed_at = 0;
    }
}

void dn_children_set_columns(dn_children *children, int columns) {
    if (children->totals && children->columns != columns) {
        children->columns = columns;
        note_move(children, 0);
        note_move(children, slot_count(children));
        rebuild(children);
    }
}

dn_box *dn_children_at(const dn_children *children, dn_child_kind kind, int index) {
    int count = dn_children_count(children, kind);

    if (index < 0 || index >= count) {
        return NULL;
    }

    if (count == slot_count(children)) {
        return children->slots[index];
    }

    int node = 1;

    while (node < block_count(children)) {
        node *= 2;

        if (index >= children->totals[node].count[kind]) {
            index -= children->totals[node++].count[kind];
        }
    }

    int slot = (node - block_count(children)) * BLOCK_SIZE;

    while (!holds(children, slot, kind) || index-- > 0) {
        slot++;
    }

    return children->slots[slot];
}

int dn_children_before(const dn_children *children, dn_child_kind kind, int slot) {
    if (slot >= slot_count(children)) {
        return dn_children_count(children, kind);
    }

    int count = 0;

    for (int i = slot - slot % BLOCK_SIZE; i < slot; i++) {
        count += holds(children, i, kind);
    }

    for (int node = node_of(children, slot); node > 1; node /= 2) {
        count += node % 2 == 1 ? children->totals[node - 1].count[kind] : 0;
    }

    return count;
}

dn_box *dn_children_shown_from(const dn_children *children, int slot, int step) {
    if (slot < 0) {
        return NULL;
    }

    if (slot < slot_count(children) && holds(children, slot, DN_CHILD_SHOWN)) {
        return children->slots[slot];
    }

    int before = dn_children_before(children, DN_CHILD_SHOWN, slot);
    return dn_children_at(children, DN_CHILD_SHOWN, step > 0 ? before : before - 1);
}

static void add_sums(dn_child_totals *totals, const dn_child_totals *more) {
    totals->any_grows |= more->any_grows;
    totals->any_percent[DN_X] |= more->any_percent[DN_X];
    totals->any_percent[DN_Y] |= more->any_percent[DN_Y];
    totals->natural += more->natural;
    totals->least += more->least;
    totals->size += more->size;
}

static void sum_block(dn_children *children, int node) {
    dn_box_track *tracks = tracks_of(children, node);
    int first = (node - block_count(children)) * BLOCK_SIZE;

    for (int slot = first; slot < first + BLOCK_SIZE && slot < slot_count(children); slot++) {
        if (!holds(children, slot, DN_CHILD_SHOWN)) {
            continue;
        }

        const dn_child *child = &children->slots[slot]->child;
        dn_child_totals own = {.any_grows = child->along.weight > 0,
                               .any_percent = {child->is_percent[DN_X], child->is_percent[DN_Y]},
                               .natural = child->along.natural,
                               .least = child->along.least,
                               .size = child->along.size};

        add_sums(&children->totals[node], &own);
        dn_track_widen(&tracks[child->column % children->columns], &child->across[DN_X]);
        dn_track_widen(&tracks[children->columns], &child->across[DN_Y]);
    }
}

static void refresh(dn_children *children, int node) {
    dn_child_totals *totals = &children->totals[node];
    if (!totals->is_stale) {
        return;
    }

    dn_box_track *tracks = tracks_of(children, node);
    dn_child_totals counted = {0};
    memcpy(counted.count, totals->count, sizeof counted.count);
    memset(tracks, 0, (size_t)(children->columns + 1) * sizeof *tracks);
    *totals = counted;

    if (node >= block_count(children)) {
        sum_block(children, node);
        return;
    }

    for (int half = 2 * node; half <= 2 * node + 1; half++) {
        refresh(children, half);
        add_sums(totals, &children->totals[half]);

        for (int i = 0; i <= children->columns; i++) {
            dn_track_widen(&tracks[i], &tracks_of(children, half)[i]);
        }
    }
}

dn_child_totals dn_children_totals(dn_children *children) {
    refresh(children, 1);
    return children->totals[1];
}

const dn_box_track *dn_children_shared_tracks(dn_children *children) {
    refresh(children, 1);
    return tracks_of(children, 1);
}

double dn_children_size_before(dn_children *children, int slot) {
    double size = 0;
    refresh(children, 1);

    for (int i = slot - slot % BLOCK_SIZE; i < slot; i++) {
        size += holds(children, i, DN_CHILD_SHOWN) ? children->slots[i]->child.along.size : 0;
    }

    for (int node = node_of(children, slot); node > 1; node /= 2) {
        size += node % 2 == 1 ? children->totals[node - 1].size : 0;
    }

    return size;
}
