#include "data/assign.h"

#include "core/list_field.h"
#include "core/string.h"
#include "data/json.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"

#include <string.h>

/* "sword, shield" is two words. */
static json_t *split_words(const char *text) {
    json_t *words = json_array();

    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        size_t end = strcspn(text, ",");
        size_t length = end;

        while (length > 0 && text[length - 1] == ' ') {
            length--;
        }

        if (json_array_append_new(words, json_stringn(text, length)) != 0) {
            json_decref(words);
            return NULL;
        }

        text += end + (text[end] == ',');
    }

    return words;
}

static bool are_strings(const json_t *items) {
    for (size_t i = 0; i < json_array_size(items); i++) {
        if (!json_is_string(json_array_get(items, i))) {
            return false;
        }
    }

    return true;
}

/* A list may leave out its brackets, and then its words their quotes. */
static json_t *interpret_list(const dn_field *field, const char *text) {
    json_t *items = json_loads(text, 0, NULL);
    if (json_is_array(items)) {
        return items;
    }

    char *bracketed = dn_string_format("[%s]", text);
    dn_field item = dn_field_item(field);

    json_decref(items);
    items = json_loads(bracketed, 0, NULL);
    dn_free(bracketed);

    /* Of words, only a colour has another form in JSON. */
    if (dn_form_of(&item) == DN_FORM_WORD &&
        (!items || (!dn_field_members(&item) && !are_strings(items)))) {
        json_decref(items);
        return split_words(text);
    }

    return items ? items : json_string(text);
}

/* Text that is not JSON stays a string, for the field's reader to accept or explain. */
static json_t *interpret(const dn_field *field, const char *text) {
    if (dn_form_of(field) == DN_FORM_WORD && !dn_field_members(field)) {
        return json_string(text);
    }

    if (dn_form_of(field) == DN_FORM_LIST) {
        return interpret_list(field, text);
    }

    json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
    bool has_items = dn_form_of(field) != DN_FORM_NUMBER && dn_form_of(field) != DN_FORM_FLAG;

    if (!value && has_items && strchr(text, ',')) {
        char *bracketed = dn_string_format("[%s]", text);
        value = json_loads(bracketed, 0, NULL);
        dn_free(bracketed);
    }

    return value ? value : json_string(text);
}

bool dn_assign_field_in(dn_pool *pool, const dn_field *field, void *at, const char *label,
                        const char *text) {
    dn_json given = {.value = interpret(field, text), .key = label, .pool = pool};
    if (!given.value) {
        return dn_fail("%s: the text is not valid UTF-8", label);
    }

    size_t size = dn_field_size(field);
    char *draft = memcpy(dn_alloc(size), at, size);
    bool read = dn_json_read_field(&given, field, draft);
    if (read) {
        memcpy(at, draft, size);
    }

    dn_free(draft);
    dn_json_free(&given);
    return read;
}

bool dn_assign_field(const dn_field *field, void *at, const char *label, const char *text) {
    return dn_assign_field_in(NULL, field, at, label, text);
}

char *dn_assigned_text(const dn_field *field, const void *at) {
    if (dn_encoding_of(field) == DN_ENCODING_CHARS && field->count == 0) {
        return dn_string_format("%.*s", (int)field->size, (const char *)at);
    }

    const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(15);
    json_t *value = dn_json_write_field(NULL, field, at);
    char *text = dn_string_copy(json_string_value(value));

    if (!text) {
        size_t size = json_dumpb(value, NULL, 0, flags);
        text = dn_alloc(size + 1);
        json_dumpb(value, text, size, flags);
    }

    json_decref(value);
    return text;
}

bool dn_assign_pair(const dn_type *type, void *value, const char *pair) {
    const char *equals = strchr(pair, '=');
    if (!equals) {
        return dn_fail("expected KEY=VALUE, found \"%s\"", pair);
    }

    char *path = dn_string_format("%.*s", (int)(equals - pair), pair);
    dn_field field;
    bool assigned = dn_type_find_field(type, path, &field) &&
                    dn_assign_field(&field, (char *)value + field.offset, path, equals + 1);

    dn_free(path);
    return assigned;
}
