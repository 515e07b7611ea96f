/* Copying state that is put away, and not read again soon. */
#ifndef DUNLIN_CORE_COPY_H
#define DUNLIN_CORE_COPY_H

#include <stddef.h>

typedef void *dn_copy_fn(void *to, const void *from, size_t size);

/* As memcpy, but by non-temporal stores where the processor has them. Those neither read the old
 * contents of `to` first, nor push `from` out of the caches. */
void *dn_copy_past_caches(void *to, const void *from, size_t size);

/* The quicker of that and memcpy, for all the pieces of a copy of `total` bytes. */
dn_copy_fn *dn_copier_for(size_t total);

#endif
