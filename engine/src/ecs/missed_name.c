#include "ecs/missed_name.h"

#include "core/string.h"
#include "core/suggest.h"
#include "core/utf8.h"
#include "dunlin/log.h"
#include "ecs/name.h"
#include "ecs/state.h"

#include <stdatomic.h>

enum {
    FILTER_BITS = 1 << 15,
    MOST_NAMES_WEIGHED = 500, /* a game may probe a large world in each step */
};

typedef struct miss {
    const dn_registry *world;
    char name[DN_ENTITY_NAME_SIZE];
    bool was_used;
} miss;

static _Thread_local miss last;

/* A Bloom filter of the names that need no warning: those given to an entity, or weighed before. */
static atomic_uint settled[FILTER_BITS / 32];

/* Returns whether it was settled already. */
static bool settle(dn_id name) {
    unsigned bit = 1U << name % 32;
    return atomic_fetch_or_explicit(&settled[name % FILTER_BITS / 32], bit, memory_order_relaxed) &
           bit;
}

void dn_note_name_given(dn_id name) {
    settle(name);
}

void dn_note_name_missed(const dn_registry *world, const char *name) {
    last.world = world;
    last.was_used = false;
    dn_utf8_copy(last.name, sizeof last.name, name);
}

void dn_forget_name_missed(const dn_registry *world) {
    if (last.world == world) {
        last.world = NULL;
    }
}

static const char *nearest_name(const dn_registry *world, const char *name) {
    const dn_component *names =
        dn_id_map_get(&world->components_by_name, dn_id_hash(DN_TYPE(dn_name)->name));
    dn_suggestion suggestion = {.word = name};

    for (size_t i = 0; names && i < names->set.count && i < MOST_NAMES_WEIGHED; i++) {
        dn_suggest(&suggestion, ((const dn_name *)dn_column_at(&names->set.values, i))->text);
    }

    return suggestion.nearest;
}

bool dn_fail_with_nearest_name(const dn_registry *world, const char *name) {
    const char *nearest = nearest_name(world, name);
    return nearest && strcmp(nearest, name) != 0 &&
           dn_fail("%s (the nearest is \"%s\")", dn_error(), nearest);
}

static bool is_still_missing(const dn_registry *world) {
    return world && last.world == world && dn_entity_is_null(dn_entity_named(world, last.name));
}

void dn_note_null_look_up(const dn_registry *world) {
    if (last.was_used || !is_still_missing(world)) {
        return;
    }

    last.was_used = true;
    const char *nearest = settle(dn_id_hash(last.name)) ? NULL : nearest_name(world, last.name);

    if (nearest && dn_is_plain_slip(last.name, nearest)) {
        dn_log(DN_LOG_WARNING,
               "no entity is named \"%s\", so DN_GET and DN_MUT give NULL for it; write \"%s\" if "
               "you meant that",
               last.name, nearest);
        last.world = NULL;
    }
}

bool dn_fail_null_entity(const dn_registry *world) {
    if (!is_still_missing(world)) {
        return dn_fail("the entity is null");
    }

    /* This names it, so it needs no warning too. */
    settle(dn_id_hash(last.name));
    dn_fail("the entity is null; dn_find_entity last found none named \"%s\"", last.name);
    return dn_fail_with_nearest_name(world, last.name);
}

bool dn_blame_missed_name(void) {
    if (!last.was_used || !last.world) {
        return false;
    }

    dn_fail("the game used a NULL pointer; DN_GET or DN_MUT gave one after dn_find_entity found no "
            "entity named \"%s\"",
            last.name);
    dn_fail_with_nearest_name(last.world, last.name);
    return true;
}
