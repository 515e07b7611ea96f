/* The archer goes where the player steers her. Left alone, she wanders along paths of her own. */
#include "horde/horde.h"

#include "common.h"

static const float walking_speed = 70;
static const float running_speed = 200;
static const float girth = 20;           /* how near she goes to a boulder */
static const float longest_stroll = 700; /* pixels */
static const float patience = 4;         /* seconds after the player lets go */

void horde_archer_spawn(dn_scene *scene) {
    Horde *horde = scene->state;

    horde->archer = DN_SPAWN(
        scene->world, DN_VALUE(dn_transform, dn_transform_at(horde->side / 2, horde->side / 2)),
        DN_ANIMATOR(dn_asset("art/archer.clips.json"), "idle"),
        DN_VALUE(dn_flow_field, {horde->grid}),
        DN_VALUE(dn_follower, dn_follower_of(DN_NO_ENTITY, walking_speed)));
}

static void drop_path(dn_scene *scene) {
    const Horde *horde = scene->state;
    dn_entity path = DN_GET(scene->world, horde->archer, dn_follower)->path;

    if (dn_alive(scene->world, path)) {
        dn_destroy(scene->world, path);
    }
}

static void wander(dn_scene *scene) {
    const Horde *horde = scene->state;
    const dn_follower *follower = DN_GET(scene->world, horde->archer, dn_follower);

    if (dn_alive(scene->world, follower->path) && !follower->finished) {
        return;
    }

    dn_vec2 here = horde_archer_position(scene);
    dn_rect around = {here.x - longest_stroll, here.y - longest_stroll, 2 * longest_stroll,
                      2 * longest_stroll};

    drop_path(scene);
    dn_entity path =
        dn_nav_find_path(scene->world, horde->grid, here, arena_find_place(scene, around));
    *DN_MUT(scene->world, horde->archer, dn_follower) = dn_follower_of(path, walking_speed);
}

static void step_if_open(dn_scene *scene, dn_vec2 move) {
    const Horde *horde = scene->state;
    const dn_nav_grid *grid = DN_GET(scene->world, horde->grid, dn_nav_grid);
    dn_vec2 *position = &DN_MUT(scene->world, horde->archer, dn_transform)->position;
    dn_vec2 ahead = dn_vec2_add(*position, dn_vec2_scale(dn_vec2_normalize(move), girth));

    if (dn_nav_cost(scene->world, horde->grid, dn_nav_cell_at(grid, ahead)) != DN_NAV_BLOCKED) {
        *position = dn_vec2_add(*position, move);
    }
}

void horde_archer_move(dn_scene *scene) {
    Horde *horde = scene->state;
    dn_vec2 move = dn_vec2_scale(steering(scene->input), running_speed * scene->dt);

    if (move.x != 0 || move.y != 0) {
        horde->wander = patience;
        drop_path(scene);

        /* One axis at a time, so that she slides along a wall. */
        step_if_open(scene, (dn_vec2){move.x, 0});
        step_if_open(scene, (dn_vec2){0, move.y});
    } else if (horde->wander > 0) {
        horde->wander -= scene->dt;
    } else {
        wander(scene);
    }
}
