/* The values that a slider or a progress bar can hold. */
#ifndef DUNLIN_UI_WIDGETS_RANGE_H
#define DUNLIN_UI_WIDGETS_RANGE_H

#include "dunlin/ui.h"

enum {
    DN_RANGE_TEXT_SIZE = 48
};

typedef struct dn_range {
    float min, max;
    float step; /* zero is none */
} dn_range;

dn_range dn_range_of(const dn_node_desc *desc);

/* The nearest value that the range holds. The maximum counts, even if it is not on a step. */
float dn_range_fit(const dn_range *range, float value);

/* How far through the range a value is, from 0 to 1. */
float dn_range_fraction(const dn_range *range, float value);

/* A plain decimal with a point, whatever the locale, and no digits that are only rounding. */
void dn_range_format(const dn_range *range, float value, char text[DN_RANGE_TEXT_SIZE]);

#endif
