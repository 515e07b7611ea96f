/* Panning, zooming, and what the player is shown of a tower before paying for it. */
#include "rig.h"

#include "player/player.h"
#include "show/show.h"

static dn_vec2 pointer;

static void send(dn_raw_event event) {
    event.position = pointer;
    dn_app_send(app, &event);
    tick(1);
}

static void move_to(dn_vec2 position) {
    pointer = position;
    send((dn_raw_event){.kind = DN_RAW_POINTER_MOVE});
}

static void set_button(int button, bool down) {
    send((dn_raw_event){.kind = DN_RAW_MOUSE_BUTTON, .code = button, .down = down, .clicks = 1});
}

static void hold_key(const char *name, int ticks) {
    dn_key key;
    assert_true(dn_key_from_name(name, &key));

    send((dn_raw_event){.kind = DN_RAW_KEY, .code = (int)key, .down = true});
    tick(ticks - 1);
    send((dn_raw_event){.kind = DN_RAW_KEY, .code = (int)key});
}

static void turn_wheel(float notches) {
    send((dn_raw_event){.kind = DN_RAW_WHEEL, .wheel = {0, notches}});
}

static dn_vec2 on_screen(dn_vec2 point) {
    return dn_camera_to_screen(game()->camera, point);
}

TEST(the_wheel_zooms_at_the_pointer_and_never_out_past_the_map) {
    open_calm_shore();
    dn_vec2 spot = {700, 500};
    move_to(on_screen(spot));

    turn_wheel(5);
    assert_near(game()->camera->zoom, 2 * 1280.0 / 1792, 0.001);
    assert_near(dn_vec2_distance(on_screen(spot), pointer), 0, 0.01);

    turn_wheel(-20);
    dn_rect view = dn_camera_view(game()->camera);
    assert_near(view.x, 0, 0.01);
    assert_near(view.w, 1792, 0.01);
    close_game();
}

TEST(keys_and_dragging_pan_as_far_at_any_speed) {
    static const char *const speeds[] = {"speed 1", "speed 4"};
    dn_vec2 middle = {896, 512};

    open_calm_shore();
    hold_key("E", 60);

    for (size_t i = 0; i < DN_COUNT_OF(speeds); i++) {
        run(speeds[i]);
        dn_camera_jump(game()->camera, middle);

        /* A tenth of a second, at 700 pixels a second. */
        hold_key("D", 6);
        assert_near(on_screen(middle).x, 640 - 70, 0.01);

        move_to((dn_vec2){600, 300});
        set_button(DN_MOUSE_RIGHT, true);
        move_to((dn_vec2){700, 340});
        set_button(DN_MOUSE_RIGHT, false);
        assert_near(dn_vec2_distance(on_screen(middle), (dn_vec2){670, 400}), 0, 0.01);
    }

    close_game();
}

TEST(the_view_follows_the_cursor_to_a_plot_that_was_out_of_sight) {
    open_calm_shore();
    hold_key("E", 60);
    dn_rect before = dn_camera_view(game()->camera);

    hold_key("Right", 120);
    dn_vec2 plot = position_of(world(), DN_SINGLETON(world(), Cursor)->plot);
    assert_false(dn_rect_contains(before, plot));
    assert_true(dn_rect_contains(dn_camera_view(game()->camera), plot));
    close_game();
}

static void open_menu_at(int plot) {
    move_to(on_screen(position_of(world(), plot_numbered(world(), plot))));
    set_button(DN_MOUSE_LEFT, true);
    set_button(DN_MOUSE_LEFT, false);
}

static dn_rect rect_of(const char *widget) {
    return dn_ui_rect(game()->ui, dn_ui_find(game()->ui, widget));
}

static void point_at(const char *widget) {
    move_to((dn_vec2){rect_of(widget).x + 20, rect_of(widget).y + 20});
}

TEST(the_card_that_is_pointed_at_is_previewed_even_without_the_gold) {
    open_calm_shore();
    run("build archer 1");
    battle()->gold = 0;

    open_menu_at(3);
    assert_int_equal(previewed_tower(game()), 0);
    point_at("menu.fire");
    assert_int_equal(previewed_tower(game()), dn_asset("prefabs/towers/fire1.prefab.json"));

    open_menu_at(1);
    point_at("menu.upgrade");
    assert_int_equal(previewed_tower(game()), dn_asset("prefabs/towers/archer2.prefab.json"));
    close_game();
}

