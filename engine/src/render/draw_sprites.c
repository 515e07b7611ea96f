/* Sprites in bulk: from arrays of components straight into the draw list, four at a time.
 *
 * Once a sprite's texture has a memo, writing it changes nothing shared. So a large table is cut
 * into slices for the worker threads, each of which stops at a texture that it does not know. A
 * slice writes to its own stretch of the list, and the gaps that culling leaves are closed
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
};

/* Some rows of a table, and the stretch of the list that they fill. */
typedef struct slice {
    size_t row, end; /* those that are left */
    size_t start, next;
    dn_state_range states;
} slice;

typedef struct sliced_table {
    dn_canvas *canvas;
    const dn_sprite_columns *columns;
    slice slices[SLICE_LIMIT];
} sliced_table;

/* What four sprites need of their textures. */
typedef struct texture_lanes {
    dn_rect_lanes area;
    dn_int_lanes state; /* as a memo has it; zero for a sprite that is not drawn */
} texture_lanes;

/* What four sprites need of their layers. */
typedef struct layer_lanes {
    dn_int_lanes layers; /* as bytes */
    dn_vec2_lanes shift;
    dn_int_lanes shown, y_sort; /* masks */
} layer_lanes;

_Static_assert(offsetof(dn_sprite, pivot) == offsetof(dn_sprite, size) + 8 &&
                   offsetof(dn_sprite, offset) == offsetof(dn_sprite, size) + 16 &&
                   offsetof(dn_sprite, flash) == offsetof(dn_sprite, tint) + 4 &&
                   offsetof(dn_sprite, depth) == offsetof(dn_sprite, tint) + 8 &&
                   offsetof(dn_sprite, layer) == offsetof(dn_sprite, tint) + 12 &&
                   offsetof(dn_sprite, flip_x) == offsetof(dn_sprite, layer) + 2 &&
                   offsetof(dn_sprite, flip_y) == offsetof(dn_sprite, layer) + 3 &&
                   __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "these members of a sprite are read together");

static inline dn_blend blend_of(const dn_sprite *sprite) {
    return sprite->blend < DN_BLEND_COUNT ? sprite->blend : DN_BLEND_NORMAL;
}

static bool is_shown(const dn_canvas *canvas, const dn_sprite *sprite) {
    return sprite->visible && sprite->tint.a > 0 &&
           !dn_pass_view(canvas->pass, sprite->layer)->hidden;
}

/* Looks up all that a sprite needs, and completes its memo. Returns its state as a memo has it. */
static uint32_t look_up(dn_canvas *canvas, const dn_sprite *sprite, const dn_material *material,
                        dn_rect *area) {
    dn_texture_memo *memo =
        is_shown(canvas, sprite) ? dn_canvas_memo(canvas, sprite->texture) : NULL;
    if (!memo) {
        return 0;
    }

    dn_draw_setup setup = {.page = memo->texture->page,
                           .blend = blend_of(sprite),
                           .shading = dn_canvas_shading(canvas, material)};
    uint32_t state =
        dn_canvas_state(canvas, setup) | dn_texture_traits(memo->texture) | DN_MEMO_KNOWN;

    if (setup.shading == 0) {
        memo->states[setup.blend] = state;
    }

    *area = memo->area;
    return state;
}

static texture_lanes look_up_textures(dn_canvas *canvas, const dn_sprite *sprites,
                                      const dn_material *materials) {
    dn_rect areas[DN_LANES] = {{0}};
    dn_int_lanes state = {0};

    for (int i = 0; i < DN_LANES; i++) {
        state[i] =
            (int32_t)look_up(canvas, &sprites[i], materials ? &materials[i] : NULL, &areas[i]);
    }

    return (texture_lanes){DN_LANES_GATHER(areas, dn_rect, x), state};
}

/* Returns false if a sprite that is shown has no memo. */
DN_ALWAYS_INLINE bool recall_textures(dn_canvas *canvas, const dn_sprite *sprites,
                                      texture_lanes *textures) {
    dn_lanes areas[DN_LANES];
    int32_t states[DN_LANES];

    for (int i = 0; i < DN_LANES; i++) {
        const dn_texture_memo *memo = dn_texture_memo_slot(&canvas->memos, sprites[i].texture);

        areas[i] = dn_lanes_load(&memo->area);
        states[i] = sprites[i].visible ? (int32_t)memo->states[blend_of(&sprites[i])] : 0;

        if (__builtin_expect(states[i] == 0, 0) && is_shown(canvas, &sprites[i])) {
            return false;
        }
    }

    textures->area = dn_lanes_transpose(areas[0], areas[1], areas[2], areas[3]);
    textures->state = (dn_int_lanes){states[0], states[1], states[2], states[3]};
    return true;
}

