/* Reading a file in spite of a slip made by hand: a comment, a trailing comma, a key given
 * twice, or a value that is not JSON, such as 1e999, NaN or text in Latin-1. */
#include "data/json.h"

#include "core/array.h"
#include "data/file.h"
#include "dunlin/memory.h"

#include <string.h>

static bool is_punctuation(char byte) {
    return byte != '\0' && strchr("{}[]:, \t\r\n", byte);
}

static bool is_comment(const char *text) {
    return text[0] == '#' || (text[0] == '/' && text[1] == '/');
}

/* Of a string, a comment, a bare word or one mark. The text is terminated. */
static size_t token_length(const char *text, size_t size) {
    size_t length = 1;

    if (is_comment(text)) {
        return strcspn(text, "\n");
    }

    if (text[0] == '"') {
        while (length < size && text[length] != '"') {
            length += text[length] == '\\' ? 2 : 1;
        }

        return length < size ? length + 1 : size;
    }

    while (!is_punctuation(text[0]) && length < size && !is_punctuation(text[length])) {
        length++;
    }

    return length;
}

static bool is_valid(const char *token, size_t length) {
    if (is_punctuation(token[0])) {
        return true;
    }

    json_t *value = json_loadb(token, length, JSON_DECODE_ANY, NULL);
    json_decref(value);
    return value != NULL;
}

static void append_token(char **mended, const char *token, size_t length) {
    if (is_comment(token) || (is_punctuation(token[0]) && token[0] <= ' ')) {
        return;
    }

    if ((token[0] == '}' || token[0] == ']') && arrlen(*mended) > 0 && arrlast(*mended) == ',') {
        (void)arrpop(*mended);
    }

    if (!is_valid(token, length)) {
        token = "null";
        length = strlen(token);
    }

    /* Two numbers with no comma between them must not become one. */
    arrappend(*mended, token, length);
    if (!is_punctuation(token[0])) {
        arrput(*mended, ' ');
    }
}

/* Unlike dn_json_parse, jansson by default takes the later value of a repeated key. */
static void drop_repeated_keys(char **text) {
    json_t *value = json_loadb(*text, arrlenu(*text), 0, NULL);

    if (value) {
        size_t size = json_dumpb(value, NULL, 0, JSON_COMPACT);

        arrsetlen(*text, size);
        json_dumpb(value, *text, size, JSON_COMPACT);
        json_decref(value);
    }
}

bool dn_json_salvage(const char *file, dn_json *root) {
    size_t size = 0;
    char *text = (char *)dn_file_read(file, &size);
    const char *start = text ? memchr(text, '{', size) : NULL;
    char *mended = NULL;

    for (const char *token = start; token && token < text + size;) {
        size_t length = token_length(token, (size_t)(text + size - token));

        append_token(&mended, token, length);
        token += length;
    }

    drop_repeated_keys(&mended);

    bool parsed = dn_json_parse(file, mended, arrlenu(mended), root);
    arrfree(mended);
    dn_free(text);
    return parsed;
}
