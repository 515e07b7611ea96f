/* Lists of described data, and drag and drop. A list's items are 30 high, with no gap. */
#include "fixture.h"

#include "dunlin/list.h"
#include "dunlin/ui_drag.h"
#include "dunlin/ui_list.h"

#include <stdio.h>
#include <string.h>

typedef struct Gem {
    int serial, glow;
    dn_id kind;
} Gem;

typedef struct Game {
    DN_LIST(int) numbers;
    DN_LIST(Gem) gems;
    int slots[3];
} Game;

DN_TYPE_DEFINE(Gem, DN_FIELDS(DN_FIELD(Gem, serial), DN_FIELD(Gem, glow), DN_ID_FIELD(Gem, kind)));
DN_TYPE_DEFINE(Game, DN_FIELDS(DN_LIST_FIELD(Game, numbers), DN_STRUCT_LIST_FIELD(Game, gems, Gem),
                               DN_ARRAY_FIELD(Game, slots)));

static Game game;

/* Item N of `numbers` is N. The odd gems are of no kind. */
static void start_with(int count) {
    start();
    dn_pool_destroy(game_data.pool);
    game = (Game){.slots = {7, 8, 9}};
    game_data = (dn_ui_data){.value = {DN_TYPE(Game), &game}, .pool = dn_pool_create()};

    DN_LIST_RESIZE(game_data.pool, game.numbers, count);
    int *numbers = DN_LIST_MUT_ALL(game_data.pool, game.numbers);

    for (int i = 0; i < count; i++) {
        numbers[i] = i;
    }

    for (int i = 0; i < 4; i++) {
        DN_LIST_APPEND(game_data.pool, game.gems, {100 + i, 0, i % 2 ? 0 : dn_id_of("gem")});
    }
}

/* It shows ten rows. */
static dn_node add_list(dn_node_desc desc, int columns) {
    desc.id = "list";
    desc.items = desc.items ? desc.items : "numbers";
    desc.item_size.y = 30;
    desc.layout = (dn_layout)AT(0, 0, 200, 300);
    desc.layout.flow = columns > 1 ? DN_FLOW_GRID : DN_FLOW_COLUMN;
    desc.layout.columns = columns;
    desc.layout.gap = DN_SOME(0);
    desc.layout.padding = DN_SOME(dn_edges_of(0, 0));
    return dn_ui_list(ui, &desc);
}

static void add_targets(void) {
    dn_ui_panel(
        ui, DESC(.id = "box", .accepts = "key gem", .drop = "say", .layout = AT(300, 0, 100, 100)));
    dn_ui_panel(
        ui, DESC(.id = "bin", .accepts = "gems", .drop = "say", .layout = AT(300, 200, 100, 100)));
}

static void start_with_button(void) {
    start_with(0);
    dn_ui_button(ui, DESC(.id = "a gem", .drag = "gem", .command = "say clicked", .focused = true,
                          .color = DN_SOME(DN_WHITE), .layout = AT(0, 0, 100, 100)));
    add_targets();
}

static void drag_to(float from_x, float from_y, float x, float y) {
    press_at(from_x, from_y);
    move_to(x, y);
}

static int index_at(float x, float y) {
    return dn_ui_item_index(ui, dn_ui_node_at(ui, (dn_vec2){x, y}));
}

TEST(a_million_items_take_a_screenful_of_nodes_and_lie_on_exact_pixels) {
    start_with(1000000);
    add_list((dn_node_desc){.focused = true, .command = "say"}, 1);
    key(DN_KEY_END);
    key(DN_KEY_RETURN);

    assert_said("999999;");
    assert_in_range(dn_ui_get_stats(ui).nodes, 11, 14);
    assert_text("list.999999", "999999");
    assert_near(rect_of("list.999999").y, 270, 0.001);

    finger(DN_RAW_MOUSE_BUTTON, true, 50, 100);
    finger(DN_RAW_POINTER_MOVE, true, 50, 113);
    dn_ui_update(ui, 0);
    assert_near(rect_of("list.999999").y, 283, 0.001);
}

