/* The system that runs the tweens of entities. */
#ifndef DUNLIN_TWEEN_SYSTEM_H
#define DUNLIN_TWEEN_SYSTEM_H

#include "core/module.h"
#include "core/tween.h"
#include "tween/timer_queue.h"

/* The component of a tween's own entity. */
typedef struct dn_entity_tween {
    uint64_t number;
    dn_entity target;
    bool was_deferred; /* it waited for its number; see dn_tween_cancel_all */
    bool was_outdone;  /* in the last step, a newer tween wrote over its field of a pose */
    dn_tween tween;
} dn_entity_tween;
DN_TYPE_DECLARE(dn_entity_tween);

extern const dn_module dn_tween_module;

#endif
