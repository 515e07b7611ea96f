#include "unit/prefab/game.h"

#include "resource/owners.h"

#include <stdio.h>

static const char *const elements[] = {"plain", "fire", "ice", NULL};

DN_TYPE_DEFINE(Health,
               DN_FIELDS(DN_FIELD(Health, hp, .former_name = "life"),
                         DN_FIELD(Health, max, .min = 1, .max = 999)),
               DN_DEFAULTS(Health, {.hp = 1, .max = 1}), .former_name = "Vitals");
DN_TYPE_DEFINE(Weapon, DN_FIELDS(DN_FIELD(Weapon, damage), DN_FIELD(Weapon, range),
                                 DN_ENUM_FIELD(Weapon, element, elements), DN_FIELD(Weapon, target),
                                 DN_FIELD(Weapon, label)));
DN_TYPE_DEFINE(Shield, DN_FIELDS(DN_FIELD(Shield, hp)), .sparse = true);
DN_TAG_DEFINE(Flying);

static const dn_scene_desc level = {.name = "level"};
const dn_vec2 here = {80, 60};
dn_app *game;
dn_registry *world;

void open_level(void) {
    dn_app_desc desc = {
        .scenes = {&level},
        .components = {DN_TYPE(Health), DN_TYPE(Weapon), DN_TYPE(Shield), DN_TYPE(Flying)},
    };

    game = RIG_TRY(&desc, "--user-dir", test_path("user"), "--threads", "3");
    world = dn_app_scene(game, 0)->world;
}

dn_id write_prefab(const char *name, const char *format, ...) {
    char file[128];
    char text[1024];
    va_list values;

    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);

    for (char *at = text; *at; at++) {
        *at = *at == '\'' ? '"' : *at;
    }

    snprintf(file, sizeof file, "%s.prefab.json", name);
    test_write(file, text);
    return dn_asset(file);
}

dn_id write_crab(int hp, int max) {
    return write_prefab("crab", "{'components': {'Health': {'hp': %d, 'max': %d}}}", hp, max);
}

dn_id write_tower(int range) {
    return write_prefab(
        "tower",
        "{'components': {'Health': {'hp': 9}}, 'children': {"
        " 'gun': {'components': {'transform': {'position': [0, -10]},"
        "                        'Weapon': {'damage': 2, 'range': %d}},"
        "         'children': {'tip': {'components': {'transform': {'position': [4, 0]}}}}},"
        " 'flag': {}}}",
        range);
}

void reload(void) {
    dn_resources_reload(dn_app_resources(game));
    rig_frames(game, 1);
}

void assert_health(dn_entity entity, float hp, float max) {
    const Health *health = DN_GET(world, entity, Health);

    assert_non_null(health);
    assert_vec2(((dn_vec2){health->hp, health->max}), hp, max);
}

dn_entity spawn_overriding(dn_id prefab, const char *field, const char *text) {
    return dn_prefab_spawn_overriding(world, prefab, here, &(dn_override){field, .text = text}, 1);
}
