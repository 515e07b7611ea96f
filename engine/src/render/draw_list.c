#include "render/draw_list.h"

#include "core/array.h"
#include "core/prefetch.h"
#include "render/gather.h"

enum {
    FIRST_CAPACITY = 4096,
    RECENT_SETUPS = 8,
    BOTH_FILTERS = DN_QUAD_NEAREST | DN_QUAD_LINEAR,
};

void dn_draw_list_init(dn_draw_list *list, dn_backend *backend) {
    *list = (dn_draw_list){.backend = backend, .states = DN_NO_STATES};
    dn_draw_list_reserve(list, FIRST_CAPACITY);
}

void dn_draw_list_free(dn_draw_list *list) {
    dn_free(list->storage);
    arrfree(list->setups);
    arrfree(list->shadings);
    arrfree(list->arrays);
    arrfree(list->floats);
    dn_masks_free(&list->masks);
    dn_sorter_free(&list->sorter);
}

void dn_draw_list_grow(dn_draw_list *list, size_t more) {
    list->capacity = (list->count + more) * 3 / 2;
    dn_sorter_reserve(&list->sorter, list->capacity);

    char *storage =
        dn_realloc(NULL, (DN_BATCH_LIMIT + list->capacity) * sizeof(dn_quad) + DN_CACHE_LINE);
    dn_quad *gathered = (dn_quad *)(storage + DN_CACHE_LINE - (uintptr_t)storage % DN_CACHE_LINE);
    dn_quad *quads = gathered + DN_BATCH_LIMIT;

    if (list->count > 0) {
        memcpy(quads, list->quads, list->count * sizeof *quads);
    }

    dn_free(list->storage);
    list->storage = storage;
    list->quads = quads;
    list->gathered = gathered;
}

void dn_draw_list_trim(dn_draw_list *list) {
    list->capacity = 0;
    dn_draw_list_reserve(list, FIRST_CAPACITY);
}

void dn_draw_list_take(dn_draw_list *list, size_t start, size_t count, dn_state_range states) {
    if (start != list->count) {
        memmove(&list->quads[list->count], &list->quads[start], count * sizeof(dn_quad));
        dn_sorter_move(&list->sorter, list->count, start, count);
    }

    list->count += count;
    list->states.any |= states.any;
    list->states.all &= states.all;
}

static bool same_uniforms(const dn_uniform *a, const dn_uniform *b) {
    for (int i = 0; i < DN_UNIFORM_LIMIT; i++) {
        const float *x = a[i].value;
        const float *y = b[i].value;

        if (a[i].name != b[i].name || x[0] != y[0] || x[1] != y[1] || x[2] != y[2] ||
            x[3] != y[3]) {
            return false;
        }
    }

    return true;
}

static bool same_area(dn_rect a, dn_rect b) {
    return a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h;
}

static bool same_inputs(const dn_shader_inputs *a, const dn_shader_inputs *b) {
    for (int i = 0; i < DN_MATERIAL_TEXTURE_LIMIT; i++) {
        const dn_shader_texture *x = &a->textures[i];
        const dn_shader_texture *y = &b->textures[i];

        if (x->name != y->name || x->page != y->page || !same_area(x->area, y->area)) {
            return false;
        }
    }

    return a->arrays.first == b->arrays.first && a->arrays.count == b->arrays.count &&
           same_uniforms(a->uniforms, b->uniforms);
}

static bool same_shading(const dn_draw_list *list, uint32_t first, uint32_t second) {
    if (first == second || first == 0 || second == 0) {
        return first == second;
    }

    const dn_shading *a = &list->shadings[first - 1];
    const dn_shading *b = &list->shadings[second - 1];
    return a->shader == b->shader && same_inputs(&a->inputs, &b->inputs);
}

static bool same_setup(const dn_draw_list *list, const dn_draw_setup *a, const dn_draw_setup *b) {
    return a->page == b->page && a->blend == b->blend && a->mask == b->mask &&
           dn_irect_equal(a->clip, b->clip) && same_shading(list, a->shading, b->shading);
}

