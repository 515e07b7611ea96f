/* A registry's entities as the rows of a tree, or as the matches of a search. A row holds only an
 * entity's handle, and its text is worked out when it is on the screen. */
#ifndef DUNLIN_DEBUG_OUTLINE_H
#define DUNLIN_DEBUG_OUTLINE_H

#include "dunlin/registry.h"

typedef struct dn_outline_row {
    dn_entity entity;
    uint32_t depth;
} dn_outline_row;

/* All zero is empty. Each list is an array of core/array.h. */
typedef struct dn_entity_outline {
    dn_outline_row *rows;
    uint32_t *unfolded; /* by entity index: the generation whose children show */
    bool *table_marks;  /* scratch */
} dn_entity_outline;

void dn_outline_free(dn_entity_outline *outline);

/* With an empty search, lists the roots by index, each followed by its children if it is unfolded.
 * Otherwise lists the entities that match every word: as part of their name, of their prefab's, or
 * of a component's, in either case; or as their index. */
void dn_outline_build(dn_entity_outline *outline, const dn_registry *world, const char *search);

bool dn_outline_is_unfolded(const dn_entity_outline *outline, dn_entity entity);
void dn_outline_set_unfolded(dn_entity_outline *outline, dn_entity entity, bool unfolded);

/* The entity's row, or the count of rows if it has none. */
size_t dn_outline_find(const dn_entity_outline *outline, dn_entity entity);

/* What to call a living entity: its name, or its prefab's, or else what it is made of. */
void dn_entity_title(const dn_registry *world, dn_entity entity, char *title, size_t size);

#endif
