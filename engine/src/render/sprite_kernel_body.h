/* The code of a dn_sprite_kernel. It works on a group of sprites at a time, one in each lane. */
#ifndef DUNLIN_RENDER_SPRITE_KERNEL_BODY_H
#define DUNLIN_RENDER_SPRITE_KERNEL_BODY_H

#include "core/prefetch.h"
#include "dunlin/hierarchy.h"
#include "dunlin/sprite.h"
#include "render/placement.h"
#include "render/sprite_kernel.h"

enum {
    ROWS_AHEAD = 32
};

/* What a group needs of its textures. */
typedef struct texture_lanes {
    dn_rect_lanes area;
    dn_int_lanes state; /* as a memo has it */
} texture_lanes;

/* What a group needs of its layers. */
typedef struct layer_lanes {
    dn_int_lanes layers; /* as bytes */
    dn_vec2_lanes shift;
    dn_int_lanes shown, y_sort; /* masks */
} layer_lanes;

/* A group's members from `offset` on. */
typedef struct member_lanes {
    dn_vec2_lanes offset;
    dn_lanes tint, flash, depth;
    dn_int_lanes bytes; /* the layer, the blend and the flips */
    dn_int_lanes shown; /* a mask */
} member_lanes;

/* It holds copies, which the compiler knows that writing quads cannot change. */
typedef struct sprite_writer {
    dn_sprite_job job;
    dn_view view;
    dn_quad *quads;
    dn_sorter sorter;

    /* Of the last group, which the next is often like. */
    layer_lanes layers;
    texture_lanes textures;
    dn_id texture_keys[DN_LANES];

    dn_int_lanes any, lacked; /* the bits that some state has had, and has lacked */
} sprite_writer;

#define FOLLOWS(first, second, bytes) \
    (offsetof(dn_sprite, second) == offsetof(dn_sprite, first) + (bytes))

_Static_assert(FOLLOWS(size, pivot, 8) && FOLLOWS(offset, tint, 8) && FOLLOWS(tint, flash, 4) &&
                   FOLLOWS(depth, layer, 4) && FOLLOWS(layer, flip_x, 2) &&
                   FOLLOWS(layer, flip_y, 3) && FOLLOWS(layer, visible, 4) &&
                   sizeof(dn_sprite) >= offsetof(dn_sprite, depth) + 16 &&
                   __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "these members of a sprite are read together");

_Static_assert(offsetof(dn_view, y_sort) == offsetof(dn_view, shift) + 8 &&
                   offsetof(dn_view, hidden) == offsetof(dn_view, shift) + 9,
               "and so are these of a view");

DN_ALWAYS_INLINE texture_lanes textures_of(const void *const memos[DN_LANES]) {
#define STATE_OF(i) (int32_t)((const dn_texture_memo *)memos[i])->sprite_state
    return (texture_lanes){dn_lanes_gather(memos, offsetof(dn_texture_memo, area)),
                           {DN_EACH_LANE(STATE_OF)}};
}

DN_ALWAYS_INLINE void recall_textures(sprite_writer *out, const dn_sprite *sprites) {
#define KEY_OF(i) (sprites[i].texture + sprites[i].blend)
#define MEMO_OF(i) dn_texture_memo_slot(out->job.memos, out->texture_keys[i] = KEY_OF(i))
    dn_id changes = 0;

    for (int i = 0; i < DN_LANES; i++) {
        changes |= KEY_OF(i) ^ out->texture_keys[i];
    }

    if (changes != 0) {
        out->textures = textures_of((const void *[]){DN_EACH_LANE(MEMO_OF)});
    }
}

static texture_lanes take_textures(const dn_texture_memo *given) {
#define GIVEN(i) &given[i]
    return textures_of((const void *[]){DN_EACH_LANE(GIVEN)});
}

DN_ALWAYS_INLINE layer_lanes look_up_layers(const dn_sprite_job *job, const dn_sprite *sprites,
                                            dn_int_lanes layers) {
#define VIEW_OF(i) &job->views[job->view_of_layer[sprites[i].layer - DN_LAYER_MIN]]
    dn_rect_lanes view =
        dn_lanes_gather((const void *[]){DN_EACH_LANE(VIEW_OF)}, offsetof(dn_view, shift) - 4);
    dn_int_lanes bytes = (dn_int_lanes)view.h;

    return (layer_lanes){layers, {view.y, view.w}, (bytes & 0xff00) == 0, (bytes & 0xff) > 0};
}

/* A mask of the colours that are not transparent. */
DN_ALWAYS_INLINE dn_int_lanes has_alpha(dn_lanes colors) {
    return (dn_int_lanes)colors >> 24 != 0;
}

