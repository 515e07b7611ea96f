/* A running tween or sequence, as plain data. It knows nothing of entities or widgets: whoever
 * keeps it advances it, and says where its fields are. */
#ifndef DUNLIN_CORE_TWEEN_H
#define DUNLIN_CORE_TWEEN_H

#include "dunlin/tween_desc.h"

/* A dn_tween_desc, with IDs for its names. */
typedef struct dn_tween_step {
    dn_id type;
    dn_id field; /* zero in a step that only waits */
    dn_id event;
    double from[4];
    double to[4];
    double seconds;
    double delay;
    dn_easing easing;
    int32_t repeat;
    bool yoyo;
    bool has_from;
    bool has_to;
    bool relative; /* `to` is added to `from` */
} dn_tween_step;
DN_TYPE_DECLARE(dn_tween_step);

typedef struct dn_tween {
    double time;       /* seconds since the current step was reached */
    double initial[4]; /* what the field held when the step's delay ended */
    bool moving;       /* the delay has ended */
    int32_t current;   /* equals `count` once the tween is over */
    int32_t count;
    int32_t repeat; /* of the whole sequence, still to come */
    dn_tween_step steps[DN_TWEEN_STEP_LIMIT];
} dn_tween;
DN_TYPE_DECLARE(dn_tween);

typedef struct dn_tween_host {
    /* The struct that has every step's field. */
    const dn_type *type;
    void *value;

    /* Instead of those: describes a step's field and returns its address. NULL ends the tween. */
    void *(*locate)(const dn_tween_step *step, dn_field *field, void *user);

    /* Optional. Hears of each step with an event as it ends, and must leave the tween alone. */
    void (*signal)(dn_id event, void *user);

    /* Optional. Hears that the field which was just written has skipped `gap` on its way there. */
    void (*jumped)(const dn_tween_step *step, double gap, void *user);
    void *user;
} dn_tween_host;

/* Makes a sequence that plays `repeat` more times after the first. Steps that name no type take
 * `default_type`, which may be NULL. Fails, saying why, if a step cannot work. */
bool dn_tween_init(dn_tween *tween, const dn_tween_desc *steps, int count, int repeat,
                   const dn_type *default_type);

/* Moves time on and writes the fields. Time left over from one step goes to the next; whatever a
 * thousand steps do not use waits for the next call. Returns false once the tween is over. */
bool dn_tween_advance(dn_tween *tween, float dt, const dn_tween_host *host);

/* The kind of value that moves a field, or zero if none does. */
dn_field_kind dn_tween_kind_for(const dn_field *field);

#endif
