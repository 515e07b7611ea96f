/* Turns each step's contacts into enter, stay and exit events. */
#ifndef DUNLIN_COLLISION_EVENTS_H
#define DUNLIN_COLLISION_EVENTS_H

#include "collision/space.h"

/* Arrays of core/array.h. All zero is empty. */
typedef struct dn_contact_log {
    dn_open_contact *open;             /* by index of `entity`, then of `other` */
    dn_event_contact *spare;           /* scratch */
    const dn_event_contact **entering; /* scratch */
    bool *has_entered;                 /* scratch */
    bool *continues;                   /* scratch */
} dn_contact_log;

/* Sorts `touches`, emits the events that lead from the log to them, and updates the log. */
void dn_contact_log_advance(dn_contact_log *log, dn_registry *world, dn_event_contact *touches);

void dn_contact_log_free(dn_contact_log *log);

#endif
