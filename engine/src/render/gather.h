/* Copying quads into their sorted order, a batch at a time. */
#ifndef DUNLIN_RENDER_GATHER_H
#define DUNLIN_RENDER_GATHER_H

#include "dunlin/tasks.h"
#include "render/backend.h"

typedef struct dn_gathering {
    const dn_quad *quads;
    dn_index_range sorted; /* all of them that the sort took in */
    const uint64_t *order; /* some of what it returned */
    size_t count;          /* DN_BATCH_LIMIT at most */
    dn_quad *into;         /* on a cache line, like `quads` */
} dn_gathering;

/* `tasks` should be those that shared the writing of the quads. */
void dn_gather(dn_gathering job, const dn_tasks *tasks);

#endif
