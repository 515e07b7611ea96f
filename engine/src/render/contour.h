/* Growing and shrinking a closed ring of points. */
#ifndef DUNLIN_RENDER_CONTOUR_H
#define DUNLIN_RENDER_CONTOUR_H

#include "dunlin/math.h"

/* Writes the contour that lies `offset` outside a clockwise ring in which no point is repeated. Its
 * joins are mitred, and reach at most four times the offset. */
void dn_contour_offset(const dn_vec2 *points, int count, float offset, dn_vec2 *contour);

#endif
