/* The records of a placed map's objects. */
#include "map/objects.h"

#include "core/hash.h"
#include "core/pool.h"
#include "core/walk.h"
#include "ecs/state.h"
#include "map/hosting.h"
#include "map/tile_image.h"

#include <stdlib.h>

DN_TYPE_DEFINE(dn_object_value,
               DN_FIELDS(DN_FIELD(dn_object_value, field), DN_FIELD(dn_object_value, text),
                         DN_FIELD(dn_object_value, entity), DN_FIELD(dn_object_value, object),
                         DN_FIELD(dn_object_value, is_link)));

static const char *const fates[] = {"left", "skipped", "prefab", "hook", "stand_in", NULL};

DN_TYPE_DEFINE(dn_object_record,
               DN_FIELDS(DN_FIELD(dn_object_record, id),
                         DN_ENUM_FIELD(dn_object_record, fate, fates),
                         DN_FIELD(dn_object_record, entity), DN_FIELD(dn_object_record, class_hash),
                         DN_FIELD(dn_object_record, name_hash),
                         DN_FIELD(dn_object_record, signature), DN_FIELD(dn_object_record, origin),
                         DN_FIELD(dn_object_record, center), DN_FIELD(dn_object_record, flips),
                         DN_FIELD(dn_object_record, depth),
                         DN_STRUCT_LIST_FIELD(dn_object_record, values, dn_object_value),
                         DN_STRUCT_LIST_FIELD(dn_object_record, sprite, dn_sprite)));

DN_TYPE_DEFINE(dn_map_objects,
               DN_FIELDS(DN_STRUCT_LIST_FIELD(dn_map_objects, records, dn_object_record),
                         DN_ID_FIELD(dn_map_objects, map), DN_FIELD(dn_map_objects, has_hook),
                         DN_FIELD(dn_map_objects, is_vague)),
               DN_UNSAVED(DN_MEMBER(dn_map_objects, serial)));

int dn_compare_object_records(const void *first, const void *second) {
    int a = ((const dn_object_record *)first)->id;
    int b = ((const dn_object_record *)second)->id;

    return (a > b) - (a < b);
}

const dn_map_objects *dn_map_objects_of(const dn_registry *world, dn_entity map) {
    const dn_tilemap *tilemap = world ? DN_GET(world, map, dn_tilemap) : NULL;
    return tilemap && dn_entity_equal(tilemap->placed_, map) ? DN_GET(world, map, dn_map_objects)
                                                             : NULL;
}

bool dn_map_hides_object(const dn_registry *world, dn_entity map, int object) {
    const dn_map_objects *objects = dn_map_objects_of(world, map);
    const void *records = objects ? dn_pool_read(world->pool, &objects->records.handle_) : NULL;
    if (!records) {
        return false;
    }

    dn_object_record key;
    key.id = object;

    const dn_object_record *found =
        bsearch(&key, records, objects->records.handle_.size_ / sizeof key, sizeof key,
                dn_compare_object_records);
    return found && (found->fate == DN_OBJECT_FROM_PREFAB || found->fate == DN_OBJECT_FROM_HOOK);
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return dn_hash_bytes(hash, text, strlen(text) + 1);
}

/* For values without padding. */
#define HASH(hash, value) dn_hash_bytes(hash, &(value), sizeof(value))

static uint64_t hash_properties(uint64_t hash, const dn_properties *properties) {
    for (int i = 0; properties && i < properties->count; i++) {
        const dn_property *property = &properties->items[i];

        hash = hash_text(hash_text(hash, property->name), property->text);
        hash = HASH(HASH(dn_hash_number(hash, property->kind), property->number), property->color);
        hash = hash_properties(hash, &property->members);
    }

    if (properties && properties->class_of_) {
        hash = hash_properties(hash, properties->class_of_);
    }

    return dn_hash_number(hash, properties ? (uint64_t)properties->count : 0);
}

static uint64_t hash_picture(uint64_t hash, const dn_map_model *map, const dn_map_object *object) {
    dn_tile_image image;
    if (object->tile == 0 || !dn_tile_image_at(map, object->tile, &object->size, NULL, &image)) {
        return hash;
    }

    const dn_tilemap plain = {0};
    dn_layer_style style = dn_layer_style_of(&plain, object->layer);
    dn_color tint = dn_color_fade(style.tint, object->opacity);
    uint32_t rest[] = {object->tile & DN_TILE_FLAGS, style.visible && object->visible,
                       (uint32_t)style.layer, dn_layer_model_of(object->layer)->blend,
                       dn_map_tile_is_animated(map, object->tile)};

    hash = HASH(HASH(dn_hash_number(hash, image.texture), image.source), image.box);
    return HASH(HASH(hash, tint), rest);
}

static uint64_t signature_of(const dn_map_model *map, const dn_map_object *object) {
    uint64_t hash = hash_text(dn_hash_number(DN_HASH_START, object->shape), object->name);

    hash = HASH(HASH(hash, object->pose), object->size);
    hash = dn_hash_bytes(hash, object->points, (size_t)object->point_count * sizeof(dn_vec2));
    hash = hash_properties(hash, object->properties.tile_of_);
    hash = hash_properties(hash, object->properties.template_of_);
    hash = hash_properties(hash, &object->properties);
    return hash_picture(hash, map, object);
}

void dn_object_record_describe(dn_object_record *record, const dn_map_model *map,
                               const dn_map_object *object) {
    record->id = object->id;
    record->class_hash = dn_object_text_hash(object->class_name);
    record->name_hash = dn_object_text_hash(object->name);
    record->signature = signature_of(map, object);
    record->center = object->center;
    record->flips = object->tile & DN_TILE_FLAGS;
}