static layer_lanes look_up_layers(const dn_pass *pass, const dn_sprite *sprites) {
    layer_lanes found = {0};

    for (int i = 0; i < DN_LANES; i++) {
        const dn_view *view = dn_pass_view(pass, sprites[i].layer);

        found.layers[i] = (uint8_t)sprites[i].layer;
        found.shift.x[i] = view->shift.x;
        found.shift.y[i] = view->shift.y;
        found.shown[i] = view->hidden ? 0 : -1;
        found.y_sort[i] = view->y_sort ? -1 : 0;
    }

    return found;
}

DN_ALWAYS_INLINE dn_pose_lanes poses_in_hierarchy(const dn_world_transform *transforms,
                                                  float alpha) {
    dn_affine poses[DN_LANES];
    for (int i = 0; i < DN_LANES; i++) {
        poses[i] = dn_world_transform_blend(&transforms[i], alpha);
    }

    dn_rect_lanes axes = DN_LANES_GATHER(poses, dn_affine, x_axis);
    dn_rect_lanes origin = DN_LANES_GATHER(poses, dn_affine, y_axis);
    dn_rect_lanes from = DN_LANES_GATHER(transforms, dn_world_transform, previous.y_axis);
    dn_rect_lanes to = DN_LANES_GATHER(transforms, dn_world_transform, current.y_axis);

    return (dn_pose_lanes){.origin = {origin.w, origin.h},
                           .x_axis = {axes.x, axes.y},
                           .y_axis = {axes.w, axes.h},
                           .moving = (from.w != to.w) | (from.h != to.h)};
}

/* dn_transform_blend, for four. */
DN_ALWAYS_INLINE dn_pose_lanes poses_between(const dn_previous_transform *previous,
                                             const dn_transform *current, float alpha) {
    const dn_transform *before[DN_LANES];
    for (int i = 0; i < DN_LANES; i++) {
        before[i] = previous[i].known ? &previous[i].transform : &current[i];
    }

    /* A transform starts with its position and its scale. */
    dn_rect_lanes to = DN_LANES_GATHER(current, dn_transform, position);
    dn_rect_lanes from = dn_lanes_transpose(dn_lanes_load(before[0]), dn_lanes_load(before[1]),
                                            dn_lanes_load(before[2]), dn_lanes_load(before[3]));
    dn_lanes rotation = {current[0].rotation, current[1].rotation, current[2].rotation,
                         current[3].rotation};
    dn_lanes turn = rotation - (dn_lanes){before[0]->rotation, before[1]->rotation,
                                          before[2]->rotation, before[3]->rotation};
    dn_vec2_lanes scale = {to.w, to.h};

    if (dn_lanes_bits((from.w != to.w) | (from.h != to.h) | (turn != 0))) {
        dn_int_lanes smooth = (from.w * to.w >= 0) & (from.h * to.h >= 0);

        scale.x = dn_lanes_select(smooth, from.w + (to.w - from.w) * alpha, to.w);
        scale.y = dn_lanes_select(smooth, from.h + (to.h - from.h) * alpha, to.h);
        turn -= dn_lanes_round(turn * (1 / (2 * DN_PI))) * (2 * DN_PI);
        rotation -=
            dn_lanes_where(smooth & (dn_lanes_abs(turn) < 2 * DN_PI / 3), turn) * (1 - alpha);
    }

    dn_pose_lanes pose = {
        .origin = {from.x + (to.x - from.x) * alpha, from.y + (to.y - from.y) * alpha},
        .moving = (from.x != to.x) | (from.y != to.y),
    };

    dn_pose_set_axes(&pose, scale, rotation);
    return pose;
}

DN_ALWAYS_INLINE dn_rect_lanes sources_of(const dn_sprite *sprites, dn_rect_lanes area) {
    dn_rect_lanes source = DN_LANES_GATHER(sprites, dn_sprite, source);
    dn_int_lanes whole = (source.w == DN_AUTO_) & (source.h == DN_AUTO_);

    return (dn_rect_lanes){dn_lanes_where(~whole, source.x), dn_lanes_where(~whole, source.y),
                           dn_lanes_select(whole, area.w, source.w),
                           dn_lanes_select(whole, area.h, source.h)};
}

DN_ALWAYS_INLINE dn_rect_lanes boxes_of(const dn_sprite *sprites, dn_rect_lanes source) {
    dn_rect_lanes size_and_pivot = DN_LANES_GATHER(sprites, dn_sprite, size);
    dn_rect_lanes offset = DN_LANES_GATHER(sprites, dn_sprite, offset);
    dn_int_lanes natural = (size_and_pivot.x == DN_AUTO_) & (size_and_pivot.y == DN_AUTO_);
    dn_lanes width = dn_lanes_select(natural, source.w, size_and_pivot.x);
    dn_lanes height = dn_lanes_select(natural, source.h, size_and_pivot.y);

    return (dn_rect_lanes){offset.x - size_and_pivot.w * width,
                           offset.y - size_and_pivot.h * height, width, height};
}

