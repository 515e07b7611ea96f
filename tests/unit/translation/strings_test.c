/* `dunlin strings` and `dunlin check`, run as a user runs them. */
#include "unit/translation/fixture.h"

#include "core/string.h"
#include "translation/messages.h"
#include "translation/po.h"

#include <stdio.h>
#include <string.h>

static const char *output;

static int dunlin(const char *arguments) {
    const char *log = test_path(".output");
    int status = test_run_program(test_folder(), "dunlin", arguments, log);

    output = test_read(log);
    return status;
}

static const char *make_template(void) {
    test_write("assets/README", "");
    assert_int_equal(dunlin("strings"), 0);
    return test_read(test_path("assets/translations/messages.pot"));
}

TEST(the_macros_in_code_are_gathered_with_their_places_and_notes) {
    test_write("src/a.c",
               "// DN_PHRASE(\"in a comment\")\n"
               "char quote = '\"', *plain = \"DN_PHRASE(\\\"in a string\\\")\";\n"
               "/* Translators: it is\n * shouted. */\n"
               "f(DN_PHRASE(\"Hi, \" /* and */ u8\"{name}\\u00e9\\n\\\"bye\\\"\", "
               "DN_VERBATIM(\"name\", \"Ada\"),\n"
               "            DN_TRANSLATED(\"item\", \"Shell\")));\n"
               "DN_PLURAL_IN(\"nest\", \"{count} egg\", \"{count} eggs\", count(a, \"b\"));\n"
               "DN_PHRASE(is(\"won\") ? \"Victory\" : \"Defeat\"); DN_PHRASE(variable);\n"
               "DN_PHRASE_IN(variable, \"Lost\"); DN_WORDS(\"Shell\"); DN_WORDS(");
    test_write("build/b.c", "DN_PHRASE(\"built\")");
    test_write("out/CMakeCache.txt", "");
    test_write("out/deep/b.c", "DN_PHRASE(\"built\")");

    const char *pot = make_template();
    assert_contains(pot, "#. Translators: it is shouted.\n#: src/a.c:5\n#, python-brace-format\n"
                         "msgid \"\"\n\"Hi, {name}é\\n\"\n\"\\\"bye\\\"\"\nmsgstr \"\"\n");
    assert_contains(pot, "\n\n#: src/a.c:6\n#: src/a.c:9\nmsgid \"Shell\"\n");
    assert_contains(
        pot,
        "msgctxt \"nest\"\nmsgid \"{count} egg\"\nmsgid_plural \"{count} eggs\"\nmsgstr[0] \"\"\n");
    assert_contains(pot, "msgid \"Victory\"");
    assert_contains(pot, "msgid \"Defeat\"");
    assert_contains(pot, "msgctxt \"save menu\"\nmsgid \"Overwrite this save?\"");
    assert_contains(output, "src/a.c:9: \"Lost\" is left out, because its context");

    static const char *const absent[] = {"in a comment", "in a string", "Ada", "\"won\"", "built"};
    for (size_t i = 0; i < DN_COUNT_OF(absent); i++) {
        assert_null(strstr(pot, absent[i]));
    }

    assert_int_equal(dunlin("check assets"), 0);
}

TEST(a_text_that_is_only_marked_keeps_its_context) {
    test_write("src/a.c", "const char *verbs[] = {DN_WORDS_IN(\"a door\", \"Close\")};");
    assert_contains(make_template(), "#: src/a.c:1\nmsgctxt \"a door\"\nmsgid \"Close\"\n");
}

