#include "text/font.h"

#include "core/refuse.h"
#include "data/file.h"
#include "dunlin/memory.h"
#include "platform/system.h"
#include "text/layout_cache.h"

#include <stdio.h>

struct dn_fonts {
    char folder[DN_PATH_SIZE];
    dn_font default_font;
    bool opened_fallbacks;
    uint64_t faces_made;
    dn_text_layout layout;
    dn_layout_cache layout_cache;
};

typedef struct dn_font_options {
    dn_id fallbacks[DN_FALLBACK_LIMIT];
} dn_font_options;

DN_TYPE_DEFINE(dn_font_options, DN_FIELDS(DN_ASSET_FIELD(dn_font_options, fallbacks, "font")));

static void *create_font(const dn_load *load) {
    dn_fonts *fonts = load->user;
    const dn_font_options *options = load->options;

    dn_face *face = dn_face_create(load->bytes, load->size, ++fonts->faces_made);
    if (!face) {
        return NULL;
    }

    dn_font *font = dn_alloc(sizeof *font);
    *font = (dn_font){.fonts = fonts, .face = face};

    for (int i = 0; i < DN_FALLBACK_LIMIT; i++) {
        const dn_font *fallback = dn_assets_get(load->assets, "font", options->fallbacks[i]);

        if (fallback != &fonts->default_font) {
            font->fallbacks[font->fallback_count++] = fallback->face;
        }
    }

    return font;
}

static void destroy_font(void *asset, void *user) {
    dn_font *font = asset;
    (void)user;

    dn_layout_cache_clear(&font->fonts->layout_cache);
    dn_face_destroy(font->face);
    dn_free(font);
}

/* Logs a failure and returns NULL. */
static dn_face *open_face(dn_fonts *fonts, const char *path) {
    size_t size;
    uint8_t *bytes = dn_file_read(path, &size);
    if (!bytes) {
        dn_log(DN_LOG_ERROR, "%s (dunlin_add_game puts fonts in dunlin-fonts/)", dn_error());
        return NULL;
    }

    dn_face *face = dn_face_create(bytes, size, ++fonts->faces_made);
    if (!face) {
        dn_log(DN_LOG_ERROR, "%s: %s", path, dn_error());
    }

    dn_free(bytes);
    return face;
}

/* These files are large and most text never needs them, so they wait for a missing character. */
static void open_default_fallbacks(dn_fonts *fonts) {
    dn_font *font = &fonts->default_font;
    fonts->opened_fallbacks = true;

    for (int number = 1; number <= DN_FALLBACK_LIMIT; number++) {
        char name[32];
        char path[DN_PATH_SIZE];
        snprintf(name, sizeof name, "fallback-%d.ttf", number);

        if (dn_path_join(fonts->folder, name, path) && dn_file_exists(path)) {
            dn_face *face = open_face(fonts, path);

            if (face) {
                font->fallbacks[font->fallback_count++] = face;
            }
        }
    }
}

static bool find_beside_program(dn_fonts *fonts, const char *folder, char path[DN_PATH_SIZE]) {
    return dn_program_path(folder, fonts->folder) &&
           dn_path_join(fonts->folder, "default.ttf", path) && dn_file_exists(path);
}

/* The last resort serves a program that was built without dunlin_add_game. */
static bool find_default_font(dn_fonts *fonts, const char *folder, char path[DN_PATH_SIZE]) {
    if (folder) {
        return dn_path_normalize(folder, fonts->folder) &&
               dn_path_join(fonts->folder, "default.ttf", path);
    }

    return find_beside_program(fonts, "dunlin-fonts", path) ||
           find_beside_program(fonts, "../share/dunlin/fonts", path) ||
           dn_path_normalize(DN_SYSTEM_FONT, path);
}

static void open_default_font(dn_fonts *fonts, const char *folder) {
    char path[DN_PATH_SIZE];
    fonts->default_font.fonts = fonts;

    if (find_default_font(fonts, folder, path)) {
        fonts->default_font.face = open_face(fonts, path);
    } else {
        dn_log(DN_LOG_ERROR, "cannot find the default font: %s", dn_error());
    }
}

dn_fonts *dn_fonts_create(dn_resources *resources, const char *folder) {
    dn_fonts *fonts = dn_alloc(sizeof *fonts);
    dn_loader_desc loader = {
        .kind = "font",
        .suffixes = ".ttf .otf .ttc",
        .options = DN_TYPE(dn_font_options),
        .create = create_font,
        .destroy = destroy_font,
        .placeholder = &fonts->default_font,
        .user = fonts,
    };

    if (!dn_resources_add_loader(resources, &loader)) {
        dn_free(fonts);
        return NULL;
    }

    open_default_font(fonts, folder);
    dn_layout_init(&fonts->layout);
    return fonts;
}

void dn_fonts_destroy(dn_fonts *fonts) {
    if (!fonts) {
        return;
    }

    for (int i = 0; i < fonts->default_font.fallback_count; i++) {
        dn_face_destroy(fonts->default_font.fallbacks[i]);
    }

    dn_face_destroy(fonts->default_font.face);
    dn_layout_free(&fonts->layout);
    dn_layout_cache_clear(&fonts->layout_cache);
    dn_free(fonts);
}

dn_text_layout *dn_fonts_layout(dn_fonts *fonts) {
    return &fonts->layout;
}

dn_layout_cache *dn_fonts_layout_cache(dn_fonts *fonts) {
    return &fonts->layout_cache;
}

static dn_face *find_face(const dn_font *font, uint32_t code_point) {
    if (font->face && dn_face_has(font->face, code_point)) {
        return font->face;
    }

    for (int i = 0; i < font->fallback_count; i++) {
        if (dn_face_has(font->fallbacks[i], code_point)) {
            return font->fallbacks[i];
        }
    }

    return NULL;
}

dn_face *dn_font_face_for(const dn_font *font, uint32_t code_point) {
    dn_fonts *fonts = font->fonts;
    dn_face *face = find_face(font, code_point);

    if (!face) {
        face = find_face(&fonts->default_font, code_point);
    }

    if (!face && !fonts->opened_fallbacks) {
        open_default_fallbacks(fonts);
        face = find_face(&fonts->default_font, code_point);
    }

    return face ? face : font->face;
}
