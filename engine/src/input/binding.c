/* Reading a whole binding: its player, and its sources between slashes. */
#include "input/source.h"

#include "core/string.h"
#include "dunlin/log.h"

#include <stdio.h>
#include <string.h>

enum {
    BINDING_SIZE = 256
};

static const struct {
    const char *name;
    const char *meaning;
} shorthands[] = {
    {"WASD", "W/A/S/D"},
    {"Arrows", "Up/Left/Down/Right"},
    {"wheel:x", "wheel:left/wheel:right"},
    {"wheel:y", "wheel:down/wheel:up"},
    {"pad:dpad", "pad:dpup/pad:dpleft/pad:dpdown/pad:dpright"},
    {"pad:leftx", "pad:leftx-/pad:leftx+"},
    {"pad:lefty", "pad:lefty-/pad:lefty+"},
    {"pad:leftxy", "pad:lefty-/pad:leftx-/pad:lefty+/pad:leftx+"},
    {"pad:rightx", "pad:rightx-/pad:rightx+"},
    {"pad:righty", "pad:righty-/pad:righty+"},
    {"pad:rightxy", "pad:righty-/pad:rightx-/pad:righty+/pad:rightx+"},
};

bool dn_read_player(const char **text, int *player) {
    const char *start = *text;
    size_t digits = start[0] == 'p' || start[0] == 'P' ? strspn(start + 1, "0123456789") : 0;

    *player = -1;
    if (digits == 0 || start[1 + digits] != ':') {
        return true;
    }

    if (digits > 1 || start[1] - '0' >= DN_PLAYER_LIMIT) {
        return dn_fail("\"%s\": the players are p0 to p%d", start, DN_PLAYER_LIMIT - 1);
    }

    *player = start[1] - '0';
    *text = start + 3;
    return true;
}

/* Keys such as "/" and "Keypad +/-" have a slash in their names, so one ends a part only if the
 * rest is not a source and what comes before it is. Moves `text` to the next part, or to NULL. */
static bool read_direction(const char **text, dn_source *source) {
    const char *start = *text;
    if (!*start) {
        return dn_fail("a binding needs a key or button, also after each slash");
    }

    *text = NULL;
    if (dn_source_parse(start, source)) {
        return true;
    }

    for (const char *slash = strchr(start + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        char direction[BINDING_SIZE];
        snprintf(direction, sizeof direction, "%.*s", (int)(slash - start), start);

        if (dn_source_parse(direction, source)) {
            *text = slash + 1;
            return true;
        }
    }

    /* Parse the first part again, so that the error quotes it alone. */
    char first[BINDING_SIZE];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(start + 1, "/") + 1, start);
    dn_source_parse(first, source);
    return false;
}

static bool read_directions(const char *text, dn_binding *binding) {
    const char *rest = text;

    while (rest && binding->direction_count < DN_DIRECTION_COUNT) {
        if (!read_direction(&rest, &binding->directions[binding->direction_count++])) {
            return false;
        }
    }

    if (rest || binding->direction_count == 3) {
        return dn_fail("\"%s\": an axis has two parts, and a vector four", text);
    }

    return true;
}

static const char *find_shorthand(const char *name) {
    for (size_t i = 0; i < DN_COUNT_OF(shorthands); i++) {
        if (dn_string_equal_folded(name, shorthands[i].name)) {
            return shorthands[i].meaning;
        }
    }

    return NULL;
}

bool dn_binding_parse(const char *text, dn_binding *binding) {
    *binding = (dn_binding){0};
    if (strlen(text) >= BINDING_SIZE) {
        return dn_fail("a binding is limited to %d bytes", BINDING_SIZE - 1);
    }

    if (!dn_read_player(&text, &binding->player)) {
        return false;
    }

    const char *name = text;
    unsigned modifiers = dn_read_modifiers(&name);
    const char *meaning = find_shorthand(name);
    if (!meaning) {
        return read_directions(text, binding);
    }

    if (!read_directions(meaning, binding)) {
        return false;
    }

    if (modifiers != 0 && dn_source_device(binding->directions[0]) == DN_DEVICE_PAD) {
        return dn_fail("\"%s\": a pad's binding cannot have modifier keys", text);
    }

    for (int i = 0; i < binding->direction_count; i++) {
        binding->directions[i].modifiers = modifiers;
    }

    return true;
}
