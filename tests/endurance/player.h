/* A random player of any game. It plays in spells, each in one mood, and rests on the game's first
 * scene between them. All that it does follows from the seed, so a longer run begins as a shorter
 * one does.
 *
 * A program is the player, a game's own unchanged sources, and that game's file in guides/. */
#ifndef TESTS_ENDURANCE_PLAYER_H
#define TESTS_ENDURANCE_PLAYER_H

#include "app/app_state.h"
#include "core/array.h"
#include "dunlin/dunlin.h"
#include "endurance/deeds.h"
#include "ui/node.h"

enum {
    MOST_SCENES = DN_COUNT_OF(((dn_app_desc *)0)->scenes)
};

/* A key or button that is down, and the frame in which it comes up. */
typedef struct held_control {
    dn_raw_event release;
    uint64_t frame;
} held_control;

/* A finger, or the mouse with its button down, on its way across the screen. */
typedef struct stroke {
    bool is_down;
    dn_vec2 at, to;
    int frames; /* that are left */
} stroke;

typedef struct player {
    uint64_t seed;
    bool is_brief, is_recorded, is_replaying, checks_rewind, is_verbose;

    const dn_app_desc *game; /* as its own main gave it */
    dn_app *app;
    dn_random random; /* seeded afresh for each frame */
    uint64_t digest;  /* of the state at the end of each spell */

    held_control held[8];
    stroke strokes[4]; /* the mouse's, and then those of three fingers */
    dn_vec2 pointer;
    int pads[2]; /* device numbers; zero while unplugged */
    int pads_plugged;

    dn_game_snapshot *checkpoint;
    uint64_t checkpoint_hash;

    char **asset_files;
    char **changed_files; /* since the last rest; they point into `asset_files` */
    bool has_edited;      /* a field, since the last rest */

    uint64_t deeds[DEED_COUNT];
    uint64_t entries[MOST_SCENES];
} player;

typedef void action_fn(player *self);

/* An action, and how many times it is taken in a thousand frames. Lists end in a NULL action. */
typedef struct habit {
    action_fn *action;
    int rate;
} habit;

typedef struct mood {
    const char *name;
    action_fn *begin;
    const habit *habits[5];
    const char *until;   /* a scene for which the spell waits, however long that takes */
    bool changes_assets; /* which would end a recording */
} mood;

/* What the player knows of one game. Lists of words end in NULL. */
typedef struct guide {
    const char *name;
    const char *assets; /* from the project's root; optional */

    /* Scenes with their arguments: those in which the game is played, others that can stand alone,
     * and those that lie over another. */
    const char *levels[8], *screens[8], *overlays[8];

    action_fn *prepare;  /* optional: gives play a head start */
    const habit *habits; /* of someone who knows the rules */
    mood moods[2];       /* optional, besides those for every game */

    uint64_t features; /* which of OF_SOME_GAMES it has */
    const char *own_deeds[MOST_OWN_DEEDS];

    /* Optional. The first runs once for each scene, and the second whenever one has entered. */
    void (*adapt)(dn_scene_desc *scene);
    void (*watch)(player *self, dn_scene *scene);

    /* What the player leaves alone: a key, and the fields through which a short example finds its
     * entities without testing them. */
    const char *quit_key;
    const char *trusted_fields[4];
} guide;

extern const guide game_guide;

/* From zero to one less than `count`. */
static inline int below(player *self, size_t count) {
    return dn_random_int(&self->random, 0, (int)count - 1);
}

static inline bool one_in(player *self, int count) {
    return below(self, count) == 0;
}

#define ANY_OF(self, array) ((array)[below(self, DN_COUNT_OF(array))])

static inline dn_scene *top_scene(const player *self) {
    return dn_app_scene(self->app, 0);
}

/* watch.c */

/* The game, with hooks that count what happens in it. From now on a refusal, an error or a
 * warning fails the run, unless the player has just put nonsense in a field, or the message names
 * a file that the player changed. */
const dn_app_desc *watch_game(player *self);

/* Counts what has begun or changed since the last frame. */
void watch_frame(player *self);

/* verdict.c */

void judge_messages(player *self);

/* Prints the last steps, says why and how to repeat the run, and exits. */
_Noreturn void fail_run(const char *format, ...) DN_PRINTF(1, 2);

/* Notes a step, and prints it if the run is verbose. */
void narrate(const player *self, const char *format, ...) DN_PRINTF(2, 3);

/* deeds.c */

/* Whether every scene has been entered, and every deed done. */
bool has_reached_all(const player *self);
void report_deeds(const player *self);

/* spells.c */

int count_moods(void);
void play_spell(player *self, int number);

/* Starts a new game in one of the guide's levels; the second also prepares it. */
action_fn begin_level, begin_prepared;

/* It would otherwise take a whole run to fill, which looks like a leak. */
action_fn fill_glyph_cache;

/* Undoes the player's meddling and starts a new game, so that every rest should hold the same. */
void rest(player *self);

/* devices.c */

action_fn press_key, use_pad, plug_or_unplug, move_pointer, click_anywhere, click_widget,
    turn_wheel, type_text, lose_focus;

void send_event(player *self, dn_raw_event event);
void tap_key(player *self, const char *name);
void hold_key(player *self, const char *name, int frames);
void click_at(player *self, dn_vec2 position, dn_mouse_button button);
dn_vec2 any_point(player *self);
const char *any_text(player *self);

/* Finds where a usable widget of some sort can be reached, and returns whether there is one. */
typedef bool node_test(const dn_ui_node *node);
node_test takes_focus;
bool aim_within(player *self, dn_ui *ui, node_test *is_wanted, dn_vec2 *position);

/* Clicks a widget that can be reached, and returns whether it found one. */
bool click_within(player *self, dn_ui *ui);

/* Lets go of what is due or, with `all`, of everything. */
void release_controls(player *self, bool all);

/* strokes.c */

action_fn swipe, tap_widget, drag_widget;

/* Moves each stroke on by a frame or, with `all`, to its end. */
void move_strokes(player *self, bool all);

/* desktop.c */

action_fn resize_window, fill_clipboard, drop_file, change_language;

/* scenes.c */

action_fn swap_scene, visit_kept, save_game, save_crowd, load_game, take_checkpoint,
    return_to_checkpoint;

/* Gives the app the player's own commands, through which a recording sees what it does. */
void add_player_commands(player *self, dn_app *app);
void forget_checkpoint(player *self);

/* Runs a command between ticks, as a script would, and returns whether it succeeded. */
bool run_command(player *self, const char *format, ...) DN_PRINTF(2, 3);

bool is_on_top(const player *self, const char *scene);

/* One of a guide's words, or NULL if it has none. */
const char *any_word(player *self, const char *const *words);

/* An entity of the top scene that has a transform and this component, or null. */
dn_entity any_with(player *self, const dn_type *type);

/* Teleports one entity to another, if both are there. */
void bring_to(player *self, dn_entity entity, dn_entity goal);

/* inspecting.c */

action_fn toggle_inspector, use_panel, use_console, edit_field, rewind_scene;

/* files.c: paths are from the run's own folder, which is the working directory. */

action_fn copy_assets, edit_asset, break_asset, mend_assets, damage_save, delete_saves;

#endif
