/* The system that runs the tweens of entities. */
#ifndef DUNLIN_TWEEN_SYSTEM_H
#define DUNLIN_TWEEN_SYSTEM_H

#include "core/id_map.h"
#include "core/tween.h"
#include "tween/timer_queue.h"

/* The component of a tween's own entity. */
typedef struct dn_entity_tween {
    uint64_t number;
    dn_entity target;
    bool was_deferred; /* it waited for its number; see dn_tween_cancel_all */
    bool was_outdone;  /* in the last step, a newer tween wrote over its part of a pose */
    dn_tween tween;
} dn_entity_tween;
DN_TYPE_DECLARE(dn_entity_tween);

typedef struct dn_tweening {
    dn_timer_queue queue;
    dn_id_map by_name;              /* the fields below, by the IDs of their type and path */
    struct dn_known_field **fields; /* an array of core/array.h */
    struct dn_pose_write *writes;   /* likewise, of this step */
} dn_tweening;

/* `tweening` must be all zero, and stay where it is for as long as the registry lives. */
void dn_tweening_install(dn_tweening *tweening, dn_registry *world);
void dn_tweening_free(dn_tweening *tweening);

#endif
