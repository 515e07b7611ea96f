#include "dunlin/event.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/field.h"
#include "event/pending.h"

#include <stdlib.h>
#include <string.h>

enum {
    PAYLOAD_ALIGN = 16,
    /* Listeners that emit each other's events would otherwise overflow the stack. */
    DEEPEST_DELIVERY = 128,
};

typedef struct subscriber {
    uint64_t serial;
    void (*listener)(void); /* NULL once ended */
    void *user;
} subscriber;

typedef struct channel {
    const dn_type *type;
    subscriber *subscribers; /* in order of serial */
    size_t ended_count;
} channel;

typedef struct queued_event {
    const dn_type *type;
    size_t offset;
} queued_event;

typedef struct queue {
    queued_event *events;
    uint8_t *payloads;
} queue;

struct dn_bus {
    dn_bus *parent;
    dn_bus *newest_child;
    dn_bus *older, *newer; /* among its parent's children */
    channel *channels;
    uint64_t last_serial;

    /* Posts go to `waiting` while `flushing` is delivered, so that no payload moves in use. */
    queue waiting;
    queue flushing;
    size_t flushed; /* of its events, with any that is being delivered */

    int depth; /* deliveries in progress */
    bool has_ended_subscribers;
};

dn_bus *dn_bus_create(const dn_bus_desc *desc) {
    dn_bus *bus = dn_alloc(sizeof *bus);

    bus->parent = desc ? desc->parent : NULL;
    if (bus->parent) {
        bus->older = bus->parent->newest_child;
        bus->parent->newest_child = bus;
    }

    if (bus->older) {
        bus->older->newer = bus;
    }

    return bus;
}

static void free_queue(queue *events) {
    arrfree(events->events);
    arrfree(events->payloads);
}

static void leave_family(dn_bus *bus) {
    if (bus->parent) {
        *(bus->newer ? &bus->newer->older : &bus->parent->newest_child) = bus->older;
    }

    if (bus->parent && bus->older) {
        bus->older->newer = bus->newer;
    }

    for (dn_bus *child = bus->newest_child; child; child = child->older) {
        child->parent = NULL;
    }
}

void dn_bus_destroy(dn_bus *bus) {
    if (!bus) {
        return;
    }

    if (bus->depth > 0 || (bus->parent && bus->parent->depth > 0)) {
        DN_REFUSE("the bus is delivering an event");
        return;
    }

    leave_family(bus);

    for (size_t i = 0; i < arrlenu(bus->channels); i++) {
        arrfree(bus->channels[i].subscribers);
    }

    arrfree(bus->channels);
    free_queue(&bus->waiting);
    free_queue(&bus->flushing);
    dn_free(bus);
}

/* Returns an index, because a listener may add a channel and so move them all. */
static ptrdiff_t find_channel(const dn_bus *bus, const dn_type *type) {
    for (ptrdiff_t i = 0; i < arrlen(bus->channels); i++) {
        if (dn_type_equal(bus->channels[i].type, type)) {
            return i;
        }
    }

    return -1;
}

dn_subscription dn_bus_subscribe(dn_bus *bus, const dn_type *type, void (*listener)(void),
                                 void *user) {
    if (DN_REFUSED_NULL(bus) || DN_REFUSED_NULL(type) || DN_REFUSED_NULL(listener)) {
        return (dn_subscription){0};
    }

    ptrdiff_t index = find_channel(bus, type);
    if (index < 0) {
        index = arrlen(bus->channels);
        arrput(bus->channels, ((channel){.type = type}));
    }

    subscriber added = {++bus->last_serial, listener, user};
    arrput(bus->channels[index].subscribers, added);
    return (dn_subscription){added.serial};
}

/* Waits until half have ended, so that ending each of many takes linear time in all. */
static void compact(channel *of) {
    size_t kept = 0;

    if (of->ended_count * 2 <= arrlenu(of->subscribers)) {
        return;
    }

    for (size_t i = 0; i < arrlenu(of->subscribers); i++) {
        if (of->subscribers[i].listener) {
            of->subscribers[kept++] = of->subscribers[i];
        }
    }

    arrsetlen(of->subscribers, kept);
    of->ended_count = 0;
}

static void remove_ended_subscribers(dn_bus *bus) {
    if (bus->depth > 0 || !bus->has_ended_subscribers) {
        return;
    }

    for (size_t i = 0; i < arrlenu(bus->channels); i++) {
        compact(&bus->channels[i]);
    }

    bus->has_ended_subscribers = false;
}

static int compare_serials(const void *a, const void *b) {
    uint64_t left = ((const subscriber *)a)->serial;
    uint64_t right = ((const subscriber *)b)->serial;

    return (left > right) - (left < right);
}

