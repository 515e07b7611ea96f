/* Dunes, a game of patience. rules.c plays it, paint.c draws it, main.c joins those to the player,
 * and scores.c keeps the best games. */
#ifndef CARDS_H
#define CARDS_H

#include <dunlin/dunlin.h>

enum {
    RANKS = 13,
    DECK_SIZE = 4 * RANKS,
    CARD_WIDTH = 92,
    CARD_HEIGHT = 126
};

/* The data table, assets/rules.json. Its lists and strings are in scene->table_pool. */

typedef struct Layout {
    dn_string name;
    DN_LIST(dn_string) rows; /* a # is a card, and is two characters wide */
} Layout;

typedef struct Rules {
    int run_points; /* for a card, times its place in the run */
    int clear_points, spare_points;
    int undo_cost;
    DN_LIST(Layout) layouts;
} Rules;
DN_TYPE_DECLARE(Rules);

/* The state of play. Its lists are in scene->world. */

typedef enum Suit {
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES
} Suit;

typedef struct Card {
    int rank; /* from 1, the ace */
    Suit suit;
} Card;

typedef DN_LIST(Card) Pile; /* its top is its last */

typedef struct Laid {
    Card card;
    dn_rect area;
} Laid;

/* All that a move changes, and so all that an undo brings back. */
typedef struct Position {
    Pile stock, waste;
    DN_LIST(Laid) dunes; /* later cards lie on earlier ones */
    int run;             /* cards taken since the last was turned */
    int points;
} Position;

typedef struct Game {
    Position now;
    DN_LIST(Position) history;
    int undos;
    dn_vec2 shown[DECK_SIZE]; /* where each card is drawn on its way; not a part of play */
} Game;
DN_TYPE_DECLARE(Game);

/* rules.c */
const Rules *rules_of(const dn_scene *scene);
bool deal(dn_scene *scene, const Layout *layout);
bool is_free(const dn_scene *scene, int index);
bool can_take(const dn_scene *scene, int index);
bool can_move(const dn_scene *scene);
int score_of(const dn_scene *scene);

/* Each does nothing unless the rules allow it. */
void take(dn_scene *scene, int index);
void turn(dn_scene *scene);
void undo(dn_scene *scene);

/* paint.c */
void gather_cards(dn_scene *scene);
void slide_cards(dn_scene *scene);
void paint_table(dn_scene *scene);

/* The topmost card of the dunes at a point, or -1. */
int card_at(const dn_scene *scene, dn_vec2 point);
bool is_on_stock(const dn_scene *scene, dn_vec2 point);

/* scores.c */
typedef struct Result {
    int points;
    int layout; /* from 1 */
    bool cleared;
} Result;
DN_TYPE_DECLARE(Result);

extern const dn_scene_desc scores_scene;

#endif
