/* The system that counts timers down. */
#ifndef DUNLIN_TWEEN_TIMER_H
#define DUNLIN_TWEEN_TIMER_H

#include "tween/timer_queue.h"

/* `queue` must stay where it is for as long as the registry lives. */
void dn_timers_install(dn_timer_queue *queue, dn_registry *world);

/* The component of a timer's own entity. */
DN_TYPE_DECLARE(dn_timer);

#endif
