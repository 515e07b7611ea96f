/* The systems that play animators. One finds the clips in use, so that the other can run in
 * parallel without asking the assets. */
#include "dunlin/system.h"
#include "animation/playback.h"
#include "core/array.h"
#include "core/id_map.h"
#include "core/prefetch.h"
#include "core/refuse.h"
#include "core/tasks.h"
#include "dunlin/defer.h"
#include "dunlin/hook.h"
#include "dunlin/sprite.h"
#include "ecs/module_state.h"
#include "ecs/tasks.h"
#include "ecs/writes.h"

#include <string.h>

/* Ahead of the game's own systems in the last phase. */
enum {
    ANIMATION_PRIORITY = -100
};

enum {
    RECENT_SLOTS = 256,
    ROWS_AHEAD = 48,
    EXAMPLE_LIMIT = 64,
    SURVEY_LIMIT = 8,
    SMALLEST_SURVEY = 8192,
    BLOCK = 64, /* of animators, each with a bit in a word */
};

typedef struct dn_previewed_sprite {
    dn_sprite *sprite;
    dn_sprite original;
} dn_previewed_sprite;

typedef struct dn_animation {
    dn_assets *assets;
    dn_id_map in_use;   /* this step's clips, for workers, which may not ask the assets */
    dn_id_map reported; /* clips that were asked for and do not exist */
    bool reloaded;      /* some clips have been, since the last step */
    bool lacks_clips;   /* which may be defined before the next */
    dn_previewed_sprite *previewed; /* an array of core/array.h */

    /* Most of `in_use` again, where each is found without a search. */
    dn_id_slot recent[RECENT_SLOTS];
} dn_animation;

typedef struct event_source {
    dn_registry *world;
    dn_entity entity;
    const dn_clip *clip;
} event_source;

/* Stands for a clip that cannot be found. */
static dn_clip no_clip;

/* Names a clip of a set. It is never zero. */
static uint64_t key_of(const dn_animator *animator) {
    return (animator->clips * UINT64_C(0x9e3779b97f4a7c15) + animator->clip) | 1;
}

static size_t recent_place(uint64_t key) {
    return (size_t)(key / 2 % RECENT_SLOTS);
}

/* NULL if the clip is not in use in this step. */
static inline const dn_clip *find_in_use(const dn_animation *animation, uint64_t key) {
    const dn_id_slot *slot = &animation->recent[recent_place(key)];
    return __builtin_expect(slot->key == key, 1) ? slot->value
                                                 : dn_id_map_get(&animation->in_use, key);
}

static dn_clip *load_clip(dn_animation *animation, const dn_animator *animator) {
    const dn_clips *set = dn_assets_get(animation->assets, DN_CLIPS_KIND, animator->clips);
    if (!set || !set->clips) {
        return &no_clip;
    }

    const dn_clip *clip = dn_clips_find(set, animator->clip);
    if (clip) {
        return (dn_clip *)clip;
    }

    if (!dn_id_map_get(&animation->reported, key_of(animator))) {
        dn_id_map_put(&animation->reported, key_of(animator), &no_clip);
        dn_clips_fail_unknown(set, dn_id_name(animator->clip));
        dn_fail_in("%s", dn_id_name(animator->clips));
        dn_log_error();
    }

    return &no_clip;
}

static inline void show_frame(dn_sprite *sprite, const dn_clip *clip, int index) {
    const dn_clip_frame *frame = &clip->frames[index];
    const void *shown = &sprite->source;
    const void *wanted = &frame->source;

    /* Writing what is there already would make the processor copy it back to memory. */
    if (sprite->texture != frame->texture || memcmp(shown, wanted, sizeof(dn_rect)) != 0) {
        sprite->texture = frame->texture;
        sprite->source = frame->source;
    }

    /* A flip turns the picture within its box, so the pivot must follow to stay on the feet. */
    if (clip->sets_pivot) {
        sprite->pivot.x = sprite->flip_x ? 1 - frame->pivot.x : frame->pivot.x;
        sprite->pivot.y = sprite->flip_y ? 1 - frame->pivot.y : frame->pivot.y;
    }
}

/* Changes with anything that show_frame depends on. */
static uint16_t checksum_of(const dn_animator *animator, const dn_sprite *sprite) {
    uint64_t time;
    memcpy(&time, &animator->time, sizeof time);

    uint64_t mixed = (key_of(animator) + time) * UINT64_C(0x9e3779b97f4a7c15) >> 48;
    return (uint16_t)(mixed + (uint64_t)animator->frame * 4 + (uint64_t)sprite->flip_x * 2 +
                      sprite->flip_y);
}

/* Works on a copy, so that the opening frame's events are left for the step to post. */
static void preview(dn_animation *animation, dn_animator animator, dn_sprite *sprite) {
    const dn_clip *clip = load_clip(animation, &animator);

    if (clip != &no_clip) {
        dn_playback_catch_up(&animator, clip, NULL);
        show_frame(sprite, clip, animator.frame);
    }
}

