#include "ecs/name.h"

#include "core/refuse.h"
#include "dunlin/defer.h"
#include "ecs/component.h"
#include "ecs/guard.h"
#include "ecs/missed_name.h"
#include "ecs/queue.h"

DN_TYPE_DEFINE(dn_name, DN_FIELDS(DN_FIELD(dn_name, text)), .sparse = true);

typedef struct naming {
    dn_entity entity;
    dn_name name;
} naming;

const char *dn_name_of(const dn_registry *world, dn_entity entity) {
    if (!dn_check_registry(world, __func__)) {
        return "";
    }

    const dn_name *name = dn_peek(world, entity, DN_TYPE(dn_name));
    return name ? name->text : "";
}

dn_entity dn_entity_named(const dn_registry *world, const char *name) {
    uintptr_t found = (uintptr_t)dn_id_map_get(&world->entities_by_name, dn_id_hash(name));
    if (found == 0) {
        return DN_NO_ENTITY;
    }

    dn_entity entity = {(uint32_t)found - 1,
                        dn_record_generation_(world->slots.records[found - 1])};
    return strcmp(dn_name_of(world, entity), name) == 0 ? entity : DN_NO_ENTITY;
}

dn_entity dn_find_entity(const dn_registry *world, const char *name) {
    if (!dn_check_registry(world, __func__) || !name || !*name) {
        return DN_NO_ENTITY;
    }

    dn_entity entity = dn_entity_named(world, name);
    if (dn_entity_is_null(entity)) {
        dn_note_name_missed(world, name);
    }

    return entity;
}

static void forget_name(dn_registry *world, dn_entity entity) {
    const char *name = dn_name_of(world, entity);

    /* A copy of the component, made without dn_set_name, does not own the name. */
    if (dn_entity_equal(dn_entity_named(world, name), entity)) {
        dn_id_map_remove(&world->entities_by_name, dn_id_hash(name));
    }
}

static void on_name_removed(const dn_hook_call *call) {
    forget_name(call->world, call->entity);
}

static void remember_name(dn_registry *world, uint32_t index, const dn_name *name) {
    if (!world->has_names) {
        dn_hook_add(world, &(dn_hook_desc){.type = DN_TYPE(dn_name), .on_remove = on_name_removed});
        world->has_names = true;
    }

    dn_id id = dn_id_hash(name->text);
    dn_note_name_given(id);
    dn_id_map_put(&world->entities_by_name, id, (void *)((uintptr_t)index + 1));
}

void dn_index_names(dn_registry *world) {
    const dn_component *component =
        dn_id_map_get(&world->components_by_name, dn_id_hash(DN_TYPE(dn_name)->name));
    const dn_sparse *names = component ? &component->set : NULL;

    dn_id_map_clear(&world->entities_by_name);

    for (size_t i = 0; names && i < names->count; i++) {
        remember_name(world, names->owners[i], (const dn_name *)dn_column_at(&names->values, i));
    }
}

static bool make_name(const char *text, dn_name *name, const char *call) {
    size_t length = text ? strlen(text) : 0;
    *name = (dn_name){0};

    if (length >= sizeof name->text) {
        return dn_refuse(call, "the name \"%s\" is longer than %zu bytes", text,
                         sizeof name->text - 1);
    }

    memcpy(name->text, length > 0 ? text : "", length);
    return true;
}

bool dn_set_name(dn_registry *world, dn_entity entity, const char *name) {
    dn_record record;
    dn_name value;

    if (!dn_begin_change(world, __func__, "dn_defer_set_name") ||
        !dn_check_entity(world, entity, &record, __func__) || !make_name(name, &value, __func__)) {
        return false;
    }

    if (value.text[0] == '\0') {
        return DN_REMOVE(world, entity, dn_name);
    }

    dn_entity holder = dn_entity_named(world, value.text);
    if (!dn_entity_is_null(holder)) {
        return dn_entity_equal(holder, entity) ||
               DN_REFUSE("entity %u is already named \"%s\"", holder.index, value.text);
    }

    forget_name(world, entity);
    remember_name(world, entity.index, &value);
    return DN_SET(world, entity, dn_name, value);
}

static void apply_naming(const dn_deferred_call *call) {
    const naming *request = call->data;
    dn_set_name(call->world, request->entity, request->name.text);
}

bool dn_defer_set_name(dn_registry *world, dn_entity entity, const char *name) {
    naming request = {.entity = entity};

    return make_name(name, &request.name, __func__) &&
           dn_defer_change(world, entity, DN_NO_ENTITY, apply_naming, &request, sizeof request,
                           __func__);
}
