/* A game's version, and its hook for saves that an earlier one made. */
#include "unit/app/rig.h"

#include "app/app_state.h"
#include "data/file.h"

/* Version 1 of the game. */
typedef struct Lives {
    int hearts;
    char mood[8];
    float luck;
} Lives;
DN_TYPE_DEFINE(Lives,
               DN_FIELDS(DN_FIELD(Lives, hearts), DN_FIELD(Lives, mood), DN_FIELD(Lives, luck)));

typedef struct Shield {
    int strength;
} Shield;
DN_TYPE_DEFINE(Shield, DN_FIELDS(DN_FIELD(Shield, strength)));

typedef struct Purse {
    int gold, silver;
} Purse;
DN_TYPE_DEFINE(Purse, DN_FIELDS(DN_FIELD(Purse, gold), DN_FIELD(Purse, silver)));

/* Version 2: hearts and shields have become points, a mood is a flag, and luck is simply gone. */
typedef struct Health {
    int points;
    bool mood;
} Health;
DN_TYPE_DEFINE(Health, DN_FIELDS(DN_FIELD(Health, points), DN_FIELD(Health, mood)),
               .former_name = "Lives");

typedef struct Bank {
    int pence;
} Bank;
DN_TYPE_DEFINE(Bank, DN_FIELDS(DN_FIELD(Bank, pence)));

typedef Lives OldLives;
DN_TYPE_DEFINE(OldLives, DN_FIELDS(DN_FIELD(Lives, hearts), DN_FIELD(Lives, mood)));

static dn_app *app;
static bool gives_up;

static dn_scene *top(void) {
    return dn_app_scene(app, 0);
}

static void migrate_scene(const dn_migration *old) {
    dn_entity owner;

    for (size_t i = 0; i < dn_migration_count(old, "Lives"); i++) {
        OldLives was;

        assert_true(dn_migration_read(old, "Lives", i, DN_TYPE(OldLives), &was, &owner));
        DN_SET(old->world, owner, Health, {20 * was.hearts, was.mood[0] == 'g'});
    }

    for (size_t i = 0; i < dn_migration_count(old, "Shield"); i++) {
        Shield shield;

        assert_true(dn_migration_read(old, "Shield", i, DN_TYPE(Shield), &shield, &owner));
        DN_MUT(old->world, owner, Health)->points += shield.strength;
    }
}

static bool migrate(const dn_migration *old) {
    Purse purse;
    dn_entity owner = {1, 1};

    rig_note("%s%d", old->scene ? old->scene->name : "app", old->version);
    assert_ptr_equal(old->user, &gives_up);

    if (old->scene) {
        migrate_scene(old);
        return !gives_up || dn_fail("the hero is lost");
    }

    assert_true(dn_migration_read(old, "Purse", 0, DN_TYPE(Purse), &purse, &owner));
    assert_int_equal(owner.generation, 0);
    ((Bank *)old->state)->pence = 100 * purse.gold + purse.silver;
    return true;
}

static void note_loaded(dn_scene *scene) {
    rig_note("loaded%d",
             DN_GET(scene->world, dn_find_entity(scene->world, "hero"), Health)->points);
}

static const dn_scene_desc room = {.name = "room"};
static const dn_scene_desc new_room = {.name = "room", .loaded = note_loaded};

static void start(int version) {
    const dn_app_desc first = {.scenes = {&room},
                               .components = {DN_TYPE(Lives), DN_TYPE(Shield)},
                               .state = DN_TYPE(Purse),
                               .version = 1};
    const dn_app_desc later = {.scenes = {&new_room},
                               .user = &gives_up,
                               .components = {DN_TYPE(Health)},
                               .state = DN_TYPE(Bank),
                               .version = version,
                               .migrate = migrate};

    gives_up = false;
    app = RIG_TRY(version == 1 ? &first : &later, "--user-dir", test_path("user"));
}

static void restart(int version) {
    dn_app_destroy(app);
    start(version);
}

static void add_hero(int hearts) {
    dn_registry *world = top()->world;

    dn_destroy(world, dn_spawn(world, NULL, 0));
    dn_set_name(world, DN_SPAWN(world, DN_VALUE(Lives, {hearts, "glad", 1}), DN_VALUE(Shield, {7})),
                "hero");
    dn_set_name(world, DN_SPAWN(world, DN_VALUE(Lives, {1, "sad", 1})), "page");
}

