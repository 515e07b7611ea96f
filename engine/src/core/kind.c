#include "core/kind.h"

#include "core/list_field.h"
#include "core/suggest.h"
#include "dunlin/log.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPELL(speller, ...) \
    (snprintf((speller)->room, sizeof(speller)->room, __VA_ARGS__), (speller)->room)

static const char *spell_flag(dn_speller *flag) {
    return *(const uint8_t *)flag->at ? "true" : "false";
}

static const char *spell_integer(dn_speller *integer) {
    int64_t bits = dn_field_get_int(integer->field, integer->at);

    return dn_encoding_of(integer->field) == DN_ENCODING_SIGNED
               ? SPELL(integer, "%" PRId64, bits)
               : SPELL(integer, "%" PRIu64, (uint64_t)bits);
}

static const char *spell_real(dn_speller *real) {
    if (dn_field_is_auto(real->field, real->at)) {
        return "auto";
    }

    bool is_exact = real->spelling == DN_SPELL_EXACT;
    int digits = real->field->size == sizeof(float) ? (is_exact ? FLT_DECIMAL_DIG : FLT_DIG + 1)
                                                    : (is_exact ? DBL_DECIMAL_DIG : DBL_DIG);
    char *text = SPELL(real, "%.*g", digits, dn_field_get_number(real->field, real->at));

    /* Whatever the locale. */
    char *comma = strchr(text, ',');
    if (comma) {
        *comma = '.';
    }

    return text;
}

static const char *spell_color(dn_speller *speller) {
    const dn_color *color = speller->at;

    return speller->spelling == DN_SPELL_DATA && color->a == UINT8_MAX
               ? SPELL(speller, "#%02x%02x%02x", color->r, color->g, color->b)
               : SPELL(speller, "#%02x%02x%02x%02x", color->r, color->g, color->b, color->a);
}

static bool parse_color(const dn_parser *parser) {
    const char *word = parser->word;
    size_t digits = word[0] == '#' ? strspn(word + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || word[digits + 1] != '\0') {
        return dn_fail("expected %s, found \"%.60s\"", dn_kind_of(parser->field)->expected, word);
    }

    uint32_t bits = (uint32_t)strtoul(word + 1, NULL, 16);
    dn_color color = dn_rgb(digits == 8 ? bits >> 8 : bits);
    color.a = digits == 8 ? (uint8_t)bits : UINT8_MAX;

    *(dn_color *)parser->at = color;
    return true;
}

static const char *spell_entity(dn_speller *speller) {
    dn_entity entity = *(const dn_entity *)speller->at;

    if (speller->spelling != DN_SPELL_EXACT) {
        return dn_entity_is_null(entity) ? "null" : SPELL(speller, "#%u", entity.index);
    }

    return dn_entity_equal(entity, DN_NO_ENTITY)
               ? "no entity"
               : SPELL(speller, "entity %u (generation %u)", entity.index, entity.generation);
}

/* Except as data, it may lack a terminator: dn_field_text_length says where it ends. */
static const char *spell_text(dn_speller *text) {
    bool is_terminated = memchr(text->at, '\0', text->field->size) != NULL;
    return is_terminated || text->spelling != DN_SPELL_DATA ? text->at : NULL;
}

static bool parse_text(const dn_parser *text) {
    size_t length = strlen(text->word);
    if (length >= text->field->size) {
        return dn_fail("is %zu bytes long; the most is %zu", length, text->field->size - 1);
    }

    strncpy(text->at, text->word, text->field->size);
    return true;
}

static const char *spell_string(dn_speller *string) {
    const char *text = dn_pool_read(string->pool, string->at);
    return text || string->spelling == DN_SPELL_DATA ? text : "(stale)";
}

static bool parse_string(const dn_parser *string) {
    return dn_string_make(string->pool, string->at, string->word, strlen(string->word));
}

static const char *spell_id(dn_speller *speller) {
    dn_id id = *(const dn_id *)speller->at;
    const char *name = dn_id_name(id);

    if (speller->spelling == DN_SPELL_EXACT) {
        return *name ? name : spell_integer(speller);
    }

    if (*name || id == 0) {
        return name;
    }

    return speller->spelling == DN_SPELL_DATA ? NULL : SPELL(speller, "(%016" PRIx64 ")", id);
}

static bool parse_id(const dn_parser *id) {
    *(dn_id *)id->at = id->field->kind == DN_KIND_ASSET ? dn_asset(id->word) : dn_id_of(id->word);
    return true;
}

