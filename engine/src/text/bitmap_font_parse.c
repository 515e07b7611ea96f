/* BMFont's three forms. Each is a series of tags with the same attributes, which the text and XML
 * forms name, and the binary form keeps at fixed places. */
#include "text/bitmap_font.h"

#include "core/array.h"
#include "core/string.h"
#include "data/file.h"
#include "dunlin/log.h"

#include <expat.h>
#include <math.h>
#include <string.h>

enum {
    LONGEST = 4096, /* pixels */
    FURTHEST = 16384,
    LAST_CODE_POINT = 0x10FFFF,
    PAGE_LIMIT = 256,
    ATTRIBUTE_LIMIT = 10,
    BINARY_VERSION = 3,
    BLOCK_HEADER_SIZE = 5,
};

/* The binary form's numbers for its blocks. */
typedef enum tag_kind {
    INFO = 1,
    COMMON,
    PAGE,
    CHARACTER,
    KERNING,
} tag_kind;

typedef struct attribute {
    const char *name;
    size_t member; /* an int */
    int min, max;
    bool is_needed;
    int place, bytes; /* in a binary record; signed if `min` is negative */
} attribute;

typedef struct tag {
    const char *name;
    size_t binary_size;
    attribute attributes[ATTRIBUTE_LIMIT];
} tag;

#define FONT(member) offsetof(dn_bitmap_font, member)
#define GLYPH(member) offsetof(dn_bitmap_glyph, member)
#define PAIR(member) offsetof(dn_kerning_pair, member)

static const tag tags[] = {
    [INFO] = {"info", 14, {{"size", FONT(size), -LONGEST, LONGEST, false, 0, 2}}},
    [COMMON] = {"common",
                15,
                {
                    {"lineHeight", FONT(line_height), 1, LONGEST, true, 0, 2},
                    {"base", FONT(baseline), -LONGEST, LONGEST, false, 2, 2},
                    {"packed", FONT(is_packed), 0, UINT8_MAX, false, 10, 1},
                }},
    [PAGE] = {"page", 0, {{"id", offsetof(dn_bitmap_page, id), 0, PAGE_LIMIT - 1, true, 0, 0}}},
    [CHARACTER] = {"char",
                   20,
                   {
                       {"id", GLYPH(code_point), -1, LAST_CODE_POINT, true, 0, 4},
                       {"x", GLYPH(x), 0, FURTHEST, true, 4, 2},
                       {"y", GLYPH(y), 0, FURTHEST, true, 6, 2},
                       {"width", GLYPH(width), 0, LONGEST, true, 8, 2},
                       {"height", GLYPH(height), 0, LONGEST, true, 10, 2},
                       {"xoffset", GLYPH(left), -LONGEST, LONGEST, false, 12, 2},
                       {"yoffset", GLYPH(top), -LONGEST, LONGEST, false, 14, 2},
                       {"xadvance", GLYPH(advance), -LONGEST, LONGEST, true, 16, 2},
                       {"page", GLYPH(page), 0, PAGE_LIMIT - 1, false, 18, 1},
                       {"chnl", GLYPH(channel), 0, UINT8_MAX, false, 19, 1},
                   }},
    [KERNING] = {"kerning",
                 10,
                 {
                     {"first", PAIR(first), -1, LAST_CODE_POINT, true, 0, 4},
                     {"second", PAIR(second), -1, LAST_CODE_POINT, true, 4, 4},
                     {"amount", PAIR(amount), -LONGEST, LONGEST, true, 8, 2},
                 }},
};

/* What a tag's attributes are written to. */
static char *add_record(dn_bitmap_font *font, tag_kind kind) {
    switch (kind) {
    case PAGE:
        return memset(arraddnptr(font->pages, 1), 0, sizeof *font->pages);
    case CHARACTER:
        return memset(arraddnptr(font->glyphs, 1), 0, sizeof *font->glyphs);
    case KERNING:
        return memset(arraddnptr(font->pairs, 1), 0, sizeof *font->pairs);
    default:
        return (char *)font;
    }
}

