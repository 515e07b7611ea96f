/* The links between parents and children. */
#include "transform/family.h"

#include "core/refuse.h"
#include "dunlin/defer.h"
#include "ecs/component.h"
#include "ecs/guard.h"
#include "ecs/notify.h"
#include "ecs/queue.h"
#include "transform/jump.h"

DN_TYPE_DEFINE(dn_family,
               DN_FIELDS(DN_FIELD(dn_family, parent), DN_FIELD(dn_family, first_child),
                         DN_FIELD(dn_family, last_child), DN_FIELD(dn_family, previous_sibling),
                         DN_FIELD(dn_family, next_sibling)),
               DN_UNSAVED(DN_MEMBER(dn_family, checked_in), DN_MEMBER(dn_family, pose),
                          DN_MEMBER(dn_family, computed), DN_MEMBER(dn_family, slides),
                          DN_MEMBER(dn_family, previous)));

typedef struct adoption {
    dn_entity child, parent;
    dn_keep keep;
} adoption;

/* Links change only in structural calls, so any system may read them. */
static const dn_family *links_of(const dn_registry *world, dn_entity entity, const char *call) {
    static const dn_family none;

    const dn_family *family =
        dn_check_registry(world, call) ? dn_peek(world, entity, DN_TYPE(dn_family)) : NULL;
    return family ? family : &none;
}

dn_entity dn_parent(const dn_registry *world, dn_entity entity) {
    return links_of(world, entity, __func__)->parent;
}

dn_entity dn_first_child(const dn_registry *world, dn_entity entity) {
    return links_of(world, entity, __func__)->first_child;
}

dn_entity dn_next_sibling(const dn_registry *world, dn_entity entity) {
    return links_of(world, entity, __func__)->next_sibling;
}

dn_entity dn_next_in_subtree(dn_registry *world, dn_entity entity, dn_entity root) {
    const dn_family *family = DN_FAMILY(world, entity);

    if (!dn_entity_is_null(family->first_child)) {
        return family->first_child;
    }

    while (!dn_entity_equal(entity, root) && dn_entity_is_null(family->next_sibling)) {
        entity = family->parent;
        family = DN_FAMILY(world, entity);
    }

    return dn_entity_equal(entity, root) ? DN_NO_ENTITY : family->next_sibling;
}

static void detach(dn_registry *world, dn_family *family) {
    dn_family *parent = DN_FAMILY(world, family->parent);
    if (!parent) {
        return;
    }

    dn_family *before = DN_FAMILY(world, family->previous_sibling);
    dn_family *after = DN_FAMILY(world, family->next_sibling);
    *(before ? &before->next_sibling : &parent->first_child) = family->next_sibling;
    *(after ? &after->previous_sibling : &parent->last_child) = family->previous_sibling;

    family->parent = DN_NO_ENTITY;
    family->previous_sibling = DN_NO_ENTITY;
    family->next_sibling = DN_NO_ENTITY;
    family->computed = false;
}

static void attach(dn_registry *world, dn_entity child, dn_entity parent) {
    dn_family *family = DN_FAMILY(world, child);
    dn_family *above = DN_FAMILY(world, parent);
    dn_family *before = DN_FAMILY(world, above->last_child);

    family->parent = parent;
    family->previous_sibling = above->last_child;
    family->computed = false;

    *(before ? &before->next_sibling : &above->first_child) = child;
    above->last_child = child;
}

/* Brings an entity into the hierarchy without a break in how it is drawn. Returns false if an add
 * hook destroyed it. */
static bool enrol(dn_registry *world, dn_entity entity) {
    if (DN_HAS(world, entity, dn_family)) {
        return true;
    }

    if (!DN_ADD(world, entity, dn_family) || !DN_HAS(world, entity, dn_family)) {
        return false;
    }

    const dn_previous_transform *previous = DN_GET(world, entity, dn_previous_transform);
    if (previous) {
        DN_FAMILY(world, entity)->previous = *previous;
    }

    return true;
}

static bool is_alone(const dn_family *family) {
    return dn_entity_is_null(family->parent) && dn_entity_is_null(family->first_child);
}

/* An entity with no parent and no children stops paying for the hierarchy. */
static void release_if_alone(dn_registry *world, dn_entity entity) {
    const dn_family *family = DN_GET(world, entity, dn_family);

    if (family && is_alone(family)) {
        DN_REMOVE(world, entity, dn_family);
    }

    if (DN_HAS(world, entity, dn_world_transform) && !DN_HAS(world, entity, dn_family)) {
        DN_REMOVE(world, entity, dn_world_transform);
    }
}

