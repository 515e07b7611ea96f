/* What the player knows of the card game: which cards can be taken. */
#include "endurance/player.h"

#include "cards.h"

enum {
    DID_RUN = DID_OWN,
    DID_UNDO,
    DID_SIGN
};

static void play_card(player *self) {
    const dn_scene *scene = top_scene(self);
    const Game *game = scene->state;
    if (!is_on_top(self, "table")) {
        return;
    }

    self->deeds[DID_RUN] += game->now.run > 1;

    for (int i = 0; i < DN_LIST_COUNT(scene->world, game->now.dunes); i++) {
        if (can_take(scene, i)) {
            dn_rect area = DN_LIST_GET(scene->world, game->now.dunes, i)->area;

            click_at(self, (dn_vec2){area.x + area.w / 2, area.y + area.h / 2}, DN_MOUSE_LEFT);
            return;
        }
    }

    tap_key(self, "Space");
}

static void take_back(player *self) {
    const Game *game = top_scene(self)->state;

    if (is_on_top(self, "table")) {
        int undos = game->undos;

        run_command(self, "undo");
        self->deeds[DID_UNDO] += game->undos > undos;
    }
}

static void finish_or_sign(player *self) {
    if (is_on_top(self, "table")) {
        run_command(self, "finish");
    } else {
        self->deeds[DID_SIGN] += run_command(self, "sign Zoë");
        click_widget(self);
    }
}

static const habit patience[] = {{play_card, 300}, {take_back, 30}, {finish_or_sign, 8}, {NULL, 0}};

const guide game_guide = {
    .name = "cards",
    .assets = "engine/examples/cards/assets",
    .levels = {"table layout=1", "table layout=2", "table layout=3"},
    .habits = patience,
    .features = OF_ASSETS | DEED(DID_TOUCH_WIDGET) | DEED(DID_EDIT_LIST),
    .own_deeds = {"moves in a run of cards", "moves undone", "scores signed in a user file"},
};
