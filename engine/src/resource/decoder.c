/* The thread that reads and decodes preloaded files. */
#include "resource/cache.h"

#include "core/array.h"
#include "platform/browser.h"
#include "platform/thread.h"

struct dn_decoder {
    dn_monitor *monitor;  /* guards the rest, and each added reading's `done` */
    dn_thread *thread;    /* NULL if it would not start; readings then run when they are taken */
    dn_reading **waiting; /* from `next` on; NULL where one was taken back */
    size_t next;
    const dn_reading *running;
    bool closing;
};

static void run_next(dn_decoder *decoder) {
    dn_reading *reading = decoder->waiting[decoder->next++];

    if (decoder->next == arrlenu(decoder->waiting)) {
        arrclear(decoder->waiting);
        decoder->next = 0;
    }

    if (!reading) {
        return;
    }

    decoder->running = reading;
    dn_monitor_unlock(decoder->monitor);
    dn_reading_run(reading);
    dn_monitor_lock(decoder->monitor);

    reading->done = true;
    decoder->running = NULL;
    dn_monitor_notify_all(decoder->monitor);
}

static int run_decoder(void *user) {
    dn_decoder *decoder = user;
    dn_monitor_lock(decoder->monitor);

    while (!decoder->closing) {
        if (arrlenu(decoder->waiting) > 0) {
            run_next(decoder);
        } else {
            dn_monitor_wait(decoder->monitor);
        }
    }

    dn_monitor_unlock(decoder->monitor);
    return 0;
}

dn_decoder *dn_decoder_create(void) {
    dn_decoder *decoder = dn_alloc(sizeof *decoder);

    decoder->monitor = dn_monitor_create();
    decoder->thread = dn_thread_start("dunlin decoder", run_decoder, decoder);
    return decoder;
}

void dn_decoder_destroy(dn_decoder *decoder) {
    if (!decoder) {
        return;
    }

    dn_monitor_lock(decoder->monitor);
    decoder->closing = true;
    dn_monitor_notify_all(decoder->monitor);
    dn_monitor_unlock(decoder->monitor);

    dn_thread_join(decoder->thread);
    dn_monitor_destroy(decoder->monitor);
    arrfree(decoder->waiting);
    dn_free(decoder);
}

void dn_decoder_add(dn_decoder *decoder, dn_reading *reading) {
    dn_monitor_lock(decoder->monitor);
    reading->turn = arrlenu(decoder->waiting);
    arrput(decoder->waiting, reading);
    dn_monitor_notify_all(decoder->monitor);
    dn_monitor_unlock(decoder->monitor);
}

bool dn_decoder_has_finished(dn_decoder *decoder, const dn_reading *reading) {
    if (DN_IN_BROWSER) {
        return dn_browser_has_file(reading->path);
    }

    dn_monitor_lock(decoder->monitor);
    bool finished = reading->done || !decoder->thread;
    dn_monitor_unlock(decoder->monitor);

    return finished;
}

void dn_decoder_take(dn_decoder *decoder, dn_reading *reading) {
    dn_monitor_lock(decoder->monitor);

    if (!reading->done && decoder->running != reading) {
        decoder->waiting[reading->turn] = NULL;
    }

    while (decoder->running == reading) {
        dn_monitor_wait(decoder->monitor);
    }

    dn_monitor_unlock(decoder->monitor);
}