static Health health_of(const char *name) {
    return *DN_GET(top()->world, dn_find_entity(top()->world, name), Health);
}

static void save_version_1(void) {
    start(1);
    add_hero(3);
    *(Purse *)dn_app_state(app) = (Purse){4, 50};
    rig_run(app, "save one");
}

TEST(a_migration_reads_removed_and_retyped_fields_and_removed_components) {
    save_version_1();
    restart(2);
    rig_run(app, "load one");

    assert_notes("app1 room1 loaded67");
    assert_int_equal(((Bank *)dn_app_state(app))->pence, 450);
    assert_true(health_of("hero").mood);
    assert_false(health_of("page").mood);
    assert_int_equal(health_of("page").points, 20);

    assert_logged_once("Lives.luck: there is no such field");
    assert_int_equal(test_count_logged("one.save"), 1);
    dn_app_destroy(app);
}

typedef struct Ware {
    int count, price, weight;
} Ware;
DN_TYPE_DEFINE(Ware,
               DN_FIELDS(DN_FIELD(Ware, count), DN_FIELD(Ware, price), DN_FIELD(Ware, weight)));

typedef Ware Counted, Priced;
DN_TYPE_DEFINE(Counted, DN_FIELDS(DN_FIELD(Ware, count)),
               DN_UNSAVED(DN_MEMBER(Ware, price), DN_MEMBER(Ware, weight)));
DN_TYPE_DEFINE(Priced, DN_FIELDS(DN_FIELD(Ware, price)));

typedef struct Bag {
    DN_LIST(Ware) wares;
} Bag, NewBag, OldPrices;
DN_TYPE_DEFINE(Bag, DN_FIELDS(DN_STRUCT_LIST_FIELD(Bag, wares, Ware)));
DN_TYPE_DEFINE(NewBag, DN_FIELDS(DN_STRUCT_LIST_FIELD(Bag, wares, Counted)));
DN_TYPE_DEFINE(OldPrices, DN_FIELDS(DN_STRUCT_LIST_FIELD(Bag, wares, Priced)));

static bool note_price(const dn_migration *old) {
    OldPrices was;

    if (!old->scene && dn_migration_read(old, "Bag", 0, DN_TYPE(OldPrices), &was, NULL)) {
        rig_note("price%d", DN_LIST_GET(old->world, was.wares, 0)->price);
    }

    return true;
}

TEST(only_the_fields_of_items_that_neither_the_load_nor_the_migration_reads_are_warned_of) {
    const dn_app_desc first = {.scenes = {&room}, .state = DN_TYPE(Bag)};
    const dn_app_desc later = {
        .scenes = {&room}, .state = DN_TYPE(NewBag), .version = 1, .migrate = note_price};

    app = RIG_TRY(&first, "--user-dir", test_path("user"));
    DN_LIST_APPEND(dn_app_pool(app), ((Bag *)dn_app_state(app))->wares, {2, 30, 400});
    rig_run(app, "save one");
    dn_app_destroy(app);

    app = RIG_TRY(&later, "--user-dir", test_path("user"));
    rig_run(app, "load one");
    assert_notes("price30");
    assert_int_equal(DN_LIST_GET(dn_app_pool(app), ((Bag *)dn_app_state(app))->wares, 0)->count, 2);
    assert_logged_once("Bag.wares.item.weight: there is no such field");
    assert_int_equal(test_count_logged("one.save"), 1);
    dn_app_destroy(app);
}

static bool open_account(const dn_migration *old) {
    rig_note("%s%d:%zu", old->scene ? "room" : "app", old->version,
             dn_migration_count(old, "Purse"));

    if (!old->scene && old->state) {
        ((Bank *)old->state)->pence = 5;
    }

    return true;
}

static void load_across(const dn_type *old_state, const dn_type *new_state, bool of_game) {
    const dn_app_desc first = {.scenes = {&room}, .state = old_state, .version = 1};
    const dn_app_desc later = {
        .scenes = {&room}, .state = new_state, .version = 2, .migrate = open_account};

    app = RIG_TRY(&first, "--user-dir", test_path("user"));
    assert_true(of_game ? dn_game_save(top(), "one") : dn_scene_save(top(), "one"));
    dn_app_destroy(app);

    app = RIG_TRY(&later, "--user-dir", test_path("user"));
    rig_run(app, "load one");
}

