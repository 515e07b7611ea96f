/* `dunlin strings`: finds a project's files, and has pot.h gather their texts. */
#include "tools.h"

#include "core/array.h"
#include "core/path.h"
#include "core/string.h"
#include "data/file.h"
#include "data/folder.h"
#include "dunlin/log.h"
#include "platform/names.h"
#include "pot.h"
#include "translation/translator.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

/* A build folder holds copies of the assets, and perhaps all of Dunlin. */
static bool is_built(const char *folder, const char *path) {
    const char *within = dn_path_within(folder, path);
    within = within ? within : path;

    for (const char *slash = strchr(within, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *cache = dn_string_format("%.*s/CMakeCache.txt", (int)(slash - path), path);
        bool is_build_folder = strncmp(within, "build/", 6) == 0 || dn_file_exists(cache);

        dn_free(cache);
        if (is_build_folder) {
            return true;
        }
    }

    return false;
}

static bool add_operand(char ***paths, const char *operand) {
    char path[DN_PATH_SIZE];
    char **found = NULL;

    if (!dn_path_normalize(operand, path)) {
        return false;
    }

    if (!dn_folder_exists(*path ? path : ".")) {
        arrput(*paths, dn_string_copy(path));
        return dn_file_expect(path);
    }

    dn_folder_list(path, true, &found);

    for (size_t i = 0; i < arrlenu(found); i++) {
        if (!is_built(path, found[i])) {
            arrput(*paths, dn_string_copy(found[i]));
        }
    }

    dn_folder_free_list(found);
    return true;
}

/* A template that lacked one file's texts would have translators' tools drop their translations. */
static bool read_each(dn_pot *pot, char **paths, bool (*read)(dn_pot *, const char *)) {
    for (size_t i = 0; i < arrlenu(paths); i++) {
        pot->file = paths[i];

        if (!read(pot, paths[i])) {
            return false;
        }
    }

    return true;
}

/* Explains the names that are on no keyboard. */
static void add_key(dn_pot *pot, const char *name) {
    const char *note = NULL;

    if (strcmp(name, "Gui") == 0) {
        note = "Either Windows or Command key, in a chord such as Gui+Q";
    } else if (strstr(name, "GUI")) {
        note = "The Windows or Command key on that side";
    } else if (strcmp(name, "Application") == 0) {
        note = "The key that opens a context menu";
    }

    dn_pot_add(pot, DN_PHRASE_IN("a key or button", name), 0, note);
}

/* Keys have their names from SDL. These are the words among those of a full-sized keyboard, so not
 * "A" or "F1". */
static void add_keys(dn_pot *pot) {
    static const char *const modifiers[] = {"Ctrl", "Shift", "Alt", "Gui"};
    const int iso_key = 100;  /* is shown as the sign that the player's layout gives it */
    const int menu_key = 101; /* the last of the main block, as USB numbers them */
    pot->file = "dunlin/input/source.c";

    for (int key = 0; key <= DN_KEY_RIGHT_GUI; key++) {
        const char *name = dn_key_name((dn_key)key);
        bool is_word = *name && islower((unsigned char)name[1]);

        if (is_word && key != iso_key && (key <= menu_key || key >= DN_KEY_LEFT_CTRL)) {
            add_key(pot, name);
        }
    }

    for (size_t i = 0; i < DN_COUNT_OF(modifiers); i++) {
        add_key(pot, modifiers[i]);
    }
}

/* The engine marks its widgets' texts as a game does. */
static bool read_engine(dn_pot *pot) {
    char folder[DN_PATH_SIZE];
    char **paths = NULL;
    bool is_read = dn_tool_find_source("engine/src", folder);

    if (is_read) {
        dn_folder_list(folder, true, &paths);
    }

    for (size_t i = 0; is_read && i < arrlenu(paths); i++) {
        char *name = dn_string_format("dunlin%s", paths[i] + strlen(folder));

        pot->file = name;
        is_read = dn_pot_read_code(pot, paths[i]);
        dn_free(name);
    }

    add_keys(pot);
    dn_folder_free_list(paths);
    return is_read;
}

/* In the asset folder that an operand is or holds. */
static bool choose_output(char **operands, int count, char output[DN_PATH_SIZE]) {
    for (int i = 0; i < count; i++) {
        char folder[DN_PATH_SIZE];
        bool is_named = dn_path_normalize(operands[i], folder) &&
                        strcmp(dn_path_file_name(folder), "assets") == 0;

        if ((is_named || dn_path_join(operands[i], "assets", folder)) && dn_folder_exists(folder)) {
            return dn_path_join(folder, DN_TRANSLATION_FOLDER "/messages.pot", output);
        }
    }

    return dn_fail("there is no folder called assets to write in; name a file with --output");
}

static bool run(char **operands, int count, const char *output) {
    char here[] = ".";
    char *only_here[] = {here};
    char usual[DN_PATH_SIZE];
    char **paths = NULL;
    dn_pot pot = {0};
    bool is_well = true;

    /* Written there, it would take the place of a translator's work. */
    if (output && dn_path_has_suffix(output, ".po")) {
        return dn_fail("--output: %s: a template ends in .pot; msgmerge brings a .po up to date",
                       output);
    }

    operands = count > 0 ? operands : only_here;
    count = count > 0 ? count : 1;

    for (int i = 0; is_well && i < count; i++) {
        is_well = add_operand(&paths, operands[i]);
    }

    is_well = is_well && (output || choose_output(operands, count, usual)) &&
              read_each(&pot, paths, dn_pot_read_code) &&
              read_each(&pot, paths, dn_pot_read_data) && read_engine(&pot) &&
              dn_pot_write(&pot, output ? output : usual);

    dn_pot_free(&pot);
    dn_folder_free_list(paths);
    return is_well;
}

const dn_tool dn_tool_strings = {
    .name = "strings",
    .operands = "[--output FILE] [PATH...]",
    .summary = "gather a game's texts into a template for translators",
    .details =
        "Reads the code and the data in each file or folder, or in this folder, but for build\n"
        "folders. It adds the texts of the engine's own widgets, and writes a gettext template.\n"
        "\n"
        "  --output FILE  the template. By default it is assets/translations/messages.pot.\n",
    .most = INT_MAX,
    .option = "--output",
    .run = run,
};
