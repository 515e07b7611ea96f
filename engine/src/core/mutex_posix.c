#include "core/mutex.h"

void dn_mutex_init(dn_mutex *mutex) {
    pthread_mutex_init(mutex, NULL);
}

void dn_mutex_destroy(dn_mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

void dn_mutex_lock(dn_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void dn_mutex_unlock(dn_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}
