/* Choosing a language, putting values into a phrase, and keeping both out of play. */
#include "unit/translation/fixture.h"

#include "data/file.h"
#include "platform/system.h"
#include "translation/language.h"

#include <locale.h>
#include <string.h>

static const char *code_in_use(void) {
    return dn_language_in_use(dn_app_translator(app))->code;
}

static const char *match(const char *wishes) {
    static const char *const codes[] = {"en", "es_MX", "pt_BR", "pt", "sr@latin", "zh_CN", "zh_TW"};
    dn_language languages[DN_COUNT_OF(codes)];

    for (size_t i = 0; i < DN_COUNT_OF(codes); i++) {
        assert_true(dn_language_of_code(codes[i], &languages[i]));
    }

    ptrdiff_t index = dn_language_match(languages, DN_COUNT_OF(codes), wishes);
    return index < 0 ? "none" : codes[index];
}

TEST(the_first_wish_that_anything_suits_decides) {
    assert_string_equal(match("pt-br"), "pt_BR");
    assert_string_equal(match("pt_BR.UTF-8"), "pt_BR");
    assert_string_equal(match("pt_PT"), "pt");
    assert_string_equal(match("de,es_ES,en"), "es_MX");
    assert_string_equal(match("en_GB,pt"), "en");
    assert_string_equal(match("zh"), "zh_CN");
    assert_string_equal(match("zh_HK"), "zh_TW");
    assert_string_equal(match("zh-Hant-CN"), "zh_TW");
    assert_string_equal(match("zh_Hans_HK"), "zh_CN");
    assert_string_equal(match("eng,e,,C"), "none");
    assert_string_equal(match(""), "none");
}

TEST(languages_are_found_by_their_files_and_named_in_themselves) {
    write_po("he", "");
    write_po("pt_BR", "");
    write_po("French copy", "");
    start_in("tlh");

    dn_translator *translator = dn_app_translator(app);
    assert_string_equal(dn_language_at(translator, 0)->name, "English");
    assert_true(dn_language_at(translator, 1)->right_to_left);
    assert_string_equal(dn_language_at(translator, 2)->name, "Português (BR)");
    assert_null(dn_language_at(translator, 3));
    assert_logged("French copy.po: is not used, because \"French copy\" is not a language's code");
    assert_logged("--language: the game has no translation for \"tlh\"");
    dn_app_destroy(app);
}

TEST(a_region_falls_back_to_its_language_and_then_to_the_source) {
    write_po("pt_BR", "msgid \"Bus\"\nmsgstr \"Ônibus\"\nmsgid \"Sea\"\nmsgstr \"\"");
    write_po("pt", "msgid \"Bus\"\nmsgstr \"Autocarro\"\nmsgid \"Sea\"\nmsgstr \"Mar\"");
    write_po("en", "msgid \"Empty\"\nmsgstr \"Nothing yet\"");
    start_in("pt_BR");

    assert_said(DN_PHRASE("Bus"), "Ônibus");
    assert_said(DN_PHRASE("Sea"), "Mar");
    assert_said(DN_PHRASE("Empty"), "Nothing yet");
    assert_said(DN_PHRASE("Sky"), "Sky");

    rig_run(app, "setting language pt");
    assert_said(DN_PHRASE("Bus"), "Autocarro");
    dn_app_destroy(app);
}

TEST(the_games_own_texts_come_before_those_of_a_wider_language) {
    static const dn_scene_desc scene = {.name = "empty"};

    write_po("pt", "msgid \"Ônibus\"\nmsgstr \"Autocarro\"");
    app = rig_open(&(dn_app_desc){.scenes = {&scene}, .language = "pt_BR"});
    assert_said(DN_PHRASE("Ônibus"), "Ônibus");

    rig_run(app, "setting language pt");
    assert_said(DN_PHRASE("Ônibus"), "Autocarro");
    dn_app_destroy(app);
}

TEST(values_change_order_and_nothing_is_a_format) {
    write_po("de",
             "msgid \"{who} has {what} at {price}\"\nmsgstr \"%s%n {price}: {what}, {who} {} {\"\n"
             "msgid \"Shell\"\nmsgstr \"Muschel\"\n"
             "msgctxt \"the point in a number such as 1.5\"\nmsgid \".\"\nmsgstr \",\"\n");
    start_in("de");

    assert_said(DN_PHRASE("{who} has {what} at {price}", DN_VERBATIM("who", "Shell {what} %d"),
                          DN_TRANSLATED("what", "Shell"), DN_DECIMAL("price", -1.26, 1)),
                "%s%n -1,3: Muschel, Shell {what} %d {} {");
    assert_said(DN_PHRASE("{a} {b} {c}", DN_NUMBER("a", -0.2), DN_NUMBER("b", 1e9)),
                "0 1000000000 {c}");
    dn_app_destroy(app);
}

