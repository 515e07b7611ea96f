/* Making a grid from a map, and keeping it up to date. */
#include "nav/from_map.h"

#include "core/float_bits.h"
#include "core/hash.h"
#include "core/pool.h"
#include "core/refuse.h"
#include "dunlin/memory.h"
#include "dunlin/query.h"
#include "dunlin/sleep.h"
#include "ecs/guard.h"
#include "nav/grid.h"
#include "nav/navigator.h"

#include <string.h>

DN_TYPE_DEFINE(dn_nav_source,
               DN_FIELDS(DN_FIELD(dn_nav_source, map), DN_FIELD(dn_nav_source, property),
                         DN_FIELD(dn_nav_source, walls), DN_FIELD(dn_nav_source, has_bridges),
                         DN_LIST_FIELD(dn_nav_source, costs), DN_FIELD(dn_nav_source, offsets)),
               DN_UNSAVED(DN_MEMBER(dn_nav_source, serial), DN_MEMBER(dn_nav_source, is_outgrown)));

/* A grid that follows its map. */
typedef struct follower {
    dn_registry *world;
    dn_entity entity;
    dn_nav_grid *grid;
    dn_nav_source *source;
    const dn_map *map;
    uint64_t offsets; /* as they are now */
    bool is_play;     /* has made the change, and not the map's file */
} follower;

static size_t count_of(dn_cell_range cells) {
    return (size_t)cells.w * (size_t)cells.h;
}

static dn_cell_range whole_chunks(dn_cell_range cells) {
    dn_cell first = dn_chunk_of((dn_cell){cells.x, cells.y});
    dn_cell last = dn_chunk_of((dn_cell){cells.x + cells.w - 1, cells.y + cells.h - 1});

    return (dn_cell_range){first.x * DN_CHUNK_SIDE, first.y * DN_CHUNK_SIDE,
                           (last.x - first.x + 1) * DN_CHUNK_SIDE,
                           (last.y - first.y + 1) * DN_CHUNK_SIDE};
}

/* An infinite map grows by chunks as tiles are set, as it would in Tiled. */
static dn_cell_range cells_of(dn_registry *world, dn_entity entity, const dn_map *map) {
    dn_cell_range changed = DN_GET(world, entity, dn_tilemap)->changed_;

    changed = dn_range_intersect(changed, dn_map_room(map));
    if (!map->infinite || changed.w == 0) {
        return map->cells;
    }

    dn_cell_range cells = whole_chunks(changed);
    for (int i = 0; i < map->layer_count; i++) {
        cells = dn_range_union(cells, dn_map_layer_at(map, i)->cells);
    }

    return cells;
}

static bool check_size(dn_registry *world, dn_entity map, dn_cell_range cells) {
    return (cells.w >= 1 && cells.h >= 1 && cells.w <= DN_NAV_SIDE_LIMIT &&
            cells.h <= DN_NAV_SIDE_LIMIT) ||
           dn_fail("%s: a grid has from 1 to %d cells a side, not %d by %d",
                   dn_id_name(DN_GET(world, map, dn_tilemap)->map), DN_NAV_SIDE_LIMIT, cells.w,
                   cells.h);
}

/* A game writes to a rule through a pointer, so nothing announces that. */
static uint64_t hash_offsets(dn_registry *world, dn_entity entity, const dn_map *map) {
    const dn_tilemap *tilemap = DN_GET(world, entity, dn_tilemap);
    uint64_t hash = 0;

    for (int i = 0; tilemap->rule_count > 0 && i < map->layer_count; i++) {
        const dn_map_layer *layer = dn_map_layer_at(map, i);
        dn_vec2 offset = dn_layer_style_of(tilemap, layer).offset;

        if ((layer->kind == DN_MAP_TILES || layer->kind == DN_MAP_OBJECTS) &&
            (offset.x != 0 || offset.y != 0)) {
            hash = dn_hash_number(hash, (uint64_t)layer->id);
            hash = dn_hash_number(hash, dn_one_nan_float(dn_float_bits(offset.x)));
            hash = dn_hash_number(hash, dn_one_nan_float(dn_float_bits(offset.y)));
        }
    }

    return hash;
}

