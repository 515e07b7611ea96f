/* What the player knows of the game in tests/compat/1.1, which has a world of several maps. */
#include "endurance/player.h"

static void travel(player *self) {
    run_command(self, "go %d", below(self, 400) - 50);
}

static void do_business(player *self) {
    static const char *const lines[] = {"loot",  "loot",   "paste",    "dig 1",
                                        "dig 2", "answer", "answer 0", "answer"};

    run_command(self, "%s", ANY_OF(self, lines));
}

static void talk(player *self) {
    if (is_on_top(self, "land") || is_on_top(self, "cave")) {
        run_command(self, "sequence trade.sequence.json");
    }
}

static void fill_bag(player *self) {
    for (int i = 0; i < 3; i++) {
        run_command(self, "debug.add scene app.bag");
    }
}

static const habit trading[] = {
    {travel, 80}, {do_business, 200}, {talk, 10}, {drag_widget, 40}, {NULL, 0}};

const guide game_guide = {
    .name = "isles",
    .assets = "tests/compat/1.1/assets",
    .levels = {"land"},
    .screens = {"land", "cave", "files"},
    .overlays = {"load", "cave"},
    .prepare = fill_bag,
    .habits = trading,
    .features = OF_SOME_GAMES & ~DEED(DID_MIRROR),
};