TEST(the_cursor_moves_past_the_built_rows_and_leaves_at_an_edge) {
    start_with(98);
    dn_node list = add_list((dn_node_desc){.focused = true}, 4);
    dn_ui_button(ui, DESC(.id = "side", .layout = AT(300, 270, 50, 30)));

    for (int i = 0; i < 20; i++) {
        pad(DN_PAD_DOWN);
    }

    run(0.01f);
    assert_near(dn_ui_value(ui, list), 80, 0.001);
    assert_int_equal(index_at(10, 290), 80);

    for (int i = 0; i < 4; i++) {
        key(DN_KEY_RIGHT);
    }

    assert_focus("side");
    key(DN_KEY_LEFT);
    assert_near(dn_ui_value(ui, list), 83, 0.001);

    /* The last row has only 96 and 97. */
    key(DN_KEY_PAGE_DOWN);
    assert_near(dn_ui_value(ui, list), 97, 0.001);
    assert_int_equal(index_at(150, 290), -1);
}

TEST(the_bar_reaches_the_middle_and_the_end) {
    start_with(1000000);
    add_list((dn_node_desc){0}, 1);

    drag_to(198, 150, 198, 150);
    assert_in_range(index_at(50, 150), 499990, 500010);
    move_to(198, 400);
    assert_int_equal(index_at(50, 299), 999999);
}

TEST(a_list_follows_data_that_changes_shrinks_and_comes_back) {
    start_with(1000);
    dn_node list = add_list((dn_node_desc){.focused = true, .value = 900}, 1);
    Game before = game;
    run(0.01f);

    *DN_LIST_MUT(game_data.pool, game.numbers, 900) = -5;
    run(0.01f);
    assert_text("list.900", "-5");

    DN_LIST_RESIZE(game_data.pool, game.numbers, 3);
    run(0.01f);
    assert_near(dn_ui_value(ui, list), 2, 0.001);
    assert_int_equal(index_at(50, 10), 0);
    assert_int_equal(index_at(50, 100), -1);
    assert_focus("list");

    game = before;
    run(0.01f);
    assert_int_equal(index_at(50, 100), 3);

    dn_ui_set_items(ui, list, "slots");
    run(0.01f);
    assert_text("list.2", "9");
}

static void double_glow(const dn_ui_event *event) {
    if (event->kind == DN_UI_ITEM) {
        dn_ui_format(ui, dn_ui_item_part(ui, event->node, "twice"), "%d",
                     ((const Gem *)event->item)->serial * 2);
    }
}

static void note_activated(const dn_ui_event *event) {
    if (event->kind == DN_UI_ACTIVATED) {
        *(int *)event->user = event->index;
    }
}

TEST(a_callback_learns_which_item_was_activated) {
    int index = -1;

    start_with(5);
    add_list((dn_node_desc){.on_event = note_activated, .user = &index}, 1);
    click_at(50, 100);
    assert_int_equal(index, 3);
}

TEST(items_take_the_style_that_their_list_names) {
    start_with(5);
    add_list((dn_node_desc){.item_style = "button"}, 1);
    draw();

    dn_color fill = pixel(150, 45);
    dn_color expected = dn_ui_style(ui, "button")->normal.fill;
    assert_memory_equal(&fill, &expected, sizeof fill);
}

TEST(a_file_gives_a_list_its_template_and_a_callback_fills_the_rest) {
    start_with(0);
    test_write("gems.ui.json",
               "{\"root\": {\"type\": \"list\", \"id\": \"list\", \"items\": \"gems\","
               " \"drag_field\": \"kind\", \"layout\": {\"anchor\": \"top_left\"},"
               " \"children\": [{\"type\": \"label\", \"id\": \"no\", \"field\": \"serial\"},"
               " {\"type\": \"label\", \"id\": \"twice\"}]}}");
    dn_ui_listen(ui, dn_ui_load(ui, DN_NO_NODE, dn_asset("gems.ui.json")), double_glow, NULL);
    add_targets();
    run(0.01f);

    assert_string_equal(dn_ui_text(ui, dn_ui_item_part(ui, node("list.3"), "no")), "103");
    assert_string_equal(dn_ui_text(ui, dn_ui_item_part(ui, node("list.3"), "twice")), "206");
    assert_near(rect_of("list").h, rect_of("list.3").y + rect_of("list.3").h + rect_of("list.0").y,
                0.001);

    for (int i = 1; i <= 2; i++) {
        drag_to(20, rect_of(i == 1 ? "list.1" : "list.2").y + 5, 350, 50);
        release_at(350, 50);
    }

    assert_said("list,2,box,-1;");
}

