/* Tideline is played at random, and then rewound and played again, to the same state at every tick.
 */
#include "support/test.h"

#include "battle/battle.h"
#include "core/array.h"
#include "core/values.h"
#include "event/pending.h"
#include "horde/horde.h"
#include "tideline.h"

#include <stdio.h>
#include <string.h>

enum {
    TURN = 20,     /* ticks in which the player does one thing, and then lets go */
    INTERVAL = 60, /* ticks between checkpoints; a whole number of turns */
    CHECKPOINTS = 8,
    TICKS = INTERVAL * CHECKPOINTS,
    JUMPS = 4,
};

/* What a player does depends only on the tick, so it is the same each time that comes round. */
typedef void player_fn(dn_app *app, dn_random *random, int tick_in_turn);

typedef struct session {
    char *scene, *argument;
    const dn_type *state;
    player_fn *player;

    dn_app *app;
    uint64_t hashes[TICKS + 1]; /* after that many ticks */
    dn_snapshot *checkpoints[CHECKPOINTS + 1];
} session;

static void hold_key(dn_app *app, const char *name, int tick_in_turn) {
    dn_key key = DN_KEY_NONE;
    assert_true(dn_key_from_name(name, &key));

    if (tick_in_turn == 1 || tick_in_turn == TURN - 4) {
        dn_app_send(app,
                    &(dn_raw_event){.kind = DN_RAW_KEY, .code = key, .down = tick_in_turn == 1});
    }
}

static void run_about(dn_app *app, dn_random *random, int tick_in_turn) {
    static const char *const keys[] = {"W", "A", "S", "D"};
    hold_key(app, keys[dn_random_int(random, 0, 3)], tick_in_turn);
}

/* Many orders are turned down, as for want of gold, and that must repeat too. */
static void give_orders(dn_app *app, dn_random *random, int tick_in_turn) {
    static const char *const orders[] = {"build archer", "build lighthouse", "build fire",
                                         "build ice",    "upgrade",          "aim"};
    const char *order = orders[dn_random_int(random, 0, DN_COUNT_OF(orders) - 1)];
    char line[64];

    snprintf(line, sizeof line, "%s %d", order, dn_random_int(random, 1, 8));

    if (tick_in_turn == 0) {
        assert_true(dn_commands_run(dn_app_commands(app), "speed 4"));
        assert_true(dn_commands_run(dn_app_commands(app),
                                    dn_random_int(random, 0, 7) ? line : "next_wave"));
    }
}

static dn_scene *open_scene(session *run, char *seed) {
    static char assets[] = PROJECT_DIR "/assets";
    static char *arguments[] = {"tideline", "--headless", "--assets", assets, "--threads", "2",
                                "--scene",  NULL,         "--arg",    NULL,   "--seed",    NULL};

    arguments[7] = run->scene;
    arguments[9] = run->argument;
    arguments[11] = seed;

    run->app = dn_app_create(&tideline, DN_COUNT_OF(arguments), arguments);
    assert_non_null(run->app);
    return dn_app_scene(run->app, 0);
}

static uint64_t hash_of(const session *run) {
    uint64_t hash = 0;

    assert_true(dn_scene_hash(dn_app_scene(run->app, 0), &hash));
    return hash;
}

static void play_tick(const session *run, int tick) {
    run->player(run->app, &(dn_random){(uint64_t)(tick / TURN)}, tick % TURN);
    assert_true(dn_app_step(run->app, 1.0 / 60));
}

static void play_first_time(session *run, const dn_scene *scene) {
    for (int tick = 0; tick <= TICKS; tick++) {
        run->hashes[tick] = hash_of(run);

        if (tick % INTERVAL == 0) {
            run->checkpoints[tick / INTERVAL] = dn_snapshot_create();
            assert_true(dn_scene_capture(scene, run->checkpoints[tick / INTERVAL]));
        }

        if (tick < TICKS) {
            play_tick(run, tick);
        }
    }
}

