#include "dunlin/math.h"

#include <cglm/ease.h>

const char *const dn_easing_names[] = {
    "linear",        "sine_in",    "sine_out",    "sine_in_out",    "quad_in",   "quad_out",
    "quad_in_out",   "cubic_in",   "cubic_out",   "cubic_in_out",   "quart_in",  "quart_out",
    "quart_in_out",  "quint_in",   "quint_out",   "quint_in_out",   "expo_in",   "expo_out",
    "expo_in_out",   "circ_in",    "circ_out",    "circ_in_out",    "back_in",   "back_out",
    "back_in_out",   "elastic_in", "elastic_out", "elastic_in_out", "bounce_in", "bounce_out",
    "bounce_in_out", NULL,
};

/* cglm's versions of these curves call the C library, whose results differ between platforms. */

static float sine_in(float t) {
    return 1 - dn_cos(t * (DN_PI / 2));
}

static float sine_out(float t) {
    return dn_sin(t * (DN_PI / 2));
}

static float sine_in_out(float t) {
    return (1 - dn_cos(t * DN_PI)) / 2;
}

static float expo_in(float t) {
    return dn_exp2(10 * (t - 1));
}

static float expo_out(float t) {
    return 1 - expo_in(1 - t);
}

static float expo_in_out(float t) {
    return t < 0.5f ? expo_in(2 * t) / 2 : (1 + expo_out(2 * t - 1)) / 2;
}

static float elastic_in(float t) {
    return dn_sin(6.5f * DN_PI * t) * expo_in(t);
}

static float elastic_out(float t) {
    return 1 - elastic_in(1 - t);
}

static float elastic_in_out(float t) {
    return t < 0.5f ? elastic_in(2 * t) / 2 : (1 + elastic_out(2 * t - 1)) / 2;
}

/* In the order of dn_easing. */
// clang-format off
static float (*const curves[])(float) = {
    glm_ease_linear,
    sine_in,            sine_out,            sine_in_out,
    glm_ease_quad_in,   glm_ease_quad_out,   glm_ease_quad_inout,
    glm_ease_cubic_in,  glm_ease_cubic_out,  glm_ease_cubic_inout,
    glm_ease_quart_in,  glm_ease_quart_out,  glm_ease_quart_inout,
    glm_ease_quint_in,  glm_ease_quint_out,  glm_ease_quint_inout,
    expo_in,            expo_out,            expo_in_out,
    glm_ease_circ_in,   glm_ease_circ_out,   glm_ease_circ_inout,
    glm_ease_back_in,   glm_ease_back_out,   glm_ease_back_inout,
    elastic_in,         elastic_out,         elastic_in_out,
    glm_ease_bounce_in, glm_ease_bounce_out, glm_ease_bounce_inout,
};
// clang-format on

float dn_ease(dn_easing easing, float t) {
    if (!(t > 0)) {
        return 0;
    }

    if (t >= 1) {
        return 1;
    }

    return (size_t)easing < DN_COUNT_OF(curves) ? curves[easing](t) : t;
}
