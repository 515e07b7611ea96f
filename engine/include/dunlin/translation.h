/* Translating text into the player's language, from gettext's files in the asset folder, such as
 * translations/pt_BR.po. UI nodes that were given a phrase (phrase.h) follow the language by
 * themselves, so dn_translate is for text that a game draws:
 *
 *     const char *text = dn_translate(scene->translator, DN_PHRASE("Low tide"));
 *     dn_draw_text(scene->canvas, text, at, NULL);
 *
 * The setting `language` chooses, and while that is empty, the system does. Use all of this from
 * the main thread. */
#ifndef DUNLIN_TRANSLATION_H
#define DUNLIN_TRANSLATION_H

#include "dunlin/phrase.h"

DN_BEGIN_API

typedef struct dn_translator dn_translator;

enum {
    DN_LANGUAGE_CODE_SIZE = 24
};

typedef struct dn_language {
    char code[DN_LANGUAGE_CODE_SIZE]; /* as its file is named, such as "pt_BR" */
    char name[64];                    /* in the language itself, such as "Português (BR)" */
    bool right_to_left;
} dn_language;

/* The phrase in the player's language, with its values in place. It lasts until the frame ends.
 *
 * Play must be the same in every language. So this and the next call are for `update` and drawing,
 * and are refused in `enter`, steps, listeners and commands, where they answer in the game's own
 * language. */
const char *dn_translate(dn_translator *translator, const dn_phrase *phrase);

/* The language in use. It lasts as long as the app. */
const dn_language *dn_language_in_use(const dn_translator *translator);

/* The game's own language, and then those that it has files for, by code. NULL past the last. */
const dn_language *dn_language_at(const dn_translator *translator, int index);

DN_END_API

#endif
