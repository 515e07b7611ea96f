/* Lights, shadows and bloom, as components. A scene is lit while it has an ambient light:
 *
 *     DN_SPAWN(world, DN_VALUE(dn_ambient_light, {dn_rgb(0x303858)}));
 *     DN_SET(world, torch, dn_light, dn_point_light(dn_rgb(0xffc070), 240));
 *
 * They change only the picture. Nothing in play reads them. */
#ifndef DUNLIN_LIGHT_H
#define DUNLIN_LIGHT_H

#include "dunlin/type.h"

DN_BEGIN_API

/* The light that is everywhere. White shows things as they were drawn, and several add up. A scene
 * without one ignores its dn_lights, so the same prefabs serve by day and by night. */
typedef struct dn_ambient_light {
    dn_color color;
} dn_ambient_light;
DN_TYPE_DECLARE(dn_ambient_light);

/* A light that moves, turns and scales with its entity. Start from one of the two calls below. */
typedef struct dn_light {
    dn_color color;  /* its alpha dims it */
    float intensity; /* at the centre, up to 8; 1 shows things as they were drawn, and 0 is off */
    float radius;    /* at which it has faded to nothing */
    dn_vec2 offset;  /* in the entity's own scaled and rotated space */

    float spread;    /* the angle of its cone; a whole turn makes it a point light */
    float direction; /* of the cone's middle, clockwise from the entity's x */
    float feather;   /* the share of the cone that fades towards its sides; by default 0.5 */

    uint32_t shadows; /* the collision layers that block it; by default none */
    float softness;   /* the size of its source, which blurs shadows; by default 8 */
    float height;     /* above normal maps: lower shows more relief; by default 100 */
} dn_light;
DN_TYPE_DECLARE(dn_light);

dn_light dn_point_light(dn_color color, float radius);
dn_light dn_cone_light(dn_color color, float radius, float spread);

/* Layers that keep their own colours, such as a sky, sparks or captions. Both ends count. Each
 * further range takes an entity of its own. */
typedef struct dn_unlit_layers {
    int first, last;
} dn_unlit_layers;
DN_TYPE_DECLARE(dn_unlit_layers);

/* A normal map gives a texture relief for lights to show, wherever the scene draws it: in sprites,
 * tiles, particles or draw calls. Only the gl back end uses it. */
typedef struct dn_normal_map {
    dn_id normals; /* laid out as the texture is, at any size; red is right and green is up */
    dn_id texture; /* by default that of the entity's sprite */
} dn_normal_map;
DN_TYPE_DECLARE(dn_normal_map);

/* Makes what is bright glow, with or without lights. A scene needs only one. Start from
 * dn_bloom_of. */
typedef struct dn_bloom {
    float intensity; /* up to 8; 0 is off */
    float threshold; /* the level of a channel, from 0 to 1, above which it glows; by default 0.7 */
    float radius;    /* about how far, in screen pixels; by default 32 */
    int last_layer;  /* layers above it stay crisp; by default there are none */
} dn_bloom;
DN_TYPE_DECLARE(dn_bloom);

dn_bloom dn_bloom_of(float intensity);

DN_END_API

#endif
