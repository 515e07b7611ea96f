#include "fixture.h"

#include <stdio.h>
#include <string.h>

/* Writes JSON that is given with single quotes, under a name not used before. */
static dn_id write_json(const char *kind, const char *text) {
    static int count;
    char name[64];
    char json[2048];

    snprintf(name, sizeof name, "%d.%s.json", count++, kind);
    snprintf(json, sizeof json, "%s", text);

    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }

    test_write(name, json);
    return dn_asset(name);
}

static dn_node load(const char *text) {
    return dn_ui_load(ui, DN_NO_NODE, write_json("ui", text));
}

TEST(a_file_builds_a_working_menu) {
    start();
    dn_node top = load(
        "{'version': 1, 'back': 'say back', 'root': {'type': 'panel', 'id': 'menu', 'children': ["
        " {'type': 'label', 'id': 'title', 'text': '設定', 'style': 'heading'},"
        " {'type': 'checkbox', 'id': 'full', 'value': true, 'command': 'say full', 'focused': "
        "true},"
        " {'type': 'slider', 'min': 1, 'max': 9, 'step': 2, 'value': 3, 'command': 'say'},"
        " {'type': 'dropdown', 'id': 'size', 'options': ['S', 'L'], 'values': ['1', '2'], 'value': "
        "1}]}}");

    key(DN_KEY_SPACE);
    key(DN_KEY_DOWN);
    key(DN_KEY_RIGHT);
    key(DN_KEY_ESCAPE);

    assert_said("full,false;5;back;");
    assert_true(dn_node_equal(top, node("menu")));
    assert_text("title", "設定");
    assert_text("size", "L");
}

TEST(a_file_spells_every_kind_of_size_and_its_zeros_mean_zero) {
    start();
    load("{'root': {'type': 'panel', 'layout': {'flow': 'row', 'width': 400, 'height': '10%', "
         "'gap': 0,"
         "  'padding': 0, 'anchor': 'top_right', 'margin': [5, 6], 'align': 'stretch'}, "
         "'children': ["
         " {'type': 'row', 'id': 'a', 'layout': {'width': 'fit', 'padding': [20, 1]}},"
         " {'type': 'row', 'id': 'b', 'layout': {'width': 'grow'}},"
         " {'type': 'row', 'id': 'c', 'layout': {'width': 'grow 2.6'}}]}}");

    assert_rect(rect_of("a"), 235, 6, 40, 48);
    assert_rect(rect_of("b"), 275, 6, 100, 48);
    assert_rect(rect_of("c"), 375, 6, 260, 48);
}

TEST(limits_are_given_one_by_one_or_together) {
    start();
    load("{'root': {'type': 'row', 'layout': {'align': 'start'}, 'children': ["
         " {'type': 'row', 'id': 'a', 'layout': {'width': 90, 'height': 80, 'max_width': 30}},"
         " {'type': 'row', 'id': 'b', 'layout': {'width': 90, 'height': 80, 'max_height': 0}},"
         " {'type': 'row', 'id': 'c',"
         "  'layout': {'width': 90, 'height': 80, 'max_size': [40, 0], 'max_height': 20}}]}}");

    assert_true(rect_of("a").w == 30 && rect_of("a").h == 80);
    assert_true(rect_of("b").w == 90 && rect_of("b").h == 0);
    assert_true(rect_of("c").w == 40 && rect_of("c").h == 20);
}

TEST(a_minimum_that_slides_shut_does_not_spring_back_to_the_styles) {
    start();
    dn_vec2 styled = dn_ui_style(ui, "progress")->min_size;
    dn_node bar = dn_ui_progress(ui, DESC(.id = "bar"));

    for (int width = 2; width >= 0; width--) {
        dn_ui_set_layout(
            ui, bar,
            &(dn_layout){.min_width = DN_SOME(width), .padding = DN_SOME(dn_edges_of(0, 0))});
        assert_true(rect_of("bar").w == (float)width && rect_of("bar").h == styled.y);
    }
}