static void take_shape(dn_nav_grid *grid, const dn_map *map, dn_cell_range cells) {
    const dn_map_grid_desc *layout = &dn_model_of(map)->grid.desc;

    grid->cells = cells;
    grid->cell_size = map->cell_size;
    grid->orientation = map->orientation;
    grid->rows_ = map->orientation == DN_ORIENTATION_ISOMETRIC ? layout->rows : 0;
    grid->hex_side_ = layout->hex_side;
    grid->stagger_x_ = layout->stagger_x;
    grid->stagger_even_ = layout->stagger_even;
    grid->skew_ = layout->skew;
}

static dn_entity spawn_grid(dn_registry *world, dn_nav_source source, const char *property,
                            const char *call) {
    const dn_map *map = dn_navigator_of(world, call) ? dn_map_of(world, source.map) : NULL;
    if (!map || !dn_begin_change(world, call, "dn_defer_call")) {
        return DN_NO_ENTITY;
    }

    dn_cost_sheet sheet = {cells_of(world, source.map, map), NULL};
    if (!check_size(world, source.map, sheet.cells)) {
        return DN_NO_ENTITY;
    }

    dn_nav_grid grid = {.origin = dn_map_origin(world, source.map)};
    dn_entity entity = DN_NO_ENTITY;

    source.property = DN_STRING(world, property);
    source.serial = dn_model_of(map)->serial;
    source.offsets = hash_offsets(world, source.map, map);
    sheet.costs = dn_alloc(count_of(sheet.cells));

    if (dn_nav_read_costs(world, &source, sheet, sheet.cells)) {
        take_shape(&grid, map, sheet.cells);
        entity = dn_nav_grid_spawn_as(world, grid, sheet.costs);
        dn_pool_make(dn_registry_pool(world), &source.costs.handle_, sheet.costs,
                     count_of(sheet.cells), 1);
    }

    if (!dn_entity_is_null(entity)) {
        DN_SET(world, entity, dn_nav_source, source);
    }

    dn_free(sheet.costs);
    return entity;
}

dn_entity dn_nav_grid_from_map(dn_registry *world, dn_entity map, const char *property) {
    if (!property) {
        (void)DN_REFUSE("the property's name is NULL");
        return DN_NO_ENTITY;
    }

    bool is_solid = strcmp(property, "solid") == 0;
    dn_nav_source source = {map, .walls = is_solid ? DN_ALL_LAYERS : 0, .has_bridges = is_solid};

    return spawn_grid(world, source, property, __func__);
}

dn_entity dn_nav_grid_from_walls(dn_registry *world, dn_entity map, uint32_t mask,
                                 const char *property) {
    return spawn_grid(world, (dn_nav_source){map, .walls = mask}, property, __func__);
}

static void read_or_log(const follower *run, dn_cost_sheet sheet, dn_cell_range area) {
    if (area.w > 0 && area.h > 0 && !dn_nav_read_costs(run->world, run->source, sheet, area)) {
        dn_log(DN_LOG_ERROR, "%s", dn_error());
    }
}

static dn_cost_sheet sheet_of(const follower *run, const dn_list_handle *costs) {
    return (dn_cost_sheet){run->grid->cells,
                           (uint8_t *)dn_pool_read(dn_registry_pool(run->world), costs)};
}

