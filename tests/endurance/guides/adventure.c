/* What the player knows of the adventure: things are used, lines answered, and the bag sorted. */
#include "endurance/player.h"

#include "adventure.h"

static void walk(player *self) {
    static const char *const keys[] = {"Up", "Down", "Left", "Right"};
    const char *key = ANY_OF(self, keys);

    hold_key(self, key, 5 + below(self, 40));
}

/* On foot, a random player would seldom find anything. */
static void use_something(player *self) {
    dn_registry *world = top_scene(self)->world;

    if (is_on_top(self, "place") && !dn_sequence_playing(world)) {
        const dn_type *kind = one_in(self, 5) ? DN_TYPE(Exit) : DN_TYPE(Usable);

        bring_to(self, hero_of(world), any_with(self, kind));
        tap_key(self, "Space");
    }
}

static void answer(player *self) {
    if (one_in(self, 3)) {
        tap_key(self, "Space");
    } else if (!run_command(self, "answer %d", below(self, 2))) {
        run_command(self, "answer");
    }
}

static void open_or_close_menu(player *self) {
    if (is_on_top(self, "place")) {
        run_command(self, "push bag");
    } else if (dn_app_scene(self->app, 1)) {
        tap_key(self, "Escape");
    }
}

static void fill_bag(player *self) {
    for (int item = APPLE; item < EMBER; item++) {
        run_command(self, "give %s", item_names[item]);
    }
}

static void begin_story(player *self) {
    begin_level(self);
    run_command(self, "debug.set scene time.time_scale 4");
}

static const habit exploring[] = {
    {walk, 60}, {use_something, 80}, {answer, 150}, {open_or_close_menu, 15}, {NULL, 0}};
static const habit questing[] = {{use_something, 1000}, {answer, 1000}, {NULL, 0}};

const guide game_guide = {
    .name = "adventure",
    .assets = "engine/examples/adventure/assets",
    .levels = {"place place=village", "place place=inn", "place place=cave"},
    .screens = {"title"},
    .overlays = {"bag", "pause", "save", "load"},
    .prepare = fill_bag,
    .habits = exploring,
    .moods = {{"questing", begin_story, {questing}, .until = "ending"}},
    .features = OF_ASSETS | OF_DRAGS | OF_SEQUENCES | DEED(DID_CHANGE_LANGUAGE) |
                DEED(DID_TOUCH_WIDGET) | DEED(DID_EDIT_LIST),
    .trusted_fields = {"dn_name."},
};
