/* The thread pool. The caller works beside the workers. Each thread starts on its own share of the
 * tasks, and then helps with the others'. So from one run to the next a thread meets the same rows,
 * and finds them in its own caches. */
#include "platform/thread.h"

#include "core/array.h"
#include "core/prefetch.h"
#include "platform/system.h"

#include <stdatomic.h>

/* Waking a sleeping thread takes longer than many tasks do, so threads watch this long first. */
static const double watch_seconds = 100e-6;

/* Some of a run's tasks. */
typedef struct share {
    atomic_int next;
    int end;
    char apart[DN_CACHE_LINE];
} share;

typedef struct pool {
    dn_monitor *monitor;
    dn_thread **workers;

    /* These change only under the lock, while no worker is inside. */
    dn_task_fn *task;
    void *work;
    share *shares; /* the caller's, and then one for each worker */
    int threads;
    bool closing;

    atomic_int started; /* workers, each of which takes its number from this */
    atomic_uint round;  /* raised under the lock for each run, and to close */
    atomic_uint inside; /* workers taking part in the round; changed under the lock */
    bool open;          /* whether more workers may join the round */
} pool;

static void take_tasks(pool *self, int thread) {
    for (int turn = 0; turn < self->threads; turn++) {
        share *some = &self->shares[(thread + turn) % self->threads];

        for (int i; some->next < some->end && (i = some->next++) < some->end;) {
            self->task(self->work, i);
        }
    }
}

static void share_out(pool *self, int count) {
    for (int i = 0, start = 0; i < self->threads; i++) {
        share *some = &self->shares[i];

        some->next = start;
        some->end = start += count / self->threads + (i < count % self->threads);
    }
}

/* Spins briefly for as long as `value` equalling `mark` is `equal`. */
static void watch(const atomic_uint *value, unsigned mark, bool equal) {
    double end = dn_clock() + watch_seconds;

    while ((*value == mark) == equal && dn_clock() < end) {
    }
}

static int run_worker(void *user) {
    pool *self = user;
    int thread = ++self->started;

    for (unsigned seen = 0;;) {
        watch(&self->round, seen, true);

        dn_monitor_lock(self->monitor);
        while (self->round == seen) {
            dn_monitor_wait(self->monitor);
        }

        seen = self->round;
        bool closing = self->closing;
        bool joins = self->open;
        self->inside += joins;
        dn_monitor_unlock(self->monitor);

        if (closing) {
            return 0;
        }

        if (joins) {
            take_tasks(self, thread);

            dn_monitor_lock(self->monitor);
            self->inside--;
            dn_monitor_notify_all(self->monitor);
            dn_monitor_unlock(self->monitor);
        }
    }
}

static void run_round(void *user, dn_task_fn *task, void *work, int count) {
    pool *self = user;

    dn_monitor_lock(self->monitor);
    self->task = task;
    self->work = work;
    share_out(self, count);
    self->open = true;
    self->round++;
    dn_monitor_notify_all(self->monitor);
    dn_monitor_unlock(self->monitor);

    take_tasks(self, 0);
    watch(&self->inside, 0, false);

    dn_monitor_lock(self->monitor);
    self->open = false;
    while (self->inside > 0) {
        dn_monitor_wait(self->monitor);
    }
    dn_monitor_unlock(self->monitor);
}

dn_tasks dn_thread_pool_create(int threads) {
    if (threads <= 1) {
        return (dn_tasks){.threads = 1};
    }

    pool *self = dn_alloc(sizeof *self);
    self->monitor = dn_monitor_create();

    for (int i = 1; i < threads; i++) {
        dn_thread *worker = dn_thread_start("dunlin worker", run_worker, self);
        if (!worker) {
            break;
        }

        arrput(self->workers, worker);
    }

    self->threads = (int)arrlen(self->workers) + 1;
    self->shares = dn_alloc((size_t)self->threads * sizeof *self->shares);
    return (dn_tasks){.run = run_round, .pool = self, .threads = self->threads};
}

void dn_thread_pool_destroy(dn_tasks *tasks) {
    pool *self = tasks->pool;
    *tasks = (dn_tasks){0};

    if (!self) {
        return;
    }

    dn_monitor_lock(self->monitor);
    self->closing = true;
    self->round++;
    dn_monitor_notify_all(self->monitor);
    dn_monitor_unlock(self->monitor);

    for (size_t i = 0; i < arrlenu(self->workers); i++) {
        dn_thread_join(self->workers[i]);
    }

    arrfree(self->workers);
    dn_free(self->shares);
    dn_monitor_destroy(self->monitor);
    dn_free(self);
}
