#include "unit/debug/lab.h"

static dn_app *open_on_ada(void) {
    dn_app *app = lab_open();

    lab_run(app, "debug.select ada");
    lab_tap(app, "F1");
    return app;
}

TEST(every_kind_of_field_is_typed_into) {
    dn_app *app = open_on_ada();
    dn_entity bob = dn_spawn(lab_world(app), NULL, 0);
    dn_set_name(lab_world(app), bob, "bob");
    test_write("dark.theme.json", "{}");

    lab_fill(app, "inspector.field.Specimen.small", "-128");
    lab_fill(app, "inspector.field.Specimen.huge", "18446744073709551615");
    lab_fill(app, "inspector.field.Specimen.level", "9");
    lab_fill(app, "inspector.field.Specimen.ratio", ".25");
    lab_fill(app, "inspector.field.Specimen.exact", "1e-300");
    lab_fill(app, "inspector.field.Specimen.aim.y", "-5");
    lab_fill(app, "inspector.field.Specimen.area.h", "12.5");
    lab_fill(app, "inspector.field.Specimen.shade", "#10203040");
    lab_fill(app, "inspector.field.Specimen.friend", "bob");
    lab_fill(app, "inspector.field.Specimen.motto", "%s \"é\"");
    lab_fill(app, "inspector.field.Specimen.kind", "sea snail");
    lab_fill(app, "inspector.field.Specimen.data", "dark.theme.json");

    const Specimen *ada = lab_ada(app);
    assert_int_equal(ada->small, -128);
    assert_true(ada->huge == UINT64_MAX);
    assert_int_equal(ada->level, 9);
    assert_near(ada->ratio, 0.25, 0);
    assert_near(ada->exact, 1e-300, 0);
    assert_vec2(ada->aim, 0, -5);
    assert_near(ada->area.h, 12.5, 0);
    assert_memory_equal(&ada->shade, "\x10\x20\x30\x40", 4);
    assert_true(dn_entity_equal(ada->friend, bob));
    assert_string_equal(ada->motto, "%s \"é\"");
    assert_true(ada->kind == dn_id_hash("sea snail"));
    assert_true(ada->data == dn_id_hash("dark.theme.json"));

    assert_string_equal(lab_text(app, "inspector.field.Specimen.huge"), "18446744073709551615");
    assert_string_equal(lab_text(app, "inspector.field.Specimen.ratio"), "0.25");
    assert_string_equal(lab_text(app, "inspector.field.Specimen.friend"), "#1");

    lab_click(app, "inspector.visit.Specimen.friend");
    assert_string_equal(lab_text(app, "inspector.selection"), "#1 bob");
    dn_app_destroy(app);
}

TEST(bools_enums_and_short_ranges_are_clicked) {
    dn_app *app = open_on_ada();

    lab_click(app, "inspector.field.Specimen.awake");
    lab_click(app, "inspector.slider.Specimen.level");
    lab_click(app, "inspector.field.Specimen.mood");
    lab_click(app, "inspector.field.Specimen.mood.1");

    assert_true(lab_ada(app)->awake);
    assert_int_equal(lab_ada(app)->level, 5);
    assert_int_equal(lab_ada(app)->mood, 1);
    dn_app_destroy(app);
}

TEST(structs_and_long_arrays_unfold_to_their_elements) {
    dn_app *app = open_on_ada();

    lab_click(app, "inspector.group.Specimen.slots");
    lab_click(app, "inspector.group.Specimen.slots[1]");
    lab_fill(app, "inspector.field.Specimen.slots[1].spot.x", "3");
    lab_click(app, "inspector.group.Specimen.samples");
    lab_click(app, "inspector.group.Specimen.samples[192..199]");
    lab_fill(app, "inspector.field.Specimen.samples[199]", "65535");

    assert_vec2(lab_ada(app)->slots[0].spot, 0, 0);
    assert_vec2(lab_ada(app)->slots[1].spot, 3, 0);
    assert_int_equal(lab_ada(app)->samples[199], 65535);

    lab_run(app, "debug.get ada Specimen.slots");
    assert_logged("Specimen.slots = [{amount: 0, spot: [0, 0]}, {amount: 0, spot: [3, 0]}]");
    lab_run(app, "debug.get ada dn_name");
    assert_logged("dn_name = {text: \"ada\"}");
    dn_app_destroy(app);
}

