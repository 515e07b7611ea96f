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
} dn_blend;

/* "normal", "add" and "multiply", for DN_ENUM_FIELD. */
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

    /* Optional: three places in `vertices` for each triangle. Without them, each three vertices in
     * turn are one. */
    const int *indices;
    int index_count;
} dn_triangles;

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
void dn_draw_line(dn_canvas *canvas, dn_vec2 from, dn_vec2 to, float thickness, dn_color color);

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
