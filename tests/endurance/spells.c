/* The player's moods, and the frames of a spell in one of them. */
#include "endurance/player.h"

#include "battle/battle.h"
#include "core/hash.h"
#include "debug/state.h"
#include "platform/window.h"

enum {
    SHORTEST_SPELL = 200, /* in ticks; the player is lively for so long, and then calms down */
    LONGEST_SPELL = 9000,
    CALM_TICKS = 8,      /* to a calm frame */
    CALM_ODDS = 3,       /* one such frame in so many has any action */
    LONGEST_PAUSE = 12,  /* in frames, on average */
    LARGEST_CROWD = 2000 /* a spell ends here, since one key doubles the flock */
};

/* An action, and how many times it is taken in a thousand frames. Lists end in a NULL action. */
typedef struct habit {
    action_fn *action;
    int rate;
} habit;

typedef struct mood {
    const char *name;
    action_fn *begin;
    const habit *habits[4];
    bool awaits_result;  /* the spell lasts as long as its battle */
    bool changes_assets; /* which would end a recording */
} mood;

static const habit fidgeting[] = {{press_key, 120},
                                  {use_pad, 60},
                                  {plug_or_unplug, 10},
                                  {move_pointer, 100},
                                  {click_anywhere, 30},
                                  {click_widget, 60},
                                  {turn_wheel, 30},
                                  {type_text, 40},
                                  {resize_window, 6},
                                  {lose_focus, 6},
                                  {NULL, 0}};
static const habit browsing[] = {{swap_scene, 20}, {click_widget, 80}, {NULL, 0}};
static const habit fighting[] = {
    {click_plot, 60}, {command_tower, 80}, {change_pace, 20}, {NULL, 0}};
static const habit saving[] = {{save_game, 16}, {load_game, 8}, {damage_save, 6}, {NULL, 0}};
static const habit inspecting[] = {{toggle_inspector, 20}, {use_panel, 200},   {use_console, 15},
                                   {edit_field, 100},      {rewind_scene, 25}, {NULL, 0}};
static const habit rewinding[] = {{rewind_scene, 10}, {NULL, 0}};
static const habit painting[] = {
    {edit_asset, 100}, {break_asset, 50}, {mend_assets, 10}, {swap_scene, 4}, {NULL, 0}};
static const habit fortifying[] = {{command_tower, 1000}, {NULL, 0}};

/* A headless frame only counts what it would draw. */
static void draw(player *self) {
    narrate(self, "draw");
    dn_scene_stack_draw(self->app->stack, &(dn_frame_desc){.clear = DN_BLACK}, self->app->alpha);
    self->deeds[DID_DRAW]++;
}

/* Software takes time for each pixel, so a larger window is drawn less often. */
static void draw_at_times(player *self) {
    int width, height;

    dn_window_pixel_size(dn_renderer_window(self->app->renderer), &width, &height);
    if (one_in(self, 100 + width * height / 100)) {
        draw(self);
    }
}

static void run_frame(player *self, bool is_calm) {
    static const int lively_ticks[] = {0, 1, 1, 1, 2, 2, 3, 4};
    int ticks = is_calm ? CALM_TICKS : ANY_OF(self, lively_ticks);
    dn_app *app = self->app;

    release_controls(self, false);
    if (app->inspector->paused && one_in(self, LONGEST_PAUSE)) {
        dn_inspector_set_paused(app->inspector, false);
    }

    if (!dn_app_step(app, (ticks + 0.1) / app->config.tick_rate)) {
        fail_run("the game ended, though nobody asked it to");
    }

    draw_at_times(self);
}

static void go_to(player *self, const char *scene, int level) {
    run_command(self, level > 0 ? "reset %s level=%d" : "reset %s", scene, level);

    do {
        run_frame(self, true);
    } while (self->app->inspector->paused || dn_scene_stack_is_busy(self->app->stack));
}

static void begin_battle(player *self) {
    go_to(self, "game", 1 + below(self, LEVEL_COUNT));
}

static void begin_anywhere(player *self) {
    static const char *const scenes[] = {"title", "birds", "flock", "horde"};
    go_to(self, ANY_OF(self, scenes), 0);
}

/* A battle at its own pace would take a short run's every tick. */
static void hurry(player *self) {
    const Battle *battle = dn_app_scene(self->app, 0)->state;

    if (is_on_top(self, "game") && battle->outcome == OUTCOME_OPEN) {
        run_command(self, "debug.set scene time.time_scale 24");
        run_command(self, "next_wave");
    }
}

