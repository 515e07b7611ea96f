#include "fixture.h"

static dn_node button_at(const char *id, const char *command, float x, float y) {
    return dn_ui_button(ui, DESC(.id = id, .command = command, .layout = AT(x, y, 100, 40)));
}

TEST(a_click_on_a_button_does_not_reach_the_world) {
    start();
    button_at("fire", "say fire", 10, 10);

    assert_true(click_at(50, 30));
    assert_said("fire;");

    assert_false(click_at(200, 200));
    assert_said("");
}

TEST(the_highlight_follows_whichever_of_the_pointer_and_the_keys_moved_last) {
    start();
    dn_ui_focus(ui, button_at("upper", NULL, 10, 10));
    button_at("lower", NULL, 10, 60);

    move_to(50, 30);
    assert_string_equal(dn_ui_id(ui, dn_ui_highlighted(ui)), "upper");
    key(DN_KEY_DOWN);
    assert_string_equal(dn_ui_id(ui, dn_ui_highlighted(ui)), "lower");
    move_to(300, 300);
    assert_false(dn_ui_alive(ui, dn_ui_highlighted(ui)));
}

TEST(a_menu_that_a_key_opens_is_highlighted_by_its_focus_wherever_the_pointer_rests) {
    start();
    dn_node upper = button_at("upper", NULL, 10, 10);
    button_at("lower", NULL, 10, 60);

    move_to(50, 80);
    assert_false(key(DN_KEY_RETURN));
    assert_string_equal(dn_ui_id(ui, dn_ui_highlighted(ui)), "lower");
    dn_ui_focus(ui, upper);
    assert_string_equal(dn_ui_id(ui, dn_ui_highlighted(ui)), "upper");

    move_to(51, 80);
    dn_ui_focus(ui, upper);
    assert_string_equal(dn_ui_id(ui, dn_ui_highlighted(ui)), "lower");
}

static void empty_the_tree(const dn_ui_event *event) {
    dn_ui_clear(event->ui, DN_NO_NODE);
}

TEST(a_click_on_a_button_that_replaces_its_screen_does_not_reach_the_world_either) {
    start();
    dn_ui_listen(ui, button_at("next", "say next", 10, 10), empty_the_tree, NULL);

    assert_true(press_at(50, 30));
    assert_said("");
    assert_true(release_at(50, 30));
    assert_said("next;");
    assert_int_equal(dn_ui_get_stats(ui).nodes, 0);
}

TEST(the_topmost_widget_takes_the_click) {
    start();
    button_at("under", "say under", 10, 10);
    button_at("over", "say over", 50, 10);

    click_at(70, 30);
    click_at(20, 30);
    assert_said("over;under;");
}

TEST(labels_images_and_bare_containers_let_clicks_through_and_panels_do_not) {
    start();
    button_at("under", "say under", 10, 10);
    dn_node cover = dn_ui_overlay(ui, DESC(.layout = AT(0, 0, 300, 300)));
    dn_ui_label(ui, DESC(.parent = cover, .text = "Wave 1", .layout = AT(0, 0, 300, 300)));
    dn_ui_image(ui, DESC(.parent = cover, .layout = AT(0, 0, 300, 300)));

    assert_false(click_at(200, 200));
    assert_false(wheel_at(200, 200, 1));
    assert_false(dn_ui_has_pointer(ui));
    click_at(50, 30);
    assert_said("under;");

    dn_ui_panel(ui, DESC(.layout = AT(0, 0, 300, 300)));
    assert_true(click_at(50, 30));
    assert_true(wheel_at(200, 200, 1));
    assert_true(dn_ui_has_pointer(ui));
    assert_said("");
}

TEST(a_release_belongs_to_whoever_had_the_press) {
    start();
    button_at("fire", "say fire", 10, 10);

    assert_false(press_at(200, 200));
    assert_false(release_at(50, 30));

    assert_true(press_at(50, 30));
    assert_false(move_to(200, 200));
    assert_true(release_at(200, 200));
    assert_said("");
}

TEST(other_mouse_buttons_stop_at_a_widget_without_pressing_it) {
    start();
    button_at("fire", "say fire", 10, 10);
    dn_raw_event right = {
        .kind = DN_RAW_MOUSE_BUTTON, .code = DN_MOUSE_RIGHT, .down = true, .position = {50, 30}};

    assert_true(dn_ui_handle(ui, &right));
    right.down = false;
    assert_true(dn_ui_handle(ui, &right));
    assert_said("");
}

TEST(hidden_disabled_and_clipped_buttons_take_no_clicks) {
    start();
    dn_ui_set_visible(ui, button_at("hidden", "say hidden", 0, 0), false);

    dn_node group = dn_ui_column(ui, DESC(.disabled = true, .layout = AT(0, 50, 100, 40)));
    add_button(group, "disabled");

    dn_node view = dn_ui_scroll(ui, DESC(.layout = AT(200, 0, 200, 60)));
    add_button(view, "shown");
    add_button(view, "half");
    add_button(view, "clipped");
    dn_rect clipped = rect_of("clipped");

    assert_false(click_at(50, 20));
    assert_true(click_at(50, 70));
    assert_false(click_at(clipped.x + 20, clipped.y + 20));
    assert_said("");
}