TEST(scrolling_and_dragging_allocate_nothing) {
    start_with(10000);
    add_list((dn_node_desc){.drag = "gem"}, 1);
    drag_to(50, 45, 50, 299);
    run(1);

    int first = index_at(50, 10);
    size_t before = test_allocation_count();
    run(5);
    assert_int_equal(test_allocation_count(), before);
    assert_true(index_at(50, 10) > first + 50);
}

TEST(mistakes_are_named_once) {
    start_with(3);
    dn_node list = add_list((dn_node_desc){.items = "gemz"}, 1);
    run(0.05f);
    assert_logged_once("gems");

    assert_false(dn_ui_alive(ui, dn_ui_button(ui, DESC(.parent = list))));
    assert_logged_once("a button cannot be in a list");
    assert_false(dn_ui_alive(ui, dn_ui_label(ui, DESC(.drag = "gem"))));
    assert_logged_once("needs an ID");
    dn_ui_set_drag(ui, dn_ui_label(ui, NULL), "gem");
    assert_logged_once("a node that drags needs an ID");
}

TEST(a_drag_posts_a_drop_and_a_click_stays_a_click) {
    start_with_button();
    drag_to(50, 50, 53, 50);
    release_at(53, 50);
    assert_said("clicked;");

    drag_to(50, 50, 350, 50);
    assert_true(release_at(350, 50));
    assert_said("a gem,-1,box,-1;");
}

static bool refuse_box(const dn_drag *drag) {
    return strcmp(drag->drop.to, "box") != 0;
}

TEST(a_refused_or_cancelled_drag_posts_nothing) {
    start_with_button();
    drag_to(50, 50, 350, 250);
    release_at(350, 250);

    drag_to(50, 50, 350, 50);
    move_to(50, 50);
    release_at(50, 50);

    drag_to(50, 50, 350, 50);
    assert_true(key(DN_KEY_ESCAPE));
    release_at(350, 50);

    drag_to(50, 50, 350, 50);
    dn_ui_cancel(ui);
    release_at(350, 50);

    dn_ui_filter_drops(ui, refuse_box, NULL);
    drag_to(50, 50, 350, 50);
    release_at(350, 50);

    dn_ui_filter_drops(ui, NULL, NULL);
    drag_to(50, 50, 350, 50);
    dn_ui_remove(ui, node("a gem"));
    release_at(350, 50);
    assert_said("");
}

TEST(keys_and_pads_carry_with_the_focus) {
    start_with_button();
    dn_ui_set_back(ui, "say back");
    pad(DN_PAD_A);
    assert_said("clicked;");

    pad(DN_PAD_X);
    pad(DN_PAD_DOWN);
    assert_focus("bin");
    pad(DN_PAD_A);
    assert_true(dn_ui_dragging(ui));
    pad(DN_PAD_UP);
    pad(DN_PAD_A);
    assert_said("a gem,-1,box,-1;");

    key(DN_KEY_LEFT);
    key(DN_KEY_SPACE);
    assert_true(dn_ui_dragging(ui));
    key(DN_KEY_ESCAPE);
    assert_false(dn_ui_dragging(ui));
    assert_said("");
}

TEST(a_carried_item_follows_the_cursor) {
    start_with(100);
    add_list((dn_node_desc){.drag = "gem", .accepts = "gem", .drop = "say", .focused = true}, 4);
    click_at(10, 10);
    assert_focus("list");
    pad(DN_PAD_A);
    pad(DN_PAD_RIGHT);
    pad(DN_PAD_DOWN);
    run(0.03f);
    assert_int_equal(dn_ui_item_index(ui, dn_ui_highlighted(ui)), 5);

    draw();
    dn_color accent = dn_ui_style(ui, "drop_accepted")->normal.border;
    assert_true(count_pixels(rect_of("list.5"), accent) > 20);

    pad(DN_PAD_A);
    assert_said("list,0,list,5;");
}

static void swipe(float rest, dn_vec2 first, dn_vec2 last) {
    finger(DN_RAW_MOUSE_BUTTON, true, 50, 165);
    run(rest);
    finger(DN_RAW_POINTER_MOVE, true, first.x, first.y);
    finger(DN_RAW_POINTER_MOVE, true, last.x, last.y);
    finger(DN_RAW_MOUSE_BUTTON, false, last.x, last.y);
}

