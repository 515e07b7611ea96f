/* What the inspector shows and edits. A subject is one described value: a component of an entity,
 * or something that a scene holds, such as its state or its camera. */
#ifndef DUNLIN_DEBUG_SUBJECT_H
#define DUNLIN_DEBUG_SUBJECT_H

#include "core/field_path.h"
#include "scene/stack_state.h"

/* One component of an entity; or a scene's "state", "time" or "camera", or one of its singletons;
 * or "app", the app's state. It is good until the registry's structure changes. */
typedef struct dn_debug_subject {
    const char *name;
    const dn_type *type;
    void *value;
    bool read_only; /* the engine derives it, or relies on its links being sound */
    dn_pool *pool;
} dn_debug_subject;

static inline bool dn_is_engine_name(const char *name) {
    return name[0] == 'd' && name[1] == 'n' && name[2] == '_';
}

/* Fills an array of core/array.h, with the game's own types first. A null entity stands for the
 * scene. */
void dn_subjects_of(dn_live_scene *live, dn_entity entity, dn_debug_subject **subjects);

/* The entity in a slot, or null. */
dn_entity dn_entity_at(const dn_registry *world, size_t index);

/* Reads an entity's name, or its index as "12" or "#12". */
bool dn_entity_from_text(const dn_registry *world, const char *text, dn_entity *entity);

/* The rest take a path such as "Health.hp" or "camera.rules[2].parallax.x". A failure changes
 * nothing. */
dn_reached dn_subject_reach(const dn_debug_subject *subject, const char *path);
bool dn_subject_get(dn_live_scene *live, dn_entity entity, const char *path, char **text);
bool dn_subject_set(dn_live_scene *live, dn_entity entity, const char *path, const char *text);

/* Adds an item with its defaults to the end of a list, and removes one such as "Deck.cards[2]". */
bool dn_subject_add_item(dn_live_scene *live, dn_entity entity, const char *path);
bool dn_subject_remove_item(dn_live_scene *live, dn_entity entity, const char *path);

#endif
