#include "support/test.h"

#include "data/assign.h"
#include "dunlin/data.h"

#include <math.h>
#include <string.h>

typedef struct Part {
    int8_t weight;
} Part;
DN_TYPE_DEFINE(Part, DN_FIELDS(DN_FIELD(Part, weight)));

static const char *const moods[] = {"calm", "cross", NULL};

typedef struct All {
    bool on;
    int64_t debt;
    uint64_t bits;
    float share;
    double exact;
    dn_vec2 place;
    dn_rect box;
    dn_color color;
    char name[6];
    dn_id picture;
    int mood;
    Part parts[2];
} All;
DN_TYPE_DEFINE(All, DN_FIELDS(DN_FIELD(All, on), DN_FIELD(All, debt), DN_FIELD(All, bits),
                              DN_FIELD(All, share, .max = 0.1), DN_FIELD(All, exact),
                              DN_FIELD(All, place, .former_name = "at"), DN_FIELD(All, box),
                              DN_FIELD(All, color), DN_FIELD(All, name),
                              DN_ASSET_FIELD(All, picture, "texture"),
                              DN_ENUM_FIELD(All, mood, moods), DN_STRUCT_FIELD(All, parts, Part)));

static bool load(const char *text, All *value) {
    return dn_data_load(test_write("a.json", text), DN_TYPE(All), value);
}

TEST(every_kind_of_field_is_read) {
    All all = {.place = {1, 2}, .debt = 5};

    assert_true(
        load("\xEF\xBB\xBF{\"on\": true, \"bits\": 3.0, \"exact\": 2, \"at\": {\"y\": 7},\r\n"
             "\"box\": [1, 2, 3, 4], \"color\": \"#10203040\", \"name\": \"äö\","
             "\"picture\": \"art\\\\a.png\", \"mood\": \"cross\", \"parts\": [{\"weight\": -8}]}",
             &all));

    assert_true(all.on && all.bits == 3 && all.exact == 2 && all.debt == 5 && all.box.h == 4);
    assert_vec2(all.place, 1, 7);
    assert_memory_equal(&all.color, "\x10\x20\x30\x40", 4);
    assert_string_equal(all.name, "äö");
    assert_int_equal(all.picture, dn_id_hash("art/a.png"));
    assert_true(all.mood == 1 && all.parts[0].weight == -8);
}

TEST(values_come_back_exactly) {
    static All saved = {.debt = INT64_MAX,
                        .bits = UINT64_MAX,
                        .share = 0.1f,
                        .exact = 0.1 + 0.2,
                        .place = {1e-30f, 16777215},
                        .color = {1, 2, 3, 4},
                        .name = "a\"\n",
                        .mood = 1,
                        .parts = {{1}, {-128}}};
    static All loaded;
    saved.picture = dn_asset("b.png");

    assert_true(dn_data_save(test_path("new/a.json"), DN_TYPE(All), &saved));
    assert_true(dn_data_load(test_path("new/a.json"), DN_TYPE(All), &loaded));
    assert_memory_equal(&saved, &loaded, sizeof saved);
}

TEST(a_failure_names_the_place_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"{\"debt\": 1, \"shaer\": 1}",
         "a.json: unknown field \"shaer\" (the nearest is \"share\")"},
        {"{\"debt\": 1, \"share\": 0.2}", "a.json: share: 0.2 is outside the range 0 to 0.1"},
        {"{\"debt\": 1.5}", "debt: expected a whole number, found 1.5"},
        {"{\"bits\": -1}", "bits: -1 is outside the range"},
        {"{\"on\": \"yes\"}", "on: expected true or false, found \"yes\""},
        {"{\"place\": [1]}", "place: expected [x, y], found an array of 1"},
        {"{\"color\": \"#12345\"}", "color: expected a colour"},
        {"{\"name\": \"Dunlin\"}", "name: is 6 bytes long; the most is 5"},
        {"{\"mood\": \"clam\"}", "mood: unknown value \"clam\" (the nearest is \"calm\")"},
        {"{\"mood\": \"CROSS\"}", "(the nearest is \"cross\")"},
        {"{\"parts\": [{}, {\"weight\": 128}]}",
         "parts[1].weight: 128 is outside the range -128 to 127"},
        {"{\"parts\": [{}, {}, {}]}", "parts: has 3 items; the most is 2"},
        {"{\"debt\": 1,\n\"debt\": 2}", "a.json:2:6: duplicate object key"},
        {"{\n// why\n}", "a.json:2:1: JSON does not allow comments"},
        {"[]", "a.json: expected an object"},
        {"", "a.json:1: the file is empty"},
    };

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        All all = {.debt = 9};

        assert_false(load(cases[i][0], &all));
        assert_error(cases[i][1]);
        assert_int_equal(all.debt, 9);
    }
}

typedef struct Stick {
    dn_vec2 tilt;
} Stick;
DN_TYPE_DEFINE(Stick, DN_FIELDS(DN_FIELD(Stick, tilt, .min = -1, .max = 1)));

