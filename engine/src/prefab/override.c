/* Values for single fields, given by name and as text. */
#include "dunlin/prefab.h"

#include "core/array.h"
#include "core/field_path.h"
#include "core/list_field.h"
#include "core/refuse.h"
#include "core/string.h"
#include "core/values.h"
#include "core/walk.h"
#include "data/assign.h"
#include "ecs/guard.h"
#include "prefab/spawn.h"

#include <string.h>

/* A field of a component. */
typedef struct target {
    const dn_type *type;
    const char *path;
    dn_field field; /* or the list that the path leads into */
} target;

static const char *after_last_slash(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The component that "Health.hp" starts with, or NULL. */
static const dn_type *leading_component(const dn_catalog *catalog, const char *path) {
    char *name = dn_string_format("%.*s", (int)strcspn(path, "."), path);
    const dn_type *type = strchr(path, '.') ? dn_catalog_component(catalog, name) : NULL;

    dn_free(name);
    return type;
}

static void fail_as_unknown(const dn_catalog *catalog, const dn_value *present, const char *path) {
    dn_suggestion suggestion = {.word = path};

    /* Looking again leaves the nearest component's name in dn_error. */
    if (strchr(path, '.')) {
        leading_component(catalog, path);
        return;
    }

    for (size_t i = 0; i < arrlenu(present); i++) {
        dn_suggest_fields(&suggestion, present[i].type->fields);
    }

    dn_fail_unknown("field", &suggestion);
}

static bool find_field(const dn_type *type, const char *path, dn_field *field) {
    dn_field_search search = dn_field_try_find(type, path, DN_FIND_LOOSE);

    if (search.outcome == DN_SEARCH_IN_LIST) {
        *field = search.field;
    }

    return search.outcome == DN_SEARCH_IN_LIST || dn_type_find_field(type, path, field);
}

/* A path that names no component is looked for in each that is `present`. */
static bool find_target(const dn_catalog *catalog, const dn_value *present, const char *path,
                        target *found) {
    *found = (target){.type = leading_component(catalog, path), .path = path};

    if (found->type) {
        found->path = strchr(path, '.') + 1;
        return find_field(found->type, found->path, &found->field);
    }

    bool is_found = false;

    for (size_t i = 0; i < arrlenu(present); i++) {
        if (!find_field(present[i].type, path, &found->field)) {
            continue;
        }

        if (is_found) {
            return dn_fail("\"%s\" could be %s.%s or %s.%s; say which", path, found->type->name,
                           path, present[i].type->name, path);
        }

        found->type = present[i].type;
        is_found = true;
    }

    if (!is_found) {
        fail_as_unknown(catalog, present, path);
    }

    return is_found;
}

static bool write_field(dn_pool *pool, const target *to, const dn_override *change,
                        void *component) {
    dn_reached leaf = dn_field_reach(pool, to->type, component, to->path, DN_FIND_LOOSE, true);

    if (!leaf.at || change->text) {
        return (leaf.at &&
                dn_assign_field_in(pool, &leaf.field, leaf.at, to->path, change->text)) ||
               dn_fail_in("%s", to->type->name);
    }

    if (dn_form_of(&leaf.field) != DN_FORM_ENTITY) {
        return dn_fail("%s: %s: does not hold an entity", to->type->name, to->path);
    }

    memcpy(leaf.at, &change->entity, sizeof change->entity);
    return true;
}

static dn_override_range range_of(const target *at) {
    return (dn_override_range){at->type, at->field.offset, dn_field_size(&at->field)};
}

static const dn_part *find_part(const dn_part *part, const char *path) {
    if (!strchr(path, '/')) {
        return part;
    }

    const char *rest = path;
    const dn_part *child = dn_part_child(part, dn_take_part_name(&rest));
    if (!child) {
        char *name = dn_string_format("%.*s", (int)strcspn(path, "/"), path);
        dn_part_fail_unknown_child(part, name);
        dn_free(name);
        return NULL;
    }

    return find_part(child, rest);
}

/* A field of a prefab, with its component as the file has it, if the file does. */
typedef struct prefab_field {
    target to;
    dn_pool *pool;
    const char *component;
} prefab_field;

static bool find_in_prefab(dn_registry *world, dn_id prefab, const char *field,
                           prefab_field *found) {
    const dn_prefabs *prefabs = dn_prefabs_of(world, __func__);
    const dn_prefab *loaded =
        prefabs ? dn_assets_require(prefabs->assets, DN_PREFAB_KIND, prefab) : NULL;
    const dn_part *part = loaded ? find_part(&loaded->root, field) : NULL;

    if (!part ||
        !find_target(prefabs->catalog, part->values, after_last_slash(field), &found->to)) {
        return false;
    }

    found->pool = loaded->pool;
    found->component = dn_values_find(part->values, found->to.type);
    return true;
}

bool dn_prefab_has_field(dn_registry *world, dn_id prefab, const char *field) {
    prefab_field found;
    return find_in_prefab(world, prefab, field, &found);
}

bool dn_prefab_disagrees(dn_registry *world, dn_id prefab, const dn_override *change) {
    prefab_field found;
    if (!find_in_prefab(world, prefab, change->field, &found) || !found.component) {
        return false;
    }

    const dn_field *field = &found.to.field;
    const char *own = found.component + field->offset;
    dn_value *drafts = NULL;
    char *draft = dn_values_add(&drafts, (dn_value){found.to.type, NULL});
    bool disagrees =
        !dn_field_equal_in(field, found.pool, own, world->pool, draft + field->offset) &&
        write_field(world->pool, &found.to, change, draft) &&
        !dn_field_equal_in(field, found.pool, own, world->pool, draft + field->offset);

    dn_values_free(drafts);
    return disagrees;
}

/* The edit's data joins `drafts`. */
static bool add_edit(dn_spawning *spawning, const dn_override *change, dn_value **drafts) {
    const dn_part *part = find_part(&spawning->prefab->root, change->field);
    target to;

    if (!part || !find_target(spawning->prefabs->catalog, part->values,
                              after_last_slash(change->field), &to)) {
        return false;
    }

    dn_value so_far = {to.type, dn_spawning_value(spawning, part, to.type)};
    void *draft = dn_values_add(drafts, so_far);
    dn_pool *pool = spawning->prefabs->world->pool;

    if (so_far.data && so_far.data == dn_values_find(part->values, to.type)) {
        dn_field whole = dn_field_of_type(to.type);
        dn_lists_import(pool, spawning->prefab->pool, &whole, draft, 1);
    }

    spawning->edits[spawning->edit_count++] = (dn_edit){part, draft, range_of(&to)};
    return write_field(pool, &to, change, draft);
}

static bool check_overrides(const dn_override *overrides, size_t count, const char *call) {
    for (size_t i = 0; i < count; i++) {
        if (!overrides || !overrides[i].field) {
            return dn_refuse(call, "an override names no field");
        }
    }

    return true;
}

dn_entity dn_prefab_spawn_overriding(dn_registry *world, dn_id prefab, dn_vec2 position,
                                     const dn_override *overrides, size_t override_count) {
    dn_spawning spawning = {.prefabs = dn_spawning_begin(world, prefab, position, __func__),
                            .id = prefab};
    if (!spawning.prefabs || !check_overrides(overrides, override_count, __func__)) {
        return DN_NO_ENTITY;
    }

    spawning.prefab = dn_assets_require(spawning.prefabs->assets, DN_PREFAB_KIND, prefab);
    if (!spawning.prefab) {
        return DN_NO_ENTITY;
    }

    dn_value *drafts = NULL;
    bool fits = true;
    spawning.edits = dn_alloc((override_count + 1) * sizeof *spawning.edits);
    dn_spawning_place(&spawning, position);

    for (size_t i = 0; fits && i < override_count; i++) {
        fits = add_edit(&spawning, &overrides[i], &drafts) || dn_fail_in("%s", dn_id_name(prefab));
    }

    dn_entity root = fits ? dn_spawning_finish(&spawning) : DN_NO_ENTITY;
    dn_values_free(drafts);
    dn_free(spawning.edits);
    return root;
}

static dn_value *copy_components(const dn_prefabs *prefabs, dn_entity entity) {
    dn_value *present = NULL;

    for (size_t i = 0; i < prefabs->catalog->component_count; i++) {
        const dn_type *type = prefabs->catalog->types[i];

        if (dn_has(prefabs->world, entity, type) && !dn_values_find(present, type)) {
            dn_values_add(&present, (dn_value){type, dn_get(prefabs->world, entity, type)});
        }
    }

    return present;
}

static bool change_entity(dn_prefabs *prefabs, dn_entity entity, const dn_override *change,
                          dn_value **present) {
    target to;
    if (!find_target(prefabs->catalog, *present, after_last_slash(change->field), &to)) {
        return false;
    }

    void *draft = dn_values_find(*present, to.type);
    draft = draft ? draft : dn_values_add(present, (dn_value){to.type, NULL});
    if (!write_field(prefabs->world->pool, &to, change, draft)) {
        return false;
    }

    dn_origin *origin = DN_MUT(prefabs->world, entity, dn_origin);
    if (origin) {
        origin->baseline = dn_baseline_with_override(prefabs, origin->baseline, range_of(&to));
    }

    return dn_set(prefabs->world, entity, (dn_value){to.type, draft});
}

/* The entity that an override is for. Null if there is no such child. */
static dn_entity owner_of(const dn_registry *world, dn_entity root, const char *field) {
    char *path = dn_string_format("%.*s", (int)(after_last_slash(field) - field), field);
    dn_entity owner = dn_prefab_child(world, root, path);

    dn_free(path);
    return owner;
}

bool dn_prefab_override(dn_registry *world, dn_entity entity, const dn_override *change) {
    dn_record record;

    if (!dn_begin_change(world, __func__, "dn_defer_call") ||
        !dn_check_entity(world, entity, &record, __func__) ||
        !check_overrides(change, 1, __func__)) {
        return false;
    }

    dn_prefabs *prefabs = dn_prefabs_of(world, __func__);
    dn_entity owner = owner_of(world, entity, change->field);

    if (!prefabs || dn_entity_is_null(owner)) {
        return prefabs && dn_fail("%s: there is no such child", change->field);
    }

    dn_value *present = copy_components(prefabs, owner);
    bool changed = change_entity(prefabs, owner, change, &present);

    dn_values_free(present);
    return changed;
}

/* One entity's baseline, with the old overrides and with the new. */
typedef struct revision {
    dn_entity entity;
    dn_value *before, *after;
    dn_override_range *ranges; /* of the new */
} revision;

static revision *revision_for(dn_registry *world, revision **revisions, dn_entity entity) {
    for (size_t i = 0; i < arrlenu(*revisions); i++) {
        if (dn_entity_equal((*revisions)[i].entity, entity)) {
            return &(*revisions)[i];
        }
    }

    const dn_value *values = dn_prefab_baseline_values(world, entity);

    arrput(*revisions, ((revision){entity, dn_values_copy(values), dn_values_copy(values), NULL}));
    return &arrlast(*revisions);
}

/* A child that play has destroyed takes no overrides. */
static bool add_to_revision(dn_prefabs *prefabs, revision **revisions, dn_entity root,
                            const dn_override *change, bool is_new) {
    dn_entity owner = owner_of(prefabs->world, root, change->field);
    if (dn_entity_is_null(owner)) {
        return true;
    }

    revision *edit = revision_for(prefabs->world, revisions, owner);
    dn_value **values = is_new ? &edit->after : &edit->before;
    target to;

    if (!find_target(prefabs->catalog, *values, after_last_slash(change->field), &to)) {
        return false;
    }

    if (is_new) {
        arrput(edit->ranges, range_of(&to));
    }

    void *draft = dn_values_find(*values, to.type);
    draft = draft ? draft : dn_values_add(values, (dn_value){to.type, NULL});
    return write_field(prefabs->world->pool, &to, change, draft);
}

static void apply_revision(dn_prefabs *prefabs, const revision *edit) {
    dn_prefab_follow_values(prefabs->world, edit->entity, edit->before, edit->after);

    dn_origin *origin = DN_MUT(prefabs->world, edit->entity, dn_origin);
    for (size_t i = 0; origin && i < arrlenu(edit->ranges); i++) {
        origin->baseline = dn_baseline_with_override(prefabs, origin->baseline, edit->ranges[i]);
    }
}

bool dn_prefab_revise(dn_registry *world, dn_entity entity, const dn_override *before,
                      const dn_override *after) {
    dn_prefabs *prefabs = dn_prefabs_of(world, __func__);
    revision *revisions = NULL;
    bool fits = true;

    /* One whose field the game no longer has is passed over. */
    for (size_t i = 0; i < arrlenu(before); i++) {
        add_to_revision(prefabs, &revisions, entity, &before[i], false);
    }

    for (size_t i = 0; fits && i < arrlenu(after); i++) {
        fits = add_to_revision(prefabs, &revisions, entity, &after[i], true);
    }

    for (size_t i = 0; i < arrlenu(revisions); i++) {
        if (fits) {
            apply_revision(prefabs, &revisions[i]);
        }

        dn_values_free(revisions[i].before);
        dn_values_free(revisions[i].after);
        arrfree(revisions[i].ranges);
    }

    arrfree(revisions);
    return fits;
}
