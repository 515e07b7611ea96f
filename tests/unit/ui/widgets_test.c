#include "fixture.h"

#include "ui/widgets/range.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>

static dn_ui_event last_event;

static void remember(const dn_ui_event *event) {
    last_event = *event;
}

TEST(a_checkbox_toggles_and_passes_true_or_false) {
    start();
    dn_node box =
        dn_ui_checkbox(ui, DESC(.id = "box", .text = "Full screen", .command = "say full",
                                .on_event = remember, .user = &last_event, .focused = true));

    click("box");
    assert_int_equal(last_event.kind, DN_UI_CHANGED);
    assert_near(last_event.value, 1, 0);
    assert_ptr_equal(last_event.user, &last_event);
    assert_true(dn_node_equal(last_event.node, box));

    pad(DN_PAD_A);
    assert_said("full,true;full,false;");

    dn_ui_set_value(ui, box, 7);
    assert_near(dn_ui_value(ui, box), 1, 0);
    assert_said("");
}

/* The default knob is 20 wide, so its centre travels from x = 10 to x = 210. */
static dn_node add_slider(float min, float max, float step, float value) {
    start();
    return dn_ui_slider(ui, DESC(.min = min, .max = DN_SOME(max), .step = step, .value = value,
                                 .command = "say", .focused = true, .layout = AT(0, 0, 220, 30)));
}

TEST(a_slider_keeps_the_pointer_while_it_is_dragged_outside) {
    add_slider(0, 1, 0, 0);

    press_at(60, 15);
    move_to(110, 300);
    move_to(110, 310);
    move_to(600, 300);
    release_at(600, 300);
    move_to(60, 15);
    assert_said("0.25;0.5;1;");
}

TEST(a_drag_is_not_disturbed_by_the_ui_scale_that_it_sets) {
    dn_node slider = add_slider(1, 2, 0, 1);

    press_at(110, 15);
    dn_ui_set_screen(ui, (dn_vec2){640, 480}, 1.5f);
    move_to(110, 16);
    assert_near(dn_ui_value(ui, slider), 1.5, 0);
}

TEST(keys_step_a_slider_without_gathering_rounding_and_stop_at_its_ends) {
    add_slider(-1, 1, 0.1f, -0.2f);

    for (int i = 0; i < 5; i++) {
        key(DN_KEY_RIGHT);
    }

    assert_said("-0.1;0;0.1;0.2;0.3;");

    key(DN_KEY_END);
    key(DN_KEY_RIGHT);
    pad(DN_PAD_LEFT);
    key(DN_KEY_HOME);
    assert_said("1;0.9;-1;");
}

TEST(a_slider_without_a_step_moves_by_twentieths) {
    add_slider(0, 1, 0, 0.8f);

    key(DN_KEY_LEFT);
    key(DN_KEY_LEFT);
    assert_said("0.75;0.7;");
}

TEST(both_ends_of_a_slider_can_be_reached_when_the_step_does_not_divide_it) {
    add_slider(0, 10, 3, 6);

    key(DN_KEY_RIGHT);
    key(DN_KEY_RIGHT);
    key(DN_KEY_LEFT);
    assert_said("9;10;9;");
}

static const char *formatted(float max, float value) {
    static char text[DN_RANGE_TEXT_SIZE];
    dn_range_format(&(dn_range){-max, max, 0}, value, text);
    return text;
}

TEST(values_are_plain_decimals_in_any_locale) {
    /* Where the system lacks this locale, the rest still holds. */
    setlocale(LC_ALL, "de_DE.UTF-8");

    assert_string_equal(formatted(1, 0.05f), "0.05");
    assert_string_equal(formatted(1, -1e-9f), "0");
    assert_string_equal(formatted(100, -12.5f), "-12.5");
    assert_string_equal(formatted(1e7f, 2e6f), "2000000");
    assert_string_equal(formatted(0, 0), "0");
    setlocale(LC_ALL, "C");
}

TEST(values_are_brought_into_range_and_one_that_is_no_number_is_refused) {
    start();
    dn_node bar = dn_ui_progress(ui, DESC(.max = DN_SOME(50), .value = 80));
    assert_near(dn_ui_value(ui, bar), 50, 0);

    dn_ui_set_value(ui, bar, -3);
    dn_ui_set_value(ui, bar, NAN);
    assert_logged_once("dn_ui_set_value: the value is not finite");
    assert_near(dn_ui_value(ui, bar), 0, 0);
}

