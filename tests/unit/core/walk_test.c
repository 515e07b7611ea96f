#include "support/test.h"

#include "core/array.h"
#include "core/field_path.h"
#include "core/type_hash.h"
#include "core/walk.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct Gun {
    uint8_t ammo;
    dn_vec2 aim;
} Gun;

DN_TYPE_DEFINE(Gun, DN_FIELDS(DN_FIELD(Gun, ammo, .former_name = "shots"),
                              DN_FIELD(Gun, aim, .min = -1, .max = 1)));

typedef struct Ship {
    char name[8];
    Gun guns[2];
    dn_color paint;
    struct {
        float hp;
    } hull;
    int cache;
} Ship;

DN_TYPE_DEFINE(Ship, DN_FIELDS(DN_FIELD(Ship, name), DN_STRUCT_FIELD(Ship, guns, Gun),
                               DN_FIELD(Ship, paint), DN_FIELD(Ship, hull.hp)));

typedef struct trail {
    const char *skip, *stop;
    char text[512];
} trail;

static dn_walk_step note_visit(const dn_visit *visit, void *user) {
    trail *seen = user;
    char *path = dn_visit_path(visit);
    size_t length = strlen(seen->text);
    dn_walk_step step = DN_WALK_INTO;

    snprintf(seen->text + length, sizeof seen->text - length, "%s@%zu ", path, visit->offset);
    if (seen->skip && strcmp(path, seen->skip) == 0) {
        step = DN_WALK_OVER;
    } else if (seen->stop && strcmp(path, seen->stop) == 0) {
        step = DN_WALK_STOP;
    }

    dn_free(path);
    return step;
}

TEST(the_walk_visits_each_field_before_its_children) {
    trail seen = {0};

    assert_true(dn_walk(dn_field_of_type(DN_TYPE(Gun)), note_visit, &seen));
    assert_string_equal(seen.text, "@0 ammo@0 aim@4 aim.x@4 aim.y@8 ");
}

TEST(a_visitor_can_pass_over_children_and_stop_the_walk) {
    trail seen = {.skip = "guns[0]", .stop = "guns[1].aim.x"};

    assert_false(dn_walk(dn_field_of_type(DN_TYPE(Ship)), note_visit, &seen));
    assert_string_equal(seen.text, "@0 name@0 guns@8 guns[0]@8 guns[1]@20 guns[1].ammo@20 "
                                   "guns[1].aim@24 guns[1].aim.x@24 ");
}

static dn_walk_step find_again(const dn_visit *visit, void *count) {
    char *path = dn_visit_path(visit);
    dn_field found;

    if (visit->parent) {
        assert_true(dn_field_find(DN_TYPE(Ship), path, DN_FIND_STRICT, &found));
        assert_int_equal(found.offset, visit->offset);
        assert_int_equal(dn_field_size(&found), dn_field_size(&visit->field));
        ++*(int *)count;
    }

    dn_free(path);
    return DN_WALK_INTO;
}

TEST(each_path_that_the_walk_gives_leads_back_to_its_field) {
    int count = 0;

    dn_walk(dn_field_of_type(DN_TYPE(Ship)), find_again, &count);
    assert_int_equal(count, 1 + (1 + 2 * 5) + 5 + 1);
}

TEST(the_numbers_of_a_vector_have_its_range) {
    dn_field y;

    assert_true(dn_type_find_field(DN_TYPE(Ship), "guns[1].aim.y", &y));
    assert_true(dn_field_check_range(&y, -1));
    assert_false(dn_field_check_range(&y, 1.5));
}

TEST(the_rule_decides_which_paths_lead_somewhere) {
    const dn_search_outcome found = DN_SEARCH_FOUND;
    const dn_search_outcome no_field = DN_SEARCH_NO_FIELD;
    const dn_search_outcome no_item = DN_SEARCH_NO_ITEM;
    const dn_search_outcome other_shape = DN_SEARCH_OTHER_SHAPE;
    const struct {
        const char *path;
        dn_search_outcome strict, loose, to_leaf;
    } cases[] = {
        {"guns[1].shots", found, found, found},
        {"guns.ammo", no_item, found, found},
        {"name[0]", no_item, found, found},
        {"name[1]", no_item, no_item, no_item},
        {"guns[2].ammo", no_item, no_item, no_item},
        {"guns[].ammo", no_item, no_item, no_item},
        {"guns[-1].ammo", no_item, no_item, no_item},
        {"guns[1", no_item, no_item, no_item},
        {"guns[1]ammo", no_item, no_item, no_item},
        {"guns[99999999999999999999999]", no_item, no_item, no_item},
        {"guns", found, found, other_shape},
        {"paint.r", found, found, other_shape},
        {"name.first", no_field, no_field, other_shape},
        {"hull", no_field, no_field, no_field},
        {"guns[0].", no_field, no_field, no_field},
        {"", no_field, no_field, no_field},
    };

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        const dn_type *ship = DN_TYPE(Ship);
        const char *path = cases[i].path;

        assert_int_equal(dn_field_try_find(ship, path, DN_FIND_STRICT).outcome, cases[i].strict);
        assert_int_equal(dn_field_try_find(ship, path, DN_FIND_LOOSE).outcome, cases[i].loose);
        assert_int_equal(dn_field_try_find(ship, path, DN_FIND_LEAF).outcome, cases[i].to_leaf);
    }
}

