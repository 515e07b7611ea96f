#include "render/contour.h"

#include "core/min_max.h"

static const float miter_limit = 4;

static dn_vec2 outward_normal(dn_vec2 from, dn_vec2 to) {
    return dn_vec2_normalize((dn_vec2){to.y - from.y, from.x - to.x});
}

void dn_contour_offset(const dn_vec2 *points, int count, float offset, dn_vec2 *contour) {
    dn_vec2 before = outward_normal(points[count - 1], points[0]);

    for (int i = 0; i < count; i++) {
        dn_vec2 after = outward_normal(points[i], points[(i + 1) % count]);
        dn_vec2 middle = dn_vec2_lerp(before, after, 0.5f);
        float shortness = dn_max(dn_vec2_dot(middle, middle), 1 / (miter_limit * miter_limit));

        contour[i] = dn_vec2_add(points[i], dn_vec2_scale(middle, offset / shortness));
        before = after;
    }
}
