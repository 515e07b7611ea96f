/* Colliders give entities shapes, so that a game can learn what touches what, and ask what is at a
 * point, in an area, nearest, or along a line. Nothing here moves an entity.
 *
 *     DN_SET(world, arrow, dn_collider, {.radius = 2, .layers = SHOTS, .events = ENEMIES});
 *     DN_SUBSCRIBE(bus, dn_contact_enter, on_hit, user);
 *
 * A step begins by noting where every collider is. Until it ends, its systems and listeners get
 * answers about those places, and parallel systems may ask without declaring anything. Outside a
 * step, answers are about the present, and each call visits every collider. No query finds an
 * entity that has been destroyed. A registry without dn_collision_install refuses them all. */
#ifndef DUNLIN_COLLISION_H
#define DUNLIN_COLLISION_H

#include "dunlin/cell.h"
#include "dunlin/list.h"
#include "dunlin/optional.h"
#include "dunlin/transform.h"

DN_BEGIN_API

/* Layers are the 32 bits of a mask; the game says what each means. */
#define DN_ALL_LAYERS UINT32_MAX

/* All but the first turn with the entity, and are grown all round by the collider's `radius`. */
typedef enum dn_collider_shape {
    DN_SHAPE_UPRIGHT = 0, /* a circle if `radius` is above zero, or else an upright box of `size` */
    DN_SHAPE_BOX = 1,     /* of `size` */
    DN_SHAPE_CAPSULE = 2, /* fills `size`, with a half circle at each end of its longer side */
    DN_SHAPE_POLYGON = 3, /* has `points` for its corners, either way round; it may be concave */
    DN_SHAPE_CHAIN = 4,   /* a line through `points`, which has no inside */
} dn_collider_shape;

/* A shape about the entity's world position. Scale applies, to `radius` by its larger axis, and
 * rotation turns `offset`. Shapes that only meet at an edge do not touch. */
typedef struct dn_collider {
    float radius;
    dn_vec2 size;
    dn_vec2 offset;   /* in the entity's own scaled and rotated space */
    uint32_t layers;  /* those that it is on, by which others find it; by default 1 */
    uint32_t mask;    /* what it touches on these layers is listed by dn_contacts */
    uint32_t events;  /* what it touches on these layers sends it enter and exit events */
    bool stay;        /* and a stay event in each step between those */
    bool keeps_zeros; /* zero `layers` is meant, not left out; see dunlin/registry.h */
    dn_collider_shape shape;
    DN_LIST(dn_vec2) points; /* from the offset; see dunlin/list.h */
} dn_collider;
DN_TYPE_DECLARE(dn_collider);

/* Adds the systems of collision, and those of dn_transform_install. Refused once an entity has a
 * collider. A scene's registry has it already, and a second call does nothing. Structural. */
bool dn_collision_install(dn_registry *world);

/* Gives the box around an entity's collider in the world, as of now. Returns
 * false if there is no collider, or if its place or size is not finite: then it touches nothing.
 * It reads the collider and the poses as DN_GET does, so a parallel system must declare them. */
bool dn_collider_bounds(const dn_registry *world, dn_entity entity, dn_rect *bounds);

/* Contacts */

/* Moving `entity` by `normal` times `depth` would part the two: for a chain or a concave polygon,
 * from the piece that it is deepest in. Two that passed through each other in the last step have a
 * contact too, which leads back to the side where they met. */
typedef struct dn_contact {
    dn_entity entity;
    dn_entity other;
    dn_vec2 normal; /* of length 1, away from `other` */
    float depth;
} dn_contact;

/* Emitted on the registry's bus as a step begins: exits, then enters, then stays, each by index of
 * `entity` and then of `other`, except that the enters of fast colliders come first, in the order
 * in which they met. `entity` is the one whose `events` asked; if both did, each has its
 * own. Both are alive in an enter or a stay. Every enter is followed by one exit, with a zero
 * normal and depth, also if either entity is destroyed or loses its collider. */
