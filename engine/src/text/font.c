/* The text system, and its loader for the asset kind "font". */
#include "text/font.h"

#include "core/array.h"
#include "core/path.h"
#include "core/refuse.h"
#include "data/file.h"
#include "data/utf8.h"
#include "dunlin/memory.h"
#include "platform/browser.h"
#include "platform/system.h"
#include "text/glyph_cache.h"
#include "text/label_cache.h"
#include "text/layout_cache.h"
#include "text/system.h"
#include "translation/translator.h"

#include <stdio.h>
#include <string.h>

enum {
    REPORT_LIMIT = 64,
    RESERVED_SPANS = 64,
};

typedef struct reports {
    uint64_t keys[REPORT_LIMIT];
    int count;
} reports;

struct dn_text_system {
    char folder[DN_PATH_SIZE];
    dn_font default_font;
    int fallbacks_tried;
    reports missing_characters, broken_markup;
    dn_prompts prompts;
    dn_markup markup;
    hb_language_t language, games_language;
    uint64_t faces_made;
    dn_text_layout layout;
    dn_layout_cache layout_cache;
    dn_label_cache label_cache;

    dn_renderer *renderer; /* NULL for measuring alone, and so is the next */
    dn_glyph_cache *glyphs;
};

typedef struct dn_font_options {
    dn_id fallbacks[DN_FALLBACK_LIMIT];
    float fallback_scale, fallback_shift;
    float pixel_size;
    bool smooth;
} dn_font_options;

DN_TYPE_DEFINE(dn_font_options,
               DN_FIELDS(DN_ASSET_FIELD(dn_font_options, fallbacks, "font"),
                         DN_FIELD(dn_font_options, fallback_scale, .min = 0.25, .max = 4),
                         DN_FIELD(dn_font_options, fallback_shift, .min = -1, .max = 1),
                         DN_FIELD(dn_font_options, pixel_size, .min = 0, .max = 256),
                         DN_FIELD(dn_font_options, smooth)),
               DN_DEFAULTS(dn_font_options, {.fallback_scale = 1}));

static dn_font font_of(dn_text_system *text, dn_face *face) {
    return (dn_font){text, &text->layout, &text->layout_cache, &text->label_cache, .face = face};
}

static dn_face *load_face(const dn_load *load, uint64_t serial) {
    if (!dn_path_has_suffix(load->name, ".fnt") && !dn_path_has_suffix(load->name, ".xml")) {
        return dn_face_create(load->bytes, load->size, serial);
    }

    dn_bitmap_font *bitmaps = dn_bitmap_font_load(load);
    return bitmaps ? dn_face_of_bitmaps(bitmaps, serial) : NULL;
}

static void apply_options(dn_face *face, const dn_font_options *options) {
    face->fallback_scale = options->fallback_scale;
    face->fallback_shift = options->fallback_shift;

    if (options->smooth || options->pixel_size > 0) {
        face->pixel_size = options->smooth ? 0 : options->pixel_size;
    }
}

static void *create_font(const dn_load *load) {
    dn_text_system *text = load->user;
    const dn_font_options *options = load->options;

    dn_face *face = load_face(load, ++text->faces_made);
    if (!face) {
        return NULL;
    }

    apply_options(face, options);

    dn_font *font = dn_alloc(sizeof *font);
    *font = font_of(text, face);

    for (int i = 0; i < DN_FALLBACK_LIMIT; i++) {
        const dn_font *fallback = dn_assets_get(load->assets, "font", options->fallbacks[i]);

        if (fallback != &text->default_font) {
            font->fallbacks[font->fallback_count++] = fallback->face;
        }
    }

    return font;
}

static void destroy_font(void *asset, void *user) {
    dn_font *font = asset;
    (void)user;

    dn_layout_cache_clear(font->layout_cache);
    dn_label_cache_clear(font->label_cache);
    dn_face_destroy(font->face);
    dn_free(font);
}

/* Logs a failure and returns NULL. */
static dn_face *open_face(dn_text_system *text, const char *path) {
    size_t size;
    uint8_t *bytes = dn_file_read(path, &size);
    if (!bytes) {
        dn_log(DN_LOG_ERROR, "%s (dunlin_add_game puts fonts in dunlin-fonts/)", dn_error());
        return NULL;
    }

    dn_face *face = dn_face_create(bytes, size, ++text->faces_made);
    if (!face) {
        dn_log(DN_LOG_ERROR, "%s: %s", path, dn_error());
    }

    dn_free(bytes);
    return face;
}

static bool find_fallback(const dn_text_system *text, int number, char path[DN_PATH_SIZE]) {
    char name[32];

    snprintf(name, sizeof name, "fallback-%d.ttf", number);
    return dn_path_join(text->folder, name, path) && dn_file_exists(path);
}

/* These files are large and most text never needs them, so they wait for a missing character. */
dn_face *dn_font_open_fallback(dn_text_system *text) {
    dn_font *font = &text->default_font;
    dn_face *face = NULL;

    while (!face && text->fallbacks_tried < DN_FALLBACK_LIMIT) {
        char path[DN_PATH_SIZE];

        if (find_fallback(text, ++text->fallbacks_tried, path)) {
            face = open_face(text, path);
        }
    }

    if (face) {
        font->fallbacks[font->fallback_count++] = face;
    }

    return face;
}

const dn_font *dn_default_font(const dn_text_system *text) {
    return &text->default_font;
}

static bool has_opened_face_for(const dn_font *font, uint32_t code_point) {
    bool found = font->face && dn_face_glyph(font->face, code_point) != DN_MISSING_GLYPH;

    for (int i = 0; !found && i < font->fallback_count; i++) {
        found = dn_face_glyph(font->fallbacks[i], code_point) != DN_MISSING_GLYPH;
    }

    return found;
}

