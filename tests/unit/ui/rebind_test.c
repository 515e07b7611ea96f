/* The rebinding list, used as a player would: by mouse alone, keyboard alone and pad alone. */
#include "support/test.h"

#include "dunlin/ui_rebind.h"
#include "input/drive.h"
#include "resource/owners.h"
#include "text/system.h"
#include "ui/host.h"

static struct {
    dn_resources *resources;
    dn_text_system *text;
    dn_assets *assets;
    dn_controls *controls;
    dn_ui *ui;
    int changes;
} page;

__attribute__((destructor)) static void close_page(void) {
    if (page.ui) {
        dn_ui_destroy(page.ui);
        dn_controls_destroy(page.controls);
        dn_assets_destroy(page.assets);
        dn_text_system_destroy(page.text);
        dn_resources_destroy(page.resources);
    }
}

static void count_change(const dn_ui_event *event) {
    page.changes += event->kind == DN_UI_CHANGED;
}

static void remove_list(const dn_ui_event *event) {
    dn_ui_remove(event->ui, event->node);
}

static void open_page(void) {
    close_page();
    page.changes = 0;
    page.resources = dn_resources_create(&(dn_resources_desc){.root = test_folder()});
    page.text = dn_text_system_create(NULL, page.resources);
    dn_resources_add_module(page.resources, &dn_ui_module, NULL);
    page.assets = dn_assets_create(page.resources);
    page.ui = dn_ui_create(&(dn_ui_desc){.assets = page.assets});

    page.controls = dn_controls_create();
    DN_BIND(page.controls, "jump", "Space", "pad:a");
    DN_BIND(page.controls, "move", "WASD", "pad:leftxy");
    DN_BIND(page.controls, "pause", "Escape", "pad:start");
    dn_controls_define(page.controls, &(dn_action_desc){"help", {"F1"}, .fixed = true});

    dn_node list = dn_ui_rebind(page.ui, page.controls, 0,
                                &(dn_node_desc){.id = "c", .on_event = count_change});
    assert_true(dn_ui_focus(page.ui, list));
    dn_ui_update(page.ui, 0);
}

static void send(dn_raw_event event) {
    dn_controls_handle(page.controls, &event, dn_ui_handle(page.ui, &event));
}

static void tap(dn_raw_event event) {
    event.down = true;
    send(event);
    event.down = false;
    send(event);
    dn_ui_update(page.ui, 0.016f);
}

static dn_raw_event key_event(const char *name, bool down) {
    dn_key key;
    assert_true(dn_key_from_name(name, &key));
    return (dn_raw_event){.kind = DN_RAW_KEY, .code = key, .down = down};
}

static void key(const char *name) {
    tap(key_event(name, true));
}

static void pad(dn_pad_button button) {
    tap((dn_raw_event){.kind = DN_RAW_PAD_BUTTON, .code = button});
}

static void axis(dn_pad_axis which, float value) {
    send((dn_raw_event){.kind = DN_RAW_PAD_AXIS, .code = which, .value = value});
}

static void click_with(dn_mouse_button button, const char *id) {
    dn_vec2 position;
    assert_true(dn_ui_aim(page.ui, dn_ui_find(page.ui, id), &position));
    send((dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = position});
    tap((dn_raw_event){.kind = DN_RAW_MOUSE_BUTTON, .code = button, .position = position});
}

static void click(const char *id) {
    click_with(DN_MOUSE_LEFT, id);
}

static void double_click(const char *id) {
    dn_raw_event event = {.kind = DN_RAW_MOUSE_BUTTON, .code = DN_MOUSE_LEFT};
    assert_true(dn_ui_aim(page.ui, dn_ui_find(page.ui, id), &event.position));

    for (event.clicks = 1; event.clicks <= 2; event.clicks++) {
        tap(event);
    }
}

static const char *text_of(const char *id) {
    return dn_ui_text(page.ui, dn_ui_find(page.ui, id));
}

static const char *focus(void) {
    return dn_ui_id(page.ui, dn_ui_focused(page.ui));
}

static bool is_waiting(void) {
    return dn_ui_visible(page.ui, dn_ui_find(page.ui, "c.cancel"));
}