typedef dn_contact dn_contact_enter;
typedef dn_contact dn_contact_stay;
typedef dn_contact dn_contact_exit;
DN_TYPE_DECLARE(dn_contact_enter);
DN_TYPE_DECLARE(dn_contact_stay);
DN_TYPE_DECLARE(dn_contact_exit);

typedef struct dn_contact_list {
    const dn_contact *items;
    size_t count;
} dn_contact_list;

/* Each touching pair once, in which the `mask` of `entity` has a layer of `other`. The order is the
 * same in every run. An entity in it may have been destroyed since the step began. Valid until the
 * step ends or, outside one, until the next call of this header. */
dn_contact_list dn_contacts(dn_registry *world);

/* Queries. Each looks at colliders on a layer in `mask`, and finds nothing for a NaN. Colliders
 * that abut leave no gap: a point in their seam is in both, and a ray along it stops. */

/* Each returns how many colliders there are, and writes the first `capacity` of them to `found`, in
 * order of entity index. `found` may be NULL if `capacity` is zero. */
size_t dn_overlap_point(dn_registry *world, dn_vec2 point, uint32_t mask, dn_entity *found,
                        size_t capacity);
size_t dn_overlap_box(dn_registry *world, dn_rect box, uint32_t mask, dn_entity *found,
                      size_t capacity);
size_t dn_overlap_circle(dn_registry *world, dn_vec2 center, float radius, uint32_t mask,
                         dn_entity *found, size_t capacity);

/* The same for any shape, placed as an entity with that pose would have it. */
size_t dn_overlap_shape(dn_registry *world, const dn_collider *shape, dn_transform pose,
                        uint32_t mask, dn_entity *found, size_t capacity);

/* From inside a collider, `point` is the query's start, and `normal` and `distance` are zero. */
typedef struct dn_hit {
    dn_entity entity; /* null if nothing was found */
    dn_vec2 point;    /* on its outline */
    dn_vec2 normal;   /* of length 1, out of it */
    float distance;

    /* If dn_cast meets a map, `entity` is the placed map, and `tile` or `object` is set. */
    dn_tile tile;
    dn_cell cell; /* of the tile */
    int layer;    /* for dn_map_layer_at */
    int object;   /* for dn_map_object_with_id */
} dn_hit;

/* The collider whose outline is nearest, and at most `range` away, which may be INFINITY. `ignore`
 * may be null. Of equals, the lowest entity index wins. */
dn_hit dn_nearest(dn_registry *world, dn_vec2 point, float range, uint32_t mask, dn_entity ignore);

typedef struct dn_cast_desc {
    const dn_collider *shape; /* NULL for a ray; its layers do not matter */
    float rotation;           /* of the shape */
    dn_optional_vec2 scale;   /* of the shape; by default 1 */
    dn_entity ignore;         /* a collider's entity, or a placed map */
} dn_cast_desc;

/* The first collider, or solid part of a placed map, that a ray or a shape meets on its way between
 * two finite points. `distance` is how far it gets. `desc` may be NULL. A shape slides along what
 * it only touches, and a map's one-way parts stop only what comes down on them. Of equals, the
 * lowest entity index wins.
 *
 *     bool is_seen = dn_entity_is_null(dn_cast(world, eye, hero, WALLS, NULL).entity); */
dn_hit dn_cast(dn_registry *world, dn_vec2 from, dn_vec2 to, uint32_t mask,
               const dn_cast_desc *desc);

/* As dn_cast, for a ray that meets only colliders, and so passes through the walls of maps. */
dn_hit dn_raycast(dn_registry *world, dn_vec2 from, dn_vec2 to, uint32_t mask, dn_entity ignore);

/* Makes the rest of this step's queries see colliders and maps as they are now. Contacts and events
 * do not change. It visits every collider. Refused in a parallel system. */
bool dn_collision_refresh(dn_registry *world);

DN_END_API

#endif