bool dn_bus_unsubscribe(dn_bus *bus, dn_subscription subscription) {
    subscriber wanted = {.serial = subscription.serial};

    for (size_t i = 0; bus && i < arrlenu(bus->channels); i++) {
        channel *of = &bus->channels[i];
        subscriber *found = bsearch(&wanted, of->subscribers, arrlenu(of->subscribers),
                                    sizeof wanted, compare_serials);

        if (found && found->listener) {
            found->listener = NULL;
            of->ended_count++;
            bus->has_ended_subscribers = true;
            remove_ended_subscribers(bus);
            return true;
        }
    }

    return dn_fail("the subscription has already ended");
}

static bool call_listeners(dn_bus *bus, dn_value event) {
    ptrdiff_t index = find_channel(bus, event.type);
    size_t count = index < 0 ? 0 : arrlenu(bus->channels[index].subscribers);

    for (size_t i = 0; i < count; i++) {
        subscriber next = bus->channels[index].subscribers[i];
        dn_delivery delivery = {.bus = bus, .subscription = {next.serial}, .user = next.user};

        if (next.listener) {
            event.type->deliver_(next.listener, event.data, &delivery);
        }

        if (delivery.consumed) {
            return true;
        }
    }

    return false;
}

static bool deliver(dn_bus *bus, dn_value event) {
    bus->depth++;
    bool consumed = call_listeners(bus, event);

    for (dn_bus *child = bus->newest_child; child && !consumed; child = child->older) {
        consumed = deliver(child, event);
    }

    bus->depth--;
    remove_ended_subscribers(bus);
    return consumed;
}

static bool check_event(const char *call, const dn_bus *bus, dn_value event) {
    if (DN_REFUSED_NULL_FOR(call, bus) || DN_REFUSED_NULL_FOR(call, event.type)) {
        return false;
    }

    if (event.type->align > PAYLOAD_ALIGN) {
        return dn_refuse(call, "%s needs more than %d-byte alignment", event.type->name,
                         PAYLOAD_ALIGN);
    }

    return true;
}

bool dn_bus_emit(dn_bus *bus, dn_value event) {
    if (!check_event(__func__, bus, event)) {
        return false;
    }

    if (bus->depth >= DEEPEST_DELIVERY) {
        return DN_REFUSE("%s is emitted %d deliveries deep; post it instead", event.type->name,
                         DEEPEST_DELIVERY);
    }

    void *defaults = NULL;
    if (!event.data && event.type->size > 0) {
        defaults = dn_alloc(event.type->size);
        dn_type_init(event.type, defaults);
        event.data = defaults;
    }

    bool consumed = deliver(bus, event);
    dn_free(defaults);
    return consumed;
}

void dn_bus_post(dn_bus *bus, dn_value event) {
    if (!check_event(__func__, bus, event)) {
        return;
    }

    /* Even a tag gets room, so that every event has an address. */
    size_t room = (event.type->size / PAYLOAD_ALIGN + 1) * PAYLOAD_ALIGN;
    queued_event queued = {event.type, arrlenu(bus->waiting.payloads)};
    void *payload = arraddnptr(bus->waiting.payloads, room);

    if (event.data) {
        memcpy(payload, event.data, event.type->size);
    } else {
        dn_type_init(event.type, payload);
    }

    arrput(bus->waiting.events, queued);
}

static dn_value event_at(const queue *from, size_t index) {
    return (dn_value){from->events[index].type, from->payloads + from->events[index].offset};
}

dn_value dn_bus_pending(const dn_bus *bus, size_t index) {
    if (index >= arrlenu(bus->waiting.events)) {
        return (dn_value){0};
    }

    return event_at(&bus->waiting, index);
}

dn_value dn_bus_unheard(const dn_bus *bus, size_t index) {
    size_t left = arrlenu(bus->flushing.events) - bus->flushed;

    return index < left ? event_at(&bus->flushing, bus->flushed + index)
                        : dn_bus_pending(bus, index - left);
}

void dn_bus_drop_pending(dn_bus *bus) {
    arrclear(bus->waiting.events);
    arrclear(bus->waiting.payloads);
}

bool dn_bus_is_heard(const dn_bus *bus, const dn_type *type) {
    ptrdiff_t index = find_channel(bus, type);
    bool is_heard =
        index >= 0 && arrlenu(bus->channels[index].subscribers) > bus->channels[index].ended_count;

    for (const dn_bus *child = bus->newest_child; child && !is_heard; child = child->older) {
        is_heard = dn_bus_is_heard(child, type);
    }

    return is_heard;
}

void dn_bus_flush(dn_bus *bus) {
    if (DN_REFUSED_NULL(bus) ||
        DN_REFUSED(bus->depth > 0, "the bus is already delivering an event")) {
        return;
    }

    queue due = bus->waiting;
    bus->waiting = bus->flushing;
    bus->flushing = due;

    while (bus->flushed < arrlenu(due.events)) {
        deliver(bus, event_at(&due, bus->flushed++));
    }

    bus->flushed = 0;
    arrclear(bus->flushing.events);
    arrclear(bus->flushing.payloads);

    /* Going back to the larger queue means that only one of the two has to grow. */
    if (arrlenu(bus->waiting.events) == 0) {
        bus->flushing = bus->waiting;
        bus->waiting = due;
    }
}
