#include "text/markup.h"

#include "core/array.h"
#include "core/float_bits.h"
#include "core/hash.h"
#include "core/kind.h"
#include "core/min_max.h"
#include "core/string.h"
#include "core/suggest.h"
#include "data/json.h"
#include "dunlin/log.h"
#include "dunlin/texture.h"
#include "input/prompt.h"
#include "text/font.h"
#include "translation/translator.h"

#include <stdio.h>
#include <string.h>

#define ISOLATE_START "\xE2\x81\xA8"
#define ISOLATE_END "\xE2\x81\xA9"
#define NO_BREAK_SPACE "\xC2\xA0"
#define OBJECT "\xEF\xBF\xBC"

enum {
    DEPTH_LIMIT = 16,
    TAG_SIZE = 256,
    SIZE_LIMIT = 1000, /* in pixels, and in percent */
    ISOLATE_SIZE = sizeof ISOLATE_START - 1,
};

static const char HIDDEN_BRACKET = '\xFF'; /* which UTF-8 never has */
static const float KEY_SIZE = 0.8f;        /* of the text around it */

typedef struct tag tag;

typedef struct open_tag {
    const tag *tag;
    dn_text_span outside;
} open_tag;

typedef struct reader {
    dn_markup *markup;
    dn_prompts prompts;
    dn_text_span style; /* of what is read next */
    open_tag open[DEPTH_LIMIT];
    int depth;
} reader;

struct tag {
    const char *name;
    bool (*read)(reader *in, char *value);
    bool has_value;
    bool is_paired;
};

static void add_text(reader *in, const char *text, size_t length) {
    arrappend(in->markup->text, text, length);
}

/* It takes the place of a span that has no text. */
static void start_span(reader *in, dn_text_span span) {
    dn_markup *markup = in->markup;
    span.start = arrlenu(markup->text);

    if (arrlen(markup->spans) > 0 && arrlast(markup->spans).start == span.start) {
        arrlast(markup->spans) = span;
    } else {
        arrput(markup->spans, span);
    }
}

static bool read_color(reader *in, char *value) {
    static const dn_field field = {.size = sizeof(dn_color), .kind = DN_KIND_COLOR};
    dn_color color;

    if (!dn_kind_of(&field)->parse(&(dn_parser){.field = &field, .at = &color, .word = value})) {
        return false;
    }

    in->style.color = DN_SOME(color);
    return true;
}

static bool read_font(reader *in, char *value) {
    in->style.font_name = dn_asset(value);
    return true;
}

static bool read_size(reader *in, char *value) {
    char *last = value + strlen(value) - 1;
    bool is_share = *last == '%';
    double size;

    last[!is_share] = '\0';
    if (!dn_string_to_double(value, &size) || size < 1 || size > SIZE_LIMIT) {
        return dn_fail("expected pixels or a percentage, from 1 to %d", SIZE_LIMIT);
    }

    float outer = in->style.size;
    in->style.size = is_share ? dn_min(outer * (float)size / 100, dn_max(outer, (float)SIZE_LIMIT))
                              : (float)size;
    return true;
}

static bool read_wave(reader *in, char *value) {
    (void)value;
    in->style.waves = true;
    return true;
}

static bool read_shake(reader *in, char *value) {
    (void)value;
    in->style.shakes = true;
    return true;
}

static bool read_source(char *text, dn_rect *source) {
    float *const parts[] = {&source->x, &source->y, &source->w, &source->h};

    for (size_t i = 0; i < DN_COUNT_OF(parts); i++) {
        size_t length = strcspn(text, ",");
        bool is_last = text[length] == '\0';
        uint64_t number;

        text[length] = '\0';
        if (is_last != (parts[i] == &source->h) || !dn_string_to_unsigned(text, 10, &number) ||
            number > DN_TEXTURE_SIDE_LIMIT) {
            return false;
        }

        *parts[i] = (float)number;
        text += length + 1;
    }

    return source->w > 0 && source->h > 0;
}

