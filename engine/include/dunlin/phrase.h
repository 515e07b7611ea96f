/* Marking text for translation. A phrase is a message in the language that the game is written in
 * (gettext's msgid), with any context, plural form, and values for its {placeholders}.
 *
 *     DN_PHRASE("Resume")
 *     DN_PHRASE("{name} found {item}", DN_VERBATIM("name", player), DN_TRANSLATED("item", title))
 *     DN_PLURAL("{count} egg", "{count} eggs", eggs)
 *     DN_PHRASE_IN("a door", "Close")
 *
 * Give one to a node (ui.h) or to dn_translate (translation.h). `dunlin strings` finds these macros
 * in a game's code, and writes their texts into a template for translators. */
#ifndef DUNLIN_PHRASE_H
#define DUNLIN_PHRASE_H

#include "dunlin/base.h"

DN_BEGIN_API

/* The value for the placeholder "{name}". The macros below make one. */
typedef struct dn_phrase_value {
    const char *name; /* of ASCII letters, digits and underscores */
    const char *text; /* with NULL, it is the number */
    double number;
    int decimals;        /* up to 9 */
    bool translates;     /* the text is itself one to translate... */
    const char *context; /* ...in this context, which may be NULL */
} dn_phrase_value;

/* Text that is shown as it is, such as a player's name. Nothing in it has any meaning. */
#define DN_VERBATIM(name, text) \
    { (name), (text), 0, 0, false, NULL }

/* Text that is itself translated, such as the title of an item. `_IN` adds a context. */
#define DN_TRANSLATED(name, text) \
    { (name), (text), 0, 0, true, NULL }
#define DN_TRANSLATED_IN(name, context, text) \
    { (name), (text), 0, 0, true, (context) }

/* A number that is rounded to a whole one, or to some decimals. */
#define DN_NUMBER(name, number) DN_DECIMAL(name, number, 0)
#define DN_DECIMAL(name, number, decimals) \
    { (name), NULL, (double)(number), (decimals), false, NULL }

/* Only `text` is required. Braces that name no value are shown as they are. */
typedef struct dn_phrase {
    const char *text;
    const char *context; /* tells apart texts that are the same only in the game's language */
    const char *plural;  /* the text for any `count` but 1; "{count}" shows the count */
    int64_t count;
    const dn_phrase_value *values; /* ends in one without a name */
} dn_phrase;

/* Each gives a pointer that lasts to the end of the statement or, in C, of the block. Any values
 * follow the arguments that are named here. */
#define DN_PHRASE(/* text, */...) DN_PHRASE_(NULL, NULL, 0, __VA_ARGS__, DN_NO_VALUE_)
#define DN_PHRASE_IN(context, /* text, */...) \
    DN_PHRASE_(context, NULL, 0, __VA_ARGS__, DN_NO_VALUE_)
#define DN_PLURAL(text, plural, /* count, */...) \
    DN_PLURAL_(NULL, text, plural, __VA_ARGS__, DN_NO_VALUE_)
#define DN_PLURAL_IN(context, text, plural, /* count, */...) \
    DN_PLURAL_(context, text, plural, __VA_ARGS__, DN_NO_VALUE_)

/* As gettext's N_, these give the text itself, and only mark it for `dunlin strings`: for one that
 * is kept in a table or a component, or is a node's tooltip or option, and is translated later. */
#define DN_WORDS(text) text
#define DN_WORDS_IN(context, text) text

#define DN_NO_VALUE_ DN_VERBATIM(NULL, NULL)
#define DN_PLURAL_(context, text, plural, count, ...) \
    DN_PHRASE_(context, plural, count, text, __VA_ARGS__)
#define DN_PHRASE_(context, plural, count, text, ...)                   \
    DN_ARRAY(dn_phrase, {(text), (context), (plural), (int64_t)(count), \
                         DN_ARRAY(dn_phrase_value, __VA_ARGS__)})

DN_END_API

#endif