static void apply_release(const dn_deferred_call *call) {
    release_if_alone(call->world, *(const dn_entity *)call->data);
}

static void defer_release(dn_registry *world, dn_entity entity) {
    dn_defer_call(world, apply_release, &entity, sizeof entity);
}

dn_transform dn_pose_of(dn_affine transform, bool flip_x) {
    dn_vec2 x_axis = dn_vec2_scale(transform.x_axis, flip_x ? -1.0f : 1.0f);
    dn_vec2 y_axis = transform.y_axis;
    float width = dn_vec2_length(x_axis);
    dn_vec2 right = dn_vec2_normalize(width > 0 ? x_axis : (dn_vec2){y_axis.y, -y_axis.x});

    return (dn_transform){
        .position = transform.origin,
        .scale = {flip_x ? -width : width, dn_vec2_dot(y_axis, (dn_vec2){-right.y, right.x})},
        .rotation = dn_vec2_angle(right),
    };
}

/* A child outlives its parent for a moment, and its remove hooks may ask where it is. */
static void keep_world_poses(dn_registry *world, dn_entity parent) {
    dn_entity child = dn_first_child(world, parent);
    dn_affine above =
        dn_entity_is_null(child) ? DN_AFFINE_IDENTITY : dn_world_affine(world, parent);

    for (; !dn_entity_is_null(child); child = dn_next_sibling(world, child)) {
        dn_transform *pose = DN_MUT(world, child, dn_transform);
        *pose = dn_pose_of(dn_affine_multiply(above, dn_affine_of(pose)), pose->scale.x < 0);
    }
}

/* Children are destroyed by commands, which are applied in a loop: any depth is safe. */
static void on_family_removed(const dn_hook_call *call) {
    dn_registry *world = call->world;
    dn_family *family = DN_FAMILY(world, call->entity);
    dn_entity parent = family->parent;

    if (call->destroying) {
        keep_world_poses(world, call->entity);
    }

    detach(world, family);
    if (!dn_entity_is_null(parent)) {
        defer_release(world, parent);
    }

    while (!dn_entity_is_null(family->first_child)) {
        dn_entity child = family->first_child;
        detach(world, DN_FAMILY(world, child));

        if (call->destroying) {
            dn_defer_destroy(world, child);
        } else {
            defer_release(world, child);
        }
    }
}

/* A clone arrives with its original's links. It becomes a sibling, with no children. */
static void on_family_added(const dn_hook_call *call) {
    if (call->restoring) {
        return;
    }

    dn_family *family = DN_FAMILY(call->world, call->entity);
    dn_family copied = *family;
    *family = (dn_family){0};

    if (DN_HAS(call->world, copied.parent, dn_family)) {
        attach(call->world, call->entity, copied.parent);
    } else if (!is_alone(&copied)) {
        defer_release(call->world, call->entity);
    }
}

bool dn_family_install(dn_registry *world) {
    dn_hook_desc hook = {
        .type = DN_TYPE(dn_family), .on_add = on_family_added, .on_remove = on_family_removed};

    dn_notify_outermost(world, DN_TYPE(dn_family));
    return DN_REQUIRE(world, dn_family, dn_transform) &&
           DN_REQUIRE(world, dn_family, dn_world_transform) &&
           dn_hook_add(world, &hook).serial != 0;
}

/* Climbs from `entity`, but no more links than the subtree of `ancestor` has members. This keeps
 * the building of a long chain linear, from either end. */
static bool is_at_or_below(dn_registry *world, dn_entity entity, dn_entity ancestor) {
    if (!DN_HAS(world, ancestor, dn_family)) {
        return dn_entity_equal(entity, ancestor);
    }

    for (dn_entity member = ancestor; !dn_entity_is_null(member) && !dn_entity_is_null(entity);) {
        if (dn_entity_equal(entity, ancestor)) {
            return true;
        }

        entity = dn_parent(world, entity);
        member = dn_next_in_subtree(world, member, ancestor);
    }

    return false;
}

