/* A game written against Dunlin 1.1. It keeps each new kind of state, and shows that in labels for
 * the scripts beside it to check. */
#include <dunlin/dunlin.h>

#include <string.h>

extern const dn_scene_desc files_scene;
DN_TYPE_DECLARE(Prices);

typedef struct Journey {
    int gold, pinches;
    bool has_saved_flock;
    DN_LIST(dn_string) bag;
    dn_string note, letter; /* from the clipboard, and from a dropped file */
} Journey;
DN_TYPE_DEFINE(Journey, DN_FIELDS(DN_FIELD(Journey, gold), DN_FIELD(Journey, pinches),
                                  DN_FIELD(Journey, has_saved_flock), DN_LIST_FIELD(Journey, bag),
                                  DN_FIELD(Journey, note), DN_FIELD(Journey, letter)));

typedef struct Chest {
    int coins;
    dn_string holds;
} Chest;
DN_TYPE_DEFINE(Chest, DN_FIELDS(DN_FIELD(Chest, coins), DN_FIELD(Chest, holds)));

typedef struct Cave {
    dn_entity map;
    DN_LIST(int) dug; /* columns, in order */
} Cave;
DN_TYPE_DEFINE(Cave, DN_FIELDS(DN_FIELD(Cave, map), DN_LIST_FIELD(Cave, dug)));

typedef struct Summary {
    int gold;
} Summary;
DN_TYPE_DEFINE(Summary, DN_FIELDS(DN_FIELD(Summary, gold)));

static bool show(dn_scene *scene, const char *file) {
    return dn_ui_alive(scene->ui, dn_ui_load(scene->ui, DN_NO_NODE, dn_asset(file)));
}

static bool go(const dn_command_call *call) {
    dn_registry *world = ((dn_scene *)call->user)->world;
    dn_entity hero = dn_find_entity(world, "hero");
    float x;

    return dn_command_float(call, 0, &x) && dn_alive(world, hero) &&
           dn_teleport(world, hero, (dn_vec2){x, 50});
}

/* Opens every chest that is awake. */
static bool loot(const dn_command_call *call) {
    dn_scene *scene = call->user;
    Journey *journey = scene->app_state;

    for (dn_iter it = DN_QUERY(scene->world, DN_READ(Chest)); dn_iter_each(&it);) {
        const Chest *chest = DN_ITEM(&it, Chest);
        dn_string thing = DN_STRING(scene->app_pool, DN_STRING_TEXT(scene->world, chest->holds));

        journey->gold += chest->coins;
        DN_LIST_APPEND(scene->app_pool, journey->bag, thing);
        dn_defer_destroy(scene->world, it.entity);
    }

    return true;
}

static bool paste(const dn_command_call *call) {
    dn_scene *scene = call->user;
    char *text = dn_app_clipboard(scene->app);

    ((Journey *)scene->app_state)->note = DN_STRING(scene->app_pool, text ? text : "");
    dn_free(text);
    return true;
}

/* What is dropped in the bag goes to its front. */
static bool put_first(const dn_command_call *call) {
    dn_scene *scene = call->user;
    Journey *journey = scene->app_state;
    dn_drop drop;

    if (!dn_command_drop(call, &drop) ||
        !DN_LIST_GET(scene->app_pool, journey->bag, drop.from_index)) {
        return true;
    }

    dn_string thing = *DN_LIST_GET(scene->app_pool, journey->bag, drop.from_index);
    return DN_LIST_REMOVE(scene->app_pool, journey->bag, drop.from_index) &&
           DN_LIST_INSERT(scene->app_pool, journey->bag, 0, thing);
}

/* It is large enough to be written in the background, even by a headless run. */
static bool save_flock(const dn_command_call *call) {
    dn_scene *scene = call->user;

    for (int i = 0; i < 2000; i++) {
        DN_SPAWN(scene->world, DN_DEFAULT(dn_transform));
    }

    return dn_game_save(scene, "flock");
}

static void on_saved(const dn_save_finished *save, dn_delivery *delivery) {
    Journey *journey = delivery->user;

    journey->has_saved_flock |= save->succeeded && strcmp(save->slot, "flock") == 0;
}

static void read_letter(const dn_file_dropped *file, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    const char *text = file->size < 64 && file->bytes ? file->bytes : "unreadable";

    ((Journey *)scene->app_state)->letter = DN_STRING(scene->app_pool, text);
}

