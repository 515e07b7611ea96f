#include "support/test.h"

#include "core/tasks.h"
#include "platform/system.h"
#include "platform/thread.h"

#include <stdatomic.h>

static void count_visit(void *work, int index) {
    ((int *)work)[index]++;
}

TEST(every_task_of_every_round_runs_once) {
    for (int threads = 1; threads <= 8; threads *= 2) {
        dn_tasks pool = dn_thread_pool_create(threads);
        int visits[20] = {0};

        for (int round = 0; round < 400; round++) {
            dn_tasks_run(&pool, count_visit, visits, round % 20);
        }

        /* Task i is in the rounds of more than i tasks: 19 - i of each twenty. */
        for (int i = 0; i < 20; i++) {
            assert_int_equal(visits[i], 20 * (19 - i));
        }

        dn_thread_pool_destroy(&pool);
    }
}

typedef struct meeting {
    atomic_int arrived, met;
} meeting;

static void wait_for_the_others(void *work, int index) {
    meeting *all = work;
    (void)index;

    all->arrived++;
    for (int i = 0; i < 20000 && all->arrived < 3; i++) {
        dn_sleep(0.001);
    }

    all->met += all->arrived == 3;
}

TEST(tasks_really_run_at_the_same_time) {
    dn_tasks pool = dn_thread_pool_create(3);
    meeting all = {0, 0};

    dn_tasks_run(&pool, wait_for_the_others, &all, 3);
    assert_int_equal(all.met, 3);
    dn_thread_pool_destroy(&pool);
}
