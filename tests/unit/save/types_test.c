/* Which types a save takes, and how it survives changes to them. */
#include "unit/save/game.h"

#include "core/type_saved.h"
#include "prefab/catalog.h"
#include "scene/modules.h"

#include <string.h>

/* One component, as two releases of a game have it. */

typedef struct Turret {
    int removed;
    int ammo;
    float heat;
    int16_t kills;
    int32_t gold;
    float speed;
    int mode, spare_mode;
    int slots[3];
    int lone;
    char title[12];
    dn_vec2 aim;
    dn_id picture;
} Turret;

typedef struct Cannon {
    dn_id picture;
    dn_color aim;
    char title[5];
    int lone[2];
    int slots[2];
    uint8_t spare_mode, mode;
    int speed;
    int8_t gold;
    int64_t kills;
    double heat;
    int shells;
    int added;
} Cannon;

static const char *const old_modes[] = {"idle", "hunt", "flee", NULL};
static const char *const new_modes[] = {"rest", "idle", "guard", "hunt", NULL};

DN_TYPE_DEFINE(Turret,
               DN_FIELDS(DN_FIELD(Turret, removed), DN_FIELD(Turret, ammo), DN_FIELD(Turret, heat),
                         DN_FIELD(Turret, kills), DN_FIELD(Turret, gold), DN_FIELD(Turret, speed),
                         DN_ENUM_FIELD(Turret, mode, old_modes),
                         DN_ENUM_FIELD(Turret, spare_mode, old_modes),
                         DN_ARRAY_FIELD(Turret, slots), DN_FIELD(Turret, lone),
                         DN_FIELD(Turret, title), DN_FIELD(Turret, aim),
                         DN_ASSET_FIELD(Turret, picture, "texture")));

DN_TYPE_DEFINE(Cannon,
               DN_FIELDS(DN_ASSET_FIELD(Cannon, picture, "texture"), DN_FIELD(Cannon, aim),
                         DN_FIELD(Cannon, title), DN_ARRAY_FIELD(Cannon, lone),
                         DN_ARRAY_FIELD(Cannon, slots),
                         DN_ENUM_FIELD(Cannon, spare_mode, new_modes),
                         DN_ENUM_FIELD(Cannon, mode, new_modes), DN_FIELD(Cannon, speed),
                         DN_FIELD(Cannon, gold), DN_FIELD(Cannon, kills), DN_FIELD(Cannon, heat),
                         DN_FIELD(Cannon, shells, .former_name = "ammo"), DN_FIELD(Cannon, added)),
               DN_DEFAULTS(Cannon, {.lone = {0, 8}, .gold = 5, .added = 42}), .sparse = true,
               .former_name = "Turret");

DN_TAG_DEFINE(Retired);

TEST(a_save_survives_added_removed_reordered_renamed_and_retyped_fields) {
    Turret old = {
        9, 30, 0.5f, -300, 200, 2.6f, 1, 2, {1, 2, 3}, 7, "abcé!", {1, 1}, dn_asset("a.png")};
    dn_registry *world = open_game(DN_TYPE(Turret), DN_TYPE(Retired));
    dn_entity entity = DN_SPAWN(world, DN_VALUE(Turret, old), DN_DEFAULT(Retired));
    dn_clone(world, entity);

    const Cannon *loaded = DN_GET(carry_over(DN_TYPE(Cannon), NULL), entity, Cannon);

    assert_int_equal(loaded->shells, 30);
    assert_int_equal(loaded->added, 42);
    assert_near(loaded->heat, 0.5, 0);
    assert_true(loaded->kills == -300);
    assert_int_equal(loaded->speed, 3);
    assert_int_equal(loaded->mode, 3);
    assert_memory_equal(loaded->slots, ((int[]){1, 2}), sizeof loaded->slots);
    assert_memory_equal(loaded->lone, ((int[]){7, 8}), sizeof loaded->lone);
    assert_string_equal(dn_id_name(loaded->picture), "a.png");

    assert_int_equal(loaded->gold, 5);
    assert_logged_once("Turret.gold: a saved value no longer fits");
    assert_int_equal(loaded->spare_mode, 0);
    assert_logged_once("Turret.spare_mode: the saved \"flee\" is not among");
    assert_string_equal(loaded->title, "abc");
    assert_logged_once("Turret.title: saved text is cut short");
    assert_int_equal(loaded->aim.r, 0);
    assert_logged_once("Turret.aim");
    assert_logged_once("Turret.removed: there is no such field");
    assert_logged_once("Turret.speed: a saved number is rounded");
    assert_logged_once("Turret.slots: the field has fewer items");
    assert_int_equal(test_count_logged("Turret."), 7);
    assert_logged_once("unknown component \"Retired\"; it is left out");
    dn_app_destroy(app);
}