static void show_at_once(const dn_hook_call *call) {
    const dn_animator *animator = DN_GET(call->world, call->entity, dn_animator);

    if (animator) {
        preview(call->user, *animator, DN_MUT(call->world, call->entity, dn_sprite));
    }
}

static void add_in_use(dn_animation *animation, const dn_animator *animator) {
    dn_id_slot found = {key_of(animator), load_clip(animation, animator)};
    dn_id_slot *slot = &animation->recent[recent_place(found.key)];

    dn_id_map_put(&animation->in_use, found.key, found.value);
    *slot = slot->key == 0 ? found : *slot;
    animation->lacks_clips |= found.value == &no_clip;
}

static void put_in_use(dn_animation *animation, const dn_animator *first, const dn_animator *end) {
    for (const dn_animator *animator = first; animator < end; animator++) {
        if (!find_in_use(animation, key_of(animator))) {
            add_in_use(animation, animator);
        }
    }
}

/* Some animators, of which those before `next` play no clip that one of the `examples` does not. */
typedef struct survey {
    const dn_animator *next, *end;
    const dn_animator *examples[EXAMPLE_LIMIT];
    int count;
} survey;

/* Goes on until the examples are full. It is safe on any thread. */
static void find_examples(void *work, int index) {
    survey *own = (survey *)work + index;
    const dn_animator *next = own->next;
    uint64_t met[RECENT_SLOTS] = {0};
    int count = 0;

    for (const dn_animator *end = own->end; next < end && count < EXAMPLE_LIMIT; next++) {
        uint64_t key = key_of(next);
        DN_PREFETCH(next, 2 * ROWS_AHEAD, 1);

        if (met[recent_place(key)] != key) {
            met[recent_place(key)] = key;
            own->examples[count++] = next;
        }
    }

    own->next = next;
    own->count = count;
}

/* Threads share the reading of a large table, and the clips are still met in the order of rows. */
static void gather_from_table(const dn_step *step, const dn_animator *animators, size_t count) {
    survey surveys[SURVEY_LIMIT];
    size_t parts = count / SMALLEST_SURVEY < SURVEY_LIMIT ? count / SMALLEST_SURVEY : SURVEY_LIMIT;

    for (size_t i = 0; i < parts; i++) {
        surveys[i].next = animators + count / parts * i;
        surveys[i].end = surveys[i].next + count / parts;
    }

    dn_tasks_run(dn_registry_tasks(step->world), find_examples, surveys, (int)parts);

    for (const survey *own = surveys; own < surveys + parts; own++) {
        for (int i = 0; i < own->count; i++) {
            put_in_use(step->user, own->examples[i], own->examples[i] + 1);
        }

        put_in_use(step->user, own->next, own->end);
    }

    put_in_use(step->user, parts > 0 ? surveys[parts - 1].end : animators, animators + count);
}

static void gather_clips(const dn_step *step) {
    dn_animation *animation = step->user;

    dn_id_map_clear(&animation->in_use);
    memset(animation->recent, 0, sizeof animation->recent);
    animation->reloaded = animation->lacks_clips = false;

    for (dn_iter it = DN_QUERY(step->world, DN_READ(dn_animator)); dn_iter_next(&it);) {
        gather_from_table(step, DN_COLUMN(&it, dn_animator), it.count);

        /* The animators and the sprites, by `animate`. */
        dn_writes_expect(&it, 2);
    }
}

static void post_frame_event(const dn_frame_event *event, int count, void *user) {
    const event_source *source = user;

    DN_DEFER_POST(source->world, dn_frame_reached,
                  {source->entity, source->clip->name, event->name, event->frame, count});
}

static void catch_up(event_source source, dn_animator *animator) {
    dn_playback_listener listener = {post_frame_event, &source};

    if (dn_playback_catch_up(animator, source.clip, &listener)) {
        DN_DEFER_POST(source.world, dn_clip_finished, {source.entity, source.clip->name});
    }
}

static inline void show_and_note(dn_animator *animator, dn_sprite *sprite, const dn_clip *clip) {
    show_frame(sprite, clip, animator->frame);
    animator->shown_ = checksum_of(animator, sprite);
}

/* Some rows of a batch. */
typedef struct animated_rows {
    const dn_entity *entities;
    dn_animator *animators;
    dn_sprite *sprites;
    size_t count;
} animated_rows;

/* No processor can guess which animators are due for another frame, so those are noted without a
 * branch, and then moved on together. Until then, each shows the frame that it has. */
static void animate_block(const dn_step *step, animated_rows rows, double dt) {
    const dn_animation *animation = step->user;
    const dn_clip *clips[BLOCK];
    uint64_t due = 0;

    for (size_t i = 0; i < rows.count; i++) {
        dn_animator *animator = &rows.animators[i];
        const dn_clip *clip = find_in_use(animation, key_of(animator));

        DN_PREFETCH(rows.animators, i + ROWS_AHEAD, 1);
        DN_PREFETCH(rows.sprites, i + ROWS_AHEAD, 1);

        if (!clip || clip == &no_clip) {
            continue;
        }

        clips[i] = clip;
        due |= (uint64_t)dn_playback_add_time(animator, clip, dt) << i;

        if ((uint32_t)animator->frame < (uint32_t)clip->count) {
            show_and_note(animator, &rows.sprites[i], clip);
        }
    }

    for (; due != 0; due &= due - 1) {
        int i = __builtin_ctzll(due);

        catch_up((event_source){step->world, rows.entities[i], clips[i]}, &rows.animators[i]);
        show_and_note(&rows.animators[i], &rows.sprites[i], clips[i]);
    }
}

