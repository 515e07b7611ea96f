/* The thread that encodes and writes saves, and the results that wait for the game. */
#include "save/queue.h"

#include "core/array.h"
#include "core/string.h"
#include "dunlin/log.h"
#include "platform/browser.h"
#include "platform/thread.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    /* Each holds a copy of the game, so one that saves faster than the disk writes has to wait. */
    MOST_UNWRITTEN = 3,
};

typedef struct entry {
    dn_save_job job; /* it owns the slot's name */
    char *failure;
    bool is_timed;
} entry;

struct dn_save_queue {
    const char *folder;
    dn_draft *spare;
    dn_thread *thread;
    dn_save_queue *next_threaded;

    dn_monitor *monitor; /* guards the rest */
    entry **entries;     /* whose results have not been taken */
    size_t written;      /* how many of those, from the first, the thread has done with */
    bool is_ending;
};

/* The queues for which this thread has started another. */
static _Thread_local dn_save_queue *threaded;

dn_save_queue *dn_save_queue_create(const char *folder) {
    dn_save_queue *queue = dn_alloc(sizeof *queue);

    queue->folder = folder;
    queue->spare = dn_draft_create();
    queue->monitor = dn_monitor_create();
    return queue;
}

static dn_color mean_of_four(const dn_color *upper, const dn_color *lower) {
    dn_color mean = dn_color_lerp(dn_color_lerp(upper[0], upper[1], 0.5f),
                                  dn_color_lerp(lower[0], lower[1], 0.5f), 0.5f);

    return (dn_color){mean.r, mean.g, mean.b, UINT8_MAX};
}

/* An opaque PNG of half the size, or NULL. */
static uint8_t *encode_thumbnail(const dn_bitmap *picture, size_t *size) {
    if (!picture || picture->width < 2 || picture->height < 2) {
        return NULL;
    }

    dn_bitmap *half = dn_bitmap_create(picture->width / 2, picture->height / 2);
    for (int y = 0; y < half->height; y++) {
        for (int x = 0; x < half->width; x++) {
            *dn_bitmap_at(half, x, y) = mean_of_four(dn_bitmap_at(picture, 2 * x, 2 * y),
                                                     dn_bitmap_at(picture, 2 * x, 2 * y + 1));
        }
    }

    uint8_t *png = dn_bitmap_encode(half, size);
    dn_bitmap_destroy(half);
    return png;
}

static void write_entry(const char *folder, entry *save) {
    dn_save_job *job = &save->job;
    size_t size = 0;
    uint8_t *thumbnail = encode_thumbnail(job->picture, &size);

    job->draft->header.thumbnail = (dn_bytes){thumbnail, thumbnail ? size : 0};
    uint8_t *file = dn_draft_encode(job->draft);
    if (!dn_slot_write(folder, job->slot, file, arrlenu(file))) {
        save->failure = dn_string_copy(dn_error());
    }

    dn_draft_clear(job->draft);
    arrfree(file);
    dn_free(thumbnail);
    dn_bitmap_destroy(job->picture);
}

static int run_thread(void *user) {
    dn_save_queue *queue = user;
    dn_monitor_lock(queue->monitor);

    while (!queue->is_ending) {
        if (queue->written == arrlenu(queue->entries)) {
            dn_monitor_wait(queue->monitor);
            continue;
        }

        entry *next = queue->entries[queue->written];
        dn_monitor_unlock(queue->monitor);
        write_entry(queue->folder, next);
        dn_monitor_lock(queue->monitor);

        queue->written++;
        dn_monitor_notify_all(queue->monitor);
    }

    dn_monitor_unlock(queue->monitor);
    return 0;
}

/* Returns how many entries are written by then. */
static size_t wait_until_written(dn_save_queue *queue, size_t count) {
    dn_monitor_lock(queue->monitor);
    while (queue->written < count) {
        dn_monitor_wait(queue->monitor);
    }

    size_t written = queue->written;
    dn_monitor_unlock(queue->monitor);
    return written;
}

void dn_save_queue_wait(dn_save_queue *queue) {
    wait_until_written(queue, arrlenu(queue->entries));
}

void dn_save_queue_recycle(dn_save_queue *queue, dn_draft *draft) {
    if (draft) {
        dn_draft_clear(draft);
        dn_draft_destroy(queue->spare);
        queue->spare = draft;
    }
}

dn_draft *dn_save_queue_draft(dn_save_queue *queue) {
    size_t count = arrlenu(queue->entries);
    size_t written =
        wait_until_written(queue, count < MOST_UNWRITTEN ? 0 : count + 1 - MOST_UNWRITTEN);

    for (size_t i = 0; i < written; i++) {
        dn_save_queue_recycle(queue, queue->entries[i]->job.draft);
        queue->entries[i]->job.draft = NULL;
    }

    dn_draft *draft = queue->spare ? queue->spare : dn_draft_create();
    queue->spare = NULL;
    return draft;
}

