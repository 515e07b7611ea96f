/* What a menu highlights when a key, a pad or the mouse has brought it up. */
#include "unit/app/rig.h"

#include "ui/host.h"

static const dn_vec2 RESTING_POINTER = {160, 150};

static dn_node add_button(dn_scene *scene, dn_node_desc desc, float y) {
    desc.layout = (dn_layout){
        .width = DN_FIXED(200), .height = DN_FIXED(40), .anchor = DN_ANCHOR_TOP, .margin.y = y};
    return dn_ui_button(scene->ui, &desc);
}

static bool enter_game(dn_scene *scene) {
    add_button(scene, (dn_node_desc){.id = "open", .command = "push menu"}, 130);
    return DN_BIND(scene->controls, "menu", "M");
}

static void step_game(dn_scene *scene) {
    if (dn_input_pressed(scene->input, "menu")) {
        dn_scene_push(scene, "menu", scene->user);
    }
}

/* "below" lies under the resting pointer. */
static bool enter_menu(dn_scene *scene) {
    add_button(scene, (dn_node_desc){.id = "first", .command = "push page", .focused = true}, 10);
    add_button(scene, (dn_node_desc){.id = "below", .command = "push page"}, 130);
    return true;
}

static bool enter_page(dn_scene *scene) {
    add_button(scene, (dn_node_desc){.id = "ask", .opens = "sure", .focused = true}, 10);
    add_button(scene, (dn_node_desc){.id = "back", .command = "pop"}, 130);
    dn_ui_set_back(scene->ui, "pop");

    dn_node modal = dn_ui_modal(scene->ui, &(dn_node_desc){.id = "sure", .hidden = true});
    dn_ui_button(scene->ui, &(dn_node_desc){.parent = modal, .id = "yes", .text = "Yes"});
    return true;
}

static dn_app *start(dn_transition transition) {
    static const dn_scene_desc menu = {.name = "menu", .enter = enter_menu};
    static const dn_scene_desc page = {.name = "page", .enter = enter_page, .draws_below = true};
    static dn_change_desc change;
    dn_scene_desc game = {.name = "game", .enter = enter_game, .step = step_game, .user = &change};

    change = (dn_change_desc){.transition = transition, .transition_seconds = DN_SOME(0.1f)};
    dn_app *app = RIG_SCENES(&game, &menu, &page);
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = RESTING_POINTER});
    rig_frames(app, 1);
    return app;
}

static void tap(dn_app *app, const char *key) {
    rig_key(app, key, true);
    rig_frames(app, 1);
    rig_key(app, key, false);
    rig_frames(app, 10);
}

static void click(dn_app *app) {
    rig_click(app, RESTING_POINTER);
    rig_frames(app, 10);
}

static const char *highlighted(dn_app *app, int depth) {
    dn_ui *ui = dn_app_scene(app, depth)->ui;
    return dn_ui_id(ui, dn_ui_highlighted(ui));
}

TEST(a_menu_that_a_key_opens_highlights_its_focus_until_the_pointer_moves) {
    const dn_transition transitions[] = {DN_TRANSITION_CUT, DN_TRANSITION_FADE};

    for (size_t i = 0; i < DN_COUNT_OF(transitions); i++) {
        dn_app *app = start(transitions[i]);

        tap(app, "M");
        assert_string_equal(highlighted(app, 0), "first");

        dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = {161, 150}});
        assert_string_equal(highlighted(app, 0), "below");
        dn_app_destroy(app);
    }
}

TEST(a_menu_that_a_click_opens_or_returns_to_highlights_what_is_under_the_pointer) {
    dn_app *app = start(DN_TRANSITION_CUT);

    click(app);
    assert_string_equal(highlighted(app, 0), "below");

    tap(app, "Return");
    assert_string_equal(highlighted(app, 0), "ask");

    click(app);
    assert_string_equal(rig_stack(app), "game menu");
    assert_string_equal(highlighted(app, 0), "below");
    dn_app_destroy(app);
}

TEST(the_highlight_follows_a_pad_and_keys_into_a_page_and_a_modal_and_back) {
    dn_app *app = start(DN_TRANSITION_CUT);
    dn_raw_event button = {.kind = DN_RAW_PAD_BUTTON, .code = DN_PAD_A, .down = true};

    click(app);
    dn_app_send(app, &button);
    rig_frames(app, 2);
    assert_string_equal(highlighted(app, 0), "ask");
    assert_string_equal(highlighted(app, 1), "");

    tap(app, "Return");
    assert_string_equal(highlighted(app, 0), "yes");
    tap(app, "Escape");
    assert_string_equal(highlighted(app, 0), "ask");
    tap(app, "Escape");
    assert_string_equal(highlighted(app, 0), "first");
    dn_app_destroy(app);
}
