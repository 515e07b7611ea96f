/* The table: what the player's clicks and keys do, and the figures round the cards. */
#include "cards.h"

typedef struct Deal {
    int layout; /* from 1 */
} Deal;
DN_TYPE_DEFINE(Deal, DN_FIELDS(DN_FIELD(Deal, layout, .min = 1)), DN_DEFAULTS(Deal, {1}));

static int cards_left(const dn_scene *scene) {
    return DN_LIST_COUNT(scene->world, ((const Game *)scene->state)->now.dunes);
}

static bool finish(dn_scene *scene) {
    Result result = {score_of(scene), ((const Deal *)scene->args)->layout, cards_left(scene) == 0};
    return dn_scene_push(scene, "scores", &(dn_change_desc){.value = DN_VALUE(Result, result)});
}

static bool run_finish(const dn_command_call *call) {
    return finish(call->user);
}

static bool run_undo(const dn_command_call *call) {
    undo(call->user);
    return true;
}

static bool enter(dn_scene *scene) {
    int number = ((const Deal *)scene->args)->layout;
    const Layout *layout = DN_LIST_GET(scene->table_pool, rules_of(scene)->layouts, number - 1);
    if (!layout) {
        return dn_fail("rules.json has no layout %d", number);
    }

    if (!dn_ui_alive(scene->ui, dn_ui_load(scene->ui, DN_NO_NODE, dn_asset("table.ui.json")))) {
        return false;
    }

    dn_ui_set_text(scene->ui, dn_ui_find(scene->ui, "table.layout"),
                   DN_STRING_TEXT(scene->table_pool, layout->name));

    dn_scene_add_command(scene, "undo", NULL, run_undo);
    dn_scene_add_command(scene, "finish", NULL, run_finish);
    gather_cards(scene);
    return deal(scene, layout);
}

static void step(dn_scene *scene) {
    dn_vec2 pointer = dn_input_pointer(scene->input);
    bool clicked = dn_input_pressed(scene->input, "pick");

    if (cards_left(scene) == 0) {
        finish(scene);
    } else if (dn_input_pressed(scene->input, "undo")) {
        undo(scene);
    } else if (dn_input_pressed(scene->input, "turn") || (clicked && is_on_stock(scene, pointer))) {
        turn(scene);
    } else if (clicked) {
        take(scene, card_at(scene, pointer));
    }
}

static const char *advice(const dn_scene *scene) {
    if (DN_LIST_COUNT(scene->world, ((const Game *)scene->state)->history) == 0) {
        return "Take a card that is one above or below the open one, or turn a new one.";
    }

    return can_move(scene) || cards_left(scene) == 0 ? "" : "No move is left. Undo, or finish.";
}

static void update(dn_scene *scene) {
    const Game *game = scene->state;
    dn_ui *ui = scene->ui;

    slide_cards(scene);
    dn_ui_format(ui, dn_ui_find(ui, "table.score"), "%d", score_of(scene));
    dn_ui_format(ui, dn_ui_find(ui, "table.run"), "Run of %d", game->now.run);
    dn_ui_set_visible(ui, dn_ui_find(ui, "table.run"), game->now.run > 1);
    dn_ui_set_text(ui, dn_ui_find(ui, "table.advice"), advice(scene));

    dn_node button = dn_ui_find(ui, "table.undo");
    dn_ui_format(ui, button, "Undo for %d", rules_of(scene)->undo_cost);
    dn_ui_set_enabled(ui, button, DN_LIST_COUNT(scene->world, game->history) > 0);
}

static const dn_scene_desc table_scene = {
    .name = "table",
    .enter = enter,
    .step = step,
    .update = update,
    .draw_screen = paint_table,
    .state = DN_TYPE(Game),
    .args = DN_TYPE(Deal),
};

int main(int argc, char **argv) {
    const dn_app_desc app = {
        .name = "Dunes",
        .scenes = {&table_scene, &scores_scene},
        .config = "game.json",
        .tables = {{DN_TYPE(Rules), .suffixes = "rules.json"}},
    };

    return dn_main(&app, argc, argv);
}
