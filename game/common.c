#include "common.h"

typedef struct Sky {
    dn_rect bounds;
} Sky;
DN_TYPE_DEFINE(Sky, DN_FIELDS(DN_FIELD(Sky, bounds)));

DN_TAG_DEFINE(Bird);

bool load_ui(dn_scene *scene, const char *file) {
    dn_node top = dn_ui_load(scene->ui, DN_NO_NODE, dn_asset(file));
    return dn_ui_alive(scene->ui, top) || dn_fail("%s did not load", file);
}

void show_still(dn_scene *scene, dn_node image, const char *clips, const char *clip) {
    dn_image still;

    dn_clips_get_image(scene->assets, dn_asset(clips), clip, &still);
    dn_ui_set_image(scene->ui, image, still.texture, DN_VALUE_OR(still.source, (dn_rect){0}));
}

void add_stars(dn_scene *scene, dn_node row, int earned, float size) {
    dn_node_desc star = {.parent = row,
                         .layout = {.width = DN_FIXED(size), .height = DN_FIXED(size)}};

    for (int i = 0; i < 3; i++) {
        show_still(scene, dn_ui_image(scene->ui, &star), ICONS, i < earned ? "star" : "star_empty");
    }
}

dn_vec2 steering(const dn_input *input) {
    const float full_pull = 60;
    dn_finger finger = dn_input_finger(input, 0);
    if (!finger.held) {
        return dn_input_vector(input, "move");
    }

    if (dn_input_finger_count(input) > 1) {
        return (dn_vec2){0, 0};
    }

    dn_vec2 pull = dn_vec2_scale(dn_vec2_sub(finger.screen, finger.start), 1 / full_pull);
    return dn_vec2_length(pull) > 1 ? dn_vec2_normalize(pull) : pull;
}

float pinch(const dn_input *input) {
    if (dn_input_finger_count(input) < 2) {
        return 1;
    }

    dn_finger a = dn_input_finger(input, 0);
    dn_finger b = dn_input_finger(input, 1);
    float before =
        dn_vec2_distance(dn_vec2_sub(a.screen, a.motion), dn_vec2_sub(b.screen, b.motion));

    return before > 0 ? dn_vec2_distance(a.screen, b.screen) / before : 1;
}

void spawn_backdrop(dn_scene *scene, const char *picture) {
    dn_sprite sprite = dn_sprite_of(dn_asset(picture));
    sprite.pivot = (dn_vec2){0, 0};
    sprite.layer = LAYER_BACKDROP;

    DN_SPAWN(scene->world, DN_DEFAULT(dn_transform), DN_VALUE(dn_sprite, sprite));
}

dn_entity spawn_bird(dn_scene *scene, dn_vec2 position, float size, const char *clip) {
    dn_animator animator = dn_animator_of(dn_asset("bird"), clip);
    animator.time = dn_random_float(scene->random, 0, 2);
    animator.speed = dn_random_float(scene->random, 0.85f, 1.15f);

    dn_sprite sprite = dn_sprite_of(0);
    sprite.layer = LAYER_AIR;

    return DN_SPAWN(scene->world, DN_VALUE(dn_transform, {position, {size, size}, 0}),
                    DN_VALUE(dn_sprite, sprite), DN_VALUE(dn_animator, animator), DN_DEFAULT(Bird));
}

void set_flying(dn_scene *scene, dn_entity bird, dn_vec2 velocity) {
    DN_SET(scene->world, bird, dn_velocity, {velocity.x, velocity.y});
}

/* How far a coordinate must jump to be back between `low` and `low + size`. */
static float wrap_jump(float value, float low, float size) {
    if (value < low) {
        return size;
    }

    return value > low + size ? -size : 0;
}

static void fly(const dn_step *step) {
    dn_rect sky = DN_SINGLETON(step->world, Sky)->bounds;
    const dn_transform *poses = DN_COLUMN(step->batch, dn_transform);
    const dn_velocity *velocities = DN_COLUMN(step->batch, dn_velocity);
    dn_sprite *sprites = DN_COLUMN_MUT(step->batch, dn_sprite);

    for (size_t i = 0; i < step->batch->count; i++) {
        dn_vec2 at = poses[i].position;
        dn_vec2 jump = {wrap_jump(at.x, sky.x, sky.w), wrap_jump(at.y, sky.y, sky.h)};

        if (jump.x != 0 || jump.y != 0) {
            dn_defer_teleport(step->world, step->batch->entities[i], dn_vec2_add(at, jump));
        }

        if (velocities[i].x != 0) {
            sprites[i].flip_x = velocities[i].x < 0;
        }
    }
}

void add_flight_system(dn_scene *scene, dn_rect sky) {
    DN_SINGLETON_SET(scene->world, Sky, {sky});

    dn_system_add(scene->world, &(dn_system_desc){
                                    .name = "flight",
                                    .run = fly,
                                    .phase = DN_PHASE_LATE,
                                    .query = {{DN_WITH(Bird), DN_READ(dn_transform),
                                               DN_READ(dn_velocity), DN_WRITE(dn_sprite)}},
                                    .parallel = true,
                                    .uses = {{DN_READ(Sky)}},
                                });
}

dn_node add_figures_panel(dn_ui *ui) {
    dn_layout corner = {.anchor = DN_ANCHOR_TOP_LEFT, .margin = {20, 20}, .flow = DN_FLOW_GRID};
    return dn_ui_panel(ui, &(dn_node_desc){.style = "hud_panel", .layout = corner});
}

void add_figure(dn_ui *ui, dn_node panel, const char *label, const char *id) {
    dn_ui_label(ui, &(dn_node_desc){.parent = panel, .phrase = DN_PHRASE(label), .style = "muted"});
    dn_ui_label(ui, &(dn_node_desc){.parent = panel,
                                    .id = id,
                                    .text_align = DN_ALIGN_END,
                                    .layout.width = DN_FIXED(100)});
}

void add_help_and_back(dn_scene *scene, const char *help, const char *back_id) {
    dn_ui *ui = scene->ui;
    dn_layout bottom = {.anchor = DN_ANCHOR_BOTTOM, .margin = {20, 20}};
    dn_layout corner = {.anchor = DN_ANCHOR_TOP_RIGHT, .margin = {20, 20}};

    dn_node strip = dn_ui_panel(ui, &(dn_node_desc){.style = "hud_panel", .layout = bottom});
    dn_ui_label(ui, &(dn_node_desc){.parent = strip,
                                    .phrase = DN_PHRASE(help),
                                    .wrap = true,
                                    .text_align = DN_ALIGN_CENTER});

    dn_ui_button(ui, &(dn_node_desc){.id = back_id,
                                     .phrase = DN_PHRASE("Back"),
                                     .layout = corner,
                                     .command = "reset title"});
    dn_ui_set_back(ui, "reset title");
}
