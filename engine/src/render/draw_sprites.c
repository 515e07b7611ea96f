/* Sprites in bulk: from arrays of components straight into the draw list.
 *
 * A sprite takes the quickest of three ways that suits it. write_upright moves a cached quad into
 * place, write_known also handles rotation and hierarchies, and write_unknown first cache up a
 * texture or a shader.
 *
 * The first two change nothing shared, so a large table is cut into slices for the worker threads.
 * Each slice writes to its own stretch of the list, and the gaps that culling leaves are closed
 * afterwards, so the result is the same for any number of threads. */
#include "core/tasks.h"
#include "dunlin/hierarchy.h"
#include "dunlin/sprite.h"
#include "render/canvas.h"
#include "render/placement.h"

enum {
    SLICE_LIMIT = 32,
    SMALLEST_SLICE = 4096,
    SAMPLES = 256,
    PREFETCH_AHEAD = 32,
    CACHE_BITS = 6,
};

/* Some rows of a table, and the stretch of the list that they fill. */
typedef struct slice {
    size_t row, end; /* those that are left */
    size_t start, next;
    dn_state_range states;
} slice;

/* Sprites that are stored together, and where they go. */
typedef struct table {
    dn_canvas *canvas;
    dn_sprite_columns in;
} table;

typedef struct sliced_table {
    const table *rows;
    slice slices[SLICE_LIMIT];
} sliced_table;

/* What a template was made from. */
typedef struct template_key {
    dn_lanes source, size_and_pivot, offset_and_scale;
    dn_id texture;
    uint32_t layer_blend_and_flips;
} template_key;

/* All of an upright sprite's quad that does not depend on where the sprite is. A crowd has few
 * different ones, even when it is animated, so they are worked out once and cached. */
typedef struct quad_template {
    template_key key;
    dn_upright shape;
    dn_lanes texels;
    uint32_t state;
    bool shown;
    bool y_sort;
} quad_template;

/* A direct-mapped cache. It is empty if `filled` is zero, and good for one pass and clip. */
typedef struct template_cache {
    uint64_t filled;
    quad_template slots[1 << CACHE_BITS];
} template_cache;

_Static_assert(offsetof(dn_sprite, pivot) == offsetof(dn_sprite, size) + sizeof(dn_vec2) &&
                   offsetof(dn_sprite, flip_y) == offsetof(dn_sprite, layer) + 3,
               "a key reads these members of a sprite together");

static inline unsigned flip_of(const dn_sprite *sprite) {
    return (sprite->flip_x ? DN_FLIP_X : 0U) | (sprite->flip_y ? DN_FLIP_Y : 0U);
}

/* The memo that lets any thread draw a sprite, or NULL if something must be looked up first. */
static const dn_texture_memo *memo_of(const dn_canvas *canvas, const dn_sprite *sprite) {
    const dn_texture_memo *memo = &canvas->memos[sprite->texture % DN_TEXTURE_MEMO_SIZE];
    bool known = memo->id == sprite->texture && memo->has_state;

    return known && sprite->blend <= DN_BLEND_ADD ? memo : NULL;
}

/* Fills in all but the key. Returns false if the sprite has no memo, or its view or texture is not
 * an ordinary one. It stays out of line, to leave the registers to the loop that calls it. */
__attribute__((noinline)) static bool make_template(quad_template *cached, const dn_canvas *canvas,
                                                    const dn_sprite *sprite, dn_lanes scale) {
    const dn_view *view = dn_pass_view(canvas->pass, sprite->layer);
    const dn_texture_memo *memo = memo_of(canvas, sprite);
    if (!memo || !memo->ordinary || !view->ordinary) {
        return false;
    }

    const dn_texture *texture = memo->texture;
    dn_lanes source = dn_lanes_load(dn_sprite_source(texture, &sprite->source));
    dn_lanes box = dn_box_around(sprite->size, source, sprite->pivot, sprite->offset);
    dn_upright shape = dn_upright_of(view, dn_lanes_mul(box, scale), flip_of(sprite));
    dn_sampling sampling =
        dn_sampling_of(texture, dn_source_within(texture, source), dn_upright_extent(&shape));

    cached->shape = shape;
    cached->texels = sampling.texels;
    cached->state =
        sampling.flags | memo->state | (sprite->blend == DN_BLEND_ADD ? DN_QUAD_ADD : 0U);
    cached->shown = !view->hidden && !sampling.empty;
    cached->y_sort = view->y_sort;
    return true;
}