TEST(a_menu_that_a_key_opens_previews_the_tower_that_the_key_would_build) {
    open_calm_shore();
    move_to(on_screen(position_of(world(), plot_numbered(world(), 3))));

    hold_key("Return", 1);
    assert_int_equal(previewed_tower(game()), dn_asset("prefabs/towers/archer1.prefab.json"));
    close_game();
}

TEST(a_long_hint_pushes_nothing_off_the_screen_when_menus_are_large) {
    open_calm_shore();
    run("setting ui_scale 2");
    tick(2);

    assert_true(rect_of("hud.hint").x + rect_of("hud.hint").w <= 1280);
    assert_true(rect_of("hud.pause").x + rect_of("hud.pause").w <= 1280);
    close_game();
}

TEST(the_way_back_from_the_levels_stays_on_the_screen_when_menus_are_large) {
    open_scene("title");
    run("setting ui_scale 2");
    run("push levels");
    tick(30);

    dn_ui *ui = dn_app_scene(app, 0)->ui;
    dn_rect back = dn_ui_rect(ui, dn_ui_find(ui, "levels.back"));
    assert_true(back.y + back.h <= 720);
    close_game();
}

/* A phone of 640 by 360 shows the screen at half size, and gets menus of twice the size. */
static void expect_fit_for_a_finger(const char *command, const char *const *widgets) {
    run(command);
    tick(40);

    dn_ui *ui = dn_app_scene(app, 0)->ui;
    for (; *widgets; widgets++) {
        dn_node node = dn_ui_find(ui, *widgets);
        dn_ui_reveal(ui, node);

        dn_rect box = dn_ui_rect(ui, node);
        if (box.w / 2 < 44 || box.h / 2 < 44 || box.x < 0 || box.y < 0 || box.x + box.w > 1280 ||
            box.y + box.h > 720) {
            fail_msg("%s is %g by %g, at %g, %g", *widgets, box.w, box.h, box.x, box.y);
        }
    }
}

TEST(on_a_phone_controls_are_44_pixels_across_and_on_the_screen) {
    open_scene("title");

    expect_fit_for_a_finger("setting ui_scale 2",
                            DN_OPTIONS("title.play", "title.levels", "title.horde", "title.quit"));
    expect_fit_for_a_finger("push settings",
                            DN_OPTIONS("settings.master", "settings.fullscreen", "settings.scale",
                                       "settings.name", "settings.back"));
    expect_fit_for_a_finger("reset game", DN_OPTIONS("hud.speed", "hud.pause", "hud.next"));

    /* The last wave has the most kinds of enemy, and so the widest bar. */
    battle()->wave = 7;
    expect_fit_for_a_finger("speed 1", DN_OPTIONS("hud.coming"));

    expect_fit_for_a_finger("push pause", DN_OPTIONS("pause.resume", "pause.slots", "pause.title"));
    expect_fit_for_a_finger("replace save", DN_OPTIONS("save_menu.slot.3", "save_menu.back"));
    expect_fit_for_a_finger("replace result won=true",
                            DN_OPTIONS("result.outcome", "result.next", "result.title"));
    expect_fit_for_a_finger("reset horde count=0", DN_OPTIONS("horde.back"));
    close_game();
}

static void check_every_menu(void) {
    for (int plot = 1; !dn_entity_is_null(plot_numbered(world(), plot)); plot++) {
        run("close_menu");
        tick(1);
        open_menu_at(plot);

        dn_rect menu = rect_of("menu");
        assert_true(DN_SINGLETON(world(), Cursor)->open);
        assert_true(menu.x >= 0 && menu.y >= 0 && menu.x + menu.w <= 1280 &&
                    menu.y + menu.h <= 720);
        assert_false(dn_rect_contains(menu, pointer));
    }
}

TEST(every_plot_can_be_clicked_and_its_menu_is_on_the_screen_but_not_over_it) {
    static const char *const levels[] = {"reset game level=1", "reset game level=2",
                                         "reset game level=3"};
    static const char *const scales[] = {"setting ui_scale 1", "setting ui_scale 1.5",
                                         "setting ui_scale 2"};

    open_scene("title");
    for (size_t i = 0; i < DN_COUNT_OF(scales) * DN_COUNT_OF(levels); i++) {
        run(scales[i % DN_COUNT_OF(scales)]);
        run(levels[i / DN_COUNT_OF(scales)]);
        tick(40);
        check_every_menu();
    }

    close_game();
}
