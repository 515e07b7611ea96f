/* UTF-8, text files, base64 and compression. */
#include "support/test.h"

#include "core/array.h"
#include "data/base64.h"
#include "data/compress.h"
#include "data/file.h"
#include "data/utf8.h"

#include <string.h>

TEST(invalid_utf8_gives_a_replacement_for_each_broken_run) {
    /* A cut sequence, a stray byte, an overlong slash and a surrogate, between good characters. */
    static const char text[] = "a\xE2\x82"
                               "b\x80\xC0\xAF\xED\xA0\x80\xF0\x9F\x90\xA6";
    static const uint32_t expected[] = {'a',    0xFFFD, 'b',    0xFFFD, 0xFFFD,
                                        0xFFFD, 0xFFFD, 0xFFFD, 0xFFFD, 0x1F426};
    size_t offset = 0;

    for (size_t i = 0; i < DN_COUNT_OF(expected); i++) {
        assert_int_equal(dn_utf8_next(text, sizeof text - 1, &offset), expected[i]);
    }

    assert_int_equal(offset, sizeof text - 1);
}

TEST(a_sequence_cut_by_the_end_is_one_replacement) {
    for (size_t size = 1; size < 4; size++) {
        size_t offset = 0;

        assert_int_equal(dn_utf8_next("🐦", size, &offset), 0xFFFD);
        assert_int_equal(offset, size);
    }
}

TEST(case_folding_knows_every_script) {
    assert_true(dn_utf8_equal_folded("КРАБ.png", "краб.PNG"));
    assert_true(dn_utf8_equal_folded("ΟΔΟΣ", "οδος"));
    assert_true(dn_utf8_equal_folded("VIỆT", "việt"));
    assert_false(dn_utf8_equal_folded("É", "e"));
    assert_false(dn_utf8_equal_folded("crab", "crabs"));
    assert_false(dn_utf8_equal_folded("\xFE", "\xFF"));
}

TEST(a_text_file_loses_its_byte_order_mark) {
    size_t size = 5;

    assert_string_equal(dn_file_as_text("\xEF\xBB\xBFhi", &size), "hi");
    assert_int_equal(size, 2);
    assert_string_equal(dn_file_as_text("hi", &size), "hi");
    assert_int_equal(size, 2);
}

TEST(utf16_is_named_with_or_without_its_mark) {
    static const char *const files[] = {"\xFF\xFEh\0", "\xFE\xFF\0h", "h\0i\0", "\0h\0i"};

    for (size_t i = 0; i < DN_COUNT_OF(files); i++) {
        assert_null(dn_file_as_text(files[i], &(size_t){4}));
        assert_error("UTF-16");
    }
}

TEST(base64_matches_the_vectors_of_rfc_4648) {
    static const char *const vectors[] = {"Zg==",     "Zm8=",     "Zm9v",
                                          "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};

    for (size_t i = 0; i < DN_COUNT_OF(vectors); i++) {
        char *text = NULL;
        uint8_t *bytes = NULL;

        dn_base64_encode((const uint8_t *)"foobar", i + 1, &text);
        assert_int_equal(arrlenu(text), strcspn(vectors[i], "="));
        assert_memory_equal(text, vectors[i], arrlenu(text));

        assert_true(dn_base64_decode(vectors[i], strlen(vectors[i]), &bytes));
        assert_int_equal(arrlenu(bytes), i + 1);
        assert_memory_equal(bytes, "foobar", i + 1);
        arrfree(text);
        arrfree(bytes);
    }
}

TEST(compressed_bytes_come_back_unless_they_pass_the_limit) {
    static uint8_t plain[100000];
    plain[0] = 1;
    plain[1] = 2;
    plain[99999] = 3;

    uint8_t *packed = NULL;
    uint8_t *bytes = NULL;

    dn_compress_zlib(plain, sizeof plain, &packed);
    assert_true(arrlenu(packed) < sizeof plain / 10);
    assert_true(dn_decompress_zlib(packed, arrlenu(packed), sizeof plain, &bytes));
    assert_int_equal(arrlenu(bytes), sizeof plain);
    assert_memory_equal(bytes, plain, sizeof plain);

    arrclear(bytes);
    assert_false(dn_decompress_zlib(packed, arrlenu(packed), 10, &bytes));
    assert_error("more than 10 bytes");
    assert_true(arrlenu(bytes) < sizeof plain);
    arrfree(packed);
    arrfree(bytes);
}
