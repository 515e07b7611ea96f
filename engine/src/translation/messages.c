#include "translation/messages.h"

#include "core/array.h"
#include "core/hash.h"
#include "core/id_map.h"
#include "core/refuse.h"
#include "core/string.h"
#include "data/file.h"
#include "data/utf8.h"
#include "translation/language.h"
#include "translation/placeholder.h"
#include "translation/po.h"

#include <string.h>
#include <utf8proc.h>

#define RIGHT_TO_LEFT_MARK "\xe2\x80\x8f"

enum {
    MOST_REPORTS = 50 /* of each level, in one file */
};

typedef struct message {
    size_t start; /* of its forms, which lie end to end in the texts */
    int form_count;
    int line;
} message;

struct dn_messages {
    dn_plural_rule rule;
    dn_id_map indices;
    message *list;
    char *texts;
};

typedef struct builder {
    dn_messages *messages;
    const char *path;
    bool right_to_left;
    bool has_header;
    bool has_bad_rule;
    char charset[32]; /* as the header names it, unless that is UTF-8 */
    int reports[DN_LOG_ERROR + 1];
    dn_id_map allowed, seen; /* scratch: placeholders, by their hashes */
} builder;

uint64_t dn_message_key(const char *context, const char *text) {
    context = context ? context : "";
    return dn_hash_bytes(dn_hash_bytes(DN_HASH_START, context, strlen(context) + 1), text,
                         strlen(text)) |
           1;
}

/* Logs dn_error at a line. Returns false. */
static bool report(builder *build, dn_log_level level, int line) {
    int count = ++build->reports[level];

    if (count <= MOST_REPORTS) {
        dn_log(level, "%s:%d: %s%s", build->path, line, dn_error(),
               count == MOST_REPORTS ? "; any more like this are not listed" : "");
    }

    return false;
}

/* The value of a line of the header, or NULL. */
static const char *header_field(const char *header, const char *name) {
    for (const char *line = header; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        if (dn_string_starts_folded(line, name)) {
            return line + strlen(name);
        }
    }

    return NULL;
}

/* A template's header has "CHARSET" and "nplurals=INTEGER", which many translators leave. */
static void read_header(builder *build, const dn_po_string *header) {
    const char *charset = strstr(header->text, "charset=");
    const char *rule = header_field(header->text, "Plural-Forms:");

    if (charset) {
        charset += strlen("charset=");
        size_t length = strcspn(charset, " \t\r\n;");
        bool is_other = !dn_string_starts_folded(charset, "utf-8") &&
                        !dn_string_starts_folded(charset, "utf8") &&
                        !dn_string_starts_folded(charset, "CHARSET");

        memcpy(build->charset, charset, is_other && length < sizeof build->charset ? length : 0);
    }

    if (rule && !strchr("\r\n", rule[strspn(rule, " \t")]) && !strstr(rule, "nplurals=INTEGER") &&
        !dn_plural_rule_read(&build->messages->rule, rule)) {
        dn_fail("Plural-Forms: %s; no plural is used", dn_error());
        build->has_bad_rule = !report(build, DN_LOG_ERROR, header->line);
    }
}

static bool is_utf8(const char *text) {
    utf8proc_ssize_t left = (utf8proc_ssize_t)strlen(text);
    utf8proc_int32_t code_point;

    for (utf8proc_ssize_t size = 0; left > 0; text += size, left -= size) {
        size = utf8proc_iterate((const utf8proc_uint8_t *)text, left, &code_point);
        if (size < 0) {
            return false;
        }
    }

    return true;
}

static bool fail_on_charset(const builder *build, int line) {
    return dn_fail("%s:%d: is not UTF-8%s%s; save it as that, or run msgconv --to-code=UTF-8",
                   build->path, line, *build->charset ? ", but " : "", build->charset);
}

static bool check_encoding(const builder *build, const dn_po_entry *entry) {
    for (int i = 0; i < entry->form_count; i++) {
        if (!is_utf8(entry->forms[i].text)) {
            return fail_on_charset(build, entry->forms[i].line);
        }
    }

    return is_utf8(entry->source.text) || fail_on_charset(build, entry->source.line);
}

