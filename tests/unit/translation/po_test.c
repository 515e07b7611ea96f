/* Reading .po files, as translators' tools and people save them. */
#include "unit/translation/fixture.h"

#include "translation/plural.h"

#include <string.h>

#define HEADER(fields) "msgid \"\"\nmsgstr \"\"\n\"" fields "\\n\"\n\n"

#define POLISH \
    "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"

static void start_with(const char *text) {
    write_po("fr", text);
    start_in("fr");
}

TEST(entries_have_contexts_escapes_and_continued_lines) {
    start_with("# A comment\n#: a.c:1\nmsgid \"Close\"\nmsgstr \"Fermer\"\n\n"
               "msgctxt \"distance\"\nmsgid \"Close\"\nmsgstr \"Proche\"\n"
               "msgid \"\"\n\"Two \"\n  \"lines\\nhere\" msgstr \"\\\"a\\\"\\t\\\\\" "
               "\"\\101\\x42\\u00e9\"");

    assert_said(DN_PHRASE("Close"), "Fermer");
    assert_said(DN_PHRASE_IN("distance", "Close"), "Proche");
    assert_said(DN_PHRASE_IN("other", "Close"), "Close");
    assert_said(DN_PHRASE("Two lines\nhere"), "\"a\"\t\\ABé");
    assert_said(DN_PHRASE(""), "");
    dn_app_destroy(app);
}

TEST(fuzzy_obsolete_empty_and_repeated_entries_do_not_stop_the_rest) {
    start_with("\xef\xbb\xbf#, fuzzy\r\nmsgid \"\"\r\nmsgstr \"Content-Type: text/plain; "
               "charset=CHARSET\\n\"\r\n"
               "\"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n\"\r\n\r\n"
               "msgid \"first\"\r\nmsgstr \"1\"\r\n"
               "#, c-format, fuzzy\r\n#| msgid \"guest\"\r\nmsgctxt \"c\"\r\nmsgid "
               "\"guess\"\r\nmsgstr \"{x}\"\r\n"
               "#, fuzzy\r\n#~ msgid \"old\"\r\n#~ msgstr \"vieux\"\r\n"
               "msgid \"after old\"\r\nmsgstr \"2\"\r\n"
               "msgid \"twice\"\r\nmsgstr \"\"\r\nmsgid \"twice\"\r\nmsgstr \"3\"\r\n"
               "msgid \"twice\"\r\nmsgstr \"3\"\r\nmsgid \"twice\"\r\nmsgstr \"4\"\r\n"
               "msgid \"ends\\n\"\r\nmsgstr \"5\"\r\nmsgid \"goes on\"\r\nmsgstr \"6\\n\"");

    assert_said(DN_PHRASE("first"), "1");
    assert_said(DN_PHRASE_IN("c", "guess"), "guess");
    assert_said(DN_PHRASE("old"), "old");
    assert_said(DN_PHRASE("after old"), "2");
    assert_said(DN_PHRASE("twice"), "3");
    assert_said(DN_PHRASE("ends\n"), "5\n");
    assert_said(DN_PHRASE("goes on"), "6");
    assert_logged_once("fr.po:24: line 20 has another translation");
    assert_logged_once("another translation");
    dn_app_destroy(app);
}

TEST(a_fault_of_syntax_or_encoding_names_its_line) {
    static const char *const cases[][2] = {
        {"msgid \"a\"\nmsgstr \"b\n", "fr.po:2: the closing quote is missing"},
        {"msgid \"a\"\nmsgstr \"say \"b\"\"", "fr.po:2: there is more after the closing quote"},
        {"msgid \"a\"\nmsgstr \"c:\\d\"", "fr.po:2: unknown escape"},
        {"msgid \"a\"\nmsgstr “b”", "fr.po:2: expected a text in straight double quotes"},
        {"\rmsgid \"a\"\r\rmsgid \"b\"\rmsgstr \"\"", "fr.po:2: the entry has no msgstr"},
        {"msgid \"a\"\nmsgstr \"b\"\nmsgstr \"c\"", "fr.po:3: the msgstr has no msgid"},
        {"msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[1] \"c\"", "fr.po:3: expected msgstr[0]"},
        {"<<<<<<< HEAD\n", "fr.po:1: expected msgid"},
        {"msgid \"a\"\nmsgstr \"\xe9t\xe9\"", "fr.po:2: is not UTF-8; save"},
        {HEADER("Content-Type: text/plain; charset=ISO-8859-1") "msgid \"a\"\nmsgstr \"\xe9\"",
         "fr.po:6: is not UTF-8, but ISO-8859-1; save it as that, or run msgconv"},
        {HEADER("Content-Type: text/plain; charset=SHIFT_JIS") "msgid \"a\"\nmsgstr \"\x95\\\"",
         "is not UTF-8, but SHIFT_JIS"},
    };

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        start_with(cases[i][0]);
        assert_logged(cases[i][1]);
        assert_said(DN_PHRASE("a"), "a");
        dn_app_destroy(app);
    }
}

