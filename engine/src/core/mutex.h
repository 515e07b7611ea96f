/* The system's own mutex, for the layers that have no SDL. A thread that waits for it sleeps. One
 * that spun would keep the holder off the processor whenever threads outnumber free cores. */
#ifndef DUNLIN_CORE_MUTEX_H
#define DUNLIN_CORE_MUTEX_H

/* DN_MUTEX_INIT sets up a static one, which is never destroyed. */
#ifdef _WIN32
typedef void *dn_mutex; /* an SRWLOCK, without the rest of windows.h */
#define DN_MUTEX_INIT 0
#else
#include <pthread.h>
typedef pthread_mutex_t dn_mutex;
#define DN_MUTEX_INIT PTHREAD_MUTEX_INITIALIZER
#endif

void dn_mutex_init(dn_mutex *mutex);
void dn_mutex_destroy(dn_mutex *mutex);

/* Its holder must not lock it again. */
void dn_mutex_lock(dn_mutex *mutex);
void dn_mutex_unlock(dn_mutex *mutex);

#endif