static const char *bound(const char *control, dn_device device) {
    static dn_binding_text text;
    text = dn_controls_binding(page.controls, (dn_binding_slot){control, 0, device, 0});
    return text.name;
}

TEST(it_lists_each_control_with_its_bindings) {
    open_page();

    assert_string_equal(text_of("c.jump.keyboard0"), "Space");
    assert_string_equal(text_of("c.jump.keyboard1"), "");
    assert_string_equal(text_of("c.move.left.pad0"), "L-stick left");
    assert_false(dn_ui_enabled(page.ui, dn_ui_find(page.ui, "c.help.keyboard0")));
}

TEST(the_mouse_alone_binds_cancels_clears_and_resets) {
    open_page();

    click("c.jump.keyboard0");
    click_with(DN_MOUSE_RIGHT, "c.move.up.keyboard0");
    assert_string_equal(bound("jump", DN_DEVICE_KEYBOARD), "mouse:right");

    click("c.jump.keyboard0");
    click("c.cancel");
    assert_false(is_waiting());
    assert_string_equal(text_of("c.jump.keyboard0"), "Right click");

    click("c.jump.keyboard0");
    click("c.jump.keyboard0");
    assert_false(is_waiting());
    assert_string_equal(bound("jump", DN_DEVICE_KEYBOARD), "mouse:left");

    click("c.jump.keyboard0");
    send((dn_raw_event){.kind = DN_RAW_WHEEL, .wheel = {0, -1}});
    assert_string_equal(bound("jump", DN_DEVICE_KEYBOARD), "wheel:down");

    click("c.jump.pad0");
    click("c.clear");
    assert_string_equal(bound("jump", DN_DEVICE_PAD), "");

    click("c.reset");
    assert_string_equal(bound("jump", DN_DEVICE_PAD), "");
    click("c.reset");
    assert_string_equal(text_of("c.jump.pad0"), "A");
    assert_int_equal(page.changes, 5);
}

TEST(the_keyboard_alone_binds_cancels_clears_and_resets) {
    open_page();

    key("Return");
    key("Down");
    assert_string_equal(bound("jump", DN_DEVICE_KEYBOARD), "Down");
    assert_string_equal(focus(), "c.jump.keyboard0");

    key("Return");
    key("Escape");
    assert_false(is_waiting());
    assert_string_equal(text_of("c.jump.keyboard0"), "Down");

    key("Right");
    key("Right");
    key("Return");
    key("K");
    assert_true(is_waiting());
    key("Escape");
    key("Delete");
    assert_string_equal(bound("jump", DN_DEVICE_PAD), "");

    for (int i = 0; i < 6; i++) {
        key("Down");
    }
    assert_string_equal(focus(), "c.reset");
    key("Return");
    key("Return");
    assert_string_equal(bound("jump", DN_DEVICE_KEYBOARD), "Space");
}

TEST(the_pad_alone_binds_cancels_clears_and_resets) {
    open_page();

    pad(DN_PAD_A);
    pad(DN_PAD_B);
    assert_false(is_waiting());

    pad(DN_PAD_RIGHT);
    pad(DN_PAD_RIGHT);
    pad(DN_PAD_A);
    pad(DN_PAD_B);
    assert_string_equal(bound("jump", DN_DEVICE_PAD), "pad:b");

    pad(DN_PAD_A);
    pad(DN_PAD_START);
    assert_string_equal(text_of("c.jump.pad0"), "B");

    pad(DN_PAD_A);
    axis(DN_AXIS_LEFT_TRIGGER, 1);
    assert_string_equal(bound("jump", DN_DEVICE_PAD), "pad:lefttrigger");

    pad(DN_PAD_X);
    assert_string_equal(bound("jump", DN_DEVICE_PAD), "");

    for (int i = 0; i < 6; i++) {
        pad(DN_PAD_DOWN);
    }
    pad(DN_PAD_A);
    pad(DN_PAD_A);
    assert_string_equal(bound("jump", DN_DEVICE_PAD), "pad:a");
}

