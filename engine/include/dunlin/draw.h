/* Drawing images and shapes. A canvas is given to draw hooks, and every call refuses it outside
 * them.
 *
 * Through a camera, positions are in the world, and draws are ordered by layer, then by depth or y,
 * then as they were made. On the screen and in a target, they are simply in the order made.
 * Whatever is out of view, or has a position that is not a number, is skipped. */
#ifndef DUNLIN_DRAW_H
#define DUNLIN_DRAW_H

#include "dunlin/optional.h"
#include "dunlin/shader.h"

DN_BEGIN_API

typedef struct dn_canvas dn_canvas;

typedef enum dn_blend {
    DN_BLEND_NORMAL = 0,
    DN_BLEND_ADD = 1,
    DN_BLEND_MULTIPLY = 2,
    DN_BLEND_SUBTRACT = 3,
} dn_blend;

/* "normal", "add", "multiply" and "subtract", for DN_ENUM_FIELD. */
extern const char *const dn_blend_names[];

/* Flips turn the picture over within its box. The diagonal one swaps x and y, and comes first. */
typedef enum dn_flip {
    DN_FLIP_X = 1,
    DN_FLIP_Y = 2,
    DN_FLIP_DIAGONAL = 4,
} dn_flip;

/* Start from dn_image_at, which sets the tint. */
typedef struct dn_image {
    dn_id texture;
    dn_vec2 position; /* of the pivot */
    dn_color tint;
    dn_optional_rect source; /* in texels; default: the whole texture */
    dn_optional_vec2 size;   /* default: the source's; negative mirrors about the pivot */
    dn_vec2 pivot;           /* (0, 0) is the top left and (1, 1) the bottom right */
    float rotation;          /* about the pivot */
    unsigned flip;           /* dn_flip bits */
    dn_color flash;          /* replaces the image's colours, as far as its alpha says */
} dn_image;

/* An image whose corners keep their size while its edges and middle stretch. */
typedef struct dn_nine_slice {
    dn_id texture;
    float left, top, right, bottom; /* the borders, in texels */
    dn_rect source;                 /* all zero is the whole texture */
    dn_optional_number scale;       /* of the borders; default 1 */
} dn_nine_slice;

/* A corner of a triangle. Its `uv` and its colour blend into those of the other two. */
typedef struct dn_vertex {
    dn_vec2 position;
    dn_vec2 uv;     /* in the texture, from (0, 0) at the top left to (1, 1) */
    dn_color color; /* multiplies the texture, as a tint does */
} dn_vertex;

typedef struct dn_triangles {
    dn_id texture; /* default: none, so that only the colours show */
    const dn_vertex *vertices;
    int vertex_count;

    /* Optional: three indices into `vertices` for each triangle. Without them, each three vertices
     * in turn are one. */
    const int *indices;
    int index_count;
} dn_triangles;

typedef enum dn_join {
    DN_JOIN_MITER = 0, /* pointed, but bevelled if the point would pass twice the thickness */
    DN_JOIN_ROUND = 1,
    DN_JOIN_BEVEL = 2,
} dn_join;

typedef enum dn_cap {
    DN_CAP_BUTT = 0, /* it stops at the end point; the others go on by half the thickness */
    DN_CAP_ROUND = 1,
    DN_CAP_SQUARE = 2,
} dn_cap;

/* The corners, ends and dashes of a line. */
typedef struct dn_stroke {
    dn_join join;
    dn_cap cap;
    bool closed; /* it goes on from the last point to the first */

    /* The lengths of its dashes and gaps. Each dash has its own caps. With no gap it is solid. */
    float dash, gap;
} dn_stroke;

typedef enum dn_curve {
    DN_CURVE_CATMULL_ROM = 0, /* passes through every point */
    DN_CURVE_B_SPLINE = 1,    /* is smoother, and passes only through the ends */
    DN_CURVE_QUADRATIC = 2,   /* Bezier: a start, then a control point and an end for each piece */
    DN_CURVE_CUBIC = 3,       /* the same with two control points */
} dn_curve;

typedef struct dn_ribbon_point {
    dn_vec2 position;
    float width;
    dn_color color;
} dn_ribbon_point;

/* A line whose width and colour change along it, such as a trail. */
typedef struct dn_ribbon {
    const dn_ribbon_point *points;
    int count;
    dn_stroke stroke;
    dn_id texture;        /* optional; its left edge is at the first point */
    float texture_length; /* that one copy of the texture covers; default: the whole ribbon */
} dn_ribbon;

typedef enum dn_mask_side {
    DN_MASK_INSIDE = 0,
    DN_MASK_OUTSIDE = 1,
} dn_mask_side;

/* A whole texture at its natural size, untinted, with its top left at `position`. */
static inline dn_image dn_image_at(dn_id texture, dn_vec2 position) {
    return DN_LITERAL(dn_image){texture, position, DN_WHITE, DN_NONE(rect), DN_NONE(vec2),
                                {0, 0},  0,        0,        {0, 0, 0, 0}};
}

/* The size of the screen, or of the target, in its own pixels. */
dn_vec2 dn_canvas_size(const dn_canvas *canvas);

/* The part of the current layer that can be seen, for skipping work. */
dn_rect dn_canvas_view(const dn_canvas *canvas);

/* These apply to later draws, text included, until the hook or the target ends. Lower layers and
 * depths are behind. The material is copied, and NULL is none. */