/* Some tools write fractions. */
static bool store(char *record, const attribute *field, double value) {
    if (value < field->min || value > field->max) {
        return dn_fail("%s is %.10g, but must be from %d to %d", field->name, value, field->min,
                       field->max);
    }

    int whole = (int)lround(value);
    memcpy(record + field->member, &whole, sizeof whole);
    return true;
}

static bool name_last_page(dn_bitmap_font *font, const char *file) {
    if (!file || !*file) {
        return dn_fail("the page names no file");
    }

    arrlast(font->pages).file = dn_string_copy(file);
    return arrlen(font->pages) <= PAGE_LIMIT || dn_fail("there are over %d pages", PAGE_LIMIT);
}

/* Named attributes. `pairs` holds names and values in turn, and ends with NULL. */

static const char *value_of(const char *const *pairs, const char *name) {
    while (*pairs && !dn_string_equal_folded(*pairs, name)) {
        pairs += 2;
    }

    return *pairs ? pairs[1] : NULL;
}

static bool read_attribute(char *record, const attribute *field, const char *const *pairs) {
    const char *text = value_of(pairs, field->name);
    double value;

    if (!text) {
        return !field->is_needed || dn_fail("%s is missing", field->name);
    }

    return dn_string_to_double(text, &value) ? store(record, field, value)
                                             : dn_fail_in("%s", field->name);
}

/* Tools add tags and attributes of their own, which are passed over. */
static bool read_tag(dn_bitmap_font *font, const char *name, const char *const *pairs) {
    tag_kind kind = INFO;

    while (!dn_string_equal_folded(name, tags[kind].name)) {
        if (kind++ == KERNING) {
            return true;
        }
    }

    const attribute *fields = tags[kind].attributes;
    char *record = add_record(font, kind);

    for (int i = 0; i < ATTRIBUTE_LIMIT && fields[i].name; i++) {
        if (!read_attribute(record, &fields[i], pairs)) {
            return false;
        }
    }

    return kind != PAGE || name_last_page(font, value_of(pairs, "file"));
}

/* Text */

static const char BLANKS[] = " \t";