TEST(texts_in_brackets_and_each_choice_of_context_and_plural_are_gathered) {
    test_write("a.c",
               "DN_PHRASE((a ? \"Up\" : (is(\"no1\", b) ? \"Down\" : (\"Still\"))), \"no2\");\n"
               "DN_PHRASE((const char *[]){\"Low\", \"High\"}[i]);\n"
               "DN_PHRASE_IN((a ? \"door\" : \"gap\"), \"Close\");\n"
               "DN_PLURAL(a ? \"egg\" : \"hen\", a ? \"eggs\" : \"hens\", n);\n"
               "DN_PLURAL(\"no3\", a ? \"cows\" : \"kine\", n);");

    const char *pot = make_template();
    assert_contains(pot, "#: a.c:1\nmsgid \"Up\"");
    assert_contains(pot, "#: a.c:1\nmsgid \"Down\"");
    assert_contains(pot, "#: a.c:1\nmsgid \"Still\"");
    assert_contains(pot, "#: a.c:2\nmsgid \"Low\"");
    assert_contains(pot, "#: a.c:2\nmsgid \"High\"");
    assert_contains(pot, "msgctxt \"door\"\nmsgid \"Close\"");
    assert_contains(pot, "msgctxt \"gap\"\nmsgid \"Close\"");
    assert_contains(pot, "msgid \"egg\"\nmsgid_plural \"eggs\"");
    assert_contains(pot, "msgid \"hen\"\nmsgid_plural \"hens\"");
    assert_contains(output, "a.c:5: \"no3\" is left out");
    assert_null(strstr(pot, "msgid \"no"));
}

TEST(a_table_gives_its_texts_whatever_its_keys_are_called) {
    static const char *const keys[][2] = {
        {"root", "a"},      {"base", "a"},      {"children", "a"},        {"components", "a"},
        {"input", "a"},     {"styles", "a"},    {"assets", "a"},          {"image", "cell"},
        {"clips", "sheet"}, {"frames", "meta"}, {"layers", "orientation"}};
    char name[32], text[128];

    test_write("a.c", "DN_FIELD(Item, title, .translate = true)");
    for (size_t i = 0; i < DN_COUNT_OF(keys); i++) {
        snprintf(name, sizeof name, "assets/%s.json", keys[i][0]);
        snprintf(text, sizeof text, "{'%s': {'title': 'Rope'}, '%s': 1}", keys[i][0], keys[i][1]);
        write_json(name, text);
    }

    const char *pot = make_template();
    for (size_t i = 0; i < DN_COUNT_OF(keys); i++) {
        snprintf(text, sizeof text, "#: assets/%s.json\n", keys[i][0]);
        assert_contains(pot, text);
    }
}

TEST(a_config_may_have_any_name) {
    write_json("assets/setup.json", "{'input': {'actions': {'move': {'bindings': ['WASD']}}}}");
    assert_contains(make_template(), "#: assets/setup.json\nmsgid \"Move left\"");
}

TEST(a_sequence_gives_its_lines_with_their_speakers) {
    write_json("assets/a.sequence.json",
               "{'steps': [{'say': 'One more', 'plural': '{count} more', 'count': 'app.left', "
               "'speaker': 'Ada', 'context': 'tea', 'choices': [{'text': 'Yes', 'goto': 'no1'}]},"
               "{'label': 'no1', 'run': 'no2'}]}");

    const char *pot = make_template();
    assert_contains(pot, "#. Said by Ada.\n");
    assert_contains(pot, "msgctxt \"tea\"\nmsgid \"One more\"\nmsgid_plural \"{count} more\"");
    assert_contains(pot, "msgctxt \"tea\"\nmsgid \"Ada\"");
    assert_contains(pot, "msgctxt \"tea\"\nmsgid \"Yes\"");
    assert_null(strstr(pot, "\"no1\""));
    assert_null(strstr(pot, "\"no2\""));
}

TEST(a_sequence_needs_no_suffix_and_its_speaker_may_have_two_lines) {
    write_json("assets/intro.json", "{'steps': [{'say': 'Hello', 'speaker': 'Ada\\nthe cook'}]}");

    assert_contains(make_template(), "#. Said by Ada the cook.\n#: assets/intro.json\n"
                                     "msgid \"Hello\"");
}