TEST(a_vector_keeps_to_its_range_however_it_is_written) {
    static const char *const pairs[] = {"tilt=0,2", "tilt={\"y\": 2}", "tilt.y=2"};

    for (size_t i = 0; i < DN_COUNT_OF(pairs); i++) {
        assert_false(dn_assign_pair(DN_TYPE(Stick), &(Stick){0}, pairs[i]));
        assert_error("2 is outside the range -1 to 1");
    }
}

typedef struct Dial {
    int heat;
} Dial;
static const char *const heats[] = {"off", "low", "high", "ablaze", NULL};
DN_TYPE_DEFINE(Dial, DN_FIELDS(DN_ENUM_FIELD(Dial, heat, heats, .min = 1, .max = 2)));

TEST(an_enum_keeps_to_its_range) {
    Dial dial = {1};

    assert_true(dn_assign_pair(DN_TYPE(Dial), &dial, "heat=high"));
    assert_false(dn_assign_pair(DN_TYPE(Dial), &dial, "heat=off"));
    assert_false(
        dn_data_load(test_write("a.json", "{\"heat\": \"ablaze\"}"), DN_TYPE(Dial), &dial));
    assert_error("heat: \"ablaze\": 3 is outside the range 1 to 2");
    assert_int_equal(dial.heat, 2);
    assert_false(dn_data_save(test_path("b.json"), DN_TYPE(Dial), &(Dial){0}));
}

TEST(nesting_has_a_limit) {
    char text[259] = "";
    memset(text, '[', 129);
    memset(text + 129, ']', 129);

    assert_false(load(text, &(All){0}));
    assert_error("limit of 128");
}

TEST(a_value_that_json_cannot_hold_leaves_the_old_file) {
    const char *path = test_write("a.json", "old");

    assert_false(dn_data_save(path, DN_TYPE(All), &(All){.exact = NAN}));
    assert_error("a.json: exact: is not a finite number");
    assert_string_equal(test_read(path), "old");
}

TEST(a_value_that_a_load_would_refuse_leaves_the_old_file) {
    const char *path = test_write("a.json", "old");

    assert_false(dn_data_save(path, DN_TYPE(All), &(All){.share = 2}));
    assert_error("a.json: share: 2 is outside the range");
    assert_string_equal(test_read(path), "old");
}

typedef struct Score {
    int points, lives;
} Score;

typedef Score Half, Declared;
DN_TYPE_DEFINE(Half, DN_FIELDS(DN_FIELD(Score, points)));
DN_TYPE_DEFINE(Declared, DN_FIELDS(DN_FIELD(Score, points)), DN_UNSAVED(DN_MEMBER(Score, lives)));

TEST(a_member_is_left_out_of_a_file_only_if_it_is_declared_as_unsaved) {
    const char *path = test_write("a.json", "old");
    Score loaded = {0, 9};

    assert_false(dn_data_save(path, DN_TYPE(Half), &(Score){1, 2}));
    assert_error("a.json: Half has a member at offset 4");
    assert_string_equal(test_read(path), "old");

    assert_true(dn_data_save(path, DN_TYPE(Declared), &(Score){1, 2}));
    assert_true(dn_data_load(path, DN_TYPE(Declared), &loaded));
    assert_true(loaded.points == 1 && loaded.lives == 9);
}

typedef struct Bag {
    dn_id items[2];
    uint8_t tempers[2];
} Bag;
DN_TYPE_DEFINE(Bag, DN_FIELDS(DN_ARRAY_FIELD(Bag, items), DN_ENUM_FIELD(Bag, tempers, moods)));

TEST(ids_that_are_described_as_numbers_keep_their_names) {
    const char *path = test_path("a.json");
    Bag bag = {0};

    assert_true(dn_data_save(path, DN_TYPE(Bag), &(Bag){.items = {dn_id_of("rope"), 7}}));
    assert_contains(test_read(path), "\"id\": \"rope\"");

    test_write("a.json", "{\"items\": [7, {\"id\": \"lantern\"}]}");
    assert_true(dn_data_load(path, DN_TYPE(Bag), &bag));
    assert_int_equal(bag.items[0], 7);
    assert_string_equal(dn_id_name(bag.items[1]), "lantern");
}

TEST(an_array_of_enums_goes_by_names) {
    Bag bag = {0};

    test_write("a.json", "{\"tempers\": [\"calm\", \"cross\"]}");
    assert_true(dn_data_load(test_path("a.json"), DN_TYPE(Bag), &bag));
    assert_true(bag.tempers[0] == 0 && bag.tempers[1] == 1);
}

TEST(fields_are_set_from_plain_text) {
    All all = {0};

    assert_true(dn_assign_pair(DN_TYPE(All), &all, "place=3,4"));
    assert_true(dn_assign_pair(DN_TYPE(All), &all, "place.x=-1.5"));
    assert_true(dn_assign_pair(DN_TYPE(All), &all, "name=1=[2"));
    assert_true(dn_assign_pair(DN_TYPE(All), &all, "color=#ff0000"));
    assert_false(dn_assign_pair(DN_TYPE(All), &all, "place=5,true"));
    assert_false(dn_assign_pair(DN_TYPE(All), &all, "exact=0,5"));
    assert_error("exact: expected a number, found \"0,5\"");

    assert_vec2(all.place, -1.5, 4);
    assert_string_equal(all.name, "1=[2");
    assert_int_equal(all.color.r, 255);
}
