/* The render system: from the registry's columns straight into the draw list.
 *
 * A sprite whose texture the pass has met already is written without changing anything shared, so
 * the rows of a large table are cut into slices for the worker threads. Each slice writes to its
 * own stretch of the list, and the gaps that culling leaves are closed afterwards, so the result is
 * the same for any number of threads. */
#include "core/tasks.h"
#include "dunlin/ecs.h"
#include "ecs/tasks.h"
#include "sprite/sprite_look.h"
#include "sprite/system.h"

enum {
    SLICE_LIMIT = 32,
    SMALLEST_SLICE = 4096,
    SAMPLES = 256,
    PREFETCH_AHEAD = 32,
};

/* Some rows of a table, and the stretch of the list that they fill. */
typedef struct slice {
    size_t row, end; /* those that are left */
    size_t start, next;
    dn_state_range states;
} slice;

/* One batch of the query. */
typedef struct table {
    dn_canvas *canvas;
    const dn_entity *entities;
    const dn_sprite *sprites;
    const dn_transform *transforms;
    const dn_previous_transform *previous;
    const dn_world_transform *world_transforms; /* or NULL */
    const dn_material *materials;               /* or NULL */
} table;

typedef struct sliced_table {
    const table *rows;
    slice slices[SLICE_LIMIT];
} sliced_table;

static bool differ(dn_vec2 a, dn_vec2 b) {
    return a.x != b.x || a.y != b.y;
}

static bool is_shown(const dn_canvas *canvas, const dn_sprite *sprite) {
    return sprite->visible && sprite->tint.a > 0 &&
           !dn_pass_view(canvas->pass, sprite->layer)->hidden;
}

static dn_placement pose_of(const table *rows, size_t row, float alpha) {
    if (rows->world_transforms) {
        const dn_world_transform *world = &rows->world_transforms[row];

        return (dn_placement){.pose = dn_world_transform_blend(world, alpha),
                              .moving = differ(world->previous.origin, world->current.origin)};
    }

    const dn_previous_transform *previous = &rows->previous[row];
    const dn_transform *current = &rows->transforms[row];
    const dn_transform *from = previous->known ? &previous->transform : current;
    dn_transform pose = *current;

    /* Most sprites only move. */
    if (from->rotation == current->rotation && !differ(from->scale, current->scale)) {
        pose.position = dn_vec2_lerp(from->position, current->position, alpha);
    } else {
        pose = dn_transform_blend(previous, current, alpha);
    }

    return (dn_placement){.pose = dn_affine_from(pose.position, pose.rotation, pose.scale),
                          .moving = differ(from->position, current->position)};
}

/* Completes the quad at the end of a slice, which stands at `y` if its layer is sorted by that. */
static inline void keep(const table *rows, const dn_draw_list *list, slice *part, uint32_t state,
                        float y) {
    const dn_sprite *sprite = &rows->sprites[part->row];
    dn_quad *quad = &list->quads[part->next];
    dn_sort_key key =
        dn_sort_key_of(sprite->layer, sprite->depth + y, rows->entities[part->row].index);

    state |= sprite->flash.a > 0 ? DN_QUAD_FLASH : 0U;
    quad->tint = sprite->tint;
    quad->flash = sprite->flash;
    quad->state = state;

    dn_state_range_add(&part->states, state);
    dn_sorter_set(&list->sorter, part->next++, key);
}

/* The general way to write a slice's current sprite. */
static void write_any(const table *rows, slice *part, const dn_texture *texture, uint32_t state) {
    const dn_pass *pass = rows->canvas->pass;
    const dn_sprite *sprite = &rows->sprites[part->row];
    const dn_view *view = dn_pass_view(pass, sprite->layer);
    dn_quad *quad = &rows->canvas->list.quads[part->next];

    dn_placement placement = pose_of(rows, part->row, pass->alpha);
    placement.source = *dn_source_or_whole(texture, &sprite->source);
    placement.flip = dn_sprite_flip(sprite);
    dn_lanes_store(&placement.box, dn_box_around(sprite->size, dn_lanes_load(&placement.source),
                                                 sprite->pivot, sprite->offset));

    if (dn_quad_place(quad, view, &pass->bounds, texture, &placement)) {
        keep(rows, &rows->canvas->list, part, state | quad->state,
             view->y_sort ? placement.pose.origin.y : 0);
    }
}

/* The processor's own prefetching stops at the end of each page of memory. */
static inline void prefetch_ahead(const table *rows, const dn_draw_list *list, const slice *part) {
    size_t row = part->row + PREFETCH_AHEAD;

    if (row < part->end) {
        dn_prefetch(&rows->sprites[row]);
        dn_prefetch(&rows->transforms[row]);
        dn_prefetch(&rows->previous[row]);
        dn_prefetch(&list->quads[part->next + PREFETCH_AHEAD]);
    }
}

static inline bool is_mirrored(dn_lanes before, dn_lanes after) {
    return dn_lanes_less(dn_lanes_mul(before, after), dn_lanes_all(0)) & DN_HIGH_LANES;
}

/* The quick way, which stops at a sprite that is rotated, has just been mirrored or has no look. It
 * works on copies, which the compiler knows that writing quads cannot change. */
