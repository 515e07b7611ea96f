/* The values that UI files and theme files spell in their own ways. An absent one changes nothing.
 */
#ifndef DUNLIN_UI_FILES_READ_H
#define DUNLIN_UI_FILES_READ_H

#include "data/json.h"
#include "dunlin/ui_layout.h"

extern const char *const dn_align_names[];

/* One number, [x, y] or [left, top, right, bottom]. */
bool dn_ui_read_edges(const dn_json *object, const char *key, dn_edges *edges);

/* The string belongs to the JSON. */
bool dn_ui_read_string(const dn_json *object, const char *key, const char **text);
bool dn_ui_read_member(const dn_json *object, const dn_field *field, void *value);

bool dn_ui_read_layout(const dn_json *at, dn_layout *layout);

#endif
