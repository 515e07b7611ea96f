/* Pictures to draw, each with a function that says what colour every point of it should be. They
 * use only the public API and the C library, so the same checks run in a unit test or a browser. */
#ifndef TESTS_UNIT_RENDER_PICTURES_H
#define TESTS_UNIT_RENDER_PICTURES_H

#include <dunlin/dunlin.h>

enum {
    PICTURE_WIDTH = 96,
    PICTURE_HEIGHT = 64,
};

/* From 0 to 255. A picture is drawn over opaque black. */
typedef struct shade {
    double r, g, b;
} shade;

typedef struct picture {
    const char *name; /* NULL ends a list */
    void (*draw)(dn_canvas *canvas, dn_assets *assets, int variant);
    shade (*expect)(double x, double y, int variant);
    int variants;

    /* How far a pixel at an edge may be from the mean of its points. Smoothing is a straight ramp,
     * so it differs a little from that, and most at corners. */
    int edge_slack;
    int slack; /* more than rounding, for any pixel */
} picture;

/* One that a camera shows, whose view is that of the picture. `draw` is its scene's hook. */
typedef struct scene_picture {
    picture picture;
    void (*spawn)(dn_registry *world, dn_assets *assets, int variant);
} scene_picture;

extern const picture stroke_pictures[], shape_pictures[], mask_pictures[], texture_pictures[];

/* These need a back end that runs shaders. */
extern const picture shader_pictures[];
extern const scene_picture scene_pictures[];

/* Returns NULL if the pixels are right, or else what is wrong, until the next call. */
const char *picture_fault(const picture *wanted, int variant, const dn_color *pixels);

static inline shade shade_of(dn_color color) {
    return (shade){color.r * color.a / 255.0, color.g * color.a / 255.0, color.b * color.a / 255.0};
}

static inline shade shade_mix(shade from, shade to, double share) {
    return (shade){from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                   from.b + (to.b - from.b) * share};
}

static inline shade shade_where(bool inside, dn_color color) {
    return inside ? shade_of(color) : (shade){0, 0, 0};
}

#endif
