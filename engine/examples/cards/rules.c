/* Take a free card that is one above or below the top of the waste, or else turn one from the
 * stock.
 */
#include "cards.h"

#include <stdlib.h>
#include <string.h>

static const char *const suit_names[] = {"clubs", "diamonds", "hearts", "spades", NULL};

// clang-format off
DN_TYPE_DEFINE(Layout, DN_FIELDS(DN_FIELD(Layout, name), DN_LIST_FIELD(Layout, rows)));

DN_TYPE_DEFINE(Rules,
               DN_FIELDS(DN_FIELD(Rules, run_points, .max = 1000),
                         DN_FIELD(Rules, clear_points, .max = 10000),
                         DN_FIELD(Rules, spare_points, .max = 1000),
                         DN_FIELD(Rules, undo_cost, .max = 1000),
                         DN_STRUCT_LIST_FIELD(Rules, layouts, Layout)));

DN_TYPE_DEFINE(Card,
               DN_FIELDS(DN_FIELD(Card, rank, .min = 1, .max = RANKS),
                         DN_ENUM_FIELD(Card, suit, suit_names)),
               DN_DEFAULTS(Card, {.rank = 1}));

DN_TYPE_DEFINE(Laid,
               DN_FIELDS(DN_STRUCT_FIELD(Laid, card, Card), DN_FIELD(Laid, area)),
               DN_DEFAULTS(Laid, {.card.rank = 1}));

DN_TYPE_DEFINE(Position,
               DN_FIELDS(DN_STRUCT_LIST_FIELD(Position, stock, Card),
                         DN_STRUCT_LIST_FIELD(Position, waste, Card),
                         DN_STRUCT_LIST_FIELD(Position, dunes, Laid),
                         DN_FIELD(Position, run),
                         DN_FIELD(Position, points)));

DN_TYPE_DEFINE(Game,
               DN_FIELDS(DN_STRUCT_FIELD(Game, now, Position),
                         DN_STRUCT_LIST_FIELD(Game, history, Position),
                         DN_FIELD(Game, undos)),
               DN_UNSAVED(DN_MEMBER(Game, shown)));
// clang-format on

static const dn_vec2 spacing = {52, 60}; /* of a layout's characters, and of its rows */
static const float middle_row = 228;     /* the top of its cards */

const Rules *rules_of(const dn_scene *scene) {
    return DN_DATA_TABLE(scene->assets, dn_asset("rules.json"), Rules);
}

static Position *position_of(const dn_scene *scene) {
    return &((Game *)scene->state)->now;
}

static Card pop(dn_registry *world, Pile *pile) {
    int top = DN_LIST_COUNT(world, *pile) - 1;
    Card card = *DN_LIST_GET(world, *pile, top);

    DN_LIST_REMOVE(world, *pile, top);
    return card;
}

/* Putting each card in at a random place is a fair shuffle. */
static Pile shuffled_deck(dn_scene *scene) {
    Pile deck = {0};

    for (int i = 0; i < DECK_SIZE; i++) {
        int place = dn_random_int(scene->random, 0, i);
        DN_LIST_INSERT(scene->world, deck, place, {i % RANKS + 1, (Suit)(i / RANKS)});
    }

    return deck;
}

static bool deal_row(dn_scene *scene, const char *row, float y) {
    Position *now = position_of(scene);
    float left = (scene->screen.x - CARD_WIDTH - spacing.x * ((float)strlen(row) - 1)) / 2;

    for (const char *at = strchr(row, '#'); at; at = strchr(at + 1, '#')) {
        if (DN_LIST_COUNT(scene->world, now->stock) == 1) {
            return dn_fail("rules.json: a layout may have %d cards at most", DECK_SIZE - 1);
        }

        Laid laid = {pop(scene->world, &now->stock),
                     {left + spacing.x * (float)(at - row), y, CARD_WIDTH, CARD_HEIGHT}};
        DN_LIST_APPEND(scene->world, now->dunes, laid);
    }

    return true;
}

bool deal(dn_scene *scene, const Layout *layout) {
    Position *now = position_of(scene);
    const dn_string *rows = DN_LIST_ITEMS(scene->table_pool, layout->rows);
    int count = DN_LIST_COUNT(scene->table_pool, layout->rows);

    now->stock = shuffled_deck(scene);

    for (int i = 0; i < count; i++) {
        float y = middle_row + spacing.y * ((float)i - (float)(count - 1) / 2);

        if (!deal_row(scene, DN_STRING_TEXT(scene->table_pool, rows[i]), y)) {
            return false;
        }
    }

    return DN_LIST_APPEND(scene->world, now->waste, pop(scene->world, &now->stock));
}

bool is_free(const dn_scene *scene, int index) {
    const Position *now = position_of(scene);
    const Laid *dunes = DN_LIST_ITEMS(scene->world, now->dunes);

    for (int i = DN_LIST_COUNT(scene->world, now->dunes) - 1; i > index; i--) {
        dn_rect overlap = dn_rect_intersect(dunes[i].area, dunes[index].area);

        if (overlap.w > 0 && overlap.h > 0) {
            return false;
        }
    }

    return true;
}

/* The king and the ace are neighbours too. */
bool can_take(const dn_scene *scene, int index) {
    const Position *now = position_of(scene);
    const Laid *laid = DN_LIST_GET(scene->world, now->dunes, index);
    int last = DN_LIST_COUNT(scene->world, now->waste) - 1;
    const Card *top = DN_LIST_GET(scene->world, now->waste, last);
    int gap = laid && top ? abs(laid->card.rank - top->rank) : 0;

    return (gap == 1 || gap == RANKS - 1) && is_free(scene, index);
}

bool can_move(const dn_scene *scene) {
    const Position *now = position_of(scene);

    for (int i = 0; i < DN_LIST_COUNT(scene->world, now->dunes); i++) {
        if (can_take(scene, i)) {
            return true;
        }
    }

    return DN_LIST_COUNT(scene->world, now->stock) > 0;
}

int score_of(const dn_scene *scene) {
    const Game *game = scene->state;
    return game->now.points - game->undos * rules_of(scene)->undo_cost;
}

/* A list is a value, so this copy of the piles stays as it is while the game changes its own. */
static Position *begin_move(dn_scene *scene) {
    Game *game = scene->state;

    DN_LIST_APPEND(scene->world, game->history, game->now);
    return &game->now;
}

void take(dn_scene *scene, int index) {
    dn_registry *world = scene->world;
    const Rules *rules = rules_of(scene);
    if (!can_take(scene, index)) {
        return;
    }

    Position *now = begin_move(scene);
    DN_LIST_APPEND(world, now->waste, DN_LIST_GET(world, now->dunes, index)->card);
    DN_LIST_REMOVE(world, now->dunes, index);

    now->run++;
    now->points += now->run * rules->run_points;

    if (DN_LIST_COUNT(world, now->dunes) == 0) {
        now->points += rules->clear_points + DN_LIST_COUNT(world, now->stock) * rules->spare_points;
    }
}

void turn(dn_scene *scene) {
    if (DN_LIST_COUNT(scene->world, position_of(scene)->stock) > 0) {
        Position *now = begin_move(scene);

        DN_LIST_APPEND(scene->world, now->waste, pop(scene->world, &now->stock));
        now->run = 0;
    }
}

void undo(dn_scene *scene) {
    Game *game = scene->state;
    int last = DN_LIST_COUNT(scene->world, game->history) - 1;

    if (last >= 0) {
        game->now = *DN_LIST_GET(scene->world, game->history, last);
        game->undos++;
        DN_LIST_REMOVE(scene->world, game->history, last);
    }
}
