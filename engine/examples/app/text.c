/* Text: sizes, outlines, shadows, coloured runs, other scripts, wrapping and measuring. */
#include <dunlin/app.h>
#include <dunlin/text.h>

static const dn_color INK = {0x38, 0x26, 0x3a, 255};
static const dn_color GOLD = {0xff, 0xc5, 0x3d, 255};
static const dn_color CORAL = {0xee, 0x5a, 0x3f, 255};
static const dn_color PANEL = {255, 255, 255, 28};

static void draw_sizes(dn_canvas *canvas, dn_assets *assets, dn_vec2 at) {
    static const float sizes[] = {10, 12, 14, 16, 20.5f, 28, 40};
    const char *text = "AVATAR To Wave, 0123456789";

    for (size_t i = 0; i < DN_COUNT_OF(sizes); i++) {
        dn_text_style style = {.size = DN_SOME(sizes[i])};

        dn_draw_text(canvas, text, at, &style);
        at.y += dn_text_measure(assets, text, &style).y;
    }
}

static void draw_looks(dn_canvas *canvas, dn_vec2 at) {
    const char *message = "Ada found 100% of the <b>shells</b>";
    dn_text_run runs[] = {{0, 3, GOLD}, {10, 14, CORAL}};

    dn_draw_text(canvas, message, at,
                 &(dn_text_style){.size = DN_SOME(26), .runs = runs, .run_count = 2});
    dn_draw_text(
        canvas, "Outline", (dn_vec2){at.x, at.y + 50},
        &(dn_text_style){.size = DN_SOME(48), .outline = 3, .outline_color = DN_SOME(CORAL)});
    dn_draw_text(canvas, "Shadow", (dn_vec2){at.x + 220, at.y + 50},
                 &(dn_text_style){.size = DN_SOME(48), .shadow = {3, 3}});
    dn_draw_text(canvas,
                 "Ångström, Прилив, Παλίρροια\n潮が満ちる、涨潮了, 밀물\n"
                 "يرتفع المد في الساعة 10:30 (GMT).\nInvalid: \xFF",
                 (dn_vec2){at.x, at.y + 130}, &(dn_text_style){.size = DN_SOME(24)});
}

/* The panel behind the paragraph is its measured box. */
static void draw_paragraph(dn_canvas *canvas, dn_assets *assets, dn_vec2 at, dn_text_align align) {
    const char *text = "Dunlins follow the water's edge, probing the wet sand in a sewing-machine "
                       "rhythm. 浜鷸は波打ち際を走り、濡れた砂をつつきます。";
    dn_text_style style = {.size = DN_SOME(22), .align = align, .wrap = DN_SOME(340)};
    dn_vec2 size = dn_text_measure(assets, text, &style);
    float left = at.x - size.x * (float)align / 2;

    dn_draw_rect(canvas, (dn_rect){left, at.y, size.x, size.y}, PANEL);
    dn_draw_text(canvas, text, at, &style);
}

static void draw(dn_scene *scene) {
    dn_canvas *canvas = scene->canvas;
    dn_assets *assets = scene->assets;
    dn_text_style title = {
        .size = DN_SOME(96),
        .color = DN_SOME(GOLD),
        .align = DN_TEXT_CENTER,
        .outline = 5,
        .outline_color = DN_SOME(INK),
        .shadow = {0, 6},
    };

    dn_draw_text(canvas, "Low Tide", (dn_vec2){640, 20}, &title);
    draw_sizes(canvas, assets, (dn_vec2){60, 190});
    draw_looks(canvas, (dn_vec2){740, 190});
    draw_paragraph(canvas, assets, (dn_vec2){60, 490}, DN_TEXT_LEFT);
    draw_paragraph(canvas, assets, (dn_vec2){640, 490}, DN_TEXT_CENTER);
    draw_paragraph(canvas, assets, (dn_vec2){1220, 490}, DN_TEXT_RIGHT);
}

static const dn_scene_desc page = {
    .name = "text",
    .draw_screen = draw,
    .background = {0x2f, 0x4a, 0x7d, 255},
};

int main(int argc, char **argv) {
    return dn_main(&(dn_app_desc){.name = "Text", .scenes = {&page}}, argc, argv);
}
