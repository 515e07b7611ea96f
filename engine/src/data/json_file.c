/* JSON text to and from values. */
#include "data/json.h"

#include "data/file.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"

#include <string.h>

static bool is_curly_quote(const char *text) {
    return memcmp(text, "\xE2\x80", 2) == 0 && (uint8_t)text[2] >= 0x98 && (uint8_t)text[2] <= 0x9E;
}

/* jansson calls these slips of hand-written JSON an "invalid token" or the like. */
static const char *explain(const json_error_t *error, const char *text, size_t size) {
    size_t end = error->position > 0 ? (size_t)error->position : 0;
    if (json_error_code(error) == json_error_invalid_utf8) {
        return "the text is not UTF-8; save it as UTF-8";
    }

    if (json_error_code(error) == json_error_null_character ||
        json_error_code(error) == json_error_null_byte_in_key) {
        return "a string may not hold \\u0000";
    }

    if (strstr(error->text, "invalid escape") == error->text) {
        return "a backslash in a JSON string must be doubled; in a path, a slash will do";
    }

    if (end == 0 || end > size || json_error_code(error) == json_error_premature_end_of_input) {
        return error->text;
    }

    char last = text[end - 1];
    if (last == '/' || last == '#') {
        return "JSON does not allow comments";
    }

    if (last == '\'') {
        return "JSON strings need double quotes";
    }

    if (end >= 3 && is_curly_quote(text + end - 3)) {
        return "JSON strings need straight quotes, not curly ones";
    }

    size_t before = end - 1;
    while (before > 0 && strchr(" \t\r\n", text[before - 1])) {
        before--;
    }

    bool follows_comma = before > 0 && text[before - 1] == ',';
    return (last == '}' || last == ']') && follows_comma ? "JSON does not allow a trailing comma"
                                                         : error->text;
}

static bool nests_within(json_t *value, int levels) {
    const char *key;
    size_t index;
    json_t *child;

    if (levels == 0) {
        return !json_is_object(value) && !json_is_array(value);
    }

    json_object_foreach (value, key, child) {
        if (!nests_within(child, levels - 1)) {
            return false;
        }
    }

    json_array_foreach (value, index, child) {
        if (!nests_within(child, levels - 1)) {
            return false;
        }
    }

    return true;
}

bool dn_json_parse(const char *file, const void *bytes, size_t size, dn_json *root) {
    const char *text = dn_file_as_text(bytes, &size);
    *root = (dn_json){.key = file};

    if (!text) {
        return dn_fail_in("%s", file);
    }

    if (size == 0) {
        return dn_fail("%s:1: the file is empty", file);
    }

    json_error_t error;
    root->value = json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    if (!root->value && json_error_code(&error) != json_error_stack_overflow) {
        return dn_fail("%s:%d:%d: %s", file, error.line, error.column, explain(&error, text, size));
    }

    if (!root->value || !nests_within(root->value, DN_NESTING_LIMIT)) {
        dn_json_free(root);
        return dn_fail("%s: nests deeper than the limit of %d", file, DN_NESTING_LIMIT);
    }

    return true;
}

bool dn_json_load(const char *file, dn_json *root) {
    size_t size;
    uint8_t *bytes = dn_file_read(file, &size);
    *root = (dn_json){.key = file};

    bool parsed = bytes && dn_json_parse(file, bytes, size, root);
    dn_free(bytes);
    return parsed;
}

void dn_json_free(dn_json *root) {
    json_decref(root->value);
    root->value = NULL;
}

char *dn_json_print(const json_t *value, size_t flags) {
    size_t size = json_dumpb(value, NULL, 0, flags | JSON_ENCODE_ANY);
    char *text = dn_alloc(size + 1);

    json_dumpb(value, text, size, flags | JSON_ENCODE_ANY);
    return text;
}

static bool reads_back(const char *text, const json_t *value) {
    json_t *read = json_loads(text, JSON_DECODE_ANY, NULL);
    bool same = json_equal(read, value);

    json_decref(read);
    return same;
}

char *dn_json_print_file(const json_t *value) {
    /* Seventeen digits are always exact, but make 0.1 look like 0.10000000000000001. */
    char *text = dn_json_print(value, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    if (!reads_back(text, value)) {
        dn_free(text);
        text = dn_json_print(value, JSON_INDENT(2) | JSON_REAL_PRECISION(17));
    }

    size_t size = strlen(text);
    text = dn_realloc(text, size + 2);
    memcpy(text + size, "\n", 2);
    return text;
}

bool dn_json_save(const char *file, const json_t *value) {
    if (!value) {
        return dn_fail_in("%s", file);
    }

    char *text = dn_json_print_file(value);
    bool written = dn_file_write(file, text, strlen(text));

    dn_free(text);
    return written;
}
