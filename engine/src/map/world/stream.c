/* The component of a world, and the choice of which maps are in play. Placing a map runs the game's
 * hooks, so nothing here keeps a pointer to a component across that. */
#include "map/world/world.h"

#include "core/refuse.h"
#include "dunlin/camera.h"
#include "dunlin/collision.h"
#include "dunlin/defer.h"
#include "dunlin/hierarchy.h"
#include "dunlin/hook.h"
#include "dunlin/sleep.h"
#include "dunlin/system.h"
#include "ecs/guard.h"
#include "map/hosting.h"
#include "map/maps.h"

#include <limits.h>

/* As multiples of the reach. Pacing to and fro at an edge thus loads a map only once. */
static const float keeping_reach = 1.25f;
static const float reading_reach = 2;

DN_TAG_DEFINE(dn_map_anchor);
DN_TAG_DEFINE(dn_anchored);

DN_TYPE_DEFINE(dn_visited_map_,
               DN_FIELDS(DN_ID_FIELD(dn_visited_map_, map), DN_FIELD(dn_visited_map_, entity),
                         DN_FIELD(dn_visited_map_, corner), DN_FIELD(dn_visited_map_, is_loaded)));

DN_TYPE_DEFINE(dn_map_world,
               DN_FIELDS(DN_ASSET_FIELD(dn_map_world, file, "world"), DN_FIELD(dn_map_world, reach),
                         DN_FIELD(dn_map_world, position_), DN_FIELD(dn_map_world, time_),
                         DN_STRUCT_LIST_FIELD(dn_map_world, maps_, dn_visited_map_)),
               DN_DEFAULTS(dn_map_world, {.reach = {640, 400}}));

DN_TYPE_DEFINE(dn_world_member, DN_FIELDS(DN_FIELD(dn_world_member, world)));

const dn_world_layout *dn_world_layout_of(const dn_worlds *worlds, const dn_map_world *world) {
    return world ? dn_assets_get(worlds->assets, "world", world->file) : NULL;
}

/* Negative if there is none. */
static int index_of_visit(dn_registry *registry, const dn_map_world *world, dn_id map) {
    const dn_visited_map_ *visits = DN_LIST_ITEMS(registry, world->maps_);
    int index = DN_LIST_COUNT(registry, world->maps_) - 1;

    while (index >= 0 && visits[index].map != map) {
        index--;
    }

    return index;
}

const dn_visited_map_ *dn_world_visit_of(dn_registry *registry, const dn_map_world *world,
                                         dn_id map) {
    return DN_LIST_GET(registry, world->maps_, index_of_visit(registry, world, map));
}

static void set_visit(dn_registry *registry, dn_entity entity, dn_visited_map_ visit) {
    dn_map_world *world = DN_MUT(registry, entity, dn_map_world);
    int index = world ? index_of_visit(registry, world, visit.map) : -1;

    if (index >= 0) {
        *DN_LIST_MUT(registry, world->maps_, index) = visit;
    } else if (world) {
        DN_LIST_APPEND(registry, world->maps_, visit);
    }
}

static dn_entity place_map(dn_registry *registry, dn_entity entity, const dn_world_area *area) {
    const dn_map_world *world = DN_GET(registry, entity, dn_map_world);
    const dn_map_solids *solids = DN_GET(registry, entity, dn_map_solids);
    dn_map_desc desc = dn_maps_kept_hooks(registry, entity, world->file);

    desc.position = dn_vec2_add(world->position_, area->corner);

    dn_entity map =
        dn_map_place_checked(registry, area->map, &desc, solids ? *solids : (dn_map_solids){0});
    if (!dn_entity_is_null(map)) {
        DN_SET(registry, map, dn_world_member, {entity});
        DN_ADD(registry, map, dn_hosts_sprites);
    }

    return map;
}

/* A map that cannot be placed counts as loaded, so it is tried once each time that it comes near.
 */
static dn_entity load(dn_worlds *worlds, dn_entity entity, const dn_world_area *area) {
    dn_registry *registry = worlds->world;
    const dn_map_world *world = DN_GET(registry, entity, dn_map_world);
    const dn_visited_map_ *earlier = dn_world_visit_of(registry, world, area->map);
    dn_visited_map_ visit = earlier ? *earlier : (dn_visited_map_){.map = area->map};
    double time = world->time_;

    visit.is_loaded = true;
    visit.entity = DN_HAS(registry, visit.entity, dn_tilemap) ? visit.entity : DN_NO_ENTITY;
    set_visit(registry, entity, visit);

    if (!dn_entity_is_null(visit.entity)) {
        DN_REMOVE(registry, visit.entity, dn_asleep);
        dn_map_follow(registry, visit.entity);
    } else {
        visit.corner = area->corner;
        arrput(worlds->placing, area->map);
        visit.entity = place_map(registry, entity, area);
        (void)arrpop(worlds->placing);
        set_visit(registry, entity, visit);
    }

    /* Animated tiles keep in step from one map to the next. */
    dn_tilemap *tilemap = DN_MUT(registry, visit.entity, dn_tilemap);
    if (tilemap) {
        tilemap->time = time;
    }

    return visit.entity;
}

