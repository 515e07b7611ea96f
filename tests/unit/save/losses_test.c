/* A save loses nothing in silence: it is refused, or the load names what it drops. */
#include "unit/save/game.h"

#include "core/array.h"
#include "core/values.h"
#include "save/writer.h"

typedef struct Cargo {
    int crates, barrels;
} Cargo;

typedef Cargo Partial, Declared;
DN_TYPE_DEFINE(Cargo, DN_FIELDS(DN_FIELD(Cargo, crates), DN_FIELD(Cargo, barrels)));
DN_TYPE_DEFINE(Partial, DN_FIELDS(DN_FIELD(Cargo, crates)));
DN_TYPE_DEFINE(Declared, DN_FIELDS(DN_FIELD(Cargo, crates)), DN_DEFAULTS(Cargo, {.barrels = 4}),
               DN_UNSAVED(DN_MEMBER(Cargo, barrels)));

static void open_harbour(const dn_type *args, const dn_type *state) {
    static dn_scene_desc harbour;

    harbour = (dn_scene_desc){.name = "harbour", .args = args, .state = state};
    app = RIG_TRY(&(dn_app_desc){.scenes = {&harbour}}, "--user-dir", test_path("user"));
}

static void assert_refused(void) {
    assert_false(dn_scene_save(top(), "one"));
    assert_error("Partial has a member at offset 4");
    assert_logged("Partial has a member at offset 4");
    assert_false(dn_save_exists(top(), "one"));
    dn_app_destroy(app);
}

TEST(a_member_that_is_left_out_stops_a_save_wherever_its_type_is_used) {
    DN_SPAWN(open_game(DN_TYPE(Partial), NULL), DN_DEFAULT(Partial));
    assert_refused();

    dn_singleton_set(open_game(DN_TYPE(Partial), NULL), DN_DEFAULT(Partial));
    assert_refused();

    open_harbour(DN_TYPE(Partial), NULL);
    assert_refused();

    open_harbour(NULL, DN_TYPE(Partial));
    assert_refused();
}

TEST(an_unsaved_member_comes_back_as_its_default_without_a_word) {
    dn_entity ship = DN_SPAWN(open_game(DN_TYPE(Declared), NULL), DN_VALUE(Declared, {1, 2}));
    const Cargo *loaded = DN_GET(carry_over(DN_TYPE(Declared), NULL), ship, Declared);

    assert_true(loaded->crates == 1 && loaded->barrels == 4);
    assert_int_equal(test_count_logged(""), 0);
    dn_app_destroy(app);
}

TEST(a_state_and_arguments_that_a_scene_has_lost_are_named) {
    open_harbour(DN_TYPE(Declared), DN_TYPE(Cargo));
    assert_true(dn_scene_save(top(), "one"));
    dn_app_destroy(app);

    open_harbour(NULL, NULL);
    assert_true(dn_scene_load(top(), "one"));
    assert_logged_once("the scene has no arguments, so the saved Declared is dropped");
    assert_logged_once("the scene has no state, so the saved Cargo is dropped");
    dn_app_destroy(app);
}

/* Saves two entities that have `before`, and loads them as a component of the same name. */
static const void *reload_as(dn_value before, const dn_type *after) {
    static dn_type renamed;
    dn_registry *world = open_game(before.type, NULL);
    dn_entity entity = dn_spawn(world, &before, 1);

    dn_clone(world, entity);
    renamed = *after;
    renamed.name = before.type->name;
    return dn_get(carry_over(&renamed, NULL), entity, &renamed);
}

typedef struct Fleet {
    Cargo holds[30];
    Cargo spare;
} Fleet;
DN_TYPE_DEFINE(Fleet, DN_FIELDS(DN_STRUCT_FIELD(Fleet, holds, Cargo),
                                DN_STRUCT_FIELD(Fleet, spare, Cargo)));

typedef struct Flotilla {
    Declared holds[10];
} Flotilla;
DN_TYPE_DEFINE(Flotilla, DN_FIELDS(DN_STRUCT_FIELD(Flotilla, holds, Declared)));

TEST(one_warning_covers_every_entity_item_and_part_of_a_field) {
    reload_as(DN_DEFAULT(Fleet), DN_TYPE(Flotilla));

    assert_logged_once("Fleet.holds.barrels: there is no such field");
    assert_logged_once("Fleet.holds: the field has fewer items");
    assert_logged_once("Fleet.spare: there is no such field");
    assert_int_equal(test_count_logged(""), 3);
    dn_app_destroy(app);
}

typedef struct Exact {
    double share;
    int64_t count;
    float steps;
} Exact;
DN_TYPE_DEFINE(Exact,
               DN_FIELDS(DN_FIELD(Exact, share), DN_FIELD(Exact, count), DN_FIELD(Exact, steps)));

typedef struct Rough {
    float share, count;
    int8_t steps;
} Rough;
DN_TYPE_DEFINE(Rough,
               DN_FIELDS(DN_FIELD(Rough, share), DN_FIELD(Rough, count), DN_FIELD(Rough, steps)));

