/* All that text needs for the life of an app: the fonts and the glyph cache. */
#ifndef DUNLIN_TEXT_TEXT_SYSTEM_H
#define DUNLIN_TEXT_TEXT_SYSTEM_H

#include "dunlin/resource.h"

typedef struct dn_renderer dn_renderer;
typedef struct dn_text_system dn_text_system;

/* Adds the asset kind "font". `renderer` may be NULL, for measuring alone. A missing default font
 * is logged and is not a failure: text in it is then blank. */
dn_text_system *dn_text_system_create(dn_renderer *renderer, dn_resources *resources);

/* Call it after destroying every dn_assets, and before destroying the renderer. */
void dn_text_system_destroy(dn_text_system *text);

#endif