TEST(a_tween_goes_on_through_a_renamed_component_and_field) {
    dn_registry *world = open_game(DN_TYPE(Turret), NULL);
    dn_entity entity = DN_SPAWN(world, DN_DEFAULT(Turret));
    DN_TWEEN(world, entity, Turret, .field = "ammo", .to = dn_tween_number(60), .seconds = 1);
    rig_frames(app, 10);

    world = carry_over(DN_TYPE(Cannon), NULL);
    rig_frames(app, 20);

    assert_int_equal(DN_GET(world, entity, Cannon)->shells, 30);
    dn_app_destroy(app);
}

typedef struct Secret {
    int value;
} Secret;

typedef struct Chest {
    Secret inside;
} Chest;

typedef struct Glow {
    int value;
} Glow;

DN_TYPE_DEFINE(Secret);
DN_TYPE_DEFINE(Chest, DN_FIELDS(DN_STRUCT_FIELD(Chest, inside, Secret)));
DN_TYPE_DEFINE(Glow, .transient = true);

TEST(a_type_that_is_not_described_or_not_listed_is_refused_by_name) {
    static const struct {
        const dn_type *type;
        const char *message;
    } cases[] = {
        {DN_TYPE(Secret), "Secret has no described fields"},
        {DN_TYPE(Chest), "Chest.inside: Secret has no described fields"},
        {DN_TYPE(Turret), "Turret is not among the app's `components`"},
    };
    dn_registry *world = open_game(DN_TYPE(Secret), DN_TYPE(Chest));

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        dn_entity entity = dn_spawn(world, &(dn_value){cases[i].type, NULL}, 1);
        assert_false(dn_scene_save(top(), "one"));
        assert_error(cases[i].message);
        dn_destroy(world, entity);

        dn_singleton_set(world, (dn_value){cases[i].type, NULL});
        assert_false(dn_scene_save(top(), "one"));
        assert_logged(cases[i].message);
        dn_singleton_remove(world, cases[i].type);
    }

    assert_false(dn_save_exists(top(), "one"));
    dn_app_destroy(app);
}

TEST(a_transient_component_is_saved_as_far_as_it_is_listed_and_described) {
    test_write("torch.prefab.json", "{}");
    dn_entity torch = DN_PREFAB_SPAWN(open_game(NULL, NULL), dn_asset("torch.prefab.json"),
                                      (dn_vec2){0}, DN_VALUE(Glow, {1}),
                                      DN_VALUE(dn_emitter, {.offset = {1, 2}, .paused = true}));
    dn_registry *world = carry_over(NULL, NULL);

    assert_false(DN_HAS(world, torch, Glow));
    assert_int_equal(test_count_logged("Glow"), 0);
    assert_vec2(DN_GET(world, torch, dn_emitter)->offset, 1, 2);
    dn_app_destroy(app);
}

TEST(every_stock_type_can_be_saved) {
    dn_catalog stock = dn_catalog_create(NULL, 0);

    for (size_t i = 0; stock.types[i]; i++) {
        assert_string_equal(dn_type_check_saved(stock.types[i]) ? "" : dn_error(), "");
    }

    dn_catalog_free(&stock);
    assert_true(dn_type_check_saved(DN_TYPE(dn_settings)));
}