static uint64_t key_of(dn_placeholder place) {
    return dn_hash_bytes(DN_HASH_START, place.start, place.size) | 1;
}

static void add_placeholders(dn_id_map *set, const char *text) {
    for (dn_placeholder place = dn_placeholder_first(text); place.start;
         place = dn_placeholder_next(place)) {
        dn_id_map_put(set, key_of(place), set);
    }
}

/* The first of a text that is not in the set. A plural may spell its count out, or show it where
 * its source does not. */
static dn_placeholder first_outside(const dn_id_map *set, const char *text, bool is_plural) {
    dn_placeholder place = dn_placeholder_first(text);

    while (place.start && (dn_id_map_get(set, key_of(place)) ||
                           (is_plural && dn_placeholder_is(place, "count")))) {
        place = dn_placeholder_next(place);
    }

    return place;
}

static bool check_placeholders(builder *build, const dn_po_entry *entry, const char *form) {
    bool is_plural = entry->plural.line != 0;

    dn_id_map_free(&build->seen);
    add_placeholders(&build->seen, form);

    dn_placeholder extra = first_outside(&build->allowed, form, is_plural);
    dn_placeholder missing = first_outside(&build->seen, entry->source.text, is_plural);

    if (extra.start && missing.start) {
        return dn_fail("has the placeholder %.*s where the source has %.*s", (int)extra.size,
                       extra.start, (int)missing.size, missing.start);
    }

    if (extra.start) {
        return dn_fail("has the placeholder %.*s, which the source does not", (int)extra.size,
                       extra.start);
    }

    return !missing.start ||
           dn_fail("lacks the source's placeholder %.*s", (int)missing.size, missing.start);
}

static bool check_forms(builder *build, const dn_po_entry *entry) {
    bool is_sound = true;

    dn_id_map_free(&build->allowed);
    add_placeholders(&build->allowed, entry->source.text);
    add_placeholders(&build->allowed, entry->plural.line != 0 ? entry->plural.text : "");

    for (int i = 0; i < entry->form_count; i++) {
        const dn_po_string *form = &entry->forms[i];

        if (*form->text && !check_placeholders(build, entry, form->text)) {
            dn_fail("the translation %s", dn_error());
            is_sound = report(build, DN_LOG_ERROR, form->line);
        }
    }

    /* With other forms than the rule's, there is no telling which is which. */
    if (entry->plural.line != 0 && entry->form_count != build->messages->rule.form_count) {
        dn_fail("the entry has %d plural forms, but the header's Plural-Forms gives %d",
                entry->form_count, build->messages->rule.form_count);
        is_sound = report(build, DN_LOG_ERROR, entry->forms[0].line);
    }

    return is_sound;
}

static bool is_translated(const dn_po_entry *entry) {
    for (int i = 0; !entry->is_fuzzy && i < entry->form_count; i++) {
        if (*entry->forms[i].text) {
            return true;
        }
    }

    return false;
}

static bool ends_line(const char *text) {
    return *text && text[strlen(text) - 1] == '\n';
}

/* A paragraph runs the way of its first letter, which in Arabic may be that of a Latin name. A line
 * with no letter or value, such as a lone mark, has no order to lose. */
static bool needs_mark(const char *line, size_t size) {
    bool has_words = memchr(line, '{', size) != NULL;
    size_t offset = 0;

    if (dn_turns_right_to_left(dn_utf8_next(line, size, &offset))) {
        return false;
    }

    while (!has_words && offset < size) {
        has_words = dn_turns_right_to_left(dn_utf8_next(line, size, &offset));
    }

    return has_words;
}

/* It ends in a newline only if its source does, which is a slip that translators often make. */
static void add_form(const builder *build, const char *form, const char *source) {
    char **texts = &build->messages->texts;
    const char *end = form + strlen(form) - ends_line(form);

    for (const char *line = form; line < end;) {
        size_t size = strcspn(line, "\n");

        if (build->right_to_left && size > 0 && needs_mark(line, size)) {
            arrappend(*texts, RIGHT_TO_LEFT_MARK, strlen(RIGHT_TO_LEFT_MARK));
        }

        size += line + size < end;
        arrappend(*texts, line, size);
        line += size;
    }

    if (*form && ends_line(source)) {
        arrput(*texts, '\n');
    }

    arrput(*texts, '\0');
}

