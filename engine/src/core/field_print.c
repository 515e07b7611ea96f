/* Fields as text, for the inspector and for reports of how two snapshots differ. */
#include "core/list_field.h"

#include "core/array.h"

#include <string.h>

/* Keeps a terminator just past the array's length. */
static void append_bytes(char **text, const char *bytes, size_t size) {
    memcpy(arraddnptr(*text, size + 1), bytes, size);
    arrlast(*text) = '\0';
    (void)arrpop(*text);
}

static void append(char **text, const char *more) {
    append_bytes(text, more, strlen(more));
}

typedef struct printer {
    char **text;
    dn_pool *pool;
    dn_spelling spelling;
    bool is_too_deep; /* so no more lists are opened */
} printer;

/* Quotes show where a word ends if it is empty or has a comma in it. */
static void print_leaf(char **text, dn_speller *leaf, bool is_among_others) {
    dn_encoding encoding = dn_encoding_of(leaf->field);
    bool is_chars = encoding == DN_ENCODING_CHARS;
    bool is_text = is_chars || encoding == DN_ENCODING_LIST;
    bool is_quoted = is_among_others ? is_text || encoding == DN_ENCODING_ID
                                     : is_text && leaf->spelling == DN_SPELL_EXACT;
    const char *word = dn_kind_of(leaf->field)->spell(leaf);

    append(text, is_quoted ? "\"" : "");
    append_bytes(text, word, is_chars ? dn_field_text_length(leaf->field, word) : strlen(word));
    append(text, is_quoted ? "\"" : "");
}

static void print(printer *to, const dn_field *field, const char *at, bool is_among_others);

static void print_list(printer *to, const dn_field *field, const char *at) {
    dn_list_view view = {0};

    if (to->is_too_deep || !dn_list_open(to->pool, field, at, &view)) {
        to->is_too_deep |= view.data != NULL;
        append(to->text, to->is_too_deep ? "[...]" : "(stale)");
        return;
    }

    if (view.items.count > 0) {
        print(to, &view.items, view.data, true);
    } else {
        append(to->text, "[]");
    }

    dn_list_leave();
}

static void print_children(printer *to, const dn_field *field, const char *at) {
    bool is_struct = dn_form_of(field) == DN_FORM_STRUCT;
    append(to->text, is_struct ? "{" : "[");

    for (size_t i = 0, count = dn_field_child_count(field); i < count; i++) {
        dn_field child = dn_field_child(field, i);

        append(to->text, i > 0 ? ", " : "");
        append(to->text, is_struct ? child.name : "");
        append(to->text, is_struct ? ": " : "");
        print(to, &child, at + child.offset, true);
    }

    append(to->text, is_struct ? "}" : "]");
}

static void print(printer *to, const dn_field *field, const char *at, bool is_among_others) {
    if (dn_form_of(field) == DN_FORM_LIST) {
        print_list(to, field, at);
    } else if (dn_field_is_leaf(field)) {
        print_leaf(to->text, &(dn_speller){field, at, to->spelling, .pool = to->pool},
                   is_among_others);
    } else {
        print_children(to, field, at);
    }
}

void dn_field_print(char **text, dn_pool *pool, const dn_field *field, const void *at,
                    dn_spelling spelling) {
    print(&(printer){text, pool, spelling, false}, field, at, false);
}