TEST(in_a_file_a_zero_in_min_size_or_text_size_is_the_styles) {
    start();
    dn_vec2 styled = dn_ui_style(ui, "progress")->min_size;

    load("{'root': {'type': 'row', 'children': ["
         " {'type': 'progress', 'id': 'a', 'layout': {'min_size': [0, 40]}},"
         " {'type': 'progress', 'id': 'b', 'layout': {'min_width': 0, 'min_height': 3,"
         "                                            'padding': 0}},"
         " {'type': 'label', 'id': 'c', 'text': 'Score', 'text_size': 0},"
         " {'type': 'label', 'id': 'd', 'text': 'Score'}]}}");

    assert_true(rect_of("a").w == styled.x && rect_of("a").h == 40);
    assert_true(rect_of("b").w == 0 && rect_of("b").h == 3);
    assert_true(rect_of("c").h > 0 && rect_of("c").h == rect_of("d").h);

    assert_true(
        dn_ui_set_theme(ui, write_json("theme", "{'styles': {'label': {'text_size': 0}}}")));
    assert_near(dn_ui_style(ui, "label")->text_size, 16, 0);
}

static void assert_child_refused(const char *child, const char *message) {
    char text[512];
    snprintf(text, sizeof text, "{'root': {'type': 'row', 'children': [{'type': 'label'}, %s]}}",
             child);

    assert_false(dn_ui_alive(ui, load(text)));
    assert_logged_once(message);
    assert_error(".ui.json: root.children[1]");
    assert_int_equal(dn_ui_get_stats(ui).nodes, 1);
}

TEST(a_fault_names_the_file_and_key_path_and_adds_nothing) {
    start();
    add_button(DN_NO_NODE, "taken");

    assert_child_refused("{'type': 'buton'}", "the nearest is \"button\"");
    assert_child_refused("{'type': 'label', 'txet': 'a'}", "the nearest is \"text\"");
    assert_child_refused("{'type': 'label', 'text': 5}", "children[1].text: expected");
    assert_child_refused("{'type': 'label', 'style': 'huge'}", "unknown style \"huge\"");
    assert_child_refused("{'type': 'label', 'id': 'taken'}", "the ID \"taken\" is in use");
    assert_child_refused("{'type': 'row', 'layout': {'width': '5 px'}}", "layout.width: expected");
    assert_child_refused("{'type': 'row', 'layout': {'padding': [1, -2]}}",
                         "layout.padding[1]: -2");
    assert_child_refused("{'type': 'row', 'layout': {'columns': 99}}", "layout.columns: 99");
    assert_child_refused("{'type': 'row', 'layout': {'max_height': -1}}", "layout.max_height: -1");
    assert_child_refused("{'type': 'row', 'layout': {'max_width': 5, 'max_size': [6, 0]}}",
                         "layout.max_width: \"max_size\" gives this limit too");
    assert_child_refused("{'type': 'tabs', 'options': ['a', 2]}", "options[1]: expected");
    assert_child_refused("{'text': 'a'}", "children[1].type");
    assert_child_refused("7", "children[1]: expected an object");
}

TEST(missing_broken_and_newer_files_are_refused) {
    start();

    assert_false(dn_ui_alive(ui, dn_ui_load(ui, DN_NO_NODE, dn_asset("absent.ui.json"))));
    assert_logged_once("absent.ui.json");
    assert_false(dn_ui_alive(ui, load("{'root':\n{")));
    assert_logged_once(".ui.json:2");
    assert_false(dn_ui_alive(ui, load("{'version': 2, 'root': {'type': 'row'}}")));
    assert_logged_once("version");
}