/* A mask of the colours that are not transparent. */
DN_ALWAYS_INLINE dn_int_lanes has_alpha(dn_lanes colors) {
    return (dn_int_lanes)colors >> 24 != 0;
}

/* What a slice is written with. It holds copies, which the compiler knows that writing quads cannot
 * change. */
typedef struct writer {
    dn_sprite_columns in;
    const dn_pass *pass;
    dn_view view;
    dn_bounds bounds;
    float alpha;
    dn_quad *quads;
    dn_sorter sorter;

    layer_lanes layers;       /* of the last four */
    dn_int_lanes any, lacked; /* the bits that some state has had, and has lacked */
} writer;

/* Of four quads, keeps those that have a bit in `kept`, and returns where they end. */
static size_t keep_some(dn_quad *quads, dn_sorter sorter, size_t first, int kept) {
    size_t next = first;

    for (size_t i = first; kept != 0; i++, kept >>= 1) {
        if (kept & 1) {
            quads[next] = quads[i];
            dn_sorter_set(&sorter, next++, dn_sorter_get(&sorter, i));
        }
    }

    return next;
}

/* Writes the quads of four sprites from `next` on, and returns where they end. */
DN_ALWAYS_INLINE size_t write_four(writer *out, size_t row, size_t next, texture_lanes textures) {
    const dn_sprite_columns *in = &out->in;
    const dn_sprite *sprites = &in->sprites[row];

    /* The tint, the flash, the depth, and the bytes from the layer on. */
    dn_rect_lanes rest = DN_LANES_GATHER(sprites, dn_sprite, tint);
    dn_int_lanes bytes = (dn_int_lanes)rest.h;

    if (dn_lanes_bits((bytes & 255) == out->layers.layers) != DN_ALL_LANES) {
        out->layers = look_up_layers(out->pass, sprites);
    }

    dn_rect_lanes source = sources_of(sprites, textures.area);
    dn_places at = {
        .pose = in->world_transforms
                    ? poses_in_hierarchy(&in->world_transforms[row], out->alpha)
                    : poses_between(&in->previous[row], &in->transforms[row], out->alpha),
        .box = boxes_of(sprites, source),
        .flip = (bytes >> 16 & DN_FLIP_X) | (bytes >> 23 & DN_FLIP_Y),
        .shift = out->layers.shift,
    };

    dn_outlines outlines = dn_outlines_of(&out->view, at);
    dn_int_lanes shown = dn_outlines_visible(&outlines, &out->bounds) & out->layers.shown &
                         (textures.state != 0) & has_alpha(rest.x) & (at.box.w != 0) &
                         (at.box.h != 0);
    if (dn_lanes_bits(shown) == 0) {
        return next;
    }

    dn_samplings texels =
        dn_samplings_of(source, textures.area, textures.state & DN_TEXTURE_TRAITS, outlines.pixels);
    dn_int_lanes state = (textures.state & ~(DN_TEXTURE_TRAITS | DN_MEMO_KNOWN)) | texels.flags |
                         (has_alpha(rest.y) & DN_QUAD_FLASH);
    dn_lanes indices = DN_LANES_SHUFFLE(dn_lanes_load(&in->entities[row]),
                                        dn_lanes_load(&in->entities[row + 2]), 0, 2, 4, 6);

    dn_pictures_store(&out->quads[next], DN_LANES, &outlines, &texels);
    dn_lanes_scatter(&out->quads[next], sizeof(dn_quad), offsetof(dn_picture, tint), DN_LANES,
                     (dn_rect_lanes){rest.x, rest.y, rest.y, (dn_lanes)state});
    dn_sorter_set_lanes(&out->sorter, next, out->layers.layers ^ 128,
                        rest.w + dn_lanes_where(out->layers.y_sort, at.pose.origin.y), indices);

    shown &= texels.shown;
    out->any |= state & shown;
    out->lacked |= ~state & shown;

    int kept = dn_lanes_bits(shown);
    return kept == DN_ALL_LANES ? next + DN_LANES : keep_some(out->quads, out->sorter, next, kept);
}

/* Writes the sprites of a slice, whose rows are a multiple of four. Unless it `may_look_up`, it is
 * safe on any thread, and stops at a sprite that has no memo. */
