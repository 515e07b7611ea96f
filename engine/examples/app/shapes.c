/* Basic shapes, filled and outlined. Together they take one draw call. */
#include <dunlin/dunlin.h>

enum {
    STAR_POINTS = 10
};

static void make_star(dn_vec2 center, float angle, dn_vec2 points[STAR_POINTS]) {
    for (int i = 0; i < STAR_POINTS; i++) {
        dn_vec2 spoke = {0, i % 2 == 0 ? -100.0f : -45.0f};
        points[i] = dn_vec2_add(center, dn_vec2_rotate(spoke, angle + (float)i * DN_PI / 5));
    }
}

static void draw(dn_scene *scene) {
    dn_canvas *canvas = scene->canvas;
    dn_color gold = dn_rgb(0xffc53d);
    dn_color coral = dn_rgb(0xee5a3f);
    float angle = (float)scene->steps * scene->dt / 2;
    dn_vec2 star[STAR_POINTS];

    dn_draw_rect(canvas, (dn_rect){90, 70, 200, 140}, gold);
    dn_draw_rounded(canvas, (dn_rect){390, 70, 200, 140}, 32, gold);
    dn_draw_circle(canvas, (dn_vec2){790, 140}, 85, gold);
    make_star((dn_vec2){1090, 140}, angle, star);
    dn_draw_polygon(canvas, star, STAR_POINTS, gold);

    dn_draw_rect_outline(canvas, (dn_rect){90, 300, 200, 140}, 6, coral);
    dn_draw_rounded_outline(canvas, (dn_rect){390, 300, 200, 140}, 32, 6, coral);
    dn_draw_circle_outline(canvas, (dn_vec2){790, 370}, 85, 6, coral);
    make_star((dn_vec2){1090, 370}, angle, star);
    dn_draw_polygon_outline(canvas, star, STAR_POINTS, 6, coral);

    for (int i = 0; i < 24; i++) {
        float x = 90 + 47 * (float)i;
        dn_draw_line(canvas, (dn_vec2){x, 660}, (dn_vec2){x + (float)i, 530}, (float)(i + 1) / 2,
                     DN_WHITE);
    }
}

int main(int argc, char **argv) {
    dn_scene_desc scene = {.name = "shapes", .draw = draw, .background = dn_rgb(0x2f4a7d)};
    return dn_main(&(dn_app_desc){.scenes = {&scene}}, argc, argv);
}
