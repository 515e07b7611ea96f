/* Tweens on the fields of an entity's components. dunlin/tween_desc.h has what describes them.
 *
 *     DN_TWEEN(world, door, dn_transform, .field = "position.y", .by = dn_tween_number(-64),
 *              .seconds = 0.4f, .easing = DN_EASE_QUAD_OUT, .event = "opened");
 *
 * A tween is an entity of its own, so its handle can be kept in a component. It ends, without an
 * event, if its target or the component goes. Where two move one field, the newer wins.
 *
 * These calls are safe anywhere. Where structural calls are refused they are deferred, and
 * elsewhere they are structural. */
#ifndef DUNLIN_TWEEN_H
#define DUNLIN_TWEEN_H

#include "dunlin/registry.h"
#include "dunlin/tween_desc.h"

DN_BEGIN_API

/* Posted when a tween, or a step of a sequence, that names an event comes to its end. */
typedef struct dn_tween_finished {
    dn_entity entity; /* the target; it may be gone by the time this is heard */
    dn_entity tween;
    dn_id event;
} dn_tween_finished;
DN_TYPE_DECLARE(dn_tween_finished);

/* Returns the tween, or null if it is refused or the entity is gone. */
#define DN_TWEEN(world, entity, T, ...) \
    dn_tween_start(world, entity, DN_ADDRESS(dn_tween_desc, {.type = DN_TYPE(T), __VA_ARGS__}))
dn_entity dn_tween_start(dn_registry *world, dn_entity entity, const dn_tween_desc *desc);

/* Runs up to DN_TWEEN_STEP_LIMIT tweens one after another, and then all of them `repeat` more
 * times. */
dn_entity dn_tween_sequence(dn_registry *world, dn_entity entity, const dn_tween_desc *steps,
                            int count, int repeat);

/* Stops a tween where it is, without its event. Returns false if it has already ended. */
bool dn_tween_cancel(dn_registry *world, dn_entity tween);

/* Stops all the tweens that have been started on an entity, and none that is started later. */
void dn_tween_cancel_all(dn_registry *world, dn_entity entity);

DN_END_API

#endif
