/* Three birds that differ only in their components: one is steered, one drifts, one stands. */
#include "scenes/scenes.h"

#include "common.h"

static const dn_rect sky = {-60, -50, 1400, 820};
static const float steered_speed = 320;

DN_TAG_DEFINE(KeyboardControlled);

static void steer(const dn_step *step) {
    const dn_scene *scene = step->user;
    dn_vec2 heading = steering(scene->input);
    dn_velocity *velocities = DN_COLUMN_MUT(step->batch, dn_velocity);

    for (size_t i = 0; i < step->batch->count; i++) {
        velocities[i] = (dn_velocity){heading.x * steered_speed, heading.y * steered_speed};
    }
}

static void add_bird(dn_scene *scene, const char *name, dn_vec2 position, const char *clip) {
    dn_set_name(scene->world, spawn_bird(scene, position, 1.5f, clip), name);
}

static bool enter(dn_scene *scene) {
    dn_registry *world = scene->world;

    spawn_backdrop(scene, "art/shore.png");
    add_bird(scene, "steered", (dn_vec2){400, 400}, "fly");
    add_bird(scene, "drifting", (dn_vec2){500, 120}, "fly");
    add_bird(scene, "still", (dn_vec2){820, 480}, "stand");

    DN_ADD(world, dn_find_entity(world, "steered"), dn_velocity);
    DN_ADD(world, dn_find_entity(world, "steered"), KeyboardControlled);
    set_flying(scene, dn_find_entity(world, "drifting"), (dn_vec2){60, 0});

    add_flight_system(scene, sky);
    dn_system_add(world, &(dn_system_desc){
                             .name = "steering",
                             .run = steer,
                             .user = scene,
                             .query = {{DN_WITH(KeyboardControlled), DN_WRITE(dn_velocity)}},
                         });

    dn_layout corner = {.anchor = DN_ANCHOR_TOP_LEFT, .margin = {20, 20}};
    dn_node panel = dn_ui_panel(scene->ui, &(dn_node_desc){.style = "hud_panel", .layout = corner});
    dn_ui_label(scene->ui, &(dn_node_desc){.parent = panel, .id = "birds.position"});

    add_help_and_back(scene, DN_WORDS("Steer with WASD, the arrows, a stick or a finger"),
                      "birds.back");
    return true;
}

static void update(dn_scene *scene) {
    dn_entity steered = dn_find_entity(scene->world, "steered");
    dn_vec2 at = dn_world_affine(scene->world, steered).origin;

    dn_ui_set_phrase(scene->ui, dn_ui_find(scene->ui, "birds.position"),
                     DN_PHRASE("Your bird: {x}, {y}", DN_NUMBER("x", at.x), DN_NUMBER("y", at.y)));
}

const dn_scene_desc birds_scene = {
    .name = "birds",
    .enter = enter,
    .update = update,
    .action_set = "birds",
    .transition = DN_TRANSITION_SLIDE_LEFT,
};
