/* The player's moods, and the frames of a spell in one of them. */
#include "endurance/player.h"

#include "core/hash.h"
#include "debug/state.h"
#include "platform/window.h"
#include "render/renderer_state.h"
#include "text/glyph_cache.h"

enum {
    SHORTEST_SPELL = 200, /* in ticks; the player is lively for so long, and then calms down */
    LONGEST_SPELL = 1500,
    LONGEST_WAIT = 9000,
    BRIEF_SPELL = 40,
    MOST_SIZES = 300,
    CALM_TICKS = 8,      /* to a calm frame */
    CALM_ODDS = 3,       /* one such frame in so many has any action */
    LONGEST_PAUSE = 12,  /* in frames, on average */
    LARGEST_CROWD = 2000 /* a spell ends here, since one key doubles the flock */
};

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
static const habit touching[] = {{swipe, 120}, {tap_widget, 40}, {drag_widget, 150}, {NULL, 0}};
static const habit tinkering[] = {
    {fill_clipboard, 30}, {drop_file, 30}, {change_language, 20}, {NULL, 0}};
static const habit saving[] = {{save_game, 16}, {load_game, 8}, {damage_save, 6}, {NULL, 0}};
static const habit inspecting[] = {{toggle_inspector, 20}, {use_panel, 200},   {use_console, 15},
                                   {edit_field, 100},      {rewind_scene, 25}, {NULL, 0}};
static const habit rewinding[] = {
    {rewind_scene, 10}, {take_checkpoint, 15}, {return_to_checkpoint, 15}, {NULL, 0}};
static const habit roaming[] = {{visit_kept, 40}, {save_crowd, 20}, {swap_scene, 5}, {NULL, 0}};
static const habit painting[] = {
    {edit_asset, 100}, {break_asset, 50}, {mend_assets, 10}, {swap_scene, 4}, {NULL, 0}};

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
    move_strokes(self, false);
    if (app->inspector->paused && one_in(self, LONGEST_PAUSE)) {
        dn_inspector_set_paused(app->inspector, false);
    }

    if (!dn_app_step(app, (ticks + 0.1) / app->config.tick_rate)) {
        fail_run("the game ended, though nobody asked it to");
    }

    watch_frame(self);
    draw_at_times(self);
}

static void go_to(player *self, const char *scene) {
    run_command(self, "new_game %s", scene);

    do {
        run_frame(self, true);
    } while (self->app->inspector->paused || dn_scene_stack_is_busy(self->app->stack));
}

void begin_level(player *self) {
    go_to(self, any_word(self, game_guide.levels));
}

void begin_prepared(player *self) {
    begin_level(self);

    if (game_guide.prepare) {
        game_guide.prepare(self);
    }
}

static void begin_anywhere(player *self) {
    go_to(self, any_word(self, game_guide.screens[0] ? game_guide.screens : game_guide.levels));
}

/* Each habit has a generator of its own, so that what one draws cannot shift another's luck. */
static void act(player *self, const habit *habits, dn_random *luck) {
    for (; habits && habits->action; habits++) {
        self->random.state = dn_random_bits(luck);

        if (below(self, 1000) < habits->rate) {
            habits->action(self);
        }
    }
}

static void follow_rules(player *self) {
    dn_random luck = self->random;

    act(self, game_guide.habits, &luck);
}

static const habit playing[] = {{follow_rules, 1000}, {NULL, 0}};

static const mood moods[] = {
    {"browsing", begin_anywhere, .habits = {fidgeting, browsing, tinkering, saving}},
    {"playing", begin_level, .habits = {fidgeting, playing, saving, rewinding}},
    {"touching", begin_prepared, .habits = {touching, playing, tinkering, rewinding}},
    {"roaming", begin_prepared, .habits = {playing, roaming, saving, rewinding}},
    {"inspecting play", begin_prepared, .habits = {fidgeting, playing, inspecting, saving}},
    {"painting", begin_prepared, .habits = {fidgeting, playing, painting, rewinding, tinkering},
     .changes_assets = true},
    {"inspecting the rest", begin_anywhere, .habits = {fidgeting, touching, browsing, inspecting}},
    {"doing everything", begin_prepared,
     .habits = {fidgeting, playing, painting, inspecting, saving}, .changes_assets = true},
};

