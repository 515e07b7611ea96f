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