/* Only recent setups are searched. One that is added twice still batches with itself. */
uint32_t dn_draw_list_setup(dn_draw_list *list, const dn_draw_setup *setup) {
    int count = (int)arrlen(list->setups);

    for (int i = count - 1; i >= dn_max_int(count - RECENT_SETUPS, 0); i--) {
        if (same_setup(list, &list->setups[i], setup) &&
            same_area(list->setups[i].area, setup->area)) {
            return (uint32_t)i << DN_QUAD_FLAG_BITS;
        }
    }

    arrput(list->setups, *setup);
    return (uint32_t)count << DN_QUAD_FLAG_BITS;
}

uint32_t dn_draw_list_shading(dn_draw_list *list, dn_shading shading) {
    arrput(list->shadings, shading);
    return (uint32_t)arrlen(list->shadings);
}

static bool shading_reads(const dn_draw_list *list, uint32_t shading, const dn_page *page) {
    for (int i = 0; shading && i < DN_MATERIAL_TEXTURE_LIMIT; i++) {
        if (list->shadings[shading - 1].inputs.textures[i].page == page) {
            return true;
        }
    }

    return false;
}

bool dn_draw_list_shows(const dn_draw_list *list, const dn_page *page) {
    for (size_t i = 0; i < arrlenu(list->setups); i++) {
        if (list->setups[i].page == page || shading_reads(list, list->setups[i].shading, page)) {
            return true;
        }
    }

    return false;
}

void dn_draw_list_redirect(dn_draw_list *list, const dn_page *from, dn_page *to) {
    for (size_t i = 0; i < arrlenu(list->setups); i++) {
        dn_draw_setup *setup = &list->setups[i];
        setup->page = setup->page == from ? to : setup->page;

        /* The shading itself stays, since later draws may use it. */
        if (shading_reads(list, setup->shading, from)) {
            dn_shading other = list->shadings[setup->shading - 1];

            for (int k = 0; k < DN_MATERIAL_TEXTURE_LIMIT; k++) {
                dn_page **page = &other.inputs.textures[k].page;
                *page = *page == from ? to : *page;
            }

            setup->shading = dn_draw_list_shading(list, other);
        }
    }
}

dn_index_range dn_draw_list_array(dn_draw_list *list, dn_index_range before, dn_id name,
                                  const float *values, size_t count) {
    dn_uniform_array added = {name, {arrlenu(list->floats), count}};
    size_t first = arrlenu(list->arrays);

    for (size_t i = 0; i < before.count; i++) {
        dn_uniform_array kept = list->arrays[before.first + i];

        if (kept.name != name) {
            arrput(list->arrays, kept);
        }
    }

    arrput(list->arrays, added);
    arrappend(list->floats, values, count);
    return (dn_index_range){first, arrlenu(list->arrays) - first};
}

static bool can_join(const dn_draw_list *list, const dn_batch *batch, uint32_t state) {
    bool mixes_filters = ((batch->flags | state) & BOTH_FILTERS) == BOTH_FILTERS;
    bool mixes_flashes = (batch->flags ^ state) & DN_QUAD_FLASH;

    if (list->backend->plain_batches && (mixes_filters || mixes_flashes)) {
        return false;
    }

    const dn_draw_setup *setup = dn_setup_of(list, state);
    return same_setup(list, dn_setup_of(list, batch->quads[0].state), setup) &&
           (batch->area.w == 0 || setup->area.w == 0 || same_area(batch->area, setup->area));
}

