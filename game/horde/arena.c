/* The ground, and the walls of boulders that the horde must go round. */
#include "horde/horde.h"

#include "common.h"

#include <math.h>
#include <stdlib.h>

enum {
    ROOM_EACH = 50 * 50, /* square pixels for each enemy */
    LEAST_CELLS = 28,    /* a side, so that the arena fills the screen */
    CELLS_A_WALL = 56,
    CELLS_A_PLANT = 16,
    CLEARING = 2, /* cells around the middle that stay open */
    SAND_SIDE = 512,
};

static void spawn_prop(dn_scene *scene, const char *clip, dn_vec2 position, int layer) {
    float size = dn_random_float(scene->random, 0.95f, 1.15f);
    dn_sprite sprite = dn_sprite_of(0);

    sprite.layer = (int8_t)layer;
    DN_SPAWN(scene->world, DN_VALUE(dn_transform, {position, {size, size}, 0}),
             DN_VALUE(dn_sprite, sprite), DN_ANIMATOR(dn_asset("art/props.clips.json"), clip));
}

static dn_cell random_cell(dn_scene *scene, int cells) {
    int place = dn_random_int(scene->random, 0, cells * cells - 1);
    return (dn_cell){place % cells, place / cells};
}

static dn_vec2 middle_of(dn_cell cell) {
    return (dn_vec2){((float)cell.x + 0.5f) * HORDE_CELL, ((float)cell.y + 0.5f) * HORDE_CELL};
}

static void build_wall(dn_scene *scene, int cells) {
    const Horde *horde = scene->state;
    dn_cell cell = random_cell(scene, cells);
    int across = dn_random_int(scene->random, 0, 1);

    for (int left = dn_random_int(scene->random, 1, 7); left > 0; left--) {
        bool in_clearing =
            abs(cell.x - cells / 2) <= CLEARING && abs(cell.y - cells / 2) <= CLEARING;

        if (!in_clearing && dn_nav_cost(scene->world, horde->grid, cell) != DN_NAV_BLOCKED) {
            dn_nav_set_cost(scene->world, horde->grid, cell, DN_NAV_BLOCKED);
            spawn_prop(scene, "boulder", middle_of(cell), LAYER_GROUND);
        }

        across ^= dn_random_int(scene->random, 0, 5) == 0;
        cell = (dn_cell){cell.x + across, cell.y + !across};
    }
}

void arena_build(dn_scene *scene, int count) {
    static const char *const litter[] = {"shell", "starfish", "grass", "thrift", "seaweed"};
    Horde *horde = scene->state;
    int cells = (int)dn_fmax(dn_round(sqrtf((float)count * ROOM_EACH) / HORDE_CELL), LEAST_CELLS);

    horde->side = (float)(cells * HORDE_CELL);
    horde->grid =
        dn_nav_grid_spawn(scene->world, &(dn_nav_grid_desc){.cells = {0, 0, cells, cells},
                                                            .cell_size = {HORDE_CELL, HORDE_CELL}});

    for (int i = 0; i < cells * cells / CELLS_A_WALL; i++) {
        build_wall(scene, cells);
    }

    for (int i = 0; i < cells * cells / CELLS_A_PLANT; i++) {
        spawn_prop(scene, litter[(size_t)i % DN_COUNT_OF(litter)],
                   middle_of(random_cell(scene, cells)), LAYER_WATER);
    }
}

dn_vec2 arena_find_place(dn_scene *scene, dn_rect area) {
    const Horde *horde = scene->state;
    dn_vec2 point = {0, 0};

    for (int tries = 0; tries < 20; tries++) {
        point.x = area.x + dn_random_float(scene->random, 0, area.w);
        point.y = area.y + dn_random_float(scene->random, 0, area.h);

        if (isfinite(dn_flow_field_cost(scene->world, horde->archer, point))) {
            break;
        }
    }

    return point;
}

void arena_draw(dn_scene *scene) {
    dn_rect view = dn_canvas_view(scene->canvas);
    dn_id sand = dn_asset("art/arena.png");
    dn_vec2 first = {floorf(view.x / SAND_SIDE) * SAND_SIDE,
                     floorf(view.y / SAND_SIDE) * SAND_SIDE};

    dn_draw_set_layer(scene->canvas, LAYER_BACKDROP, 0);

    for (int y = 0; first.y + (float)y < view.y + view.h; y += SAND_SIDE) {
        for (int x = 0; first.x + (float)x < view.x + view.w; x += SAND_SIDE) {
            dn_draw_texture(scene->canvas, sand, (dn_vec2){first.x + (float)x, first.y + (float)y});
        }
    }
}
