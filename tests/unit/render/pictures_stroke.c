/* Polylines, curves and ribbons. They are translucent, so that a pixel covered twice shows. */
#include "pictures.h"

#include <math.h>
#include <string.h>

static const dn_color veil = {255, 255, 255, 128};

typedef struct point {
    double x, y;
} point;

typedef struct line {
    dn_vec2 points[6];
    int count;
    float thickness;
    bool closed;
} line;

static const line lines[] = {
    {{{10, 50}, {30, 14}, {52, 48}, {84, 30}}, 4, 8, false},
    {{{14, 12}, {80, 50}, {80, 14}, {14, 52}}, 4, 7, false},             /* crosses itself */
    {{{12, 20}, {60, 20.5f}, {63, 25}, {20, 40}}, 4, 14, false},         /* too tight to fit */
    {{{16, 14}, {80, 20}, {80, 20}, {44, 52}, {16, 14}}, 5, 6.5f, true}, /* repeats points */
    {{{10, 26}, {84, 32}, {10, 38}}, 3, 5, false},                       /* too sharp to mitre */
};

static point minus(point a, dn_vec2 b) {
    return (point){a.x - b.x, a.y - b.y};
}

static double dot(point a, point b) {
    return a.x * b.x + a.y * b.y;
}

static point unit(double x, double y) {
    return (point){x / sqrt(x * x + y * y), y / sqrt(x * x + y * y)};
}

/* How far along a segment a point lies, and how far to its left. */
static point along(point at, dn_vec2 from, dn_vec2 to) {
    point way = unit(to.x - from.x, to.y - from.y);
    return (point){dot(minus(at, from), way), dot(minus(at, from), (point){way.y, -way.x})};
}

static bool in_join(point at, dn_vec2 a, dn_vec2 b, dn_vec2 c, double half, dn_join join) {
    point in = along(at, b, a), out = along(at, b, c);
    if (in.x > 0 || out.x > 0) {
        return false;
    }

    point back = unit(a.x - b.x, a.y - b.y), on = unit(c.x - b.x, c.y - b.y);
    double sine = sqrt((1 - dot(back, on)) / 2); /* of half the angle between the segments */

    if (join == DN_JOIN_ROUND) {
        return dot(in, in) < half * half;
    }

    if (join == DN_JOIN_MITER && 1 / sine <= 4) {
        return fabs(in.y) < half && fabs(out.y) < half;
    }

    return dot(minus(at, b), unit(-back.x - on.x, -back.y - on.y)) < half * sine;
}

static bool in_cap(point at, dn_vec2 end, dn_vec2 next, double half, dn_cap cap) {
    point local = along(at, end, next);

    return local.x <= 0 && ((cap == DN_CAP_ROUND && dot(local, local) < half * half) ||
                            (cap == DN_CAP_SQUARE && fmax(-local.x, fabs(local.y)) < half));
}

static dn_stroke stroke_of(int variant) {
    return (dn_stroke){
        .join = variant % 3, .cap = variant % 3, .closed = lines[variant / 3].closed};
}

static void draw_polyline(dn_canvas *canvas, dn_assets *assets, int variant) {
    const line *drawn = &lines[variant / 3];
    dn_stroke stroke = stroke_of(variant);

    (void)assets;
    dn_draw_polyline(canvas, drawn->points, drawn->count, drawn->thickness, veil, &stroke);
}

static shade expect_polyline(double x, double y, int variant) {
    static const line triangle = {{{16, 14}, {80, 20}, {44, 52}}, 3, 6.5f, true};
    const line *drawn = lines[variant / 3].closed ? &triangle : &lines[variant / 3];
    const dn_vec2 *p = drawn->points;
    dn_stroke stroke = stroke_of(variant);
    int count = drawn->count, segments = drawn->closed ? count : count - 1;
    double half = drawn->thickness / 2;
    point at = {x, y};

    bool inside = !drawn->closed && (in_cap(at, p[0], p[1], half, stroke.cap) ||
                                     in_cap(at, p[count - 1], p[count - 2], half, stroke.cap));

    for (int i = 0; i < segments && !inside; i++) {
        dn_vec2 from = p[i], to = p[(i + 1) % count];
        point local = along(at, from, to);

        inside = (local.x >= 0 && along(at, to, from).x >= 0 && fabs(local.y) < half) ||
                 ((i > 0 || drawn->closed) &&
                  in_join(at, p[(i + count - 1) % count], from, to, half, stroke.join));
    }

    return shade_where(inside, veil);
}

