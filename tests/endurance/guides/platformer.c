/* What the player knows of the platformer: run, jump, and meet whatever the level holds. */
#include "endurance/player.h"

#include "platformer.h"

enum {
    DID_TAKE_COIN = DID_OWN,
    DID_MEET_HAZARD
};

static void run_along(player *self) {
    const char *key = one_in(self, 4) ? "Left" : "Right";

    hold_key(self, key, 10 + below(self, 60));
}

static void jump(player *self) {
    hold_key(self, "Space", below(self, 20));
}

static void skip_ahead(player *self) {
    const dn_type *kind = one_in(self, 6) ? DN_TYPE(Goal) : DN_TYPE(dn_collider);
    dn_entity hero = any_with(self, DN_TYPE(Hero));

    bring_to(self, hero, any_with(self, kind));
}

static void on_touch(const dn_contact_enter *touch, dn_delivery *delivery) {
    player *self = delivery->user;
    const dn_registry *world = top_scene(self)->world;

    /* The game has heard it first, and has destroyed a coin. */
    self->deeds[DID_TAKE_COIN] += !dn_alive(world, touch->other);
    self->deeds[DID_MEET_HAZARD] += DN_HAS(world, touch->other, Hazard);
}

static void watch(player *self, dn_scene *scene) {
    DN_SUBSCRIBE(scene->bus, dn_contact_enter, on_touch, self);
}

static const habit running[] = {{run_along, 40}, {jump, 80}, {skip_ahead, 25}, {NULL, 0}};

const guide game_guide = {
    .name = "platformer",
    .assets = "engine/examples/platformer/assets",
    .levels = {"level"},
    .habits = running,
    .features = OF_ASSETS,
    .own_deeds = {"coins taken and crabs stomped", "hazards met"},
    .watch = watch,
    .quit_key = "Escape",
    .trusted_fields = {"state.hero"},
};
