#include "pot.h"

#include "core/array.h"
#include "core/string.h"
#include "data/file.h"
#include "dunlin/log.h"
#include "translation/messages.h"
#include "translation/placeholder.h"

#include <stdio.h>
#include <string.h>

typedef struct dn_pot_entry {
    char *context, *text, *plural;
    char *notes, *places; /* arrays of whole lines, with a terminator */
} dn_pot_entry;

/* As xgettext writes it, for translators' tools to fill in. */
static const char header[] = "#, fuzzy\n"
                             "msgid \"\"\n"
                             "msgstr \"\"\n"
                             "\"Project-Id-Version: PACKAGE VERSION\\n\"\n"
                             "\"PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\\n\"\n"
                             "\"Last-Translator: \\n\"\n"
                             "\"Language-Team: \\n\"\n"
                             "\"Language: \\n\"\n"
                             "\"MIME-Version: 1.0\\n\"\n"
                             "\"Content-Type: text/plain; charset=UTF-8\\n\"\n"
                             "\"Content-Transfer-Encoding: 8bit\\n\"\n"
                             "\"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n\"\n";

static void append(char **out, const char *text) {
    arrappend(*out, text ? text : "", text ? strlen(text) : 0);
}

/* Takes the line, and adds it unless it is there. A break within it would end the comment. */
static void add_line(char **lines, char *line) {
    for (char *at = line; (at = strpbrk(at, "\r\n")) && at[1];) {
        *at = ' ';
    }

    if (!*lines || !strstr(*lines, line)) {
        arrsetlen(*lines, *lines ? strlen(*lines) : 0);
        arrappend(*lines, line, strlen(line) + 1);
    }

    dn_free(line);
}

static dn_pot_entry *entry_for(dn_pot *pot, const dn_phrase *phrase) {
    uint64_t key = dn_message_key(phrase->context, phrase->text);

    if (dn_id_map_get_index(&pot->indices, key) < 0) {
        const char *context = phrase->context && *phrase->context ? phrase->context : NULL;

        dn_id_map_put_index(&pot->indices, key, arrlenu(pot->entries));
        arrput(pot->entries, ((dn_pot_entry){.context = dn_string_copy(context),
                                             .text = dn_string_copy(phrase->text)}));
    }

    return &pot->entries[dn_id_map_get_index(&pot->indices, key)];
}

void dn_pot_add(dn_pot *pot, const dn_phrase *phrase, int line, const char *note) {
    if (!phrase->text || !*phrase->text) {
        return;
    }

    dn_pot_entry *entry = entry_for(pot, phrase);

    if (!entry->plural) {
        entry->plural = dn_string_copy(phrase->plural);
    } else if (phrase->plural && strcmp(entry->plural, phrase->plural) != 0) {
        dn_log(DN_LOG_WARNING, "%s:%d: \"%s\" has another plural elsewhere; give one a context",
               pot->file, line, phrase->text);
    }

    if (note) {
        add_line(&entry->notes, dn_string_format("#. %s\n", note));
    }

    add_line(&entry->places, line > 0 ? dn_string_format("#: %s:%d\n", pot->file, line)
                                      : dn_string_format("#: %s\n", pot->file));
}

static void append_character(char **out, char character) {
    static const char special[] = "\n\t\r\\\"";
    const char *found = strchr(special, character);
    char text[8] = {character};

    if (found) {
        snprintf(text, sizeof text, "\\%c", "ntr\\\""[found - special]);
    } else if ((unsigned char)character < ' ') {
        snprintf(text, sizeof text, "\\%03o", (unsigned char)character);
    }

    append(out, text);
}

/* As gettext does, it gives each line of a text a line of the file. */
static void append_string(char **out, const char *keyword, const char *text) {
    if (!text) {
        return;
    }

    const char *first_break = strchr(text, '\n');
    append(out, keyword);
    append(out, first_break && first_break[1] ? " \"\"\n\"" : " \"");

    for (; *text; text++) {
        append_character(out, *text);
        append(out, *text == '\n' && text[1] ? "\"\n\"" : "");
    }

    append(out, "\"\n");
}

/* Translators' tools know placeholders like these from Python, and will then check them. */
static bool has_only_placeholders_in_braces(const char *text) {
    const char *brace = strpbrk(text, "{}");
    bool has_any = brace != NULL;

    while (brace && dn_placeholder_first(brace).start == brace) {
        brace = strpbrk(brace + dn_placeholder_first(brace).size, "{}");
    }

    return has_any && !brace;
}

static void append_entry(char **out, const dn_pot_entry *entry) {
    bool is_format = has_only_placeholders_in_braces(entry->plural ? entry->plural : entry->text);

    append(out, "\n");
    append(out, entry->notes);
    append(out, entry->places);
    append(out, is_format ? "#, python-brace-format\n" : "");

    append_string(out, "msgctxt", entry->context);
    append_string(out, "msgid", entry->text);
    append_string(out, "msgid_plural", entry->plural);
    append(out, entry->plural ? "msgstr[0] \"\"\nmsgstr[1] \"\"\n" : "msgstr \"\"\n");
}

bool dn_pot_write(const dn_pot *pot, const char *path) {
    char *text = NULL;
    append(&text, header);

    for (size_t i = 0; i < arrlenu(pot->entries); i++) {
        append_entry(&text, &pot->entries[i]);
    }

    bool is_written = dn_file_write(path, text, arrlenu(text));
    if (is_written) {
        printf("Wrote %d texts to %s\n", (int)arrlen(pot->entries), path);
    }

    arrfree(text);
    return is_written;
}

void dn_pot_free(dn_pot *pot) {
    for (size_t i = 0; i < arrlenu(pot->entries); i++) {
        dn_free(pot->entries[i].context);
        dn_free(pot->entries[i].text);
        dn_free(pot->entries[i].plural);
        arrfree(pot->entries[i].notes);
        arrfree(pot->entries[i].places);
    }

    arrfree(pot->entries);
    dn_id_map_free(&pot->indices);
    dn_id_map_free(&pot->fields);
}