static uint32_t rgb_of(dn_color color) {
    return (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

TEST(a_palette_restyles_and_resizes_the_widgets_that_exist) {
    start();
    add_button(DN_NO_NODE, "play");
    float height = rect_of("play").h;

    assert_true(dn_ui_set_theme(
        ui,
        write_json("theme",
                   "{'version': 1, 'control': '#336633', 'text_size': 36, 'sound': 'click.wav'}")));
    assert_int_equal(rgb_of(dn_ui_style(ui, "dropdown")->normal.fill), 0x336633);
    assert_true(dn_ui_style(ui, "checkbox")->sound == dn_asset("click.wav"));
    assert_near(rect_of("play").h, 2 * height, 2);

    assert_true(dn_ui_set_theme(ui, 0));
    assert_near(rect_of("play").h, height, 0);
}

TEST(a_themes_styles_change_stock_ones_and_build_on_each_other) {
    start();
    assert_true(dn_ui_set_theme(
        ui, write_json("theme", "{'styles': {'button': {'radius': 0},"
                                " 'gold': {'base': 'button', 'all': {'fill': '#ffcc00'}, 'hover': "
                                "{'fill': '#ffffff'}, 'padding': [1, 2, 3, 4]}}}")));

    const dn_style *gold = dn_ui_style(ui, "gold");
    assert_near(gold->radius, 0, 0);
    assert_near(gold->padding.right, 3, 0);
    assert_int_equal(rgb_of(gold->pressed.fill), 0xffcc00);
    assert_int_equal(rgb_of(gold->hover.fill), 0xffffff);
    assert_int_equal(rgb_of(gold->hover.color), rgb_of(dn_ui_style(ui, "button")->hover.color));
}

/* Loads a theme with its three styles in each of their orders. */
static void check_every_order(const char *const styles[3], void (*check)(void)) {
    for (int order = 0; order < 6; order++) {
        int first = order % 3;
        int step = 1 + order / 3;
        char text[512];

        snprintf(text, sizeof text, "{'styles': {%s, %s, %s}, 'radius': 5}", styles[first],
                 styles[(first + step) % 3], styles[(first + 2 * step) % 3]);
        assert_true(dn_ui_set_theme(ui, write_json("theme", text)));
        check();
    }
}

static void check_chain(void) {
    const dn_style *shiny = dn_ui_style(ui, "shiny");

    assert_near(shiny->radius, 2, 0);
    assert_near(shiny->gap, 31, 0);
    assert_int_equal(rgb_of(shiny->normal.fill), 0xffcc00);
    assert_int_equal(rgb_of(shiny->hover.fill), 0xffffff);
}

TEST(a_style_builds_on_its_base_wherever_that_is_in_the_file) {
    const char *const styles[] = {
        "'shiny': {'gap': 31, 'base': 'gold'}",
        "'gold': {'hover': {'fill': '#ffffff'}, 'all': {'fill': '#ffcc00'}, 'base': 'button'}",
        "'button': {'radius': 2}",
    };

    start();
    check_every_order(styles, check_chain);
}

static void check_circle(void) {
    assert_near(dn_ui_style(ui, "fancy")->radius, 5, 0);
    assert_near(dn_ui_style(ui, "button")->gap, 31, 0);
    assert_near(dn_ui_style(ui, "small")->gap, 31, 0);
    assert_near(dn_ui_style(ui, "small")->radius, 2, 0);
}

TEST(a_stock_style_can_build_on_one_that_is_made_from_it) {
    const char *const styles[] = {"'fancy': {'base': 'button', 'gap': 31}",
                                  "'button': {'base': 'fancy', 'radius': 2}",
                                  "'small': {'base': 'button'}"};

    start();
    check_every_order(styles, check_circle);
}

static void assert_theme_refused(const char *text, const char *message) {
    assert_false(dn_ui_set_theme(ui, write_json("theme", text)));
    assert_logged_once(message);
    assert_near(dn_ui_style(ui, "label")->text_size, 30, 0);
}

TEST(a_bad_theme_leaves_the_last_good_one) {
    start();
    dn_ui_set_theme(ui, write_json("theme", "{'text_size': 30}"));

    assert_theme_refused("{'acent': '#ffffff'}", "the nearest is \"accent\"");
    assert_theme_refused("{'text_size': 0}", "text_size: 0 is outside");
    assert_theme_refused("{'styles': {'buton': {}}}", "styles.buton: a new style needs a \"base\"");
    assert_theme_refused("{'styles': {'a': {'base': 'b'}}}", "styles.a.base: unknown style");
    assert_theme_refused("{'styles': {'a': {'base': 'b'}, 'b': {'base': 'a'}}}",
                         "styles.a.base: \"b\" leads back to this style");
    assert_theme_refused("{'styles': {'panel': {'radius': -1}}}", "styles.panel.radius");
}

TEST(a_style_can_be_defined_in_code) {
    start();
    dn_style roomy = *dn_ui_style(ui, "box");
    roomy.padding = dn_edges_of(50, 10);

    assert_true(dn_ui_define_style(ui, "roomy", &roomy));
    dn_ui_set_style(ui, dn_ui_row(ui, DESC(.id = "row")), "roomy");
    assert_rect(rect_of("row"), 270, 230, 100, 20);
}
