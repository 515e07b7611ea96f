#include "map/hosting.h"

#include "dunlin/hierarchy.h"
#include "dunlin/query.h"
#include "render/quads.h"

#include <math.h>

DN_TAG_DEFINE(dn_hosts_sprites);

/* A placed map, and the layer of one of its entities' objects. */
typedef struct host {
    const dn_registry *world;
    dn_entity entity;
    const dn_tilemap *tilemap;
    const dn_map_model *map;
    const dn_map_layer *layer;
} host;

/* As Tiled's manual has it, a layer is in its place when the view's middle is on the origin. */
dn_vec2 dn_parallax_shift(const dn_tilemap *tilemap, const dn_map_model *map,
                          const dn_map_layer *layer, dn_rect view) {
    dn_vec2 origin = dn_vec2_add(tilemap->position, map->parallax_origin);

    return (dn_vec2){(1 - layer->parallax.x) * (view.x + view.w / 2 - origin.x),
                     (1 - layer->parallax.y) * (view.y + view.h / 2 - origin.y)};
}

static bool has_something_to_draw(const host *place, const dn_layer_model *layer) {
    for (int i = 0; i < layer->picture_count; i++) {
        if (!dn_map_hides_object(place->world, place->entity, layer->pictures[i]->id)) {
            return true;
        }
    }

    return layer->chunks.count > 0 || layer->layer.image != 0;
}

/* Whether it matters where among the others a layer's sprites go. In front of a whole map they need
 * no help, and may as well stay with the game's own. */
static bool is_among_others(const host *place) {
    dn_layer_style own = dn_layer_style_of(place->tilemap, place->layer);

    for (size_t i = arrlenu(place->map->layers); i-- > 0;) {
        const dn_layer_model *other = place->map->layers[i];
        if (&other->layer == place->layer && !own.names_layer) {
            return false;
        }

        dn_layer_style style = dn_layer_style_of(place->tilemap, &other->layer);
        if (&other->layer != place->layer && style.visible && style.layer == own.layer &&
            has_something_to_draw(place, other)) {
            return true;
        }
    }

    return false;
}

static void tag_family(dn_registry *world, dn_entity entity, bool is_hosted) {
    (void)(is_hosted ? DN_ADD(world, entity, dn_hosted_sprite)
                     : DN_REMOVE(world, entity, dn_hosted_sprite));

    for (dn_entity child = dn_first_child(world, entity); !dn_entity_is_null(child);
         child = dn_next_sibling(world, child)) {
        if (!DN_HAS(world, child, dn_from_map)) {
            tag_family(world, child, is_hosted);
        }
    }
}

static void host_layer(const dn_placing *state, const dn_map_layer *layer) {
    /* The tags go by the file alone, so that the same map always gives the same ones. */
    const dn_tilemap plain = {.layer = -1};
    const host place = {state->world, state->entity, &plain, dn_model_of(state->map), layer};
    bool is_hosted = dn_layer_has_parallax(layer) || is_among_others(&place);

    for (int i = 0; i < layer->object_count; i++) {
        const dn_made_object *made = dn_placing_find(state, layer->objects[i].id);
        dn_entity entity = made ? made->record.entity : DN_NO_ENTITY;

        if (DN_HAS(state->world, entity, dn_from_map) &&
            DN_HAS(state->world, entity, dn_hosted_sprite) != is_hosted) {
            tag_family(state->world, entity, is_hosted);
            DN_ADD(state->world, state->entity, dn_hosts_sprites);
        }
    }
}

void dn_placing_host_sprites(const dn_placing *state) {
    for (int i = 0; state->made && i < state->map->layer_count; i++) {
        if (dn_map_layer_at(state->map, i)->object_count > 0) {
            host_layer(state, dn_map_layer_at(state->map, i));
        }
    }
}

static bool covers(const dn_tilemap *tilemap, const dn_map *map, dn_vec2 point) {
    return map && dn_rect_contains(map->bounds, dn_vec2_sub(point, tilemap->position));
}