/* Reads all of the sheet but `known`, a part of it that the map has already given. */
static void read_around(const follower *run, dn_cost_sheet sheet, dn_cell_range known) {
    dn_cell_range all = sheet.cells;
    int right = known.x + known.w;
    int bottom = known.y + known.h;
    dn_cost_sheet given = sheet_of(run, &run->source->costs.handle_);

    for (dn_cell at = {known.x, known.y}; at.y < bottom; at.y++) {
        memcpy(dn_cost_at(sheet, at), dn_cost_at(given, at), (size_t)known.w);
    }

    read_or_log(run, sheet, (dn_cell_range){all.x, all.y, all.w, known.y - all.y});
    read_or_log(run, sheet, (dn_cell_range){all.x, known.y, known.x - all.x, known.h});
    read_or_log(run, sheet, (dn_cell_range){right, known.y, all.x + all.w - right, known.h});
    read_or_log(run, sheet, (dn_cell_range){all.x, bottom, all.w, all.y + all.h - bottom});
}

/* Puts in the sheet the costs that the game has set in the grid, but not under play's walls. */
static void keep_set_costs(const follower *run, dn_cost_sheet sheet, dn_cell_range shared) {
    dn_cost_sheet own = sheet_of(run, &run->grid->costs_.handle_);
    dn_cost_sheet given = sheet_of(run, &run->source->costs.handle_);

    for (dn_cell at = {0, shared.y}; at.y < shared.y + shared.h; at.y++) {
        for (at.x = shared.x; at.x < shared.x + shared.w; at.x++) {
            uint8_t before = *dn_cost_at(given, at);
            bool is_new_wall = before != DN_NAV_BLOCKED && *dn_cost_at(sheet, at) == DN_NAV_BLOCKED;

            if (*dn_cost_at(own, at) != before && !(is_new_wall && run->is_play)) {
                *dn_cost_at(sheet, at) = *dn_cost_at(own, at);
            }
        }
    }
}

/* Gives the grid these cells, and reads them all or only those that are new. */
static void refit(const follower *run, dn_cell_range cells, bool reads_all) {
    dn_cost_sheet sheet = {cells, dn_alloc(count_of(cells))};
    dn_cell_range shared = dn_range_intersect(cells, run->grid->cells);
    dn_list_handle given = {0};

    if (reads_all || shared.w == 0) {
        read_or_log(run, sheet, cells);
    } else {
        read_around(run, sheet, shared);
    }

    dn_pool_make(dn_registry_pool(run->world), &given, sheet.costs, count_of(cells), 1);
    keep_set_costs(run, sheet, shared);
    run->source->costs.handle_ = given;
    take_shape(run->grid, run->map, cells);
    dn_nav_grid_fill(dn_registry_pool(run->world), run->grid, sheet.costs);
    dn_nav_wide_grids_refit(run->world, run->entity);
    dn_free(sheet.costs);
}

/* A map that has outgrown the limit is followed in the cells that the grid has. */
static dn_cell_range cells_to_cover(const follower *run) {
    dn_cell_range cells = cells_of(run->world, run->source->map, run->map);
    bool was_outgrown = run->source->is_outgrown;

    run->source->is_outgrown = !check_size(run->world, run->source->map, cells);
    if (run->source->is_outgrown && !was_outgrown) {
        dn_log(DN_LOG_ERROR, "%s", dn_error());
    }

    return run->source->is_outgrown ? run->grid->cells : cells;
}

static void follow_all(const follower *run) {
    run->source->serial = dn_model_of(run->map)->serial;
    run->source->offsets = run->offsets;
    refit(run, cells_to_cover(run), true);
}

/* The cells of the grid on which a tile can bear. */
static dn_cell_range cells_near(const follower *run, const dn_map_change *change) {
    const dn_map_model *model = dn_model_of(run->map);
    dn_vec2 offset = dn_layer_offset_of(DN_GET(run->world, change->map, dn_tilemap), change->layer);
    dn_vec2 at = dn_vec2_add(dn_map_grid_center(&model->grid, change->cell), offset);
    dn_rect box = dn_map_grid_bounds(&model->grid, (dn_cell_range){0, 0, 1, 1});
    float reach = dn_fmax(box.w, box.h) + (run->source->walls != 0 ? model->shape_reach : 0);
    dn_rect area = {at.x - reach, at.y - reach, 2 * reach, 2 * reach};

    return dn_range_intersect(dn_map_grid_cells_in(&model->grid, area), run->grid->cells);
}

