#include "core/mutex.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

_Static_assert(sizeof(dn_mutex) == sizeof(SRWLOCK), "a dn_mutex holds an SRWLOCK");

void dn_mutex_init(dn_mutex *mutex) {
    InitializeSRWLock((SRWLOCK *)mutex);
}

void dn_mutex_destroy(dn_mutex *mutex) {
    (void)mutex;
}

void dn_mutex_lock(dn_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void dn_mutex_unlock(dn_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}