static bool read_image(reader *in, char *value) {
    dn_text_span span = in->style;
    char *colon = strrchr(value, ':');

    if (colon) {
        *colon = '\0';

        if (!read_source(colon + 1, &span.source)) {
            return dn_fail("expected X,Y,WIDTH,HEIGHT after the colon");
        }
    }

    span.kind = DN_SPAN_IMAGE;
    span.image = dn_asset(value);
    start_span(in, span);
    add_text(in, OBJECT, strlen(OBJECT));
    return true;
}

/* Each name by itself, as in "Ctrl+Space" or "Up/Down". A sign that starts a name or follows a
 * space, as in "Keypad +", is part of it. */
static void add_key_names(reader *in, const char *names) {
    while (*names) {
        char name[DN_PROMPT_SIZE];
        size_t length = 1;

        while (names[length] && !(strchr("+/", names[length]) && names[length - 1] != ' ')) {
            length++;
        }

        snprintf(name, sizeof name, "%.*s", (int)length, names);
        const char *shown = dn_translator_look_up(
            in->prompts.translator, &(dn_phrase){.text = name, .context = "a key or button"});
        size_t signs = names[length] != '\0';

        add_text(in, shown, strlen(shown));
        add_text(in, names + length, signs);
        names += length + signs;
    }
}

/* The isolate keeps "Ctrl+1" in order amid right-to-left text, and no line breaks inside it. */
static bool read_action(reader *in, char *value) {
    char name[DN_PROMPT_SIZE] = "?";
    if (in->prompts.controls && !dn_controls_prompt(in->prompts.controls, value, name)) {
        return false;
    }

    dn_text_span span = in->style;

    span.kind = DN_SPAN_KEY;
    span.size *= KEY_SIZE;
    start_span(in, span);
    add_text(in, ISOLATE_START NO_BREAK_SPACE, strlen(ISOLATE_START NO_BREAK_SPACE));
    add_key_names(in, name);
    add_text(in, NO_BREAK_SPACE ISOLATE_END, strlen(NO_BREAK_SPACE ISOLATE_END));
    return true;
}

static const tag tags[] = {
    {"color", read_color, true, true},    {"font", read_font, true, true},
    {"size", read_size, true, true},      {"wave", read_wave, false, true},
    {"shake", read_shake, false, true},   {"image", read_image, true, false},
    {"action", read_action, true, false},
};

static const tag *find_tag(const char *name) {
    dn_suggestion suggestion = {.word = name};

    for (size_t i = 0; i < DN_COUNT_OF(tags); i++) {
        if (strcmp(tags[i].name, name) == 0) {
            return &tags[i];
        }
    }

    for (size_t i = 0; i < DN_COUNT_OF(tags); i++) {
        dn_suggest(&suggestion, tags[i].name);
    }

    dn_fail_unknown("tag", &suggestion);
    return NULL;
}

static bool close_tag(reader *in, const char *name) {
    if (in->depth == 0) {
        return dn_fail("no tag is open");
    }

    const open_tag *open = &in->open[--in->depth];
    in->style = open->outside;
    return strcmp(open->tag->name, name) == 0 || dn_fail("expected [/%s]", open->tag->name);
}

static bool open_named_tag(reader *in, char *name) {
    char *value = strchr(name, '=');
    if (value) {
        *value++ = '\0';
    }

    const tag *found = find_tag(name);
    if (!found) {
        return false;
    }

    if (found->has_value ? !value || !*value : value != NULL) {
        return dn_fail(found->has_value ? "it needs a value after =" : "it takes no value");
    }

    if (found->is_paired && in->depth == DEPTH_LIMIT) {
        return dn_fail("tags are nested past the limit of %d", DEPTH_LIMIT);
    }

    if (found->is_paired) {
        in->open[in->depth++] = (open_tag){found, in->style};
    }

    return found->read(in, value);
}

