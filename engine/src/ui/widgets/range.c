#include "ui/widgets/range.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    SIGNIFICANT_DIGITS = 6,
    MOST_DECIMALS = 15
};

dn_range dn_range_of(const dn_node_desc *desc) {
    return (dn_range){desc->min, DN_VALUE_OR(desc->max, desc->min == 0 ? 1.0f : 0.0f), desc->step};
}

/* How many decimals a float can be trusted to at the far end of the range. */
static int decimals_of(const dn_range *range) {
    float largest = fmaxf(fabsf(range->min), fabsf(range->max));
    float decimals = SIGNIFICANT_DIGITS - 1 - floorf(log10f(largest));

    return (int)dn_clamp(decimals, 0, MOST_DECIMALS);
}

float dn_range_fit(const dn_range *range, float value) {
    if (range->step > 0 && value < range->max) {
        double steps = round(((double)value - range->min) / range->step);
        double unit = pow(10, decimals_of(range));
        value = (float)(round((range->min + steps * range->step) * unit) / unit);
    }

    return dn_clamp(value, range->min, range->max);
}

float dn_range_fraction(const dn_range *range, float value) {
    return range->max > range->min ? (value - range->min) / (range->max - range->min) : 0;
}

void dn_range_format(const dn_range *range, float value, char text[DN_RANGE_TEXT_SIZE]) {
    int decimals = decimals_of(range);
    int64_t digits = llround(fabs((double)value) * pow(10, decimals));

    while (decimals > 0 && digits % 10 == 0) {
        digits /= 10;
        decimals--;
    }

    int64_t unit = llround(pow(10, decimals));
    const char *sign = value < 0 && digits > 0 ? "-" : "";

    if (decimals == 0) {
        snprintf(text, DN_RANGE_TEXT_SIZE, "%s%" PRId64, sign, digits);
    } else {
        snprintf(text, DN_RANGE_TEXT_SIZE, "%s%" PRId64 ".%0*" PRId64, sign, digits / unit,
                 decimals, digits % unit);
    }
}
