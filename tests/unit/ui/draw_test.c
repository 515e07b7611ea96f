#include "fixture.h"

#include "dunlin/texture.h"
#include "dunlin/ui_dialogue.h"

#include <math.h>

static const dn_rect SCREEN = {0, 0, 640, 480};

static bool shows(float x, float y, dn_color color) {
    draw();
    return count_pixels((dn_rect){x, y, 1, 1}, color) == 1;
}

static int count_drawn(dn_rect area, dn_color color) {
    draw();
    return count_pixels(area, color);
}

static dn_id solid_texture(const char *name, uint32_t rgb) {
    dn_color pixels[8];

    for (size_t i = 0; i < DN_COUNT_OF(pixels); i++) {
        pixels[i] = dn_rgb(rgb);
    }

    return dn_texture_define(
        assets, &(dn_texture_desc){.name = name, .width = 4, .height = 2, .pixels = pixels});
}

TEST(a_button_shows_its_four_states) {
    start();
    dn_node button = dn_ui_button(ui, DESC(.layout = AT(10, 10, 100, 40)));
    const dn_style *style = dn_ui_style(ui, "button");
    assert_true(shows(60, 30, style->normal.fill));

    move_to(60, 30);
    assert_true(shows(60, 30, style->hover.fill));
    press_at(60, 30);
    assert_true(shows(60, 30, style->pressed.fill));
    move_to(300, 300);
    assert_true(shows(60, 30, style->normal.fill));

    dn_ui_set_enabled(ui, button, false);
    dn_color fill = style->disabled.fill;
    assert_true(shows(60, 30, dn_color_lerp(DN_BLACK, fill, fill.a / 255.0f)));
}

TEST(an_image_button_has_an_image_for_each_state_or_falls_back) {
    start();
    dn_ui_button(ui, DESC(.style = "plain", .image = solid_texture("up", 0xff0000),
                          .pressed_image = solid_texture("down", 0x00ff00),
                          .layout = AT(10, 10, 100, 40)));

    move_to(60, 30);
    assert_true(shows(60, 30, dn_rgb(0xff0000)));
    press_at(60, 30);
    assert_true(shows(60, 30, dn_rgb(0x00ff00)));
}

TEST(an_image_keeps_its_proportions) {
    start();
    dn_id red = solid_texture("red", 0xff0000);
    dn_ui_image(ui, DESC(.id = "tall", .image = red, .layout = AT(0, 0, 40, 100)));
    assert_int_equal(count_drawn(SCREEN, dn_rgb(0xff0000)), 40 * 20);
    assert_int_equal(count_drawn((dn_rect){0, 40, 40, 20}, dn_rgb(0xff0000)), 40 * 20);

    dn_ui_image(ui, DESC(.id = "wide", .image = red, .layout.width = DN_FIXED(100)));
    assert_near(rect_of("wide").h, 50, 0);

    dn_ui_set_image(ui, node("wide"), red, (dn_rect){0, 0, 1, 2});
    assert_near(rect_of("wide").h, 200, 0);
}

TEST(an_image_that_is_cropped_to_nothing_shows_nothing) {
    start();
    dn_id red = solid_texture("red", 0xff0000);
    dn_node bar = dn_ui_image(ui, DESC(.id = "bar", .image = red));
    const dn_rect empty[] = {{2, 1, 0, 0}, {0, 0, 0, 2}, {0, 2, 4, 0}};

    for (size_t i = 0; i < DN_COUNT_OF(empty); i++) {
        dn_ui_set_image(ui, bar, red, (dn_rect){0});
        assert_int_equal(count_drawn(SCREEN, dn_rgb(0xff0000)), 4 * 2);

        dn_ui_set_image(ui, bar, red, empty[i]);
        assert_int_equal(count_drawn(SCREEN, dn_rgb(0xff0000)), 0);
        assert_near(rect_of("bar").w, empty[i].w, 0);
    }
}

TEST(text_of_size_zero_takes_no_room_and_shows_nothing) {
    start();
    dn_style shrunk = *dn_ui_style(ui, "label");

    shrunk.text_size *= 0;
    dn_ui_define_style(ui, "shrunk", &shrunk);
    dn_ui_label(ui, DESC(.id = "own", .text = "Score", .text_size = DN_SOME(0)));
    dn_ui_label(ui, DESC(.id = "styled", .text = "Score", .style = "shrunk"));

    assert_rect(rect_of("own"), 320, 240, 0, 0);
    assert_rect(rect_of("styled"), 320, 240, 0, 0);
    assert_int_equal(count_drawn(SCREEN, DN_BLACK), 640 * 480);

    dn_ui_define_style(ui, "bare", &(dn_style){.gap = 1});
    assert_near(dn_ui_style(ui, "bare")->text_size, 16, 0);
}

TEST(every_widget_works_with_text_of_size_zero) {
    dn_node (*const makers[])(dn_ui *, const dn_node_desc *) = {
        dn_ui_button, dn_ui_checkbox, dn_ui_dropdown, dn_ui_field,
        dn_ui_tabs,   dn_ui_scroll,   dn_ui_dialogue};
    start();

    for (size_t i = 0; i < DN_COUNT_OF(makers); i++) {
        makers[i](ui, DESC(.id = "it", .text = "Low tide", .options = DN_OPTIONS("a", "b"),
                           .wrap = true, .focused = true, .text_size = DN_SOME(0)));
        draw();
        key(DN_KEY_SPACE);
        type("x");
        key(DN_KEY_LEFT);
        run(0.5f);
        draw();

        assert_true(isfinite(rect_of("it").w + rect_of("it").h));
        dn_ui_clear(ui, DN_NO_NODE);
    }

    assert_int_equal(test_count_logged("dn_"), 0);
}