/* `at` is on a bracket. Returns what follows the tag, or NULL. */
static const char *read_tag(reader *in, const char *at) {
    size_t length = strcspn(at + 1, "[]");
    char inside[TAG_SIZE];

    if (at[1 + length] != ']' || length >= sizeof inside) {
        dn_fail("a [ has no ] (write [[ for a bracket)");
        return NULL;
    }

    memcpy(inside, at + 1, length);
    inside[length] = '\0';

    bool is_sound = strstr(inside, ISOLATE_START) ? dn_fail("a value cannot be part of a tag")
                    : inside[0] == '/'            ? close_tag(in, inside + 1)
                                                  : open_named_tag(in, inside);
    if (!is_sound) {
        dn_fail_in("%.*s", (int)length + 2, at);
        return NULL;
    }

    start_span(in, in->style);
    return at + length + 2;
}

/* How many isolates are open after the byte at `at`, given how many were before it. */
static size_t depth_after(const char *at, size_t depth) {
    if (*at != ISOLATE_START[0]) {
        return depth;
    }

    return depth + (strncmp(at, ISOLATE_START, ISOLATE_SIZE) == 0) -
           (depth > 0 && strncmp(at, ISOLATE_END, ISOLATE_SIZE) == 0);
}

/* Up to the next bracket that is outside any value. */
static size_t plain_length(const char *text) {
    size_t depth = 0;
    const char *at = text;

    for (; *at && (*at != '[' || depth > 0); at++) {
        depth = depth_after(at, depth);
    }

    return (size_t)(at - text);
}

bool dn_markup_read(dn_markup *markup, const char *source, float size, dn_prompts prompts) {
    reader in = {.markup = markup, .prompts = prompts, .style.size = size};

    markup->source = source;
    arrclear(markup->text);
    arrclear(markup->spans);
    start_span(&in, in.style);

    for (const char *at = source; *at;) {
        size_t length = plain_length(at);
        add_text(&in, at, length);
        at += length;

        if (at[0] == '[' && at[1] == '[') {
            add_text(&in, at, 1);
            at += 2;
        } else if (at[0] == '[' && !(at = read_tag(&in, at))) {
            return false;
        }
    }

    arrput(markup->text, '\0');

    const char *unclosed = in.depth > 0 ? in.open[in.depth - 1].tag->name : NULL;
    return !unclosed || dn_fail("[%s] has no [/%s]", unclosed, unclosed);
}

void dn_markup_free(dn_markup *markup) {
    arrfree(markup->text);
    arrfree(markup->spans);
}

static uint64_t hash_shape(uint64_t hash, const dn_text_span *span) {
    const uint64_t parts[] = {span->start, span->kind, (uintptr_t)span->font,
                              dn_float_bits(span->size), dn_float_bits(dn_span_image_width(span))};

    for (size_t i = 0; i < DN_COUNT_OF(parts); i++) {
        hash = dn_hash_number(hash, parts[i]);
    }

    return hash;
}

void dn_markup_load(dn_markup *markup, dn_assets *assets, const dn_font *font, float size) {
    bool moves_glyphs = false;

    markup->largest_size = size;
    markup->has_pictures = false;

    for (dn_text_span *span = markup->spans; span < markup->spans + arrlen(markup->spans); span++) {
        span->font = span->font_name ? dn_assets_get(assets, "font", span->font_name) : font;
        span->font = span->font->face ? span->font : font;

        if (span->kind == DN_SPAN_IMAGE && span->source.w == 0) {
            dn_vec2 whole = dn_texture_size(assets, span->image);
            span->source = (dn_rect){0, 0, whole.x, whole.y};
        }

        moves_glyphs |= span->font != font || span->size != size || span->kind != DN_SPAN_TEXT;
        markup->has_pictures |= span->kind != DN_SPAN_TEXT;
        markup->largest_size = dn_max(markup->largest_size, span->size);
    }

    markup->shape = moves_glyphs ? DN_HASH_START : 0;

    for (ptrdiff_t i = 0; moves_glyphs && i < arrlen(markup->spans); i++) {
        markup->shape = hash_shape(markup->shape, &markup->spans[i]);
    }
}

