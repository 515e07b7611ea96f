/* The system that advances tweens. It tells core/tween.h where each field lies in the target's
 * components. */
#include "tween/system.h"

#include "core/array.h"
#include "core/field.h"
#include "core/hash.h"
#include "core/id_map.h"
#include "dunlin/camera.h"
#include "dunlin/defer.h"
#include "dunlin/hook.h"
#include "dunlin/sleep.h"
#include "dunlin/system.h"
#include "dunlin/timer.h"
#include "dunlin/tween.h"
#include "ecs/component.h"
#include "ecs/module_state.h"
#include "ecs/referrers.h"
#include "transform/jump.h"
#include "tween/timer_queue.h"

#include <math.h>
#include <string.h>

/* After velocities, so that a tween on a position has the last word. */
enum {
    TWEEN_PRIORITY = 100
};

typedef struct dn_known_field {
    const dn_type *type;
    dn_field field;
} dn_known_field;

/* What a tween has left in a field of a dn_transform. */
typedef struct dn_pose_write {
    dn_entity_tween *writer;
    const dn_field *field;
    const void *place;
    unsigned char bytes[sizeof(dn_vec2)];
} dn_pose_write;

typedef struct dn_tweening {
    dn_timer_queue queue;    /* the timers use it too */
    dn_id_map by_name;       /* the fields below, by the IDs of their type and path */
    dn_known_field **fields; /* an array of core/array.h */
    dn_pose_write *writes;   /* likewise, of this step */
} dn_tweening;

/* What the callbacks of a dn_tween_host need. */
typedef struct tween_run {
    dn_tweening *tweening;
    dn_registry *world;
    dn_entity tween;
    dn_entity target;
    const dn_known_field *located; /* the last field, and where it is */
    const void *place;
} tween_run;

DN_TYPE_DEFINE(dn_entity_tween,
               DN_FIELDS(DN_FIELD(dn_entity_tween, number), DN_FIELD(dn_entity_tween, target),
                         DN_FIELD(dn_entity_tween, was_deferred),
                         DN_FIELD(dn_entity_tween, was_outdone),
                         DN_STRUCT_FIELD(dn_entity_tween, tween, dn_tween)));

DN_TYPE_DEFINE(dn_tween_finished,
               DN_FIELDS(DN_FIELD(dn_tween_finished, entity), DN_FIELD(dn_tween_finished, tween),
                         DN_ID_FIELD(dn_tween_finished, event)));

static const dn_known_field *find_field(const tween_run *run, const dn_tween_step *step) {
    uint64_t key = dn_hash_number(step->type, step->field) | 1;

    dn_known_field *known = dn_id_map_get(&run->tweening->by_name, key);
    if (known) {
        return known;
    }

    dn_known_field found = {.type = dn_find_type(run->world, dn_id_name(step->type))};
    if (!found.type || !dn_type_find_field(found.type, dn_id_name(step->field), &found.field)) {
        return NULL;
    }

    known = dn_alloc(sizeof *known);
    *known = found;
    arrput(run->tweening->fields, known);
    dn_id_map_put(&run->tweening->by_name, key, known);
    return known;
}

static void *locate(const dn_tween_step *step, dn_field *field, void *user) {
    tween_run *run = user;
    const dn_known_field *known = find_field(run, step);

    char *component = known ? dn_mut(run->world, run->target, known->type) : NULL;
    if (!component) {
        return NULL;
    }

    *field = known->field;
    run->located = known;
    run->place = component + field->offset;
    return component + field->offset;
}

static void post_event(dn_id event, void *user) {
    const tween_run *run = user;
    DN_DEFER_POST(run->world, dn_tween_finished, {run->target, run->tween, event});
}

/* A spinner that goes back by whole turns has not jumped. */
static bool is_whole_turns(const dn_field *field, double gap) {
    return field->offset == offsetof(dn_transform, rotation) &&
           fabsf(dn_angle_between(0, (float)gap)) < 1e-3f;
}

/* Poses and cameras are all that is drawn between two steps. */
static void note_jump(const dn_tween_step *step, double gap, void *user) {
    const tween_run *run = user;
    const dn_known_field *known = find_field(run, step);

    if (dn_type_equal(known->type, DN_TYPE(dn_camera))) {
        DN_MUT(run->world, run->target, dn_camera)->cut_ = true;
    } else if (dn_type_equal(known->type, DN_TYPE(dn_transform)) &&
               !is_whole_turns(&known->field, gap)) {
        dn_pose_field_jumped(run->world, run->target, known->field.offset, known->field.size);
    }
}

