/* IDs, paths, strings and UTF-8. */
#include "support/test.h"

#include "core/path.h"
#include "core/string.h"
#include "core/utf8.h"
#include "dunlin/id.h"

#include <string.h>

TEST(ids_are_fnv1a) {
    /* From the FNV reference's test vectors. */
    assert_int_equal(dn_id_of("a"), 0xaf63dc4c8601ec8c);
    assert_int_equal(dn_id_of("foobar"), 0x85944171f73967e8);
    assert_int_equal(dn_id_of(""), 0);
    assert_int_equal(dn_id_of(NULL), 0);
}

TEST(only_dn_id_of_keeps_the_name) {
    assert_string_equal(dn_id_name(dn_id_of("kept")), "kept");
    assert_string_equal(dn_id_name(dn_id_hash("forgotten")), "");
}

TEST(a_collision_is_reported_with_both_names) {
    dn_id first = dn_id_of("8yn0iYCKYHlIj4-BwPqk");

    assert_int_equal(dn_id_of("GReLUrM4wMqfg9yzV3KQ"), first);
    assert_logged_once("\"8yn0iYCKYHlIj4-BwPqk\" and \"GReLUrM4wMqfg9yzV3KQ\"");
}

TEST(spellings_of_a_path_are_one_path) {
    static const char *const cases[][2] = {
        {"art\\bird.png", "art/bird.png"},
        {"./art//bird.png", "art/bird.png"},
        {"maps/../art/./bird.png", "art/bird.png"},
        {"../../x", "../../x"},
        {"a/../../x", "../x"},
        {"/a/../x/", "/x"},
        {"a/..", ""},
        {"..a/b..", "..a/b.."},
        {"C:\\a\\..", "C:/"},
        {"C:/../x", "C:/../x"},
        {"\\\\server\\share\\a\\..\\x", "//server/share/x"},
        {"//server/share/", "//server/share"},
        {"//server/share/../x", "//server/share/../x"},
        {"\\\\?\\C:\\a\\b", "//?/C:/a/b"},
        {"\\\\.\\pipe\\x", "//./pipe/x"},
        {"///a", "/a"},
    };
    char path[DN_PATH_SIZE];

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        assert_true(dn_path_normalize(cases[i][0], path));
        assert_string_equal(path, cases[i][1]);
        assert_int_equal(dn_asset(cases[i][0]), dn_id_hash(cases[i][1]));
    }
}

TEST(a_path_can_be_found_beside_a_file) {
    char path[DN_PATH_SIZE];

    assert_true(dn_path_beside("maps/one.tmx", "../art/t.png", path));
    assert_string_equal(path, "art/t.png");
    assert_true(dn_path_beside("one.tmx", "t.png", path));
    assert_string_equal(path, "t.png");
    assert_true(dn_path_join("assets", "C:\\art\\t.png", path));
    assert_string_equal(path, "C:/art/t.png");
    assert_true(dn_path_has_suffix("BIRD.PNG", ".png"));
}

TEST(joining_keeps_a_root_as_it_is) {
    char path[DN_PATH_SIZE];

    assert_true(dn_path_join("/", "a", path));
    assert_string_equal(path, "/a");
    assert_true(dn_path_beside("//server/share/a", "", path));
    assert_string_equal(path, "//server/share");

    assert_true(dn_path_is_root(path) && dn_path_is_root("/") && dn_path_is_root("C:/"));
    assert_false(dn_path_is_root("/a") || dn_path_is_root("") || dn_path_is_root("//a/b/c"));
}

TEST(a_name_that_windows_refuses_is_escaped_and_others_are_not) {
    static const char *const cases[][2] = {
        {"Crabs 2.0", "Crabs 2.0"},
        {"Île 100%", "Île 100%"},
        {"Console", "Console"},
        {"com10", "com10"},
        {"Aux", "%41ux"},
        {"nul .game", "%6Eul .game"},
        {"LPT²", "%4CPT²"},
        {"conout$", "%63onout$"},
        {"Crab Jr.", "Crab Jr%2E"},
        {"Crab ", "Crab%20"},
        {"Crabs: Why?", "Crabs%3A Why%3F"},
        {"AC/DC", "AC%2FDC"},
        {"..", ".%2E"},
    };
    char name[DN_PATH_SIZE];

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        assert_true(dn_path_escape_for_windows(cases[i][0], name));
        assert_string_equal(name, cases[i][1]);
    }
}

TEST(an_overlong_path_names_the_limit) {
    char name[DN_PATH_SIZE] = "";
    char path[DN_PATH_SIZE];
    memset(name, 'x', sizeof name - 1);

    assert_true(dn_path_normalize(name, path));
    assert_false(dn_path_join("a", name, path));
    assert_error("limit of 1023 bytes");
}

TEST(numbers_are_read_whole_or_not_at_all) {
    static const char *const not_numbers[] = {"", " 1", "1x", "1,5", "0x10", "nan", "1e999", "-"};
    int64_t whole = 0;
    double real = 0;

    assert_true(dn_string_to_int("-42", &whole) && whole == -42);
    assert_true(dn_string_to_double("-2.5e1", &real) && real == -25);
    assert_false(dn_string_to_int("9223372036854775808", &whole));

    for (size_t i = 0; i < DN_COUNT_OF(not_numbers); i++) {
        assert_false(dn_string_to_int(not_numbers[i], &whole));
        assert_false(dn_string_to_double(not_numbers[i], &real));
    }
}

TEST(unsigned_numbers_are_only_digits_that_fit) {
    static const char *const refused[] = {
        "", " 1", "-1", "+1", "0x1", "1g", "99999999999999999999"};
    uint64_t value = 0;

    assert_true(dn_string_to_unsigned("18446744073709551615", 10, &value) && value == UINT64_MAX);
    assert_true(dn_string_to_unsigned("0fF", 16, &value) && value == 255);
    assert_false(dn_string_to_unsigned("f", 10, &value));

    for (size_t i = 0; i < DN_COUNT_OF(refused); i++) {
        assert_false(dn_string_to_unsigned(refused[i], 10, &value));
        assert_false(dn_string_to_unsigned(refused[i], 16, &value));
    }
}

TEST(a_copy_is_cut_between_code_points) {
    /* One, two and four bytes. */
    static const char text[] = "aé🐦";
    static const size_t kept[] = {0, 1, 1, 3, 3, 3, 3, 7};

    for (size_t size = 1; size <= sizeof text; size++) {
        char copy[sizeof text];

        assert_int_equal(dn_utf8_copy(copy, size, text), size == sizeof text);
        assert_int_equal(strlen(copy), kept[size - 1]);
    }
}
