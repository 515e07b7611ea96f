#include "unit/save/game.h"

#include "app/app_state.h"

DN_TYPE_DEFINE(Crab, DN_FIELDS(DN_FIELD(Crab, hp), DN_FIELD(Crab, ally)));
DN_TYPE_DEFINE(Score, DN_FIELDS(DN_FIELD(Score, points)));
DN_TYPE_DEFINE(Tide, DN_FIELDS(DN_FIELD(Tide, births), DN_FIELD(Tide, newest)),
               DN_UNSAVED(DN_MEMBER(Tide, scratch)));
DN_TAG_DEFINE(Wet, .sparse = true);

dn_app *app;
dn_scene_fn *on_tick;
bool refuses_to_enter;

dn_scene *top(void) {
    return dn_app_scene(app, 0);
}

static void hatch(const dn_timer_fired *event, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    Tide *tide = scene->state;
    (void)event;

    dn_entity crab = DN_PREFAB_SPAWN(
        scene->world, dn_asset("crab.prefab.json"), dn_random_direction(scene->random),
        DN_VALUE(Crab, {dn_random_int(scene->random, 20, 90), tide->newest}));
    DN_TWEEN(scene->world, crab, dn_transform, .field = "rotation", .by = dn_tween_number(3),
             .seconds = 0.7f);

    tide->newest = crab;
    tide->births++;
}

/* Always leaves one event waiting for the next step. */
static void relay(const Score *event, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;

    DN_SINGLETON_MUT(scene->world, Score)->points += event->points;
    DN_POST(scene->bus, Score, {event->points % 7 + 1});
}

/* Random numbers are drawn in the order of iteration, so that order shows in the hash. */
static void step_shore(dn_scene *scene) {
    for (dn_iter it = DN_QUERY(scene->world, DN_WRITE(Crab)); dn_iter_each(&it);) {
        Crab *crab = DN_ITEM_MUT(&it, Crab);
        crab->hp -= dn_random_int(scene->random, 0, 2) + !dn_alive(scene->world, crab->ally);

        if (crab->hp <= 0) {
            dn_defer_destroy(scene->world, it.entity);
        } else if (crab->hp % 5 == 0) {
            DN_DEFER_ADD(scene->world, it.entity, Wet);
        }
    }

    for (dn_iter it = DN_QUERY(scene->world, DN_WITH(Wet)); dn_iter_each(&it);) {
        if (dn_random_int(scene->random, 0, 9) == 0) {
            DN_DEFER_REMOVE(scene->world, it.entity, Wet);
        }
    }
}

static bool enter_shore(dn_scene *scene) {
    DN_SINGLETON_SET(scene->world, Score, {0});
    DN_SUBSCRIBE(scene->bus, dn_timer_fired, hatch, scene);
    DN_SUBSCRIBE(scene->bus, Score, relay, scene);
    DN_POST(scene->bus, Score, {1});
    dn_timer_every(scene->world, 0.05f, "hatch");
    return true;
}

const dn_scene_desc shore = {
    .name = "shore", .state = DN_TYPE(Tide), .enter = enter_shore, .step = step_shore};

static void count_crab(const dn_hook_call *call) {
    dn_scene *scene = call->user;
    rig_note("add%d%s", DN_GET(call->world, call->entity, Crab)->hp, call->restoring ? "*" : "");

    DN_MUT(call->world, call->entity, Crab)->hp++;
    ((Tide *)scene->state)->births++;
    dn_defer_spawn(call->world, NULL, 0);
}

static void leave_shell(const dn_hook_call *call) {
    dn_defer_spawn(call->world, NULL, 0);
}

static bool enter_plain(dn_scene *scene) {
    ((Tide *)scene->state)->scratch = "from enter";
    DN_SINGLETON_SET(scene->world, Score, {1});

    if (((const Score *)scene->args)->points == 7) {
        dn_hook_add(scene->world, &(dn_hook_desc){DN_TYPE(Crab), .on_add = count_crab,
                                                  .on_remove = leave_shell, .user = scene});
        DN_SPAWN(scene->world, DN_VALUE(Crab, {.hp = 50}));
    }

    rig_note("enter%s", scene->from_save ? "*" : "");
    return !refuses_to_enter || dn_fail("the tide is out");
}

static void step_plain(dn_scene *scene) {
    dn_scene_fn *once = on_tick;
    on_tick = NULL;

    if (once) {
        once(scene);
    }
}

static void note_loaded(dn_scene *scene) {
    rig_note("loaded%d", ((Tide *)scene->state)->births);
}

const dn_scene_desc plain = {.name = "plain",
                             .state = DN_TYPE(Tide),
                             .args = DN_TYPE(Score),
                             .enter = enter_plain,
                             .step = step_plain,
                             .loaded = note_loaded};
const dn_scene_desc menu = {.name = "menu"};

dn_registry *open_game(const dn_type *first, const dn_type *second) {
    dn_app_desc desc = {
        .scenes = {&plain, &shore, &menu},
        .components = {DN_TYPE(Crab), DN_TYPE(Score), DN_TYPE(Wet), first, second},
    };

    app = RIG_TRY(&desc, "--user-dir", test_path("user földer"));
    assert_non_null(app);
    return top()->world;
}

dn_registry *carry_over(const dn_type *first, const dn_type *second) {
    assert_true(dn_scene_save(top(), "one"));
    dn_app_destroy(app);

    open_game(first, second);
    rig_take_notes();
    rig_run(app, "load one");
    return top()->world;
}

uint64_t state_hash(void) {
    uint64_t hash = 0;

    assert_true(dn_scene_stack_hash(app->stack, &hash));
    return hash;
}