TEST(what_is_refused_says_why_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"debug.set ada Specimen.level 10", "Specimen.level: 10 is outside the range 1 to 9"},
        {"debug.set ada Specimen.level 1.5", "expected a whole number"},
        {"debug.set ada Specimen.small 128", "outside the range -128 to 127"},
        {"debug.set ada Specimen.huge -1", "outside the range 0 to"},
        {"debug.set ada Specimen.ratio 1.01", "outside the range 0 to 1"},
        {"debug.set ada Specimen.exact nan", "expected a number, found \"nan\""},
        {"debug.set ada Specimen.area.x 1e39", "outside the range"},
        {"debug.set ada Specimen.aim.x 6", "outside the range -5 to 5"},
        {"debug.set ada Specimen.aim 1,6", "outside the range -5 to 5"},
        {"debug.set ada Specimen.awake yes", "expected true or false"},
        {"debug.set ada Specimen.shade red", "expected a colour"},
        {"debug.set ada Specimen.friend 99", "no entity has the name or index \"99\""},
        {"debug.set ada Specimen.motto 12345678", "the most is 7"},
        {"debug.set ada Specimen.data gone.theme.json", "gone.theme.json"},
        {"debug.set ada Specimen.mood crass", "the nearest is \"cross\""},
        {"debug.set ada Specimen.samples[200] 1", "an index from [0] to [199]"},
        {"debug.set ada Specimen.samples[-1] 1", "an index from [0] to [199]"},
        {"debug.set ada Specimen.slots.amount 1", "an index from [0] to [1]"},
        {"debug.set ada Specimen.level[0] 1", "level is not an array"},
        {"debug.set ada Specimen.levle 1", "the nearest is \"level\""},
        {"debug.set ada Specimen. 1", "unknown field"},
        {"debug.set ada Specimin.level 1", "the nearest is \"Specimen\""},
        {"debug.set ada dn_family.parent ada", "dn_family is the engine's to change"},
        {"debug.set ada dn_name.text bob", "entity #1 is already named \"bob\""},
        {"debug.set eve Specimen.level 2", "no entity has the name or index \"eve\""},
        {"debug.set scene state.rate 2 lob", "the nearest is \"lab\""},
        {"debug.set scene time.time_scale 65", "outside the range 0 to 64"},
    };

    dn_app *app = lab_open();
    dn_registry *world = lab_world(app);
    dn_entity bob = dn_spawn(world, NULL, 0);
    dn_set_name(world, bob, "bob");
    dn_set_parent(world, bob, dn_find_entity(world, "ada"), DN_KEEP_LOCAL);
    uint64_t before = lab_hash(app);

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        assert_false(lab_try(app, cases[i][0]));
        assert_error(cases[i][1]);
        assert_true(lab_hash(app) == before);
    }

    dn_app_destroy(app);
}

TEST(a_refusal_shows_until_an_edit_succeeds) {
    dn_app *app = open_on_ada();

    lab_fill(app, "inspector.field.Specimen.level", "0");
    assert_string_equal(lab_text(app, "inspector.fault"),
                        "Specimen.level: 0 is outside the range 1 to 9");
    assert_string_equal(lab_text(app, "inspector.field.Specimen.level"), "1");

    lab_fill(app, "inspector.field.Specimen.level", "2");
    assert_string_equal(lab_text(app, "inspector.fault"), "");
    dn_app_destroy(app);
}

TEST(the_next_tick_runs_on_an_edit_of_the_state) {
    dn_app *app = lab_open();

    lab_tap(app, "F1");
    lab_tap(app, "F2");
    lab_fill(app, "inspector.field.state.rate", "100");
    assert_int_equal(lab_tally(app)->total, 1);

    lab_tap(app, "F3");
    rig_frames(app, 5);
    assert_int_equal(lab_tally(app)->total, 101);
    assert_string_equal(lab_text(app, "inspector.field.state.total"), "101");
    dn_app_destroy(app);
}

TEST(a_value_that_shows_rounded_is_not_written_back) {
    dn_app *app = open_on_ada();
    DN_MUT(lab_world(app), dn_find_entity(lab_world(app), "ada"), Specimen)->exact = 1.0 / 3;

    lab_click(app, "inspector.field.Specimen.exact");
    lab_tap(app, "Return");
    assert_near(lab_ada(app)->exact, 1.0 / 3, 0);
    dn_app_destroy(app);
}

static void note_set(const dn_hook_call *call) {
    rig_note("set:%d", DN_GET(call->world, call->entity, Specimen)->level);
}

