/* Puts off another back end's work until a target is read, and drops the work that no read can
 * ever show. A headless run then rasterises only what it captures or reads.
 *
 * The other back end works on a twin of each page, as a GPU does, so that a command that waits
 * still finds the pixels that it was given. */
#include "render/backend.h"

#include "dunlin/memory.h"

#include <string.h>

/* Once half of either is taken by work that may yet be read, that work is done. */
enum {
    COMMAND_LIMIT = 1 << 15,
    DATA_LIMIT = 32 << 20,
};

typedef struct twin_page {
    dn_page page; /* its `users` are the commands that name it, and the original */
    bool is_released;
    int readers; /* draws that wait */

    /* While the commands are walked from last to first: whether a later one needs what it holds,
     * and whether one that is about to run changes it. */
    bool is_wanted, is_changed;
} twin_page;

typedef enum command_kind {
    CLEAR,
    DRAW,
    UPLOAD
} command_kind;

typedef enum command_fate {
    WAITS,
    RUNS,
    IS_DROPPED
} command_fate;

typedef struct command {
    command_kind kind;
    command_fate fate;
    dn_batch batch; /* with twins for pages. An upload has its area in `clip` */
    dn_color color;
    size_t offset, size; /* of its quads or pixels, in `data` */
} command;

typedef struct deferred_backend {
    dn_backend base;
    dn_backend *worker;
    command *commands;
    int count;
    uint8_t *data;
    size_t used;
    int released; /* twins that only waiting commands keep */
} deferred_backend;

static twin_page *target_of(const command *waiting) {
    return (twin_page *)waiting->batch.target;
}

/* Only a draw has one. */
static twin_page *source_of(const command *waiting) {
    return (twin_page *)waiting->batch.page;
}

static void let_go(deferred_backend *backend, twin_page *twin) {
    if (twin && --twin->page.users == 0) {
        backend->worker->release(backend->worker, &twin->page);
        dn_free(twin->page.pixels);
        dn_free(twin);
        backend->released--;
    }
}

/* Each stride is the distance from one row to the next, in pixels. */
static void copy_rows(dn_color *to, int to_stride, const dn_color *from, int from_stride,
                      dn_irect size) {
    for (ptrdiff_t y = 0; y < size.h; y++) {
        memcpy(to + y * to_stride, from + y * from_stride, (size_t)size.w * sizeof *to);
    }
}

static void run(const deferred_backend *backend, const command *waiting) {
    const void *data = backend->data + waiting->offset;
    dn_backend *worker = backend->worker;
    dn_batch batch = waiting->batch;

    if (waiting->kind == CLEAR) {
        worker->clear(worker, batch.target, waiting->color);
    } else if (waiting->kind == DRAW) {
        batch.quads = data;
        worker->draw(worker, &batch);
    } else {
        copy_rows(dn_page_at(batch.target, batch.clip.x, batch.clip.y), batch.target->width, data,
                  batch.clip.w, batch.clip);
    }
}

static void start_walk(const deferred_backend *backend, bool wants_all) {
    for (int i = 0; i < backend->count; i++) {
        twin_page *twins[] = {target_of(&backend->commands[i]), source_of(&backend->commands[i])};

        for (size_t j = 0; j < DN_COUNT_OF(twins) && twins[j]; j++) {
            twins[j]->is_wanted = wants_all && !twins[j]->is_released;
            twins[j]->is_changed = false;
            twins[j]->readers = 0;
        }
    }
}

/* Gives each command its fate, and closes up those that wait. It follows a walk. */
static void settle(deferred_backend *backend) {
    int count = backend->count;

    backend->count = 0;
    backend->used = 0;

    for (int i = 0; i < count; i++) {
        command next = backend->commands[i];
        bool need_not_wait = next.kind == UPLOAD && target_of(&next)->readers == 0;

        if (next.fate == WAITS && !need_not_wait) {
            if (next.offset != backend->used) {
                memmove(backend->data + backend->used, backend->data + next.offset, next.size);
            }

            if (next.kind == DRAW) {
                source_of(&next)->readers++;
            }

            next.offset = backend->used;
            backend->used += next.size;
            backend->commands[backend->count++] = next;
            continue;
        }

        if (next.fate != IS_DROPPED) {
            run(backend, &next);
        }

        let_go(backend, target_of(&next));
        let_go(backend, source_of(&next));
    }
}

/* Drops what went into a page that was cleared or released before anything drew from it. */
static void drop_unseen(deferred_backend *backend) {
    start_walk(backend, true);

    for (int i = backend->count; i-- > 0;) {
        command *each = &backend->commands[i];
        each->fate = target_of(each)->is_wanted ? WAITS : IS_DROPPED;

        if (each->kind == CLEAR) {
            target_of(each)->is_wanted = false;
        } else if (each->kind == DRAW && each->fate == WAITS) {
            source_of(each)->is_wanted = true;
        }
    }

    settle(backend);
}

/* Runs what a page's pixels depend on, or everything for NULL. A draw that reads a page must also
 * run before anything changes that. */
