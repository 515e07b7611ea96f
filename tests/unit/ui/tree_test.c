#include "fixture.h"

#include "dunlin/random.h"

#include <math.h>
#include <string.h>

TEST(a_removed_nodes_handle_and_id_die_with_those_of_its_children) {
    start();
    dn_node panel = dn_ui_panel(ui, NULL);
    dn_node play = add_button(panel, "title.play");
    assert_true(dn_node_equal(dn_ui_parent(ui, play), panel));

    dn_ui_remove(ui, panel);
    dn_ui_remove(ui, panel);
    dn_node again = add_button(DN_NO_NODE, "title.play");
    add_button(DN_NO_NODE, "other");

    assert_false(dn_ui_alive(ui, play) || dn_ui_alive(ui, panel));
    assert_true(dn_node_equal(node("title.play"), again));

    dn_ui_set_text(ui, play, "late");
    assert_logged_once("dn_ui_set_text: the node is stale");
}

TEST(a_missing_id_is_answered_with_the_nearest) {
    start();
    add_button(DN_NO_NODE, "title.play");

    assert_false(dn_ui_alive(ui, dn_ui_find(ui, "title.paly")));
    assert_error("the nearest is \"title.play\"");
}

TEST(a_misspelt_parent_is_named_though_null_is_the_root) {
    start();
    dn_ui_panel(ui, DESC(.id = "shop"));

    dn_ui_label(ui, DESC(.parent = dn_ui_find(ui, "shpo")));
    dn_ui_label(ui, NULL);
    assert_logged_once(
        "no widget has the ID \"shpo\", so its children go to the root; write \"shop\"");

    /* These may be meant: another ID, and one that is looked for before it is made. */
    dn_ui_label(ui, DESC(.parent = dn_ui_find(ui, "shop2")));
    assert_false(dn_ui_alive(ui, dn_ui_find(ui, "shoap")));
    dn_ui_panel(ui, DESC(.id = "shoap"));
    assert_logged_once("no widget has the ID");
}

static void assert_refused(dn_node made, const char *message) {
    assert_false(dn_ui_alive(ui, made));
    assert_logged_once(message);
}

TEST(bad_descriptions_are_refused_by_name_and_add_nothing) {
    start();
    add_button(DN_NO_NODE, "a");

    assert_refused(dn_ui_label(ui, DESC(.id = "a")), "dn_ui_label: the ID \"a\" is in use");
    assert_refused(dn_ui_label(ui, DESC(.style = "titel")), "the nearest is \"title\"");
    assert_refused(dn_ui_row(ui, DESC(.layout.gap = DN_SOME(NAN))), "dn_ui_row: gap");
    assert_refused(dn_ui_row(ui, DESC(.layout.anchor = 99)), "anchor: 99");
    assert_refused(dn_ui_grid(ui, DESC(.layout.columns = -1)), "columns");
    assert_refused(dn_ui_slider(ui, DESC(.min = 5, .max = DN_SOME(1))), "dn_ui_slider: max");
    assert_refused(dn_ui_tabs(ui, DESC(.id = "tabs")), "dn_ui_tabs: options");
    assert_refused(dn_ui_panel(ui, DESC(.parent = {5, 99})), "the parent is stale");
    assert_refused(dn_ui_panel(NULL, NULL), "the UI is NULL");
    assert_refused(
        dn_ui_dropdown(ui, DESC(.options = DN_OPTIONS("a", "b"), .values = DN_OPTIONS("1"))),
        "there are 1, for 2 options");

    assert_int_equal(dn_ui_get_stats(ui).nodes, 1);
}

TEST(nesting_stops_at_its_limit) {
    start();
    dn_node parent = DN_NO_NODE;

    for (int depth = 0; depth < 128; depth++) {
        parent = dn_ui_column(ui, DESC(.parent = parent));
    }

    assert_refused(dn_ui_column(ui, DESC(.parent = parent)), "limit of 128");
    draw();
}

TEST(text_can_be_set_from_itself_and_formatted_at_any_length) {
    start();
    dn_node label = dn_ui_label(ui, DESC(.id = "label", .text = "low tide"));

    dn_ui_set_text(ui, label, dn_ui_text(ui, label) + 4);
    dn_ui_format(ui, label, "%s %s", dn_ui_text(ui, label), dn_ui_text(ui, label));
    assert_text("label", "tide tide");

    dn_ui_format(ui, label, "%1000d", 1);
    assert_int_equal(strlen(dn_ui_text(ui, label)), 1000);
}

TEST(building_and_clearing_leaves_memory_flat) {
    start();
    size_t bytes = 0;

    for (int round = 0; round < 50; round++) {
        dn_node modal = dn_ui_modal(ui, NULL);
        dn_ui_dropdown(ui, DESC(.parent = modal, .options = DN_OPTIONS("a", "b")));
        dn_ui_field(ui, DESC(.parent = modal, .id = "name", .placeholder = "Name"));
        click("name.keyboard");
        click("keyboard.a");

        dn_ui_clear(ui, DN_NO_NODE);
        run(0.01f);
        bytes = round == 2 ? test_bytes_in_use() : bytes;
    }

    assert_int_equal(test_bytes_in_use(), bytes);
}