TEST(an_entry_with_a_wrong_placeholder_is_reported_and_left_out) {
    start_with("msgid \"Hi {name}\"\nmsgstr \"Salut {nom}\"\n"
               "msgid \"Bye {name}\"\nmsgstr \"Adieu\"\n"
               "msgid \"Yes\"\nmsgstr \"Oui {name}\"\n"
               "msgid \"No\"\nmsgstr \"Non\"\n");

    assert_logged("fr.po:2: the translation has the placeholder {nom} where the source has {name}");
    assert_logged("fr.po:4: the translation lacks the source's placeholder {name}");
    assert_logged("fr.po:6: the translation has the placeholder {name}, which the source does not");
    assert_said(DN_PHRASE("Hi {name}", DN_VERBATIM("name", "Ada")), "Hi Ada");
    assert_said(DN_PHRASE("No"), "Non");
    dn_app_destroy(app);
}

TEST(plurals_follow_the_headers_rule_and_an_empty_form_falls_back) {
    start_with(
        HEADER("Plural-Forms: " POLISH) "msgid \"{count} egg\"\nmsgid_plural \"{count} eggs\"\n"
                                        "msgstr[0] \"jajko\"\nmsgstr[1] \"{count} "
                                        "jajka\"\nmsgstr[2] \"{count} jajek\"\n"
                                        "msgid \"a\"\nmsgid_plural \"as\"\nmsgstr[0] "
                                        "\"b\"\nmsgstr[1] \"\"\nmsgstr[2] \"c\"\n"
                                        "msgid \"x\"\nmsgid_plural \"xs\"\nmsgstr[0] "
                                        "\"y\"\nmsgstr[1] \"ys\"\n");

    assert_said(DN_PLURAL("{count} egg", "{count} eggs", 1), "jajko");
    assert_said(DN_PLURAL("{count} egg", "{count} eggs", -22), "-22 jajka");
    assert_said(DN_PLURAL("{count} egg", "{count} eggs", 112), "112 jajek");
    assert_said(DN_PLURAL("{count} egg", "{count} eggs", INT64_MIN), "-9223372036854775808 jajek");
    assert_said(DN_PLURAL("a", "as", 2), "as");
    assert_said(DN_PLURAL("a", "as", 5), "c");
    assert_said(DN_PLURAL("x", "xs", 1), "x");
    assert_logged("fr.po:17: the entry has 2 plural forms, but the header's Plural-Forms gives 3");
    dn_app_destroy(app);
}

TEST(a_broken_rule_costs_only_the_plurals) {
    start_with(HEADER(
        "Plural-Forms: nplurals=2; plural=(n > 1;") "msgid \"a\"\nmsgid_plural \"as\"\nmsgstr[0] "
                                                    "\"b\"\nmsgstr[1] \"bs\"\n"
                                                    "msgid \"No\"\nmsgstr \"Non\"\n");

    assert_logged_once("fr.po:2: Plural-Forms: cannot read the expression to its end");
    assert_said(DN_PLURAL("a", "as", 2), "as");
    assert_said(DN_PHRASE("No"), "Non");
    dn_app_destroy(app);
}

/* A rule is C, so the compiler says what each should give. */
#define ASSERT_AS_C(expression)                                                 \
    assert_true(dn_plural_rule_read(&rule, "nplurals=9; plural=" #expression)); \
    for (uint64_t n = 0; n < 300; n++) {                                        \
        assert_int_equal(dn_plural_form(&rule, n), expression);                 \
    }

#pragma GCC diagnostic ignored "-Wparentheses"

TEST(a_rule_means_what_it_does_in_c) {
    dn_plural_rule rule;

    ASSERT_AS_C(n == 0                          ? 0
                : n == 1                        ? 1
                : n == 2                        ? 2
                : n % 100 >= 3 && n % 100 <= 10 ? 3
                : n % 100 >= 11                 ? 4
                                                : 5)
    ASSERT_AS_C(n % 10 != 1 || n % 100 == 11 && n > 100)
    ASSERT_AS_C(!(n < 2) + n / 7 % 3 * 2)
    ASSERT_AS_C(8 - n % 3 - n % 2)
    ASSERT_AS_C(n > 5 == n < 50)
    ASSERT_AS_C(n ? n > 9 ? 1 : 2 : 3)
    ASSERT_AS_C(n && 8 / n)
}

TEST(a_rule_that_cannot_be_right_is_refused) {
    char deep[600] = "nplurals=2; plural=";
    dn_plural_rule rule;

    assert_false(dn_plural_rule_read(&rule, "nplurals=2; plural=n"));
    assert_error("no such form for n = 2");
    assert_false(dn_plural_rule_read(&rule, "nplurals=2; plural=n = 1"));
    assert_error("at \"= 1\"");
    assert_false(dn_plural_rule_read(&rule, "nplurals=0; plural=0"));
    assert_false(dn_plural_rule_read(&rule, "plural=0"));

    memset(deep + strlen(deep), '!', 500);
    deep[strlen(deep)] = 'n';
    assert_false(dn_plural_rule_read(&rule, deep));
}
