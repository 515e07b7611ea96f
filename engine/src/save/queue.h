/* Saves on their way to the disk. One thread encodes and writes them in the order of asking, and
 * the main thread, which makes all of these calls, takes the results in that order. */
#ifndef DUNLIN_SAVE_QUEUE_H
#define DUNLIN_SAVE_QUEUE_H

#include "render/image_file.h"
#include "save/draft.h"
#include "save/slot.h"

typedef struct dn_save_queue dn_save_queue;

/* `folder` must outlive it. It starts no thread until one is needed. */
dn_save_queue *dn_save_queue_create(const char *folder);

/* Waits for every save, and logs the failures that nobody has taken. */
void dn_save_queue_destroy(dn_save_queue *queue);

/* An empty draft for the next save. Give it back by dn_save_queue_add or dn_save_queue_recycle. */
dn_draft *dn_save_queue_draft(dn_save_queue *queue);
void dn_save_queue_recycle(dn_save_queue *queue, dn_draft *draft);

/* Readies the next draft for a copy of this registry, a little at each call. */
void dn_save_queue_prepare(dn_save_queue *queue, const dn_registry *world);

typedef struct dn_save_job {
    const char *slot; /* copied */
    dn_draft *draft;
    dn_bitmap *picture; /* taken over, and halved to make the thumbnail; or NULL */
    bool waits;         /* for it to be written, as it does anyway where there are no threads */
    bool queues_result; /* even if it `waits` */

    /* Zero gives the result as soon as there is one. Otherwise it comes on that tick from now,
     * however fast or slow the disk is. */
    int ticks;
} dn_save_job;

/* Fails, saying why, if the save was waited for and failed. Sets `is_pending` if the result is yet
 * to be taken, which it is too if an earlier one is. */
bool dn_save_queue_add(dn_save_queue *queue, const dn_save_job *job, bool *is_pending);

/* Returns when every save so far is on the disk, or has failed. */
void dn_save_queue_wait(dn_save_queue *queue);

/* Call the first once a tick, and then the second until it gives NULL. It returns "SLOT" for a save
 * that succeeded, or "SLOT: CAUSE", for dn_free. */
void dn_save_queue_tick(dn_save_queue *queue);
char *dn_save_queue_take_result(dn_save_queue *queue);

#endif
