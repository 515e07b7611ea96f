/* Checks descriptions of tweens and turns them into plain data. */
#include "core/tween.h"

#include "core/field.h"
#include "core/named_numbers.h"
#include "core/seconds.h"
#include "dunlin/log.h"

#include <string.h>

DN_TYPE_DEFINE(dn_tween_step,
               DN_FIELDS(DN_ID_FIELD(dn_tween_step, type), DN_ID_FIELD(dn_tween_step, field),
                         DN_ID_FIELD(dn_tween_step, event), DN_ARRAY_FIELD(dn_tween_step, from),
                         DN_ARRAY_FIELD(dn_tween_step, to), DN_FIELD(dn_tween_step, seconds),
                         DN_FIELD(dn_tween_step, delay),
                         DN_ENUM_FIELD(dn_tween_step, easing, dn_easing_names),
                         DN_FIELD(dn_tween_step, repeat, .min = DN_FOREVER, .max = INT32_MAX),
                         DN_FIELD(dn_tween_step, yoyo), DN_FIELD(dn_tween_step, has_from),
                         DN_FIELD(dn_tween_step, has_to), DN_FIELD(dn_tween_step, relative)));

DN_TYPE_DEFINE(dn_tween, DN_FIELDS(DN_FIELD(dn_tween, time), DN_ARRAY_FIELD(dn_tween, initial),
                                   DN_FIELD(dn_tween, moving),
                                   DN_FIELD(dn_tween, current, .max = DN_TWEEN_STEP_LIMIT),
                                   DN_FIELD(dn_tween, count, .max = DN_TWEEN_STEP_LIMIT),
                                   DN_FIELD(dn_tween, repeat, .min = DN_FOREVER, .max = INT32_MAX),
                                   DN_STRUCT_FIELD(dn_tween, steps, dn_tween_step)));

dn_field_kind dn_tween_kind_for(const dn_field *field) {
    if (field->count > 0 || !dn_kind_of(field)->tween_maker) {
        return 0;
    }

    return dn_form_of(field) == DN_FORM_NUMBER ? DN_KIND_FLOAT : field->kind;
}

static bool check_value(const char *name, const dn_tween_value *value, dn_field_kind kind) {
    for (size_t i = 0; i < DN_COUNT_OF(value->parts); i++) {
        if (!isfinite(value->parts[i])) {
            return dn_fail("`%s` is not finite", name);
        }
    }

    bool is_absent = value->kind == 0 && value->parts[0] == 0;
    if (!is_absent && value->kind != kind) {
        return dn_fail("`%s` must be made by %s", name, dn_kinds[kind].tween_maker);
    }

    return true;
}

static bool check_values(const dn_tween_desc *desc, dn_field_kind kind) {
    if (kind == 0) {
        return dn_fail("only a number, vector, rectangle or colour can be tweened");
    }

    if (!check_value("from", &desc->from, kind) || !check_value("to", &desc->to, kind) ||
        !check_value("by", &desc->by, kind)) {
        return false;
    }

    if (desc->to.kind && desc->by.kind) {
        return dn_fail("give `to` or `by`, not both");
    }

    return desc->from.kind || desc->to.kind || desc->by.kind ||
           dn_fail("give `to`, `by` or `from`");
}

static bool check_field(const dn_tween_desc *desc, const dn_type *type) {
    if (!desc->field) {
        bool has_value = desc->from.kind || desc->to.kind || desc->by.kind;
        return !has_value || dn_fail("there is a value but no `field`");
    }

    if (!type) {
        return dn_fail("the field \"%s\" needs a `type`", desc->field);
    }

    dn_field field;
    if (!dn_type_find_field(type, desc->field, &field)) {
        return false;
    }

    return check_values(desc, dn_tween_kind_for(&field)) ||
           dn_fail_in("%s.%s", type->name, desc->field);
}

static bool check_repeat(int repeat, double seconds) {
    if (repeat < DN_FOREVER) {
        return dn_fail("`repeat` is %d; it must be DN_FOREVER, zero or more", repeat);
    }

    return repeat != DN_FOREVER || seconds > 0 || dn_fail("what repeats forever must take time");
}

static bool check_timing(const dn_tween_desc *desc) {
    if (!dn_check_durations(DN_NUMBERS({"seconds", desc->seconds}, {"delay", desc->delay}))) {
        return false;
    }

    if ((unsigned)desc->easing > DN_EASE_BOUNCE_IN_OUT) {
        return dn_fail("%d is not an easing", (int)desc->easing);
    }

    return check_repeat(desc->repeat, desc->seconds);
}

static dn_tween_step step_from(const dn_tween_desc *desc, const dn_type *type) {
    dn_tween_step step = {
        .type = desc->field ? dn_id_of(type->name) : 0,
        .field = dn_id_of(desc->field),
        .event = dn_id_of(desc->event),
        .seconds = dn_exact_seconds(desc->seconds),
        .delay = dn_exact_seconds(desc->delay),
        .easing = desc->easing,
        .repeat = desc->repeat,
        .yoyo = desc->yoyo,
        .has_from = desc->from.kind != 0,
        .has_to = desc->to.kind != 0 || desc->by.kind != 0,
        .relative = desc->by.kind != 0,
    };

    memcpy(step.from, desc->from.parts, sizeof step.from);
    memcpy(step.to, step.relative ? desc->by.parts : desc->to.parts, sizeof step.to);
    return step;
}

bool dn_tween_init(dn_tween *tween, const dn_tween_desc *steps, int count, int repeat,
                   const dn_type *default_type) {
    if (!steps || count < 1 || count > DN_TWEEN_STEP_LIMIT) {
        return dn_fail("a tween needs 1 to %d steps", DN_TWEEN_STEP_LIMIT);
    }

    dn_tween made = {.count = count, .repeat = repeat};
    double seconds = 0;

    for (int i = 0; i < count; i++) {
        const dn_type *type = steps[i].type ? steps[i].type : default_type;

        if (!check_field(&steps[i], type) || !check_timing(&steps[i])) {
            return count > 1 ? dn_fail_in("step %d", i) : false;
        }

        made.steps[i] = step_from(&steps[i], type);
        seconds += made.steps[i].delay + made.steps[i].seconds;
    }

    if (!check_repeat(repeat, seconds)) {
        return false;
    }

    *tween = made;
    return true;
}