DN_ALWAYS_INLINE member_lanes members_of(sprite_writer *out, const dn_sprite *sprites) {
    dn_rect_lanes first = DN_LANES_GATHER(sprites, dn_sprite, offset);
    dn_rect_lanes last = DN_LANES_GATHER(sprites, dn_sprite, depth);
    dn_int_lanes bytes = (dn_int_lanes)last.y;

    if (dn_lanes_bits((bytes & 255) == out->layers.layers) != DN_ALL_LANES) {
        out->layers = look_up_layers(&out->job, sprites, bytes & 255);
    }

    return (member_lanes){
        .offset = {first.x, first.y},
        .tint = first.w,
        .flash = first.h,
        .depth = last.x,
        .bytes = bytes,
        .shown = (((dn_int_lanes)last.w & 255) > 0) & has_alpha(first.w) & out->layers.shown,
    };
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

/* dn_transform_blend, for each lane. A transform is its position, its scale and its rotation. */
DN_ALWAYS_INLINE dn_pose_lanes poses_between(const dn_previous_transform *previous,
                                             const dn_transform *current, float alpha) {
    dn_rect_lanes to = DN_LANES_GATHER(current, dn_transform, position);
    dn_rect_lanes from = DN_LANES_GATHER(previous, dn_previous_transform, transform.position);
    dn_rect_lanes rest = DN_LANES_GATHER(previous, dn_previous_transform, transform.scale);
    dn_int_lanes known = ((dn_int_lanes)rest.h & 255) > 0;

    dn_lanes rotation = DN_LANES_GATHER(current, dn_transform, position.y).h;
    dn_lanes turn = rotation - rest.w;
    dn_vec2_lanes scale = {to.w, to.h};

    if (dn_lanes_bits((from.w != to.w) | (from.h != to.h) | (turn != 0))) {
        dn_int_lanes smooth = known & (from.w * to.w >= 0) & (from.h * to.h >= 0);

        scale.x = dn_lanes_select(smooth, from.w + (to.w - from.w) * alpha, to.w);
        scale.y = dn_lanes_select(smooth, from.h + (to.h - from.h) * alpha, to.h);
        turn -= dn_lanes_round(turn * (1 / (2 * DN_PI))) * (2 * DN_PI);
        rotation -=
            dn_lanes_where(smooth & (dn_lanes_abs(turn) < 2 * DN_PI / 3), turn) * (1 - alpha);
    }

    from.x = dn_lanes_select(known, from.x, to.x);
    from.y = dn_lanes_select(known, from.y, to.y);

    dn_pose_lanes pose = {
        .origin = {from.x + (to.x - from.x) * alpha, from.y + (to.y - from.y) * alpha},
        .moving = (from.x != to.x) | (from.y != to.y),
    };

    dn_pose_set_axes(&pose, scale, rotation);
    return pose;
}

DN_ALWAYS_INLINE dn_pose_lanes poses_of(const dn_sprite_job *job, size_t row) {
    if (job->in.world_transforms) {
        DN_PREFETCH(job->in.world_transforms, row + ROWS_AHEAD, DN_LANES);
        return poses_in_hierarchy(&job->in.world_transforms[row], job->alpha);
    }

    DN_PREFETCH(job->in.transforms, row + ROWS_AHEAD, DN_LANES);
    DN_PREFETCH(job->in.previous, row + ROWS_AHEAD, DN_LANES);
    return poses_between(&job->in.previous[row], &job->in.transforms[row], job->alpha);
}

DN_ALWAYS_INLINE dn_rect_lanes sources_of(const dn_sprite *sprites, dn_rect_lanes area) {
    dn_rect_lanes source = DN_LANES_GATHER(sprites, dn_sprite, source);
    dn_int_lanes whole = (source.w == DN_AUTO_) & (source.h == DN_AUTO_);

    return (dn_rect_lanes){dn_lanes_where(~whole, source.x), dn_lanes_where(~whole, source.y),
                           dn_lanes_select(whole, area.w, source.w),
                           dn_lanes_select(whole, area.h, source.h)};
}

DN_ALWAYS_INLINE dn_rect_lanes boxes_of(const dn_sprite *sprites, dn_rect_lanes source,
                                        dn_vec2_lanes offset) {
    dn_rect_lanes size_and_pivot = DN_LANES_GATHER(sprites, dn_sprite, size);
    dn_int_lanes natural = (size_and_pivot.x == DN_AUTO_) & (size_and_pivot.y == DN_AUTO_);
    dn_lanes width = dn_lanes_select(natural, source.w, size_and_pivot.x);
    dn_lanes height = dn_lanes_select(natural, source.h, size_and_pivot.y);

    return (dn_rect_lanes){offset.x - size_and_pivot.w * width,
                           offset.y - size_and_pivot.h * height, width, height};
}

DN_ALWAYS_INLINE dn_lanes indices_of(const dn_entity *entities) {
    const dn_entity *last = &entities[DN_LANES - 4];

    return DN_LANES_PICK(dn_lanes_load_fours(entities, last),
                         dn_lanes_load_fours(entities + 2, last + 2), 0, 2, 4, 6);
}

/* Of a group's quads, keeps those that have a bit in `kept`, and returns where they end. */
DN_ALWAYS_INLINE size_t keep_some(const sprite_writer *out, size_t first, int kept) {
    size_t next = first;

    for (unsigned left = (unsigned)kept; left != 0; left &= left - 1) {
        size_t i = first + (size_t)__builtin_ctz(left);

        out->quads[next] = out->quads[i];
        dn_sorter_set(&out->sorter, next++, dn_sorter_get(&out->sorter, i));
    }

    return next;
}

/* Writes a group's quads from `next` on, and returns where they end. */
DN_ALWAYS_INLINE size_t write_group(sprite_writer *out, size_t row, size_t next,
                                    const dn_pose_lanes *pose, const member_lanes *members,
                                    const texture_lanes *textures) {
    const dn_sprite_columns *in = &out->job.in;
    dn_rect_lanes source = sources_of(&in->sprites[row], textures->area);
    dn_places at = {
        .pose = *pose,
        .box = boxes_of(&in->sprites[row], source, members->offset),
        .flip = (members->bytes >> 16 & DN_FLIP_X) | (members->bytes >> 23 & DN_FLIP_Y),
        .shift = out->layers.shift,
    };

    dn_outlines outlines = dn_outlines_of(&out->view, at);
    dn_int_lanes shown = dn_outlines_visible(&outlines, &out->job.bounds) & members->shown &
                         (at.box.w != 0) & (at.box.h != 0);
    if (dn_lanes_bits(shown) == 0) {
        return next;
    }

    DN_PREFETCH_TO_WRITE(out->quads, next + ROWS_AHEAD, DN_LANES);

    dn_samplings texels = dn_samplings_of(source, textures->area,
                                          textures->state & DN_TEXTURE_TRAITS, outlines.pixels);
    dn_int_lanes state = (textures->state & ~(DN_TEXTURE_TRAITS | DN_MEMO_KNOWN)) | texels.flags |
                         (has_alpha(members->flash) & DN_QUAD_FLASH);

    dn_pictures_store(&out->quads[next], true, &outlines, &texels);
    dn_lanes_scatter(
        &out->quads[next], sizeof(dn_quad), offsetof(dn_picture, tint), true,
        (dn_rect_lanes){members->tint, members->flash, members->flash, (dn_lanes)state});
    dn_sorter_set_lanes(&out->sorter, next, out->layers.layers ^ 128,
                        members->depth + dn_lanes_where(out->layers.y_sort, at.pose.origin.y),
                        indices_of(&in->entities[row]));

    shown &= texels.shown;
    out->any |= state & shown;
    out->lacked |= ~state & shown;

    int kept = dn_lanes_bits(shown);
    return kept == DN_ALL_LANES ? next + DN_LANES : keep_some(out, next, kept);
}

static void write_sprites(const dn_sprite_job *job, dn_sprite_slice *slice,
                          const dn_texture_memo *first) {
    dn_sprite_slice own = *slice;
    sprite_writer out = {
        .job = *job,
        .view = job->views[0],
        .quads = job->list->quads,
        .sorter = job->list->sorter,
        .layers.layers = dn_int_lanes_all(-1),
    };

    for (; own.row < own.end && (first || !out.job.in.materials); own.row += DN_LANES) {
        const dn_sprite *sprites = &out.job.in.sprites[own.row];

        /* The poses come first, so that the slow sines overlap the look-ups. */
        dn_pose_lanes poses = poses_of(&out.job, own.row);

        DN_PREFETCH_ONCE(sprites, ROWS_AHEAD, DN_LANES);
        recall_textures(&out, sprites);

        texture_lanes textures = first ? take_textures(first) : out.textures;
        member_lanes members = members_of(&out, sprites);

        if (!first && dn_lanes_bits(members.shown & (textures.state == 0))) {
            break;
        }

        own.next = write_group(&out, own.row, own.next, &poses, &members, &textures);
        first = NULL;
    }

    for (int i = 0; i < DN_LANES; i++) {
        own.states.any |= (uint32_t)out.any[i];
        own.states.all &= ~(uint32_t)out.lacked[i];
    }

    *slice = own;
}

#endif
