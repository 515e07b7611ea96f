#include "rig.h"

#include "core/array.h"
#include "data/file.h"
#include "data/folder.h"
#include "tideline.h"

#include <stdio.h>
#include <string.h>

#define ASSETS PROJECT_DIR "/assets/"

dn_app *app;

dn_scene *game(void) {
    for (int depth = 0; dn_app_scene(app, depth); depth++) {
        if (strcmp(dn_app_scene(app, depth)->name, "game") == 0) {
            return dn_app_scene(app, depth);
        }
    }

    fail_msg("no game is open");
    return NULL;
}

dn_registry *world(void) {
    return game()->world;
}

Battle *battle(void) {
    return game()->state;
}

static void copy_assets(void) {
    char **paths = NULL;
    dn_folder_list(ASSETS, true, &paths);

    for (size_t i = 0; i < arrlenu(paths); i++) {
        size_t size = 0;
        uint8_t *bytes = dn_file_read(paths[i], &size);

        test_write_bytes(paths[i] + strlen(PROJECT_DIR "/"), bytes, size);
        dn_free(bytes);
    }

    dn_folder_free_list(paths);
}

static void open_with(char *scene, const char *folder, char *reload) {
    static char *arguments[9];
    char *given[] = {"tideline",     "--headless", reload,
                     "--scene",      scene,        "--assets",
                     (char *)folder, "--user-dir", (char *)test_path("user")};

    memcpy(arguments, given, sizeof arguments);
    app = dn_app_create(&tideline, DN_COUNT_OF(arguments), arguments);
    assert_non_null(app);
    tick(30);
}

void open_scene(char *scene) {
    open_with(scene, ASSETS, "--no-reload");
}

void close_game(void) {
    dn_app_destroy(app);
    app = NULL;
}

static void calm_down(void) {
    battle()->gold = 10000;
    battle()->until_wave = 3600;
}

void open_calm_shore(void) {
    open_scene("game");
    calm_down();
}

void open_editable_shore(void) {
    copy_assets();
    open_with("game", test_path("assets"), "--reload");
    calm_down();
}

void run(const char *command) {
    if (!dn_commands_run(dn_app_commands(app), command)) {
        fail_msg("%s", dn_error());
    }
}

/* Several ticks to a frame, which saves updating the UI and drawing. */
void tick(int count) {
    for (; count > 0; count -= 6) {
        assert_true(dn_app_step(app, (count < 6 ? count : 6) / 60.0));
    }
}

void play_to_step(uint64_t step) {
    while (game()->steps < step) {
        tick(step - game()->steps > 24 ? 6 : 1);
    }

    assert_int_equal(game()->steps, step);
}

dn_entity dummy(const char *prefab, float distance, float armour) {
    Arrival arrival = {.prefab = dn_asset(prefab), .distance = distance, .toughness = 1};
    dn_entity enemy = spawn_enemy(game(), &arrival);

    DN_SET(world(), enemy, Health, {.points = 1000, .armour = armour, .toughness = 1});
    DN_MUT(world(), enemy, dn_follower)->speed = 0;
    return enemy;
}

dn_entity mighty_tower(const char *kind) {
    char command[32];
    snprintf(command, sizeof command, "build %s 1", kind);
    run(command);

    dn_entity tower = tower_on(world(), plot_numbered(world(), 1));
    Weapon *weapon = DN_MUT(world(), tower, Weapon);
    weapon->attack.damage = 100;
    weapon->range = 3000;
    weapon->reload = 60;
    return tower;
}

float lost_by(dn_entity enemy) {
    return DN_GET(world(), enemy, Health)->lost;
}

const char *text_of(const char *widget) {
    dn_ui *ui = dn_app_scene(app, 0)->ui;
    return dn_ui_text(ui, dn_ui_find(ui, widget));
}

void edit_prefab(const char *name, const char *from, const char *to) {
    char path[128];
    char edited[8192];

    snprintf(path, sizeof path, "assets/prefabs/%s.prefab.json", name);
    const char *text = test_read(test_path(path));
    const char *at = strstr(text, from);
    assert_non_null(at);

    snprintf(edited, sizeof edited, "%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
    test_write(path, edited);
    tick(1);
}