/* `pose` is the position and the scale. Returns NULL if no template can be made. */
static inline const quad_template *find_template(template_cache *cache, const dn_canvas *canvas,
                                                 const dn_sprite *sprite, dn_lanes pose) {
    const char *bytes = (const char *)sprite;
    dn_lanes scale = dn_lanes_highs(pose, pose);
    template_key key = {
        .source = dn_lanes_load(&sprite->source),
        .size_and_pivot = dn_lanes_load(bytes + offsetof(dn_sprite, size)),
        .offset_and_scale =
            dn_lanes_cross(dn_lanes_load(bytes + offsetof(dn_sprite, pivot)), scale),
        .texture = sprite->texture,
    };
    memcpy(&key.layer_blend_and_flips, bytes + offsetof(dn_sprite, layer), sizeof(uint32_t));

    uint64_t frame;
    memcpy(&frame, &sprite->source, sizeof frame);

    uint64_t hash =
        (key.texture + frame + key.layer_blend_and_flips) * UINT64_C(0x9e3779b97f4a7c15);
    unsigned slot = (unsigned)(hash >> (64 - CACHE_BITS));
    quad_template *cached = &cache->slots[slot];

    if ((cache->filled >> slot & 1) && cached->key.texture == key.texture &&
        cached->key.layer_blend_and_flips == key.layer_blend_and_flips &&
        (dn_lanes_equal(cached->key.source, key.source) &
         dn_lanes_equal(cached->key.size_and_pivot, key.size_and_pivot) &
         dn_lanes_equal(cached->key.offset_and_scale, key.offset_and_scale)) == DN_ALL_LANES) {
        return cached;
    }

    cached->key = key;
    cache->filled &= ~(UINT64_C(1) << slot);

    if (!make_template(cached, canvas, sprite, scale)) {
        return NULL;
    }

    cache->filled |= UINT64_C(1) << slot;
    return cached;
}

static bool differ(dn_vec2 a, dn_vec2 b) {
    return a.x != b.x || a.y != b.y;
}

static bool is_shown(const dn_canvas *canvas, const dn_sprite *sprite) {
    return sprite->visible && sprite->tint.a > 0 &&
           !dn_pass_view(canvas->pass, sprite->layer)->hidden;
}

static dn_quad_desc pose_of(const table *rows, size_t row, float alpha) {
    if (rows->in.world_transforms) {
        const dn_world_transform *world = &rows->in.world_transforms[row];

        return (dn_quad_desc){.pose = dn_world_transform_blend(world, alpha),
                              .moving = differ(world->previous.origin, world->current.origin)};
    }

    const dn_previous_transform *previous = &rows->in.previous[row];
    const dn_transform *current = &rows->in.transforms[row];
    const dn_transform *from = previous->known ? &previous->transform : current;
    dn_transform pose = *current;

    /* Most sprites only move. */
    if (from->rotation == current->rotation && !differ(from->scale, current->scale)) {
        pose.position = dn_vec2_lerp(from->position, current->position, alpha);
    } else {
        pose = dn_transform_blend(previous, current, alpha);
    }

    return (dn_quad_desc){.pose = dn_affine_from(pose.position, pose.rotation, pose.scale),
                          .moving = differ(from->position, current->position)};
}

/* Completes the quad at the end of a slice, which stands at `y` if its layer is sorted by that. */
static inline void keep(const table *rows, const dn_draw_list *list, slice *own, uint32_t state,
                        float y) {
    const dn_sprite *sprite = &rows->in.sprites[own->row];
    dn_quad *quad = &list->quads[own->next];
    dn_sort_key key =
        dn_sort_key_of(sprite->layer, sprite->depth + y, rows->in.entities[own->row].index);

    state |= sprite->flash.a > 0 ? DN_QUAD_FLASH : 0U;
    quad->tint = sprite->tint;
    quad->flash = sprite->flash;
    quad->state = state;

    dn_state_range_add(&own->states, state);
    dn_sorter_set(&list->sorter, own->next++, key);
}