TEST(the_focus_ring_shows_for_keys_and_hides_for_the_mouse) {
    start();
    dn_ui_button(ui, DESC(.id = "play", .focused = true, .layout = AT(10, 10, 100, 40)));
    dn_color ring = dn_ui_style(ui, "focus")->normal.border;
    assert_true(count_drawn(SCREEN, ring) > 200);

    click("play");
    assert_int_equal(count_drawn(SCREEN, ring), 0);
    key(DN_KEY_DOWN);
    assert_true(count_drawn(SCREEN, ring) > 200);
}

TEST(a_scroll_view_cuts_off_its_children) {
    start();
    dn_node view = dn_ui_scroll(ui, DESC(.layout = AT(0, 0, 100, 100)));
    dn_ui_look(ui, dn_ui_column(ui, DESC(.parent = view, .layout.height = DN_FIXED(400))))->fill =
        DN_SOME(DN_WHITE);

    assert_true(shows(50, 99, DN_WHITE));
    assert_true(shows(50, 100, DN_BLACK));
}

TEST(a_progress_bar_fills_in_proportion) {
    start();
    dn_ui_progress(ui, DESC(.max = DN_SOME(200), .value = 50, .color = DN_SOME(dn_rgb(0xff0000)),
                            .layout = AT(0, 0, 404, 40)));

    assert_true(shows(100, 20, dn_rgb(0xff0000)));
    assert_false(shows(103, 20, dn_rgb(0xff0000)));
}

TEST(opacity_multiplies_down_the_tree) {
    start();
    dn_node outer = dn_ui_column(ui, NULL);
    dn_node inner = dn_ui_column(ui, DESC(.parent = outer, .layout = AT(0, 0, 50, 50)));
    *dn_ui_look(ui, inner) = (dn_look){.opacity = 0.5f, .scale = 1, .fill = DN_SOME(DN_WHITE)};
    dn_ui_look(ui, outer)->opacity = 0.5f;

    assert_true(shows(320, 240, dn_rgb(0x404040)));
}

TEST(a_modal_dims_and_covers_what_was_added_after_it) {
    start();
    dn_ui_look(ui, dn_ui_modal(ui, NULL))->fill = DN_SOME(dn_rgb(0x0000ff));
    dn_ui_look(ui, dn_ui_column(ui, DESC(.layout = AT(0, 0, 640, 480))))->fill = DN_SOME(DN_WHITE);

    assert_true(shows(320, 240, dn_rgb(0x0000ff)));
    assert_in_range(pixel(20, 20).r, 60, 110);
}

static bool shows_tooltip(void) {
    return count_drawn(SCREEN, dn_ui_style(ui, "tooltip")->normal.fill) > 500;
}

TEST(a_tooltip_waits_stays_on_the_screen_and_goes_on_a_click) {
    start();
    dn_ui_button(ui, DESC(.tooltip = "Sells the tower for half of its price",
                          .layout = AT(600, 440, 40, 40)));

    move_to(620, 460);
    run(0.4f);
    assert_false(shows_tooltip());

    run(0.3f);
    assert_true(shows_tooltip());
    assert_true(shows(639, 420, DN_BLACK));

    click_at(620, 460);
    run(1);
    assert_false(shows_tooltip());
}

TEST(labels_and_the_focus_have_tooltips_too) {
    start();
    dn_ui_label(ui, DESC(.tooltip = "Gold to spend", .layout = AT(0, 0, 40, 40)));
    dn_ui_button(ui, DESC(.tooltip = "Starts the wave", .focused = true));

    move_to(20, 20);
    run(0.7f);
    assert_true(shows_tooltip());

    move_to(100, 100);
    run(0.7f);
    assert_false(shows_tooltip());

    pad(DN_PAD_DOWN);
    run(0.7f);
    assert_true(shows_tooltip());
}

TEST(a_fill_that_fades_to_transparent_black_stays_gone) {
    start();
    dn_node button = dn_ui_button(ui, DESC(.layout = AT(10, 10, 100, 40)));
    dn_color styled = dn_ui_style(ui, "button")->normal.fill;
    assert_true(shows(60, 30, styled));

    dn_ui_tween(
        ui, button,
        &(dn_tween_desc){.field = "fill", .to = dn_tween_color((dn_color){0}), .seconds = 0.1f});
    run(0.2f);
    assert_true(shows(60, 30, DN_BLACK));

    dn_ui_look(ui, button)->fill = DN_NONE(color);
    assert_true(shows(60, 30, styled));
}

TEST(a_label_in_transparent_black_is_not_drawn) {
    start();
    dn_node label = dn_ui_label(ui, DESC(.text = "Tide", .color = DN_SOME((dn_color){0})));
    assert_int_equal(count_drawn(SCREEN, DN_BLACK), 640 * 480);

    dn_ui_look(ui, label)->color = DN_NONE(color);
    assert_true(count_drawn(SCREEN, DN_BLACK) < 640 * 480);
}

TEST(an_image_that_is_cropped_to_nothing_takes_no_width) {
    start();
    dn_ui_image(ui,
                DESC(.id = "bar", .image = solid_texture("red", 0xff0000), .source = {0, 0, 0, 2}));

    assert_near(rect_of("bar").w, 0, 0);
    assert_int_equal(count_drawn(SCREEN, DN_BLACK), 640 * 480);
}
