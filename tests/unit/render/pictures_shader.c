/* Shaders with textures, arrays and matrices. */
#include "pictures.h"

#include <math.h>

static const dn_rect all = {0, 0, PICTURE_WIDTH, PICTURE_HEIGHT};

static dn_id define_texture(dn_assets *assets, const char *name, dn_texture_desc desc) {
    desc.name = name;
    return dn_texture_define(assets, &desc);
}

/* Red is from a texture that is not filtered, green from one in the same page that is, and blue
 * from one that repeats. The last is not given. */
static void draw_textures(dn_canvas *canvas, dn_assets *assets, int variant) {
    static const dn_color steps[] = {{50, 50, 50, 255}, {250, 250, 250, 255}};
    static const dn_color faint[] = {{0, 0, 60, 170}, {0, 0, 180, 170}};
    dn_texture_desc desc = {.width = 2, .height = 1, .pixels = steps};
    dn_material material = {
        .shader = dn_shader_define(
            assets, "textures",
            "uniform dn_texture hard, soft, tiled, absent;\n"
            "vec4 shade(vec2 uv) {\n"
            "    vec2 wide = uv * dn_size_of(hard).x - 0.5;\n"
            "    return vec4(dn_sample(hard, wide).r, dn_sample(soft, wide).g,\n"
            "                dn_sample(tiled, wide).b, 1.0 - dn_sample(absent, uv).a);\n"
            "}\n")};

    dn_material_set_texture(&material, "hard", define_texture(assets, "hard", desc));
    desc.filter = DN_FILTER_LINEAR;
    dn_material_set_texture(&material, "soft", define_texture(assets, "soft", desc));
    desc = (dn_texture_desc){.width = 2, .height = 1, .pixels = faint, .repeat = true};
    dn_material_set_texture(&material, "tiled", define_texture(assets, "tiled", desc));

    if (variant == 0) {
        dn_draw_set_material(canvas, &material);
        dn_draw_rect(canvas, all, DN_WHITE);
    } else {
        dn_draw_post_process(canvas, &material);
    }
}

static shade expect_textures(double x, double y, int variant) {
    double texels = x / 24 - 1;

    (void)y;
    (void)variant;
    return (shade){texels < 1 ? 50 : 250, 50 + 200 * fmin(fmax(texels - 0.5, 0), 1),
                   fmod(texels + 2, 2) < 1 ? 60 : 180};
}

static double bar_level(int bar, int row) {
    return row < 3 && (row < 2 || bar < 10) ? (bar * 37 + row * 90) % 256 : 0;
}

/* Four rows of bars: from an array, from its replacement, from a short one, and from a material. */
static void draw_arrays(dn_canvas *canvas, dn_assets *assets, int variant) {
    dn_material material = {
        .shader = dn_shader_define(assets, "arrays",
                                   "uniform float levels[48]; uniform ivec2 pairs[2];\n"
                                   "vec4 shade(vec2 uv) {\n"
                                   "    vec2 rest = vec2(pairs[0].y, pairs[1].x) / 255.0;\n"
                                   "    return vec4(levels[int(uv.x * 48.0)], rest, 1.0);\n"
                                   "}\n")};

    (void)variant;
    dn_draw_set_uniform(canvas, "pairs", (float[]){1, 20, 30, 4, 5, 6}, 6);
    dn_draw_set_material(canvas, &material);

    for (int row = 0; row < 3; row++) {
        float levels[48];
        for (int bar = 0; bar < 48; bar++) {
            levels[bar] = (float)((bar * 37 + row * 90) % 256) / 255;
        }

        dn_draw_set_uniform(canvas, "levels", levels, row < 2 ? 48 : 10);
        dn_draw_rect(canvas, (dn_rect){0, 16 * (float)row, 96, 16}, DN_WHITE);
    }

    dn_material_set_floats(&material, "levels", (float[]){0, 0, 0, 0, 0, 1}, 6);
    dn_draw_set_material(canvas, &material);
    dn_draw_rect(canvas, (dn_rect){0, 48, 96, 16}, DN_WHITE);
}

static shade expect_arrays(double x, double y, int variant) {
    int bar = (int)(x / 2), row = (int)(y / 16);

    (void)variant;
    return (shade){row == 3 && bar == 5 ? 255 : bar_level(bar, row), 20, 30};
}

static void draw_matrices(dn_canvas *canvas, dn_assets *assets, int variant) {
    const float mixer[] = {0, 1, 0, 0, 0, 0, 0.5f, 0, 0.2f, 0, 0, 0, 0, 0, 0.1f, 1};
    dn_material material = {
        .shader = dn_shader_define(
            assets, "matrices",
            "uniform mat3 source; uniform mat4 mixer;\n"
            "vec4 shade(vec2 uv) { return mixer * vec4(source * vec3(uv, 1.0), 1.0); }\n")};

    (void)variant;
    dn_material_set_affine(&material, "source", (dn_affine){{0.5f, 0.1f}, {0.2f, 0.6f}, {0.1f, 0}});
    dn_material_set_floats(&material, "mixer", mixer, 16);
    dn_draw_set_material(canvas, &material);
    dn_draw_rect(canvas, all, DN_WHITE);
}

static shade expect_matrices(double x, double y, int variant) {
    double u = x / 96, v = y / 64;

    (void)variant;
    return (shade){51, 255 * (0.5 * u + 0.2 * v + 0.1), 255 * (0.5 * (0.1 * u + 0.6 * v) + 0.1)};
}

/* A line that crosses itself is shaded once, by its place in the box around it. */
static void draw_shaded_line(dn_canvas *canvas, dn_assets *assets, int variant) {
    static const dn_vec2 points[] = {{10, 20}, {86, 20}, {86, 54}, {40, 54}, {40, 10}};
    dn_material material = {
        .shader =
            dn_shader_define(assets, "box", "vec4 shade(vec2 uv) { return vec4(uv, 1.0, 0.5); }")};

    (void)variant;
    dn_draw_set_material(canvas, &material);
    dn_draw_polyline(canvas, points, 5, 8, DN_WHITE, &(dn_stroke){.cap = DN_CAP_SQUARE});
}

static shade expect_shaded_line(double x, double y, int variant) {
    bool in_loop = x > 36 && x < 90 && y > 16 && y < 58 && !(x > 44 && x < 82 && y > 24 && y < 50);
    bool in_ends = (x > 6 && x < 40 && fabs(y - 20) < 4) || (fabs(x - 40) < 4 && y > 6 && y < 20);

    (void)variant;
    return shade_mix((shade){0, 0, 0}, (shade){255 * (x - 6) / 84, 255 * (y - 6) / 52, 255},
                     in_loop || in_ends ? 0.5 : 0);
}

const picture shader_pictures[] = {
    {"textures", draw_textures, expect_textures, 2, 0, 0},
    {"arrays", draw_arrays, expect_arrays, 1, 0, 0},
    {"matrices", draw_matrices, expect_matrices, 1, 0, 0},
    {"shaded line", draw_shaded_line, expect_shaded_line, 1, 0, 0},
    {0},
};
