/* Threads, a lock to wait on, and a pool that serves dn_tasks. */
#ifndef DUNLIN_PLATFORM_THREAD_H
#define DUNLIN_PLATFORM_THREAD_H

#include "dunlin/tasks.h"

typedef struct dn_thread dn_thread;

/* A mutex with one condition. */
typedef struct dn_monitor dn_monitor;

int dn_processor_count(void);
bool dn_processor_has_avx2(void);

/* Returns NULL if the system refuses. */
dn_thread *dn_thread_start(const char *name, int (*run)(void *user), void *user);
void dn_thread_join(dn_thread *thread);

dn_monitor *dn_monitor_create(void);
void dn_monitor_destroy(dn_monitor *monitor);
void dn_monitor_lock(dn_monitor *monitor);
void dn_monitor_unlock(dn_monitor *monitor);

/* Unlocks until notified, or for no reason: call it in a loop. */
void dn_monitor_wait(dn_monitor *monitor);
void dn_monitor_notify_all(dn_monitor *monitor);

/* A pool of `threads`, counting the one that calls `run`, which must be one at a time. */
dn_tasks dn_thread_pool_create(int threads);
void dn_thread_pool_destroy(dn_tasks *tasks);

#endif
