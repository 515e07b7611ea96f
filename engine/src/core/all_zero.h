/* Whether a value is what C leaves in a field that is left out. A rectangle that a game has cropped
 * to nothing is not: it keeps a side or a place. */
#ifndef DUNLIN_CORE_ALL_ZERO_H
#define DUNLIN_CORE_ALL_ZERO_H

#include "dunlin/math.h"

static inline bool dn_rect_is_zero(dn_rect rect) {
    return rect.x == 0 && rect.y == 0 && rect.w == 0 && rect.h == 0;
}

static inline bool dn_color_is_zero(dn_color color) {
    return (color.r | color.g | color.b | color.a) == 0;
}

#endif
