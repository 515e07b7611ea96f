/* What the inspector draws in the world: colliders, paths and the selection. */
#include "debug/state.h"

#include "collision/terrain.h"
#include "core/array.h"
#include "dunlin/collision.h"
#include "dunlin/hierarchy.h"
#include "dunlin/navigation.h"
#include "dunlin/query.h"
#include "render/camera/motion.h"

#include <math.h>

enum {
    RING_SIZE = 32,
    ARC_SIDES = 6,
    FINEST_CELL = 8,   /* that is outlined, in pixels of the window */
    ARROW_SPACING = 24 /* the least, in pixels of the window */
};

static const dn_color collider_color = {40, 255, 120, 255};
static const dn_color terrain_color = {60, 200, 255, 255};
static const dn_color one_way_color = {255, 240, 80, 255};
static const dn_color path_color = {255, 70, 210, 255};
static const dn_color selection_color = {250, 190, 88, 255};
static const dn_color rim_color = {8, 12, 20, 200};

typedef struct overlay {
    dn_registry *world;
    dn_canvas *canvas;
    dn_id ring;
    dn_rect view;
    float pixel; /* of the window, in the world */
} overlay;

dn_id dn_overlay_ring_create(dn_assets *assets) {
    dn_color pixels[RING_SIZE * RING_SIZE];
    float radius = RING_SIZE / 2.0f;

    for (int y = 0; y < RING_SIZE; y++) {
        for (int x = 0; x < RING_SIZE; x++) {
            float reach = dn_hypot((float)x + 0.5f - radius, (float)y + 0.5f - radius);
            pixels[y * RING_SIZE + x] =
                dn_color_fade(collider_color, 1.6f - fabsf(radius - 1.2f - reach));
        }
    }

    return dn_texture_define(assets, &(dn_texture_desc){"inspector ring", RING_SIZE, RING_SIZE,
                                                        pixels, .filter = DN_FILTER_LINEAR});
}

/* A smooth circle takes about a hundred quads, so the small ones of a crowd are images. */
static void draw_round_collider(const overlay *on, dn_rect box) {
    if (box.w > 1.5f * RING_SIZE * on->pixel) {
        dn_vec2 center = {box.x + box.w / 2, box.y + box.h / 2};
        dn_draw_circle_outline(on->canvas, center, box.w / 2, 1.5f * on->pixel, collider_color);
        return;
    }

    dn_image ring = dn_image_at(on->ring, (dn_vec2){box.x, box.y});
    ring.size = DN_SOME((dn_vec2){box.w, box.h});
    dn_draw_image(on->canvas, &ring);
}

static void draw_arc(const overlay *on, dn_xy center, double radius, dn_xy from, dn_xy to,
                     dn_color color) {
    float start = dn_vec2_angle(dn_xy_narrow(from));
    float turn = dn_angle_between(start, dn_vec2_angle(dn_xy_narrow(to)));
    dn_vec2 last = dn_xy_narrow(dn_xy_add(center, dn_xy_scale(from, radius)));

    for (int i = 1; i <= ARC_SIDES; i++) {
        dn_vec2 spoke = dn_vec2_from_angle(start + turn * (float)i / ARC_SIDES);
        dn_vec2 next = dn_xy_narrow(dn_xy_add(center, dn_xy_scale(dn_xy_of(spoke), radius)));

        dn_draw_line(on->canvas, last, next, 1.5f * on->pixel, color);
        last = next;
    }
}

static void draw_edges(const overlay *on, dn_convex piece, dn_color color) {
    for (int i = 0; i < piece.count; i++) {
        dn_edge edge = piece.edges[i];
        dn_edge next = piece.edges[(i + 1) % piece.count];
        dn_xy out = dn_xy_scale(edge.normal, piece.radius);

        dn_draw_line(on->canvas, dn_xy_narrow(dn_xy_add(edge.start, out)),
                     dn_xy_narrow(dn_xy_add(next.start, out)), 1.5f * on->pixel, color);

        if (piece.radius > 0) {
            draw_arc(on, next.start, piece.radius, edge.normal, next.normal, color);
        }
    }
}