/* A random player on a tree whose every callback and hook removes, hides and adds nodes. */

enum {
    KNOWN_NODES = 48
};

static dn_random dice;
static dn_node known[KNOWN_NODES];
static int alive_widgets;
static int meddlings;

static int roll(int count) {
    return dn_random_int(&dice, 0, count - 1);
}

static void add_random_node(void);

static void meddle(dn_node self) {
    dn_node other = known[roll(KNOWN_NODES)];
    dn_node victim = roll(2) == 0 || !dn_ui_alive(ui, other) ? self : other;
    meddlings++;

    if (!dn_ui_alive(ui, victim)) {
        return;
    }

    switch (roll(7)) {
    case 0:
        dn_ui_remove(ui, dn_ui_parent(ui, victim));
        break;
    case 1:
        dn_ui_set_visible(ui, victim, roll(2));
        break;
    case 2:
        dn_ui_set_enabled(ui, victim, roll(2));
        break;
    case 3:
        dn_ui_focus(ui, victim);
        break;
    case 4:
        add_random_node();
        break;
    default:
        dn_ui_remove(ui, victim);
        break;
    }
}

static void on_event(const dn_ui_event *event) {
    meddle(event->node);
    assert_true(strlen(event->text) < 2000);
}

static void hook(const dn_widget *widget) {
    if (roll(10) == 0) {
        meddle(widget->node);
    }

    ++*(int *)widget->state;
}

static bool create_hook(const dn_widget *widget) {
    (void)widget;
    alive_widgets++;
    return true;
}

static void destroy_hook(const dn_widget *widget) {
    alive_widgets--;
    hook(widget);
}

static dn_vec2 measure_hook(const dn_widget *widget) {
    hook(widget);
    return (dn_vec2){60, 30};
}

static bool input_hook(const dn_widget *widget) {
    hook(widget);
    return roll(2);
}

static const dn_widget_type meddler = {
    .name = "meddler",
    .state_size = sizeof(int),
    .focusable = true,
    .create = create_hook,
    .destroy = destroy_hook,
    .measure = measure_hook,
    .input = input_hook,
    .update = hook,
    .draw = hook,
};

static dn_node add_meddler(dn_ui *tree, const dn_node_desc *desc) {
    return dn_ui_add(tree, &meddler, desc);
}

static void add_random_node(void) {
    static dn_node (*const makers[])(dn_ui *, const dn_node_desc *) = {
        dn_ui_panel, dn_ui_row,    dn_ui_grid,     dn_ui_scroll, dn_ui_tabs,
        dn_ui_modal, dn_ui_button, dn_ui_checkbox, dn_ui_slider, dn_ui_dropdown,
        dn_ui_field, add_meddler,  add_meddler,
    };

    dn_node parent = known[roll(KNOWN_NODES)];
    dn_node_desc desc = {.parent = dn_ui_alive(ui, parent) ? parent : DN_NO_NODE,
                         .text = "Text",
                         .tooltip = "Tip",
                         .options = DN_OPTIONS("a", "b"),
                         .on_event = on_event};
    desc.focused = roll(4) == 0;
    desc.layout.anchor = roll(9);

    dn_node made = makers[roll(DN_COUNT_OF(makers))](ui, &desc);
    known[roll(KNOWN_NODES)] = made;
}

static void play_randomly(void) {
    static const int keys[] = {DN_KEY_RETURN, DN_KEY_ESCAPE, DN_KEY_TAB,      DN_KEY_DOWN,
                               DN_KEY_RIGHT,  DN_KEY_UP,     DN_KEY_BACKSPACE};
    dn_node target = known[roll(KNOWN_NODES)];
    dn_vec2 at = {320, 240};

    switch (roll(8)) {
    case 0:
    case 1:
        dn_ui_aim(ui, target, &at);
        click_at(at.x, at.y);
        break;
    case 2:
    case 3:
        key(keys[roll(DN_COUNT_OF(keys))]);
        break;
    case 4:
        pad(roll(DN_PAD_RIGHT + 1));
        pad(DN_PAD_A);
        break;
    case 5:
        type("x");
        break;
    case 6:
        dn_ui_update(ui, 0.3f);
        break;
    default:
        add_random_node();
        break;
    }
}

TEST(any_node_can_be_removed_from_inside_any_callback) {
    start();

    for (int seed = 0; seed < 60; seed++) {
        dice = (dn_random){seed};

        for (int i = 0; i < 15; i++) {
            add_random_node();
        }

        for (int step = 0; step < 200; step++) {
            play_randomly();
        }

        draw();
        dn_ui_cancel(ui);

        while (dn_ui_get_stats(ui).nodes > 0) {
            dn_ui_clear(ui, DN_NO_NODE);
        }

        assert_int_equal(alive_widgets, 0);
    }

    assert_true(meddlings > 1000);
}
