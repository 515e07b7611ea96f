/* A scene that opens the files that play does not, and shows what they hold in labels. */
#include <dunlin/dunlin.h>

#include <stdarg.h>
#include <stdio.h>

typedef struct Ware {
    dn_string name;
    int cost;
} Ware;
DN_TYPE_DEFINE(Ware, DN_FIELDS(DN_FIELD(Ware, name), DN_FIELD(Ware, cost)));

/* A data table, and a user file too. */
typedef struct Prices {
    DN_LIST(Ware) wares;
} Prices;
DN_TYPE_DEFINE(Prices, DN_FIELDS(DN_STRUCT_LIST_FIELD(Prices, wares, Ware)));

static void show(dn_scene *scene, const char *id, const char *format, ...) {
    char text[128];
    va_list values;

    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    dn_ui_label(scene->ui, &(dn_node_desc){.id = id, .text = text});
}

static void show_picture(dn_scene *scene, const char *file) {
    dn_bitmap *picture = dn_bitmap_load(scene->assets, dn_asset(file));

    if (picture) {
        dn_color top = dn_bitmap_get(picture, 1, 0);
        dn_color bottom = dn_bitmap_get(picture, 0, 1);

        show(scene, file, "%dx%d %d,%d,%d %d,%d,%d", picture->width, picture->height, top.r, top.g,
             top.b, bottom.r, bottom.g, bottom.b);
        dn_bitmap_destroy(picture);
    }
}

static void show_font(dn_scene *scene, const char *name) {
    dn_text_style style = {.font = dn_asset(name), .size = DN_SOME(8)};

    show(scene, name, "%.0f", dn_text_measure(scene->assets, "ABB", &style).x);
}

static void show_clip(dn_scene *scene, const char *file, const char *clip) {
    dn_image image;

    if (dn_clips_get_image(scene->assets, dn_asset(file), clip, &image)) {
        dn_rect source = DN_VALUE_OR(image.source, ((dn_rect){0}));
        show(scene, file, "%s from %.0f", dn_id_name(image.texture), source.x);
    }
}

static void show_wares(dn_scene *scene, const char *id, dn_pool *pool, const Prices *prices) {
    int count = DN_LIST_COUNT(pool, prices->wares);
    const Ware *last = DN_LIST_GET(pool, prices->wares, count - 1);

    if (last) {
        show(scene, id, "%d, to %s at %d", count, DN_STRING_TEXT(pool, last->name), last->cost);
    }
}

static bool keep_prices(const dn_command_call *call) {
    dn_scene *scene = call->user;
    const Prices *prices = DN_DATA_TABLE(scene->assets, dn_asset("prices.json"), Prices);

    return DN_USER_FILE_SAVE(scene, "known.json", scene->table_pool, Prices, prices);
}

static bool enter(dn_scene *scene) {
    static const char *const pictures[] = {"pictures/flag.gif", "pictures/flag.bmp",
                                           "pictures/flag.tga", "pictures/flag.qoi",
                                           "pictures/flag.webp"};
    static const char *const fonts[] = {"fonts/text.fnt", "xml_font", "fonts/binary.fnt"};
    const dn_particle_effect *ash =
        dn_assets_get(scene->assets, "particles", dn_asset("ash.particles.json"));
    Prices known = {0};

    for (size_t i = 0; i < DN_COUNT_OF(pictures); i++) {
        show_picture(scene, pictures[i]);
    }

    for (size_t i = 0; i < DN_COUNT_OF(fonts); i++) {
        show_font(scene, fonts[i]);
    }

    show_clip(scene, "hash.json", "walk");
    show_clip(scene, "array.json", "walk");
    show_clip(scene, "packed.clips.json", "back");
    show_clip(scene, "loose.clips.json", "wave");
    show(scene, "ash", "%d colours", ash ? ash->colors.count : 0);

    DN_USER_FILE_LOAD(scene, "known.json", scene->app_pool, Prices, &known);
    show_wares(scene, "known", scene->app_pool, &known);
    show_wares(scene, "prices", scene->table_pool,
               DN_DATA_TABLE(scene->assets, dn_asset("prices.json"), Prices));
    return dn_scene_add_command(scene, "keep_prices", NULL, keep_prices);
}

const dn_scene_desc files_scene = {.name = "files", .enter = enter, .unsaved = true};