const dn_text_span *dn_markup_span_at(const dn_markup *markup, size_t offset) {
    const dn_text_span *low = markup->spans;
    const dn_text_span *high = &arrlast(markup->spans);

    while (low < high) {
        const dn_text_span *middle = high - (high - low) / 2;

        if (middle->start > offset) {
            high = middle - 1;
        } else {
            low = middle;
        }
    }

    return low;
}

const char *dn_markup_hide_brackets(const char *format, char **hidden) {
    arrclear(*hidden);

    for (const char *at = format; *at; at++) {
        arrput(*hidden, *at == '[' ? HIDDEN_BRACKET : *at);
    }

    arrput(*hidden, '\0');
    return *hidden;
}

static size_t count_of(char byte, const char *text) {
    size_t count = 0;

    for (; *text; text++) {
        count += *text == byte;
    }

    return count;
}

/* If a value has a byte that looks like a hidden bracket, none can be trusted. Within an isolate a
 * bracket needs no escape, and one that a value leaves open ends before the format's next tag. */
void dn_markup_restore_brackets(const char *format, const char *formatted, char **restored) {
    bool is_trusted = count_of('[', format) == count_of(HIDDEN_BRACKET, formatted);
    size_t depth = 0;

    arrclear(*restored);

    for (const char *at = formatted; *at; at++) {
        bool is_own = *at == HIDDEN_BRACKET && is_trusted;

        for (depth = depth_after(at, depth); is_own && depth > 0; depth--) {
            arrappend(*restored, ISOLATE_END, ISOLATE_SIZE);
        }

        arrput(*restored, is_own ? '[' : *at);
        arrappend(*restored, at, *at == '[' && depth == 0 ? 1U : 0U);
    }

    arrput(*restored, '\0');
}

/* A bracket with a tag's name, a slash or an equals sign. Prose such as "[sic]" has none. */
static bool tries_a_tag(const char *text) {
    for (const char *at = strchr(text, '['); at; at = strchr(at + 1, '[')) {
        size_t length = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz");

        for (size_t i = 0; i < DN_COUNT_OF(tags); i++) {
            if (strlen(tags[i].name) == length && strncmp(tags[i].name, at + 1, length) == 0) {
                return true;
            }
        }

        if (at[1 + length] == (length == 0 ? '/' : '=')) {
            return true;
        }
    }

    return false;
}

static bool check(const char *text, bool *has_tags) {
    dn_markup markup = {0};
    bool is_sound = dn_markup_read(&markup, text, 1, (dn_prompts){0});

    *has_tags = arrlen(markup.spans) > 1;
    dn_markup_free(&markup);
    return is_sound || dn_fail_in("broken markup");
}

bool dn_markup_check(const char *text) {
    bool has_tags;
    return check(text, &has_tags);
}

bool dn_markup_check_translation(const char *source, const char *translation) {
    bool has_tags;
    return !check(source, &has_tags) || !(has_tags || tries_a_tag(translation)) ||
           dn_markup_check(translation);
}

void dn_markup_check_json(const dn_json *at) {
    const char *text = json_string_value(at->value);
    dn_markup markup = {0};

    if (text && !dn_markup_read(&markup, text, 1, (dn_prompts){0})) {
        dn_json_go_on(at, dn_json_fail(at, "broken markup: %s", dn_error()));
    }

    for (ptrdiff_t i = 0; i < arrlen(markup.spans); i++) {
        dn_json_note_asset(at, "font", markup.spans[i].font_name);
        dn_json_note_asset(at, "texture", markup.spans[i].image);
    }

    dn_markup_free(&markup);
}
