/* Turning a curve into points that straight lines can join. */
#ifndef DUNLIN_RENDER_CURVE_H
#define DUNLIN_RENDER_CURVE_H

#include "dunlin/draw.h"

typedef struct dn_curve_desc {
    dn_curve kind;
    const dn_vec2 *points;
    int count;
    bool closed;
} dn_curve_desc;

/* Fails on an unknown kind, and on points that do not make whole pieces. */
bool dn_curve_check(const dn_curve_desc *curve);

/* Replaces the items of `line`, an stb_ds array, with points that stay within `tolerance`. */
void dn_curve_flatten(const dn_curve_desc *curve, float tolerance, dn_vec2 **line);

#endif
