#include "translation/translator.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/path.h"
#include "core/string.h"
#include "data/file.h"
#include "data/folder.h"
#include "resource/owners.h"
#include "translation/language.h"
#include "translation/messages.h"

#include <string.h>

struct dn_translator {
    dn_resources *resources;
    dn_language *languages; /* the first is the game's own */
    dn_id *files;           /* one for each language, or zero */
    size_t chosen;

    dn_assets *assets;
    dn_id *chain;                 /* the files to look in, in order */
    const dn_messages **messages; /* those of them that have loaded */
    uint64_t version;
    bool is_playing;

    char **lent; /* what dn_translate gives out; the arrays are used again in each frame */
    size_t lent_count;
};

static void add_file(dn_translator *translator, const char *path) {
    dn_language language;
    if (!dn_path_has_suffix(path, ".po")) {
        return;
    }

    if (!dn_language_of_file(path, &language)) {
        dn_log(DN_LOG_WARNING, "%s: is not used, because %s", path, dn_error());
        return;
    }

    char *name = dn_string_format(DN_TRANSLATION_FOLDER "/%s", dn_path_file_name(path));

    if (dn_language_is(language.code, translator->languages[0].code)) {
        translator->files[0] = dn_asset(name);
    } else {
        arrput(translator->languages, language);
        arrput(translator->files, dn_asset(name));
    }

    dn_free(name);
}

static void find_files(dn_translator *translator, const char *asset_folder) {
    char folder[DN_PATH_SIZE];
    char **paths = NULL;

    if (dn_path_join(asset_folder, DN_TRANSLATION_FOLDER, folder) && dn_folder_exists(folder)) {
        dn_folder_list(folder, false, &paths);
    }

    for (size_t i = 0; i < arrlenu(paths); i++) {
        add_file(translator, paths[i]);
    }

    dn_folder_free_list(paths);
}

static void fetch_messages(dn_translator *translator) {
    arrclear(translator->messages);
    translator->version++;

    for (size_t i = 0; i < arrlenu(translator->chain); i++) {
        const dn_messages *messages =
            dn_assets_get(translator->assets, dn_messages_loader.kind, translator->chain[i]);

        if (messages) {
            arrput(translator->messages, messages);
        }
    }
}

static void on_reloaded(const dn_reloaded *reloaded) {
    fetch_messages(reloaded->user);
}

static void add_to_chain(dn_translator *translator, const char *code) {
    for (size_t i = 0; i < arrlenu(translator->languages); i++) {
        if (translator->files[i] != 0 && dn_language_is(translator->languages[i].code, code)) {
            arrput(translator->chain, translator->files[i]);
        }
    }
}

/* From "pt_BR" to "pt", and then to the game's own language, whose file may reword the source. No
 * wider language is nearer than the one that the game is written in. */
static void use(dn_translator *translator, size_t index) {
    const char *own = translator->languages[0].code;
    dn_language wider = translator->languages[index];
    translator->chosen = index;
    arrclear(translator->chain);

    for (bool has_more = true; has_more && !dn_language_is(wider.code, own);) {
        add_to_chain(translator, wider.code);
        has_more = dn_language_widen(wider.code);
    }

    add_to_chain(translator, own);

    dn_assets_destroy(translator->assets);
    translator->assets = dn_assets_create(translator->resources);
    dn_assets_listen(translator->assets, on_reloaded, translator);
    fetch_messages(translator);
}

dn_translator *dn_translator_create(dn_resources *resources, const char *asset_folder,
                                    const char *source) {
    dn_language own;

    if (!dn_language_of_code(source ? source : "en", &own) ||
        !dn_resources_add_loader(resources, &dn_messages_loader)) {
        dn_fail_in("the game's language");
        return NULL;
    }

    dn_translator *translator = dn_alloc(sizeof *translator);
    translator->resources = resources;
    arrput(translator->languages, own);
    arrput(translator->files, 0);

    find_files(translator, asset_folder);
    return translator;
}

void dn_translator_destroy(dn_translator *translator) {
    if (!translator) {
        return;
    }

    for (size_t i = 0; i < arrlenu(translator->lent); i++) {
        arrfree(translator->lent[i]);
    }

    dn_assets_destroy(translator->assets);
    arrfree(translator->lent);
    arrfree(translator->messages);
    arrfree(translator->chain);
    arrfree(translator->files);
    arrfree(translator->languages);
    dn_free(translator);
}

const dn_language *dn_translator_match(const dn_translator *translator, const char *wishes) {
    ptrdiff_t best =
        dn_language_match(translator->languages, arrlenu(translator->languages), wishes);
    return best < 0 ? NULL : &translator->languages[best];
}

void dn_translator_use(dn_translator *translator, const dn_language *language) {
    size_t index = (size_t)(language - translator->languages);

    if (index != translator->chosen || !translator->assets) {
        use(translator, index);
    }
}

void dn_translator_end_frame(dn_translator *translator) {
    translator->lent_count = 0;
}

bool dn_translator_is_playing(const dn_translator *translator) {
    return translator && translator->is_playing;
}

bool dn_translator_set_playing(dn_translator *translator, bool playing) {
    bool before = dn_translator_is_playing(translator);

    if (translator) {
        translator->is_playing = playing;
    }

    return before;
}

uint64_t dn_translator_version(const dn_translator *translator) {
    return translator ? translator->version : 0;
}

bool dn_translator_is_right_to_left(const dn_translator *translator) {
    return translator && translator->languages[translator->chosen].right_to_left;
}

const char *dn_translator_look_up(const dn_translator *translator, const dn_phrase *phrase) {
    for (size_t i = 0; translator && i < arrlenu(translator->messages); i++) {
        const char *found = dn_messages_find(translator->messages[i], phrase);

        if (found) {
            return found;
        }
    }

    return phrase->plural && phrase->count != 1 && phrase->count != -1 ? phrase->plural
                                                                       : phrase->text;
}

static bool may_tell(const dn_translator *translator, const char *call) {
    return !translator->is_playing ||
           dn_refuse(call, "play must not depend on the language: give a node the phrase, or "
                           "translate in `update` or while drawing");
}

const char *dn_translate(dn_translator *translator, const dn_phrase *phrase) {
    if (DN_REFUSED_NULL(translator) || DN_REFUSED_NULL(phrase) || DN_REFUSED_NULL(phrase->text)) {
        return "";
    }

    if (translator->lent_count == arrlenu(translator->lent)) {
        arrput(translator->lent, NULL);
    }

    return dn_phrase_write(may_tell(translator, __func__) ? translator : NULL, phrase,
                           &translator->lent[translator->lent_count++]);
}

const dn_language *dn_language_in_use(const dn_translator *translator) {
    if (!translator) {
        DN_REFUSE("the translator is NULL");
        return NULL;
    }

    return &translator->languages[may_tell(translator, __func__) ? translator->chosen : 0];
}

const dn_language *dn_language_at(const dn_translator *translator, int index) {
    bool exists = translator && index >= 0 && index < arrlen(translator->languages);
    return exists ? &translator->languages[index] : NULL;
}