static slice write_sprites(dn_canvas *canvas, const dn_sprite_columns *in, slice own,
                           bool may_look_up) {
    const dn_pass *pass = canvas->pass;
    writer out = {
        .in = *in,
        .pass = pass,
        .view = pass->views[0],
        .bounds = pass->bounds,
        .alpha = pass->alpha,
        .quads = canvas->list.quads,
        .sorter = canvas->list.sorter,
        .layers.layers = dn_int_lanes_all(-1),
    };

    for (; own.row < own.end; own.row += DN_LANES) {
        const dn_sprite *sprites = &out.in.sprites[own.row];
        const dn_material *materials = out.in.materials ? &out.in.materials[own.row] : NULL;
        texture_lanes textures;

        if (materials || !recall_textures(canvas, sprites, &textures)) {
            if (!may_look_up) {
                break;
            }

            textures = look_up_textures(canvas, sprites, materials);
        }

        own.next = write_four(&out, own.row, own.next, textures);
    }

    for (int i = 0; i < DN_LANES; i++) {
        own.states.any |= (uint32_t)out.any[i];
        own.states.all &= ~(uint32_t)out.lacked[i];
    }

    return own;
}

static void write_slice(void *work, int index) {
    sliced_table *all = work;
    all->slices[index] = write_sprites(all->canvas, all->columns, all->slices[index], false);
}

/* Does the rest of a slice on this thread, and joins it to the list. */
static void finish_slice(dn_canvas *canvas, const dn_sprite_columns *columns, slice own) {
    own = write_sprites(canvas, columns, own, true);

    dn_draw_list_take(&canvas->list, own.start, own.next - own.start, own.states);
    canvas->list.stats.sprites += (int)(own.next - own.start);
}

/* Fills `rows` with the last few of a column, which may be NULL, and then with zeros. */
static const void *pad(void *rows, const void *column, size_t size, size_t count) {
    size_t left = count % DN_LANES;

    if (!column) {
        return NULL;
    }

    memset(rows, 0, DN_LANES * size);
    return memcpy(rows, (const char *)column + (count - left) * size, left * size);
}

/* Makes four of the last few sprites, with some that are not visible. */
static void add_last_sprites(dn_canvas *canvas, const dn_sprite_columns *in, size_t count) {
    dn_entity entities[DN_LANES];
    dn_sprite sprites[DN_LANES];
    dn_transform transforms[DN_LANES];
    dn_previous_transform previous[DN_LANES];
    dn_world_transform world_transforms[DN_LANES];
    dn_material materials[DN_LANES];

    dn_sprite_columns padded = {
        pad(entities, in->entities, sizeof *entities, count),
        pad(sprites, in->sprites, sizeof *sprites, count),
        pad(transforms, in->transforms, sizeof *transforms, count),
        pad(previous, in->previous, sizeof *previous, count),
        pad(world_transforms, in->world_transforms, sizeof *world_transforms, count),
        pad(materials, in->materials, sizeof *materials, count),
    };

    size_t start = canvas->list.count;
    finish_slice(canvas, &padded, (slice){0, DN_LANES, start, start, DN_NO_STATES});
}

/* Meets the textures that many of a table's sprites use, so that slices seldom stop early. */
static void sample_textures(dn_canvas *canvas, const dn_sprite *sprites, size_t count) {
    const uint64_t scatter = 2654435761U;
    dn_rect area;

    for (uint64_t i = 0; i < SAMPLES; i++) {
        look_up(canvas, &sprites[i * scatter % count], NULL, &area);
    }
}

void dn_canvas_begin_sprites(dn_canvas *canvas, size_t total) {
    /* What was learnt earlier in the pass may have been under another clip. */
    dn_texture_memos_clear(&canvas->memos);

    /* Room for all, so that sprites coming into view do not make the list grow. */
    dn_draw_list_reserve(&canvas->list, total + DN_LANES);
}

void dn_canvas_add_sprites(dn_canvas *canvas, const dn_sprite_columns *columns, size_t count,
                           const dn_tasks *tasks) {
    bool shared = tasks->threads > 1 && !columns->materials && count / SMALLEST_SLICE >= 2;
    size_t fours = count / DN_LANES;
    size_t slices = shared ? count / SMALLEST_SLICE : 1;
    slices = slices < SLICE_LIMIT ? slices : SLICE_LIMIT;

    sliced_table all;
    all.canvas = canvas;
    all.columns = columns;
    dn_draw_list_reserve(&canvas->list, count + DN_LANES);

    for (size_t i = 0; i < slices; i++) {
        size_t row = fours * i / slices * DN_LANES;
        size_t start = canvas->list.count + row;

        all.slices[i] =
            (slice){row, fours * (i + 1) / slices * DN_LANES, start, start, DN_NO_STATES};
    }

    if (shared) {
        sample_textures(canvas, columns->sprites, count);
        dn_tasks_run(tasks, write_slice, &all, (int)slices);
    }

    for (size_t i = 0; i < slices; i++) {
        finish_slice(canvas, columns, all.slices[i]);
    }

    if (count % DN_LANES != 0) {
        add_last_sprites(canvas, columns, count);
    }
}