TEST(a_narrower_number_is_named_only_if_a_value_changes) {
    const Rough *loaded = reload_as(DN_VALUE(Exact, {0.25, -(1 << 24), -3}), DN_TYPE(Rough));

    assert_true(loaded->share == 0.25f && loaded->count == -(1 << 24) && loaded->steps == -3);
    assert_int_equal(test_count_logged(""), 0);
    dn_app_destroy(app);

    reload_as(DN_VALUE(Exact, {0.1, (1 << 24) + 1, 0.5f}), DN_TYPE(Rough));
    assert_int_equal(test_count_logged("a saved number is rounded"), 3);
    dn_app_destroy(app);
}

typedef struct Merged {
    int crates;
} Merged;
DN_TYPE_DEFINE(Merged, DN_FIELDS(DN_FIELD(Merged, crates, .former_name = "barrels")));

TEST(a_former_name_does_not_overwrite_the_present_one) {
    const Merged *loaded = reload_as(DN_VALUE(Cargo, {1, 2}), DN_TYPE(Merged));

    assert_int_equal(loaded->crates, 1);
    assert_logged_once("Cargo.barrels");
    dn_app_destroy(app);
}

typedef Cargo Freight;
DN_TYPE_DEFINE(Freight, DN_FIELDS(DN_FIELD(Cargo, crates), DN_FIELD(Cargo, barrels)),
               .former_name = "Declared");

TEST(two_singletons_that_have_become_one_are_named) {
    dn_registry *world = open_game(DN_TYPE(Freight), DN_TYPE(Declared));

    dn_singleton_set(world, DN_DEFAULT(Freight));
    dn_singleton_set(world, DN_DEFAULT(Declared));
    carry_over(DN_TYPE(Freight), NULL);

    assert_logged_once("two saved singletons are both a Freight");
    dn_app_destroy(app);
}

typedef struct Barge {
    Cargo hold;
    int crew[2];
} Barge;
DN_TYPE_DEFINE(Barge, DN_FIELDS(DN_FIELD(Barge, hold.crates), DN_FIELD(Barge, hold.barrels),
                                DN_FIELD(Barge, crew[0]), DN_FIELD(Barge, crew[1])));

TEST(a_field_that_is_named_by_a_path_comes_back) {
    Barge barge = {{1, 2}, {3, 4}};

    assert_memory_equal(reload_as(DN_VALUE(Barge, barge), DN_TYPE(Barge)), &barge, sizeof barge);
    assert_int_equal(test_count_logged(""), 0);
    dn_app_destroy(app);
}

typedef struct Sack {
    dn_id items[2];
} Sack;

typedef Sack Numbers, Names;
DN_TYPE_DEFINE(Numbers, DN_FIELDS(DN_ARRAY_FIELD(Sack, items)));
DN_TYPE_DEFINE(Names, DN_FIELDS(DN_ID_FIELD(Sack, items)));

TEST(ids_that_are_described_as_numbers_are_written_with_their_names) {
    dn_writer writer = {0};
    dn_value *values = NULL;

    dn_values_add(&values, DN_VALUE(Numbers, {{7, dn_id_of("sextant")}}));
    dn_write_values(&writer, values);
    uint8_t *file = dn_writer_finish(&writer, 0);

    /* After two versions come a count of names, and the first with its length. */
    assert_memory_equal(file + 8, "\1\0\0\0\7\0\0\0sextant", 16);
    arrfree(file);
    dn_values_free(values);
}

TEST(ids_survive_a_change_of_macro_either_way) {
    Sack sack = {{dn_id_of("sextant"), UINT64_MAX}};

    assert_memory_equal(reload_as(DN_VALUE(Numbers, sack), DN_TYPE(Names)), &sack, sizeof sack);
    dn_app_destroy(app);

    assert_memory_equal(reload_as(DN_VALUE(Names, sack), DN_TYPE(Numbers)), &sack, sizeof sack);
    assert_int_equal(test_count_logged(""), 0);
    dn_app_destroy(app);
}

typedef struct Sails {
    uint8_t sets[4];
} Sails;

static const char *const settings[] = {"furled", "reefed", "full", NULL};
DN_TYPE_DEFINE(Sails, DN_FIELDS(DN_ENUM_FIELD(Sails, sets, settings)));

TEST(an_array_of_enums_comes_back_also_as_version_1_0_described_it) {
    static const dn_field lump[] = {{"sets", 0, 4, 0, DN_KIND_ENUM, .names = settings}, {0}};
    static const dn_type old = {.name = "Sails", .size = 4, .align = 4, .fields = lump};
    Sails sails = {{2, 0, 1, 2}};

    assert_memory_equal(reload_as(DN_VALUE(Sails, sails), DN_TYPE(Sails)), &sails, sizeof sails);
    dn_app_destroy(app);

    assert_memory_equal(reload_as((dn_value){&old, &sails}, DN_TYPE(Sails)), &sails, sizeof sails);
    assert_int_equal(test_count_logged(""), 0);
    dn_app_destroy(app);
}