bool dn_world_is_near_anchor(const dn_worlds *worlds, const dn_map_world *world, dn_rect part,
                             float reaches) {
    for (size_t i = 0; i < arrlenu(worlds->anchors); i++) {
        if (dn_rect_is_near(part, dn_vec2_sub(worlds->anchors[i], world->position_),
                            dn_vec2_scale(world->reach, reaches))) {
            return true;
        }
    }

    return false;
}

/* Returns whether it has been moved in the world's file. */
static bool follow_layout(dn_worlds *worlds, dn_visited_map_ *visit, const dn_world_area *area) {
    if (!area || !DN_HAS(worlds->world, visit->entity, dn_tilemap) ||
        (area->corner.x == visit->corner.x && area->corner.y == visit->corner.y)) {
        return false;
    }

    dn_world_move_map(worlds, visit->entity, dn_vec2_sub(area->corner, visit->corner));
    visit->corner = area->corner;
    return true;
}

/* With no anchor at all, as when the hero has died, things stay as they are. Returns whether any
 * map has moved. */
static bool review_visits(dn_worlds *worlds, dn_entity entity, const dn_world_layout *layout) {
    dn_registry *registry = worlds->world;
    const dn_map_world *world;
    bool any_moved = false;

    for (int i = 0; (world = DN_GET(registry, entity, dn_map_world)) &&
                    i < DN_LIST_COUNT(registry, world->maps_);
         i++) {
        dn_visited_map_ visit = *DN_LIST_GET(registry, world->maps_, i);
        const dn_world_area *area = dn_world_area_of(layout, visit.map);
        bool has_moved = follow_layout(worlds, &visit, area);
        bool unloads = visit.is_loaded && arrlenu(worlds->anchors) > 0 &&
                       !(area && dn_world_is_near_anchor(worlds, world, area->rect, keeping_reach));

        if (visit.is_loaded) {
            dn_world_files_want(worlds, visit.map);
        }

        visit.is_loaded &= !unloads;
        any_moved |= has_moved;

        if (unloads || has_moved) {
            set_visit(registry, entity, visit);
        }

        if (unloads && dn_alive(registry, visit.entity)) {
            DN_ADD(registry, visit.entity, dn_asleep);
        }
    }

    return any_moved;
}

/* Returns whether it loaded any. */
static bool load_near_maps(dn_worlds *worlds, dn_entity entity, const dn_world_layout *layout) {
    const dn_map_world *world = DN_GET(worlds->world, entity, dn_map_world);
    bool any_loaded = false;

    for (size_t i = 0; world && i < arrlenu(layout->areas); i++) {
        const dn_world_area *area = &layout->areas[i];
        if (!dn_world_is_near_anchor(worlds, world, area->rect, reading_reach)) {
            continue;
        }

        const dn_visited_map_ *visit = dn_world_visit_of(worlds->world, world, area->map);

        dn_world_files_want(worlds, area->map);
        if (!(visit && visit->is_loaded) && dn_world_is_near_anchor(worlds, world, area->rect, 1)) {
            if (dn_entity_is_null(load(worlds, entity, area))) {
                dn_log_error();
            }

            any_loaded = true;
            world = DN_GET(worlds->world, entity, dn_map_world);
        }
    }

    return any_loaded;
}

/* A camera that follows something may lag behind it, or not have moved to it yet. */
static dn_vec2 focus_of(const dn_registry *world, const dn_camera *camera) {
    return DN_HAS(world, camera->follow, dn_transform)
               ? dn_world_affine(world, camera->follow).origin
               : camera->position;
}

static void list_cameras(dn_worlds *worlds) {
    if (worlds->camera) {
        arrput(worlds->anchors, focus_of(worlds->world, worlds->camera));
    }

    for (dn_iter it = DN_QUERY(worlds->world, DN_READ(dn_camera)); dn_iter_each(&it);) {
        arrput(worlds->anchors, focus_of(worlds->world, DN_ITEM(&it, dn_camera)));
    }
}

