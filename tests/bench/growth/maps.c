/* Maps, paths and navigation. */
#include "growth.h"

#include "core/array.h"

#include <math.h>
#include <stdio.h>

static void append(char **text, const char *more) {
    memcpy(arraddnptr(*text, strlen(more)), more, strlen(more));
}

/* Writes a map with one `item` for each of n, in which '#' stands for its number from one. */
static bool write_map(growth_run *run, const char *before, const char *item, const char *after) {
    char *text = NULL;

    append(&text, "<map orientation='orthogonal' infinite='1' tilewidth='1' tileheight='1'>");
    append(&text, before);

    for (int i = 0; i < run->n; i++) {
        char number[16];
        snprintf(number, sizeof number, "%d", i + 1);

        for (const char *at = item; *at; at++) {
            append(&text, *at == '#' ? number : (char[]){*at, '\0'});
        }
    }

    append(&text, after);
    append(&text, "</map>");

    bool written = growth_write_bytes(run, "map.tmx", text, arrlenu(text)) &&
                   growth_write(run, "crab.prefab.json", "{\"components\": {\"follower\": {}}}");
    arrfree(text);
    return written &&
           dn_texture_define(run->assets, &(dn_texture_desc){"dot.png", .width = 1, .height = 1});
}

#define DOT "tilewidth='1' tileheight='1'><image source='dot.png'/>"

static bool write_objects(growth_run *run) {
    return write_map(run, "<objectgroup>",
                     "<object id='#' name='item#'><polyline points='0,0 1,1'/></object>",
                     "</objectgroup>");
}

static bool write_spawns(growth_run *run) {
    return write_map(run, "<tileset firstgid='1' " DOT "</tileset><objectgroup>",
                     "<object id='#' name='item#' type='crab' gid='1'><properties>"
                     "<property name='path' type='object' value='#'/></properties></object>",
                     "</objectgroup>");
}

static bool write_layers(growth_run *run) {
    return write_map(run, "", "<group name='item#'><layer name='floor'><data/></layer></group>",
                     "");
}

static bool write_tilesets(growth_run *run) {
    return write_map(
        run, "", "<tileset firstgid='#' name='item#' " DOT "<tile id='0' type='item#'/></tileset>",
        "");
}

static bool write_properties(growth_run *run) {
    return write_map(run, "<properties>", "<property name='item#'/>", "</properties>");
}

static bool write_ground(growth_run *run) {
    return write_map(run, "<tileset firstgid='1' " DOT "</tileset>", "",
                     "<layer name='ground'><data/></layer>");
}

static bool place(growth_run *run) {
    run->entity = dn_map_place(run->world, dn_asset("map.tmx"), NULL);
    return dn_alive(run->world, run->entity);
}

static const dn_map *map_of(const growth_run *run) {
    return dn_map_of(run->world, run->entity);
}

static bool find_object(growth_run *run, int i) {
    return dn_map_find_object(map_of(run), growth_name(i + 1)) &&
           dn_map_object_with_id(map_of(run), i + 1);
}

static bool miss_object(growth_run *run, int i) {
    return !dn_map_find_object(map_of(run), growth_name(-i));
}

static bool find_layer(growth_run *run, int i) {
    char path[32];

    snprintf(path, sizeof path, "%s/floor", growth_name(i + 1));
    return dn_map_tiles(run->world, run->entity, path).layer;
}

static bool find_tile(growth_run *run, int i) {
    return dn_map_find_tileset(map_of(run), growth_name(i + 1)) &&
           *dn_map_tile_info(map_of(run), dn_map_find_tile(map_of(run), growth_name(i + 1)))
                ->class_name;
}

static bool find_property(growth_run *run, int i) {
    return dn_property_find(&map_of(run)->properties, growth_name(i + 1));
}