TEST(a_stick_binds_only_once_it_is_pushed_afresh_and_then_moves_no_focus) {
    open_page();
    click("c.jump.pad0");

    axis(DN_AXIS_LEFT_Y, 0.9f);
    dn_ui_update(page.ui, 1);
    axis(DN_AXIS_LEFT_Y, 1);
    assert_true(is_waiting());

    axis(DN_AXIS_LEFT_Y, 0);
    axis(DN_AXIS_LEFT_Y, 0.7f);
    axis(DN_AXIS_LEFT_Y, 1);
    dn_ui_update(page.ui, 1);
    axis(DN_AXIS_LEFT_Y, 0);
    assert_string_equal(bound("jump", DN_DEVICE_PAD), "pad:lefty+");
    assert_string_equal(focus(), "c.jump.pad0");

    pad(DN_PAD_DOWN);
    assert_string_equal(focus(), "c.move.up.pad0");
}

TEST(a_modifier_makes_a_chord_or_binds_alone) {
    open_page();

    key("Return");
    send(key_event("Left Ctrl", true));
    key("S");
    send(key_event("Left Ctrl", false));
    assert_string_equal(bound("jump", DN_DEVICE_KEYBOARD), "Ctrl+S");

    key("Return");
    key("Left Shift");
    assert_string_equal(bound("jump", DN_DEVICE_KEYBOARD), "Left Shift");
}

TEST(a_conflict_swaps_and_says_so) {
    open_page();

    key("Return");
    key("W");
    assert_string_equal(text_of("c.move.up.keyboard0"), "Space");
    assert_string_equal(text_of("c.status"), "W was taken from Move up, which now has Space.");

    click("c.jump.keyboard1");
    key("D");
    assert_string_equal(text_of("c.move.right.keyboard0"), "");
    assert_contains(text_of("c.status"), "D was taken from Move right");

    click("c.jump.keyboard0");
    key("F1");
    assert_string_equal(text_of("c.jump.keyboard0"), "W");
    assert_string_equal(text_of("c.status"), "F1 is reserved for Help.");
}

TEST(a_label_can_name_each_part) {
    open_page();
    dn_controls_define(page.controls,
                       &(dn_action_desc){"turn", {"Q/E"}, .label = "Port/Starboard"});
    dn_controls_define(page.controls, &(dn_action_desc){"use", {"U"}, .label = "Open/close"});
    dn_ui_update(page.ui, 0);

    click("c.turn.negative.keyboard0");
    assert_contains(text_of("c.status"), "Port: ");
    key("E");
    assert_contains(text_of("c.status"), "from Starboard, ");

    click("c.use.keyboard0");
    assert_contains(text_of("c.status"), "Open/close: ");
}

TEST(it_fits_a_small_screen_and_keeps_its_size_while_waiting) {
    open_page();
    DN_BIND(page.controls, "aim", "Arrows", "pad:rightxy", "pad:dpad");
    dn_ui_update(page.ui, 0);
    dn_node list = dn_ui_find(page.ui, "c");

    dn_rect idle = dn_ui_rect(page.ui, list);
    click("c.aim.down.keyboard0");
    dn_rect waiting = dn_ui_rect(page.ui, list);
    assert_vec2(((dn_vec2){waiting.w, waiting.h}), idle.w, idle.h);

    dn_ui_set_screen(page.ui, (dn_vec2){600, 300}, 1);
    dn_rect small = dn_ui_rect(page.ui, list);
    assert_true(small.w <= 600 && small.h <= 300);
}

TEST(five_columns_and_the_buttons_fit_in_a_panel_on_a_screen_480_wide) {
    static const char *const parts[] = {"c", "c.aim.down.pad1", "c.fire.keyboard2", "c.reset"};

    open_page();
    dn_ui_clear(page.ui, DN_NO_NODE);
    DN_BIND(page.controls, "aim", "Arrows", "pad:rightxy", "pad:dpad");
    DN_BIND(page.controls, "fire", "F", "G", "H");
    dn_node panel = dn_ui_panel(page.ui, NULL);
    dn_ui_rebind(page.ui, page.controls, 0, &(dn_node_desc){.parent = panel, .id = "c"});

    dn_ui_set_screen(page.ui, (dn_vec2){1280, 720}, 1);
    assert_near(dn_ui_rect(page.ui, dn_ui_find(page.ui, "c.fire.keyboard2")).w, 6.6 * 18, 2);

    dn_ui_set_screen(page.ui, (dn_vec2){480, 270}, 1);
    assert_true(dn_ui_rect(page.ui, panel).w <= 480);

    for (size_t i = 0; i < DN_COUNT_OF(parts); i++) {
        dn_rect part = dn_ui_rect(page.ui, dn_ui_find(page.ui, parts[i]));
        assert_true(part.x >= 0 && part.x + part.w <= 480 && part.w >= 44);
    }
}

