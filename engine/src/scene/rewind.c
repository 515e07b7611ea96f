/* Snapshots and hashes of a scene: its registry's, and what the scene keeps beside that. */
#include "dunlin/rewind.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/type_hash.h"
#include "core/walk.h"
#include "dunlin/hierarchy.h"
#include "ecs/hash.h"
#include "ecs/snapshot/portable.h"
#include "event/pending.h"
#include "particles/particles.h"
#include "scene/stack_state.h"

typedef struct dn_scene_core {
    dn_id name;
    uint64_t steps;
    dn_random random;
} dn_scene_core;

DN_TYPE_DEFINE(dn_scene_core,
               DN_FIELDS(DN_ID_FIELD(dn_scene_core, name), DN_FIELD(dn_scene_core, steps),
                         DN_STRUCT_FIELD(dn_scene_core, random, dn_random)));

/* Restored but not hashed, because two runs that play alike may differ in pace, window and
 * effects. */
typedef struct presentation {
    float time_scale;
    float step_credit;
    dn_camera camera;
    dn_vec2 screen;
    dn_random particle_random;
    double particles_now, particles_before;
} presentation;

/* The runs of DN_RUNS_SCENE, and of DN_RUNS_UNHASHED. */
enum {
    CORE_RUN,
    STATE_RUN,
};

enum {
    PRESENTATION_RUN,
    INPUT_RUN,
    FIRST_POOL_RUN, /* each pool has two: its effect, and its particles */
};

static dn_scene_core core_of(const dn_live_scene *live) {
    return (dn_scene_core){dn_id_hash(live->scene.name), live->scene.steps, live->random};
}

static presentation presentation_of(const dn_live_scene *live) {
    const dn_scene *scene = &live->scene;

    return (presentation){
        .time_scale = scene->time_scale,
        .step_credit = live->step_credit,
        .camera = live->camera,
        .screen = scene->screen,
        .particle_random = scene->particles->random,
        .particles_now = scene->particles->now,
        .particles_before = scene->particles->before,
    };
}

static bool check_between_steps(const dn_live_scene *live, const char *call) {
    if (!live) {
        return dn_refuse(call, "the scene is NULL");
    }

    return !live->stepping ||
           dn_refuse(call, "not allowed in the scene's own step; queue a named command for it");
}

static void list_unhashed(dn_snapshot *snapshot, const dn_scene *scene, const presentation *shown) {
    size_t input_size;
    const void *input = dn_input_state(scene->input, &input_size);

    dn_snapshot_add(snapshot, DN_RUNS_UNHASHED, dn_run_of_bytes(shown, sizeof *shown));
    dn_snapshot_add(snapshot, DN_RUNS_UNHASHED, dn_run_of_bytes(input, input_size));

    for (size_t i = 0; i < arrlenu(scene->particles->pools); i++) {
        const dn_particle_pool *pool = &scene->particles->pools[i];
        const dn_particle *particles = pool->particles;

        dn_snapshot_add(snapshot, DN_RUNS_UNHASHED,
                        dn_run_of_bytes(&pool->effect, sizeof pool->effect));
        dn_snapshot_add(snapshot, DN_RUNS_UNHASHED,
                        dn_run_of_bytes(particles, arrlenu(particles) * sizeof *particles));
    }
}

bool dn_scene_capture(const dn_scene *scene, dn_snapshot *snapshot) {
    const dn_live_scene *live = (const dn_live_scene *)scene;

    if (!check_between_steps(live, __func__) ||
        !dn_snapshot_list(snapshot, scene->world, __func__)) {
        return false;
    }

    const dn_type *state = live->desc->state;
    dn_scene_core core = core_of(live);
    presentation shown = presentation_of(live);

    dn_snapshot_add(snapshot, DN_RUNS_SCENE, dn_run_of("scene", DN_TYPE(dn_scene_core), &core, 1));
    if (state) {
        dn_snapshot_add(snapshot, DN_RUNS_SCENE, dn_run_of(state->name, state, scene->state, 1));
    }

    dn_snapshot_list_events(snapshot, scene->bus);
    list_unhashed(snapshot, scene, &shown);

    snapshot->scene = live->identity;
    dn_snapshot_seal(snapshot);
    return true;
}

static void restore_own_values(dn_live_scene *live, const dn_snapshot *snapshot) {
    const dn_run *runs = snapshot->runs[DN_RUNS_SCENE];
    const dn_scene_core *core = runs[CORE_RUN].data;

    live->scene.steps = core->steps;
    live->random = core->random;

    /* Other members may point to what went with the scene that the snapshot was taken of. */
    if (live->desc->state && snapshot->scene != live->identity) {
        dn_copy_fields(live->desc->state, live->scene.state, runs[STATE_RUN].data);
    } else if (live->desc->state) {
        dn_run_copy(live->scene.state, &runs[STATE_RUN]);
    }
}