/* Each is in a chunk of its own. */
static bool set_tile(growth_run *run, int i) {
    dn_tiles tiles = dn_map_tiles(run->world, run->entity, "ground");
    dn_cell cell = {i % 100 * 16, i / 100 * 16};

    return dn_tile_set(&tiles, cell, 1) && dn_tile_get(&tiles, cell) == 1;
}

static bool place_changed(growth_run *run, int i) {
    bool changed = place(run) && set_tile(run, 0);

    run->entities[i] = run->entity;
    return changed;
}

/* Paths */

static bool path_from_map(growth_run *run, int i) {
    return dn_alive(run->world, dn_path_from_map(run->world, run->entity, growth_name(i + 1)));
}

static dn_entity spawn_line(growth_run *run, int count) {
    dn_vec2 *points = dn_alloc((size_t)count * sizeof *points);

    for (int i = 0; i < count; i++) {
        points[i].x = (float)i;
    }

    dn_entity path = dn_path_spawn(run->world, points, count, false);
    dn_free(points);
    return path;
}

static bool spawn_path(growth_run *run, int i) {
    run->entities[i] = spawn_line(run, 20);
    return dn_alive(run->world, run->entities[i]);
}

static bool spawn_long_path(growth_run *run) {
    run->entity = spawn_line(run, run->n);
    return dn_alive(run->world, run->entity);
}

static bool read_point(growth_run *run, int i) {
    return dn_path_point(run->world, run->entity, i).x == (float)i;
}

static bool follow(growth_run *run, int i) {
    dn_entity follower = DN_SPAWN(run->world, DN_DEFAULT(dn_follower));
    return dn_follow_path(run->world, follower, run->entity, (float)i);
}

/* Grids */

static dn_entity spawn_square(growth_run *run, int side) {
    return dn_nav_grid_spawn(run->world,
                             &(dn_nav_grid_desc){{0, 0, side, side}, .cell_size = {1, 1}});
}

static bool search_in(growth_run *run, dn_entity grid) {
    return dn_nav_find_cells(run->world, grid, (dn_cell){0, 0}, (dn_cell){2, 2}, NULL, 0) == 3;
}

static bool spawn_grid(growth_run *run, int i) {
    run->entities[i] = spawn_square(run, 4);
    return search_in(run, run->entities[i]);
}

/* Two of about n cells each. */
static bool spawn_large_grids(growth_run *run) {
    for (int i = 0; i < 2; i++) {
        run->entities[i] = spawn_square(run, 4 + (int)sqrt(run->n));
    }

    return dn_alive(run->world, run->entities[1]);
}

static bool set_cost(growth_run *run, int i) {
    int side = DN_GET(run->world, run->entities[0], dn_nav_grid)->cells.w;
    dn_cell cell = {i % side, i / side};

    return dn_nav_set_cost(run->world, run->entities[0], cell, 7) &&
           dn_nav_cost(run->world, run->entities[0], cell) == 7;
}

static bool change_and_search(growth_run *run, int i) {
    return dn_nav_set_cost(run->world, run->entities[0], (dn_cell){3, 3}, (uint8_t)(i % 2 * 9)) &&
           search_in(run, run->entities[0]);
}

static bool search_in_turn(growth_run *run, int i) {
    return search_in(run, run->entities[i % 2]);
}

/* A map of about n cells, with a grid and a wide grid that follow it. */
static bool spawn_cave(growth_run *run) {
    static const dn_terrain_tile tiles[] = {{0, {1, 0, 0, 0, 0, 0, 0, 0}}, {1, {1, 0, 0, 0, 1}}};
    int side = 8 + (int)sqrt(run->n);
    dn_map_spawn_desc cave = {
        .columns = side,
        .rows = side,
        .cell_width = 1,
        .cell_height = 1,
        .tilesets = {{.texture = dn_asset("rock"), .terrain_sets = {{"cave", {"rock"}, tiles, 2}}}},
        .layers = {{"walls", .solid = true}},
    };

    dn_texture_define(run->scene->assets, &(dn_texture_desc){"rock", .width = 2, .height = 1});
    run->entity = dn_map_spawn(run->world, &cave);
    run->entities[0] = dn_nav_grid_from_map(run->world, run->entity, "solid");
    return dn_alive(run->world, dn_nav_grid_for_width(run->world, run->entities[0], 2));
}