/* A cost that the game has set stays, unless a wall has been put there. */
static void take_cost(const follower *run, dn_cell cell, uint8_t cost) {
    uint8_t given = *dn_cost_at(sheet_of(run, &run->source->costs.handle_), cell);
    if (cost == given) {
        return;
    }

    *DN_LIST_MUT(run->world, run->source->costs, dn_nav_place_of(run->grid, cell)) = cost;
    if (cost == DN_NAV_BLOCKED || dn_nav_cost(run->world, run->entity, cell) == given) {
        dn_nav_set_cost(run->world, run->entity, cell, cost);
    }
}

/* It changes only the costs that differ, so the searches that are kept outlast the rest. */
static void follow_cells(const follower *run, dn_cell_range cells) {
    dn_navigator *navigator = dn_navigator_of(run->world, __func__);

    arrsetlen(navigator->costs, count_of(cells));
    dn_cost_sheet sheet = {cells, navigator->costs};
    read_or_log(run, sheet, cells);

    for (dn_cell at = {0, cells.y}; at.y < cells.y + cells.h; at.y++) {
        for (at.x = cells.x; at.x < cells.x + cells.w; at.x++) {
            take_cost(run, at, *dn_cost_at(sheet, at));
        }
    }
}

static void follow_tile(const follower *run, const dn_map_change *change) {
    dn_cell_range cells = run->map->infinite ? cells_to_cover(run) : run->grid->cells;
    if (memcmp(&cells, &run->grid->cells, sizeof cells) != 0) {
        refit(run, cells, false);
    }

    follow_cells(run, cells_near(run, change));
}

static void follow_offsets(const follower *run) {
    if (run->offsets != run->source->offsets) {
        run->source->offsets = run->offsets;
        follow_cells(run, run->grid->cells);
    }
}

/* False if the map is gone, or if a damaged save has left the grid unsound. */
static bool begin_following(follower *run, dn_registry *world, dn_entity entity) {
    *run = (follower){world, entity, DN_MUT(world, entity, dn_nav_grid),
                      DN_MUT(world, entity, dn_nav_source), .map = NULL};
    run->map = dn_map_if_placed(world, run->source->map);
    run->offsets = run->map ? hash_offsets(world, run->source->map, run->map) : 0;
    run->is_play = run->offsets != run->source->offsets;

    return run->map && dn_nav_grid_get(world, entity) &&
           run->source->costs.handle_.size_ == run->grid->costs_.handle_.size_;
}

static bool is_behind(const follower *run) {
    return dn_model_of(run->map)->serial != run->source->serial;
}

void dn_nav_follow_change(const dn_map_change *change) {
    for (dn_iter it = DN_QUERY(change->world, DN_READ(dn_nav_source), DN_OPTIONAL(dn_asleep));
         dn_iter_each(&it);) {
        follower run;

        if (!dn_entity_equal(DN_ITEM(&it, dn_nav_source)->map, change->map) ||
            !begin_following(&run, change->world, it.entity)) {
            continue;
        }

        run.is_play = true;
        if (change->layer && !is_behind(&run)) {
            follow_offsets(&run);
            follow_tile(&run, change);
        } else {
            follow_all(&run);
        }
    }
}

/* To look at a sleeping map would bring its file back into memory. */
void dn_nav_follow_maps(dn_registry *world) {
    for (dn_iter it = DN_QUERY(world, DN_READ(dn_nav_source)); dn_iter_each(&it);) {
        follower run;

        if (DN_HAS(world, DN_ITEM(&it, dn_nav_source)->map, dn_asleep) ||
            !begin_following(&run, world, it.entity)) {
            continue;
        }

        if (is_behind(&run)) {
            follow_all(&run);
        } else {
            follow_offsets(&run);
        }
    }
}
