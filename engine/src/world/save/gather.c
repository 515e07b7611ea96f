/* From a registry to a save, and back. */
#include "world/save/save.h"

#include "core/array.h"
#include "core/field.h"
#include "core/type_saved.h"
#include "core/values.h"
#include "dunlin/defer.h"
#include "dunlin/hierarchy.h"
#include "dunlin/log.h"
#include "ecs/part.h"
#include "event/pending.h"

DN_TYPE_DEFINE(dn_progress, DN_FIELDS(DN_FIELD(dn_progress, steps),
                                      DN_STRUCT_FIELD(dn_progress, random, dn_random),
                                      DN_STRUCT_FIELD(dn_progress, seeds, dn_random),
                                      DN_FIELD(dn_progress, screen),
                                      DN_STRUCT_FIELD(dn_progress, camera, dn_camera)));

void dn_save_free(dn_save *save) {
    dn_free(save->scene);
    dn_values_free(save->progress);
    dn_values_free(save->args);
    dn_values_free(save->state);
    dn_contents_free(&save->contents);
    arrfree(save->absent);
    dn_values_free(save->events);
    dn_recipes_free(save->recipes);
    dn_values_free(save->part_items);
    *save = (dn_save){0};
}

static bool is_listed(const dn_catalog *catalog, const dn_type *type) {
    return dn_type_equal(dn_catalog_find(catalog, type->name), type);
}

/* A transient type that is not listed is simply left out. */
static bool check_savable(const dn_catalog *catalog, const dn_type *type) {
    if (is_listed(catalog, type)) {
        return dn_type_check_saved(type);
    }

    return type->transient ||
           (dn_type_check_saved(type) &&
            dn_fail("%s is not among the app's `components`, so it could not be loaded again",
                    type->name));
}

bool dn_save_hold(dn_value **list, dn_value value) {
    if (value.type && value.type->fields) {
        dn_values_add(list, value);
    }

    return !value.type || dn_type_check_saved(value.type);
}

static bool sift_holdings(dn_contents *contents, const dn_catalog *catalog) {
    for (size_t i = arrlenu(contents->holdings); i-- > 0;) {
        dn_holding *holding = &contents->holdings[i];

        if (!check_savable(catalog, holding->type)) {
            return false;
        }

        if (!is_listed(catalog, holding->type)) {
            dn_holding_free(holding);
            arrdel(contents->holdings, i);
        }
    }

    return true;
}

static bool is_saved_as_singleton(const dn_catalog *catalog, const dn_type *type) {
    return is_listed(catalog, type) && (type->fields || !type->transient);
}

static bool sift_singletons(dn_save *save, const dn_catalog *catalog) {
    dn_value *singletons = save->contents.singletons;

    for (size_t i = 0; i < dn_catalog_component_count(catalog); i++) {
        const dn_type *type = dn_catalog_at(catalog, i);

        if (is_saved_as_singleton(catalog, type) && !dn_values_find(singletons, type)) {
            arrput(save->absent, type);
        }
    }

    for (size_t i = arrlenu(singletons); i-- > 0;) {
        if (!check_savable(catalog, singletons[i].type)) {
            return false;
        }

        if (!is_saved_as_singleton(catalog, singletons[i].type)) {
            dn_values_remove(singletons, singletons[i].type);
        }
    }

    return true;
}

/* An event is waiting only now and then, so failing over one would make saving a matter of luck. */
static void gather_events(dn_save *save, const dn_bus *bus, const dn_catalog *catalog) {
    dn_value event;

    for (size_t i = 0; bus && (event = dn_bus_pending(bus, i)).type; i++) {
        if (!check_savable(catalog, event.type)) {
            dn_log(DN_LOG_WARNING, "a waiting event is left out of the save: %s", dn_error());
        } else if (!event.type->transient) {
            dn_values_add(&save->events, event);
        }
    }
}