static void restore_presentation(dn_live_scene *live, const presentation *shown) {
    dn_scene *scene = &live->scene;
    dn_vec2 screen = scene->screen;

    scene->time_scale = shown->time_scale;
    live->step_credit = shown->step_credit;
    live->alpha = 1;
    scene->particles->random = shown->particle_random;
    scene->particles->now = shown->particles_now;
    scene->particles->before = shown->particles_before;

    live->camera = shown->camera;
    scene->screen = shown->screen;
    dn_scene_follow_screen(scene, screen);
}

/* Actions that were defined after the capture come last, and were idle. */
static void restore_input(dn_input *input, const dn_run *saved) {
    size_t size;
    void *state = dn_input_state(input, &size);

    memset(state, 0, size);
    dn_run_copy(state, saved);
}

static void restore_particles(dn_particles *particles, const dn_run *runs) {
    dn_particles_clear(particles);

    for (size_t i = FIRST_POOL_RUN; i < arrlenu(runs); i += 2) {
        dn_particle_pool *pool = dn_particles_pool(particles, *(const dn_id *)runs[i].data);

        arrsetlen(pool->particles, runs[i + 1].size / sizeof *pool->particles);
        dn_run_copy(pool->particles, &runs[i + 1]);
    }
}

static bool restore_world(dn_live_scene *live, const dn_snapshot *snapshot) {
    if (snapshot->scene == live->identity) {
        return dn_snapshot_apply(snapshot, live->scene.world, "dn_scene_restore");
    }

    /* For the hooks to see. */
    restore_own_values(live, snapshot);
    if (!dn_snapshot_transplant(snapshot, live->scene.world, "dn_game_restore")) {
        return false;
    }

    dn_hierarchy_update(live->scene.world);
    return true;
}

bool dn_live_scene_put_back(dn_live_scene *live, const dn_snapshot *snapshot) {
    const dn_run *unhashed = snapshot->runs[DN_RUNS_UNHASHED];
    dn_scene *scene = &live->scene;

    if (!restore_world(live, snapshot)) {
        return false;
    }

    restore_own_values(live, snapshot);
    dn_snapshot_post_events(snapshot, scene->bus);
    restore_presentation(live, unhashed[PRESENTATION_RUN].data);
    restore_input(scene->input, &unhashed[INPUT_RUN]);
    restore_particles(scene->particles, unhashed);
    dn_live_scene_mark_poses(live);

    dn_sounds_roll_back(scene->sounds, scene->steps);
    return true;
}

bool dn_live_scene_rewind(dn_live_scene *live, const dn_snapshot *snapshot) {
    if (!dn_live_scene_put_back(live, snapshot)) {
        return false;
    }

    dn_live_scene_call(live, live->desc->restored);
    return true;
}

bool dn_scene_restore(dn_scene *scene, const dn_snapshot *snapshot) {
    dn_live_scene *live = (dn_live_scene *)scene;

    if (!check_between_steps(live, __func__) || !dn_check_at_rest(scene->world, __func__) ||
        !dn_check_taken(snapshot, __func__)) {
        return false;
    }

    if (snapshot->scene != live->identity) {
        return DN_REFUSE("the snapshot was not taken of scene \"%s\" since it entered",
                         scene->name);
    }

    return dn_live_scene_rewind(live, snapshot);
}

static bool fold_value(dn_pool *pool, dn_value value, uint64_t *hash) {
    if (!value.type || value.type->transient) {
        return true;
    }

    *hash = dn_hash_word(*hash, dn_id_hash(value.type->name));
    return dn_pool_hash(pool, value.type, value.data, hash);
}

static bool fold_events(dn_pool *pool, const dn_bus *bus, uint64_t *hash) {
    dn_value event;

    for (size_t i = 0; (event = dn_bus_pending(bus, i)).type; i++) {
        if (!fold_value(pool, event, hash)) {
            return false;
        }
    }

    return true;
}

bool dn_live_scene_fold(const dn_live_scene *live, uint64_t *hash) {
    const dn_scene *scene = &live->scene;
    dn_pool *pool = dn_registry_pool(scene->world);

    return fold_value(pool, DN_VALUE(dn_scene_core, core_of(live)), hash) &&
           fold_value(pool, (dn_value){live->desc->state, scene->state}, hash) &&
           fold_events(pool, scene->bus, hash) &&
           dn_registry_fold(scene->world, hash, "dn_scene_hash");
}

bool dn_scene_hash(const dn_scene *scene, uint64_t *hash) {
    uint64_t folded = 0;

    if (DN_REFUSED_NULL(scene) || DN_REFUSED_NULL(hash)) {
        return false;
    }

    if (!dn_live_scene_fold((const dn_live_scene *)scene, &folded)) {
        return false;
    }

    *hash = folded;
    return true;
}
