/* What the player knows of the dungeon: clicks near the hero walk and dig, and gems lead deeper. */
#include "endurance/player.h"

#include "dungeon.h"

DN_TAG_DECLARE(Gem);

enum {
    DID_CHANGE_WALL = DID_OWN,
    DID_DESCEND
};

/* The start of the scene's state. */
typedef struct Game {
    dn_entity map, hero;
    int depth;
} Game;

static dn_vec2 near_hero(player *self, float reach) {
    const dn_scene *scene = top_scene(self);
    dn_vec2 point = DN_GET(scene->world, ((Game *)scene->state)->hero, dn_transform)->position;

    point.x += dn_random_float(&self->random, -reach, reach);
    point.y += dn_random_float(&self->random, -reach, reach);
    return point;
}

static void walk(player *self) {
    click_at(self, dn_camera_to_screen(top_scene(self)->camera, near_hero(self, 12 * CELL)),
             DN_MOUSE_LEFT);
}

/* Each try first looks at what came of the last. */
static void dig(player *self) {
    static dn_entity last_map;
    static dn_cell last_cell;
    static bool was_rock;

    const dn_scene *scene = top_scene(self);
    dn_entity map = ((Game *)scene->state)->map;
    dn_tiles walls = dn_map_tiles(scene->world, map, "walls");
    dn_vec2 point = near_hero(self, 4 * CELL);

    self->deeds[DID_CHANGE_WALL] += dn_entity_equal(map, last_map) &&
                                    dn_tile_has_terrain(&walls, last_cell, "rock") != was_rock;
    last_map = map;
    last_cell = dn_cell_at(&walls, point);
    was_rock = dn_tile_has_terrain(&walls, last_cell, "rock");
    click_at(self, dn_camera_to_screen(scene->camera, point), DN_MOUSE_RIGHT);
}

static void fetch_gem(player *self) {
    static int last_depth = 1;
    const Game *game = top_scene(self)->state;

    self->deeds[DID_DESCEND] += game->depth == last_depth + 1;
    last_depth = game->depth;
    bring_to(self, any_with(self, DN_TYPE(Gem)), game->hero);
}

/* Its ticks are dear, so it gets more chances of a rewind across scenes. */
static const habit delving[] = {{walk, 60},       {dig, 150},         {fetch_gem, 100},
                                {visit_kept, 10}, {rewind_scene, 30}, {NULL, 0}};

const guide game_guide = {
    .name = "dungeon",
    .levels = {"dungeon"},
    .habits = delving,
    .own_deeds = {"walls dug or built", "levels cleared"},
    .trusted_fields = {"state.hero", "state.map"},
};