static void draw_piece(const dn_piece *piece, void *user) {
    if (piece->is_terrain) {
        draw_edges(user, piece->convex, piece->one_way ? one_way_color : terrain_color);
    } else if (dn_convex_is_circle(piece->convex)) {
        draw_round_collider(user, dn_extent_narrow(dn_convex_extent(piece->convex)));
    } else {
        draw_edges(user, piece->convex, collider_color);
    }
}

static void draw_colliders(overlay *on) {
    dn_outline_search search = {
        .pieces = {dn_extent_of_rect(on->view), DN_ALL_LAYERS, 0, draw_piece, on},
        .terrain = true,
        .colliders = true,
        .blend = 1,
        .finest = FINEST_CELL * on->pixel,
    };

    dn_outlines_search(on->world, &search);
}

static void draw_path(const overlay *on, dn_entity path, int count) {
    dn_vec2 from = dn_path_point(on->world, path, 0);
    dn_draw_circle(on->canvas, from, 5 * on->pixel, path_color);

    for (int i = 1; i < count; i++) {
        dn_vec2 to = dn_path_point(on->world, path, i);

        dn_draw_line(on->canvas, from, to, 2 * on->pixel, path_color);
        from = to;
    }

    dn_draw_circle_outline(on->canvas, from, 7 * on->pixel, 2 * on->pixel, path_color);
}

static void draw_paths(const overlay *on) {
    for (dn_iter it = DN_QUERY(on->world, DN_READ(dn_path)); dn_iter_each(&it);) {
        draw_path(on, it.entity, DN_ITEM(&it, dn_path)->count);
    }
}

static void draw_arrow(const overlay *on, dn_vec2 center, dn_vec2 direction, float length) {
    dn_vec2 half = dn_vec2_scale(direction, length / 2);
    dn_vec2 tip = dn_vec2_add(center, half);
    dn_vec2 barb = dn_vec2_scale(half, -0.8f);

    dn_draw_line(on->canvas, dn_vec2_sub(center, half), tip, 1.5f * on->pixel, path_color);

    for (int side = -1; side <= 1; side += 2) {
        dn_vec2 end = dn_vec2_add(tip, dn_vec2_rotate(barb, 0.5f * (float)side));
        dn_draw_line(on->canvas, tip, end, 1.5f * on->pixel, path_color);
    }
}

/* From afar, only every few cells are shown, so that arrows stay legible and few. */
static void draw_flow(const overlay *on, dn_entity goal, dn_entity grid_entity) {
    const dn_nav_grid *grid = DN_GET(on->world, grid_entity, dn_nav_grid);
    if (!grid) {
        return;
    }

    float side = fminf(grid->cell_size.x, grid->cell_size.y);
    int stride = (int)fminf(fmaxf(ceilf(ARROW_SPACING * on->pixel / side), 1), DN_NAV_SIDE_LIMIT);
    dn_cell first = dn_nav_cell_at(grid, (dn_vec2){on->view.x, on->view.y});
    dn_cell last =
        dn_nav_cell_at(grid, (dn_vec2){on->view.x + on->view.w, on->view.y + on->view.h});
    dn_cell_range cells = grid->cells;

    for (int y = cells.y; y < cells.y + cells.h && y <= last.y; y += stride) {
        for (int x = cells.x; y >= first.y && x < cells.x + cells.w && x <= last.x; x += stride) {
            dn_vec2 center = dn_nav_cell_center(grid, (dn_cell){x, y});
            dn_rect area = {center.x - grid->cell_size.x / 2, center.y - grid->cell_size.y / 2,
                            grid->cell_size.x, grid->cell_size.y};

            if (dn_nav_cost(on->world, grid_entity, (dn_cell){x, y}) == DN_NAV_BLOCKED) {
                dn_draw_rect(on->canvas, area, dn_color_fade(path_color, 0.35f));
            } else if (x >= first.x) {
                draw_arrow(on, center, dn_flow_field_direction(on->world, goal, center),
                           side * (float)stride / 2);
            }
        }
    }
}