TEST(the_c_librarys_locale_does_not_reach_numbers) {
    test_use_decimal_comma();
    start_in(NULL);
    const char *text = said(DN_PHRASE("{x}", DN_DECIMAL("x", 2.5, 2)));

    setlocale(LC_ALL, "C");
    assert_string_equal(text, "2.50");
    dn_app_destroy(app);
}

TEST(a_value_is_isolated_where_it_could_turn_its_neighbours_or_be_markup) {
    write_po("ar", "msgid \"{name} won\"\nmsgstr \"{name} فاز\"\nmsgid \"Go\"\nmsgstr \"اذهب\"");
    start_in(NULL);

    assert_said(DN_PHRASE("{name} won", DN_VERBATIM("name", "نور")), ISOLATED("نور") " won");
    assert_said(DN_PHRASE("{name} won", DN_VERBATIM("name", "\xe2\x81\xa9[wave]")),
                ISOLATED("[wave]") " won");
    assert_said(DN_PHRASE("[{name}]", DN_VERBATIM("name", "wave")), "[" ISOLATED("wave") "]");

    /* Without the isolate in its middle, these bytes would make one. */
    assert_said(DN_PHRASE("{name}", DN_VERBATIM("name", "\xe2\x81\xe2\x81\xa9\xa9[wave]")),
                ISOLATED("\xef\xbf\xbd\xef\xbf\xbd[wave]"));

    rig_run(app, "setting language ar");
    assert_said(DN_PHRASE("{name} won", DN_VERBATIM("name", "Ada")),
                "\xe2\x80\x8f" ISOLATED("Ada") " فاز");
    assert_said(DN_PHRASE("Go"), "اذهب");
    dn_app_destroy(app);
}

TEST(a_headless_run_ignores_the_systems_language_and_keeps_the_players_choice) {
    static const dn_scene_desc scene = {.name = "empty"};
    const dn_app_desc desc = {.scenes = {&scene}};

    write_po("fr", "");
    write_po("ja", "");
    test_set_variable("LANG", "fr_FR.UTF-8");

    app = RIG_TRY(&desc, "--user-dir", test_path("user"), "--language", "fr");
    assert_string_equal(code_in_use(), "fr");
    dn_app_destroy(app);

    app = RIG_TRY(&desc, "--user-dir", test_path("user"));
    assert_string_equal(code_in_use(), "en");
    rig_run(app, "setting language ja");
    dn_app_destroy(app);

    app = RIG_TRY(&desc, "--user-dir", test_path("user"));
    assert_string_equal(code_in_use(), "ja");
    dn_app_destroy(app);

#ifdef __linux__
    char wishes[64];
    dn_system_languages(wishes, sizeof wishes);
    assert_memory_equal(wishes, "fr_FR", 5);
#endif
    test_set_variable("LANG", NULL);
}

typedef struct Tally {
    int letters;
} Tally;
DN_TYPE_DECLARE(Tally);
DN_TYPE_DEFINE(Tally, DN_FIELDS(DN_FIELD(Tally, letters)));

static void count_letters(dn_scene *scene) {
    ((Tally *)scene->state)->letters +=
        (int)strlen(dn_translate(scene->translator, DN_PHRASE("Sea")));
}

TEST(a_recording_replays_in_another_language_and_with_changed_translations) {
    static const dn_scene_desc scene = {
        .name = "sea", .state = DN_TYPE(Tally), .step = count_letters};
    const dn_app_desc desc = {.scenes = {&scene}};
    const char *recording = test_path("run.rec");

    write_po("de", "msgid \"Sea\"\nmsgstr \"Meer\"");
    app = RIG_TRY(&desc, "--record", recording, "--language", "de", "--hash-every", "1");
    rig_frames(app, 2);

    write_po("de", "msgid \"Sea\"\nmsgstr \"Die See\"");
    assert_int_equal(dn_resources_reload(dn_app_resources(app)), 1);
    rig_frames(app, 2);
    assert_int_equal(((Tally *)dn_app_scene(app, 0)->state)->letters, 4 * 3);
    assert_said(DN_PHRASE("Sea"), "Die See");
    dn_app_destroy(app);

    assert_null(strstr(test_read(recording), "de.po"));
    write_po("de", "");
    assert_int_equal(RIG_MAIN(&desc, "--replay", recording), 0);
    assert_logged("dn_translate: play must not depend on the language");
}

