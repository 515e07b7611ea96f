#include "fixture.h"

#include <stdio.h>

/* A panel of the buttons "0", "1" and so on, with the focus on the first. */
static dn_node menu_in(dn_node parent, int count) {
    for (int i = 0; i < count; i++) {
        char id[16];
        snprintf(id, sizeof id, "%d", i);
        add_button(parent, id);
    }

    assert_true(dn_ui_focus(ui, parent));
    return parent;
}

static dn_node menu(int count) {
    start();
    return menu_in(dn_ui_panel(ui, NULL), count);
}

TEST(return_space_and_pad_a_activate_the_focused_button) {
    menu(2);

    assert_true(key(DN_KEY_RETURN));
    assert_true(key(DN_KEY_DOWN));
    assert_true(key(DN_KEY_SPACE));
    assert_true(pad(DN_PAD_UP));
    assert_true(pad(DN_PAD_A));
    assert_said("0;1;0;");
}

TEST(a_menu_leaves_other_keys_and_chords_to_the_game) {
    menu(2);

    assert_false(key(DN_KEY_A));
    assert_false(chord(DN_KEY_RETURN, DN_MOD_ALT));
    assert_false(pad(DN_PAD_START));
    assert_false(key_event(DN_KEY_RETURN, false, 0));
    assert_said("");
}

TEST(a_hud_takes_no_keys_or_pad_even_after_its_button_is_clicked) {
    start();
    add_button(dn_ui_panel(ui, NULL), "sell");
    click("sell");
    assert_said("sell;");

    assert_false(key(DN_KEY_SPACE) || key(DN_KEY_RETURN) || key(DN_KEY_TAB) || key(DN_KEY_LEFT));
    assert_false(key(DN_KEY_ESCAPE) || pad(DN_PAD_A) || pad(DN_PAD_B) || pad(DN_PAD_DOWN));
    assert_false(axis(DN_AXIS_LEFT_Y, 1));
    assert_focus("");
    assert_said("");
}

TEST(in_a_menu_the_focus_follows_clicks_and_survives_a_click_on_nothing) {
    menu(3);

    click("2");
    click_at(1, 1);
    assert_focus("2");
}

TEST(escape_and_pad_b_post_the_back_command_only_if_there_is_one) {
    menu(1);
    assert_false(key(DN_KEY_ESCAPE));

    dn_ui_set_back(ui, "say back");
    assert_true(key(DN_KEY_ESCAPE));
    assert_true(pad(DN_PAD_B));
    assert_said("back;back;");
}

TEST(navigation_skips_hidden_and_disabled_nodes_and_goes_round) {
    menu(4);
    dn_ui_set_visible(ui, node("1"), false);
    dn_ui_set_enabled(ui, node("2"), false);

    key(DN_KEY_DOWN);
    assert_focus("3");
    key(DN_KEY_DOWN);
    assert_focus("0");
    chord(DN_KEY_TAB, DN_MOD_SHIFT);
    assert_focus("3");
    key(DN_KEY_TAB);
    assert_focus("0");
}

TEST(arrows_follow_the_rows_and_columns_of_a_grid) {
    start();
    menu_in(dn_ui_grid(ui, DESC(.layout.columns = 3)), 8);

    key(DN_KEY_RIGHT);
    key(DN_KEY_DOWN);
    assert_focus("4");
    key(DN_KEY_RIGHT);
    key(DN_KEY_RIGHT);
    assert_focus("5");
    key(DN_KEY_DOWN);
    assert_focus("7");
    key(DN_KEY_RIGHT);
    assert_focus("7");
}

TEST(going_down_stays_in_its_panel_though_the_next_panel_has_something_nearer) {
    start();
    dn_node row = dn_ui_row(ui, DESC(.layout.align = DN_ALIGN_START));
    dn_node left = dn_ui_panel(ui, DESC(.parent = row, .layout.gap = DN_SOME(150)));
    dn_node right = dn_ui_panel(ui, DESC(.parent = row));
    add_button(right, "beside");
    add_button(right, "nearer");
    menu_in(left, 2);

    key(DN_KEY_DOWN);
    assert_focus("1");
    key(DN_KEY_RIGHT);
    assert_focus("nearer");
}