/* Each map of the world is 100 pixels wide, and the hero reaches only the one that it is in. */
static bool enter_land(dn_scene *scene) {
    dn_registry *world = scene->world;
    dn_entity land = dn_map_world_place(world, dn_asset("maps/land.world"), NULL);
    if (dn_entity_is_null(land) || !show(scene, "land.ui.json")) {
        return false;
    }

    DN_MUT(world, land, dn_map_world)->reach = (dn_vec2){20, 20};
    scene->camera->follow = DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(50, 50)));
    dn_set_name(world, scene->camera->follow, "hero");
    DN_ADD(world, scene->camera->follow, dn_map_anchor);
    DN_SUBSCRIBE(scene->bus, dn_file_dropped, read_letter, scene);
    DN_SUBSCRIBE(scene->bus, dn_save_finished, on_saved, scene->app_state);

    return dn_scene_add_command(scene, "go", "X", go) &&
           dn_scene_add_command(scene, "loot", NULL, loot) &&
           dn_scene_add_command(scene, "paste", NULL, paste) &&
           dn_scene_add_command(scene, "save_flock", NULL, save_flock) &&
           dn_scene_add_command(scene, "put_first", DN_DROP_USAGE, put_first);
}

static void step_land(dn_scene *scene) {
    Journey *journey = scene->app_state;

    journey->pinches += dn_input_finger_count(scene->input) == 2 &&
                        dn_input_finger(scene->input, 1).pressed &&
                        dn_input_finger(scene->input, 1).screen.x == 900;

    if (dn_input_pressed(scene->input, "enter")) {
        dn_scene_push(scene, "cave", &(dn_change_desc){.key = "north"});
    }
}

static void update_land(dn_scene *scene) {
    const Journey *journey = scene->app_state;
    int coins = 0;

    for (dn_iter it = DN_QUERY(scene->world, DN_READ(Chest)); dn_iter_each(&it);) {
        coins += DN_ITEM(&it, Chest)->coins;
    }

    dn_ui_format(scene->ui, dn_ui_find(scene->ui, "coins"), "%d", coins);
    dn_ui_set_phrase(
        scene->ui, dn_ui_find(scene->ui, "things"),
        DN_PLURAL("{count} thing", "{count} things", DN_LIST_COUNT(scene->app_pool, journey->bag)));
}

static bool dig(const dn_command_call *call) {
    dn_scene *scene = call->user;
    Cave *cave = scene->state;
    dn_tiles rock = dn_map_tiles(scene->world, cave->map, "rock");
    int column;

    return dn_command_int(call, 0, &column) && dn_tile_set(&rock, (dn_cell){column, 0}, 0) &&
           DN_LIST_APPEND(scene->world, cave->dug, column);
}

/* A save or a kept scene must bring the map with it. */
static bool enter_cave(dn_scene *scene) {
    static const dn_tile row[] = {1, 2, 1, 2};

    if (!scene->from_save) {
        dn_map_spawn_desc map = {
            .columns = 4,
            .rows = 1,
            .cell_width = 8,
            .cell_height = 8,
            .tilesets = {{.texture = dn_asset("tiles.png")}},
            .layers = {{.name = "rock", .solid = true, .tiles = row}},
        };

        ((Cave *)scene->state)->map = dn_map_spawn(scene->world, &map);
        if (dn_entity_is_null(((Cave *)scene->state)->map)) {
            return false;
        }
    }

    dn_ui_label(scene->ui, &(dn_node_desc){.id = "rock"});
    return dn_scene_add_command(scene, "dig", "COLUMN", dig);
}

static void update_cave(dn_scene *scene) {
    const Cave *cave = scene->state;
    dn_tiles rock = dn_map_tiles(scene->world, cave->map, "rock");
    const int *first = DN_LIST_GET(scene->world, cave->dug, 0);

    dn_ui_format(scene->ui, dn_ui_find(scene->ui, "rock"), "%u %u %u %u, %d dug, first %d",
                 dn_tile_get(&rock, (dn_cell){0, 0}), dn_tile_get(&rock, (dn_cell){1, 0}),
                 dn_tile_get(&rock, (dn_cell){2, 0}), dn_tile_get(&rock, (dn_cell){3, 0}),
                 DN_LIST_COUNT(scene->world, cave->dug), first ? *first : -1);
}

static bool enter_load(dn_scene *scene) {
    return dn_save_menu(scene, NULL);
}

static void summarize(const dn_summary_call *call) {
    ((Summary *)call->summary)->gold = ((const Journey *)call->scene->app_state)->gold;
}

int main(int argc, char **argv) {
    const dn_scene_desc land = {
        .name = "land", .enter = enter_land, .step = step_land, .update = update_land};
    const dn_scene_desc cave = {
        .name = "cave", .enter = enter_cave, .update = update_cave, .state = DN_TYPE(Cave)};
    const dn_scene_desc load = {.name = "load", .enter = enter_load, .unsaved = true};
    const dn_app_desc app = {
        .name = "Isles",
        .scenes = {&land, &cave, &load, &files_scene},
        .config = "game.json",
        .manifest = "assets.json",
        .state = DN_TYPE(Journey),
        .version = 3,
        .summary = DN_TYPE(Summary),
        .summarize = summarize,
        .components = {DN_TYPE(Chest)},
        .tables = {{DN_TYPE(Prices), .suffixes = "prices.json"}},
    };

    return dn_main(&app, argc, argv);
}