void dn_draw_set_layer(dn_canvas *canvas, int layer, float depth);
void dn_draw_set_blend(dn_canvas *canvas, dn_blend blend);
void dn_draw_set_material(dn_canvas *canvas, const dn_material *material);

/* Gives a uniform to the shaders of later draws, unless their material sets it: `count` numbers,
 * which are copied. It suits arrays that are too long for a material. */
void dn_draw_set_uniform(dn_canvas *canvas, const char *name, const float *values, int count);

/* Hides what later draws put outside `area`, or outside any clip pushed before. A pop without a
 * push is refused. */
void dn_draw_push_clip(dn_canvas *canvas, dn_rect area);
void dn_draw_pop_clip(dn_canvas *canvas);

/* Later draws go through `transform`, and then through any that was pushed before. */
void dn_draw_push_transform(dn_canvas *canvas, dn_affine transform);
void dn_draw_pop_transform(dn_canvas *canvas);

/* What is drawn between the first two calls is not shown, but is a mask. Until the pop, later draws
 * show only on one side of it, as far as its alpha says, and within any mask pushed before. */
void dn_draw_begin_mask(dn_canvas *canvas);
void dn_draw_push_mask(dn_canvas *canvas, dn_mask_side shown);
void dn_draw_pop_mask(dn_canvas *canvas);

void dn_draw_texture(dn_canvas *canvas, dn_id texture, dn_vec2 top_left);
void dn_draw_image(dn_canvas *canvas, const dn_image *image);
void dn_draw_nine_slice(dn_canvas *canvas, const dn_nine_slice *slice, dn_rect area, dn_color tint);

/* Outlines of rectangles and circles lie inside the shape. Curves and slopes are smoothed. */
void dn_draw_rect(dn_canvas *canvas, dn_rect rect, dn_color color);
void dn_draw_rect_outline(dn_canvas *canvas, dn_rect rect, float thickness, dn_color color);
void dn_draw_rounded(dn_canvas *canvas, dn_rect rect, float radius, dn_color color);
void dn_draw_rounded_outline(dn_canvas *canvas, dn_rect rect, float radius, float thickness,
                             dn_color color);
void dn_draw_circle(dn_canvas *canvas, dn_vec2 center, float radius, dn_color color);
void dn_draw_circle_outline(dn_canvas *canvas, dn_vec2 center, float radius, float thickness,
                            dn_color color);
void dn_draw_ellipse(dn_canvas *canvas, dn_vec2 center, dn_vec2 radii, dn_color color);
void dn_draw_ellipse_outline(dn_canvas *canvas, dn_vec2 center, dn_vec2 radii, float thickness,
                             dn_color color);
void dn_draw_line(dn_canvas *canvas, dn_vec2 from, dn_vec2 to, float thickness, dn_color color);

/* Part of a circle, and of its outline: from the angle `start`, where zero points right, clockwise
 * through `sweep`. A negative sweep goes the other way, and zero draws nothing. */
void dn_draw_sector(dn_canvas *canvas, dn_vec2 center, float radius, float start, float sweep,
                    dn_color color);
void dn_draw_arc(dn_canvas *canvas, dn_vec2 center, float radius, float start, float sweep,
                 float thickness, dn_color color);

/* The rectangle's colours are those of its corners. */
void dn_draw_rect_gradient(dn_canvas *canvas, dn_rect rect, dn_color top_left, dn_color top_right,
                           dn_color bottom_right, dn_color bottom_left);
void dn_draw_circle_gradient(dn_canvas *canvas, dn_vec2 center, float radius, dn_color inner,
                             dn_color outer);

/* Lines through many points. No pixel is blended twice, even where one crosses itself. `stroke` may
 * be NULL. A Bezier curve whose last piece lacks a point is refused. */
void dn_draw_polyline(dn_canvas *canvas, const dn_vec2 *points, int count, float thickness,
                      dn_color color, const dn_stroke *stroke);
void dn_draw_curve(dn_canvas *canvas, dn_curve kind, const dn_vec2 *points, int count,
                   float thickness, dn_color color, const dn_stroke *stroke);

/* Where a ribbon crosses itself, the later part lies over the earlier. */
void dn_draw_ribbon(dn_canvas *canvas, const dn_ribbon *ribbon);

/* A polygon may be concave and wind either way, but its edges must not cross. */
void dn_draw_polygon(dn_canvas *canvas, const dn_vec2 *points, int count, dn_color color);
void dn_draw_polygon_outline(dn_canvas *canvas, const dn_vec2 *points, int count, float thickness,
                             dn_color color);

/* Triangles may wind either way. Their edges are not smoothed, so two that share an edge leave no
 * gap and cover no pixel twice. Refuses a count that is no multiple of three, and a bad index. */
void dn_draw_triangles(dn_canvas *canvas, const dn_triangles *triangles);

/* Runs a shader over all that is behind the current layer and depth, within the viewport and the
 * clip: a full-screen pass. */
void dn_draw_post_process(dn_canvas *canvas, const dn_material *material);

/* Sends draws to a texture made with `.target = true`, in its pixels, until dn_draw_end_target. It
 * keeps what it held unless `clear` is given. Draws that showed it before this call still show what
 * it held then. Targets may nest. If it is refused, do not end it. */
bool dn_draw_begin_target(dn_canvas *canvas, dn_id target, const dn_color *clear);
void dn_draw_end_target(dn_canvas *canvas);

DN_END_API

#endif