typedef struct Own {
    int language;
} Own;
DN_TYPE_DECLARE(Own);
DN_TYPE_DEFINE(Own, DN_FIELDS(DN_FIELD(Own, language)));

TEST(a_game_with_a_language_setting_of_its_own_keeps_the_command_for_it) {
    static const dn_scene_desc scene = {.name = "empty"};

    app = rig_open(&(dn_app_desc){.scenes = {&scene}, .settings = DN_TYPE(Own)});
    rig_run(app, "setting language 2");
    assert_int_equal(((Own *)dn_app_game_settings(app))->language, 2);
    dn_app_destroy(app);
}

static void draw_digit(dn_scene *scene) {
    dn_text_style style = {.font = dn_asset(BUILD_DIR "/tests/unicode/NotoSansArabic-Regular.ttf"),
                           .size = DN_SOME(64)};

    dn_draw_text(scene->canvas, "۴", (dn_vec2){0, 0}, &style);
}

static bool looks_the_same_in(const char *language) {
    const char *before = test_path("before.png");
    const char *after = test_path("after.png");
    size_t sizes[2];

    rig_run(app, "setting language en");
    assert_true(dn_app_screenshot(app, before));
    rig_run(app, language);
    assert_true(dn_app_screenshot(app, after));

    uint8_t *images[] = {dn_file_read(before, &sizes[0]), dn_file_read(after, &sizes[1])};
    bool same = sizes[0] == sizes[1] && memcmp(images[0], images[1], sizes[0]) == 0;

    dn_free(images[0]);
    dn_free(images[1]);
    return same;
}

/* Urdu writes the digit four in its own way. */
TEST(a_font_takes_the_shapes_of_the_language) {
    static const dn_scene_desc scene = {.name = "digit", .draw_screen = draw_digit};

    write_po("ur", "");
    write_po("tr", "");
    app = RIG_SCENES(&scene);

    assert_true(looks_the_same_in("setting language tr"));
    assert_false(looks_the_same_in("setting language ur"));
    dn_app_destroy(app);
}

typedef struct widths {
    float digit, prompt;
    bool is_revealing;
} widths;

static widths in_play;

static widths ask_about_text(dn_scene *scene) {
    dn_text_style style = {.font = dn_asset(BUILD_DIR "/tests/unicode/NotoSansArabic-Regular.ttf"),
                           .size = DN_SOME(64)};

    return (widths){
        dn_text_measure(scene->assets, "۴۶۷", &style).x,
        dn_text_measure(scene->assets, "[action=jump]", &(dn_text_style){.markup = true}).x,
        dn_ui_is_revealing(scene->ui, dn_ui_find(scene->ui, "box"))};
}

static bool start_talking(dn_scene *scene) {
    DN_BIND(scene->controls, "jump", "Space");
    dn_ui_dialogue(scene->ui, &(dn_node_desc){.id = "box", .text = "A line that takes a while"});
    return true;
}

static void ask_in_play(dn_scene *scene) {
    in_play = ask_about_text(scene);
}

TEST(what_play_learns_of_a_text_is_the_same_in_every_language) {
    static const dn_scene_desc scene = {.name = "a", .enter = start_talking, .step = ask_in_play};

    write_po("ur", "msgctxt \"a key or button\"\nmsgid \"Space\"\nmsgstr \"The long bar\"");
    app = RIG_SCENES(&scene);
    widths english = ask_about_text(dn_app_scene(app, 0));

    rig_run(app, "setting language ur");
    widths urdu = ask_about_text(dn_app_scene(app, 0));
    assert_true(urdu.digit != english.digit && urdu.prompt != english.prompt && urdu.is_revealing);

    rig_frames(app, 1);
    assert_near(in_play.digit, english.digit, 0);
    assert_near(in_play.prompt, english.prompt, 0);
    assert_false(in_play.is_revealing);
    assert_logged("dn_ui_is_revealing: play must not depend on the language");
    dn_app_destroy(app);
}