uint64_t dn_object_text_hash(const char *text) {
    return hash_text(DN_HASH_START, text);
}

dn_made_object *dn_placing_find(const dn_placing *state, int object) {
    return dn_id_map_get(&state->made_by_id, dn_number_key(object));
}

dn_made_object *dn_placing_add(dn_placing *state, const dn_map_object *object) {
    dn_made_object *made = dn_placing_find(state, object->id);

    if (!made) {
        made = dn_arena_alloc(&state->arena, sizeof *made);
        *made = (dn_made_object){.object = object, .record.origin = state->desc.position};
        dn_object_record_describe(&made->record, dn_model_of(state->map), object);
        arrput(state->made, made);
        dn_id_map_put(&state->made_by_id, dn_number_key(object->id), made);
    }

    return made;
}

/* Many objects are alike, so their records share lists. */
static dn_list_handle shared_list(dn_placing *state, const void *bytes, size_t size) {
    uint64_t key = dn_hash_bytes(dn_hash_number(DN_HASH_START, size), bytes, size) | 1;
    dn_list_handle *list = dn_id_map_get(&state->lists, key);

    if (!list) {
        list = dn_arena_alloc(&state->arena, sizeof *list);
        *list = (dn_list_handle){0};
        dn_pool_make(state->world->pool, list, bytes, size, 1);
        dn_id_map_put(&state->lists, key, list);
    }

    return *list;
}

static dn_string shared_string(dn_placing *state, const char *text) {
    uint64_t key = dn_object_text_hash(text) | 1;
    dn_string *string = dn_id_map_get(&state->strings, key);

    if (!string) {
        string = dn_arena_alloc(&state->arena, sizeof *string);
        *string = DN_STRING(state->world, text);
        dn_id_map_put(&state->strings, key, string);
    }

    return *string;
}

void dn_placing_note_values(dn_placing *state, dn_made_object *made) {
    const dn_object_overrides *given = &made->overrides;
    size_t text_count = arrlenu(given->values);
    size_t count = text_count + arrlenu(given->links);
    dn_object_value *values = count > 0 ? dn_alloc(count * sizeof *values) : NULL;

    for (size_t i = 0; i < count; i++) {
        if (i < text_count) {
            values[i].field = shared_string(state, given->values[i].field);
            values[i].text = shared_string(state, given->values[i].text);
            continue;
        }

        dn_object_link link = given->links[i - text_count];
        values[i].field = shared_string(state, link.field);
        values[i].entity = dn_placing_entity(state, link.object);
        values[i].object = link.object;
        values[i].is_link = true;
    }

    made->record.values.handle_ = shared_list(state, values, count * sizeof *values);
    dn_free(values);
}

dn_entity dn_placing_entity(const dn_placing *state, int object) {
    const dn_made_object *made = object != 0 ? dn_placing_find(state, object) : NULL;
    return made ? made->record.entity : DN_NO_ENTITY;
}

void dn_placing_note_sprite(dn_placing *state, dn_made_object *made, const dn_sprite *sprite) {
    dn_sprite plain;

    /* The padding would keep equal ones apart. */
    memset(&plain, 0, sizeof plain);
    dn_copy_fields(DN_TYPE(dn_sprite), &plain, sprite);
    made->record.sprite.handle_ = shared_list(state, &plain, sizeof plain);
}

/* Orders the sprites as Tiled draws their objects. The depths are just below zero, so they come
 * behind the game's own sprites, and hardly count in a layer that is sorted by y. */
static void stack_sprites(const dn_placing *state) {
    float depth = 0;

    for (int i = state->map->layer_count - 1; i >= 0; i--) {
        const dn_layer_model *layer = dn_layer_model_of(dn_map_layer_at(state->map, i));

        for (int k = layer->picture_count - 1; k >= 0; k--) {
            dn_made_object *made = dn_placing_find(state, layer->pictures[k]->id);
            if (!made || dn_list_is_empty(&made->record.sprite.handle_)) {
                continue;
            }

            dn_sprite *sprite = DN_MUT(state->world, made->record.entity, dn_sprite);

            depth -= 0x1p-16f;
            if (sprite && (made->is_new || sprite->depth == made->record.depth)) {
                sprite->depth = depth;
            }

            made->record.depth = depth;
        }
    }
}

bool dn_placing_finish(dn_placing *state) {
    dn_map_objects objects = {.map = state->tilemap.map,
                              .has_hook = state->has_hook,
                              .serial = dn_model_of(state->map)->serial};
    size_t count = arrlenu(state->made);
    dn_object_record *records =
        dn_pool_make(state->world->pool, &objects.records.handle_, NULL, count, sizeof *records);
    if (!records) {
        return false;
    }

    stack_sprites(state);
    for (size_t i = 0; i < count; i++) {
        records[i] = state->made[i]->record;
    }

    qsort(records, count, sizeof *records, dn_compare_object_records);
    if (!DN_SET(state->world, state->entity, dn_map_objects, objects)) {
        return false;
    }

    dn_placing_host_sprites(state);
    return true;
}

void dn_placing_free(dn_placing *state) {
    for (size_t i = 0; i < arrlenu(state->made); i++) {
        dn_object_overrides_free(&state->made[i]->overrides);
    }

    arrfree(state->made);
    dn_id_map_free(&state->made_by_id);
    dn_id_map_free(&state->prefabs_by_class);
    dn_id_map_free(&state->lists);
    dn_id_map_free(&state->strings);
    dn_arena_free(&state->arena);
}