static slice write_upright(const table rows, slice part, dn_looks *looks) {
    const dn_draw_list list = rows.canvas->list;
    const dn_lanes alpha = dn_lanes_all(rows.canvas->pass->alpha);
    const dn_lanes bounds = dn_lanes_load(&rows.canvas->pass->bounds);

    for (; part.row < part.end; part.row++) {
        prefetch_ahead(&rows, &list, &part);

        const dn_sprite *sprite = &rows.sprites[part.row];
        if (!sprite->visible || sprite->tint.a == 0) {
            continue;
        }

        const dn_previous_transform *previous = &rows.previous[part.row];
        const dn_transform *to = &rows.transforms[part.row];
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

        const dn_look *look = dn_looks_find(looks, rows.canvas, sprite, pose);
        if (!look) {
            break;
        }

        dn_lanes edges = dn_upright_at(&look->shape, dn_lanes_lows(pose, pose), moving);
        if (look->shown && dn_edges_visible(edges, bounds)) {
            dn_quad_set_edges(&list.quads[part.next], edges);
            dn_quad_set_texels(&list.quads[part.next], look->texels);
            keep(&rows, &list, &part, look->state, look->y_sort ? dn_lanes_at(pose, 1) : 0);
        }
    }

    return part;
}

/* Safe on any thread. It stops at a sprite that needs a texture or a setup looked up. */
static void write_known(const table *rows, slice *part) {
    dn_looks looks;
    looks.filled = 0;

    for (; part->row < part->end; part->row++) {
        if (!rows->world_transforms && rows->transforms[part->row].rotation == 0) {
            *part = write_upright(*rows, *part, &looks);

            if (part->row == part->end) {
                break;
            }
        }

        const dn_sprite *sprite = &rows->sprites[part->row];
        if (!is_shown(rows->canvas, sprite)) {
            continue;
        }

        const dn_texture_memo *memo = dn_sprite_memo(rows->canvas, sprite);
        if (!memo) {
            break;
        }

        write_any(rows, part, memo->texture,
                  memo->state | (sprite->blend == DN_BLEND_ADD ? DN_QUAD_ADD : 0U));
    }
}

static void write_slice(void *work, int index) {
    sliced_table *all = work;
    slice part = all->slices[index];

    write_known(all->rows, &part);
    all->slices[index] = part;
}

/* Writes a slice's current sprite, looking up whatever it needs. */
static void write_unknown(const table *rows, slice *part) {
    dn_canvas *canvas = rows->canvas;
    const dn_sprite *sprite = &rows->sprites[part->row];
    const dn_texture *texture =
        is_shown(canvas, sprite) ? dn_canvas_learn(canvas, sprite->texture) : NULL;

    if (texture) {
        uint32_t shading =
            dn_canvas_shading(canvas, rows->materials ? &rows->materials[part->row] : NULL);
        write_any(rows, part, texture,
                  dn_canvas_state(canvas, texture->page, sprite->blend, shading));
    }
}

/* Does the rest of a slice on this thread, and joins it to the list. */
static void finish_slice(const table *rows, slice *part) {
    while (part->row < part->end) {
        write_unknown(rows, part);
        part->row++;

        if (!rows->materials) {
            write_known(rows, part);
        }
    }

    dn_draw_list_take(&rows->canvas->list, part->start, part->next - part->start, part->states);
}

/* Meets the textures that many of a table's sprites use, so that slices seldom stop early. */
static void sample_textures(const table *rows, size_t count) {
    const uint64_t scatter = 2654435761U;

    for (uint64_t i = 0; i < SAMPLES; i++) {
        const dn_sprite *sprite = &rows->sprites[i * scatter % count];

        if (is_shown(rows->canvas, sprite)) {
            dn_canvas_learn(rows->canvas, sprite->texture);
        }
    }
}

static void write_table(const table *rows, size_t count, const dn_tasks *tasks) {
    bool shared = tasks->threads > 1 && !rows->materials && count / SMALLEST_SLICE >= 2;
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

void dn_sprites_draw(dn_registry *world, dn_canvas *canvas) {
    static const dn_query_desc drawn = {{
        DN_READ(dn_sprite),
        DN_READ(dn_transform),
        DN_READ(dn_previous_transform),
        DN_OPTIONAL(dn_world_transform),
        DN_OPTIONAL(dn_material),
    }};

    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    /* What was learnt earlier in the pass may have been under another clip. */
    dn_canvas_forget_textures(canvas);
    dn_hierarchy_update(world);

    /* Room for all, so that sprites coming into view do not make the list grow. */
    dn_draw_list *list = &canvas->list;
    size_t count_before = list->count;
    dn_draw_list_reserve(list, dn_query_count(world, &drawn));

    for (dn_iter it = dn_query(world, &drawn); dn_iter_next(&it);) {
        table rows = {
            .canvas = canvas,
            .entities = it.entities,
            .sprites = DN_COLUMN(&it, dn_sprite),
            .transforms = DN_COLUMN(&it, dn_transform),
            .previous = DN_COLUMN(&it, dn_previous_transform),
            .world_transforms = DN_COLUMN(&it, dn_world_transform),
            .materials = DN_COLUMN(&it, dn_material),
        };

        write_table(&rows, it.count, dn_registry_tasks(world));
    }

    list->stats.sprites += (int)(list->count - count_before);
}