static bool advance(tween_run *run, dn_tween *tween, float dt) {
    dn_tween_host host = {.locate = locate, .signal = post_event, .jumped = note_jump, .user = run};
    return dn_alive(run->world, run->target) && dn_tween_advance(tween, dt, &host);
}

static void note_write(const tween_run *run, dn_entity_tween *writer) {
    if (run->located && dn_type_equal(run->located->type, DN_TYPE(dn_transform))) {
        dn_pose_write write = {writer, &run->located->field, run->place, {0}};

        memcpy(write.bytes, write.place, write.field->size);
        arrput(run->tweening->writes, write);
    }
}

/* A pose jumps when a newer tween gives it back to an older one. */
static void find_handovers(const dn_tweening *tweening, dn_registry *world) {
    for (size_t i = 0; i < arrlenu(tweening->writes); i++) {
        const dn_pose_write *write = &tweening->writes[i];
        const dn_field *field = write->field;
        bool is_outdone = memcmp(write->bytes, write->place, field->size) != 0;

        if (write->writer->was_outdone && !is_outdone) {
            dn_pose_field_jumped(world, write->writer->target, field->offset, field->size);
        }

        write->writer->was_outdone = is_outdone;
    }
}

static void run_tweens(const dn_step *step) {
    dn_tweening *tweening = step->user;
    dn_timer_queue *queue = &tweening->queue;

    arrclear(queue->items);
    arrclear(tweening->writes);

    for (dn_iter it = DN_QUERY(step->world, DN_WRITE(dn_entity_tween)); dn_iter_next(&it);) {
        dn_entity_tween *tweens = DN_COLUMN_MUT(&it, dn_entity_tween);

        for (size_t i = 0; i < it.count; i++) {
            arrput(queue->items, ((dn_timer_entry){.number = tweens[i].number,
                                                   .entity = it.entities[i],
                                                   .component = &tweens[i]}));
        }
    }

    dn_timer_queue_sort(queue);

    for (size_t i = 0; i < arrlenu(queue->items); i++) {
        dn_entity_tween *running = queue->items[i].component;
        tween_run run = {tweening, step->world, queue->items[i].entity, .target = running->target};

        if (DN_HAS(step->world, run.target, dn_asleep)) {
            continue;
        }

        if (!advance(&run, &running->tween, step->dt)) {
            dn_defer_destroy(step->world, run.tween);
        }

        note_write(&run, running);
    }

    find_handovers(tweening, step->world);
}

static void begin_tween(const dn_hook_call *call) {
    dn_entity_tween *added = DN_MUT(call->world, call->entity, dn_entity_tween);

    /* One that comes from a save has begun already. */
    if (added->number != 0) {
        return;
    }

    added->number = dn_timer_counter_next(call->world);

    /* Something that fades in must not be drawn at full strength before its first step. */
    const dn_tween_step *first = &added->tween.steps[0];
    if (first->has_from && first->seconds > 0) {
        tween_run run = {call->user, call->world, call->entity, .target = added->target};
        advance(&run, &added->tween, 0);
    }
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    dn_tweening *tweening = setup->state;
    dn_hook_desc hook = {.type = DN_TYPE(dn_entity_tween), .on_add = begin_tween, .user = tweening};
    dn_system_desc system = {
        .name = "tweens",
        .run = run_tweens,
        .user = tweening,
        .phase = DN_PHASE_MOVE,
        .priority = TWEEN_PRIORITY,
    };

    dn_singleton_set(world, DN_DEFAULT(dn_timer_counter));
    dn_timers_install(&tweening->queue, world);
    dn_referrers_install(world, hook.type, offsetof(dn_entity_tween, target));
    dn_hook_add(world, &hook);
    dn_system_add(world, &system);
}

static void release(void *state) {
    dn_tweening *tweening = state;

    for (size_t i = 0; i < arrlenu(tweening->fields); i++) {
        dn_free(tweening->fields[i]);
    }

    arrfree(tweening->fields);
    arrfree(tweening->writes);
    arrfree(tweening->queue.items);
    dn_id_map_free(&tweening->by_name);
}

const dn_module dn_tween_module = {
    .inner_types =
        DN_MODULE_TYPES(DN_TYPE(dn_timer), DN_TYPE(dn_entity_tween), DN_TYPE(dn_timer_counter),
                        DN_TYPE(dn_timer_fired), DN_TYPE(dn_tween_finished)),
    .state = {.name = "tweens", .size = sizeof(dn_tweening), .release = release},
    .install = install,
};