TEST(an_edit_runs_set_hooks_and_a_new_name_can_be_found) {
    dn_app *app = lab_open();
    dn_hook_add(lab_world(app), &(dn_hook_desc){.type = DN_TYPE(Specimen), .on_set = note_set});

    lab_run(app, "debug.set 0 Specimen.level 4");
    assert_notes("set:4");

    lab_run(app, "debug.set ada dn_name.text grace");
    assert_true(dn_entity_is_null(dn_find_entity(lab_world(app), "ada")));
    assert_false(dn_entity_is_null(dn_find_entity(lab_world(app), "grace")));
    dn_app_destroy(app);
}

TEST(an_edit_never_reaches_the_entity_that_took_the_slot) {
    dn_app *app = open_on_ada();
    dn_registry *world = lab_world(app);

    lab_click(app, "inspector.field.Specimen.level");
    lab_type(app, "7");
    dn_destroy(world, dn_find_entity(world, "ada"));
    dn_entity heir = DN_SPAWN(world, DN_DEFAULT(Specimen));
    lab_tap(app, "Return");

    assert_int_equal(heir.index, 0);
    assert_int_equal(DN_GET(world, heir, Specimen)->level, 1);
    assert_string_equal(lab_text(app, "inspector.selection"), "#0 destroyed");
    dn_app_destroy(app);
}

typedef struct Satchel {
    dn_string note;
    DN_LIST(int) rolls;
    DN_LIST(Slot) slots;
} Satchel;
DN_TYPE_DEFINE(Satchel,
               DN_FIELDS(DN_FIELD(Satchel, note), DN_LIST_FIELD(Satchel, rolls, .min = 1, .max = 6),
                         DN_STRUCT_LIST_FIELD(Satchel, slots, Slot)));

static const Satchel *open_on_satchel(dn_app *app) {
    dn_entity bob = DN_SPAWN(lab_world(app), DN_DEFAULT(Satchel));

    dn_set_name(lab_world(app), bob, "bob");
    lab_run(app, "debug.select bob");
    lab_tap(app, "F1");
    return DN_GET(lab_world(app), bob, Satchel);
}

TEST(items_are_added_edited_and_removed) {
    dn_app *app = lab_open();
    const Satchel *satchel = open_on_satchel(app);
    dn_registry *world = lab_world(app);

    lab_fill(app, "inspector.field.Satchel.note", "of any length, %s");
    lab_click(app, "inspector.group.Satchel.rolls");
    lab_click(app, "inspector.add.Satchel.rolls");
    lab_click(app, "inspector.add.Satchel.rolls");
    lab_click(app, "inspector.add.Satchel.rolls");
    lab_fill(app, "inspector.field.Satchel.rolls[1]", "5");
    lab_click(app, "inspector.remove.Satchel.rolls[0]");

    lab_click(app, "inspector.group.Satchel.slots");
    lab_click(app, "inspector.add.Satchel.slots");
    lab_click(app, "inspector.group.Satchel.slots[0]");
    lab_fill(app, "inspector.field.Satchel.slots[0].spot.y", "8");

    assert_string_equal(DN_STRING_TEXT(world, satchel->note), "of any length, %s");
    assert_string_equal(lab_text(app, "inspector.group.Satchel.rolls"), "rolls  (2)");
    assert_memory_equal(DN_LIST_ITEMS(world, satchel->rolls), DN_ARRAY(int, 5, 1), 2 * sizeof(int));
    assert_vec2(DN_LIST_GET(world, satchel->slots, 0)->spot, 0, 8);

    lab_click(app, "inspector.remove.Satchel.slots[0]");
    assert_int_equal(DN_LIST_COUNT(world, satchel->slots), 0);
    dn_app_destroy(app);
}

TEST(the_console_reaches_lists_and_a_bad_edit_changes_nothing) {
    dn_app *app = lab_open();
    open_on_satchel(app);

    lab_run(app, "debug.set bob Satchel.rolls 2,3,4");
    assert_false(lab_try(app, "debug.set bob Satchel.rolls[1] 7"));
    assert_error("7 is outside the range 1 to 6");
    assert_false(lab_try(app, "debug.remove bob Satchel.rolls[3]"));
    assert_error("expected an index from [0] to [2] after rolls");
    assert_false(lab_try(app, "debug.add bob Satchel.note"));
    assert_error("Satchel.note is not a list");
    assert_false(lab_try(app, "debug.remove ada Specimen.samples[0]"));
    assert_error("Specimen.samples is not a list");

    lab_run(app, "debug.get bob Satchel");
    assert_logged("Satchel = {note: \"\", rolls: [2, 3, 4], slots: []}");
    dn_app_destroy(app);
}