TEST(a_bad_path_says_where_it_goes_wrong) {
    dn_field field;

    assert_false(dn_type_find_field(DN_TYPE(Ship), "guns[1].amo.x", &field));
    assert_error("Ship: unknown field \"amo\" (the nearest is \"ammo\")");
    assert_false(dn_type_find_field(DN_TYPE(Ship), "guns[2]", &field));
    assert_error("Ship: expected an index from [0] to [1] after guns");
}

TEST(only_described_bytes_are_compared_and_copied) {
    dn_field whole = dn_field_of_type(DN_TYPE(Ship));
    Ship first = {.name = "Tern", .guns[1].ammo = 4, .hull.hp = NAN, .cache = 1};
    Ship second;

    memset(&second, 0x55, sizeof second);
    dn_copy_fields(DN_TYPE(Ship), &second, &first);
    assert_int_equal(second.cache, 0x55555555);
    assert_int_equal(((uint8_t *)&second.guns[1])[1], 0x55);

    second.name[6] = 'x';
    assert_true(dn_field_equal(&whole, &first, &second));

    second.guns[1].aim.y = -0.0f;
    assert_false(dn_field_equal(&whole, &first, &second));
}

static bool note_span(const dn_field_span *span, void *user) {
    trail *seen = user;
    size_t length = strlen(seen->text);

    snprintf(seen->text + length, sizeof seen->text - length, "%s@%zu+%zu ", span->field->name,
             span->offset, span->size);
    return true;
}

TEST(spans_pass_over_padding_and_part_floats_from_bytes) {
    trail seen = {0};

    assert_true(dn_walk_spans(DN_TYPE(Ship)->fields, note_span, &seen));
    assert_string_equal(seen.text,
                        "name@0+8 ammo@8+1 aim@12+8 ammo@20+1 aim@24+8 paint@32+4 hull.hp@36+4 ");
}

typedef struct Byte {
    uint8_t value;
} Byte;

DN_TYPE_DEFINE(Byte, DN_FIELDS(DN_FIELD(Byte, value)));

typedef struct Packed {
    uint8_t a, b[3];
    Byte inner;
    uint8_t c[3];
} Packed;

DN_TYPE_DEFINE(Packed, DN_FIELDS(DN_FIELD(Packed, a), DN_ARRAY_FIELD(Packed, b),
                                 DN_STRUCT_FIELD(Packed, inner, Byte), DN_ARRAY_FIELD(Packed, c)));

TEST(a_hash_joins_neighbours_into_words_but_not_across_structs) {
    const uint64_t words[] = {0x04030201, 5, 6, 7, 8};
    uint64_t expected = 0;
    uint64_t hash = 0;

    for (size_t i = 0; i < DN_COUNT_OF(words); i++) {
        expected = dn_hash_word(expected, words[i]);
    }

    assert_true(dn_type_hash(DN_TYPE(Packed), &(Packed){1, {2, 3, 4}, {5}, {6, 7, 8}}, &hash));
    assert_int_equal(hash, expected);
}

/* One struct, as it is laid out where a long and a size_t have four bytes, and eight. */
#define LEDGER(T, Long, Size)                                                           \
    typedef struct T {                                                                  \
        int turn;                                                                       \
        Long debt;                                                                      \
        dn_color ink;                                                                   \
        dn_id owner;                                                                    \
        Size counts[3];                                                                 \
        float rate;                                                                     \
        double total;                                                                   \
    } T;                                                                                \
    DN_TYPE_DEFINE(T, DN_FIELDS(DN_FIELD(T, turn), DN_FIELD(T, debt), DN_FIELD(T, ink), \
                                DN_ID_FIELD(T, owner), DN_ARRAY_FIELD(T, counts),       \
                                DN_FIELD(T, rate), DN_FIELD(T, total)))

LEDGER(Narrow, int32_t, uint32_t);
LEDGER(Wide, int64_t, uint64_t);

static uint64_t hash_of(const dn_type *type, const void *value) {
    uint64_t hash = 0;

    assert_true(dn_type_hash(type, value, &hash));
    return hash;
}

