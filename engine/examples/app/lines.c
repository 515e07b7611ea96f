/* Lines with joins, caps and dashes, curves, gradients, a ribbon trail and a mesh that waves. */
#include <dunlin/dunlin.h>

enum {
    TRAIL_POINTS = 60,
    FLAG_RIBS = 24,
};

/* They are translucent, and still even where they overlap. */
static void draw_lines(dn_canvas *canvas) {
    const dn_stroke strokes[] = {{.join = DN_JOIN_MITER, .cap = DN_CAP_BUTT},
                                 {.join = DN_JOIN_ROUND, .cap = DN_CAP_ROUND},
                                 {.join = DN_JOIN_BEVEL, .cap = DN_CAP_SQUARE}};

    for (int i = 0; i < 3; i++) {
        float x = 70 + 230 * (float)i;
        dn_vec2 points[] = {{x, 80}, {x + 160, 210}, {x + 160, 90}, {x, 210}};

        dn_draw_polyline(canvas, points, 4, 26, dn_color_fade(DN_WHITE, 0.6f), &strokes[i]);
    }
}

static void draw_curves(dn_canvas *canvas) {
    const dn_vec2 points[] = {{790, 220},  {840, 60},   {940, 70}, {990, 150},
                              {1040, 230}, {1160, 220}, {1210, 60}};
    const dn_color colors[] = {dn_rgb(0xffc53d), dn_rgb(0x6fe3c1), dn_rgb(0xee5a3f)};
    const dn_curve kinds[] = {DN_CURVE_CATMULL_ROM, DN_CURVE_B_SPLINE, DN_CURVE_CUBIC};

    dn_draw_polyline(canvas, points, 7, 1.5f, DN_WHITE, &(dn_stroke){.dash = 8, .gap = 6});

    for (int i = 0; i < 3; i++) {
        dn_draw_curve(canvas, kinds[i], points, 7, 5, colors[i], &(dn_stroke){.cap = DN_CAP_ROUND});
    }
}

/* A game would keep the places that its comet has been. This one works them out. */
static void draw_trail(dn_canvas *canvas, float time) {
    dn_ribbon_point points[TRAIL_POINTS];

    for (int i = 0; i < TRAIL_POINTS; i++) {
        float fresh = (float)i / (TRAIL_POINTS - 1);
        float then = time + 3 * fresh;
        dn_color color = dn_color_lerp(dn_rgb(0xee5a3f), dn_rgb(0xfff3c4), fresh);

        points[i] = (dn_ribbon_point){{340 + 260 * dn_sin(then), 480 + 130 * dn_sin(2 * then)},
                                      36 * fresh,
                                      dn_color_fade(color, fresh)};
    }

    dn_draw_circle_gradient(canvas, points[TRAIL_POINTS - 1].position, 90,
                            dn_color_fade(dn_rgb(0xffc53d), 0.7f), (dn_color){0});
    dn_draw_ribbon(
        canvas, &(dn_ribbon){.points = points, .count = TRAIL_POINTS, .stroke.cap = DN_CAP_ROUND});
}

static void draw_flag(dn_canvas *canvas, float time) {
    dn_vertex vertices[2 * FLAG_RIBS];
    int indices[3 * (2 * FLAG_RIBS - 2)];

    for (int i = 0; i < 2 * FLAG_RIBS; i++) {
        int rib = i / 2;
        dn_vec2 uv = {(float)rib / (FLAG_RIBS - 1), (float)(i % 2)};
        float phase = 9 * uv.x - 4 * time;

        vertices[i] = (dn_vertex){{740 + 460 * uv.x, 350 + 260 * uv.y + 24 * uv.x * dn_sin(phase)},
                                  uv,
                                  dn_color_lerp(DN_WHITE, DN_BLACK, 0.2f + 0.2f * dn_cos(phase))};
    }

    for (int i = 0; i < (int)DN_COUNT_OF(indices); i++) {
        indices[i] = i / 3 + i % 3;
    }

    dn_draw_triangles(canvas, &(dn_triangles){.texture = dn_asset("art/shore.png"),
                                              .vertices = vertices,
                                              .vertex_count = DN_COUNT_OF(vertices),
                                              .indices = indices,
                                              .index_count = DN_COUNT_OF(indices)});
}

static void draw(dn_scene *scene) {
    dn_color night = dn_rgb(0x141d3b);
    dn_color dusk = dn_rgb(0x6b3f78);
    float time = (float)scene->steps * scene->dt;

    dn_draw_rect_gradient(scene->canvas, (dn_rect){0, 0, 1280, 720}, night, night, dusk, dusk);
    draw_lines(scene->canvas);
    draw_curves(scene->canvas);
    draw_trail(scene->canvas, time);
    draw_flag(scene->canvas, time);
}

int main(int argc, char **argv) {
    dn_scene_desc scene = {.name = "lines", .draw = draw};
    return dn_main(&(dn_app_desc){.scenes = {&scene}, .filter = DN_FILTER_LINEAR}, argc, argv);
}