/* The general way to write a slice's current sprite. */
static void write_any(const table *rows, slice *own, const dn_texture *texture, uint32_t state) {
    const dn_pass *pass = rows->canvas->pass;
    const dn_sprite *sprite = &rows->in.sprites[own->row];
    const dn_view *view = dn_pass_view(pass, sprite->layer);
    dn_quad *quad = &rows->canvas->list.quads[own->next];

    dn_quad_desc placement = pose_of(rows, own->row, pass->alpha);
    placement.source = *dn_sprite_source(texture, &sprite->source);
    placement.flip = flip_of(sprite);
    dn_lanes_store(&placement.box, dn_box_around(sprite->size, dn_lanes_load(&placement.source),
                                                 sprite->pivot, sprite->offset));

    if (dn_quad_place(quad, view, &pass->bounds, texture, &placement)) {
        keep(rows, &rows->canvas->list, own, state | quad->state,
             view->y_sort ? placement.pose.origin.y : 0);
    }
}

/* The processor's own prefetching stops at the end of each page of memory. */
static inline void prefetch_ahead(const table *rows, const dn_draw_list *list, const slice *own) {
    size_t row = own->row + PREFETCH_AHEAD;

    if (row < own->end) {
        dn_prefetch(&rows->in.sprites[row]);
        dn_prefetch(&rows->in.transforms[row]);
        dn_prefetch(&rows->in.previous[row]);
        dn_prefetch(&list->quads[own->next + PREFETCH_AHEAD]);
    }
}

static inline bool is_mirrored(dn_lanes before, dn_lanes after) {
    return dn_lanes_less(dn_lanes_mul(before, after), dn_lanes_all(0)) & DN_HIGH_LANES;
}

/* The quick way, which stops at a sprite that is rotated, has just been mirrored or has no
 * template. It works on copies, which the compiler knows that writing quads cannot change. */
static slice write_upright(const table rows, slice own, template_cache *cache) {
    const dn_draw_list list = rows.canvas->list;
    const dn_lanes alpha = dn_lanes_all(rows.canvas->pass->alpha);
    const dn_lanes bounds = dn_lanes_load(&rows.canvas->pass->bounds);

    for (; own.row < own.end; own.row++) {
        prefetch_ahead(&rows, &list, &own);

        const dn_sprite *sprite = &rows.in.sprites[own.row];
        if (!sprite->visible || sprite->tint.a == 0) {
            continue;
        }

        const dn_previous_transform *previous = &rows.in.previous[own.row];
        const dn_transform *to = &rows.in.transforms[own.row];
        const dn_transform *from = previous->known ? &previous->transform : to;
        if (!(fabsf(from->rotation) + fabsf(to->rotation) <= 0)) {
            break;
        }

        /* A transform starts with its position and its scale. */
        dn_lanes before = dn_lanes_load(from);
        dn_lanes after = dn_lanes_load(to);
        dn_lanes pose = dn_lanes_add(before, dn_lanes_mul(dn_lanes_sub(after, before), alpha));
        int unchanged = dn_lanes_equal(before, after);
        bool moving = (unchanged & DN_LOW_LANES) != DN_LOW_LANES;

        if (unchanged < DN_HIGH_LANES && is_mirrored(before, after)) {
            break;
        }

        const quad_template *cached = find_template(cache, rows.canvas, sprite, pose);
        if (!cached) {
            break;
        }

        dn_lanes edges = dn_upright_at(&cached->shape, dn_lanes_lows(pose, pose), moving);
        if (cached->shown && dn_edges_visible(edges, bounds)) {
            dn_quad_set_edges(&list.quads[own.next], edges);
            dn_quad_set_texels(&list.quads[own.next], cached->texels);
            keep(&rows, &list, &own, cached->state, cached->y_sort ? dn_lanes_at(pose, 1) : 0);
        }
    }

    return own;
}

