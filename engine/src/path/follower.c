/* Moving entities along paths. */
#include "path/path.h"

#include "core/refuse.h"
#include "dunlin/defer.h"
#include "dunlin/system.h"
#include "ecs/guard.h"
#include "transform/jump.h"

#include <math.h>

/* A follower that goes this many pixels farther in a step than its speed explains has jumped. Less
 * is taken for motion, as when a tween drives its distance or its offset. */
static const float jump_pixels = 16;

DN_TYPE_DEFINE(dn_follower,
               DN_FIELDS(DN_FIELD(dn_follower, path), DN_FIELD(dn_follower, speed),
                         DN_FIELD(dn_follower, pace), DN_FIELD(dn_follower, distance),
                         DN_FIELD(dn_follower, offset), DN_FIELD(dn_follower, rotates),
                         DN_FIELD(dn_follower, finished), DN_FIELD(dn_follower, remaining),
                         DN_FIELD(dn_follower, heading)),
               DN_DEFAULTS(dn_follower, {.pace = 1}));

DN_TYPE_DEFINE(dn_path_finished,
               DN_FIELDS(DN_FIELD(dn_path_finished, entity), DN_FIELD(dn_path_finished, path)));

dn_follower dn_follower_of(dn_entity path, float speed) {
    return (dn_follower){.path = path, .speed = speed, .pace = 1};
}

/* The offset is square to a chord rather than to the segment, so that it swings round a corner
 * instead of jumping. */
static dn_path_sample sample_lane(const dn_path_view *view, const dn_follower *follower) {
    dn_path_sample sample = dn_path_sample_at(view, follower->distance);

    if (follower->offset != 0) {
        float reach = dn_fmax(2 * fabsf(follower->offset), 1);
        dn_vec2 behind = dn_path_sample_at(view, follower->distance - reach).position;
        dn_vec2 ahead = dn_path_sample_at(view, follower->distance + reach).position;
        dn_vec2 chord = dn_vec2_normalize(dn_vec2_sub(ahead, behind));

        sample.position.x -= chord.y * follower->offset;
        sample.position.y += chord.x * follower->offset;
    }

    return sample;
}

static void place(const dn_path_view *view, dn_follower *follower, dn_transform *pose) {
    const dn_path *path = view->path;

    follower->distance = dn_path_confine(path, follower->distance);
    follower->remaining = path->length - follower->distance;

    dn_path_sample sample = sample_lane(view, follower);
    follower->heading = dn_vec2_scale(sample.heading, follower->speed < 0 ? -1.0f : 1.0f);
    pose->position = sample.position;

    if (follower->rotates && path->length > 0) {
        pose->rotation = dn_vec2_angle(follower->heading);
    }
}

bool dn_follow_path(dn_registry *world, dn_entity entity, dn_entity path, float distance) {
    if (!dn_check_registry(world, __func__) || !dn_check_alone(world, __func__)) {
        return false;
    }

    dn_path_view found = dn_path_get(world, path);
    dn_follower *follower = DN_MUT(world, entity, dn_follower);
    dn_transform *pose = DN_MUT(world, entity, dn_transform);

    if (!found.path) {
        return DN_REFUSE("entity %u is not a path", path.index);
    }

    if (!follower || !pose) {
        return DN_REFUSE("entity %u has no dn_follower", entity.index);
    }

    follower->path = path;
    follower->distance = distance;
    follower->finished = false;
    place(&found, follower, pose);
    return dn_teleport(world, entity, pose->position);
}

static void apply_jump(const dn_deferred_call *call) {
    dn_pose_jumped(call->world, *(const dn_entity *)call->data);
}

static bool is_jump(dn_vec2 move, float travel) {
    /* An outer lane is longer than its path. */
    float reach = 2 * fabsf(travel) + jump_pixels;
    return dn_vec2_dot(move, move) > reach * reach;
}

static void follow_paths(const dn_step *step) {
    dn_follower *followers = DN_COLUMN_MUT(step->batch, dn_follower);
    dn_transform *poses = DN_COLUMN_MUT(step->batch, dn_transform);
    dn_path_view view = {0};

    for (size_t i = 0; i < step->batch->count; i++) {
        dn_follower *follower = &followers[i];

        /* Neighbours tend to follow one path. */
        if (i == 0 || !dn_entity_equal(follower->path, followers[i - 1].path)) {
            view = dn_path_get(step->world, follower->path);
        }

        if (!view.path) {
            continue;
        }

        float travel = follower->speed * follower->pace * step->dt;
        dn_vec2 start = poses[i].position;

        follower->distance += isfinite(travel) ? travel : 0;
        place(&view, follower, &poses[i]);

        if (is_jump(dn_vec2_sub(poses[i].position, start), travel)) {
            dn_defer_call(step->world, apply_jump, &step->batch->entities[i], sizeof(dn_entity));
        }

        float left = follower->speed < 0 ? follower->distance : follower->remaining;
        bool finished = !view.path->closed && left == 0;

        if (finished && !follower->finished) {
            DN_DEFER_POST(step->world, dn_path_finished,
                          {step->batch->entities[i], follower->path});
        }

        follower->finished = finished;
    }
}

void dn_followers_install(dn_registry *world) {
    DN_REQUIRE(world, dn_follower, dn_transform);
    dn_system_add(world, &(dn_system_desc){
                             .name = "paths",
                             .run = follow_paths,
                             .phase = DN_PHASE_MOVE,
                             .query = {{DN_WRITE(dn_follower), DN_WRITE(dn_transform)}},
                             .parallel = true,
                             .uses = {{DN_READ(dn_path)}},
                         });
}
