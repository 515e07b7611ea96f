/* A shader with a second texture, a matrix and an array: lamps reveal a picture that turns. */
#include <dunlin/dunlin.h>

enum {
    LAMP_COUNT = 24
};

static const char lamps_source[] =
    "uniform dn_texture hidden;\n"
    "uniform mat3 place;\n"
    "uniform vec3 lamps[24];\n" /* x, y and a radius */
    "vec4 shade(vec2 uv) {\n"
    "    vec2 at = uv * vec2(1280.0, 720.0);\n"
    "    float light = 0.0;\n"
    "    for (int i = 0; i < 24; i++) {\n"
    "        light += 1.0 - smoothstep(0.0, lamps[i].z, distance(at, lamps[i].xy));\n"
    "    }\n"
    "    vec4 other = dn_sample(hidden, (place * vec3(at, 1.0)).xy / dn_size_of(hidden) + 0.5);\n"
    "    return mix(dn_sample(uv), other, smoothstep(0.3, 0.5, light));\n"
    "}\n";

static bool enter(dn_scene *scene) {
    return dn_shader_define(scene->assets, "lamps", lamps_source) != 0;
}

static void draw(dn_scene *scene) {
    float time = (float)scene->steps * scene->dt;
    float lamps[LAMP_COUNT][3];

    for (int i = 0; i < LAMP_COUNT; i++) {
        lamps[i][0] = 640 + 480 * dn_sin(time / 3 + 1.7f * (float)i);
        lamps[i][1] = 360 + 250 * dn_cos(time / 2 + 2.9f * (float)i);
        lamps[i][2] = 90 + 3 * (float)i;
    }

    dn_affine turned = dn_affine_from((dn_vec2){640, 360}, 0.3f * dn_sin(time), (dn_vec2){1, 1});
    dn_affine_invert(turned, &turned);

    dn_material material = {.shader = dn_asset("lamps")};
    dn_material_set_texture(&material, "hidden", dn_asset("art/title.png"));
    dn_material_set_affine(&material, "place", turned);

    dn_draw_set_material(scene->canvas, &material);
    dn_draw_set_uniform(scene->canvas, "lamps", (const float *)lamps, 3 * LAMP_COUNT);
    dn_draw_texture(scene->canvas, dn_asset("art/shore.png"), (dn_vec2){0, 0});
}

int main(int argc, char **argv) {
    dn_scene_desc scene = {.name = "uniforms", .enter = enter, .draw = draw};
    return dn_main(&(dn_app_desc){.scenes = {&scene}, .filter = DN_FILTER_LINEAR}, argc, argv);
}
