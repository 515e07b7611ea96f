/* Sources: the single keys, buttons and directions that bindings are made of, and their names. */
#ifndef DUNLIN_INPUT_SOURCE_H
#define DUNLIN_INPUT_SOURCE_H

#include "dunlin/controls.h"
#include "dunlin/platform.h"

typedef enum dn_source_kind {
    DN_SOURCE_NONE = 0,
    DN_SOURCE_KEY = 1,
    DN_SOURCE_MOUSE = 2,
    DN_SOURCE_WHEEL = 3,
    DN_SOURCE_PAD_BUTTON = 4,
    DN_SOURCE_PAD_AXIS = 5,
} dn_source_kind;

/* The codes of the wheel, and the directions of a vector action. */
typedef enum dn_direction {
    DN_DIRECTION_UP = 0,
    DN_DIRECTION_LEFT = 1,
    DN_DIRECTION_DOWN = 2,
    DN_DIRECTION_RIGHT = 3,
    DN_DIRECTION_COUNT = 4,
} dn_direction;

typedef struct dn_source {
    dn_source_kind kind;
    int code;
    unsigned modifiers; /* dn_modifier bits; never on a pad */
    bool negative;      /* which half of a stick's axis */
} dn_source;

/* One source for a button, two for an axis, four for a vector. */
typedef struct dn_binding {
    dn_source directions[DN_DIRECTION_COUNT];
    int direction_count;
    int player; /* negative if the binding names none */
} dn_binding;

/* They fail, quoting the text. "" is no source, and is not a binding. */
bool dn_source_parse(const char *text, dn_source *source);
bool dn_binding_parse(const char *text, dn_binding *binding);

/* Each moves `text` past what it reads: a prefix such as "p1:", without which the player is
 * negative, and modifiers such as "Ctrl+Shift+". */
bool dn_read_player(const char **text, int *player);
unsigned dn_read_modifiers(const char **text);

dn_binding_text dn_source_text(dn_source source);

bool dn_source_equal(dn_source a, dn_source b);
dn_device dn_source_device(dn_source source);
bool dn_source_is_stick(dn_source source);

/* The dn_modifier bit that a key holds, or zero. */
unsigned dn_key_modifier(int key);

#endif