static void list_anchors(dn_worlds *worlds, dn_entity entity) {
    for (dn_iter it = DN_QUERY(worlds->world, DN_WITH(dn_map_anchor), DN_WITH(dn_transform),
                               DN_OPTIONAL(dn_asleep));
         dn_iter_each(&it);) {
        arrput(worlds->anchors, dn_world_affine(worlds->world, it.entity).origin);
    }

    if (DN_HAS(worlds->world, entity, dn_anchored)) {
        return;
    }

    if (arrlenu(worlds->anchors) > 0) {
        DN_ADD(worlds->world, entity, dn_anchored);
    } else {
        list_cameras(worlds);
    }
}

/* Returns whether any map has come into play, or moved. */
static bool stream(dn_worlds *worlds, dn_entity entity) {
    const dn_world_layout *layout =
        dn_world_layout_of(worlds, DN_GET(worlds->world, entity, dn_map_world));
    if (!layout) {
        return false;
    }

    list_anchors(worlds, entity);
    bool has_changed = review_visits(worlds, entity, layout);
    has_changed |= load_near_maps(worlds, entity, layout);

    if (DN_HAS(worlds->world, entity, dn_map_world)) {
        (has_changed ? dn_world_wake : dn_world_wake_arrivals)(worlds, entity);
    }

    if (DN_HAS(worlds->world, entity, dn_map_world)) {
        dn_world_send_to_sleep(worlds, entity);
    }

    arrclear(worlds->anchors);
    return has_changed;
}

static bool stream_all(dn_worlds *worlds, float dt) {
    bool has_changed = false;

    arrclear(worlds->entities);
    for (dn_iter it = DN_QUERY(worlds->world, DN_WRITE(dn_map_world)); dn_iter_each(&it);) {
        DN_ITEM_MUT(&it, dn_map_world)->time_ += dt;
        arrput(worlds->entities, it.entity);
    }

    for (size_t i = 0; i < arrlenu(worlds->entities); i++) {
        has_changed |= stream(worlds, worlds->entities[i]);
    }

    dn_world_files_age(worlds);
    return has_changed;
}

/* For a new world, and an anchor that was moved between steps. Collision has already noted what
 * this step's casts can meet. */
static void begin_step(const dn_step *step) {
    if (stream_all(step->user, 0)) {
        dn_collision_refresh(step->world);
    }
}

void dn_maps_set_camera(dn_registry *world, const dn_camera *camera) {
    dn_worlds_of(world)->camera = camera;
}

void dn_worlds_end_step(dn_registry *world, float dt) {
    stream_all(dn_worlds_of(world), dt);
}

/* Fills in the world's layout, or refuses. */
static const dn_map_world *world_for(dn_registry *registry, dn_entity entity,
                                     const dn_world_layout **layout, const char *call) {
    dn_assets *assets = dn_maps_assets(registry, call);
    const dn_map_world *world = assets ? DN_GET(registry, entity, dn_map_world) : NULL;

    if (assets && !world) {
        dn_refuse(call, "the entity is not a world of maps");
    }

    *layout = world ? dn_assets_require(assets, "world", world->file) : NULL;
    return *layout ? world : NULL;
}

static const dn_world_area *area_for(dn_registry *registry, dn_entity entity, dn_id map,
                                     const char *call) {
    const dn_world_layout *layout;
    const dn_map_world *world = world_for(registry, entity, &layout, call);
    const dn_world_area *area = dn_world_area_of(layout, map);

    if (world && !area) {
        dn_fail("%s has no map %s", dn_id_name(world->file), dn_id_name(map));
    }

    return area;
}

dn_entity dn_map_world_place(dn_registry *world, dn_id file, const dn_map_desc *desc) {
    dn_map_desc given = desc ? *desc : (dn_map_desc){.user = NULL};
    dn_map_solids solids = {0};
    dn_map_world value;

    if (!dn_map_desc_check(world, &given, &solids, __func__) ||
        !dn_assets_require(dn_maps_assets(world, __func__), "world", file)) {
        return DN_NO_ENTITY;
    }

    dn_type_init(DN_TYPE(dn_map_world), &value);
    value.file = file;
    value.position_ = given.position;

    dn_entity entity =
        DN_SPAWN(world, DN_VALUE(dn_map_world, value), DN_VALUE(dn_map_solids, solids));
    if (!dn_entity_is_null(entity)) {
        dn_maps_keep_hooks(world, entity, file, &given);
    }

    return entity;
}

