#include "text/text_system.h"

#include "dunlin/memory.h"
#include "text/font.h"
#include "text/glyph_cache.h"

struct dn_text_system {
    dn_renderer *renderer;
    dn_fonts *fonts;
    dn_glyph_cache *glyphs;
};

dn_text_system *dn_text_system_create(dn_renderer *renderer, dn_resources *resources) {
    dn_fonts *fonts = dn_fonts_create(resources, NULL);
    if (!fonts) {
        return NULL;
    }

    dn_text_system *text = dn_alloc(sizeof *text);
    *text = (dn_text_system){.renderer = renderer, .fonts = fonts};

    if (renderer) {
        text->glyphs = dn_glyph_cache_create(renderer);
        dn_renderer_set_text(renderer, text->glyphs);
    }

    return text;
}

void dn_text_system_destroy(dn_text_system *text) {
    if (!text) {
        return;
    }

    if (text->renderer) {
        dn_renderer_set_text(text->renderer, NULL);
        dn_glyph_cache_destroy(text->glyphs);
    }

    dn_fonts_destroy(text->fonts);
    dn_free(text);
}