static void draw_flows(const overlay *on) {
    for (dn_iter it = DN_QUERY(on->world, DN_READ(dn_flow_field)); dn_iter_each(&it);) {
        draw_flow(on, it.entity, DN_ITEM(&it, dn_flow_field)->grid);
    }
}

static void draw_selection(const overlay *on, const dn_scene *scene, dn_entity entity) {
    const dn_sprite *sprite = DN_GET(on->world, entity, dn_sprite);
    dn_affine pose = dn_world_affine(on->world, entity);

    if (sprite) {
        dn_rect box = dn_sprite_box(scene->assets, sprite);
        dn_vec2 corners[] = {{box.x, box.y},
                             {box.x + box.w, box.y},
                             {box.x + box.w, box.y + box.h},
                             {box.x, box.y + box.h}};

        for (size_t i = 0; i < DN_COUNT_OF(corners); i++) {
            corners[i] = dn_affine_apply(pose, corners[i]);
        }

        dn_draw_set_layer(on->canvas, sprite->layer, 0);
        dn_draw_polygon_outline(on->canvas, corners, 4, 4 * on->pixel, rim_color);
        dn_draw_polygon_outline(on->canvas, corners, 4, 2 * on->pixel, selection_color);
    }

    dn_draw_circle(on->canvas, pose.origin, 4.5f * on->pixel, rim_color);
    dn_draw_circle(on->canvas, pose.origin, 3 * on->pixel, selection_color);
}

static overlay begin_overlay(const dn_inspector *inspector, const dn_scene *scene,
                             dn_camera camera) {
    const dn_app *app = inspector->app;
    dn_vec2 origin = dn_renderer_to_window(app->renderer, (dn_vec2){0, 0});
    float density = dn_renderer_to_window(app->renderer, (dn_vec2){1, 0}).x - origin.x;
    float zoom = dn_camera_pose_at(&camera, 1).zoom;

    camera.background = (dn_color){0};
    for (int i = 0; i < DN_CAMERA_RULE_LIMIT; i++) {
        camera.rules[i].y_sort = false;
    }

    dn_canvas *canvas =
        dn_renderer_begin_world(app->renderer, inspector->assets, &camera, app->alpha);
    return (overlay){scene->world, canvas, inspector->ring, dn_canvas_view(canvas),
                     1 / (zoom * fmaxf(density, 0.1f))};
}

static void draw_view(const dn_inspector *inspector, const dn_live_scene *live, dn_camera camera) {
    const dn_app *app = inspector->app;
    const dn_scene *scene = &live->scene;
    dn_camera without_rules = camera;
    without_rules.rule_count = 0;

    overlay on = begin_overlay(inspector, scene, without_rules);
    if (inspector->shows_paths) {
        draw_paths(&on);
        draw_flows(&on);
    }

    if (inspector->shows_colliders) {
        draw_colliders(&on);
    }

    dn_renderer_end_pass(app->renderer);

    if (live == dn_inspector_scene(inspector) &&
        DN_HAS(scene->world, dn_inspector_selection(inspector), dn_transform)) {
        on = begin_overlay(inspector, scene, camera);
        draw_selection(&on, scene, dn_inspector_selection(inspector));
        dn_renderer_end_pass(app->renderer);
    }
}

void dn_inspector_draw_overlays(const dn_inspector *inspector) {
    const dn_scene_stack *stack = inspector->app->stack;

    for (int i = dn_scene_stack_lowest_drawn(stack); i < stack->count; i++) {
        dn_live_scene *live = stack->scenes[i];
        dn_cameras_collect(live->scene.world, &live->camera, &live->views);

        for (size_t view = 0; view < arrlenu(live->views); view++) {
            if (!live->views[view].camera.texture) {
                draw_view(inspector, live, live->views[view].camera);
            }
        }
    }
}
