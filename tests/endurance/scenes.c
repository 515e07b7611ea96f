/* Changing, keeping, saving and restoring scenes, all by commands. */
#include "endurance/player.h"

#include "debug/subject.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    DEEPEST_STACK = 5,
    CROWD = 1100
};

bool run_command(player *self, const char *format, ...) {
    char line[512];
    va_list values;

    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);

    narrate(self, "run %s", line);
    return dn_commands_run(self->app->commands, line);
}

bool is_on_top(const player *self, const char *scene) {
    return strcmp(top_scene(self)->name, scene) == 0;
}

static size_t count_words(const char *const *words) {
    size_t count = 0;

    while (words[count]) {
        count++;
    }

    return count;
}

const char *any_word(player *self, const char *const *words) {
    return words[0] ? words[below(self, count_words(words))] : NULL;
}

dn_entity any_with(player *self, const dn_type *type) {
    dn_registry *world = top_scene(self)->world;
    dn_entity chosen = DN_NO_ENTITY;
    int count = 0;

    for (dn_iter it = DN_QUERY(world, DN_WITH(dn_transform)); dn_iter_each(&it);) {
        if (dn_has(world, it.entity, type) && one_in(self, ++count)) {
            chosen = it.entity;
        }
    }

    return chosen;
}

void bring_to(player *self, dn_entity entity, dn_entity goal) {
    if (!dn_entity_is_null(entity) && !dn_entity_is_null(goal)) {
        run_command(self, "endure.bring %u %u", entity.index, goal.index);
    }
}

/* Scenes that the menus would never stack are stacked too. */
void swap_scene(player *self) {
    static const char *const changes[] = {"reset", "replace", "push"};
    const char *overlay = any_word(self, game_guide.overlays);
    const char *screen = any_word(self, game_guide.screens);
    const char *level = any_word(self, game_guide.levels);

    bool has_room = !dn_app_scene(self->app, DEEPEST_STACK - 1);
    if (has_room && overlay && one_in(self, 3)) {
        run_command(self, "push %s", overlay);
        return;
    }

    const char *change = has_room ? ANY_OF(self, changes) : "reset";
    run_command(self, "%s %s", change, screen && one_in(self, 2) ? screen : level);
}

/* Each level has the key that Tideline would give it. */
void visit_kept(player *self) {
    int index = below(self, count_words(game_guide.levels));
    const char *level = game_guide.levels[index];
    int name_length = (int)strcspn(level, " ");

    if (one_in(self, 10)) {
        run_command(self, "forget level%d", index + 1);
    } else {
        run_command(self, "reset %.*s @level%d%s", name_length, level, index + 1,
                    level + name_length);
    }
}

static bool is_in_level(const player *self) {
    size_t length = strlen(top_scene(self)->name);

    for (const char *const *level = game_guide.levels; *level; level++) {
        if (strcspn(*level, " ") == length && strncmp(*level, top_scene(self)->name, length) == 0) {
            return true;
        }
    }

    return false;
}

/* The whole game, as a step or a script asks for it, or any one scene that can stand alone. */
void save_game(player *self) {
    if (one_in(self, 4)) {
        run_command(self, "save other %s", dn_scene_stack_at(self->app->stack, 0)->name);
    } else {
        run_command(self, is_in_level(self) && !one_in(self, 3) ? "endure.save" : "save main");
    }
}

/* A headless run writes only a large save in the background. */
void save_crowd(player *self) {
    if (is_in_level(self)) {
        run_command(self, "endure.crowd");
        run_command(self, "endure.save");
    }
}

void load_game(player *self) {
    static const char *const slots[] = {"main", "main", "other", "main.previous"};

    run_command(self, "load %s", ANY_OF(self, slots));
}

void take_checkpoint(player *self) {
    run_command(self, "endure.capture");
}

void return_to_checkpoint(player *self) {
    if (self->checkpoint) {
        run_command(self, "endure.restore");
    }
}

void forget_checkpoint(player *self) {
    dn_game_snapshot_destroy(self->checkpoint);
    self->checkpoint = NULL;
}

static bool stay(const dn_command_call *call) {
    (void)call;
    return true;
}

static bool save_without_waiting(const dn_command_call *call) {
    return dn_game_save(top_scene(call->user), "main");
}

static bool spawn_crowd(const dn_command_call *call) {
    dn_registry *world = top_scene(call->user)->world;

    while (dn_entity_count(world) < CROWD) {
        dn_spawn(world, NULL, 0);
    }

    return true;
}

static bool bring(const dn_command_call *call) {
    dn_registry *world = top_scene(call->user)->world;
    dn_entity entity;
    dn_entity goal;

    return dn_entity_from_text(world, call->args[0], &entity) &&
           dn_entity_from_text(world, call->args[1], &goal) &&
           dn_teleport(world, entity, DN_GET(world, goal, dn_transform)->position);
}

static bool capture(const dn_command_call *call) {
    player *self = call->user;

    if (!self->checkpoint) {
        self->checkpoint = dn_game_snapshot_create();
    }

    return dn_game_capture(top_scene(self), self->checkpoint) &&
           dn_game_hash(top_scene(self), &self->checkpoint_hash);
}

/* A restored scene follows the assets as they are now, so only untouched ones promise the hash. */
static bool restore(const dn_command_call *call) {
    player *self = call->user;
    uint64_t hash = 0;
    bool is_back = dn_game_restore(top_scene(self), self->checkpoint) &&
                   dn_game_hash(top_scene(self), &hash) && hash == self->checkpoint_hash;

    if (!is_back && arrlenu(self->changed_files) == 0) {
        fail_run("a snapshot of the game came back otherwise: %s", hash ? "its hash" : dn_error());
    }

    self->deeds[DID_RESTORE] += is_back;
    return true;
}

void add_player_commands(player *self, dn_app *app) {
    const dn_command_desc commands[] = {
        {"quit", stay, NULL, self, NULL},
        {"endure.save", save_without_waiting, NULL, self, NULL},
        {"endure.crowd", spawn_crowd, NULL, self, NULL},
        {"endure.bring", bring, "ENTITY GOAL", self, NULL},
        {"endure.capture", capture, NULL, self, NULL},
        {"endure.restore", restore, NULL, self, NULL},
    };

    for (size_t i = 0; i < DN_COUNT_OF(commands); i++) {
        dn_commands_add(dn_app_commands(app), &commands[i]);
    }
}
