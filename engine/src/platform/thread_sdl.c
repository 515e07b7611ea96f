#include "platform/thread.h"

#include "dunlin/log.h"
#include "dunlin/memory.h"

#include <SDL.h>

/* A game's systems run on any thread, so each has the stack that a main thread usually has. Left to
 * itself, macOS would give a sixteenth of it. */
enum {
    STACK_BYTES = 8 << 20
};

struct dn_monitor {
    SDL_mutex *mutex;
    SDL_cond *condition;
};

int dn_processor_count(void) {
    return SDL_GetCPUCount();
}

bool dn_processor_has_avx2(void) {
    return SDL_HasAVX2();
}

dn_thread *dn_thread_start(const char *name, int (*run)(void *user), void *user) {
    SDL_Thread *thread = SDL_CreateThreadWithStackSize(run, name, STACK_BYTES, user);

    if (!thread) {
        dn_fail("cannot start a thread: %s", SDL_GetError());
    }

    return (dn_thread *)thread;
}

void dn_thread_join(dn_thread *thread) {
    SDL_WaitThread((SDL_Thread *)thread, NULL);
}

dn_monitor *dn_monitor_create(void) {
    dn_monitor *monitor = dn_alloc(sizeof *monitor);

    monitor->mutex = SDL_CreateMutex();
    monitor->condition = SDL_CreateCond();
    return monitor;
}

void dn_monitor_destroy(dn_monitor *monitor) {
    SDL_DestroyCond(monitor->condition);
    SDL_DestroyMutex(monitor->mutex);
    dn_free(monitor);
}

void dn_monitor_lock(dn_monitor *monitor) {
    SDL_LockMutex(monitor->mutex);
}

void dn_monitor_unlock(dn_monitor *monitor) {
    SDL_UnlockMutex(monitor->mutex);
}

void dn_monitor_wait(dn_monitor *monitor) {
    SDL_CondWait(monitor->condition, monitor->mutex);
}

void dn_monitor_notify_all(dn_monitor *monitor) {
    SDL_CondBroadcast(monitor->condition);
}