static void begin_rich(player *self) {
    begin_battle(self);
    run_command(self, "debug.set scene state.gold 99999");

    for (int i = 0; i < 200; i++) {
        command_tower(self);
    }
}

/* A short run has time only for the last wave. */
static void begin_to_win(player *self) {
    begin_rich(self);

    if (self->deeds[DID_WIN] == 0) {
        run_command(self, "debug.set scene state.wave 7");
    }
}

static const habit hurrying[] = {{hurry, 1000}, {NULL, 0}};

static const mood moods[MOOD_COUNT] = {
    {"browsing", begin_anywhere, .habits = {fidgeting, browsing, saving}},
    {"playing", begin_battle, .habits = {fidgeting, fighting, saving, rewinding}},
    {"winning", begin_to_win, .habits = {fortifying, hurrying}, .awaits_result = true},
    {"inspecting a battle", begin_rich, .habits = {fidgeting, fighting, inspecting, saving}},
    {"painting", begin_rich, .habits = {fidgeting, fighting, painting, rewinding},
     .changes_assets = true},
    {"losing", begin_battle, .habits = {hurrying}, .awaits_result = true},
    {"inspecting the rest", begin_anywhere, .habits = {fidgeting, browsing, inspecting}},
    {"doing everything", begin_rich, .habits = {fidgeting, painting, inspecting, saving},
     .changes_assets = true},
};

/* Each habit has a generator of its own, so that what one draws cannot shift another's luck. */
static void act(player *self, const habit *habits, dn_random *luck) {
    for (; habits && habits->action; habits++) {
        self->random.state = dn_random_bits(luck);

        if (below(self, 1000) < habits->rate) {
            habits->action(self);
        }
    }
}

static bool is_over(const player *self, const mood *in) {
    return (in->awaits_result && is_on_top(self, "result")) ||
           dn_entity_count(dn_app_scene(self->app, 0)->world) > LARGEST_CROWD;
}

static void play_for(player *self, const mood *in, uint64_t ticks, dn_random *luck) {
    uint64_t start = self->app->ticks;

    while (self->app->ticks < start + ticks && !is_over(self, in)) {
        bool is_calm = self->app->ticks > start + SHORTEST_SPELL && !in->awaits_result;
        bool acts = !is_calm || dn_random_int(luck, 1, CALM_ODDS) == 1;

        for (size_t i = 0; acts && i < DN_COUNT_OF(in->habits); i++) {
            act(self, in->habits[i], luck);
        }

        self->random.state = dn_random_bits(luck);
        run_frame(self, is_calm || in->awaits_result);
    }
}

/* Spells grow longer, so that a short run meets every mood and a long one stays in each. */
void play_spell(player *self, int number) {
    const mood *in = &moods[number % MOOD_COUNT];
    dn_random luck = {dn_hash_number(self->seed, number)};
    int round = number / MOOD_COUNT < 4 ? number / MOOD_COUNT : 4;
    int longest = SHORTEST_SPELL * (1 + 4 * round * round);
    int length =
        dn_random_int(&luck, SHORTEST_SPELL, longest < LONGEST_SPELL ? longest : LONGEST_SPELL);
    uint64_t hash = 0;

    if (in->changes_assets && self->is_recorded) {
        return;
    }

    narrate(self, "spell %d: %s", number, in->name);
    self->random.state = dn_random_bits(&luck);
    in->begin(self);
    play_for(self, in, in->awaits_result ? LONGEST_SPELL : length, &luck);

    if (in->awaits_result) {
        play_for(self, &moods[0], SHORTEST_SPELL / 4, &luck);
    }

    dn_scene_stack_hash(self->app->stack, &hash);
    self->digest = dn_hash_number(self->digest, hash);
}

void rest(player *self) {
    dn_app *app = self->app;

    release_controls(self, true);
    dn_window_resize(dn_renderer_window(app->renderer), 256, 144);
    draw(self);

    dn_inspector_set_open(app->inspector, false);
    mend_assets(self);

    /* The first visit lets what was asked for come and go. */
    go_to(self, "title", 0);
    go_to(self, "title", 0);

    /* A headless run keeps the textures of its last picture until another replaces it. */
    draw(self);

    if (self->has_edited || arrlenu(self->changed_files) > 0) {
        delete_saves(self);
    }

    self->has_edited = false;
    arrclear(self->changed_files);
    dn_controls_reset(app->controls, 0);

    /* Until a picture is read, work that the back end has put off holds copies of freed pages. */
    if (!dn_app_screenshot(app, "./rest.png")) {
        fail_run("%s", dn_error());
    }
}
