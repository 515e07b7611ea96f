/* The sprites of entities that were made from tile objects. */
#include "dunlin/sprite.h"
#include "dunlin/system.h"
#include "map/placed.h"
#include "map/tile_image.h"

DN_TAG_DEFINE(dn_shows_tile);

static void show_image(dn_sprite *sprite, const dn_tile_image *image, dn_vec2 size) {
    dn_rect box = image->box;

    sprite->texture = image->texture;
    sprite->source = image->source;
    sprite->size = (dn_vec2){box.w, box.h};
    sprite->offset = (dn_vec2){box.x + (box.w - size.x) / 2, box.y + (box.h + size.y) / 2};
}

bool dn_map_tile_is_animated(const dn_map_model *map, dn_tile tile) {
    const dn_tileset_model *tileset = dn_map_tileset_of(map, tile);
    const dn_tile_entry *entry = dn_tileset_entry(tileset, dn_tile_id_in(tileset, tile));

    return entry && entry->frame_count > 0;
}

void dn_sprite_flip_as(dn_sprite *sprite, dn_tile tile) {
    sprite->flip_x ^= (tile & DN_TILE_FLIP_X) != 0;
    sprite->flip_y ^= (tile & DN_TILE_FLIP_Y) != 0;
}

void dn_sprite_take_picture(dn_sprite *sprite, const dn_sprite *from) {
    sprite->texture = from->texture;
    sprite->source = from->source;
    sprite->size = from->size;
    sprite->offset = from->offset;
}

bool dn_map_sprite_of(const dn_tilemap *tilemap, const dn_map_model *map,
                      const dn_map_object *object, dn_sprite *sprite) {
    dn_tile_image image;

    if (object->tile == 0 ||
        !dn_tile_image_at(map, object->tile, &object->size, &tilemap->time, &image)) {
        return false;
    }

    dn_layer_style style = dn_layer_style_of(tilemap, object->layer);

    *sprite = dn_sprite_of(0);
    show_image(sprite, &image, object->size);
    dn_sprite_flip_as(sprite, object->tile);
    sprite->layer = (int8_t)(style.names_layer ? style.layer : 0);
    sprite->tint = dn_color_fade(style.tint, object->opacity);
    sprite->blend = (uint8_t)dn_layer_model_of(object->layer)->blend;
    sprite->visible = style.visible && object->visible;
    return true;
}

void dn_map_animate_sprite(dn_registry *world, dn_entity entity, const dn_map_model *map,
                           const dn_map_object *object) {
    bool is_animated = dn_map_tile_is_animated(map, object->tile);

    if (is_animated && !DN_HAS(world, entity, dn_shows_tile)) {
        DN_ADD(world, entity, dn_shows_tile);
    } else if (!is_animated && DN_HAS(world, entity, dn_shows_tile)) {
        DN_REMOVE(world, entity, dn_shows_tile);
    }
}

static void animate(const dn_step *step) {
    const dn_from_map *origins = DN_COLUMN(step->batch, dn_from_map);
    dn_sprite *sprites = DN_COLUMN_MUT(step->batch, dn_sprite);

    for (size_t i = 0; i < step->batch->count; i++) {
        const dn_tilemap *tilemap = DN_GET(step->world, origins[i].map, dn_tilemap);
        const dn_map *map = tilemap ? dn_assets_get(step->user, "map", tilemap->map) : NULL;
        const dn_map_object *object = dn_map_object_with_id(map, origins[i].object);
        dn_tile_image image;

        if (map && object &&
            dn_tile_image_at(dn_model_of(map), object->tile, &object->size, &tilemap->time,
                             &image)) {
            show_image(&sprites[i], &image, object->size);
        }
    }
}

void dn_map_sprites_install(dn_registry *world, dn_assets *assets) {
    dn_system_desc desc = {
        .name = "map sprites",
        .run = animate,
        .user = assets,
        .phase = DN_PHASE_LATE,
        .query = {{DN_WITH(dn_shows_tile), DN_READ(dn_from_map), DN_WRITE(dn_sprite)}},
    };

    dn_system_add(world, &desc);
}
