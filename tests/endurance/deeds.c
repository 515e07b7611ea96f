/* Judging and reporting what a run has reached. */
#include "endurance/player.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const deed_names[DID_OWN] = {
    [DID_KEY] = "keys pressed",
    [DID_PAD] = "pad inputs",
    [DID_UNPLUG] = "pads unplugged",
    [DID_CLICK] = "clicks",
    [DID_WHEEL] = "wheel turns",
    [DID_TYPE] = "texts typed in a field",
    [DID_TOUCH_PLAY] = "steps with a finger down",
    [DID_TOUCH_TWICE] = "steps with several fingers down",
    [DID_TOUCH_WIDGET] = "fingers that a widget took",
    [DID_DRAG] = "drags by mouse",
    [DID_DRAG_BY_FINGER] = "drags by finger",
    [DID_DRAG_BY_FOCUS] = "drags by keys or pad",
    [DID_DROP] = "drags that a target took",
    [DID_RESIZE] = "changes of the window's size",
    [DID_LOSE_FOCUS] = "losses of focus",
    [DID_READ_CLIPBOARD] = "texts that the game read from the clipboard",
    [DID_DROP_FILE] = "dropped files delivered",
    [DID_DROP_UNREADABLE] = "dropped files that could not be read",
    [DID_CHANGE_LANGUAGE] = "changes of language",
    [DID_MIRROR] = "changes to right-to-left",
    [DID_DRAW] = "frames really drawn",
    [DID_SAVE] = "games saved",
    [DID_SAVE_IN_BACKGROUND] = "saves written while play went on",
    [DID_LOAD] = "scenes loaded from a save",
    [DID_DAMAGE_SAVE] = "saves damaged",
    [DID_RESUME_KEPT] = "kept scenes resumed",
    [DID_FINISH_SEQUENCE] = "sequences finished",
    [DID_RESUME_SEQUENCE] = "sequences resumed from a save",
    [DID_SLEEP_MAP] = "maps of a world put to sleep",
    [DID_USE_PANEL] = "inspector widgets used",
    [DID_EDIT] = "fields edited",
    [DID_EDIT_LIST] = "items added to a list or removed",
    [DID_REWIND] = "rewinds",
    [DID_REWIND_ACROSS] = "rewinds across a change of scene",
    [DID_RESTORE] = "snapshots of the game restored to the same hash",
    [DID_RELOAD] = "assets reloaded",
    [DID_BREAK_ASSET] = "broken assets reported",
};

static const char *name_of(int kind) {
    return kind < DID_OWN ? deed_names[kind] : game_guide.own_deeds[kind - DID_OWN];
}

static bool is_wanted(const player *self, int kind) {
    uint64_t wanted = (~OF_SOME_GAMES | game_guide.features) & ~(self->is_recorded ? OF_ASSETS : 0);

    return name_of(kind) && (wanted & DEED(kind));
}

bool has_reached_all(const player *self) {
    bool has_all = true;

    for (size_t i = 0; self->game->scenes[i]; i++) {
        has_all = has_all && self->entries[i] > 0;
    }

    for (int i = 0; i < DEED_COUNT; i++) {
        has_all = has_all && (self->deeds[i] > 0 || !is_wanted(self, i));
    }

    return has_all;
}

static void report_count(const player *self, uint64_t count, const char *prefix, const char *name) {
    printf("%10" PRIu64 "  %s%s%s\n", count, prefix, name,
           count > 0 || self->is_brief ? "" : "  <- never happened");
}

void report_deeds(const player *self) {
    for (size_t i = 0; self->game->scenes[i]; i++) {
        report_count(self, self->entries[i], "entries to ", self->game->scenes[i]->name);
    }

    for (int i = 0; i < DEED_COUNT; i++) {
        if (self->deeds[i] > 0 || is_wanted(self, i)) {
            report_count(self, self->deeds[i], "", name_of(i));
        }
    }
}
