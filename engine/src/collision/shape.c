/* Rays against bodies: the slab test for a box, and the chord for a circle (Ericson, "Real-Time
 * Collision Detection", section 5.3). */
#include "collision/shape.h"

#include <math.h>

static bool crosses_circle(const dn_ray *ray, const dn_body *body, dn_span *span, dn_vec2 *normal) {
    double dx = body->center.x - ray->x;
    double dy = body->center.y - ray->y;
    double ahead = dx * ray->along_x + dy * ray->along_y;
    double aside = dy * ray->along_x - dx * ray->along_y;
    double radius = body->half.x;

    if (fabs(aside) >= radius) {
        return false;
    }

    double half_chord = sqrt(radius * radius - aside * aside);

    *span = (dn_span){ahead - half_chord, ahead + half_chord};
    normal->x = (float)((aside * ray->along_y - half_chord * ray->along_x) / radius);
    normal->y = (float)((-aside * ray->along_x - half_chord * ray->along_y) / radius);
    return true;
}

static bool crosses_box(const dn_ray *ray, const dn_body *body, dn_span *span, dn_vec2 *normal) {
    dn_span x = dn_span_between(body->center.x - ray->x, body->half.x, ray->along_x);
    dn_span y = dn_span_between(body->center.y - ray->y, body->half.y, ray->along_y);
    bool across = x.enter >= y.enter;

    *span = (dn_span){across ? x.enter : y.enter, x.leave < y.leave ? x.leave : y.leave};
    *normal =
        across ? (dn_vec2){-dn_sign_of(ray->along_x), 0} : (dn_vec2){0, -dn_sign_of(ray->along_y)};

    /* Each side is compared with the other axis, so that a box of no thickness still blocks. */
    return x.enter < y.leave && y.enter < x.leave;
}

bool dn_ray_crosses(const dn_ray *ray, const dn_body *body, dn_span *span, dn_vec2 *normal) {
    return body->round ? crosses_circle(ray, body, span, normal)
                       : crosses_box(ray, body, span, normal);
}

bool dn_ray_enters(const dn_ray *ray, const dn_body *body, dn_gap *entry) {
    dn_span span;

    if (dn_shape_gap((dn_shape){.x = ray->x, .y = ray->y}, dn_shape_of(body)).distance < 0) {
        *entry = (dn_gap){0};
        return true;
    }

    if (!dn_ray_crosses(ray, body, &span, &entry->normal)) {
        return false;
    }

    /* Rounding may put the outline of a circle just behind a ray that starts on it. */
    bool ahead = body->round ? span.enter + span.leave > 0 : span.enter >= 0;

    entry->distance = span.enter > 0 ? span.enter : 0;
    return ahead && entry->distance <= ray->length;
}