TEST(a_finger_drags_across_a_list_or_after_a_rest_and_otherwise_scrolls) {
    start_with(100);
    add_list((dn_node_desc){.drag = "gem", .accepts = "gem", .drop = "say"}, 1);
    add_targets();

    swipe(0, (dn_vec2){80, 165}, (dn_vec2){350, 50});
    swipe(0.4f, (dn_vec2){50, 130}, (dn_vec2){50, 75});
    assert_said("list,5,box,-1;list,5,list,2;");
    assert_int_equal(index_at(50, 10), 0);

    swipe(0, (dn_vec2){50, 130}, (dn_vec2){50, 75});
    assert_said("");
    assert_int_equal(index_at(50, 10), 3);
}

TEST(a_drag_scrolls_at_the_edge_and_outlives_its_row) {
    start_with(40);
    add_list((dn_node_desc){.drag = "gem", .accepts = "gem", .drop = "say"}, 1);

    drag_to(50, 45, 50, 298);
    run(2);
    release_at(50, 298);
    assert_said("list,1,list,39;");

    DN_LIST_RESIZE(game_data.pool, game.numbers, 3);
    run(0.01f);
    drag_to(50, 15, 50, 200);
    release_at(50, 200);
    assert_said("list,0,list,3;");
}

TEST(a_drag_follows_its_item_and_ends_if_that_goes) {
    start_with(0);
    add_list((dn_node_desc){.items = "gems", .drag = "gem", .key_field = "serial"}, 1);
    add_targets();

    drag_to(50, 75, 350, 50);
    DN_LIST_MUT(game_data.pool, game.gems, 2)->glow = 1;
    DN_LIST_REMOVE(game_data.pool, game.gems, 0);
    release_at(350, 50);
    assert_said("list,1,box,-1;");

    run(0.01f);
    drag_to(50, 45, 350, 50);
    DN_LIST_REMOVE(game_data.pool, game.gems, 1);
    release_at(350, 50);
    assert_said("");
}

TEST(the_ghost_and_the_marks_show) {
    start_with_button();
    dn_color accent = dn_ui_style(ui, "drop_accepted")->normal.border;
    dn_color danger = dn_ui_style(ui, "drop_refused")->normal.border;

    drag_to(50, 50, 550, 400);
    draw();
    assert_int_equal(count_pixels((dn_rect){510, 360, 80, 80}, DN_BLACK), 0);
    assert_int_equal(count_pixels(rect_of("box"), accent), 0);

    move_to(390, 90);
    draw();
    assert_true(count_pixels(rect_of("box"), accent) > 200);

    move_to(390, 290);
    draw();
    assert_true(count_pixels(rect_of("bin"), danger) > 200);
}

TEST(the_node_at_a_point_is_the_topmost_that_shows) {
    start_with(0);
    dn_node row = dn_ui_row(ui, DESC(.layout = AT(0, 0, 300, 40)));
    dn_node label = dn_ui_label(ui, DESC(.parent = row, .text = "Crab"));

    assert_true(dn_node_equal(dn_ui_node_at(ui, (dn_vec2){5, 20}), label));
    assert_true(dn_node_equal(dn_ui_node_at(ui, (dn_vec2){290, 20}), DN_NO_NODE));

    dn_ui_modal(ui, NULL);
    assert_true(dn_node_equal(dn_ui_node_at(ui, (dn_vec2){5, 20}), DN_NO_NODE));
}

static void show_rich_text(const dn_ui_event *event) {
    if (event->kind == DN_UI_ITEM) {
        dn_ui_set_text(ui, event->node, "[color=#00ff00]II[/color]");
    }
}

TEST(a_templates_labels_and_bare_items_may_be_markup) {
    start_with(2);
    add_list((dn_node_desc){.markup = true, .on_event = show_rich_text}, 1);
    run(0.1f);
    draw();
    assert_true(count_pixels(rect_of("list.1"), dn_rgb(0x00ff00)) > 0);

    dn_ui_clear(ui, DN_NO_NODE);
    dn_node list = add_list((dn_node_desc){0}, 1);
    dn_ui_label(ui, DESC(.parent = list, .text = "[color=#ff0000]II[/color]", .markup = true));
    run(0.1f);
    draw();
    assert_true(count_pixels(rect_of("list.1"), dn_rgb(0xff0000)) > 0);
}