static void draw_dot(dn_canvas *canvas, dn_assets *assets, int variant) {
    (void)assets;
    dn_draw_polyline(canvas, (dn_vec2[]){{40, 30}, {40, 30}}, 2, 30, veil,
                     &(dn_stroke){.cap = variant});
}

static shade expect_dot(double x, double y, int variant) {
    return shade_where((variant == DN_CAP_ROUND && hypot(x - 40, y - 30) < 15) ||
                           (variant == DN_CAP_SQUARE && fmax(fabs(x - 40), fabs(y - 30)) < 15),
                       veil);
}

/* Round a box, with dashes that turn its corners, and then with dots. */
static void draw_dashes(dn_canvas *canvas, dn_assets *assets, int variant) {
    static const dn_vec2 box[] = {{5, 5}, {42, 5}, {42, 27}, {5, 27}};
    dn_stroke strokes[] = {{.closed = true, .dash = 8, .gap = 3},
                           {.cap = DN_CAP_ROUND, .closed = true, .gap = 11}};

    (void)assets;
    dn_draw_push_transform(canvas, dn_affine_from((dn_vec2){0, 0}, 0, (dn_vec2){2, 2}));
    dn_draw_polyline(canvas, box, 4, variant == 0 ? 2 : 6, veil, &strokes[variant]);
    dn_draw_pop_transform(canvas);
}

static shade expect_dashes(double x, double y, int variant) {
    /* For each side, how far round the box the point is, and how far it is from the line. */
    const point sides[] = {
        {x - 10, y - 10}, {y + 64, x - 84}, {202 - x, y - 54}, {246 - y, x - 10}};
    const double starts[] = {0, 74, 118, 192, 236};
    bool inside = false;

    for (int i = 0; i < 4; i++) {
        double at = sides[i].x, dot_at = 22 * round(at / 22);
        double held = fmin(fmax(at, starts[i]), starts[i + 1]);

        inside |= variant == 0 ? fabs(at - held) < 2 && fabs(sides[i].y) < 2 &&
                                     fmod(held, 22) < 16 && at > 0 && at < 236
                               : dot_at >= starts[i] && dot_at < starts[i + 1] &&
                                     hypot(at - dot_at, sides[i].y) < 6;
    }

    return shade_where(inside, veil);
}

/* The variants are the four kinds, and then the two splines closed. */
static const dn_vec2 controls[] = {{10, 50}, {18, 12}, {44, 14}, {50, 48},
                                   {66, 54}, {86, 40}, {78, 12}};

static void draw_curve(dn_canvas *canvas, dn_assets *assets, int variant) {
    (void)assets;
    dn_draw_curve(canvas, variant % 4, controls, 7, 5, veil,
                  &(dn_stroke){.join = DN_JOIN_ROUND, .cap = DN_CAP_ROUND, .closed = variant >= 4});
}

static point control(int index, bool closed) {
    dn_vec2 at = controls[(index + 7) % 7];

    if (!closed && (index < 0 || index > 6)) {
        return index < 0 ? (point){2, 88} : (point){70, -16};
    }

    return (point){at.x, at.y};
}

/* By the polynomials of the textbooks. */
static point curve_at(int variant, double share) {
    int kind = variant % 4;
    int pieces = variant >= 4 ? 7 : (int[]){6, 6, 3, 2}[kind];
    int piece = (int)fmin(share * pieces, pieces - 1);
    int first = (int[]){piece - 1, piece - 1, 2 * piece, 3 * piece}[kind];
    double t = share * pieces - piece, s = 1 - t, t2 = t * t, t3 = t2 * t;
    double weights[4][4] = {
        {(-t3 + 2 * t2 - t) / 2, (3 * t3 - 5 * t2 + 2) / 2, (-3 * t3 + 4 * t2 + t) / 2,
         (t3 - t2) / 2},
        {s * s * s / 6, (3 * t3 - 6 * t2 + 4) / 6, (-3 * t3 + 3 * t2 + 3 * t + 1) / 6, t3 / 6},
        {s * s, 2 * s * t, t2, 0},
        {s * s * s, 3 * s * s * t, 3 * s * t2, t3},
    };
    point sum = {0, 0};

    for (int i = 0; i < 4; i++) {
        sum.x += weights[kind][i] * control(first + i, variant >= 4).x;
        sum.y += weights[kind][i] * control(first + i, variant >= 4).y;
    }

    return sum;
}