static const char *spell_enum(dn_speller *choice) {
    int64_t value = dn_field_get_int(choice->field, choice->at);

    for (int64_t i = 0; choice->field->names[i]; i++) {
        if (i == value) {
            return choice->field->names[i];
        }
    }

    return choice->spelling == DN_SPELL_DATA ? NULL : spell_integer(choice);
}

static bool parse_enum(const dn_parser *choice) {
    int index = 0;
    if (!dn_find_name(choice->field->names, "value", choice->word, &index)) {
        return false;
    }

    dn_field_set_int(choice->field, choice->at, index);
    return true;
}

static const dn_field vec2_members[] = {DN_FIELD(dn_vec2, x), DN_FIELD(dn_vec2, y), {0}};

static const dn_field rect_members[] = {
    DN_FIELD(dn_rect, x), DN_FIELD(dn_rect, y), DN_FIELD(dn_rect, w), DN_FIELD(dn_rect, h), {0},
};

static const dn_field color_members[] = {
    DN_FIELD(dn_color, r), DN_FIELD(dn_color, g), DN_FIELD(dn_color, b), DN_FIELD(dn_color, a), {0},
};

enum {
    ANY_INTEGER = 1 | 2 | 4 | 8
};

// clang-format off
const dn_kind dn_kinds[DN_KIND_ROWS] = {
    [0]              = {DN_FORM_NUMBER, DN_ENCODING_UNSIGNED, .spell = spell_integer},
    [DN_KIND_BOOL]   = {DN_FORM_FLAG, DN_ENCODING_UNSIGNED, ANY_INTEGER, .spell = spell_flag},
    [DN_KIND_INT]    = {DN_FORM_NUMBER, DN_ENCODING_SIGNED, ANY_INTEGER,
                        .tween_maker = "dn_tween_number", .spell = spell_integer},
    [DN_KIND_UINT]   = {DN_FORM_NUMBER, DN_ENCODING_UNSIGNED, ANY_INTEGER,
                        .tween_maker = "dn_tween_number", .spell = spell_integer},
    [DN_KIND_FLOAT]  = {DN_FORM_NUMBER, DN_ENCODING_REAL, sizeof(float) | sizeof(double),
                        .tween_maker = "dn_tween_number", .spell = spell_real},
    [DN_KIND_VEC2]   = {DN_FORM_VECTOR, DN_ENCODING_PACKED, .members = vec2_members,
                        .expected = "[x, y]", .tween_maker = "dn_tween_vec2"},
    [DN_KIND_RECT]   = {DN_FORM_VECTOR, DN_ENCODING_PACKED, .members = rect_members,
                        .expected = "[x, y, w, h]", .tween_maker = "dn_tween_rect"},
    [DN_KIND_COLOR]  = {DN_FORM_WORD, DN_ENCODING_PACKED, sizeof(dn_color), .members = color_members,
                        .expected = "a colour such as \"#rrggbb\", \"#rrggbbaa\" or [r, g, b, a]",
                        .tween_maker = "dn_tween_color", .spell = spell_color,
                        .parse = parse_color},
    [DN_KIND_ENTITY] = {DN_FORM_ENTITY, DN_ENCODING_PACKED, sizeof(dn_entity),
                        .expected = "null, for no entity", .spell = spell_entity},
    [DN_KIND_TEXT]   = {DN_FORM_WORD, DN_ENCODING_CHARS, .spell = spell_text,
                        .no_word = "is not terminated UTF-8", .parse = parse_text},
    [DN_KIND_ID]     = {DN_FORM_WORD, DN_ENCODING_ID, sizeof(dn_id), .spell = spell_id,
                        .no_word = "is an ID with no known name", .parse = parse_id},
    [DN_KIND_ASSET]  = {DN_FORM_WORD, DN_ENCODING_ID, sizeof(dn_id), .spell = spell_id,
                        .no_word = "is an ID with no known name", .parse = parse_id},
    [DN_KIND_ENUM]   = {DN_FORM_WORD, DN_ENCODING_UNSIGNED, ANY_INTEGER, .spell = spell_enum,
                        .no_word = "is not one of the named values", .parse = parse_enum},
    [DN_KIND_STRUCT] = {DN_FORM_STRUCT, .encoding = DN_ENCODING_MEMBERS},
    [DN_KIND_STRING] = {DN_FORM_WORD, DN_ENCODING_LIST, .spell = spell_string,
                        .no_word = "is not UTF-8", .parse = parse_string},
    [DN_KIND_LIST]   = {DN_FORM_LIST, .encoding = DN_ENCODING_LIST},
};
// clang-format on