int count_moods(void) {
    int count = DN_COUNT_OF(moods);

    for (size_t i = 0; i < DN_COUNT_OF(game_guide.moods); i++) {
        count += game_guide.moods[i].name != NULL;
    }

    return count;
}

static const mood *mood_of(int spell) {
    size_t index = spell % count_moods();

    return index < DN_COUNT_OF(moods) ? &moods[index]
                                      : &game_guide.moods[index - DN_COUNT_OF(moods)];
}

static bool is_over(const player *self, const mood *in) {
    return (in->until && is_on_top(self, in->until)) ||
           dn_entity_count(top_scene(self)->world) > LARGEST_CROWD;
}

static void play_for(player *self, const mood *in, uint64_t ticks, dn_random *luck) {
    uint64_t start = self->app->ticks;

    while (self->app->ticks < start + ticks && !is_over(self, in)) {
        bool is_calm = self->app->ticks > start + SHORTEST_SPELL && !in->until;
        bool acts = !is_calm || dn_random_int(luck, 1, CALM_ODDS) == 1;

        for (size_t i = 0; acts && i < DN_COUNT_OF(in->habits); i++) {
            act(self, in->habits[i], luck);
        }

        self->random.state = dn_random_bits(luck);
        run_frame(self, is_calm || in->until);
    }
}

/* Spells grow longer, so that a short run meets every mood and a long one stays in each. */
static int choose_length(const player *self, int number, dn_random *luck) {
    int longest = SHORTEST_SPELL * (1 + number / count_moods());

    return self->is_brief ? BRIEF_SPELL
                          : dn_random_int(luck, SHORTEST_SPELL,
                                          longest < LONGEST_SPELL ? longest : LONGEST_SPELL);
}

void play_spell(player *self, int number) {
    const mood *in = mood_of(number);
    dn_random luck = {dn_hash_number(self->seed, number)};
    int length = choose_length(self, number, &luck);
    uint64_t hash = 0;

    if ((in->changes_assets && (self->is_recorded || !game_guide.assets)) ||
        (in->until && self->is_brief)) {
        return;
    }

    narrate(self, "spell %d: %s", number, in->name);
    self->random.state = dn_random_bits(&luck);
    in->begin(self);
    play_for(self, in, in->until ? LONGEST_WAIT : length, &luck);

    if (in->until) {
        play_for(self, &moods[0], SHORTEST_SPELL / 4, &luck);
    }

    dn_scene_stack_hash(self->app->stack, &hash);
    self->digest = dn_hash_number(self->digest, hash);
}

void fill_glyph_cache(player *self) {
    dn_scene *scene = top_scene(self);
    const dn_glyph_cache *cache = dn_canvas_text(&self->app->renderer->canvas);

    for (int i = 0; dn_glyph_cache_edition(cache) == 1; i++) {
        float size = scene->screen.y * (0.4f + (float)i / 1000);
        dn_node label =
            dn_ui_label(scene->ui, &(dn_node_desc){.text = "MW@", .text_size = DN_SOME(size)});

        if (i == MOST_SIZES) {
            fail_run("large letters do not fill the glyph cache");
        }

        draw(self);
        dn_ui_remove(scene->ui, label);
    }
}

/* Lets the engine give up all that only the last spell needed. */
static void settle(player *self) {
    dn_app_set_icon(self->app, &(dn_bitmap){1, 1, &(dn_color){0}});

    /* The first visit let what was asked for come and go. */
    go_to(self, self->game->scenes[0]->name);

    /* A headless run keeps the textures of its last picture until another replaces it. */
    draw(self);

    /* Until a picture is read, work that the back end has put off holds copies of freed pages. */
    if (!dn_app_screenshot(self->app, "./rest.png")) {
        fail_run("%s", dn_error());
    }
}

void rest(player *self) {
    dn_app *app = self->app;

    release_controls(self, true);
    move_strokes(self, true);
    forget_checkpoint(self);
    run_command(self, "setting language \"\"");
    dn_window_resize(dn_renderer_window(app->renderer), 256, 144);
    draw(self);

    dn_inspector_set_open(app->inspector, false);
    mend_assets(self);

    go_to(self, self->game->scenes[0]->name);

    if (!self->is_brief) {
        settle(self);
    }

    if (self->has_edited || arrlenu(self->changed_files) > 0) {
        delete_saves(self);
    }

    self->has_edited = false;
    arrclear(self->changed_files);
    dn_controls_reset(app->controls, 0);
}