TEST(a_hash_does_not_depend_on_the_size_of_long_or_size_t) {
    Narrow narrow = {3, -70000, {1, 2, 3, 4}, 99, {5, 0, 4000000000}, 0.5f, 8};
    Wide wide = {3, -70000, {1, 2, 3, 4}, 99, {5, 0, 4000000000}, 0.5f, 8};

    assert_int_equal(hash_of(DN_TYPE(Narrow), &narrow), hash_of(DN_TYPE(Wide), &wide));
    wide.debt += INT64_C(1) << 32;
    assert_int_not_equal(hash_of(DN_TYPE(Narrow), &narrow), hash_of(DN_TYPE(Wide), &wide));
}

typedef struct Reals {
    dn_rect box;
    float lone;
    double wide;
    uint32_t mask;
} Reals;

DN_TYPE_DEFINE(Reals, DN_FIELDS(DN_FIELD(Reals, box), DN_FIELD(Reals, lone), DN_FIELD(Reals, wide),
                                DN_FIELD(Reals, mask)));

static void assert_alike(Reals a, Reals b, bool is_alike) {
    dn_field whole = dn_field_of_type(DN_TYPE(Reals));

    assert_int_equal(dn_field_equal(&whole, &a, &b), is_alike);
    assert_int_equal(hash_of(DN_TYPE(Reals), &a) == hash_of(DN_TYPE(Reals), &b), is_alike);
}

/* Zero over zero has its sign set on x86, and clear on Arm. */
TEST(all_nans_hash_and_compare_alike) {
    assert_alike((Reals){.box = {NAN, 1, 2, -NAN}}, (Reals){.box = {-NAN, 1, 2, nanf("7")}}, true);
    assert_alike((Reals){.lone = NAN, .wide = nan("7")}, (Reals){.lone = -NAN, .wide = -NAN}, true);

    assert_alike((Reals){.box = {NAN, 1, 0, 0}}, (Reals){.box = {NAN, 2, 0, 0}}, false);
    assert_alike((Reals){.lone = NAN}, (Reals){.lone = INFINITY}, false);
    assert_alike((Reals){.wide = NAN}, (Reals){.wide = INFINITY}, false);
    assert_alike((Reals){.wide = -INFINITY}, (Reals){.wide = INFINITY}, false);
    assert_alike((Reals){.mask = 0x7fc00000}, (Reals){.mask = 0xffc00000}, false);
}

static void assert_printed(dn_field field, const void *at, dn_spelling spelling, const char *want) {
    char *text = NULL;

    dn_field_print(&text, NULL, &field, at, spelling);
    assert_string_equal(text, want);
    arrfree(text);
}

TEST(a_value_prints_as_its_tree) {
    Ship ship = {"a, b", {{3, {0.5f, -1}}}, {255, 0, 16, 255}, {0.1f}, 9};

    assert_printed(dn_field_of_type(DN_TYPE(Ship)), &ship, DN_SPELL_SHORT,
                   "{name: \"a, b\", guns: [{ammo: 3, aim: [0.5, -1]}, {ammo: 0, aim: [0, 0]}], "
                   "paint: #ff0010ff, hull.hp: 0.1}");
}

TEST(the_exact_spelling_shows_what_the_short_one_hides) {
    dn_field real = {.size = sizeof(float), .kind = DN_KIND_FLOAT};
    dn_field entity = {.size = sizeof(dn_entity), .kind = DN_KIND_ENTITY};
    dn_field text = {.size = 3, .kind = DN_KIND_TEXT};

    assert_printed(real, &(float){0.1f}, DN_SPELL_EXACT, "0.100000001");
    assert_printed(entity, &(dn_entity){7, 2}, DN_SPELL_SHORT, "#7");
    assert_printed(entity, &(dn_entity){7, 2}, DN_SPELL_EXACT, "entity 7 (generation 2)");
    assert_printed(text, "unterminated", DN_SPELL_SHORT, "unt");
    assert_printed(text, "unterminated", DN_SPELL_EXACT, "\"unt\"");
}

TEST(each_kind_has_what_its_form_needs) {
    for (int kind = DN_KIND_BOOL; kind < DN_KIND_ROWS; kind++) {
        dn_field field = {.kind = (dn_field_kind)kind};
        const dn_kind *row = dn_kind_of(&field);

        assert_int_equal(row->spell != NULL, dn_field_is_leaf(&field) && row->form != DN_FORM_LIST);
        assert_int_equal(row->parse != NULL, row->form == DN_FORM_WORD);
        assert_int_equal(row->sizes != 0, dn_field_is_leaf(&field) && dn_field_is_solid(&field));
        assert_true(row->form != DN_FORM_VECTOR || (row->members && row->expected));
    }
}
