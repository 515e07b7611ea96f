/* What the player knows of Tideline: its scenes, plots and commands. */
#include "endurance/player.h"

#include "battle/battle.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_PLOTS = 17,
    DEEPEST_STACK = 5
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
    return strcmp(dn_app_scene(self->app, 0)->name, scene) == 0;
}

/* Scenes that the menus would never stack are stacked too. */
void swap_scene(player *self) {
    static const char *const scenes[] = {"title",        "game level=1", "game level=2",
                                         "game level=3", "game level=4", "birds",
                                         "flock",        "horde"};
    static const char *const overlays[] = {"settings", "levels", "load"};
    static const char *const changes[] = {"reset", "replace", "push"};

    bool has_room = !dn_app_scene(self->app, DEEPEST_STACK - 1);
    if (has_room && one_in(self, 3)) {
        run_command(self, "push %s", ANY_OF(self, overlays));
        return;
    }

    const char *change = has_room ? ANY_OF(self, changes) : "reset";
    run_command(self, "%s %s", change, ANY_OF(self, scenes));
}

void click_plot(player *self) {
    dn_scene *scene = dn_app_scene(self->app, 0);
    if (!is_on_top(self, "game")) {
        return;
    }

    dn_entity plot = plot_numbered(scene->world, 1 + below(self, MOST_PLOTS));
    if (!dn_entity_is_null(plot)) {
        click_at(self, dn_camera_to_screen(scene->camera, position_of(scene->world, plot)));
    }
}

void command_tower(player *self) {
    static const char *const orders[] = {"build archer", "build lighthouse", "build fire",
                                         "build ice",    "upgrade",          "upgrade",
                                         "upgrade",      "upgrade",          "aim"};

    const char *order = one_in(self, 12) ? "sell" : ANY_OF(self, orders);
    run_command(self, "%s %d", order, 1 + below(self, MOST_PLOTS));
}

void change_pace(player *self) {
    static const char *const lines[] = {"next_wave",
                                        "next_wave",
                                        "speed",
                                        "speed 4",
                                        "reset_enemies",
                                        "set_damage_type archer ice",
                                        "set_damage_type lighthouse fire"};

    run_command(self, "%s", ANY_OF(self, lines));
}

/* The whole game, as its button does, or any one scene that can stand alone. */
void save_game(player *self) {
    if (one_in(self, 2)) {
        run_command(self, "save battle");
    } else {
        run_command(self, "save other %s", dn_scene_stack_at(self->app->stack, 0)->name);
    }
}

void load_game(player *self) {
    static const char *const slots[] = {"battle", "battle", "other", "battle.previous"};

    run_command(self, "load %s", ANY_OF(self, slots));
}
