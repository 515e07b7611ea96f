/* Fields as text, for the inspector and for reports of how two snapshots differ. */
#include "core/field.h"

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

/* Quotes show where a word ends if it is empty or has a comma in it. */
static void print_leaf(char **text, dn_speller *leaf, bool is_among_others) {
    dn_encoding encoding = dn_encoding_of(leaf->field);
    bool is_text = encoding == DN_ENCODING_CHARS;
    bool is_quoted = is_among_others ? is_text || encoding == DN_ENCODING_ID
                                     : is_text && leaf->spelling == DN_SPELL_EXACT;
    const char *word = dn_kind_of(leaf->field)->spell(leaf);

    append(text, is_quoted ? "\"" : "");
    append_bytes(text, word, is_text ? dn_field_text_length(leaf->field, word) : strlen(word));
    append(text, is_quoted ? "\"" : "");
}

static void print(char **text, const dn_field *field, const char *at, dn_spelling spelling,
                  bool is_among_others) {
    if (dn_field_is_leaf(field)) {
        print_leaf(text, &(dn_speller){field, at, .spelling = spelling}, is_among_others);
        return;
    }

    bool is_struct = dn_form_of(field) == DN_FORM_STRUCT;
    append(text, is_struct ? "{" : "[");

    for (size_t i = 0, count = dn_field_child_count(field); i < count; i++) {
        dn_field child = dn_field_child(field, i);

        append(text, i > 0 ? ", " : "");
        append(text, is_struct ? child.name : "");
        append(text, is_struct ? ": " : "");
        print(text, &child, at + child.offset, spelling, true);
    }

    append(text, is_struct ? "}" : "]");
}

void dn_field_print(char **text, const dn_field *field, const void *at, dn_spelling spelling) {
    print(text, field, at, spelling, false);
}
