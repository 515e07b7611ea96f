#include "replay/driver.h"

#define QUOTED(number) #number
#define VERSION_TEXT(major, minor, patch) QUOTED(major) "." QUOTED(minor) "." QUOTED(patch)

bool dn_replay_run(dn_replay_driver *driver, const char *const *words, int count) {
    bool was_in_play = driver->in_play;

    driver->in_play = true;
    bool succeeded = dn_commands_dispatch(driver->game.commands, words, count);
    driver->in_play = was_in_play;
    return succeeded;
}

void dn_replay_deliver_drop(dn_replay_driver *driver, const dn_dropped *file) {
    bool was_in_play = driver->in_play;

    driver->in_play = true;
    driver->game.deliver_drop(driver->game.user, file);
    driver->in_play = was_in_play;
}

/* What play runs by itself, a replay's play will run again. */
static bool intercept(const char *const *words, int count, void *user) {
    dn_replay_driver *driver = user;

    if (driver->in_play) {
        return dn_commands_dispatch(driver->game.commands, words, count);
    }

    return driver->hooks->run_outside_command(driver, words, count);
}

bool dn_replay_connect(dn_replay_driver *driver, dn_scene_stack_desc *stack, int tick_rate) {
    dn_commands_intercept(driver->game.commands, intercept, driver);
    dn_resources_set_replay_hooks(stack->resources, &driver->hooks->resources, driver);

    stack->replay_hooks = &driver->hooks->stack;
    stack->replay_user = driver;
    driver->renderer = stack->renderer;
    driver->in_play = true;
    return driver->hooks->connect(driver, stack, tick_rate);
}

const char *dn_replay_engine_version(void) {
    return VERSION_TEXT(DN_VERSION_MAJOR, DN_VERSION_MINOR, DN_VERSION_PATCH);
}
