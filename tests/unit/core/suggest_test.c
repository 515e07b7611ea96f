/* Which valid name an unknown one is answered with. */
#include "core/suggest.h"

#include "dunlin/log.h"
#include "support/test.h"

static const char *answer_to(const char *word) {
    static const char *const names[] = {"camera", "x", "title.play", "animator", "Escape", NULL};
    int index;

    assert_false(dn_find_name(names, "name", word, &index));
    return dn_error();
}

TEST(a_name_that_is_like_none_gets_no_suggestion) {
    /* It is four edits from "camera", of six letters. */
    assert_string_equal(answer_to("Player"), "unknown name \"Player\"");
    assert_string_equal(answer_to("boxes"), "unknown name \"boxes\"");
}

TEST(a_slip_an_abbreviation_or_a_part_gets_one) {
    static const char *const cases[][2] = {
        {"camrea", "\"camera\")"},          {"CAMERA", "\"camera\")"},   {"Es", "\"Escape\")"},
        {"animations", "\"animator\")"},    {"play", "\"title.play\")"}, {"y", "\"x\")"},
        {"the_main_camera", "\"camera\")"},
    };

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        assert_contains(answer_to(cases[i][0]), cases[i][1]);
    }
}

TEST(a_name_of_a_family_is_a_slip_among_the_engine_s_names_but_not_among_a_game_s) {
    static const struct {
        const char *typed, *name;
        bool for_engine, for_game;
    } cases[] = {
        {"Button", "button", true, true},   {"buton", "button", true, true},
        {"buttons", "button", true, false}, {"door2", "door1", true, false},
        {"key", "key_b", true, false},      {"palyer", "player", false, true},
    };

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        dn_suggestion suggestion = {.word = cases[i].typed};

        dn_suggest(&suggestion, cases[i].name);
        assert_int_equal(dn_suggestion_is_slip(&suggestion), cases[i].for_engine);
        assert_int_equal(dn_is_plain_slip(cases[i].typed, cases[i].name), cases[i].for_game);
    }
}