bool dn_text_system_is_ready_for(dn_text_system *text, const char *sample) {
    char path[DN_PATH_SIZE];

    for (size_t offset = 0, size = strlen(sample); offset < size;) {
        uint32_t code_point = dn_utf8_next(sample, size, &offset);

        while (!has_opened_face_for(&text->default_font, code_point) &&
               text->fallbacks_tried < DN_FALLBACK_LIMIT &&
               find_fallback(text, text->fallbacks_tried + 1, path)) {
            if (DN_IN_BROWSER && !dn_browser_has_file(path)) {
                return false;
            }

            dn_font_open_fallback(text);
        }
    }

    return true;
}

void dn_text_system_set_language(dn_text_system *text, const char *code) {
    text->language = hb_language_from_string(code, -1);
}

hb_language_t dn_text_language(const dn_text_system *text) {
    return dn_translator_is_playing(text->prompts.translator) ? text->games_language
                                                              : text->language;
}

static bool find_beside_program(dn_text_system *text, const char *folder, char path[DN_PATH_SIZE]) {
    return dn_program_path(folder, text->folder) &&
           dn_path_join(text->folder, "default.ttf", path) && dn_file_exists(path);
}

/* The last resort serves a program that was built without dunlin_add_game. */
static bool find_default_font(dn_text_system *text, const char *folder, char path[DN_PATH_SIZE]) {
    if (folder) {
        return dn_path_normalize(folder, text->folder) &&
               dn_path_join(text->folder, "default.ttf", path);
    }

    return find_beside_program(text, "dunlin-fonts", path) ||
           find_beside_program(text, "../share/dunlin/fonts", path) ||
           dn_path_normalize(DN_SYSTEM_FONT, path);
}

static void open_default_font(dn_text_system *text, const char *folder) {
    char path[DN_PATH_SIZE];
    text->default_font = font_of(text, NULL);

    if (find_default_font(text, folder, path)) {
        text->default_font.face = open_face(text, path);
    } else {
        dn_log(DN_LOG_ERROR, "cannot find the default font: %s", dn_error());
    }
}

dn_text_system *dn_text_system_create_in(dn_renderer *renderer, dn_resources *resources,
                                         const char *folder) {
    dn_text_system *text = dn_alloc(sizeof *text);
    dn_loader_desc loader = {
        .kind = "font",
        .suffixes = ".ttf .otf .ttc .fnt",
        .options = DN_TYPE(dn_font_options),
        .create = create_font,
        .destroy = destroy_font,
        .placeholder = &text->default_font,
        .user = text,
    };

    if (!dn_resources_add_loader(resources, &loader)) {
        dn_free(text);
        return NULL;
    }

    open_default_font(text, folder);
    dn_layout_init(&text->layout);
    arrsetcap(text->markup.text, DN_LONG_TEXT);
    arrsetcap(text->markup.spans, RESERVED_SPANS);

    if (renderer) {
        text->renderer = renderer;
        text->glyphs = dn_glyph_cache_create(renderer);
        dn_renderer_set_text(renderer, text->glyphs);
    }

    return text;
}

dn_text_system *dn_text_system_create(dn_renderer *renderer, dn_resources *resources) {
    return dn_text_system_create_in(renderer, resources, NULL);
}

void dn_text_system_set_prompts(dn_text_system *text, const dn_controls *controls,
                                const dn_translator *translator) {
    const dn_language *own = dn_language_at(translator, 0);

    text->prompts = (dn_prompts){controls, translator};
    text->games_language = hb_language_from_string(own ? own->code : NULL, -1);
}

void dn_text_system_destroy(dn_text_system *text) {
    if (!text) {
        return;
    }

    if (text->renderer) {
        dn_renderer_set_text(text->renderer, NULL);
        dn_glyph_cache_destroy(text->glyphs);
    }

    for (int i = 0; i < text->default_font.fallback_count; i++) {
        dn_face_destroy(text->default_font.fallbacks[i]);
    }

    dn_face_destroy(text->default_font.face);
    dn_layout_free(&text->layout);
    dn_markup_free(&text->markup);
    dn_layout_cache_clear(&text->layout_cache);
    dn_label_cache_clear(&text->label_cache);
    dn_free(text);
}

/* Returns how to end the message, or NULL if there is to be none. */
static const char *note_report(reports *made, uint64_t key) {
    for (int i = 0; i < made->count; i++) {
        if (made->keys[i] == key) {
            return NULL;
        }
    }

    if (made->count == REPORT_LIMIT) {
        return NULL;
    }

    made->keys[made->count++] = key;
    return made->count == REPORT_LIMIT ? " (no more of these will be logged)" : "";
}

void dn_font_report_missing(const dn_font *font, uint32_t code_point) {
    const char *ending = note_report(&font->text->missing_characters, code_point);

    if (ending) {
        dn_log(DN_LOG_WARNING, "no font has U+%04X, so it shows as a box; add a fallback font%s",
               (unsigned)code_point, ending);
    }
}

const dn_markup *dn_font_read_markup(const dn_font *font, dn_assets *assets, const char *source,
                                     float size) {
    dn_text_system *text = font->text;
    dn_prompts prompts = text->prompts;

    if (dn_translator_is_playing(prompts.translator)) {
        prompts.translator = NULL;
    }

    if (dn_markup_read(&text->markup, source, size, prompts)) {
        dn_markup_load(&text->markup, assets, font, size);
        return &text->markup;
    }

    const char *ending = note_report(&text->broken_markup, dn_id_hash(source));
    if (ending) {
        dn_log(DN_LOG_WARNING, "broken markup shows as text: %s, in \"%.200s\"%s", dn_error(),
               source, ending);
    }

    return NULL;
}
