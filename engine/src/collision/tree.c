/* Building a tree of boxes, and searching it. The few leaves below a lowest node are a bucket, and
 * are tried in turn. */
#include "collision/tree.h"

#include "core/array.h"

#include <stdlib.h>

enum {
    LEAVES_PER_BUCKET = 8,
    SCANS_PER_BUILD = 32, /* that cost about as much */
};

/* A node, and the run of leaves below it. */
typedef struct branch {
    size_t node, first, end;
} branch;

static branch root_of(const dn_tree *tree) {
    return (branch){0, 0, arrlenu(tree->leaves)};
}

static bool is_bucket(branch at) {
    return at.end - at.first <= LEAVES_PER_BUCKET;
}

static branch lower_half(branch at) {
    return (branch){2 * at.node + 1, at.first, (at.first + at.end) / 2};
}

static branch upper_half(branch at) {
    return (branch){2 * at.node + 2, (at.first + at.end) / 2, at.end};
}

void dn_tree_clear(dn_tree *tree) {
    arrclear(tree->leaves);
    arrclear(tree->nodes);
    tree->scans = 0;
}

void dn_tree_add(dn_tree *tree, dn_tree_box leaf) {
    arrput(tree->leaves, leaf);
}

void dn_tree_free(dn_tree *tree) {
    arrfree(tree->leaves);
    arrfree(tree->nodes);
    arrfree(tree->places);
}

/* Twice its centre, across or down. */
static double key_of(const dn_tree_box *leaf, bool across) {
    return across ? leaf->extent.left + leaf->extent.right : leaf->extent.top + leaf->extent.bottom;
}

/* Quickselect (Hoare's "Find", 1961): leaves the lower half of the keys before the upper. */
static void split(dn_tree_box *leaves, branch at, bool across) {
    ptrdiff_t middle = (ptrdiff_t)lower_half(at).end;
    ptrdiff_t first = (ptrdiff_t)at.first;
    ptrdiff_t last = (ptrdiff_t)at.end - 1;

    while (first < last) {
        /* A scattered pivot, since rows and rings of shapes defeat any fixed one. */
        uint64_t scatter = ((uint64_t)(first + last) * 0x9e3779b97f4a7c15u) >> 32;
        ptrdiff_t chosen = first + (ptrdiff_t)((scatter * (uint64_t)(last - first + 1)) >> 32);
        double pivot = key_of(&leaves[chosen], across);
        ptrdiff_t low = first;
        ptrdiff_t high = last;

        while (low <= high) {
            while (key_of(&leaves[low], across) < pivot) {
                low++;
            }

            while (key_of(&leaves[high], across) > pivot) {
                high--;
            }

            if (low <= high) {
                dn_tree_box held = leaves[low];
                leaves[low++] = leaves[high];
                leaves[high--] = held;
            }
        }

        first = high < middle ? low : first;
        last = middle < low ? high : last;
    }
}

static bool spreads_across(const dn_tree_box *leaves, branch at) {
    dn_extent keys = DN_NOWHERE;

    for (size_t i = at.first; i < at.end; i++) {
        double x = key_of(&leaves[i], true);
        double y = key_of(&leaves[i], false);

        dn_extent_enclose(&keys, (dn_extent){x, y, x, y});
    }

    return keys.right - keys.left >= keys.bottom - keys.top;
}

static dn_tree_box box_around(const dn_tree_box *boxes, size_t count) {
    dn_tree_box around = {.extent = DN_NOWHERE};

    for (size_t i = 0; i < count; i++) {
        dn_extent_enclose(&around.extent, boxes[i].extent);
        around.layers |= boxes[i].layers;
    }

    return around;
}

static void build(dn_tree *tree, branch at) {
    if (is_bucket(at)) {
        tree->nodes[at.node] = box_around(&tree->leaves[at.first], at.end - at.first);
        return;
    }

    split(tree->leaves, at, spreads_across(tree->leaves, at));
    build(tree, lower_half(at));
    build(tree, upper_half(at));
    tree->nodes[at.node] = box_around(&tree->nodes[lower_half(at).node], 2);
}