static dn_node add_dropdown(bool focused) {
    start();
    dn_ui_set_back(ui, "say back");

    return dn_ui_dropdown(ui, DESC(.id = "scale",
                                   .options = DN_OPTIONS("Small", "Normal", "Very large"),
                                   .values = DN_OPTIONS("0.75", "1", "1.5"), .value = 1,
                                   .command = "say", .focused = focused));
}

TEST(a_dropdown_works_by_pad_and_passes_the_options_value) {
    dn_node dropdown = add_dropdown(true);

    pad(DN_PAD_A);
    assert_focus("scale.1");
    pad(DN_PAD_DOWN);
    pad(DN_PAD_A);

    assert_said("1.5;");
    assert_text("scale", "Very large");
    assert_near(dn_ui_value(ui, dropdown), 2, 0);
    assert_focus("scale");
    assert_int_equal(dn_ui_get_stats(ui).nodes, 1);
}

TEST(back_a_click_outside_and_covering_the_scene_only_close_an_open_dropdown) {
    add_dropdown(true);
    dn_ui_button(ui, DESC(.command = "say under", .layout = AT(0, 0, 50, 50)));

    key(DN_KEY_RETURN);
    key(DN_KEY_DOWN);
    key(DN_KEY_ESCAPE);
    assert_focus("scale");

    click("scale");
    assert_true(click_at(10, 10));
    assert_focus("scale");

    click("scale");
    dn_ui_cancel(ui);
    assert_focus("scale");
    assert_text("scale", "Normal");
    assert_said("");
}

TEST(a_dropdown_in_a_hud_leaves_no_focus_behind) {
    add_dropdown(false);

    click("scale");
    click("scale.0");
    assert_said("0.75;");
    assert_false(key(DN_KEY_SPACE));
}

TEST(a_dropdown_is_set_by_an_options_text_or_value) {
    dn_node dropdown = add_dropdown(false);

    dn_ui_set_text(ui, dropdown, "1.5");
    assert_text("scale", "Very large");
    dn_ui_set_text(ui, dropdown, "Small");
    assert_near(dn_ui_value(ui, dropdown), 0, 0);

    dn_ui_set_text(ui, dropdown, "Nromal");
    assert_logged_once("unknown option \"Nromal\" (the nearest is \"Normal\")");
}

TEST(a_long_list_stays_on_the_screen_and_opens_at_its_choice) {
    static char names[60][16];
    const char *options[61] = {0};

    for (int i = 0; i < 60; i++) {
        snprintf(names[i], sizeof names[i], "%d", i);
        options[i] = names[i];
    }

    start();
    dn_node view = dn_ui_scroll(ui, DESC(.layout.anchor = DN_ANCHOR_BOTTOM_RIGHT));
    dn_ui_dropdown(
        ui, DESC(.parent = view, .id = "list", .options = options, .value = 50, .command = "say"));
    click("list");
    run(0.01f);

    dn_rect chosen = rect_of("list.50");
    assert_true(chosen.y >= 0 && chosen.y + chosen.h <= rect_of("list").y &&
                chosen.x + chosen.w <= 640);

    click("list.3");
    assert_said("3;");
}

TEST(a_list_of_tall_options_scrolls) {
    start();
    dn_style tall = *dn_ui_style(ui, "option");

    tall.min_size.y = 100;
    dn_ui_define_style(ui, "option", &tall);
    dn_ui_dropdown(ui, DESC(.id = "list", .options = DN_OPTIONS("a", "b", "c", "d", "e", "f"),
                            .layout = AT(0, 0, 200, 40), .command = "say"));
    click("list");
    key(DN_KEY_END);
    run(0.01f);

    assert_true(rect_of("list.5").y + 100 <= 40 + 17 * 18 + 4);
}

static void add_months(dn_layout layout) {
    start();
    dn_ui_dropdown(ui, DESC(.id = "month", .layout = layout, .focused = true,
                            .options = DN_OPTIONS("January", "February", "March", "April", "May",
                                                  "June", "July", "August", "September", "October",
                                                  "November", "December")));
}

TEST(a_long_list_in_the_middle_of_the_screen_does_not_cover_its_box) {
    add_months((dn_layout)AT(0, 200, 200, 40));
    click("month");
    assert_true(rect_of("month.0").y >= 240);

    add_months((dn_layout)AT(0, 240, 200, 40));
    click("month");
    click_at(20, 250);
    assert_focus("month");
    assert_text("month", "January");
}