/* From one checkpoint to the next, where a difference can be named. */
static void assert_repeats(const session *run, int checkpoint) {
    dn_snapshot *reached = dn_snapshot_create();
    dn_difference difference;
    int wrong_ticks = 0;

    for (int tick = checkpoint * INTERVAL; tick < (checkpoint + 1) * INTERVAL; tick++) {
        wrong_ticks += hash_of(run) != run->hashes[tick];
        play_tick(run, tick);
    }

    assert_true(dn_scene_capture(dn_app_scene(run->app, 0), reached));
    if (!dn_snapshot_equal(run->checkpoints[checkpoint + 1], reached, &difference)) {
        fail_msg("after checkpoint %d: %s", checkpoint, difference.message);
    }

    assert_int_equal(wrong_ticks, 0);
    dn_snapshot_destroy(reached);
}

static void jump_about(const session *run, dn_scene *scene) {
    dn_random random = {1};

    for (int jump = 0; jump < JUMPS; jump++) {
        int checkpoint = jump == 0 ? 0 : dn_random_int(&random, 0, CHECKPOINTS - 1);

        assert_true(dn_scene_restore(scene, run->checkpoints[checkpoint]));
        assert_repeats(run, checkpoint);
    }
}

/* The registry goes by snapshot into an app with another seed, and the rest by hand. */
static void move_to_new_app(session *run, const dn_scene *from) {
    dn_snapshot *world = dn_snapshot_create();
    dn_value *values = NULL;
    uint64_t steps = from->steps;
    dn_random random = *from->random;

    assert_true(dn_registry_capture(from->world, world));
    dn_values_add(&values, (dn_value){run->state, from->state});

    for (size_t i = 0; dn_bus_pending(from->bus, i).type; i++) {
        dn_values_add(&values, dn_bus_pending(from->bus, i));
    }

    dn_app_destroy(run->app);
    dn_scene *to = open_scene(run, "99");

    assert_true(dn_registry_restore(to->world, world));
    memcpy(to->state, values[0].data, run->state->size);
    to->steps = steps;
    *to->random = random;
    dn_bus_drop_pending(to->bus);

    for (size_t i = 1; i < arrlenu(values); i++) {
        dn_bus_post(to->bus, values[i]);
    }

    dn_values_free(values);
    dn_snapshot_destroy(world);
}

/* Returns the scene, which has left and entered again. */
static dn_scene *come_back_from_the_title(const session *run, dn_scene *scene, int checkpoint) {
    dn_game_snapshot *game = dn_game_snapshot_create();

    assert_true(dn_scene_restore(scene, run->checkpoints[checkpoint]));
    assert_true(dn_game_capture(scene, game));
    assert_true(dn_scene_reset(scene, "title", NULL));
    assert_true(dn_app_step(run->app, 1.0 / 60));

    assert_true(dn_game_restore(dn_app_scene(run->app, 0), game));
    dn_game_snapshot_destroy(game);
    return dn_app_scene(run->app, 0);
}

static void rewind_and_close(session *run, dn_scene *scene) {
    jump_about(run, scene);

    scene = come_back_from_the_title(run, scene, CHECKPOINTS - 3);
    assert_repeats(run, CHECKPOINTS - 3);

    move_to_new_app(run, scene);
    assert_repeats(run, CHECKPOINTS - 2);
    assert_repeats(run, CHECKPOINTS - 1);

    dn_app_destroy(run->app);
    for (int i = 0; i <= CHECKPOINTS; i++) {
        dn_snapshot_destroy(run->checkpoints[i]);
    }
}

TEST(the_horde_repeats) {
    session run = {
        .scene = "horde", .argument = "count=300", .state = DN_TYPE(Horde), .player = run_about};
    dn_scene *scene = open_scene(&run, "5");

    play_first_time(&run, scene);
    assert_true(((const Horde *)scene->state)->stopped > 20);
    rewind_and_close(&run, scene);
}

TEST(a_battle_repeats) {
    session run = {
        .scene = "game", .argument = "level=2", .state = DN_TYPE(Battle), .player = give_orders};
    dn_scene *scene = open_scene(&run, "5");

    play_first_time(&run, scene);
    assert_true(((const Battle *)scene->state)->stopped > 5);
    rewind_and_close(&run, scene);
}
