/* Reading an element's attributes as values. */
#include "map/read/element.h"

#include "core/string.h"
#include "core/suggest.h"
#include "dunlin/log.h"

#include <math.h>

/* Far beyond any map, and small enough that sums and products stay finite. */
static const double float_limit = 1e9;

const char *dn_attribute_text(const dn_element *element, const char *name, const char *fallback) {
    for (size_t i = 0; i < arrlenu(element->attributes); i++) {
        if (strcmp(element->attributes[i].name, name) == 0) {
            return element->attributes[i].value;
        }
    }

    return fallback;
}

void dn_element_require(const dn_element *element, const char *name) {
    if (!dn_attribute_text(element, name, NULL)) {
        dn_element_flaw(element, "the %s has no \"%s\"", element->tag, name);
    }
}

bool dn_attribute_flag(const dn_element *element, const char *name, bool fallback) {
    const char *text = dn_attribute_text(element, name, NULL);
    if (!text) {
        return fallback;
    }

    if (strcmp(text, "1") == 0 || dn_string_equal_folded(text, "true")) {
        return true;
    }

    if (strcmp(text, "0") != 0 && !dn_string_equal_folded(text, "false")) {
        dn_element_flaw(element, "\"%s\": expected true or false, found \"%s\"", name, text);
    }

    return false;
}

double dn_attribute_number(const dn_element *element, const char *name, double fallback) {
    const char *text = dn_attribute_text(element, name, NULL);
    double value = fallback;

    if (text && !dn_string_to_double(text, &value)) {
        dn_element_flaw(element, "\"%s\": %s", name, dn_error());
    }

    return value;
}

static double number_within(const dn_element *element, const char *name, double low, double high,
                            double fallback) {
    const char *text = dn_attribute_text(element, name, NULL);
    double value = dn_attribute_number(element, name, fallback);

    if (text && (value < low || value > high)) {
        dn_element_flaw(element, "\"%s\" is %s, but the limits are %.0f and %.0f", name, text, low,
                        high);
        return fallback;
    }

    return value;
}

static double whole_number(const dn_element *element, const char *name, double low, double high,
                           double fallback) {
    double value = number_within(element, name, low, high, fallback);

    if (value != floor(value)) {
        dn_element_flaw(element, "\"%s\": expected a whole number, found %s", name,
                        dn_attribute_text(element, name, ""));
        return fallback;
    }

    return value;
}

float dn_attribute_float(const dn_element *element, const char *name, float fallback) {
    return (float)number_within(element, name, -float_limit, float_limit, fallback);
}

int dn_attribute_int(const dn_element *element, const char *name, int low, int high, int fallback) {
    return (int)whole_number(element, name, low, high, fallback);
}

uint32_t dn_attribute_tile(const dn_element *element, const char *name) {
    return (uint32_t)whole_number(element, name, 0, UINT32_MAX, 0);
}

dn_color dn_attribute_color(const dn_element *element, const char *name, dn_color fallback) {
    const char *text = dn_attribute_text(element, name, "");
    if (!*text) {
        return fallback;
    }

    const char *digits = text + (*text == '#');
    size_t count = strlen(digits);
    uint64_t bits;

    if (!dn_string_to_unsigned(digits, 16, &bits) || (count != 6 && count != 8)) {
        dn_element_flaw(element, "\"%s\": expected #RRGGBB or #AARRGGBB, found \"%s\"", name, text);
        return fallback;
    }

    /* Tiled takes such a colour for none, except as an image's key. */
    if (*text != '#' && strcmp(name, "trans") != 0) {
        dn_element_warn(element, "\"%s\" is ignored, because \"%s\" lacks its #", name, text);
        return fallback;
    }

    dn_color color = dn_rgb((uint32_t)bits);

    color.a = count == 8 ? (uint8_t)(bits >> 24) : 255;
    return color;
}

int dn_attribute_choice(const dn_element *element, const char *name, const char *const *names) {
    const char *text = dn_attribute_text(element, name, "");
    int index = 0;

    if (*text && !dn_find_name(names, name, text, &index)) {
        dn_element_flaw(element, "%s", dn_error());
        return 0;
    }

    return index;
}
