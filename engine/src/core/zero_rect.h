/* Where a rectangle has a default, only one that is all zero stands for it. One that a game has
 * cropped to nothing keeps a side or a place. */
#ifndef DUNLIN_CORE_ZERO_RECT_H
#define DUNLIN_CORE_ZERO_RECT_H

#include "dunlin/math.h"

static inline bool dn_rect_is_zero(dn_rect rect) {
    return rect.x == 0 && rect.y == 0 && rect.w == 0 && rect.h == 0;
}

#endif
