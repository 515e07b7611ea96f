#include "show/show.h"

#include "battle/battle.h"
#include "battle/enemies.h"
#include "battle/waves.h"
#include "battle/weapons.h"
#include "player/player.h"

#include <math.h>

/* Depths over the map, in its layer. Plots are at 500. */
enum {
    DEPTH_ROUTE = 400,
    DEPTH_CURSOR = 600
};

static const float marker_gap = 64;
static const float marker_speed = 48;

static void draw_range(dn_canvas *canvas, dn_vec2 center, float range, dn_color color) {
    dn_draw_set_layer(canvas, LAYER_WATER, DEPTH_CURSOR);
    dn_draw_circle(canvas, center, range, dn_color_fade(color, 0.2f));
    dn_draw_circle_outline(canvas, center, range + 2, 8, dn_color_fade(INK_COLOR, 0.25f));
    dn_draw_circle_outline(canvas, center, range, 4, color);
}

static void draw_still(dn_scene *scene, dn_id clips, const char *clip, dn_vec2 at, float opacity) {
    dn_image image;

    if (dn_clips_get_image(scene->assets, clips, clip, &image)) {
        image.position = at;
        image.tint = dn_color_fade(DN_WHITE, opacity);
        dn_draw_image(scene->canvas, &image);
    }
}

static void draw_cursor(dn_scene *scene) {
    dn_registry *world = scene->world;
    dn_entity plot = DN_SINGLETON(world, Cursor)->plot;
    if (!dn_alive(world, plot)) {
        return;
    }

    dn_vec2 at = position_of(world, plot);
    const Weapon *standing = DN_GET(world, tower_on(world, plot), Weapon);
    dn_id preview = previewed_tower(scene);
    const Weapon *planned = preview ? DN_PREFAB_GET(world, preview, Weapon) : NULL;
    const dn_animator *ghost = preview ? DN_PREFAB_GET(world, preview, dn_animator) : NULL;

    if (planned) {
        draw_range(scene->canvas, at, planned->range, standing ? GOLD_COLOR : DN_WHITE);
    }

    if (standing) {
        draw_range(scene->canvas, at, standing->range, DN_WHITE);
    }

    dn_draw_set_layer(scene->canvas, LAYER_WATER, DEPTH_CURSOR + 1);
    draw_still(scene, dn_asset("art/props.clips.json"), "plot_lit", at, 1);

    if (ghost && !standing) {
        dn_draw_set_layer(scene->canvas, LAYER_AIR, 0);
        draw_still(scene, ghost->clips, "idle", at, 0.7f);
    }
}

/* A line of arrowheads that creep towards the nests. */
static void draw_path(dn_scene *scene, dn_entity path, dn_color color) {
    const dn_path *line = DN_GET(scene->world, path, dn_path);
    float start = fmodf((float)scene->steps * scene->dt * marker_speed, marker_gap);

    for (int i = 0; line && start + (float)(i + 1) * marker_gap < line->length; i++) {
        float distance = start + (float)i * marker_gap;
        dn_vec2 tip = dn_path_at(scene->world, path, distance + 10);
        dn_vec2 back = dn_vec2_sub(dn_path_at(scene->world, path, distance), tip);
        dn_vec2 left = dn_vec2_add(tip, dn_vec2_scale(dn_vec2_rotate(back, 0.75f), 1.5f));
        dn_vec2 right = dn_vec2_add(tip, dn_vec2_scale(dn_vec2_rotate(back, -0.75f), 1.5f));
        dn_vec2 head[] = {tip, left, dn_vec2_add(tip, dn_vec2_scale(back, 0.7f)), right};

        dn_draw_polygon(scene->canvas, head, DN_COUNT_OF(head), color);
    }
}

static bool wave_takes(dn_scene *scene, const Wave *wave, int route, bool by_air) {
    for (int i = 0; i < DN_LIST_COUNT(scene->world, wave->groups); i++) {
        const Group *group = DN_LIST_GET(scene->world, wave->groups, i);
        const Enemy *enemy = enemy_of(scene->world, group);

        if (enemy && enemy->flies == by_air &&
            (group->route == 0 || route_index(scene, group->route - 1) == route)) {
            return true;
        }
    }

    return false;
}

/* Shows which ways the next wave will come. */
static void draw_routes(dn_scene *scene) {
    const Battle *battle = scene->state;
    const Route *routes = DN_LIST_ITEMS(scene->world, battle->routes);
    const Wave *wave = waiting_wave(scene);

    dn_draw_set_layer(scene->canvas, LAYER_WATER, DEPTH_ROUTE);

    for (int i = 0; wave && i < DN_LIST_COUNT(scene->world, battle->routes); i++) {
        if (wave_takes(scene, wave, i, false)) {
            draw_path(scene, routes[i].by_land, (dn_color){255, 248, 232, 170});
        }

        if (wave_takes(scene, wave, i, true)) {
            draw_path(scene, routes[i].by_air, (dn_color){47, 74, 125, 190});
        }
    }
}

static void draw_health_bars(dn_scene *scene) {
    for (dn_iter it = DN_QUERY(scene->world, DN_READ(Enemy), DN_READ(Health)); dn_iter_each(&it);) {
        const Health *health = DN_ITEM(&it, Health);
        if (health->lost <= 0) {
            continue;
        }

        float height = DN_ITEM(&it, Enemy)->height;
        float share = dn_clamp(health_left(health) / full_health(health), 0, 1);
        dn_vec2 feet = dn_drawn_position(scene->canvas, scene->world, it.entity);
        dn_rect bar = {feet.x - height / 3, feet.y - height - 8, height * 2 / 3, 5};

        dn_draw_rounded(scene->canvas, (dn_rect){bar.x - 2, bar.y - 2, bar.w + 4, bar.h + 4}, 3,
                        INK_COLOR);
        bar.w *= share;
        dn_draw_rect(scene->canvas, bar, share > 0.35f ? dn_rgb(0x9fdc5a) : ALARM_COLOR);
    }
}

static void draw_captions(dn_scene *scene) {
    for (dn_iter it = DN_QUERY(scene->world, DN_READ(Caption), DN_READ(Fleeting));
         dn_iter_each(&it);) {
        const Caption *caption = DN_ITEM(&it, Caption);
        dn_text_style style = {.size = DN_SOME(dn_round(caption->size)),
                               .color = DN_SOME(caption->color),
                               .align = DN_TEXT_CENTER,
                               .valign = DN_TEXT_BOTTOM,
                               .outline = 2,
                               .outline_color = DN_SOME(INK_COLOR),
                               .fade = 1 - opacity_of(DN_ITEM(&it, Fleeting))};

        dn_draw_text(scene->canvas, dn_translate(scene->translator, DN_PHRASE(caption->text)),
                     dn_drawn_position(scene->canvas, scene->world, it.entity), &style);
    }
}

void draw_overlay(dn_scene *scene) {
    draw_routes(scene);
    draw_cursor(scene);

    dn_draw_set_layer(scene->canvas, LAYER_CAPTIONS, 0);
    draw_health_bars(scene);
    draw_captions(scene);
}