TEST(a_button_disabled_while_it_is_held_does_not_fire) {
    start();
    dn_node button = button_at("fire", "say fire", 10, 10);

    press_at(50, 30);
    dn_ui_set_enabled(ui, button, false);
    assert_true(release_at(50, 30));
    assert_said("");
}

TEST(covering_the_scene_or_losing_the_window_drops_a_press) {
    start();
    button_at("fire", "say fire", 10, 10);

    press_at(50, 30);
    dn_ui_cancel(ui);
    assert_false(release_at(50, 30));

    press_at(50, 30);
    assert_false(dn_ui_handle(ui, &(dn_raw_event){.kind = DN_RAW_FOCUS_LOST}));
    assert_false(release_at(50, 30));
    assert_said("");
}

TEST(the_pointer_follows_a_nodes_offset_and_scale) {
    start();
    dn_look *look = dn_ui_look(ui, button_at("fire", "say fire", 100, 100));
    look->offset.x = 200;
    look->scale = 2;

    assert_rect(rect_of("fire"), 250, 80, 200, 80);
    assert_false(click_at(150, 120));
    assert_true(click_at(255, 85));
}

TEST(the_wheel_scrolls_the_innermost_view_that_can_still_move) {
    start();
    dn_node outer = dn_ui_scroll(ui, DESC(.layout = AT(0, 0, 300, 200)));
    dn_node inner =
        dn_ui_scroll(ui, DESC(.parent = outer, .id = "inner", .layout.height = DN_FIXED(150)));
    dn_ui_column(ui, DESC(.parent = inner, .id = "content", .layout.height = DN_FIXED(160)));
    dn_ui_column(ui, DESC(.parent = outer, .layout.height = DN_FIXED(500)));
    float inner_top = rect_of("inner").y;
    float content_top = rect_of("content").y;

    wheel_at(50, 50, -1);
    assert_near(rect_of("inner").y, inner_top, 0);
    assert_true(rect_of("content").y < content_top);

    wheel_at(50, 50, -1);
    assert_true(rect_of("inner").y < inner_top);
}

TEST(dragging_the_scrollbar_to_its_end_shows_the_end) {
    start();
    dn_layout layout = AT(0, 0, 300, 200);
    layout.padding = DN_SOME(dn_edges_of(0, 0));
    dn_node view = dn_ui_scroll(ui, DESC(.layout = layout));
    dn_ui_column(ui, DESC(.parent = view, .id = "content", .layout.height = DN_FIXED(1000)));

    /* The thumb is a fifth of 200, so it travels 160 for 800. */
    press_at(298, 10);
    move_to(500, 90);
    assert_near(rect_of("content").y, -400, 0.01);

    move_to(500, 470);
    assert_near(rect_of("content").y, -800, 0.01);
}

TEST(aiming_scrolls_to_a_widget_or_says_why_it_cannot_be_clicked) {
    start();
    dn_vec2 at;
    dn_node view = dn_ui_scroll(ui, DESC(.layout = AT(0, 0, 200, 100)));
    dn_ui_column(ui, DESC(.parent = view, .layout.height = DN_FIXED(900)));
    dn_node last = add_button(view, "last");

    click("last");
    assert_said("last;");

    dn_ui_set_enabled(ui, last, false);
    assert_false(dn_ui_aim(ui, last, &at));
    assert_error("disabled");

    dn_ui_set_enabled(ui, last, true);
    dn_ui_modal(ui, NULL);
    assert_false(dn_ui_aim(ui, last, &at));
    assert_error("covered");
}

static bool second_click_at(float x, float y) {
    dn_raw_event event = {.kind = DN_RAW_MOUSE_BUTTON,
                          .code = DN_MOUSE_LEFT,
                          .down = true,
                          .clicks = 2,
                          .position = {x, y}};
    bool consumed = dn_ui_handle(ui, &event);

    assert_int_equal(release_at(x, y), consumed);
    return consumed;
}

TEST(a_double_click_that_opens_a_modal_does_not_also_answer_it) {
    start();
    dn_ui_button(ui, DESC(.opens = "sure", .layout = AT(0, 0, 200, 200)));
    dn_node modal =
        dn_ui_modal(ui, DESC(.id = "sure", .hidden = true, .layout = AT(0, 0, 200, 200)));
    dn_ui_button(ui, DESC(.parent = modal, .command = "say leave", .layout.height = DN_GROW(1)));

    click_at(100, 100);
    second_click_at(101, 100);
    assert_said("");

    /* A quick click that was aimed does count. */
    second_click_at(100, 120);
    assert_said("leave;");
}

TEST(a_double_click_that_began_in_another_scene_reaches_neither_widgets_nor_the_world) {
    start();
    dn_ui_button(ui, DESC(.command = "say quit", .layout = AT(0, 0, 50, 50)));

    assert_true(second_click_at(10, 10));
    assert_said("");

    click_at(10, 10);
    second_click_at(10, 10);
    assert_said("quit;quit;");
    assert_false(second_click_at(300, 300));

    dn_ui_cancel(ui);
    assert_true(second_click_at(300, 300));
}