static bool is_being_placed(const dn_worlds *worlds, dn_id map) {
    for (size_t i = 0; i < arrlenu(worlds->placing); i++) {
        if (worlds->placing[i] == map) {
            return true;
        }
    }

    return false;
}

dn_entity dn_map_world_load(dn_registry *world, dn_entity map_world, dn_id map) {
    const dn_world_area *area = dn_begin_change(world, __func__, "dn_defer_call")
                                    ? area_for(world, map_world, map, __func__)
                                    : NULL;
    if (!area) {
        return DN_NO_ENTITY;
    }

    const dn_visited_map_ *visit =
        dn_world_visit_of(world, DN_GET(world, map_world, dn_map_world), map);

    if (visit && visit->is_loaded && dn_alive(world, visit->entity)) {
        return visit->entity;
    }

    if (visit && visit->is_loaded && dn_entity_is_null(visit->entity)) {
        dn_fail("%s %s", dn_id_name(map),
                is_being_placed(dn_worlds_of(world), map) ? "is being placed just now"
                                                          : "could not be placed");
        return DN_NO_ENTITY;
    }

    dn_worlds *worlds = dn_worlds_of(world);
    dn_entity placed = load(worlds, map_world, area);

    if (!dn_entity_is_null(placed) && DN_HAS(world, map_world, dn_map_world)) {
        dn_world_wake(worlds, map_world);
    }

    return placed;
}

dn_id dn_map_world_at(dn_registry *world, dn_entity map_world, dn_vec2 point) {
    const dn_world_layout *layout;
    const dn_map_world *placed = world_for(world, map_world, &layout, __func__);

    for (size_t i = 0; placed && i < arrlenu(layout->areas); i++) {
        if (dn_rect_contains(layout->areas[i].rect, dn_vec2_sub(point, placed->position_))) {
            return layout->areas[i].map;
        }
    }

    return 0;
}

dn_rect dn_map_world_area(dn_registry *world, dn_entity map_world, dn_id map) {
    const dn_world_area *area = area_for(world, map_world, map, __func__);
    if (!area) {
        return (dn_rect){0};
    }

    dn_vec2 origin = DN_GET(world, map_world, dn_map_world)->position_;
    return (dn_rect){origin.x + area->rect.x, origin.y + area->rect.y, area->rect.w, area->rect.h};
}

/* A map or a world that has been destroyed, and the world that takes its entities, if any. */
typedef struct bequest {
    dn_entity gone, heir;
} bequest;

/* Nothing else would ever wake its sleepers, or put the rest to sleep. */
static void settle(const dn_deferred_call *call) {
    const bequest *left = call->data;
    dn_worlds *worlds = dn_worlds_of(call->world);

    dn_world_drop_sleepers(worlds, left->gone);
    if (DN_HAS(call->world, left->heir, dn_map_world)) {
        dn_world_adopt(worlds, left->heir, left->gone);
    }
}

static void defer_settling(const dn_hook_call *call, dn_entity heir) {
    bequest left = {call->entity, heir};

    if (!call->restoring) {
        dn_defer_call(call->world, settle, &left, sizeof left);
    }
}

static void destroy_maps(const dn_hook_call *call) {
    const dn_map_world *world = DN_GET(call->world, call->entity, dn_map_world);

    for (int i = 0; !call->restoring && i < DN_LIST_COUNT(call->world, world->maps_); i++) {
        dn_entity map = DN_LIST_GET(call->world, world->maps_, i)->entity;

        if (dn_alive(call->world, map)) {
            dn_defer_destroy(call->world, map);
        }
    }

    defer_settling(call, DN_NO_ENTITY);
}

static void forget_map(const dn_hook_call *call) {
    defer_settling(call, DN_GET(call->world, call->entity, dn_world_member)->world);
}

void dn_worlds_install(dn_worlds *worlds, dn_registry *world, dn_assets *assets) {
    worlds->world = world;
    worlds->assets = assets;
    dn_hook_add(world, &(dn_hook_desc){DN_TYPE(dn_map_world), .on_remove = destroy_maps});
    dn_hook_add(world, &(dn_hook_desc){DN_TYPE(dn_world_member), .on_remove = forget_map});
    dn_system_add(world, &(dn_system_desc){.name = "map worlds",
                                           .run = begin_step,
                                           .user = worlds,
                                           .phase = DN_PHASE_FIRST,
                                           .priority = INT_MIN});
}

void dn_worlds_free(dn_worlds *worlds) {
    dn_world_files_free(worlds);
    arrfree(worlds->placing);
    arrfree(worlds->entities);
    arrfree(worlds->found);
    arrfree(worlds->anchors);
    arrfree(worlds->loaded);
}
