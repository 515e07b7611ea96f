/* Saves: crabs hatch and wander, and two buttons save and load them, with their timer, the scene's
 * state and its random numbers. After a load the same crabs hatch again in the same places. */
#include "dunlin/dunlin.h"

#include <stdio.h>

typedef struct Life {
    float left;
} Life;

typedef struct Beach {
    int hatched;
    dn_node counter; /* not saved, so a load keeps what `enter` made */
} Beach;

DN_TYPE_DEFINE(Life, DN_FIELDS(DN_FIELD(Life, left)));
DN_TYPE_DEFINE(Beach, DN_FIELDS(DN_FIELD(Beach, hatched)), DN_UNSAVED(DN_MEMBER(Beach, counter)));

static void hatch(const dn_timer_fired *fired, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    dn_vec2 way = dn_random_direction(scene->random);
    (void)fired;

    DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(640, 360)),
             DN_VALUE(dn_velocity, {way.x * 70, way.y * 40}), DN_VALUE(Life, {7}),
             DN_ANIMATOR(dn_asset("art/crab.clips.json"), "walk"));
    ((Beach *)scene->state)->hatched++;
}

static bool enter(dn_scene *scene) {
    Beach *beach = scene->state;
    dn_node bar = dn_ui_row(
        scene->ui, &(dn_node_desc){.layout = {.anchor = DN_ANCHOR_BOTTOM, .margin = {0, 24}}});

    dn_ui_button(
        scene->ui,
        &(dn_node_desc){.parent = bar, .id = "save", .text = "Save", .command = "save beach"});
    dn_ui_button(
        scene->ui,
        &(dn_node_desc){.parent = bar, .id = "load", .text = "Load", .command = "load beach"});
    beach->counter = dn_ui_label(
        scene->ui, &(dn_node_desc){.id = "count",
                                   .style = "hud",
                                   .layout = {.anchor = DN_ANCHOR_TOP, .margin = {0, 24}}});

    DN_SUBSCRIBE(scene->bus, dn_timer_fired, hatch, scene);
    dn_timer_every(scene->world, 0.4f, "hatch");
    return true;
}

static void age(dn_scene *scene) {
    for (dn_iter it = DN_QUERY(scene->world, DN_WRITE(Life)); dn_iter_each(&it);) {
        Life *life = DN_ITEM_MUT(&it, Life);
        life->left -= scene->dt;

        if (life->left <= 0) {
            dn_defer_destroy(scene->world, it.entity);
        }
    }
}

static void show_count(dn_scene *scene) {
    const Beach *beach = scene->state;
    char text[32];

    snprintf(text, sizeof text, "%d hatched", beach->hatched);
    dn_ui_set_text(scene->ui, beach->counter, text);
}

int main(int argc, char **argv) {
    dn_scene_desc beach = {"beach",
                           .enter = enter,
                           .step = age,
                           .update = show_count,
                           .state = DN_TYPE(Beach),
                           .background = dn_rgb(0x27708a)};
    dn_app_desc app = {
        .scenes = {&beach}, .components = {DN_TYPE(Life)}, .filter = DN_FILTER_LINEAR};

    return dn_main(&app, argc, argv);
}
