#include "dunlin/math.h"

#include "core/float_bits.h"
#include "dunlin/interop/cglm.h"

#include <cglm/struct.h>
#include <math.h>

float dn_round(float x) {
    return (float)dn_round_double(x);
}

float dn_vec2_length(dn_vec2 v) {
    return glms_vec2_norm(dn_vec2_to_cglm(v));
}

float dn_vec2_distance(dn_vec2 a, dn_vec2 b) {
    return dn_vec2_length(dn_vec2_sub(b, a));
}

dn_vec2 dn_vec2_normalize(dn_vec2 v) {
    float length = dn_vec2_length(v);
    return length == 0 ? (dn_vec2){0, 0} : dn_vec2_scale(v, 1 / length);
}

dn_vec2 dn_vec2_rotate(dn_vec2 v, float angle) {
    dn_vec2 turn = dn_vec2_from_angle(angle);
    return (dn_vec2){turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y};
}

float dn_vec2_angle(dn_vec2 v) {
    /* Adding zero turns -0, which would point left, into +0. */
    return dn_atan2(v.y, v.x + 0.0f);
}

float dn_angle_between(float from, float to) {
    return remainderf(to - from, 2 * DN_PI);
}

dn_rect dn_rect_intersect(dn_rect a, dn_rect b) {
    float left = glm_max(a.x, b.x);
    float top = glm_max(a.y, b.y);
    float right = glm_min(a.x + a.w, b.x + b.w);
    float bottom = glm_min(a.y + a.h, b.y + b.h);

    return (dn_rect){left, top, glm_max(right - left, 0), glm_max(bottom - top, 0)};
}

static uint8_t lerp_channel(uint8_t from, uint8_t to, float t) {
    /* Written so that a NaN counts as zero. */
    float share = t > 0 ? glm_min(t, 1) : 0;
    return (uint8_t)(dn_lerp(from, to, share) + 0.5f);
}

dn_color dn_color_fade(dn_color color, float opacity) {
    color.a = lerp_channel(0, color.a, opacity);
    return color;
}

dn_color dn_color_lerp(dn_color from, dn_color to, float t) {
    return (dn_color){lerp_channel(from.r, to.r, t), lerp_channel(from.g, to.g, t),
                      lerp_channel(from.b, to.b, t), lerp_channel(from.a, to.a, t)};
}

dn_affine dn_affine_from(dn_vec2 position, float rotation, dn_vec2 scale) {
    dn_vec2 turn = rotation == 0 ? (dn_vec2){1, 0} : dn_vec2_from_angle(rotation);

    return (dn_affine){
        .x_axis = {turn.x * scale.x, turn.y * scale.x},
        .y_axis = {-turn.y * scale.y, turn.x * scale.y},
        .origin = position,
    };
}

static dn_vec2 apply_to_direction(dn_affine transform, dn_vec2 direction) {
    return dn_vec2_add(dn_vec2_scale(transform.x_axis, direction.x),
                       dn_vec2_scale(transform.y_axis, direction.y));
}

dn_affine dn_affine_multiply(dn_affine outer, dn_affine inner) {
    return (dn_affine){
        .x_axis = apply_to_direction(outer, inner.x_axis),
        .y_axis = apply_to_direction(outer, inner.y_axis),
        .origin = dn_affine_apply(outer, inner.origin),
    };
}

bool dn_affine_invert(dn_affine transform, dn_affine *inverse) {
    mat3s matrix = dn_affine_to_cglm(transform);

    if (!isfinite(1 / glms_mat3_det(matrix))) {
        return false;
    }

    *inverse = dn_affine_from_cglm(glms_mat3_inv(matrix));
    return true;
}
