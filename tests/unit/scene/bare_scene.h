/* A scene's registry and modules without an app, on a software renderer. It takes steps of any
 * length, and records the events of animators, tweens and timers. */
#ifndef TESTS_UNIT_SCENE_BARE_SCENE_H
#define TESTS_UNIT_SCENE_BARE_SCENE_H

#include "support/test.h"

#include "dunlin/animator.h"
#include "dunlin/ecs.h"
#include "dunlin/sprite.h"
#include "dunlin/timer.h"
#include "dunlin/tween.h"
#include "particles/particles.h"
#include "render/renderer.h"

enum {
    BARE_SCENE_SIDE = 64
};

/* Its asset folder is test_folder(), and it has a white texture, "sheet.png", of 64 by 32. */
typedef struct bare_scene {
    dn_resources *resources;
    dn_renderer *renderer;
    dn_assets *assets;
    dn_bus *bus;
    dn_registry *world;
    dn_particles *particles;

    /* Since the start of the last bare_scene_step: the events' names, as many as fit, each followed
     * by a space; how many occurrences they stood for; and the entity of the last. */
    char heard[256];
    int64_t heard_count;
    dn_entity heard_entity;

    uint64_t history; /* a hash of all events, in order */
} bare_scene;

bare_scene *bare_scene_create(void);
bare_scene *bare_scene_create_with_tasks(dn_tasks tasks);
void bare_scene_destroy(bare_scene *s);

/* Takes steps, delivering events after each, and returns `heard`. */
const char *bare_scene_step(bare_scene *s, int steps, float dt);

uint64_t bare_scene_hash(const bare_scene *s);

/* Writes a file in the asset folder. Single quotes stand for double ones. */
dn_id bare_scene_write_json(const char *name, const char *json);

#endif