TEST(the_panel_alongside_is_entered_even_if_nothing_in_it_is_level_with_the_focus) {
    start();
    dn_node grid = dn_ui_grid(ui, DESC(.layout.align = DN_ALIGN_STRETCH));
    menu_in(dn_ui_panel(ui, DESC(.parent = grid)), 4);
    add_button(dn_ui_panel(ui, DESC(.parent = grid)), "beside");
    add_button(dn_ui_panel(ui, DESC(.parent = grid)), "below");
    add_button(dn_ui_panel(ui, DESC(.parent = grid)), "diagonal");

    dn_ui_focus(ui, node("3"));
    key(DN_KEY_RIGHT);
    assert_focus("beside");
}

TEST(a_held_direction_repeats_after_a_delay_and_stops_at_the_end) {
    menu(5);

    pad_event(DN_PAD_DOWN, true);
    run(0.35f);
    assert_focus("1");
    run(0.1f);
    assert_focus("2");
    run(0.09f);
    assert_focus("3");
    run(2);
    assert_focus("4");

    pad_event(DN_PAD_DOWN, false);
    key(DN_KEY_UP);
    run(1);
    assert_focus("3");
}

TEST(the_systems_key_repeats_neither_move_nor_activate) {
    menu(3);
    dn_raw_event repeat = {.kind = DN_RAW_KEY, .code = DN_KEY_RETURN, .down = true, .repeat = true};

    assert_false(dn_ui_handle(ui, &repeat));
    key_event(DN_KEY_RETURN, true, 0);
    assert_true(dn_ui_handle(ui, &repeat));
    run(1);
    assert_said("0;");
}

TEST(a_stick_steps_once_for_each_push_and_repeats_while_it_is_held) {
    menu(5);

    axis(DN_AXIS_LEFT_Y, 0.5f);
    assert_focus("0");

    assert_true(axis(DN_AXIS_LEFT_Y, 0.6f));
    axis(DN_AXIS_LEFT_Y, 0.5f);
    axis(DN_AXIS_LEFT_Y, 0.9f);
    assert_focus("1");

    run(0.45f);
    assert_focus("2");

    axis(DN_AXIS_LEFT_Y, 0);
    run(1);
    assert_focus("2");
}

TEST(unplugging_a_pad_ends_its_repeat) {
    menu(5);

    axis(DN_AXIS_LEFT_Y, 1);
    assert_false(dn_ui_handle(ui, &(dn_raw_event){.kind = DN_RAW_PAD_REMOVED, .pad = 7}));
    run(1);
    assert_focus("1");
}

TEST(what_the_game_holds_when_a_modal_opens_is_released_to_the_game) {
    start();
    assert_false(axis(DN_AXIS_LEFT_Y, 1) || key_event(DN_KEY_RIGHT, true, 0) ||
                 pad_event(DN_PAD_A, true));
    menu_in(dn_ui_modal(ui, NULL), 2);

    assert_false(axis(DN_AXIS_LEFT_Y, 0.8f) || axis(DN_AXIS_LEFT_Y, 0));
    assert_false(key_event(DN_KEY_RIGHT, false, 0) || pad_event(DN_PAD_A, false));
    assert_focus("0");
    assert_said("");
}

TEST(the_focus_scrolls_into_view_and_goes_through_a_list_before_leaving_it) {
    start();
    dn_node panel = dn_ui_panel(ui, NULL);
    menu_in(dn_ui_scroll(ui, DESC(.parent = panel, .id = "view", .layout.height = DN_FIXED(120))),
            12);
    add_button(panel, "below");
    dn_rect view = rect_of("view");

    for (int i = 1; i < 12; i++) {
        key(DN_KEY_DOWN);
        run(0.01f);

        dn_rect focused = dn_ui_rect(ui, dn_ui_focused(ui));
        assert_true(focused.y >= view.y && focused.y + focused.h <= view.y + view.h);
    }

    assert_focus("11");
    key(DN_KEY_DOWN);
    assert_focus("below");
    key(DN_KEY_UP);
    assert_focus("11");
}