/* Safe on any thread. It stops at a sprite that needs a texture or a setup looked up. */
static void write_known(const table *rows, slice *own) {
    template_cache cache;
    cache.filled = 0;

    for (; own->row < own->end; own->row++) {
        if (!rows->in.world_transforms && rows->in.transforms[own->row].rotation == 0) {
            *own = write_upright(*rows, *own, &cache);

            if (own->row == own->end) {
                break;
            }
        }

        const dn_sprite *sprite = &rows->in.sprites[own->row];
        if (!is_shown(rows->canvas, sprite)) {
            continue;
        }

        const dn_texture_memo *memo = memo_of(rows->canvas, sprite);
        if (!memo) {
            break;
        }

        write_any(rows, own, memo->texture,
                  memo->state | (sprite->blend == DN_BLEND_ADD ? DN_QUAD_ADD : 0U));
    }
}

static void write_slice(void *work, int index) {
    sliced_table *all = work;
    slice own = all->slices[index];

    write_known(all->rows, &own);
    all->slices[index] = own;
}

/* Writes a slice's current sprite, looking up whatever it needs. */
static void write_unknown(const table *rows, slice *own) {
    dn_canvas *canvas = rows->canvas;
    const dn_sprite *sprite = &rows->in.sprites[own->row];
    const dn_texture *texture =
        is_shown(canvas, sprite) ? dn_canvas_learn(canvas, sprite->texture) : NULL;

    if (texture) {
        uint32_t shading =
            dn_canvas_shading(canvas, rows->in.materials ? &rows->in.materials[own->row] : NULL);
        write_any(rows, own, texture,
                  dn_canvas_state(canvas, texture->page, sprite->blend, shading));
    }
}

/* Does the rest of a slice on this thread, and joins it to the list. */
static void finish_slice(const table *rows, slice *own) {
    while (own->row < own->end) {
        write_unknown(rows, own);
        own->row++;

        if (!rows->in.materials) {
            write_known(rows, own);
        }
    }

    dn_draw_list *list = &rows->canvas->list;
    dn_draw_list_take(list, own->start, own->next - own->start, own->states);
    list->stats.sprites += (int)(own->next - own->start);
}

/* Meets the textures that many of a table's sprites use, so that slices seldom stop early. */
static void sample_textures(const table *rows, size_t count) {
    const uint64_t scatter = 2654435761U;

    for (uint64_t i = 0; i < SAMPLES; i++) {
        const dn_sprite *sprite = &rows->in.sprites[i * scatter % count];

        if (is_shown(rows->canvas, sprite)) {
            dn_canvas_learn(rows->canvas, sprite->texture);
        }
    }
}

void dn_canvas_begin_sprites(dn_canvas *canvas, size_t total) {
    /* What was learnt earlier in the pass may have been under another clip. */
    dn_canvas_forget_textures(canvas);

    /* Room for all, so that sprites coming into view do not make the list grow. */
    dn_draw_list_reserve(&canvas->list, total);
}

void dn_canvas_add_sprites(dn_canvas *canvas, const dn_sprite_columns *columns, size_t count,
                           const dn_tasks *tasks) {
    const table *rows = &(table){canvas, *columns};
    bool shared = tasks->threads > 1 && !rows->in.materials && count / SMALLEST_SLICE >= 2;
    size_t slices = shared ? count / SMALLEST_SLICE : 1;
    slices = slices < SLICE_LIMIT ? slices : SLICE_LIMIT;

    sliced_table all = {.rows = rows};
    for (size_t i = 0; i < slices; i++) {
        size_t row = count * i / slices;
        size_t start = rows->canvas->list.count + row;

        all.slices[i] = (slice){row, count * (i + 1) / slices, start, start, DN_NO_STATES};
    }

    if (shared) {
        sample_textures(rows, count);
        dn_tasks_run(tasks, write_slice, &all, (int)slices);
    }

    for (size_t i = 0; i < slices; i++) {
        finish_slice(rows, &all.slices[i]);
    }
}
