/* Contact events. This step's contacts are sorted by their pairs of entities, and merged with the
 * sorted list of the pairs that were touching before. */
#include "collision/events.h"

#include "core/array.h"

#include <stdlib.h>
#include <string.h>

#define CONTACT_FIELDS                                                   \
    DN_FIELDS(DN_FIELD(dn_contact, entity), DN_FIELD(dn_contact, other), \
              DN_FIELD(dn_contact, normal), DN_FIELD(dn_contact, depth))

DN_TYPE_DEFINE(dn_contact_enter, CONTACT_FIELDS);
DN_TYPE_DEFINE(dn_contact_stay, CONTACT_FIELDS);
DN_TYPE_DEFINE(dn_contact_exit, CONTACT_FIELDS);

DN_TYPE_DEFINE(dn_open_contact,
               DN_FIELDS(DN_FIELD(dn_open_contact, entity), DN_FIELD(dn_open_contact, other),
                         DN_FIELD(dn_open_contact, is_pass), DN_FIELD(dn_open_contact, normal),
                         DN_FIELD(dn_open_contact, depth), DN_FIELD(dn_open_contact, time)));

enum {
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
};

static uint64_t key_of(dn_entity entity, dn_entity other) {
    return (uint64_t)entity.index << 32 | other.index;
}

static uint64_t key_of_touch(const dn_event_contact *touch) {
    return key_of(touch->contact.entity, touch->contact.other);
}

static void sort_by_digit(const dn_event_contact *from, dn_event_contact *to, size_t count,
                          int shift) {
    size_t starts[DIGITS + 1] = {0};

    for (size_t i = 0; i < count; i++) {
        starts[(key_of_touch(&from[i]) >> shift) % DIGITS + 1]++;
    }

    for (size_t digit = 1; digit < DIGITS; digit++) {
        starts[digit] += starts[digit - 1];
    }

    for (size_t i = 0; i < count; i++) {
        to[starts[(key_of_touch(&from[i]) >> shift) % DIGITS]++] = from[i];
    }
}

/* A radix sort that skips the digits which all keys share. Returns whichever array ends sorted. */
static const dn_event_contact *sort(dn_event_contact *touches, dn_event_contact *spare,
                                    size_t count) {
    uint64_t differing = 0;

    for (size_t i = 1; i < count; i++) {
        differing |= key_of_touch(&touches[i]) ^ key_of_touch(&touches[0]);
    }

    for (int shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((differing >> shift) % DIGITS != 0) {
            dn_event_contact *sorted = spare;

            sort_by_digit(touches, sorted, count, shift);
            spare = touches;
            touches = sorted;
        }
    }

    return touches;
}

static void emit(dn_registry *world, const dn_type *type, const dn_contact *contact) {
    dn_bus *bus = dn_registry_bus(world);

    if (bus) {
        dn_bus_emit(bus, (dn_value){type, contact});
    }
}

/* An earlier listener may have destroyed either. */
static bool both_live(const dn_registry *world, const dn_contact *contact) {
    return dn_alive(world, contact->entity) && dn_alive(world, contact->other);
}

/* Also notes which touches continue an open contact. */
static void emit_exits(dn_contact_log *log, dn_registry *world, const dn_event_contact *touches,
                       size_t count) {
    size_t at = 0;

    for (size_t i = 0; i < arrlenu(log->open); i++) {
        dn_open_contact open = log->open[i];

        while (at < count && key_of_touch(&touches[at]) < key_of(open.entity, open.other)) {
            at++;
        }

        if (at < count && dn_entity_equal(touches[at].contact.entity, open.entity) &&
            dn_entity_equal(touches[at].contact.other, open.other)) {
            log->continues[at] = true;
        } else {
            emit(world, DN_TYPE(dn_contact_exit),
                 &(dn_contact){.entity = open.entity, .other = open.other});
        }
    }
}

/* Touches lie in one array, so their addresses keep the order of their entities. */
static int compare_times(const void *first, const void *second) {
    const dn_event_contact *a = *(const dn_event_contact *const *)first;
    const dn_event_contact *b = *(const dn_event_contact *const *)second;

    return a->time != b->time ? (a->time < b->time ? -1 : 1) : (a > b) - (a < b);
}

/* A shot that has passed two things in one step must hit the nearer first. */
static void list_entering(dn_contact_log *log, const dn_event_contact *touches, size_t count) {
    arrclear(log->entering);

    for (size_t i = 0; i < count; i++) {
        if (!log->continues[i] && touches[i].time < 1) {
            arrput(log->entering, &touches[i]);
        }
    }

    if (arrlenu(log->entering) > 1) {
        qsort((void *)log->entering, arrlenu(log->entering), sizeof *log->entering, compare_times);
    }

    for (size_t i = 0; i < count; i++) {
        if (!log->continues[i] && !(touches[i].time < 1)) {
            arrput(log->entering, &touches[i]);
        }
    }
}

static void emit_enters(dn_contact_log *log, dn_registry *world, const dn_event_contact *touches,
                        size_t count) {
    list_entering(log, touches, count);

    for (size_t i = 0; i < arrlenu(log->entering); i++) {
        const dn_event_contact *touch = log->entering[i];

        if (both_live(world, &touch->contact)) {
            log->has_entered[touch - touches] = true;
            emit(world, DN_TYPE(dn_contact_enter), &touch->contact);
        }
    }

    arrclear(log->open);

    for (size_t i = 0; i < count; i++) {
        const dn_contact *contact = &touches[i].contact;

        if (log->continues[i] || log->has_entered[i]) {
            arrput(log->open,
                   ((dn_open_contact){.entity = contact->entity, .other = contact->other}));
        }
    }
}

static void emit_stays(const dn_contact_log *log, dn_registry *world,
                       const dn_event_contact *touches, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (log->continues[i] && touches[i].stay && both_live(world, &touches[i].contact)) {
            emit(world, DN_TYPE(dn_contact_stay), &touches[i].contact);
        }
    }
}

void dn_contact_log_advance(dn_contact_log *log, dn_registry *world, dn_event_contact *touches) {
    size_t count = arrlenu(touches);

    if (count > 0) {
        arrsetlen(log->spare, count);
        arrsetlen(log->continues, count);
        memset(log->continues, 0, count * sizeof *log->continues);
        arrsetlen(log->has_entered, count);
        memset(log->has_entered, 0, count * sizeof *log->has_entered);
    }

    const dn_event_contact *sorted = sort(touches, log->spare, count);

    emit_exits(log, world, sorted, count);
    emit_enters(log, world, sorted, count);
    emit_stays(log, world, sorted, count);
}

void dn_contact_log_free(dn_contact_log *log) {
    arrfree(log->open);
    arrfree(log->spare);
    arrfree(log->continues);
    arrfree(log->entering);
    arrfree(log->has_entered);
}
