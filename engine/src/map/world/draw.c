/* Drawing the maps of a world that a camera sees, but that are not in play. */
#include "map/world/world.h"

#include "dunlin/query.h"
#include "map/maps.h"

static void draw_area(dn_worlds *worlds, dn_canvas *canvas, const dn_map_world *world,
                      const dn_world_area *area) {
    const dn_visited_map_ *visit = dn_world_visit_of(worlds->world, world, area->map);
    if (visit && visit->is_loaded) {
        return;
    }

    dn_entity entity = visit ? visit->entity : DN_NO_ENTITY;
    const dn_tilemap *asleep = DN_GET(worlds->world, entity, dn_tilemap);
    dn_tilemap tilemap = asleep ? *asleep : (dn_tilemap){.map = area->map, .layer = -1};

    tilemap.position = asleep ? asleep->position : dn_vec2_add(world->position_, area->corner);
    tilemap.time = world->time_;
    dn_map_draw(worlds->world, canvas, entity, &tilemap);
}

static void draw_world(dn_worlds *worlds, dn_canvas *canvas, const dn_map_world *world) {
    const dn_world_layout *layout = dn_world_layout_of(worlds, world);

    dn_draw_set_layer(canvas, -1, 0);
    dn_rect view = dn_canvas_view(canvas);
    dn_vec2 half = {view.w / 2, view.h / 2};
    dn_vec2 middle = dn_vec2_sub((dn_vec2){view.x + half.x, view.y + half.y}, world->position_);

    for (size_t i = 0; layout && i < arrlenu(layout->areas); i++) {
        const dn_world_area *area = &layout->areas[i];

        if (dn_rect_is_near(area->rect, middle, dn_vec2_scale(half, 2))) {
            dn_world_files_want(worlds, area->map);
        }

        if (dn_rect_is_near(area->rect, middle, half)) {
            draw_area(worlds, canvas, world, area);
        }
    }

    dn_draw_set_layer(canvas, 0, 0);
}

void dn_worlds_draw(dn_registry *world, dn_canvas *canvas) {
    dn_worlds *worlds = dn_worlds_of(world);

    for (dn_iter it = DN_QUERY(world, DN_READ(dn_map_world)); dn_iter_each(&it);) {
        draw_world(worlds, canvas, DN_ITEM(&it, dn_map_world));
    }
}
