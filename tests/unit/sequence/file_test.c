#include "unit/sequence/inn.h"

#include <string.h>

TEST(each_fault_of_a_file_names_its_place) {
    const char *const cases[][2] = {
        {"{'sya': 'a'}", "steps[0]"},
        {"{}, {'say': 'a', 'wait': 1}", "steps[1]: a step does one thing"},
        {"{'goto': 'stat'}, {'label': 'start'}", "the nearest is \"start\""},
        {"{'say': 'a', 'choices': [{'text': 'b', 'goto': 'c'}]}", "choices[0]: unknown label"},
        {"{'say': 'a', 'choices': [{'goto': 'end'}]}", "steps[0].choices[0].text"},
        {"{'label': 'a'}, {'label': 'a'}", "steps[0] has the label \"a\" too"},
        {"{'label': 'end'}", "cannot be \"end\""},
        {"{'walk': 'hero'}", "steps[0].to: is missing; expected an entity's name or [x, y]"},
        {"{'wait': 1, 'speed': 2}", "\"speed\" belongs with \"walk\""},
        {"{'wait': -1}", "`wait` is -1"},
        {"{'fade': 2}", "from 0 to 1"},
        {"{'if': 'gold > 1'}", "expected a field, such as app.gold"},
        {"{'if': 'app.gold = 1'}", "expected ==,"},
        {"{'if': 'app.met && app.met'}", "found \"&&\""},
        {"{'until': 'app.gold >'}", "expected a value at the end"},
        {"{'set': 'app.gold == 1'}", "expected =, += or -="},
        {"{'run': ' '}", "the command line is empty"},
    };

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        write_steps(cases[i][0]);
        INN_START(NULL);
        assert_null(dn_assets_require(scene()->assets, "sequence", dn_asset("a.sequence.json")));
        assert_error(cases[i][1]);
    }

    write_json("new.sequence.json", "{'version': 2, 'acts': []}");
    assert_false(dn_sequence_play(scene()->world, dn_asset("new.sequence.json"), NULL));
    assert_logged("2 is newer");
    inn_end();
}

TEST(broken_markup_does_not_stop_a_file_from_playing) {
    play("{'say': '[wave]Hello'}");
    rig_frames(game, 5);
    rig_pixel(game, 0, 0);
    assert_logged_once("broken markup shows as text");
    assert_string_equal(shown("dialogue"), "[wave]Hello");
    inn_end();
}

TEST(a_check_reports_every_fault_of_sequences_markup_and_translations) {
    write_steps("{'label': 'a', 'wait': 'long'}, {'goto': 'a'}, {'say': '[wave]Hello'},"
                "{'say': '[image=lost.png]', 'portrait': 'gone.png'}, {'set': 'app.glod = 1'},"
                "{'until': 'state.door and state.window'}, {'say': '{gold} or {silver}'}");
    write_json("a.ui.json", "{'root': {'type': 'label', 'text': '[shake]', 'markup': true}}");
    write_json("translations/de.po",
               "msgid '[wave]a[/wave]'\nmsgstr '[welle]a[/welle]'\n\n"
               "msgid 'b'\nmsgstr 'b [sic]'\n"
               "msgid 'c'\nmsgstr '[wave]c'\nmsgid 'd'\nmsgstr '[farbe=rot]d'\n"
               "msgid 'e'\nmsgstr '[image=apfel.png]'\n");

    assert_int_equal(RIG_MAIN(&inn, "--check"), 1);
    assert_logged_once("steps[0].wait");
    assert_logged_once("steps[2].say: broken markup: [wave] has no [/wave]");
    assert_logged("steps[3].say");
    assert_logged("steps[3].portrait");
    assert_logged_once("steps[4]: app.glod");
    assert_logged_once("steps[5]: state.window");
    assert_logged_once("steps[6].say: {silver}");
    assert_logged_once("root.text: broken markup");
    assert_logged_once("de.po:2: broken markup");
    assert_int_equal(test_count_logged("de.po:5"), 0);
    assert_logged_once("de.po:7: broken markup");
    assert_logged_once("de.po:9: broken markup");
    assert_logged_once("de.po:11: ");
}