TEST(a_focused_button_that_was_scrolled_away_is_brought_back_rather_than_pressed) {
    start();
    menu_in(dn_ui_scroll(ui, DESC(.layout = AT(0, 0, 200, 120))), 12);
    wheel_at(50, 50, -5);

    key(DN_KEY_RETURN);
    assert_said("");
    key(DN_KEY_RETURN);
    assert_said("0;");
}

TEST(a_view_of_plain_text_takes_the_focus_so_that_a_pad_can_scroll_it) {
    dn_node panel = menu(1);
    dn_node view =
        dn_ui_scroll(ui, DESC(.parent = panel, .id = "view", .layout.height = DN_FIXED(100)));
    dn_ui_column(ui, DESC(.parent = view, .id = "credits", .layout.height = DN_FIXED(1000)));
    float top = rect_of("credits").y;

    pad(DN_PAD_DOWN);
    assert_focus("view");
    pad(DN_PAD_DOWN);
    assert_true(rect_of("credits").y < top);

    assert_true(axis(DN_AXIS_RIGHT_Y, -1));
    run(0.5f);
    assert_near(rect_of("credits").y, top, 0);

    pad(DN_PAD_UP);
    assert_focus("0");
}

TEST(when_the_focused_node_goes_its_neighbour_gets_the_focus) {
    menu(4);
    dn_ui_focus(ui, node("1"));

    dn_ui_remove(ui, node("1"));
    assert_focus("2");
    dn_ui_set_enabled(ui, node("2"), false);
    assert_focus("3");
    dn_ui_set_visible(ui, node("3"), false);
    assert_focus("0");
}

TEST(a_rebuilt_list_keeps_the_focus_in_the_same_place) {
    dn_node panel = menu(3);
    dn_ui_focus(ui, node("1"));

    dn_ui_clear(ui, panel);
    add_button(panel, "a");
    add_button(panel, "b");
    assert_focus("b");
}

TEST(hiding_a_whole_menu_gives_the_keys_back_to_the_game) {
    dn_node shop = menu(2);
    add_button(DN_NO_NODE, "hud");

    dn_ui_set_visible(ui, shop, false);
    assert_focus("");
    assert_false(key(DN_KEY_SPACE));
}

TEST(a_modal_traps_the_focus_and_all_input_and_then_gives_the_focus_back) {
    start();
    dn_node panel = dn_ui_panel(ui, DESC(.layout.anchor = DN_ANCHOR_TOP_LEFT));
    add_button(panel, "first");
    dn_ui_button(ui, DESC(.parent = panel, .id = "quit", .opens = "sure", .focused = true));
    dn_node modal = dn_ui_modal(ui, DESC(.id = "sure", .hidden = true, .command = "say dismissed"));
    add_button(modal, "yes");
    dn_ui_button(ui, DESC(.parent = modal, .id = "no", .closes = true, .focused = true));
    dn_ui_set_back(ui, "say back");
    dn_rect first = rect_of("first");

    key(DN_KEY_RETURN);
    assert_focus("no");
    key(DN_KEY_TAB);
    assert_focus("yes");
    key(DN_KEY_UP);
    assert_focus("no");

    assert_false(dn_ui_focus(ui, node("first")));
    assert_true(click_at(first.x + 5, first.y + 5) && key(DN_KEY_A) && pad(DN_PAD_START));
    assert_said("");

    key(DN_KEY_RETURN);
    assert_focus("quit");

    key(DN_KEY_RETURN);
    key(DN_KEY_ESCAPE);
    assert_false(dn_ui_visible(ui, modal));
    assert_focus("quit");
    assert_said("dismissed;");
}

TEST(stacked_modals_restore_the_focus_whatever_order_they_close_in) {
    menu(2);
    dn_ui_focus(ui, node("1"));

    dn_node lower = dn_ui_modal(ui, NULL);
    add_button(lower, "lower");
    assert_focus("lower");

    dn_node upper = dn_ui_modal(ui, NULL);
    add_button(upper, "upper");
    assert_focus("upper");

    dn_ui_remove(ui, lower);
    assert_focus("upper");
    dn_ui_remove(ui, upper);
    assert_focus("1");
}