TEST(escape_can_be_put_back_where_the_game_had_it) {
    open_page();

    click("c.pause.keyboard0");
    key("P");
    click("c.pause.keyboard0");
    key("Escape");
    assert_string_equal(bound("pause", DN_DEVICE_KEYBOARD), "Escape");
}

TEST(waiting_ends_with_time_or_when_the_scene_is_covered) {
    open_page();

    key("Return");
    dn_ui_update(page.ui, 5);
    assert_true(is_waiting());
    dn_ui_update(page.ui, 1.1f);
    assert_false(is_waiting());

    key("Return");
    dn_ui_cancel(page.ui);
    assert_false(is_waiting());
    assert_string_equal(text_of("c.jump.keyboard0"), "Space");
    assert_int_equal(page.changes, 0);
}

TEST(the_key_that_is_chosen_fires_no_action) {
    open_page();

    key("Return");
    send(key_event("W", true));
    assert_int_equal(dn_controls_tick(page.controls)->count, 0);
}

TEST(it_follows_changes_made_in_code) {
    open_page();

    dn_controls_rebind(page.controls, (dn_binding_slot){.control = "jump"}, "J", 0, NULL);
    dn_ui_update(page.ui, 0);
    assert_string_equal(text_of("c.jump.keyboard0"), "J");

    DN_BIND(page.controls, "dash", "1", "2", "3");
    dn_ui_update(page.ui, 0);
    assert_string_equal(text_of("c.dash.keyboard2"), "3");
}

TEST(the_game_may_remove_it_on_a_change) {
    open_page();
    dn_node list = dn_ui_find(page.ui, "c");
    dn_ui_listen(page.ui, list, remove_list, NULL);

    key("Return");
    key("K");
    assert_false(dn_ui_alive(page.ui, list));
    assert_string_equal(bound("jump", DN_DEVICE_KEYBOARD), "K");
}

TEST(a_ui_file_can_hold_another_players_list) {
    open_page();
    dn_ui_clear(page.ui, DN_NO_NODE);
    DN_BIND(page.controls, "fire", "F", "p1:G");
    test_write("page.ui.json",
               "{\"version\": 1, \"root\": {\"type\": \"rebind\", \"id\": \"c\", \"value\": 1}}");

    dn_ui_load(page.ui, DN_NO_NODE, dn_asset("page.ui.json"));
    assert_string_equal(text_of("c.fire.keyboard0"), "G");

    click("c.fire.keyboard0");
    key("F");
    assert_contains(text_of("c.status"), "Fire (player 1), which now has G");

    assert_false(dn_ui_alive(page.ui, dn_ui_rebind(page.ui, page.controls, 8, NULL)));
    assert_logged("the player must be from 0 to 7");
}

TEST(an_idle_list_allocates_nothing) {
    open_page();
    size_t before = test_allocation_count();

    dn_ui_update(page.ui, 0.016f);
    assert_int_equal(test_allocation_count(), before);
}

TEST(a_double_click_on_a_cell_waits_instead_of_binding_the_mouse) {
    open_page();

    double_click("c.jump.keyboard0");
    assert_true(is_waiting());
    assert_string_equal(bound("jump", DN_DEVICE_KEYBOARD), "Space");
}

TEST(a_double_click_on_reset_only_asks) {
    open_page();
    key("Return");
    key("J");

    double_click("c.reset");
    assert_string_equal(bound("jump", DN_DEVICE_KEYBOARD), "J");

    click("c.reset");
    assert_string_equal(bound("jump", DN_DEVICE_KEYBOARD), "Space");
}