static void press_letter(char letter) {
    dn_ui_handle(ui, &(dn_raw_event){.kind = DN_RAW_KEY,
                                     .code = DN_KEY_A + letter - 'a',
                                     .letter = letter,
                                     .down = true});
}

TEST(home_end_and_first_letters_jump_through_an_open_list) {
    add_months((dn_layout){0});
    key(DN_KEY_RETURN);

    key(DN_KEY_END);
    assert_focus("month.11");
    press_letter('m');
    assert_focus("month.2");
    press_letter('z');
    assert_focus("month.2");
    key(DN_KEY_HOME);
    assert_focus("month.0");

    press_letter('j');
    press_letter('j');
    key(DN_KEY_RETURN);
    assert_text("month", "July");
}

static dn_node add_tabs(void) {
    start();
    dn_node tabs =
        dn_ui_tabs(ui, DESC(.id = "tabs", .options = DN_OPTIONS("Sound", "Video", "Keys"),
                            .command = "say", .focused = true));

    add_button(dn_ui_column(ui, DESC(.parent = tabs)), "volume");
    add_button(dn_ui_column(ui, DESC(.parent = tabs)), "size");
    add_button(dn_ui_column(ui, DESC(.parent = tabs)), "jump");
    return tabs;
}

TEST(tabs_show_one_page_and_change_by_click_or_arrows) {
    dn_node tabs = add_tabs();
    assert_true(dn_ui_visible(ui, node("volume")) && !dn_ui_visible(ui, node("size")));

    click("tabs.2");
    key(DN_KEY_RIGHT);
    key(DN_KEY_LEFT);
    key(DN_KEY_DOWN);

    assert_said("Keys;Video;");
    assert_focus("size");
    assert_near(dn_ui_value(ui, tabs), 1, 0);
    assert_false(dn_ui_visible(ui, node("volume")) || dn_ui_visible(ui, node("jump")));
}

TEST(shoulder_buttons_change_tabs_from_inside_a_page_without_losing_the_focus) {
    add_tabs();
    pad(DN_PAD_DOWN);

    assert_true(pad(DN_PAD_LEFT_SHOULDER));
    assert_text("tabs", "Keys");
    assert_focus("tabs.bar");

    chord(DN_KEY_TAB, DN_MOD_CTRL);
    assert_text("tabs", "Sound");
}

TEST(clearing_tabs_removes_the_pages_and_keeps_the_bar) {
    dn_node tabs = add_tabs();

    dn_ui_remove(ui, node("tabs.bar"));
    assert_logged_once("a part of a widget");

    dn_ui_clear(ui, node("tabs.bar"));
    dn_ui_clear(ui, tabs);
    add_button(tabs, "new");
    add_button(tabs, "newer");
    click("tabs.1");
    assert_true(dn_ui_visible(ui, node("newer")) && !dn_ui_visible(ui, node("new")));
}

/* The files are absent, so each is reported at the moment that it is first played. */
TEST(buttons_play_their_styles_sounds_or_their_own) {
    start();
    dn_style loud = *dn_ui_style(ui, "button");
    loud.sound = dn_asset("click.wav");
    loud.focus_sound = dn_asset("focus.wav");
    dn_ui_define_style(ui, "button", &loud);

    dn_node panel = dn_ui_panel(ui, NULL);
    dn_ui_button(ui, DESC(.parent = panel, .sound = dn_asset("gong.wav"), .focused = true));
    dn_ui_button(ui, DESC(.parent = panel));

    key(DN_KEY_RETURN);
    assert_logged_once("gong.wav");
    assert_int_equal(test_count_logged("focus.wav") + test_count_logged("click.wav"), 0);

    key(DN_KEY_DOWN);
    assert_logged_once("focus.wav");
    key(DN_KEY_RETURN);
    assert_logged_once("click.wav");
}

TEST(a_slider_from_zero_to_zero_holds_only_zero) {
    start();
    dn_node usual = dn_ui_slider(ui, DESC(.value = 5));
    dn_node empty = dn_ui_slider(ui, DESC(.value = 5, .max = DN_SOME(0), .focused = true));
    key(DN_KEY_RIGHT);

    assert_near(dn_ui_value(ui, usual), 1, 0);
    assert_near(dn_ui_value(ui, empty), 0, 0);
    draw();
}
