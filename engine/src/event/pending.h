/* The events that wait for a bus's next flush, and whether anything waits for an event. */
#ifndef DUNLIN_EVENT_PENDING_H
#define DUNLIN_EVENT_PENDING_H

#include "dunlin/event.h"

/* In the order posted. Past the last, the type is NULL. Good until the next post or flush. */
dn_value dn_bus_pending(const dn_bus *bus, size_t index);

/* The same, but first come those that a flush which is under way has yet to reach. */
dn_value dn_bus_unheard(const dn_bus *bus, size_t index);

void dn_bus_drop_pending(dn_bus *bus);

/* Whether the bus, or one below it, has a listener for the type. */
bool dn_bus_is_heard(const dn_bus *bus, const dn_type *type);

#endif
