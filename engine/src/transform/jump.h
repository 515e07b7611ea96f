/* Telling a jump from a motion, so that frames between two steps never show the way of a jump. */
#ifndef DUNLIN_TRANSFORM_JUMP_H
#define DUNLIN_TRANSFORM_JUMP_H

#include "dunlin/hierarchy.h"

/* The whole pose has jumped, with all below it. Not for a parallel system, nor is the next. */
void dn_pose_jumped(dn_registry *world, dn_entity entity);

/* Only these bytes of the dn_transform have jumped, and the rest glides on. */
void dn_pose_field_jumped(dn_registry *world, dn_entity entity, size_t offset, size_t size);

/* So much of this step's change of position is a jump, and the rest glides on. */
void dn_position_jumped_by(dn_registry *world, dn_entity entity, dn_vec2 jump);

/* An entity without a previous pose keeps no trace of a jump. This watches a few such, until the
 * next step begins, and the second call says whether one has been watched and has not jumped. */
void dn_watch_for_jump(dn_registry *world, dn_entity entity);
bool dn_watched_without_jump(const dn_registry *world, dn_entity entity);

/* The way in which a pose is drawn through a step. `above` is its parent's, or NULL. */
dn_world_transform dn_motion_of(const dn_previous_transform *previous, const dn_transform *pose,
                                const dn_world_transform *above);

/* Works out, as of now, where an entity is drawn at the start of the last step. Returns false, with
 * its present place, if it keeps no previous pose. */
bool dn_world_affine_at_start(const dn_registry *world, dn_entity entity, dn_affine *start);

/* The poses that a step left, by which to notice what is written before the next. */
typedef struct dn_pose_marks {
    const struct dn_component *transform, *previous, *family;

    /* Arrays of core/array.h. The last two hold each run's rows in turn. */
    struct dn_marked_run *runs;
    dn_entity *entities;
    dn_transform *poses;
} dn_pose_marks;

/* Marks every pose that is drawn between steps: in a large table, only once it is asked for to be
 * written. `marks` must stay where it is until the next step, and no pointer to a pose from before
 * this call may be written through. */
void dn_poses_mark(dn_registry *world, dn_pose_marks *marks);

/* Takes whatever has changed since the marks were made for a jump. */
void dn_poses_find_jumps(dn_registry *world, dn_pose_marks *marks);

void dn_pose_marks_free(dn_pose_marks *marks);

#endif