TEST(the_apps_state_is_migrated_if_either_version_has_one) {
    for (int of_game = 0; of_game < 2; of_game++) {
        load_across(NULL, DN_TYPE(Bank), of_game);
        assert_notes("app1:0 room1:0");
        assert_int_equal(((Bank *)dn_app_state(app))->pence, 5);
        dn_app_destroy(app);

        load_across(DN_TYPE(Purse), NULL, of_game);
        assert_notes("app1:1 room1:0");
        dn_app_destroy(app);

        load_across(NULL, NULL, of_game);
        assert_notes("room1:0");
        dn_app_destroy(app);
    }
}

TEST(a_save_of_the_same_version_is_not_migrated) {
    save_version_1();
    restart(2);
    rig_run(app, "load one");
    rig_run(app, "save one");
    rig_take_notes();

    rig_run(app, "load one");
    assert_notes("loaded67");
    dn_app_destroy(app);
}

TEST(a_kept_scene_is_migrated_from_its_own_version_when_it_is_resumed) {
    start(1);
    add_hero(5);
    assert_true(dn_scene_keep(top(), "cellar"));
    rig_run(app, "replace room");
    add_hero(3);
    rig_run(app, "save one");

    restart(2);
    rig_run(app, "load one");
    rig_run(app, "save one");
    rig_run(app, "load one");
    rig_take_notes();

    rig_run(app, "replace room @cellar");
    assert_notes("room1 loaded107");
    dn_app_destroy(app);
}

TEST(a_migration_that_fails_leaves_the_game_as_it_was) {
    save_version_1();
    restart(2);
    gives_up = true;
    rig_run(app, "load one");

    assert_logged("one.save: cannot be migrated from version 1: the hero is lost");
    assert_false(top()->from_save);
    assert_int_equal(((Bank *)dn_app_state(app))->pence, 0);
    dn_app_destroy(app);
}

TEST(a_save_of_a_newer_game_is_refused_and_listed_as_such) {
    start(3);
    rig_run(app, "save one");
    restart(2);

    assert_false(dn_game_load(top(), "one"));
    assert_logged("one.save: was saved by a newer version of the game (3; this is version 2)");

    dn_save_list *list = dn_save_list_create(top(), NULL);
    assert_true(list->items[0].too_new && !list->items[0].damaged);
    assert_int_equal(list->items[0].version, 3);
    dn_save_list_destroy(list);
    dn_app_destroy(app);
}

static void note_transforms(dn_registry *world, const dn_migration *old) {
    dn_transform was;
    dn_entity owner;
    size_t count = dn_migration_count(old, "dn_transform");

    assert_true(dn_migration_read(old, "dn_transform", 0, DN_TYPE(dn_transform), &was, &owner));
    assert_vec2(DN_GET(world, owner, dn_transform)->position, was.position.x, was.position.y);
    assert_false(dn_migration_read(old, "dn_transform", count, DN_TYPE(dn_transform), &was, NULL));
    assert_logged("so none has the index");
    rig_note("format%d", old->format);
}

static const dn_module migrating = {.migrate = note_transforms};

TEST(modules_migrate_a_save_of_format_1_and_no_other) {
    const dn_scene_desc empty = {.name = "empty"};
    size_t size = 0;
    uint8_t *bytes = dn_file_read(PROJECT_DIR "/tests/fuzz/inputs/save/valid-family.save", &size);

    assert_int_equal(bytes[8], 1);
    test_write_bytes("user/old.save", bytes, size);
    dn_free(bytes);

    app = RIG_TRY(&(dn_app_desc){.scenes = {&empty}}, "--user-dir", test_path("user"));
    app->catalog.modules = (const dn_module *const[]){&migrating, NULL};
    rig_run(app, "load old");
    rig_run(app, "save new");
    rig_run(app, "load new");

    assert_notes("format1");
    assert_logged("sheet.png: no such file");
    dn_app_destroy(app);
}
