/* `translation` turns phrases into the player's language, through gettext's .po files.
 *
 *     po.h         reads a file's entries
 *     plural.h     works out a file's plural rule
 *     messages.h   the asset kind "translation": the entries that are fit to use, by their source
 *     language.h   codes, their names, and which of a game's languages suits a player
 *     phrase.c     puts values into a text, where placeholder.h finds their places
 *
 * The translator holds the files of the language in use, for the life of an app. What shows text
 * keeps its phrase (dn_kept_phrase), and writes it again when the translator's version changes. */
#ifndef DUNLIN_TRANSLATION_TRANSLATOR_H
#define DUNLIN_TRANSLATION_TRANSLATOR_H

#include "dunlin/resource.h"
#include "dunlin/translation.h"

/* Within the asset folder. */
#define DN_TRANSLATION_FOLDER "translations"

/* Adds the asset kind "translation", and finds the game's files; none is read until a language is
 * chosen. `source` is the game's own, or NULL for "en". Fails if that is no language's code.
 * Destroy it before the resources. */
dn_translator *dn_translator_create(dn_resources *resources, const char *asset_folder,
                                    const char *source);
void dn_translator_destroy(dn_translator *translator);

/* `wishes` are codes with commas between them, the best first. Gives the first that the game has,
 * or has a near one for; or NULL. */
const dn_language *dn_translator_match(const dn_translator *translator, const char *wishes);

/* `language` is one of the translator's own. */
void dn_translator_use(dn_translator *translator, const dn_language *language);

/* Takes back what dn_translate has given out. */
void dn_translator_end_frame(dn_translator *translator);

/* The calls below take a NULL translator, which translates nothing. Play may make them, but only
 * for text that is shown. */

/* Says whether play is running, and returns what it said before. */
bool dn_translator_set_playing(dn_translator *translator, bool playing);
bool dn_translator_is_playing(const dn_translator *translator);

/* Changes with the language, and when one of its files reloads. */
uint64_t dn_translator_version(const dn_translator *translator);

bool dn_translator_is_right_to_left(const dn_translator *translator);

/* The translation, or else the source text, with its placeholders as they are. The first is good
 * until the version changes. */
const char *dn_translator_look_up(const dn_translator *translator, const dn_phrase *phrase);

/* Writes the translation, with its values and a terminator, into an array of core/array.h, and
 * returns that. A value that could turn its neighbours round, or be taken for markup, goes between
 * U+2068 and U+2069. */
const char *dn_phrase_write(const dn_translator *translator, const dn_phrase *phrase, char **out);

/* A copy of a phrase and all that it points to. All zero holds none: `phrase.text` is NULL. */
typedef struct dn_kept_phrase {
    dn_phrase phrase;
    dn_phrase_value *values;
    char *texts;
} dn_kept_phrase;

/* Allocates only to grow. `phrase` may be NULL, and must point to nothing that `kept` holds. */
void dn_phrase_keep(dn_kept_phrase *kept, const dn_phrase *phrase);
void dn_kept_phrase_free(dn_kept_phrase *kept);

#endif
