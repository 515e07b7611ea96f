/* Finding the entity under a click. */

#include "core/array.h"
#include "core/min_max.h"
#include "debug/state.h"
#include "dunlin/collision.h"
#include "dunlin/hierarchy.h"
#include "dunlin/query.h"

enum {
    LAYER_COUNT = DN_LAYER_MAX - DN_LAYER_MIN + 1
};

/* An entity under the point, and what decides how near the front it is. */
typedef struct candidate {
    dn_entity entity;
    int layer;
    float depth;
} candidate;

typedef struct layer_view {
    dn_vec2 point; /* the click, in the world as this layer shows it */
    bool y_sort, hidden;
} layer_view;

typedef struct search {
    dn_entity selected;
    candidate limit; /* if it has an entity, only what is behind it counts */
    candidate front;
    candidate of_selected;
} search;

dn_rect dn_sprite_box(dn_assets *assets, const dn_sprite *sprite) {
    dn_vec2 size = sprite->size;
    dn_vec2 natural = {sprite->source.w, sprite->source.h};

    if (size.x == DN_AUTO_ && size.y == DN_AUTO_) {
        bool is_whole = natural.x == DN_AUTO_ && natural.y == DN_AUTO_;
        size = is_whole ? dn_texture_size(assets, sprite->texture) : natural;
    }

    dn_vec2 corner = {sprite->offset.x - sprite->pivot.x * size.x,
                      sprite->offset.y - sprite->pivot.y * size.y};

    return (dn_rect){corner.x + dn_min(size.x, 0), corner.y + dn_min(size.y, 0),
                     dn_max(size.x, -size.x), dn_max(size.y, -size.y)};
}

static bool is_behind(candidate a, candidate b) {
    if (a.layer != b.layer) {
        return a.layer < b.layer;
    }

    return a.depth != b.depth ? a.depth < b.depth : a.entity.index < b.entity.index;
}

static void consider(search *found, candidate hit) {
    bool counts = dn_entity_is_null(found->limit.entity) || is_behind(hit, found->limit);

    if (counts && (dn_entity_is_null(found->front.entity) || is_behind(found->front, hit))) {
        found->front = hit;
    }

    if (dn_entity_equal(hit.entity, found->selected)) {
        found->of_selected = hit;
    }
}

static layer_view view_layer(const dn_camera *camera, const dn_camera_rule *rule, dn_vec2 point) {
    return (layer_view){dn_drawn_point_under(camera, rule, point), rule && rule->y_sort,
                        rule && rule->hidden};
}

static void view_layers(const dn_camera *camera, dn_vec2 point, layer_view layers[LAYER_COUNT]) {
    layer_view plain = view_layer(camera, NULL, point);

    for (int i = 0; i < LAYER_COUNT; i++) {
        layers[i] = plain;
    }

    for (int i = 0; i < camera->rule_count && i < DN_CAMERA_RULE_LIMIT; i++) {
        const dn_camera_rule *rule = &camera->rules[i];

        if (rule->layer >= DN_LAYER_MIN && rule->layer <= DN_LAYER_MAX) {
            layers[rule->layer - DN_LAYER_MIN] = view_layer(camera, rule, point);
        }
    }
}

static void search_sprites(search *found, const dn_scene *scene, const layer_view *layers) {
    for (dn_iter it = DN_QUERY(scene->world, DN_READ(dn_sprite)); dn_iter_each(&it);) {
        const dn_sprite *sprite = DN_ITEM(&it, dn_sprite);
        const layer_view *layer = &layers[sprite->layer - DN_LAYER_MIN];
        dn_affine pose = dn_world_affine(scene->world, it.entity);
        dn_affine to_own;

        if (sprite->visible && !layer->hidden && dn_affine_invert(pose, &to_own) &&
            dn_rect_contains(dn_sprite_box(scene->assets, sprite),
                             dn_affine_apply(to_own, layer->point))) {
            float depth = sprite->depth + (layer->y_sort ? pose.origin.y : 0);
            consider(found, (candidate){it.entity, sprite->layer, depth});
        }
    }
}

/* What has only a collider lies behind every sprite. */
static void search_colliders(search *found, dn_registry *world, dn_vec2 point) {
    for (dn_iter it = DN_QUERY(world, DN_WITH(dn_collider), DN_WITHOUT(dn_sprite));
         dn_iter_each(&it);) {
        dn_rect bounds;

        if (dn_collider_bounds(world, it.entity, &bounds) && dn_rect_contains(bounds, point)) {
            consider(found, (candidate){it.entity, DN_LAYER_MIN - 1, 0});
        }
    }
}

static void search_view(search *found, const dn_scene *scene, const dn_camera *camera,
                        dn_vec2 point) {
    layer_view layers[LAYER_COUNT];

    view_layers(camera, point, layers);
    search_sprites(found, scene, layers);
    search_colliders(found, scene->world, view_layer(camera, NULL, point).point);
}

/* Past the hindmost, it goes round to the front again. */
static dn_entity pick_in_scene(const dn_scene *scene, dn_vec2 point, dn_entity behind) {
    dn_listed_camera *views = NULL;
    search found = {.selected = behind};

    dn_cameras_collect(scene->world, scene->camera, &views);
    for (size_t i = arrlenu(views); i-- > 0 && dn_entity_is_null(found.front.entity);) {
        if (views[i].camera.texture || !dn_rect_contains(views[i].camera.viewport, point)) {
            continue;
        }

        search_view(&found, scene, &views[i].camera, point);

        if (!dn_entity_is_null(found.of_selected.entity)) {
            search deeper = {.limit = found.of_selected};
            search_view(&deeper, scene, &views[i].camera, point);
            found.front = dn_entity_is_null(deeper.front.entity) ? found.front : deeper.front;
        }
    }

    arrfree(views);
    return found.front.entity;
}

void dn_inspector_pick(dn_inspector *inspector, dn_vec2 point, bool deeper) {
    const dn_scene_stack *stack = inspector->app->stack;

    for (int i = stack->count - 1; i >= dn_scene_stack_lowest_drawn(stack); i--) {
        const dn_live_scene *live = stack->scenes[i];
        bool digs = deeper && live->serial == inspector->selected_in;
        dn_entity entity =
            pick_in_scene(&live->scene, point, digs ? inspector->selected : DN_NO_ENTITY);

        if (!dn_entity_is_null(entity)) {
            dn_inspector_select(inspector, live, entity);
            return;
        }
    }

    inspector->selected = DN_NO_ENTITY;
}
