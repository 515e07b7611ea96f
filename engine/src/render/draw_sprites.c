/* Sprites in bulk: from arrays of components straight into the draw list. sprite_kernel.h writes
 * them, and this file looks up what it lacks and shares out the work.
 *
 * A large table is cut into slices for the worker threads, each of which stops at a texture that it
 * does not know. A slice writes to its own stretch of the list, and the gaps that culling leaves
 * are closed afterwards, so the result is the same for any number of threads. */
#include "core/tasks.h"
#include "dunlin/hierarchy.h"
#include "dunlin/sprite.h"
#include "platform/thread.h"
#include "render/canvas.h"
#include "render/sprite_kernel.h"

enum {
    SLICE_LIMIT = 32,
    SMALLEST_SLICE = 4096,
    SAMPLES = 256,
};

typedef struct sliced_table {
    const dn_sprite_kernel *kernel;
    const dn_sprite_job *job;
    dn_sprite_slice *slices;
} sliced_table;

static bool is_shown(const dn_canvas *canvas, const dn_sprite *sprite) {
    return sprite->visible && sprite->tint.a > 0 &&
           !dn_pass_view(canvas->pass, sprite->layer)->hidden;
}

/* Looks up all that a sprite needs, and remembers it unless it has a shader. All zero, which has no
 * texels, is for a sprite that cannot be drawn. */
static dn_texture_memo look_up(dn_canvas *canvas, const dn_sprite *sprite,
                               const dn_material *material) {
    const dn_texture_memo *found =
        is_shown(canvas, sprite) ? dn_canvas_memo(canvas, sprite->texture) : NULL;
    if (!found) {
        return (dn_texture_memo){0};
    }

    dn_texture_memo memo = *found;
    dn_draw_setup setup = {.page = memo.texture->page,
                           .blend =
                               sprite->blend < DN_BLEND_COUNT ? sprite->blend : DN_BLEND_NORMAL,
                           .shading = dn_canvas_shading(canvas, material)};

    memo.sprite_state =
        dn_canvas_state(canvas, setup) | dn_texture_traits(memo.texture) | DN_MEMO_KNOWN;

    if (setup.shading == 0) {
        dn_texture_memos_add(&canvas->memos, sprite->texture + sprite->blend, memo.texture)
            ->sprite_state = memo.sprite_state;
    }

    return memo;
}

static void write_slice(void *work, int index) {
    const sliced_table *all = work;
    all->kernel->write(all->job, &all->slices[index], NULL);
}

/* Does the rest of a slice on this thread, and joins it to the list. */
static void finish_slice(dn_canvas *canvas, const dn_sprite_job *job, dn_sprite_slice own) {
    const dn_sprite_kernel *kernel = canvas->sprite_kernel;
    dn_texture_memo next[DN_MOST_LANES];

    for (kernel->write(job, &own, NULL); own.row < own.end; kernel->write(job, &own, next)) {
        for (size_t i = 0, row = own.row; i < kernel->lanes; i++, row++) {
            next[i] = look_up(canvas, &job->in.sprites[row],
                              job->in.materials ? &job->in.materials[row] : NULL);
        }
    }

    dn_draw_list_take(&canvas->list, own.start, own.next - own.start, own.states);
    canvas->list.stats.sprites += (int)(own.next - own.start);
}

/* Fills `rows` with a few of a column, which may be NULL, and then with zeros. */
static const void *pad(void *rows, const void *column, size_t size, size_t first, size_t count) {
    if (!column) {
        return NULL;
    }

    memset(rows, 0, DN_MOST_LANES * size);
    return memcpy(rows, (const char *)column + first * size, count * size);
}

/* Makes a whole group of the last few sprites, with some that are not visible. */
static void add_last_sprites(dn_canvas *canvas, dn_sprite_job job, size_t first, size_t count) {
    dn_entity entities[DN_MOST_LANES];
    dn_sprite sprites[DN_MOST_LANES];
    dn_transform transforms[DN_MOST_LANES];
    dn_previous_transform previous[DN_MOST_LANES];
    dn_world_transform world_transforms[DN_MOST_LANES];
    dn_material materials[DN_MOST_LANES];

    job.in = (dn_sprite_columns){
        pad(entities, job.in.entities, sizeof *entities, first, count),
        pad(sprites, job.in.sprites, sizeof *sprites, first, count),
        pad(transforms, job.in.transforms, sizeof *transforms, first, count),
        pad(previous, job.in.previous, sizeof *previous, first, count),
        pad(world_transforms, job.in.world_transforms, sizeof *world_transforms, first, count),
        pad(materials, job.in.materials, sizeof *materials, first, count),
    };

    size_t start = canvas->list.count;
    finish_slice(canvas, &job,
                 (dn_sprite_slice){0, canvas->sprite_kernel->lanes, start, start, DN_NO_STATES});
}

/* Meets the textures that many of a table's sprites use, so that slices seldom stop early. */
static void sample_textures(dn_canvas *canvas, const dn_sprite *sprites, size_t count) {
    const uint64_t scatter = 2654435761U;

    for (uint64_t i = 0; i < SAMPLES; i++) {
        look_up(canvas, &sprites[i * scatter % count], NULL);
    }
}

void dn_canvas_begin_sprites(dn_canvas *canvas, size_t total) {
    if (!canvas->sprite_kernel) {
        bool wide = dn_sprite_kernel_avx2.write && dn_processor_has_avx2();
        canvas->sprite_kernel = wide ? &dn_sprite_kernel_avx2 : &dn_sprite_kernel_portable;
    }

    /* What was learnt earlier in the pass may have been under another clip. */
    dn_texture_memos_clear(&canvas->memos);

    /* Room for all, so that sprites coming into view do not make the list grow. */
    dn_draw_list_reserve(&canvas->list, total + DN_MOST_LANES);
}

void dn_canvas_add_sprites(dn_canvas *canvas, const dn_sprite_columns *columns, size_t count,
                           const dn_tasks *tasks) {
    dn_pass *pass = canvas->pass;
    dn_sprite_job job = {*columns,     &canvas->memos, pass->views,  pass->view_of_layer,
                         pass->bounds, pass->alpha,    &canvas->list};
    dn_sprite_slice slices[SLICE_LIMIT];

    bool shared = tasks->threads > 1 && !columns->materials && count / SMALLEST_SLICE >= 2;
    size_t lanes = canvas->sprite_kernel->lanes;
    size_t groups = count / lanes;
    size_t slice_count = shared ? count / SMALLEST_SLICE : 1;
    slice_count = slice_count < SLICE_LIMIT ? slice_count : SLICE_LIMIT;

    pass->submission.tasks = *tasks;
    dn_draw_list_reserve(&canvas->list, count + DN_MOST_LANES);

    for (size_t i = 0; i < slice_count; i++) {
        size_t row = groups * i / slice_count * lanes;
        size_t start = canvas->list.count + row;

        slices[i] = (dn_sprite_slice){row, groups * (i + 1) / slice_count * lanes, start, start,
                                      DN_NO_STATES};
    }

    if (shared) {
        sample_textures(canvas, columns->sprites, count);
        dn_tasks_run(tasks, write_slice, &(sliced_table){canvas->sprite_kernel, &job, slices},
                     (int)slice_count);
    }

    for (size_t i = 0; i < slice_count; i++) {
        finish_slice(canvas, &job, slices[i]);
    }

    if (count % lanes != 0) {
        add_last_sprites(canvas, job, groups * lanes, count % lanes);
    }
}
