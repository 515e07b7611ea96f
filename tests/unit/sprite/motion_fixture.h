/* A scene's worth of motion on a software renderer, which records the events that it hears. */
#ifndef TESTS_WORLD_MOTION_FIXTURE_H
#define TESTS_WORLD_MOTION_FIXTURE_H

#include "support/test.h"

#include "dunlin/animator.h"
#include "dunlin/ecs.h"
#include "dunlin/sprite.h"
#include "dunlin/timer.h"
#include "dunlin/tween.h"
#include "particles/particles.h"
#include "render/renderer.h"

enum {
    STAGE_SIDE = 64
};

/* Its asset folder is test_folder(), and it has a white texture, "sheet.png", of 64 by 32. */
typedef struct stage {
    dn_resources *resources;
    dn_renderer *renderer;
    dn_assets *assets;
    dn_bus *bus;
    dn_registry *world;
    dn_particles *particles;

    /* Since the start of the last stage_step: the events' names, as many as fit, each followed by a
     * space; how many occurrences they stood for; and the entity of the last. */
    char heard[256];
    int64_t heard_count;
    dn_entity heard_entity;

    uint64_t history; /* a hash of all events, in order */
} stage;

stage *stage_create(void);
stage *stage_create_with_tasks(dn_tasks tasks);
void stage_destroy(stage *s);

/* Takes steps, delivering events after each, and returns `heard`. */
const char *stage_step(stage *s, int steps, float dt);

uint64_t stage_hash(const stage *s);

#endif
