/* A camera shows part of a world in part of the screen. It is plain data: write to its fields.
 * Each scene has one, and an entity with a dn_camera component is a further view, for a split
 * screen or a minimap. */
#ifndef DUNLIN_CAMERA_H
#define DUNLIN_CAMERA_H

#include "dunlin/random.h"

DN_BEGIN_API

enum {
    DN_LAYER_MIN = -128,
    DN_LAYER_MAX = 127,
    DN_CAMERA_RULE_LIMIT = 16,
};

/* How the logical screen meets a window of another size. */
typedef enum dn_scaling {
    DN_SCALING_LETTERBOX = 0, /* as large as fits, with bars */
    DN_SCALING_INTEGER = 1,   /* the largest whole multiple that fits, with bars */
    DN_SCALING_WINDOW = 2,    /* the logical size follows the window's */
} dn_scaling;

/* How a camera shows one layer. */
typedef struct dn_camera_rule {
    int layer;
    dn_vec2 parallax; /* 1 moves with the world, and 0 stays on the screen */
    bool y_sort;      /* order by y plus depth, not by depth alone */
    bool hidden;
} dn_camera_rule;
DN_TYPE_DECLARE(dn_camera_rule);

typedef struct dn_camera_pose_ {
    dn_vec2 position;
    float zoom, rotation;
    dn_vec2 shake;
} dn_camera_pose_;
DN_TYPE_DECLARE(dn_camera_pose_);

typedef struct dn_camera {
    dn_vec2 position;    /* the world point at the middle of the viewport */
    float zoom;          /* screen pixels to a world pixel */
    float rotation;      /* turning the camera clockwise turns the picture the other way */
    dn_rect viewport;    /* in screen pixels */
    dn_color background; /* fills the viewport first; transparent by default */
    bool pixel_exact;    /* rounds the zoom, and keeps images on whole world pixels */
    int order;           /* of a component: higher views are drawn later */

    dn_entity follow;      /* an entity to keep in the middle */
    dn_vec2 follow_offset; /* added to its position */
    dn_vec2 dead_zone;     /* the size of a box in which it moves freely, in world pixels */
    float smoothing;       /* seconds to close half the distance; zero keeps up exactly */
    dn_rect bounds;        /* the view stays inside, unless this is all zero */

    int rule_count; /* dn_camera_rule_for adds to these */
    dn_camera_rule rules[DN_CAMERA_RULE_LIMIT];

    /* Zero, or a texture made with `.target = true` to draw into in place of the screen. The
     * viewport is then in that texture's pixels. */
    dn_id texture;

    float shake_strength_, shake_duration_, shake_left_;
    dn_random shake_random_;
    dn_camera_pose_ previous_, settled_;
    dn_vec2 gap_, lead_;
    dn_vec2 target_, offset_; /* where it last saw its target, and the offset that it then had */
    dn_entity followed_;
    bool cut_; /* it has jumped in this step */

    bool keeps_zeros; /* `bounds` with a side of zero are meant; see dunlin/registry.h */
} dn_camera;
DN_TYPE_DECLARE(dn_camera);

/* A camera for part of the screen, with the world's origin at the top left of that part. */
dn_camera dn_camera_of(dn_rect viewport);

/* Moves at once: no frame shows the way there, nor the way to a zoom or rotation that is set in the
 * same step. Refuses a position that is not finite. */
void dn_camera_jump(dn_camera *camera, dn_vec2 position);

/* Sets the zoom, which must be above zero, and moves so that a point of the world stays where it is
 * on the screen: the one under the pointer, for instance. */
void dn_camera_zoom_at(dn_camera *camera, dn_vec2 point, float zoom);

/* Shakes by up to `strength` screen pixels, dying away over `seconds`, unless a stronger shake is
 * under way. It changes only the picture, never the position or the conversions below. Refuses a
 * number that is negative or not finite. */
void dn_camera_shake(dn_camera *camera, float strength, float seconds);

/* A layer's rule, added if it has none: `dn_camera_rule_for(camera, 1)->y_sort = true;`. If it is
 * refused, the result is a spare rule that has no effect, never NULL. */
dn_camera_rule *dn_camera_rule_for(dn_camera *camera, int layer);

/* Between logical screen pixels and the world. Like the picture, they keep to the bounds. */
dn_vec2 dn_camera_to_world(const dn_camera *camera, dn_vec2 screen);
dn_vec2 dn_camera_to_screen(const dn_camera *camera, dn_vec2 world);

/* The smallest rectangle of the world that holds all that the camera shows. */
dn_rect dn_camera_view(const dn_camera *camera);

DN_END_API

#endif