static void catch_up(deferred_backend *backend, twin_page *wanted) {
    start_walk(backend, !wanted);

    if (wanted) {
        wanted->is_wanted = true;
    }

    for (int i = backend->count; i-- > 0;) {
        command *each = &backend->commands[i];
        twin_page *source = source_of(each);

        if (target_of(each)->is_wanted || (source && source->is_changed)) {
            each->fate = RUNS;
            target_of(each)->is_wanted = target_of(each)->is_changed = true;

            if (source) {
                source->is_wanted = true;
            }
        }
    }

    settle(backend);
}

static void make_room(deferred_backend *backend, size_t size) {
    if (backend->count == COMMAND_LIMIT || backend->used + size > DATA_LIMIT) {
        drop_unseen(backend);

        if (backend->count > COMMAND_LIMIT / 2 || backend->used + size > DATA_LIMIT / 2) {
            catch_up(backend, NULL);
        }
    }
}

/* Returns the place for its data. There must be room. */
static void *record(deferred_backend *backend, command next) {
    if (!backend->commands) {
        backend->commands = dn_realloc(NULL, COMMAND_LIMIT * sizeof next);
        backend->data = dn_realloc(NULL, DATA_LIMIT);
    }

    next.batch.target->users++;
    if (next.kind == DRAW) {
        next.batch.page->users++;
        source_of(&next)->readers++;
    }

    next.offset = backend->used;
    backend->used += next.size;
    backend->commands[backend->count++] = next;
    return backend->data + next.offset;
}

static void upload(deferred_backend *backend, const dn_page *page, twin_page *twin) {
    dn_irect area = page->dirty;
    const dn_color *from = dn_page_at(page, area.x, area.y);

    /* Rounded up, so that the quads that follow are aligned. */
    size_t size = (size_t)area.w * (size_t)area.h * sizeof *from;
    size += sizeof(dn_quad) - size % sizeof(dn_quad);

    if (twin->readers > 0) {
        make_room(backend, size);
    }

    if (twin->readers > 0) {
        command later = {UPLOAD, .batch = {.target = &twin->page, .clip = area}, .size = size};
        copy_rows(record(backend, later), area.w, from, page->width, area);
    } else {
        copy_rows(dn_page_at(&twin->page, area.x, area.y), page->width, from, page->width, area);
    }
}

/* Makes a page's twin if need be, and passes on what has changed. */
static dn_page *twin_of(deferred_backend *backend, dn_page *page) {
    twin_page *twin = page->device;

    if (!twin) {
        twin = page->device = dn_alloc(sizeof *twin);
        twin->page = (dn_page){page->width, page->height, page->repeat, page->target, .users = 1};
        twin->page.pixels = page->pixels ? dn_alloc(dn_page_bytes(page)) : NULL;
    }

    if (page->dirty.w > 0) {
        upload(backend, page, twin);
        page->dirty = (dn_irect){0};
    }

    return &twin->page;
}

static void clear(dn_backend *base, dn_page *target, dn_color color) {
    deferred_backend *backend = (deferred_backend *)base;
    command later = {CLEAR, .batch.target = twin_of(backend, target), .color = color};

    make_room(backend, 0);
    record(backend, later);

    /* What it covers may be all that keeps a large page. */
    if (backend->released > 0) {
        drop_unseen(backend);
    }
}

static void draw(dn_backend *base, const dn_batch *batch) {
    deferred_backend *backend = (deferred_backend *)base;
    command later = {DRAW, .batch = *batch, .size = (size_t)batch->count * sizeof(dn_quad)};

    later.batch.target = twin_of(backend, batch->target);
    later.batch.page = twin_of(backend, batch->page);

    make_room(backend, later.size);
    memcpy(record(backend, later), batch->quads, later.size);
}

static void read_target(dn_backend *base, dn_page *target, dn_color *pixels) {
    deferred_backend *backend = (deferred_backend *)base;
    dn_page *twin = twin_of(backend, target);

    drop_unseen(backend);
    catch_up(backend, (twin_page *)twin);
    backend->worker->read(backend->worker, twin, pixels);
}

static void release(dn_backend *base, dn_page *page) {
    deferred_backend *backend = (deferred_backend *)base;
    twin_page *twin = page->device;

    if (twin) {
        twin->is_released = true;
        backend->released++;
        page->device = NULL;
        let_go(backend, twin);
        drop_unseen(backend);
    }
}

/* Every page has been released, so no command is left. */
static void destroy(dn_backend *base) {
    deferred_backend *backend = (deferred_backend *)base;

    backend->worker->destroy(backend->worker);
    dn_free(backend->commands);
    dn_free(backend->data);
    dn_free(backend);
}

dn_backend *dn_deferred_backend_create(dn_backend *worker) {
    deferred_backend *backend = dn_alloc(sizeof *backend);

    backend->worker = worker;
    backend->base = *worker;
    backend->base.clear = clear;
    backend->base.draw = draw;
    backend->base.read = read_target;
    backend->base.release = release;
    backend->base.destroy = destroy;
    backend->base.present = NULL;
    return &backend->base;
}
