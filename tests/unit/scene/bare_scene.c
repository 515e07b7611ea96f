#include "unit/scene/bare_scene.h"

#include "animation/clips.h"
#include "core/hash.h"
#include "dunlin/memory.h"
#include "ecs/module_state.h"
#include "render/renderer.h"
#include "resource/owners.h"
#include "sprite/system.h"
#include "transform/transform.h"
#include "tween/system.h"

#include <stdio.h>
#include <string.h>

static const dn_module *const modules[] = {&dn_transform_module, &dn_sprite_module,
                                           &dn_render_module,    &dn_tween_module,
                                           &dn_animation_module, &dn_particles_module};

static void hear(bare_scene *s, const char *name, dn_entity entity, int count) {
    size_t length = strlen(s->heard);
    snprintf(s->heard + length, sizeof s->heard - length, "%s ", name);

    s->heard_count += count;
    s->heard_entity = entity;
    s->history = dn_hash_number(dn_hash_number(s->history, dn_id_hash(name)), entity.index);
}

static void on_frame(const dn_frame_reached *event, dn_delivery *delivery) {
    hear(delivery->user, dn_id_name(event->name), event->entity, event->count);
}

static void on_clip(const dn_clip_finished *event, dn_delivery *delivery) {
    char name[64];
    snprintf(name, sizeof name, "finished:%s", dn_id_name(event->clip));
    hear(delivery->user, name, event->entity, 1);
}

static void on_tween(const dn_tween_finished *event, dn_delivery *delivery) {
    hear(delivery->user, dn_id_name(event->event), event->entity, 1);
}

static void on_timer(const dn_timer_fired *event, dn_delivery *delivery) {
    hear(delivery->user, dn_id_name(event->event), event->owner, event->count);
}

static void add_sheet(dn_assets *assets) {
    dn_color pixels[64 * 32];
    memset(pixels, 255, sizeof pixels);

    dn_texture_desc desc = {.name = "sheet.png", .width = 64, .height = 32, .pixels = pixels};
    assert_true(dn_texture_define(assets, &desc));
}

bare_scene *bare_scene_create_with_tasks(dn_tasks tasks) {
    bare_scene *s = dn_alloc(sizeof *s);

    s->resources = dn_resources_create(&(dn_resources_desc){.root = test_folder()});
    s->renderer = dn_renderer_create(&(dn_renderer_desc){
        .resources = s->resources,
        .window.headless = true,
        .width = BARE_SCENE_SIDE,
        .height = BARE_SCENE_SIDE,
        .backend = DN_BACKEND_SOFTWARE,
    });
    assert_non_null(s->renderer);

    s->assets = dn_assets_create(s->resources);
    add_sheet(s->assets);

    s->bus = dn_bus_create(NULL);
    DN_SUBSCRIBE(s->bus, dn_frame_reached, on_frame, s);
    DN_SUBSCRIBE(s->bus, dn_clip_finished, on_clip, s);
    DN_SUBSCRIBE(s->bus, dn_tween_finished, on_tween, s);
    DN_SUBSCRIBE(s->bus, dn_timer_fired, on_timer, s);

    s->world = dn_registry_create(&(dn_registry_desc){.bus = s->bus, .tasks = tasks});
    for (size_t i = 0; i < DN_COUNT_OF(modules); i++) {
        assert_true(dn_resources_add_module(s->resources, modules[i], NULL));
        dn_module_install(s->world, modules[i], (dn_module_setup){.assets = s->assets});
    }

    s->particles = dn_module_state_of(s->world, &dn_particles_module);
    return s;
}

bare_scene *bare_scene_create(void) {
    return bare_scene_create_with_tasks((dn_tasks){0});
}

void bare_scene_destroy(bare_scene *s) {
    dn_registry_destroy(s->world);
    dn_bus_destroy(s->bus);
    dn_assets_destroy(s->assets);
    dn_renderer_destroy(s->renderer);
    dn_resources_destroy(s->resources);
    dn_free(s);
}

const char *bare_scene_step(bare_scene *s, int steps, float dt) {
    s->heard[0] = '\0';
    s->heard_count = 0;

    for (int i = 0; i < steps; i++) {
        assert_true(dn_registry_step(s->world, dt));
        dn_bus_flush(s->bus);
    }

    return s->heard;
}

uint64_t bare_scene_hash(const bare_scene *s) {
    uint64_t hash = 0;
    assert_true(dn_registry_hash(s->world, &hash));
    return hash;
}

dn_id bare_scene_write_json(const char *name, const char *json) {
    char text[4096];
    snprintf(text, sizeof text, "%s", json);

    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }

    test_write(name, text);
    return dn_asset(name);
}
