/* What the player knows of the picture viewer: it takes files, and the right button captures. */
#include "endurance/player.h"

enum {
    DID_CAPTURE = DID_OWN
};

static void pan(player *self) {
    self->deeds[DID_CAPTURE] += self->app->desktop.cursor.captured;
    click_at(self, any_point(self), DN_MOUSE_RIGHT);
}

static const habit viewing[] = {{pan, 100}, {drop_file, 20}, {click_widget, 60}, {NULL, 0}};

const guide game_guide = {
    .name = "desktop",
    .assets = "assets",
    .levels = {"viewer"},
    .habits = viewing,
    .features = DEED(DID_TOUCH_WIDGET) | DEED(DID_READ_CLIPBOARD),
    .own_deeds = {"clicks while the mouse was captured"},
};