static const dn_map_layer *namesake_in(const dn_map *map, const dn_map_layer *layer) {
    for (int i = 0; i < map->layer_count; i++) {
        const dn_map_layer *other = dn_map_layer_at(map, i);

        if (other->object_count > 0 && strcmp(other->name, layer->name) == 0) {
            return dn_layer_has_parallax(other) ? NULL : other;
        }
    }

    return NULL;
}

/* An entity that has walked into another map is in that map's layer of the same name, if any. */
static host host_at(dn_registry *world, host home, dn_vec2 point) {
    if (dn_layer_has_parallax(home.layer) || covers(home.tilemap, &home.map->map, point)) {
        return home;
    }

    for (dn_iter it = DN_QUERY(world, DN_READ(dn_tilemap)); dn_iter_each(&it);) {
        const dn_tilemap *tilemap = DN_ITEM(&it, dn_tilemap);
        const dn_map *map = dn_map_if_placed(world, it.entity);

        if (covers(tilemap, map, point)) {
            bool hosts = DN_HAS(world, it.entity, dn_hosts_sprites);
            return (host){world, it.entity, tilemap, dn_model_of(map),
                          hosts ? namesake_in(map, home.layer) : NULL};
        }
    }

    return home;
}

/* Its `layer` is NULL if the entity has been cut loose, or its map or its object is gone. */
static host host_of(dn_registry *world, dn_entity entity) {
    while (!dn_entity_is_null(entity) && !DN_HAS(world, entity, dn_from_map)) {
        entity = dn_parent(world, entity);
    }

    const dn_from_map *from = DN_GET(world, entity, dn_from_map);
    const dn_map *map = from ? dn_map_if_placed(world, from->map) : NULL;
    const dn_map_object *object = map ? dn_map_object_with_id(map, from->object) : NULL;

    if (!object) {
        return (host){0};
    }

    host home = {world, from->map, DN_GET(world, from->map, dn_tilemap), dn_model_of(map),
                 object->layer};
    return host_at(world, home, dn_world_affine(world, entity).origin);
}

/* Where a layer's sprites go. */
typedef struct berth {
    dn_entity map;
    const dn_map_layer *of;
    bool takes_sprites;
    int from_layer; /* a sprite in any other has been put there by the game */
    int layer;
    float depth;
} berth;

static berth berth_in(const host *place, const dn_canvas *canvas) {
    dn_layer_style style = dn_layer_style_of(place->tilemap, place->layer);
    int from_layer = style.names_layer ? style.layer : 0;
    float steps = (float)dn_layer_model_of(place->layer)->step + 0.5f;

    return (berth){
        .map = place->entity,
        .of = place->layer,
        .takes_sprites = !dn_canvas_sorts_by_y(canvas, from_layer) && is_among_others(place),
        .from_layer = from_layer,
        .layer = style.layer,
        .depth = style.depth + steps * DN_LAYER_STEP,
    };
}

static void move_into(dn_sprite *sprite, const berth *to, const dn_canvas *canvas) {
    /* Squeezed into the layer's step, in the order that they had. */
    float squeezed = to->depth + sprite->depth / (1 + fabsf(sprite->depth)) * DN_LAYER_STEP / 2;

    sprite->layer = (int8_t)to->layer;
    sprite->depth = dn_canvas_sorts_by_y(canvas, to->layer) ? sprite->depth : squeezed;
}

void dn_maps_host_sprites(dn_registry *world, dn_canvas *canvas, const dn_entity *entities,
                          dn_sprite *sprites, dn_vec2 *shifts, size_t count) {
    berth last = {0};

    for (size_t i = 0; i < count; i++) {
        host place = host_of(world, entities[i]);

        shifts[i] = (dn_vec2){0, 0};
        if (!place.layer) {
            continue;
        }

        if (last.of != place.layer || !dn_entity_equal(last.map, place.entity)) {
            last = berth_in(&place, canvas);
        }

        if (last.takes_sprites && sprites[i].layer == last.from_layer) {
            move_into(&sprites[i], &last, canvas);
        }

        if (dn_layer_has_parallax(place.layer)) {
            dn_draw_set_layer(canvas, sprites[i].layer, 0);
            shifts[i] =
                dn_parallax_shift(place.tilemap, place.map, place.layer, dn_canvas_view(canvas));
        }
    }

    dn_draw_set_layer(canvas, 0, 0);
}
