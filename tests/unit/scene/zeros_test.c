/* A zero that is left out of a component is the default, and one that a game computes is zero. */
#include "unit/app/rig.h"

#include "data/assign.h"
#include "data/file.h"
#include "dunlin/memory.h"

#include <stdio.h>

static dn_app *app;
static dn_registry *world;

static void open_scene(void) {
    static const dn_scene_desc empty = {.name = "shore"};

    app = RIG_TRY(&(dn_app_desc){.scenes = {&empty}}, "--user-dir", test_path("user"));
    assert_non_null(app);
    rig_frames(app, 1);
    world = dn_app_scene(app, 0)->world;
}

static bool is_on_a_layer(dn_entity entity) {
    dn_entity found = dn_nearest(world, (dn_vec2){0, 0}, 100, DN_ALL_LAYERS, DN_NO_ENTITY).entity;
    return dn_entity_equal(found, entity);
}

static uint32_t layers_of(dn_entity entity) {
    return DN_GET(world, entity, dn_collider)->layers;
}

static dn_id write_rock(const char *components) {
    char text[200];

    snprintf(text, sizeof text, "{\"components\": {%s}}", components);
    test_write("rock.prefab.json", text);
    return dn_asset("rock.prefab.json");
}

TEST(every_way_of_adding_a_bare_value_gives_the_default) {
    open_scene();
    dn_collider bare = {.radius = 4};
    dn_entity made[6] = {DN_SPAWN(world, DN_VALUE(dn_collider, bare)),
                         DN_DEFER_SPAWN(world, DN_VALUE(dn_collider, bare)),
                         DN_SPAWN(world, DN_DEFAULT(dn_transform)),
                         DN_SPAWN(world, DN_VALUE(dn_collider, {.layers = 4}))};

    DN_SET(world, made[2], dn_collider, bare);
    DN_SET(world, made[3], dn_collider, bare);
    DN_SPAWN_MANY(world, 2, &made[4], DN_VALUE(dn_collider, bare));
    rig_frames(app, 1);

    for (size_t i = 0; i < DN_COUNT_OF(made); i++) {
        assert_int_equal(layers_of(made[i]), 1);
    }

    assert_int_equal(test_count_logged("zero"), 0);
    dn_app_destroy(app);
}

TEST(a_collider_that_leaves_its_last_layer_is_on_none) {
    open_scene();
    dn_entity ghost = DN_SPAWN(world, DN_VALUE(dn_collider, {.radius = 4}));
    assert_true(is_on_a_layer(ghost));

    dn_collider copy = *DN_GET(world, ghost, dn_collider);
    copy.layers &= ~1U;
    DN_SET(world, ghost, dn_collider, copy);
    DN_ADD(world, ghost, dn_velocity);
    rig_frames(app, 3);

    assert_false(is_on_a_layer(ghost));
    assert_int_equal(layers_of(dn_clone(world, ghost)), 0);
    assert_logged_once("layers are zero");
    dn_app_destroy(app);
}

TEST(a_door_that_is_opened_by_its_layers_needs_no_explaining) {
    open_scene();
    dn_entity door = DN_SPAWN(world, DN_VALUE(dn_collider, {.radius = 4}), DN_DEFAULT(dn_solid));

    DN_MUT(world, door, dn_collider)->layers = 0;
    rig_frames(app, 3);

    assert_false(is_on_a_layer(door));
    assert_int_equal(test_count_logged("zero"), 0);
    dn_app_destroy(app);
}

TEST(a_mover_whose_fastest_fall_is_run_down_stops_falling) {
    open_scene();
    dn_entity leaves[3];
    DN_SPAWN_MANY(world, 3, leaves, DN_VALUE(dn_mover, {.gravity = 600}));

    DN_MUT(world, leaves[1], dn_mover)->max_fall = 0;
    DN_MUT(world, leaves[2], dn_mover)->max_fall = -0.5f;
    rig_frames(app, 60);

    assert_near(DN_GET(world, leaves[0], dn_velocity)->y, 600, 0.01);
    assert_near(DN_GET(world, leaves[1], dn_velocity)->y, 0, 0);
    assert_near(DN_GET(world, leaves[2], dn_velocity)->y, 0, 0);
    assert_logged_once("max_fall or max_slope is zero");
    dn_app_destroy(app);
}