static bool paint_and_search(growth_run *run, int i) {
    dn_tiles walls = dn_map_tiles(run->world, run->entity, "walls");

    return (i % 2 ? dn_tiles_erase : dn_tiles_paint)(&walls, (dn_cell_range){4, 4, 1, 1}, "rock") &&
           search_in(run, run->entities[0]);
}

static bool spawn_small_grid(growth_run *run) {
    run->entity = spawn_square(run, 4);
    return dn_alive(run->world, run->entity);
}

static bool spawn_goal_and_agent(growth_run *run, int i) {
    run->entities[i] = DN_SPAWN(run->world, DN_VALUE(dn_flow_field, {run->entity}));
    return dn_alive(
        run->world,
        DN_SPAWN(run->world, DN_VALUE(dn_steering, dn_steering_of(run->entities[i], 9))));
}

static bool spawn_steering_link(growth_run *run, int i) {
    return growth_spawn(run, i) && growth_attach_to_chain(run, i) &&
           DN_SET(run->world, run->entities[i], dn_steering, dn_steering_of(run->entities[0], 9));
}

static bool read_field(growth_run *run, int i) {
    return isfinite(dn_flow_field_cost(run->world, run->entities[i], (dn_vec2){2, 2}));
}

const growth_case growth_map_cases[] = {
    {"map-load-objects", write_objects, .then = place},
    {"map-load-layers", write_layers, .then = place, .n = 500},
    {"map-load-tilesets", write_tilesets, .then = place, .n = 500},
    {"map-load-properties", write_properties, .then = place},
    {"map-spawn-objects", write_spawns, .then = place, .n = 500},
    {"map-find-object", write_objects, .ready = place, .each = find_object, .n = 500},
    {"map-miss-object", write_objects, .ready = place, .each = miss_object, .n = 200,
     .ordered = true},
    {"map-find-layer", write_layers, .ready = place, .each = find_layer, .n = 500},
    {"map-find-tile", write_tilesets, .ready = place, .each = find_tile, .n = 500},
    {"map-find-property", write_properties, .ready = place, .each = find_property},
    {"map-set-tile", write_ground, .ready = place, .each = set_tile, .n = 500},
    {"map-place", write_ground, .each = place_changed, .n = 500, .ordered = true},
    {"map-destroy", write_ground, place_changed, .each = growth_destroy, .n = 500},

    {"path-from-map", write_objects, .ready = place, .each = path_from_map, .n = 500},
    {"path-destroy", .add = spawn_path, .each = growth_destroy, .n = 500},
    {"path-spawn-long", .then = spawn_long_path},
    {"path-point", spawn_long_path, .each = read_point, .n = 4000},
    {"path-follow", spawn_long_path, .each = follow, .then = growth_step},

    {"grid-spawn", .each = spawn_grid, .n = 300, .ordered = true},
    {"grid-destroy", .add = spawn_grid, .each = growth_destroy, .then = growth_step, .n = 300},
    {"grid-set-cost", spawn_large_grids, .each = set_cost},
    {"grid-short-search", spawn_large_grids, .each = change_and_search, .n = 40000, .fixed = 500},
    {"grid-search-in-turn", spawn_large_grids, .each = search_in_turn, .n = 40000, .fixed = 500},
    {"grid-follow-paint", spawn_cave, .each = paint_and_search, .n = 40000, .fixed = 500},
    {"flow-fields", spawn_small_grid, spawn_goal_and_agent, .each = read_field, .then = growth_step,
     .n = 300},
    {"steering-in-a-chain", .add = spawn_steering_link, growth_step, .then = growth_step, .n = 300},
    {0},
};