static void animate(const dn_step *step) {
    dn_animator *animators = DN_COLUMN_MUT(step->batch, dn_animator);
    dn_sprite *sprites = DN_COLUMN_MUT(step->batch, dn_sprite);
    double dt = dn_exact_seconds(step->dt);

    for (size_t first = 0; first < step->batch->count; first += BLOCK) {
        size_t left = step->batch->count - first;

        animate_block(step,
                      (animated_rows){step->batch->entities + first, animators + first,
                                      sprites + first, left < BLOCK ? left : BLOCK},
                      dt);
    }
}

static void note_reload(const dn_reloaded *reloaded) {
    dn_animation *animation = reloaded->user;
    animation->reloaded |= strcmp(reloaded->kind, DN_CLIPS_KIND) == 0;
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    dn_animation *animation = setup->state;

    dn_hook_desc animator_hook = {
        .type = DN_TYPE(dn_animator),
        .on_add = show_at_once,
        .on_set = show_at_once,
        .user = animation,
        .skip_in_parallel = true,
    };
    dn_hook_desc sprite_hook = {
        .type = DN_TYPE(dn_sprite),
        .on_set = show_at_once,
        .user = animation,
        .skip_in_parallel = true,
    };
    dn_system_desc gathering = {
        .name = "clip sets",
        .run = gather_clips,
        .user = animation,
        .phase = DN_PHASE_LAST,
        .priority = ANIMATION_PRIORITY,
    };
    dn_system_desc playing = {
        .name = "animation",
        .run = animate,
        .user = animation,
        .phase = DN_PHASE_LAST,
        .priority = ANIMATION_PRIORITY,
        .query = {{DN_WRITE(dn_animator), DN_WRITE(dn_sprite)}},
        .parallel = true,
    };

    animation->assets = setup->assets;
    dn_assets_listen(setup->assets, note_reload, animation);
    DN_REQUIRE(world, dn_animator, dn_sprite);
    dn_writes_track(world, DN_TYPE(dn_animator));
    dn_hook_add(world, &animator_hook);
    dn_hook_add(world, &sprite_hook);
    dn_system_add(world, &gathering);
    dn_system_add(world, &playing);
}

static void release(void *state) {
    dn_animation *animation = state;

    dn_assets_unlisten(animation->assets, note_reload, animation);
    dn_id_map_free(&animation->in_use);
    dn_id_map_free(&animation->reported);
    arrfree(animation->previewed);
}

/* While a frame is drawn, a sprite whose animator or flips have changed since the last step holds
 * the picture that they call for. Nothing structural may happen until it is put back. */
static void preview_changes(dn_registry *world, dn_canvas *canvas) {
    dn_animation *animation = dn_module_state_of(world, &dn_animation_module);
    (void)canvas;

    for (dn_iter it = DN_QUERY(world, DN_READ(dn_animator), DN_WRITE(dn_sprite));
         dn_iter_next(&it);) {
        if (!animation->reloaded && !animation->lacks_clips && dn_writes_as_expected(&it)) {
            continue;
        }

        const dn_animator *animators = DN_COLUMN(&it, dn_animator);
        dn_sprite *sprites = DN_COLUMN_MUT(&it, dn_sprite);

        for (size_t i = 0; i < it.count; i++) {
            const dn_animator *animator = &animators[i];

            if (animation->reloaded || !animator->started ||
                animator->shown_ != checksum_of(animator, &sprites[i])) {
                arrput(animation->previewed, ((dn_previewed_sprite){&sprites[i], sprites[i]}));
                preview(animation, *animator, &sprites[i]);
            }
        }
    }
}

/* Sprites are state, which drawing must leave as it was. */
static void put_sprites_back(dn_registry *world) {
    dn_animation *animation = dn_module_state_of(world, &dn_animation_module);

    for (size_t i = 0; i < arrlenu(animation->previewed); i++) {
        *animation->previewed[i].sprite = animation->previewed[i].original;
    }

    arrclear(animation->previewed);
}

const dn_module dn_animation_module = {
    .components = DN_MODULE_TYPES(DN_TYPE(dn_animator)),
    .inner_types = DN_MODULE_TYPES(DN_TYPE(dn_frame_reached), DN_TYPE(dn_clip_finished)),
    .loaders = DN_MODULE_LOADERS(&dn_clips_loader),
    .state = {.name = "animation", .size = sizeof(dn_animation), .release = release},
    .install = install,
    .before_draw = preview_changes,
    .after_draw = put_sprites_back,
};
