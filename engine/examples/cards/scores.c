/* The end of a game: the best scores, which are a file in the player's folder. */
#include "cards.h"

#include <stdio.h>

enum {
    KEPT_SCORES = 5
};

typedef struct Score {
    dn_string player, layout;
    int points;
} Score;

typedef struct Scores {
    dn_string player; /* who signed last */
    DN_LIST(Score) best;
} Scores;

typedef struct Board {
    Scores scores;
    int place; /* of this game among them, if it has one */
} Board;

DN_TYPE_DEFINE(Result, DN_FIELDS(DN_FIELD(Result, points), DN_FIELD(Result, layout),
                                 DN_FIELD(Result, cleared)));
DN_TYPE_DEFINE(Score, DN_FIELDS(DN_FIELD(Score, player), DN_FIELD(Score, layout),
                                DN_FIELD(Score, points)));
DN_TYPE_DEFINE(Scores,
               DN_FIELDS(DN_FIELD(Scores, player), DN_STRUCT_LIST_FIELD(Scores, best, Score)));
DN_TYPE_DEFINE(Board, DN_FIELDS(DN_STRUCT_FIELD(Board, scores, Scores),
                                DN_FIELD(Board, place, .max = KEPT_SCORES)));

static const char scores_file[] = "scores.json";

static const char *layout_name(const dn_scene *scene, int number) {
    const Layout *layout = DN_LIST_GET(scene->table_pool, rules_of(scene)->layouts, number - 1);
    return layout ? DN_STRING_TEXT(scene->table_pool, layout->name) : "";
}

static dn_node add_cell(dn_scene *scene, int place, const char *column, dn_node_desc desc) {
    char id[32];

    snprintf(id, sizeof id, "scores.%s%d", column, place + 1);
    desc.id = id;
    desc.parent = dn_ui_find(scene->ui, "scores.best");
    desc.style = place == ((const Board *)scene->state)->place ? "latest" : desc.style;
    return dn_ui_label(scene->ui, &desc);
}

static void show_scores(dn_scene *scene) {
    const Board *board = scene->state;
    const Scores *scores = &board->scores;
    const dn_registry *world = scene->world;

    dn_ui_set_visible(scene->ui, dn_ui_find(scene->ui, "scores.signing"),
                      board->place < KEPT_SCORES);
    dn_ui_clear(scene->ui, dn_ui_find(scene->ui, "scores.best"));

    for (int i = 0; i < DN_LIST_COUNT(world, scores->best); i++) {
        const Score *score = DN_LIST_GET(world, scores->best, i);
        dn_node_desc layout = {.text = DN_STRING_TEXT(world, score->layout), .style = "muted"};

        add_cell(scene, i, "player", (dn_node_desc){.text = DN_STRING_TEXT(world, score->player)});
        add_cell(scene, i, "layout", layout);
        dn_ui_format(scene->ui,
                     add_cell(scene, i, "points", (dn_node_desc){.text_align = DN_ALIGN_END}), "%d",
                     score->points);
    }
}

/* A new score goes below those that it only equals. */
static void add_score(dn_scene *scene, const Result *result) {
    dn_registry *world = scene->world;
    Board *board = scene->state;
    Scores *scores = &board->scores;
    int count = DN_LIST_COUNT(world, scores->best);

    while (board->place < count &&
           DN_LIST_GET(world, scores->best, board->place)->points >= result->points) {
        board->place++;
    }

    Score score = {scores->player, DN_STRING(world, layout_name(scene, result->layout)),
                   result->points};
    DN_LIST_INSERT(world, scores->best, board->place, score);
    DN_LIST_RESIZE(world, scores->best, count < KEPT_SCORES ? count + 1 : KEPT_SCORES);
    DN_USER_FILE_SAVE(scene, scores_file, world, Scores, scores);
}

static bool run_sign(const dn_command_call *call) {
    dn_scene *scene = call->user;
    Board *board = scene->state;

    board->scores.player = DN_STRING(scene->world, call->args[0]);
    if (board->place < DN_LIST_COUNT(scene->world, board->scores.best)) {
        DN_LIST_MUT(scene->world, board->scores.best, board->place)->player = board->scores.player;
    }

    show_scores(scene);
    return DN_USER_FILE_SAVE(scene, scores_file, scene->world, Scores, &board->scores);
}

static void add_deal_buttons(dn_scene *scene, int played) {
    for (int i = 1; i <= DN_LIST_COUNT(scene->table_pool, rules_of(scene)->layouts); i++) {
        char id[32];
        char command[32];

        snprintf(id, sizeof id, "scores.deal%d", i);
        snprintf(command, sizeof command, "reset table layout=%d", i);
        dn_ui_button(scene->ui, &(dn_node_desc){.parent = dn_ui_find(scene->ui, "scores.deals"),
                                                .id = id,
                                                .text = layout_name(scene, i),
                                                .command = command,
                                                .style = i == played ? "primary" : NULL,
                                                .focused = i == played,
                                                .layout.width = DN_GROW(1)});
    }
}

static bool enter(dn_scene *scene) {
    const Result *result = scene->args;
    Board *board = scene->state;
    dn_ui *ui = scene->ui;

    /* The first time, there is no file, and this is all that there is. */
    board->scores.player = DN_STRING(scene->world, "Sandpiper");
    DN_USER_FILE_LOAD(scene, scores_file, scene->world, Scores, &board->scores);
    add_score(scene, result);

    if (!dn_ui_alive(ui, dn_ui_load(ui, DN_NO_NODE, dn_asset("scores.ui.json")))) {
        return false;
    }

    dn_ui_format(ui, dn_ui_find(ui, "scores.title"), "%s %d points",
                 result->cleared ? "Cleared, with" : "Finished with", result->points);
    dn_ui_set_text(ui, dn_ui_find(ui, "scores.name"),
                   DN_STRING_TEXT(scene->world, board->scores.player));

    show_scores(scene);
    add_deal_buttons(scene, result->layout);
    return dn_scene_add_command(scene, "sign", "NAME", run_sign);
}

const dn_scene_desc scores_scene = {
    .name = "scores",
    .enter = enter,
    /* After a code reload or a rewind, `enter` has listed this game twice. */
    .loaded = show_scores,
    .restored = show_scores,
    .state = DN_TYPE(Board),
    .args = DN_TYPE(Result),
    .draws_below = true,
    .unsaved = true,
    .background = {20, 22, 44, 120},
    .transition = DN_TRANSITION_CROSS_FADE,
};
