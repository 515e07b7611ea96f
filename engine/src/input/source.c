#include "input/source.h"

#include "core/string.h"
#include "core/suggest.h"
#include "dunlin/log.h"
#include "dunlin/phrase.h"
#include "platform/names.h"

#include <stdio.h>
#include <string.h>

typedef struct named_source {
    const char *name;
    const char *label;
    dn_source source;
} named_source;

#define MOUSE(button) \
    { .kind = DN_SOURCE_MOUSE, .code = DN_MOUSE_##button }
#define WHEEL(direction) \
    { .kind = DN_SOURCE_WHEEL, .code = DN_DIRECTION_##direction }
#define PAD(number) \
    { .kind = DN_SOURCE_PAD_BUTTON, .code = (number) }
#define AXIS(axis, sign) \
    { .kind = DN_SOURCE_PAD_AXIS, .code = DN_AXIS_##axis, .negative = (sign) < 0 }

/* Everything but keys and the rarer pad buttons, whose names come from the platform. */
static const named_source named_sources[] = {
    {"mouse:left", DN_WORDS_IN("a key or button", "Left click"), MOUSE(LEFT)},
    {"mouse:middle", DN_WORDS_IN("a key or button", "Middle click"), MOUSE(MIDDLE)},
    {"mouse:right", DN_WORDS_IN("a key or button", "Right click"), MOUSE(RIGHT)},
    {"mouse:back", DN_WORDS_IN("a key or button", "Mouse back"), MOUSE(BACK)},
    {"mouse:forward", DN_WORDS_IN("a key or button", "Mouse forward"), MOUSE(FORWARD)},
    {"wheel:up", DN_WORDS_IN("a key or button", "Wheel up"), WHEEL(UP)},
    {"wheel:left", DN_WORDS_IN("a key or button", "Wheel left"), WHEEL(LEFT)},
    {"wheel:down", DN_WORDS_IN("a key or button", "Wheel down"), WHEEL(DOWN)},
    {"wheel:right", DN_WORDS_IN("a key or button", "Wheel right"), WHEEL(RIGHT)},
    {"pad:a", "A", PAD(DN_PAD_A)},
    {"pad:b", "B", PAD(DN_PAD_B)},
    {"pad:x", "X", PAD(DN_PAD_X)},
    {"pad:y", "Y", PAD(DN_PAD_Y)},
    {"pad:back", DN_WORDS_IN("a key or button", "Back"), PAD(DN_PAD_BACK)},
    {"pad:guide", DN_WORDS_IN("a key or button", "Guide"), PAD(DN_PAD_GUIDE)},
    {"pad:start", DN_WORDS_IN("a key or button", "Start"), PAD(DN_PAD_START)},
    {"pad:leftstick", DN_WORDS_IN("a key or button", "L-stick click"), PAD(DN_PAD_LEFT_STICK)},
    {"pad:rightstick", DN_WORDS_IN("a key or button", "R-stick click"), PAD(DN_PAD_RIGHT_STICK)},
    {"pad:leftshoulder", "LB", PAD(DN_PAD_LEFT_SHOULDER)},
    {"pad:rightshoulder", "RB", PAD(DN_PAD_RIGHT_SHOULDER)},
    {"pad:dpup", DN_WORDS_IN("a key or button", "D-pad up"), PAD(DN_PAD_UP)},
    {"pad:dpdown", DN_WORDS_IN("a key or button", "D-pad down"), PAD(DN_PAD_DOWN)},
    {"pad:dpleft", DN_WORDS_IN("a key or button", "D-pad left"), PAD(DN_PAD_LEFT)},
    {"pad:dpright", DN_WORDS_IN("a key or button", "D-pad right"), PAD(DN_PAD_RIGHT)},
    {"pad:leftx-", DN_WORDS_IN("a key or button", "L-stick left"), AXIS(LEFT_X, -1)},
    {"pad:leftx+", DN_WORDS_IN("a key or button", "L-stick right"), AXIS(LEFT_X, 1)},
    {"pad:lefty-", DN_WORDS_IN("a key or button", "L-stick up"), AXIS(LEFT_Y, -1)},
    {"pad:lefty+", DN_WORDS_IN("a key or button", "L-stick down"), AXIS(LEFT_Y, 1)},
    {"pad:rightx-", DN_WORDS_IN("a key or button", "R-stick left"), AXIS(RIGHT_X, -1)},
    {"pad:rightx+", DN_WORDS_IN("a key or button", "R-stick right"), AXIS(RIGHT_X, 1)},
    {"pad:righty-", DN_WORDS_IN("a key or button", "R-stick up"), AXIS(RIGHT_Y, -1)},
    {"pad:righty+", DN_WORDS_IN("a key or button", "R-stick down"), AXIS(RIGHT_Y, 1)},
    {"pad:lefttrigger", "LT", AXIS(LEFT_TRIGGER, 1)},
    {"pad:righttrigger", "RT", AXIS(RIGHT_TRIGGER, 1)},
};

static const struct {
    const char *prefix;
    unsigned bit;
    dn_key left, right;
} modifier_keys[] = {
    {"Ctrl+", DN_MOD_CTRL, DN_KEY_LEFT_CTRL, DN_KEY_RIGHT_CTRL},
    {"Shift+", DN_MOD_SHIFT, DN_KEY_LEFT_SHIFT, DN_KEY_RIGHT_SHIFT},
    {"Alt+", DN_MOD_ALT, DN_KEY_LEFT_ALT, DN_KEY_RIGHT_ALT},
    {"Gui+", DN_MOD_GUI, DN_KEY_LEFT_GUI, DN_KEY_RIGHT_GUI},
};

/* Moves `text` past a prefix, in any letter case, if it starts with it. */
static bool skip_prefix(const char **text, const char *prefix) {
    bool starts = dn_string_starts_folded(*text, prefix);

    *text += starts ? strlen(prefix) : 0;
    return starts;
}

static unsigned read_modifier(const char **text) {
    for (size_t i = 0; i < DN_COUNT_OF(modifier_keys); i++) {
        if (skip_prefix(text, modifier_keys[i].prefix)) {
            return modifier_keys[i].bit;
        }
    }

    return 0;
}

unsigned dn_read_modifiers(const char **text) {
    unsigned modifiers = 0;

    for (unsigned bit = read_modifier(text); bit != 0; bit = read_modifier(text)) {
        modifiers |= bit;
    }

    return modifiers;
}

static bool fail_unknown(const char *name) {
    dn_suggestion suggestion = {.word = name};

    for (size_t i = 0; i < DN_COUNT_OF(named_sources); i++) {
        dn_suggest(&suggestion, named_sources[i].name);
    }

    for (int key = 0; key < DN_KEY_LIMIT; key++) {
        const char *key_name = dn_key_name((dn_key)key);
        if (*key_name) {
            dn_suggest(&suggestion, key_name);
        }
    }

    return dn_fail_unknown("key or button", &suggestion);
}

static bool find_source(const char *name, dn_source *source) {
    for (size_t i = 0; i < DN_COUNT_OF(named_sources); i++) {
        if (dn_string_equal_folded(name, named_sources[i].name)) {
            *source = named_sources[i].source;
            return true;
        }
    }

    dn_key key;
    if (dn_key_from_name(name, &key)) {
        *source = (dn_source){.kind = DN_SOURCE_KEY, .code = (int)key};
        return true;
    }

    const char *button_name = name;
    dn_pad_button button;
    if (skip_prefix(&button_name, "pad:") && dn_pad_button_from_name(button_name, &button)) {
        *source = (dn_source)PAD((int)button);
        return true;
    }

    return fail_unknown(name);
}

bool dn_source_parse(const char *text, dn_source *source) {
    *source = (dn_source){0};
    if (!*text) {
        return true;
    }

    const char *name = text;
    unsigned modifiers = dn_read_modifiers(&name);
    if (!*name) {
        return dn_fail("\"%s\" needs a key after its modifiers", text);
    }

    if (!find_source(name, source)) {
        return false;
    }

    if (modifiers != 0 && dn_source_device(*source) == DN_DEVICE_PAD) {
        return dn_fail("\"%s\": a pad's binding cannot have modifier keys", text);
    }

    source->modifiers = modifiers;
    return true;
}

static void append(dn_binding_text *text, const char *name, const char *label) {
    size_t used = strlen(text->name);
    snprintf(text->name + used, sizeof text->name - used, "%s", name);

    used = strlen(text->label);
    snprintf(text->label + used, sizeof text->label - used, "%s", label);
}

static const named_source *find_name(dn_source source) {
    source.modifiers = 0;

    for (size_t i = 0; i < DN_COUNT_OF(named_sources); i++) {
        if (dn_source_equal(source, named_sources[i].source)) {
            return &named_sources[i];
        }
    }

    return NULL;
}

dn_binding_text dn_source_text(dn_source source) {
    dn_binding_text text = {0};

    for (size_t i = 0; i < DN_COUNT_OF(modifier_keys); i++) {
        if (source.modifiers & modifier_keys[i].bit) {
            append(&text, modifier_keys[i].prefix, modifier_keys[i].prefix);
        }
    }

    const named_source *named = find_name(source);
    if (named) {
        append(&text, named->name, named->label);
    } else if (source.kind == DN_SOURCE_KEY) {
        const char *name = dn_key_name((dn_key)source.code);
        const char *label = dn_key_label((dn_key)source.code);
        append(&text, name, *label ? label : name);
    } else if (source.kind == DN_SOURCE_PAD_BUTTON) {
        const char *name = dn_pad_button_name((dn_pad_button)source.code);
        append(&text, "pad:", "");
        append(&text, name, name);
    }

    return text;
}

bool dn_source_equal(dn_source a, dn_source b) {
    return a.kind == b.kind && a.code == b.code && a.modifiers == b.modifiers &&
           a.negative == b.negative;
}

dn_device dn_source_device(dn_source source) {
    bool on_pad = source.kind == DN_SOURCE_PAD_BUTTON || source.kind == DN_SOURCE_PAD_AXIS;
    return on_pad ? DN_DEVICE_PAD : DN_DEVICE_KEYBOARD;
}

bool dn_source_is_stick(dn_source source) {
    return source.kind == DN_SOURCE_PAD_AXIS && source.code < DN_AXIS_LEFT_TRIGGER;
}

unsigned dn_key_modifier(int key) {
    for (size_t i = 0; i < DN_COUNT_OF(modifier_keys); i++) {
        if (key == (int)modifier_keys[i].left || key == (int)modifier_keys[i].right) {
            return modifier_keys[i].bit;
        }
    }

    return 0;
}