static dn_recipe copy_recipe(const dn_recipe *recipe, const dn_catalog *catalog) {
    dn_recipe copy = dn_recipe_copy(recipe);

    for (size_t i = arrlenu(copy.pins); i-- > 0;) {
        if (!is_listed(catalog, copy.pins[i].type)) {
            arrdel(copy.pins, i);
        }
    }

    return copy;
}

/* Only the recipes in use are kept, so the origins are numbered afresh. */
static void gather_recipes(dn_save *save, const dn_prefabs *prefabs) {
    const dn_holding *origins = dn_contents_find(&save->contents, DN_TYPE(dn_origin));
    uint32_t *numbers = dn_alloc((arrlenu(prefabs->recipes) + 1) * sizeof *numbers);

    for (size_t i = 0; origins && i < arrlenu(origins->owners); i++) {
        dn_origin *origin = dn_holding_at(origins, i);

        if (numbers[origin->recipe] == 0) {
            dn_recipe copy = copy_recipe(&prefabs->recipes[origin->recipe], prefabs->catalog);
            arrput(save->recipes, copy);
            numbers[origin->recipe] = (uint32_t)arrlenu(save->recipes);
        }

        origin->recipe = numbers[origin->recipe] - 1;
    }

    dn_free(numbers);
}

static void gather_parts(dn_save *save, const dn_registry *world) {
    const dn_part_desc *part;

    for (size_t i = 0; (part = dn_registry_part(world, i)); i++) {
        dn_items items = part->saved ? part->items(part->user) : (dn_items){0};

        for (size_t item = 0; item < items.count; item++) {
            const char *data = (const char *)items.data + item * part->type->size;
            dn_values_add(&save->part_items, (dn_value){part->type, data});
        }
    }
}

bool dn_save_gather(dn_save *save, dn_prefabs *prefabs) {
    dn_registry_flush(prefabs->world);
    save->contents = dn_contents_of(prefabs->world);

    if (!sift_holdings(&save->contents, prefabs->catalog) ||
        !sift_singletons(save, prefabs->catalog)) {
        return false;
    }

    gather_events(save, dn_registry_bus(prefabs->world), prefabs->catalog);
    gather_recipes(save, prefabs);
    gather_parts(save, prefabs->world);
    return true;
}

static void restore_events(const dn_save *save, dn_bus *bus) {
    dn_bus_drop_pending(bus);

    for (size_t i = 0; i < arrlenu(save->events); i++) {
        dn_bus_post(bus, save->events[i]);
    }
}

static void restore_part(const dn_save *save, const dn_part_desc *part) {
    size_t size = part->type->size;
    char *items = NULL;

    for (size_t i = 0; i < arrlenu(save->part_items); i++) {
        if (dn_type_equal(save->part_items[i].type, part->type)) {
            memcpy(arraddnptr(items, size), save->part_items[i].data, size);
        }
    }

    part->restore(part->user, (dn_items){items, arrlenu(items) / size});
    arrfree(items);
}

static void restore_parts(const dn_save *save, const dn_registry *world) {
    const dn_part_desc *part;

    for (size_t i = 0; (part = dn_registry_part(world, i)); i++) {
        if (part->saved) {
            restore_part(save, part);
        }
    }
}

bool dn_save_restore(dn_save *save, dn_prefabs *prefabs) {
    dn_registry *world = prefabs->world;
    if (!dn_contents_place(&save->contents, world)) {
        return false;
    }

    for (size_t i = 0; i < arrlenu(save->absent); i++) {
        dn_singleton_remove(world, save->absent[i]);
    }

    dn_prefabs_adopt(prefabs, save->recipes);
    save->recipes = NULL;

    restore_parts(save, world);
    dn_hierarchy_update(world);
    dn_contents_announce(&save->contents, world);

    if (dn_registry_bus(world)) {
        restore_events(save, dn_registry_bus(world));
    }

    return true;
}