/* Ends a word at the first of `stops`, and moves past that. */
static char *take_until(char **at, const char *stops) {
    char *word = *at;
    char *end = word + strcspn(word, stops);

    *at = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

/* A quotation mark ends a value only at the end of a word, since tools write letter=""". */
static char *take_value(char **at) {
    *at += strspn(*at, BLANKS);

    if (**at != '"') {
        return take_until(at, BLANKS);
    }

    char *value = *at + 1;
    char *end = value;

    while (*end && !(end[0] == '"' && (end[1] == '\0' || strchr(BLANKS, end[1])))) {
        end++;
    }

    *at = *end ? end + 1 : end;
    *end = '\0';
    return value;
}

static bool read_line(dn_bitmap_font *font, char *line, const char ***pairs) {
    line += strspn(line, BLANKS);
    const char *name = take_until(&line, BLANKS);

    arrclear(*pairs);

    for (line += strspn(line, BLANKS); *line; line += strspn(line, BLANKS)) {
        char *key = take_until(&line, "=");

        arrput(*pairs, take_until(&key, BLANKS));
        arrput(*pairs, take_value(&line));
    }

    arrput(*pairs, NULL);
    return read_tag(font, name, *pairs);
}

static bool parse_text(dn_bitmap_font *font, const char *text, size_t size) {
    char *copy = memcpy(dn_alloc(size + 1), text, size);
    const char **pairs = NULL;
    bool is_read = true;
    char *at = copy;

    for (int number = 1; *at && is_read; number++) {
        bool is_crlf = strncmp(at + strcspn(at, "\r\n"), "\r\n", 2) == 0;

        is_read = read_line(font, take_until(&at, "\r\n"), &pairs) || dn_fail_in("line %d", number);
        at += is_crlf;
    }

    arrfree(pairs);
    dn_free(copy);
    return is_read;
}

/* XML */

typedef struct xml_reader {
    XML_Parser expat;
    dn_bitmap_font *font;
    bool has_failed;
} xml_reader;

static void read_element(void *user, const char *name, const char **pairs) {
    xml_reader *reader = user;

    if (!reader->has_failed && !read_tag(reader->font, name, pairs)) {
        dn_fail_in("line %zu", (size_t)XML_GetCurrentLineNumber(reader->expat));
        reader->has_failed = true;
        XML_StopParser(reader->expat, XML_FALSE);
    }
}

static bool parse_xml(dn_bitmap_font *font, const char *text, size_t size) {
    const XML_Memory_Handling_Suite memory = {dn_alloc, dn_realloc, dn_free};
    xml_reader reader = {XML_ParserCreate_MM(NULL, &memory, NULL), font, false};

    XML_SetUserData(reader.expat, &reader);
    XML_SetStartElementHandler(reader.expat, read_element);
    bool is_read = XML_Parse(reader.expat, text, (int)size, XML_TRUE) == XML_STATUS_OK;

    if (!is_read && !reader.has_failed) {
        dn_fail("line %zu: bad XML: %s", (size_t)XML_GetCurrentLineNumber(reader.expat),
                XML_ErrorString(XML_GetErrorCode(reader.expat)));
    }

    XML_ParserFree(reader.expat);
    return is_read;
}

/* Binary */

static double little_endian(const uint8_t *bytes, int count, bool is_signed) {
    double value = is_signed && bytes[count - 1] > INT8_MAX ? -1 : 0;

    while (count-- > 0) {
        value = value * 256 + bytes[count];
    }

    return value;
}

static bool read_page_names(dn_bitmap_font *font, const uint8_t *names, size_t size) {
    if (size > 0 && names[size - 1] != '\0') {
        return dn_fail("a page's name has no end");
    }

    for (size_t at = 0; at < size; at += strlen((const char *)names + at) + 1) {
        dn_bitmap_page page = {.id = (int)arrlen(font->pages)};
        arrput(font->pages, page);

        if (!name_last_page(font, (const char *)names + at)) {
            return false;
        }
    }

    return true;
}

static bool read_block(dn_bitmap_font *font, int kind, const uint8_t *block, size_t size) {
    if (kind < INFO || kind > KERNING || kind == PAGE) {
        return kind != PAGE || read_page_names(font, block, size);
    }

    const attribute *fields = tags[kind].attributes;
    size_t step = kind < PAGE && size > tags[kind].binary_size ? size : tags[kind].binary_size;

    for (size_t at = 0; at + step <= size; at += step) {
        char *record = add_record(font, (tag_kind)kind);

        for (int i = 0; i < ATTRIBUTE_LIMIT && fields[i].name; i++) {
            const uint8_t *bytes = block + at + fields[i].place;

            if (!store(record, &fields[i],
                       little_endian(bytes, fields[i].bytes, fields[i].min < 0))) {
                return false;
            }
        }
    }

    return true;
}

static bool parse_binary(dn_bitmap_font *font, const uint8_t *bytes, size_t size) {
    if (bytes[3] != BINARY_VERSION) {
        return dn_fail("it is in version %d of BMFont's binary form, and only %d is read", bytes[3],
                       BINARY_VERSION);
    }

    for (size_t at = 4; at < size;) {
        size_t start = at + BLOCK_HEADER_SIZE;
        double length = start <= size ? little_endian(bytes + at + 1, 4, false) : 0;

        if (start > size || length > (double)(size - start)) {
            return dn_fail("byte %zu: the file is cut short", at);
        }

        if (!read_block(font, bytes[at], bytes + start, (size_t)length)) {
            return dn_fail_in("the block at byte %zu", at);
        }

        at = start + (size_t)length;
    }

    return true;
}

bool dn_bitmap_font_parse(dn_bitmap_font *font, const uint8_t *bytes, size_t size) {
    if (size >= 4 && memcmp(bytes, "BMF", 3) == 0) {
        return parse_binary(font, bytes, size);
    }

    const char *text = dn_file_as_text(bytes, &size);
    if (!text) {
        return false;
    }

    return text[strspn(text, " \t\r\n")] == '<' ? parse_xml(font, text, size)
                                                : parse_text(font, text, size);
}