void dn_save_queue_prepare(dn_save_queue *queue, const dn_registry *world) {
    /* Otherwise the draft of the last save is about to come back. */
    if (queue->spare && arrlenu(queue->entries) == 0) {
        dn_draft_prepare(queue->spare, world);
    }
}

static void free_entry(dn_save_queue *queue, entry *save) {
    dn_save_queue_recycle(queue, save->job.draft);
    dn_free((char *)save->job.slot);
    dn_free(save->failure);
    dn_free(save);
}

static void append(dn_save_queue *queue, entry *save, bool is_written) {
    dn_monitor_lock(queue->monitor);
    arrput(queue->entries, save);
    queue->written += is_written;
    dn_monitor_notify_all(queue->monitor);
    dn_monitor_unlock(queue->monitor);
}

/* For a game that calls `exit` and never destroys its app. */
static void wait_at_exit(void) {
    for (dn_save_queue *queue = threaded; queue; queue = queue->next_threaded) {
        dn_save_queue_wait(queue);
    }
}

static void start_thread(dn_save_queue *queue) {
    static atomic_flag is_registered = ATOMIC_FLAG_INIT;

    queue->thread = dn_thread_start("saves", run_thread, queue);
    if (queue->thread) {
        queue->next_threaded = threaded;
        threaded = queue;
    }

    if (!atomic_flag_test_and_set(&is_registered)) {
        atexit(wait_at_exit);
    }
}

static bool has_thread(dn_save_queue *queue) {
    if (!queue->thread && !DN_IN_BROWSER) {
        start_thread(queue);
    }

    return queue->thread != NULL;
}

bool dn_save_queue_add(dn_save_queue *queue, const dn_save_job *job, bool *is_pending) {
    entry *save = dn_alloc(sizeof *save);
    *save = (entry){*job, .is_timed = job->ticks > 0};
    save->job.slot = dn_string_copy(job->slot);

    bool writes_here = job->waits || !has_thread(queue);
    if (writes_here) {
        dn_save_queue_wait(queue);
        write_entry(queue->folder, save);
    }

    bool succeeded = !job->waits || !save->failure || dn_fail("%s", save->failure);
    *is_pending = !job->waits || job->queues_result || arrlenu(queue->entries) > 0;

    if (*is_pending) {
        append(queue, save, writes_here);
    } else {
        free_entry(queue, save);
    }

    return succeeded;
}

void dn_save_queue_tick(dn_save_queue *queue) {
    for (size_t i = 0; i < arrlenu(queue->entries); i++) {
        queue->entries[i]->job.ticks -= queue->entries[i]->job.ticks > 0;
    }
}

static entry *take_first(dn_save_queue *queue) {
    dn_monitor_lock(queue->monitor);
    entry *first = queue->entries[0];
    arrdel(queue->entries, 0);
    queue->written--;
    dn_monitor_unlock(queue->monitor);
    return first;
}

char *dn_save_queue_take_result(dn_save_queue *queue) {
    if (arrlenu(queue->entries) == 0 || queue->entries[0]->job.ticks > 0 ||
        wait_until_written(queue, queue->entries[0]->is_timed) == 0) {
        return NULL;
    }

    entry *first = take_first(queue);
    char *result = first->failure ? dn_string_format("%s: %s", first->job.slot, first->failure)
                                  : dn_string_copy(first->job.slot);

    free_entry(queue, first);
    return result;
}

static void end_thread(dn_save_queue *queue) {
    dn_monitor_lock(queue->monitor);
    queue->is_ending = true;
    dn_monitor_notify_all(queue->monitor);
    dn_monitor_unlock(queue->monitor);

    if (queue->thread) {
        dn_thread_join(queue->thread);
    }

    for (dn_save_queue **link = &threaded; *link; link = &(*link)->next_threaded) {
        if (*link == queue) {
            *link = queue->next_threaded;
            break;
        }
    }
}

void dn_save_queue_destroy(dn_save_queue *queue) {
    dn_save_queue_wait(queue);
    end_thread(queue);

    for (size_t i = 0; i < arrlenu(queue->entries); i++) {
        entry *save = queue->entries[i];

        if (save->failure) {
            dn_log(DN_LOG_ERROR, "cannot save \"%s\": %s", save->job.slot, save->failure);
        }

        free_entry(queue, save);
    }

    arrfree(queue->entries);
    dn_draft_destroy(queue->spare);
    dn_monitor_destroy(queue->monitor);
    dn_free(queue);
}