void dn_tree_build(dn_tree *tree) {
    branch last = root_of(tree);

    while (!is_bucket(last)) {
        last = upper_half(last);
    }

    arrsetlen(tree->nodes, last.node + 1);
    build(tree, root_of(tree));
}

void dn_tree_move(dn_tree *tree, uint32_t id, dn_extent extent) {
    if (arrlenu(tree->nodes) == 0) {
        tree->leaves[id].extent = extent;
        return;
    }

    size_t place = tree->places[id];
    branch at = root_of(tree);

    tree->leaves[place].extent = extent;
    dn_extent_enclose(&tree->nodes[0].extent, extent);

    while (!is_bucket(at)) {
        at = place < lower_half(at).end ? lower_half(at) : upper_half(at);
        dn_extent_enclose(&tree->nodes[at.node].extent, extent);
    }
}

/* NaN, which is within no limit, for a box that has none of the layers. */
static double distance_to(const dn_tree_box *box, const dn_tree_search *search) {
    return box->layers & search->mask ? search->distance(&box->extent, search->user) : NAN;
}

static void find(const dn_tree *tree, branch at, const dn_tree_search *search) {
    if (is_bucket(at)) {
        for (size_t i = at.first; i < at.end; i++) {
            if (distance_to(&tree->leaves[i], search) <= *search->limit) {
                search->visit(tree->leaves[i].id, search->user);
            }
        }

        return;
    }

    branch halves[] = {lower_half(at), upper_half(at)};
    double distances[] = {distance_to(&tree->nodes[halves[0].node], search),
                          distance_to(&tree->nodes[halves[1].node], search)};
    int nearer = distances[1] < distances[0];

    for (int i = 0; i < 2; i++) {
        if (distances[i ^ nearer] <= *search->limit) {
            find(tree, halves[i ^ nearer], search);
        }
    }
}

void dn_tree_find(const dn_tree *tree, const dn_tree_search *search) {
    find(tree, root_of(tree), search);
}

typedef struct overlap {
    dn_extent area;
    uint32_t mask;
    void (*visit)(uint32_t id, void *user);
    void *user;
} overlap;

static bool meets(const dn_tree_box *box, const overlap *query) {
    return (box->layers & query->mask) && dn_extents_meet(box->extent, query->area);
}

static void scan(const dn_tree *tree, branch at, const overlap *query) {
    for (size_t i = at.first; i < at.end; i++) {
        if (meets(&tree->leaves[i], query)) {
            query->visit(tree->leaves[i].id, query->user);
        }
    }
}

static void descend(const dn_tree *tree, branch at, const overlap *query) {
    for (; meets(&tree->nodes[at.node], query); at = upper_half(at)) {
        if (is_bucket(at)) {
            scan(tree, at, query);
            return;
        }

        descend(tree, lower_half(at), query);
    }
}

void dn_tree_overlap(const dn_tree *tree, dn_extent area, uint32_t mask,
                     void (*visit)(uint32_t id, void *user), void *user) {
    descend(tree, root_of(tree), &(overlap){area, mask, visit, user});
}

static void append_id(uint32_t id, void *user) {
    uint32_t **ids = user;
    arrput(*ids, id);
}

static int compare_ids(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;

    return (a > b) - (a < b);
}

static void note_places(dn_tree *tree) {
    arrsetlen(tree->places, arrlenu(tree->leaves));

    for (size_t i = 0; i < arrlenu(tree->leaves); i++) {
        tree->places[tree->leaves[i].id] = (uint32_t)i;
    }
}

void dn_tree_list(dn_tree *tree, dn_extent area, uint32_t mask, uint32_t **ids) {
    overlap query = {area, mask, append_id, (void *)ids};

    arrclear(*ids);
    if (arrlenu(tree->nodes) == 0 && ++tree->scans > SCANS_PER_BUILD) {
        dn_tree_build(tree);
        note_places(tree);
    }

    if (arrlenu(tree->nodes) == 0) {
        scan(tree, root_of(tree), &query);
        return;
    }

    descend(tree, root_of(tree), &query);
    if (arrlenu(*ids) > 1) {
        qsort(*ids, arrlenu(*ids), sizeof **ids, compare_ids);
    }
}