TEST(data_gives_its_nodes_actions_and_marked_fields) {
    test_write("a.c", "DN_FIELD(Sign, name, .translate = true), DN_FIELD(Sign, kind)");
    write_json("assets/game.json", "{'input': {'actions': {'move': {'bindings': ['WASD']}}}}");
    write_json("assets/menu.json", "{'root': {'type': 'tabs', 'options': ['Easy'], 'values': "
                                   "['no1'], 'context': 'level', 'children': ["
                                   "{'type': 'field', 'text': 'no2', 'placeholder': 'Your name'},"
                                   "{'type': 'label', 'text': 'no3', 'translate': false}]}}");
    write_json("assets/a.prefab.json",
               "{'name': 'no4', 'components': {'Sign': {'name': 'Keep out', 'kind': 'no5'}}}");
    write_json("assets/items.json", "[{'name': 'Rope'}]");
    write_json("assets/sheet.json", "{'frames': [], 'meta': {'frameTags': [{'name': 'no6'}]}}");
    test_write(
        "assets/a.tmx",
        "<map><objectgroup name='no7'><object><properties>\n"
        "<property name='Sign.name' value='To the sea'/>"
        "<property name='name'>Two\nlines</property></properties></object></objectgroup></map>");

    const char *pot = make_template();
    assert_contains(pot, "msgid \"Move left\"");
    assert_contains(pot, "#: assets/menu.json\nmsgctxt \"level\"\nmsgid \"Easy\"");
    assert_contains(pot, "msgid \"Your name\"");
    assert_contains(pot, "msgid \"Keep out\"");
    assert_contains(pot, "msgid \"Rope\"");
    assert_contains(pot, "#: assets/a.tmx:2\nmsgid \"To the sea\"");
    assert_contains(pot, "\"Two\\n\"\n\"lines\"");
    assert_null(strstr(pot, "msgid \"no"));
}

TEST(a_broken_file_or_a_slip_overwrites_nothing) {
    const char *before = make_template();
    const char *po = write_po("fr", "# mine");

    test_write("assets/a.ui.json", "{");
    assert_int_equal(dunlin("strings"), 1);
    assert_contains(output, "assets/a.ui.json");
    assert_string_equal(test_read(test_path("assets/translations/messages.pot")), before);

    assert_int_equal(dunlin("strings translations --output translations/fr.po"), 1);
    assert_string_equal(test_read(po), "# mine");
}

TEST(a_check_reports_each_wrong_placeholder_by_its_line) {
    test_write("fr.po",
               "msgid \"Hi {name}\"\nmsgstr \"Salut {nom}\"\n\nmsgid \"{a}\"\nmsgstr \"b\"\n");

    assert_int_equal(dunlin("check fr.po"), 1);
    assert_contains(output, "fr.po:2: the translation has the placeholder {nom}");
    assert_contains(output, "fr.po:5: the translation lacks");
    assert_contains(output, "2 errors");
}

/* The engine's texts have contexts, and those of a widget that Tideline lacks need no translation.
 */
static bool expect_translated(dn_po_entry *entry, void *messages) {
    const char *context = entry->context.line > 0 ? entry->context.text : NULL;
    bool is_shown = !context || strcmp(context, "a key or button") == 0;

    if (*entry->source.text && is_shown &&
        !dn_messages_find(messages, DN_PHRASE_IN(context, entry->source.text))) {
        fail_msg("\"%s\" is not translated", entry->source.text);
    }

    return true;
}

TEST(the_template_has_the_keys_whose_names_are_words) {
    static const char *const names[] = {"Escape", "Backspace", "Left Shift", "Keypad 7", "Ctrl"};
    const char *pot = make_template();

    for (size_t i = 0; i < DN_COUNT_OF(names); i++) {
        char *entry = dn_string_format("msgctxt \"a key or button\"\nmsgid \"%s\"", names[i]);

        assert_contains(pot, entry);
        dn_free(entry);
    }

    assert_null(strstr(pot, "\"F1\""));
    assert_null(strstr(pot, "NonUSBackslash"));
    assert_contains(pot, "#. Either Windows or Command key");
}

TEST(each_of_tidelines_texts_is_in_each_of_its_languages) {
    static const char *const codes[] = {"ar", "ja", "zh_CN"};

    assert_int_equal(dunlin("strings --output t.pot \"" PROJECT_DIR "/game\" \"" PROJECT_DIR
                            "/assets/game.json\" \"" PROJECT_DIR "/assets/ui\" \"" PROJECT_DIR
                            "/assets/prefabs\""),
                     0);
    const char *pot = test_read(test_path("t.pot"));
    assert_contains(pot, "Sandy Cove");
    start_in(NULL);

    for (size_t i = 0; i < DN_COUNT_OF(codes); i++) {
        char *path = dn_string_format(PROJECT_DIR "/assets/translations/%s.po", codes[i]);
        void *messages = dn_assets_get(dn_app_scene(app, 0)->assets, "translation", dn_asset(path));

        assert_true(messages && dn_po_read("t.pot", pot, expect_translated, messages));
        dn_free(path);
    }

    dn_app_destroy(app);
}