/* The longest batch that starts at the first of the quads. */
static dn_batch next_batch(const dn_draw_list *list, const dn_quad *quads, int count) {
    uint32_t state = quads[0].state;
    const dn_draw_setup *setup = dn_setup_of(list, state);
    dn_batch batch = {
        .page = setup->page,
        .clip = setup->clip,
        .blend = setup->blend,
        .area = setup->area,
        .white = list->white,
        .time = list->time,
        .quads = quads,
        .count = 1,
        .flags = state & DN_QUAD_FLAGS,
    };

    if (setup->shading) {
        batch.program = list->shadings[setup->shading - 1].shader->program;
        batch.inputs = &list->shadings[setup->shading - 1].inputs;
        batch.arrays = list->arrays;
        batch.floats = list->floats;
    }

    /* Each full-screen pass must see what the one before it drew. */
    if (!batch.page) {
        return batch;
    }

    if (list->states.any == list->states.all) {
        batch.count = count;
    }

    for (; batch.count < count; batch.count++) {
        if (quads[batch.count].state == state) {
            continue;
        }

        state = quads[batch.count].state;
        if (!can_join(list, &batch, state)) {
            break;
        }

        batch.flags |= state & DN_QUAD_FLAGS;
        batch.area = batch.area.w == 0 ? dn_setup_of(list, state)->area : batch.area;
    }

    return batch;
}

/* Returns how many draw calls it takes. */
static int draw_batch(dn_backend *backend, const dn_batch *batch, bool count_only) {
    dn_page *target = batch->target;

    /* A full-screen pass may leave any alpha. */
    target->is_opaque = target->is_opaque && batch->page;
    target->drawn_this_frame = target->drawn_this_frame || !count_only;

    if (batch->blend == DN_BLEND_MULTIPLY && !target->is_opaque) {
        return dn_draw_multiplied(backend, batch, count_only);
    }

    if (!count_only) {
        backend->draw(backend, batch);
    }

    return backend->plain_batches && (batch->flags & DN_QUAD_FLASH) ? 2 * batch->count : 1;
}

void dn_draw_list_draw(dn_draw_list *list, const dn_submission *submission, const dn_quad *quads,
                       int count) {
    if (!submission->count_only && list->backend->upload) {
        list->backend->upload(list->backend, quads, count);
    }

    for (int done = 0; done < count;) {
        dn_batch batch = next_batch(list, quads + done, count - done);
        batch.target = submission->target;

        list->stats.draw_calls += draw_batch(list->backend, &batch, submission->count_only);
        done += batch.count;
    }
}

const uint64_t *dn_draw_list_sort(dn_draw_list *list, const dn_submission *submission) {
    size_t count = list->count - submission->mark;
    return submission->sorted ? dn_sort(&list->sorter, submission->mark, count, &submission->tasks)
                              : NULL;
}

void dn_draw_list_draw_sorted(dn_draw_list *list, const dn_submission *submission,
                              const uint64_t *order, dn_index_range places) {
    const dn_quad *quads = list->quads + submission->mark;
    dn_index_range sorted = {submission->mark, list->count - submission->mark};
    size_t end = places.first + places.count;

    /* Gathering a batch at a time keeps the copy in the cache until the back end has read it. */
    for (size_t first = places.first; first < end; first += DN_BATCH_LIMIT) {
        size_t chunk = end - first < DN_BATCH_LIMIT ? end - first : DN_BATCH_LIMIT;

        if (order) {
            dn_gather((dn_gathering){list->quads, sorted, order + first, chunk, list->gathered},
                      &submission->tasks);
        }

        dn_draw_through_masks(list, submission, order ? list->gathered : quads + first, (int)chunk);
    }
}

void dn_draw_list_drop(dn_draw_list *list, const dn_submission *submission) {
    list->stats.quads += (int)(list->count - submission->mark);
    list->count = submission->mark;
    list->states = list->count == 0 ? DN_NO_STATES : list->states;
}

void dn_draw_list_submit(dn_draw_list *list, const dn_submission *submission) {
    dn_index_range all = {0, list->count - submission->mark};

    dn_draw_list_draw_sorted(list, submission, dn_draw_list_sort(list, submission), all);
    dn_draw_list_drop(list, submission);
}

void dn_draw_list_reset(dn_draw_list *list) {
    arrclear(list->setups);
    arrclear(list->shadings);
    arrclear(list->arrays);
    arrclear(list->floats);
    arrclear(list->masks.all);
    arrclear(list->masks.quads);
}