/* A disc is stamped at many places along the curve, on a grid that is eight times finer. */
static shade expect_curve(double x, double y, int variant) {
    enum {
        FINE = 8,
        RADIUS = 20,
        STAMPS = 600,
    };
    static bool covered[PICTURE_HEIGHT * FINE][PICTURE_WIDTH * FINE];
    static int stamped = -1;

    if (stamped != variant) {
        memset(covered, 0, sizeof covered);
    }

    for (int i = 0; i <= STAMPS && stamped != variant; i++) {
        point at = curve_at(variant, (double)i / STAMPS);

        for (int k = 0; k < (2 * RADIUS + 2) * (2 * RADIUS + 2); k++) {
            int column = (int)(at.x * FINE) - RADIUS + k % (2 * RADIUS + 2);
            int row = (int)(at.y * FINE) - RADIUS + k / (2 * RADIUS + 2);
            point offset = {column + 0.5 - at.x * FINE, row + 0.5 - at.y * FINE};

            covered[row][column] |= dot(offset, offset) < RADIUS * RADIUS;
        }
    }

    stamped = variant;
    return shade_where(x > 0 && y > 0 && x < PICTURE_WIDTH && y < PICTURE_HEIGHT &&
                           covered[(int)(y * FINE)][(int)(x * FINE)],
                       veil);
}

static void draw_trail(dn_canvas *canvas, dn_assets *assets, int variant) {
    dn_ribbon_point points[] = {{{8, 30}, 0, {255, 0, 0, 64}},
                                {{48, 30}, 15, {0, 255, 0, 128}},
                                {{88, 30}, 30, {0, 80, 100, 255}}};

    (void)assets;
    (void)variant;
    dn_draw_ribbon(canvas, &(dn_ribbon){.points = points, .count = 3});
}

static shade expect_trail(double x, double y, int variant) {
    shade middle = {0, 128, 0};
    shade color = x < 48 ? shade_mix((shade){64, 0, 0}, middle, (x - 8) / 40)
                         : shade_mix(middle, (shade){0, 80, 100}, (x - 48) / 40);

    (void)variant;
    return x < 88 && fabs(y - 30) < (x - 8) * 15 / 80 ? color : (shade){0, 0, 0};
}

static const dn_color quarters[] = {
    {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}};

/* Upwards, with its texture stretched or repeated. */
static void draw_banner(dn_canvas *canvas, dn_assets *assets, int variant) {
    dn_ribbon_point points[] = {
        {{40, 56}, 20, DN_WHITE}, {{40, 50}, 20, DN_WHITE}, {{40, 8}, 20, DN_WHITE}};
    dn_texture_desc desc = {
        .name = "quarters", .width = 2, .height = 2, .pixels = quarters, .repeat = variant};

    dn_draw_ribbon(canvas, &(dn_ribbon){.points = points,
                                        .count = 3,
                                        .texture = dn_texture_define(assets, &desc),
                                        .texture_length = variant ? 16 : 0});
}

static shade expect_banner(double x, double y, int variant) {
    int column = (int)(fabs(56 - y) / (variant ? 8 : 24)) % 2;
    return shade_where(fabs(x - 40) < 10 && y > 8 && y < 56, quarters[column + (x > 40 ? 2 : 0)]);
}

const picture stroke_pictures[] = {
    {"polyline", draw_polyline, expect_polyline, 3 * DN_COUNT_OF(lines), 40, 0},
    {"dot", draw_dot, expect_dot, 3, 16, 0},
    {"dashes", draw_dashes, expect_dashes, 2, 16, 0},
    {"curve", draw_curve, expect_curve, 6, 32, 0},
    {"trail", draw_trail, expect_trail, 1, 32, 0},
    {"banner", draw_banner, expect_banner, 2, 0, 0},
    {0},
};
