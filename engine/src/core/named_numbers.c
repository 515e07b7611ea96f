#include "core/named_numbers.h"

#include "dunlin/log.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

static const dn_named_number *find_outside(const dn_named_number *numbers, double least,
                                           double most) {
    for (; numbers && numbers->name; numbers++) {
        if (!(numbers->value >= least && numbers->value <= most)) {
            return numbers;
        }
    }

    return NULL;
}

/* Each C library spells NaN in its own way. */
static bool fail_on(const dn_named_number *number, const char *rule) {
    return isnan(number->value)
               ? dn_fail("`%s` is NaN; it must be %s", number->name, rule)
               : dn_fail("`%s` is %g; it must be %s", number->name, number->value, rule);
}

bool dn_check_finite(const dn_named_number *numbers) {
    const dn_named_number *bad = find_outside(numbers, -DBL_MAX, DBL_MAX);
    return !bad || fail_on(bad, "finite");
}

bool dn_check_durations(const dn_named_number *numbers) {
    const dn_named_number *bad = find_outside(numbers, 0, DBL_MAX);
    return !bad || fail_on(bad, "finite and not negative");
}

bool dn_check_between(const dn_named_number *numbers, double least, double most) {
    const dn_named_number *bad = find_outside(numbers, least, most);
    if (!bad) {
        return true;
    }

    char rule[64];
    snprintf(rule, sizeof rule, "from %.15g to %.15g", least, most);
    return fail_on(bad, rule);
}
