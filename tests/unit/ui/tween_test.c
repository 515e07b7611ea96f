#include "fixture.h"

TEST(a_delayed_tween_holds_its_start_and_moves_nothing_in_the_layout) {
    start();
    dn_node label = dn_ui_label(ui, DESC(.text = "Wave 2"));
    run(0.01f);
    uint64_t layouts = dn_ui_get_stats(ui).layouts;

    assert_true(dn_ui_tween(ui, label,
                            &(dn_tween_desc){.field = "opacity",
                                             .from = dn_tween_number(0),
                                             .to = dn_tween_number(1),
                                             .delay = 0.5f,
                                             .seconds = 1}));
    assert_near(dn_ui_look(ui, label)->opacity, 0, 0);

    run(0.75f);
    assert_near(dn_ui_look(ui, label)->opacity, 0.25, 0.001);
    run(1);
    assert_near(dn_ui_look(ui, label)->opacity, 1, 0);
    assert_int_equal(dn_ui_get_stats(ui).layouts, layouts);
}

TEST(a_tween_with_only_a_start_ends_at_what_the_field_held) {
    start();
    dn_node label = dn_ui_label(ui, NULL);

    dn_ui_tween(
        ui, label,
        &(dn_tween_desc){
            .field = "opacity", .from = dn_tween_number(0), .delay = 0.1f, .seconds = 0.2f});
    assert_near(dn_ui_look(ui, label)->opacity, 0, 0);
    run(0.5f);
    assert_near(dn_ui_look(ui, label)->opacity, 1, 0);
}

static void remove_when_gone(const dn_ui_event *event) {
    assert_int_equal(event->kind, DN_UI_TWEENED);
    assert_string_equal(event->text, "gone");
    dn_ui_remove(event->ui, event->node);
}

TEST(a_sequence_runs_in_order_and_its_event_may_remove_the_node) {
    start();
    dn_node toast = dn_ui_label(ui, DESC(.on_event = remove_when_gone));
    dn_tween_desc steps[] = {
        {.field = "offset.y", .by = dn_tween_number(-40), .seconds = 0.2f},
        {.field = "scale", .to = dn_tween_number(0), .seconds = 0.2f, .event = "gone"},
    };

    dn_ui_tween_sequence(ui, toast, steps, 2, DN_FOREVER);
    run(0.3f);
    assert_vec2(dn_ui_look(ui, toast)->offset, 0, -40);
    assert_near(dn_ui_look(ui, toast)->scale, 0.5, 0.001);

    run(0.5f);
    assert_false(dn_ui_alive(ui, toast));
}

TEST(a_repeating_tween_runs_until_it_is_cancelled) {
    start();
    dn_node label = dn_ui_label(ui, NULL);

    dn_ui_tween(ui, label,
                &(dn_tween_desc){.field = "scale",
                                 .to = dn_tween_number(2),
                                 .seconds = 0.1f,
                                 .repeat = DN_FOREVER,
                                 .yoyo = true});
    run(0.32f);
    dn_ui_tween_cancel_all(ui, label);
    run(0.05f);
    assert_near(dn_ui_look(ui, label)->scale, 1.8, 0.001);
}

TEST(a_colour_tween_starts_from_the_styles_colour) {
    start();
    dn_node label = dn_ui_label(ui, NULL);

    dn_ui_tween(ui, label,
                &(dn_tween_desc){.field = "color", .to = dn_tween_color(DN_BLACK), .seconds = 1});
    run(0.5f);
    dn_color shown = DN_VALUE_OR(dn_ui_look(ui, label)->color, DN_WHITE);
    assert_near(shown.r, dn_ui_style(ui, "label")->normal.color.r / 2.0, 1);
}

TEST(an_unknown_field_is_refused_with_the_nearest) {
    start();

    assert_false(dn_ui_tween(ui, dn_ui_label(ui, NULL),
                             &(dn_tween_desc){.field = "opacty", .to = dn_tween_number(0)}));
    assert_logged_once("the nearest is \"opacity\"");
}

TEST(a_node_that_has_faded_out_takes_no_input_but_one_that_is_fading_in_does) {
    start();
    dn_node panel = dn_ui_panel(ui, DESC(.focused = true));
    add_button(panel, "quit");

    dn_ui_tween(ui, panel,
                &(dn_tween_desc){.field = "opacity", .to = dn_tween_number(0), .seconds = 0.1f});
    run(0.2f);
    assert_false(click_at(320, 240));
    key(DN_KEY_RETURN);
    assert_said("");

    dn_ui_tween(ui, panel,
                &(dn_tween_desc){.field = "opacity", .to = dn_tween_number(1), .delay = 1});
    assert_true(click_at(320, 240));
    assert_said("quit;");
}
