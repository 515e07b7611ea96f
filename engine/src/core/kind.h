/* The table of the kinds of field. Code that handles fields does not ask which kind one is. It asks
 * two broader questions, which the table answers: how are its bytes to be read (its encoding), and
 * how is it written down (its form)? A new kind is therefore a new row in kind.c. */
#ifndef DUNLIN_CORE_KIND_H
#define DUNLIN_CORE_KIND_H

#include "dunlin/list.h"

/* What hashes, comparisons and saves go by. In all but the last three, every byte counts. */
typedef enum dn_encoding {
    DN_ENCODING_UNSIGNED,
    DN_ENCODING_SIGNED,
    DN_ENCODING_REAL,
    DN_ENCODING_ID,
    DN_ENCODING_PACKED,  /* several numbers, with no padding */
    DN_ENCODING_CHARS,   /* only the bytes before a terminator count */
    DN_ENCODING_MEMBERS, /* only the bytes of described fields count */
    DN_ENCODING_LIST,    /* a handle, of which only the items count; see list_field.h */
} dn_encoding;

/* What JSON, printed text and editors go by. The last three have children; the rest are leaves. */
typedef enum dn_form {
    DN_FORM_NUMBER,
    DN_FORM_FLAG,
    DN_FORM_WORD, /* a string in JSON: text, an ID, an enum's name or "#rrggbb" */
    DN_FORM_ENTITY,
    DN_FORM_LIST,
    DN_FORM_VECTOR, /* a few numbers, known both by place and by name */
    DN_FORM_STRUCT,
    DN_FORM_ARRAY, /* no kind has this form: any field with a `count` does */
} dn_form;

typedef enum dn_spelling {
    DN_SPELL_SHORT, /* for a person to read and edit */
    DN_SPELL_EXACT, /* so that two values that differ never look alike */
    DN_SPELL_DATA,  /* a word, as a data file holds it */
} dn_spelling;

/* A leaf that is to be put into words, and room for them. */
typedef struct dn_speller {
    const dn_field *field;
    const void *at;
    dn_spelling spelling;
    dn_pool *pool; /* of a string */
    char room[48];
} dn_speller;

/* A word, and the leaf that it is to be read into. */
typedef struct dn_parser {
    const dn_field *field;
    void *at;
    const char *word;
    dn_pool *pool; /* for a string */
} dn_parser;

typedef struct dn_kind {
    dn_form form;
    dn_encoding encoding;
    unsigned sizes;          /* the byte sizes that a saved leaf may have, as 4 | 8 */
    const dn_field *members; /* the numbers that it is made of, if they have names */
    const char *expected;    /* what an error asks for in place of a wrong value */
    const char *tween_maker; /* the call that makes a tween's value, if it can be tweened */

    /* Of a leaf other than a list. As data, a word that no file can hold gives NULL, and `no_word`
     * says why. */
    const char *(*spell)(dn_speller *speller);
    const char *no_word;

    /* Of a word. A failure changes nothing. */
    bool (*parse)(const dn_parser *parser);
} dn_kind;

enum {
    DN_KIND_ROWS = DN_KIND_LIST + 1
};

extern const dn_kind dn_kinds[DN_KIND_ROWS];

/* The row of a field or, in an array, of its elements. An unknown kind has a row with no sizes. */
static inline const dn_kind *dn_kind_of(const dn_field *field) {
    return &dn_kinds[(unsigned)field->kind < DN_KIND_ROWS ? field->kind : 0];
}

static inline dn_encoding dn_encoding_of(const dn_field *field) {
    return dn_kind_of(field)->encoding;
}

static inline dn_form dn_form_of(const dn_field *field) {
    return field->count > 0 ? DN_FORM_ARRAY : dn_kind_of(field)->form;
}

#endif