TEST(a_tween_to_zero_ends_there_and_is_explained_even_in_a_crowd) {
    open_scene();
    DN_SPAWN_MANY(world, 1000, NULL, DN_DEFAULT(dn_sprite));
    dn_entity coin = DN_SPAWN(world, DN_VALUE(dn_sprite, {.size = {8, 8}, .visible = true}));

    DN_TWEEN(world, coin, dn_sprite, .field = "size", .to = dn_tween_vec2(0, 0), .seconds = 0.05f);
    rig_frames(app, 20);

    assert_true(DN_GET(world, coin, dn_sprite)->size.x == 0);
    assert_logged_once("draws nothing");
    dn_app_destroy(app);
}

TEST(a_zero_in_a_prefab_is_the_default_unless_it_says_otherwise) {
    dn_id rock = write_rock("\"collider\": {\"layers\": 0}, \"sprite\": {\"size\": [0, 0]}");
    open_scene();
    dn_entity plain = dn_prefab_spawn(world, rock, (dn_vec2){0, 0});
    dn_override exact = {"collider.keeps_zeros", .text = "true"};

    assert_int_equal(layers_of(plain), 1);
    assert_true(DN_GET(world, plain, dn_sprite)->size.x == DN_SOURCE_SIZE.x);
    assert_int_equal(layers_of(dn_prefab_spawn_overriding(world, rock, (dn_vec2){0, 0}, &exact, 1)),
                     0);
    dn_app_destroy(app);
}

TEST(an_edit_to_a_prefab_reaches_fields_that_took_their_defaults) {
    dn_id rock = write_rock("\"collider\": {\"layers\": 0}, \"sprite\": {}");
    open_scene();
    dn_entity entity = dn_prefab_spawn(world, rock, (dn_vec2){0, 0});

    write_rock("\"collider\": {\"layers\": 4}");
    dn_resources_reload(dn_app_resources(app));
    rig_frames(app, 1);

    assert_int_equal(layers_of(entity), 4);
    assert_false(DN_HAS(world, entity, dn_sprite));
    dn_app_destroy(app);
}

TEST(a_save_keeps_a_zero) {
    open_scene();
    dn_entity ghost = DN_SPAWN(world, DN_VALUE(dn_collider, {.radius = 4, .keeps_zeros = true}));

    rig_run(app, "save one");
    DN_MUT(world, ghost, dn_collider)->layers = 2;
    rig_run(app, "load one");
    world = dn_app_scene(app, 0)->world;

    assert_int_equal(layers_of(ghost), 0);
    dn_app_destroy(app);
}

TEST(a_zero_in_a_save_of_version_1_is_the_default) {
    size_t size;
    void *old = dn_file_read(PROJECT_DIR "/tests/compat/1.0/user/old.save", &size);
    test_write_bytes("user/old.save", old, size);
    dn_free(old);

    open_scene();
    rig_run(app, "load old");
    assert_logged("no such file"); /* its game's assets */
    world = dn_app_scene(app, 0)->world;

    assert_true(DN_COUNT(world, DN_READ(dn_sprite)) > 0);
    for (dn_iter it = DN_QUERY(world, DN_READ(dn_sprite)); dn_iter_each(&it);) {
        assert_true(DN_ITEM(&it, dn_sprite)->size.x == DN_SOURCE_SIZE.x);
    }

    assert_true(DN_COUNT(world, DN_READ(dn_mover)) > 0);
    for (dn_iter it = DN_QUERY(world, DN_READ(dn_mover)); dn_iter_each(&it);) {
        assert_true(DN_ITEM(&it, dn_mover)->max_fall == DN_NO_LIMIT);
    }

    dn_app_destroy(app);
}

TEST(the_pictures_own_size_is_written_and_read_as_auto) {
    dn_sprite sprite = dn_sprite_of(0);
    dn_field source;
    assert_true(dn_type_find_field(DN_TYPE(dn_sprite), "source", &source));

    char *text = dn_assigned_text(&source, &sprite.source);
    assert_memory_equal(&sprite.source, &DN_WHOLE_TEXTURE, sizeof sprite.source);
    assert_string_equal(text, "[0.0, 0.0, \"auto\", \"auto\"]");
    dn_free(text);

    sprite.size = (dn_vec2){3, 4};
    assert_true(dn_assign_pair(DN_TYPE(dn_sprite), &sprite, "size=[\"auto\", \"auto\"]"));
    assert_memory_equal(&sprite.size, &DN_SOURCE_SIZE, sizeof sprite.size);
    assert_false(dn_assign_pair(DN_TYPE(dn_sprite), &sprite, "depth=auto"));
}
