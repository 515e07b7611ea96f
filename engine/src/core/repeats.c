#include "core/repeats.h"

#include "core/hash.h"
#include "core/mutex.h"
#include "dunlin/log.h"

#include <stdatomic.h>
#include <string.h>

enum {
    MOST_FAMILIES = 256,
    MOST_TEXTS = 16,    /* of one family that are logged */
    FIRST_TALLY = 100,  /* the repeat that is logged with a count; then ten times as many */
    QUIET_FRAMES = 600, /* without a refusal, after which it is news again */
};

/* Messages that differ only in their numbers, such as one mistake made on many entities. */
typedef struct family {
    uint64_t key; /* zero if the slot is free */
    uint64_t texts[MOST_TEXTS];
    int text_count;
    uint64_t repeats, next_tally;
    uint64_t last_frame;
} family;

static dn_mutex lock = DN_MUTEX_INIT;
static family families[MOST_FAMILIES];
static atomic_uint_fast64_t frame;
static atomic_int open_frames;

void dn_repeats_begin_frame(void) {
    frame++;
    open_frames++;
}

void dn_repeats_end_frame(void) {
    open_frames--;
}

void dn_repeats_forget(void) {
    frame += QUIET_FRAMES;
}

static uint64_t family_key(const char *text) {
    uint64_t key = DN_HASH_START;

    for (; *text; text++) {
        if (!strchr("0123456789.-", *text)) {
            key = dn_hash_bytes(key, text, 1);
        }
    }

    return key | 1;
}

/* A new family takes the place of the one that has been quiet for longest. */
static family *family_of(uint64_t key) {
    family *found = &families[0];

    for (size_t i = 1; i < MOST_FAMILIES && found->key != key; i++) {
        if (families[i].key == key || families[i].last_frame < found->last_frame) {
            found = &families[i];
        }
    }

    if (found->key != key || frame - found->last_frame > QUIET_FRAMES) {
        *found = (family){.key = key, .next_tally = FIRST_TALLY};
    }

    found->last_frame = frame;
    return found;
}

static bool add_if_new(family *kin, uint64_t text) {
    for (int i = 0; i < kin->text_count; i++) {
        if (kin->texts[i] == text) {
            return false;
        }
    }

    if (kin->text_count == MOST_TEXTS) {
        return false;
    }

    kin->texts[kin->text_count++] = text;
    return true;
}

/* Returns the family's repeats so far if it is time to tell of them, and otherwise zero. */
static uint64_t count_repeat(family *kin) {
    if (++kin->repeats < kin->next_tally) {
        return 0;
    }

    kin->next_tally *= 10;
    return kin->repeats;
}

void dn_repeats_log(const char *text) {
    bool is_new = true;
    uint64_t tally = 0;

    if (open_frames > 0) {
        uint64_t key = family_key(text);
        uint64_t exact = dn_hash_bytes(DN_HASH_START, text, strlen(text));

        dn_mutex_lock(&lock);
        family *kin = family_of(key);
        is_new = add_if_new(kin, exact);
        tally = is_new ? 0 : count_repeat(kin);
        dn_mutex_unlock(&lock);
    }

    if (is_new) {
        dn_log(DN_LOG_ERROR, "%s", text);
    } else if (tally > 0) {
        dn_log(DN_LOG_ERROR, "%s (%llu repeats so far)", text, (unsigned long long)tally);
    }
}
