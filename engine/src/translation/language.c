#include "translation/language.h"

#include "core/path.h"
#include "core/string.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"

#include <stdio.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define MARKS "_-@"

static const struct {
    const char *code, *name;
} names[] = {
    {"af", "Afrikaans"},     {"ar", "العربية"},
    {"be", "Беларуская"},    {"bg", "Български"},
    {"bn", "বাংলা"},         {"ca", "Català"},
    {"cs", "Čeština"},       {"cy", "Cymraeg"},
    {"da", "Dansk"},         {"de", "Deutsch"},
    {"el", "Ελληνικά"},      {"en", "English"},
    {"eo", "Esperanto"},     {"es", "Español"},
    {"et", "Eesti"},         {"eu", "Euskara"},
    {"fa", "فارسی"},         {"fi", "Suomi"},
    {"fr", "Français"},      {"ga", "Gaeilge"},
    {"gl", "Galego"},        {"he", "עברית"},
    {"hi", "हिन्दी"},         {"hr", "Hrvatski"},
    {"hu", "Magyar"},        {"id", "Bahasa Indonesia"},
    {"is", "Íslenska"},      {"it", "Italiano"},
    {"ja", "日本語"},        {"kk", "Қазақша"},
    {"ko", "한국어"},        {"lt", "Lietuvių"},
    {"lv", "Latviešu"},      {"ms", "Bahasa Melayu"},
    {"nb", "Norsk bokmål"},  {"nl", "Nederlands"},
    {"nn", "Norsk nynorsk"}, {"no", "Norsk"},
    {"pl", "Polski"},        {"pt", "Português"},
    {"ro", "Română"},        {"ru", "Русский"},
    {"sk", "Slovenčina"},    {"sl", "Slovenščina"},
    {"sq", "Shqip"},         {"sr", "Српски"},
    {"sv", "Svenska"},       {"sw", "Kiswahili"},
    {"th", "ไทย"},           {"tr", "Türkçe"},
    {"uk", "Українська"},    {"ur", "اردو"},
    {"vi", "Tiếng Việt"},
};

/* Languages, and then scripts, which a code names where its language has several. */
static const char *const right_to_left[] = {"ar", "ckb", "dv", "fa",   "he",   "ps", "sd",
                                            "ug", "ur",  "yi", "arab", "hebr", NULL};

static size_t part_length(const char *code) {
    return strcspn(code, MARKS);
}

static bool same_part(const char *a, const char *b) {
    size_t length = part_length(a);
    bool same = length == part_length(b);

    /* The bit that is set here is all that tells a capital from its small letter. */
    for (size_t i = 0; same && i < length; i++) {
        same = (a[i] | 0x20) == (b[i] | 0x20);
    }

    return same;
}

static const char *next_part(const char *code) {
    code += part_length(code);
    return *code ? code + 1 : code;
}

/* How many parts two codes start with alike. It leaves each at what follows. */
static int skip_shared(const char **a, const char **b) {
    int count = 0;

    for (; **a && **b && same_part(*a, *b); count++) {
        *a = next_part(*a);
        *b = next_part(*b);
    }

    return count;
}

bool dn_language_is(const char *code, const char *other) {
    skip_shared(&code, &other);
    return !*code && !*other;
}

static bool has_later_part(const char *code, const char *part) {
    for (code = next_part(code); *code; code = next_part(code)) {
        if (same_part(code, part)) {
            return true;
        }
    }

    return false;
}

/* Chinese is written in two ways, and systems often name only the region. */
static bool is_traditional_chinese(const char *code) {
    return same_part(code, "zh") && !has_later_part(code, "hans") &&
           (has_later_part(code, "hant") || has_later_part(code, "tw") ||
            has_later_part(code, "hk") || has_later_part(code, "mo"));
}

static bool runs_right_to_left(const char *code) {
    for (const char *const *known = right_to_left; *known; known++) {
        if (strlen(*known) < 4 ? same_part(code, *known) : has_later_part(code, *known)) {
            return !has_later_part(code, "latn");
        }
    }

    return false;
}

static void write_name(dn_language *language) {
    const char *code = language->code;
    const char *rest = next_part(code);
    const char *name = NULL;

    for (size_t i = 0; i < DN_COUNT_OF(names); i++) {
        name = same_part(code, names[i].code) ? names[i].name : name;
    }

    if (same_part(code, "zh")) {
        name = is_traditional_chinese(code) ? "繁體中文" : "简体中文";
        rest = has_later_part(code, "hk") ? "HK" : "";
    }

    char text[sizeof language->name];
    snprintf(text, sizeof text, name && *rest ? "%s (%s)" : "%s", name ? name : code, rest);
    memcpy(language->name, text, sizeof text);
}

bool dn_language_of_code(const char *code, dn_language *language) {
    size_t first = part_length(code);
    size_t length = strlen(code);

    if (first < 2 || first > 3 || strspn(code, LETTERS) != first ||
        strspn(code, LETTERS MARKS "0123456789") != length || length >= sizeof language->code) {
        return dn_fail("\"%s\" is not a language's code, such as \"fr\" or \"pt_BR\"", code);
    }

    *language = (dn_language){.right_to_left = runs_right_to_left(code)};
    memcpy(language->code, code, length);
    write_name(language);
    return true;
}

bool dn_language_of_file(const char *path, dn_language *language) {
    const char *name = dn_path_file_name(path);
    const char *suffix = strrchr(name, '.');
    char *code = dn_string_format("%.*s", suffix ? (int)(suffix - name) : 0, name);
    bool is_code = dn_language_of_code(code, language);

    dn_free(code);
    return is_code;
}

bool dn_language_widen(char *code) {
    for (size_t end = strlen(code); end-- > 0;) {
        if (strchr(MARKS, code[end])) {
            code[end] = '\0';
            return true;
        }
    }

    return false;
}

/* Zero for another language. "pt" suits "pt_PT" better than "pt_BR" does, which still will do. */
static int fit(const char *offered, const char *wish) {
    bool same_writing = is_traditional_chinese(offered) == is_traditional_chinese(wish);
    int shared = skip_shared(&offered, &wish);

    return shared == 0 ? 0 : (same_writing ? 100 : 0) + 2 * shared + (*offered ? 0 : 1);
}

ptrdiff_t dn_language_match(const dn_language *languages, size_t count, const char *wishes) {
    ptrdiff_t best = -1;
    int best_fit = 0;

    for (; best < 0 && *wishes; wishes += strcspn(wishes, ","), wishes += *wishes == ',') {
        char wish[DN_LANGUAGE_CODE_SIZE];
        snprintf(wish, sizeof wish, "%.*s", (int)strcspn(wishes, ",."), wishes);

        for (size_t i = 0; i < count; i++) {
            if (fit(languages[i].code, wish) > best_fit) {
                best_fit = fit(languages[i].code, wish);
                best = (ptrdiff_t)i;
            }
        }
    }

    return best;
}