/* The pose that `child` is to have under `parent`. */
static bool choose_pose(const dn_registry *world, adoption request, dn_transform *pose) {
    const dn_transform *current = DN_GET(world, request.child, dn_transform);
    *pose = current ? *current : dn_transform_at(0, 0);

    if (request.keep == DN_KEEP_LOCAL ||
        dn_entity_equal(request.parent, dn_parent(world, request.child))) {
        return true;
    }

    dn_affine to_parent;
    if (!dn_affine_invert(dn_world_affine(world, request.parent), &to_parent)) {
        return dn_refuse("dn_set_parent", "the parent's scale is zero, so no pose keeps the child "
                                          "where it is");
    }

    dn_affine local = dn_affine_multiply(to_parent, dn_world_affine(world, request.child));
    *pose = dn_pose_of(local, pose->scale.x < 0);
    return true;
}

static bool check_adoption(dn_registry *world, adoption request) {
    const char *call = "dn_set_parent";
    bool detaching = dn_entity_is_null(request.parent);
    dn_record record;

    if (!dn_begin_change(world, call, "dn_defer_set_parent") ||
        !dn_check_entity(world, request.child, &record, call) ||
        (!detaching && !dn_check_entity(world, request.parent, &record, call))) {
        return false;
    }

    if (!DN_SINGLETON(world, dn_hierarchy_state)) {
        return dn_refuse(call, "call dn_transform_install first");
    }

    if (request.keep != DN_KEEP_LOCAL && request.keep != DN_KEEP_WORLD) {
        return dn_refuse(call, "keep must be DN_KEEP_LOCAL or DN_KEEP_WORLD");
    }

    if (!detaching && is_at_or_below(world, request.parent, request.child)) {
        return dn_refuse(call, "entity %u would be its own ancestor, which is a cycle",
                         request.child.index);
    }

    return true;
}

/* The previous pose under the new parent by which a child that keeps its place also keeps moving
 * as it was drawn. Any other child jumps. */
static dn_previous_transform choose_previous(const dn_registry *world, adoption request,
                                             const dn_transform *pose) {
    dn_affine child, parent, to_parent;

    if (request.keep == DN_KEEP_LOCAL || !dn_world_affine_at_start(world, request.child, &child) ||
        !dn_world_affine_at_start(world, request.parent, &parent) ||
        !dn_affine_invert(parent, &to_parent)) {
        return (dn_previous_transform){.known = false};
    }

    return (dn_previous_transform){
        dn_pose_of(dn_affine_multiply(to_parent, child), pose->scale.x < 0), true};
}

static void relink(dn_registry *world, adoption request, dn_transform pose) {
    dn_family *family = DN_FAMILY(world, request.child);
    dn_entity old_parent = family->parent;

    if (!dn_entity_equal(old_parent, request.parent)) {
        dn_previous_transform *previous = DN_MUT(world, request.child, dn_previous_transform);
        family->previous = choose_previous(world, request, &pose);

        if (previous) {
            *previous = family->previous;
        }
    }

    detach(world, family);
    if (!dn_entity_is_null(request.parent)) {
        attach(world, request.child, request.parent);
    }

    *DN_MUT(world, request.child, dn_transform) = pose;
    release_if_alone(world, old_parent);
}

bool dn_set_parent(dn_registry *world, dn_entity child, dn_entity parent, dn_keep keep) {
    adoption request = {child, parent, keep};
    bool detaching = dn_entity_is_null(parent);
    dn_transform pose;

    if (!check_adoption(world, request) || !choose_pose(world, request, &pose)) {
        return false;
    }

    if (detaching && dn_entity_is_null(dn_parent(world, child))) {
        return true;
    }

    bool enrolled = (detaching || enrol(world, parent)) && enrol(world, child) &&
                    (detaching || DN_HAS(world, parent, dn_family));
    if (enrolled) {
        relink(world, request, pose);
    }

    release_if_alone(world, child);
    release_if_alone(world, parent);
    return enrolled || dn_fail("dn_set_parent: a hook destroyed the %s",
                               dn_alive(world, child) ? "parent" : "child");
}

static void apply_adoption(const dn_deferred_call *call) {
    const adoption *request = call->data;
    dn_set_parent(call->world, request->child, request->parent, request->keep);
}

bool dn_defer_set_parent(dn_registry *world, dn_entity child, dn_entity parent, dn_keep keep) {
    adoption request = {child, parent, keep};
    return dn_defer_change(world, child, parent, apply_adoption, &request, sizeof request,
                           __func__);
}
