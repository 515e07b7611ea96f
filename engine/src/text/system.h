/* `text` measures and draws UTF-8 in any script. It works in two halves. Layout
 * says where each glyph goes and needs no renderer, so the UI can measure without drawing. Painting
 * then rasterises each glyph at the size that it has on the screen, so text is sharp at any zoom.
 *
 *     font.h, face.h   the asset kind "font", and one file of it; fallback.c chooses among them
 *     markup.h         tags to the text that shows, and spans of it
 *     itemize.c        UTF-8 to graphemes, and to runs of one face, script and direction (bidi.h)
 *     shape.c          runs to positioned glyphs, through HarfBuzz
 *     wrap.c           clusters to lines, in the order that they are shown; layout.c aligns them
 *     layout_cache.h   keeps the layouts of long texts
 *     label_cache.h    keeps the sizes and placed glyphs of short ones
 *     measure.c        answers questions about a layout: its size, and where carets go
 *     paint.c          a layout to quads, which go to the canvas through render/quads.h;
 *                      decoration.h has the reveal, motion, images and key caps
 *     glyph_cache.h    keeps glyph images on sheets. face_draw.c draws them, from outlines
 *                      (rasterizer.h), colour pictures or a BMFont (bitmap_font.h)
 *
 * The text system holds the default font and the caches, for the life of an app. */
#ifndef DUNLIN_TEXT_SYSTEM_H
#define DUNLIN_TEXT_SYSTEM_H

#include "dunlin/controls.h"
#include "dunlin/resource.h"
#include "dunlin/translation.h"

typedef struct dn_renderer dn_renderer;
typedef struct dn_text_system dn_text_system;

/* Adds the asset kind "font". `renderer` may be NULL, for measuring alone. A missing default font
 * is logged and is not a failure: text in it is then blank. */
dn_text_system *dn_text_system_create(dn_renderer *renderer, dn_resources *resources);

/* The same with a `folder` that holds default.ttf and any fallback-1.ttf, fallback-2.ttf and so on.
 * NULL looks first in "dunlin-fonts" beside the program. */
dn_text_system *dn_text_system_create_in(dn_renderer *renderer, dn_resources *resources,
                                         const char *folder);

/* Gives prompts in markup their bindings and their language. Both must last while text is used. */
void dn_text_system_set_prompts(dn_text_system *text, const dn_controls *controls,
                                const dn_translator *translator);

/* A font may have other shapes for a language, as Japanese and Chinese have for one character. */
void dn_text_system_set_language(dn_text_system *text, const char *code);

/* Whether the default font can show a text without waiting for a browser to fetch a fallback. If it
 * cannot, that file is fetched next. */
bool dn_text_system_is_ready_for(dn_text_system *text, const char *sample);

/* Call it after destroying every dn_assets, and before destroying the renderer. */
void dn_text_system_destroy(dn_text_system *text);

#endif