/* Of two translations, the first stays. */
static void add_message(builder *build, const dn_po_entry *entry) {
    dn_messages *messages = build->messages;
    message added = {arrlenu(messages->texts), entry->form_count, entry->source.line};
    uint64_t key =
        dn_message_key(entry->context.line != 0 ? entry->context.text : NULL, entry->source.text);
    ptrdiff_t earlier = dn_id_map_get_index(&messages->indices, key);

    for (int i = 0; i < entry->form_count; i++) {
        add_form(build, entry->forms[i].text, entry->source.text);
    }

    if (earlier < 0) {
        dn_id_map_put_index(&messages->indices, key, arrlenu(messages->list));
        arrput(messages->list, added);
        return;
    }

    const message *first = &messages->list[earlier];
    if (memcmp(messages->texts + first->start, messages->texts + added.start,
               arrlenu(messages->texts) - added.start) != 0) {
        dn_fail("line %d has another translation of this text, and that one is used", first->line);
        report(build, DN_LOG_WARNING, added.line);
    }

    arrsetlen(messages->texts, added.start);
}

static bool take_entry(dn_po_entry *entry, void *user) {
    builder *build = user;

    if (!*entry->source.text) {
        if (!build->has_header && entry->context.line == 0) {
            build->has_header = true;
            read_header(build, &entry->forms[0]);
        }

        return true;
    }

    if (!check_encoding(build, entry)) {
        return false;
    }

    if (is_translated(entry) && !(entry->plural.line != 0 && build->has_bad_rule) &&
        check_forms(build, entry)) {
        add_message(build, entry);
    }

    return true;
}

static void destroy(void *asset, void *user) {
    dn_messages *messages = asset;
    (void)user;

    dn_id_map_free(&messages->indices);
    arrfree(messages->list);
    arrfree(messages->texts);
    dn_free(messages);
}

static bool read_file(builder *build, const dn_load *load) {
    size_t size = load->size;
    const char *text = dn_file_as_text(load->bytes, &size);
    if (!text) {
        return dn_fail_in("%s", load->path);
    }

    /* In Shift JIS and its like, half of a character may look like a backslash. */
    return dn_po_read(load->path, text, take_entry, build) ||
           (*build->charset && !strstr(dn_error(), "UTF-8") && !is_utf8(text) &&
            fail_on_charset(build, 1));
}

static void *create(const dn_load *load) {
    dn_language language;
    builder build = {.messages = dn_alloc(sizeof *build.messages), .path = load->path};

    build.right_to_left = dn_language_of_file(load->name, &language) && language.right_to_left;
    build.messages->rule = (dn_plural_rule){2, "n != 1"};
    bool is_read = read_file(&build, load);

    dn_id_map_free(&build.allowed);
    dn_id_map_free(&build.seen);

    if (!is_read) {
        destroy(build.messages, NULL);
    }

    return is_read ? build.messages : NULL;
}

const dn_loader_desc dn_messages_loader = {
    .kind = "translation",
    .suffixes = ".po .pot",
    .create = create,
    .destroy = destroy,
    .is_outside_play_ = true,
};

const char *dn_messages_find(const dn_messages *messages, const dn_phrase *phrase) {
    ptrdiff_t index =
        dn_id_map_get_index(&messages->indices, dn_message_key(phrase->context, phrase->text));
    if (index < 0) {
        return NULL;
    }

    const message *found = &messages->list[index];
    const char *text = messages->texts + found->start;
    uint64_t count = phrase->count < 0 ? -(uint64_t)phrase->count : (uint64_t)phrase->count;
    int form = phrase->plural ? dn_plural_form(&messages->rule, count) : 0;

    for (int i = 0; i < form && i < found->form_count; i++) {
        text += strlen(text) + 1;
    }

    return form < found->form_count && *text ? text : NULL;
}
