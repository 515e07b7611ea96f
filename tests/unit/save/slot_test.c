/* Slots whose names Windows would take for devices. */
#include "support/test.h"

#include "data/file.h"
#include "dunlin/memory.h"
#include "save/slot.h"

#include <string.h>

static bool perform(dn_slot_use use, const char *slot) {
    return dn_slot_perform(&(dn_slot_request){use, test_folder(), .slot = slot});
}

static void write_slot(const char *slot, const char *text) {
    assert_true(dn_slot_write(test_folder(), slot, (const uint8_t *)text, strlen(text)));
}

static void assert_slot(const char *slot, const char *text) {
    dn_slot_request request = {DN_SLOT_READ, test_folder(), .slot = slot};

    assert_true(perform(DN_SLOT_FIND, slot) && dn_slot_perform(&request));
    assert_string_equal((char *)request.bytes, text);
    dn_free(request.bytes);
}

static void store(const char *name, const char *text) {
    assert_true(dn_file_write(test_path(name), text, strlen(text)));
}

TEST(each_name_is_a_slot_of_its_own) {
    static const char *const slots[] = {"con",   "_con", "reserved", "AUX", "nul.1", "com1",
                                        "lpt9 ", "a",    "a.",       "a ",  "con.",  "con "};

    for (size_t i = 0; i < DN_COUNT_OF(slots); i++) {
        assert_false(perform(DN_SLOT_FIND, slots[i]));
        write_slot(slots[i], slots[i]);
    }

    for (size_t i = 0; i < DN_COUNT_OF(slots); i++) {
        assert_slot(slots[i], slots[i]);
        assert_true(perform(DN_SLOT_DELETE, slots[i]));
        assert_false(perform(DN_SLOT_FIND, slots[i]));
    }
}

TEST(the_file_has_a_name_that_every_system_allows) {
    write_slot("con", "device");
    write_slot("console", "plain");

    assert_string_equal(test_read(test_path("reserved/_con.save")), "device");
    assert_string_equal(test_read(test_path("console.save")), "plain");
    assert_false(dn_file_exists(test_path("con.save")));
}

TEST(what_version_1_0_stored_loads_and_moves_at_the_next_save) {
    store("aux.save", "old");
    store("aux.previous.save", "older");
    assert_slot("aux", "old");
    assert_slot("aux.previous", "older");

    /* "old" is no whole save, so it does not become the previous one. */
    write_slot("aux", "new");
    assert_slot("aux", "new");
    assert_slot("aux.previous", "older");
    assert_false(dn_file_exists(test_path("aux.save")));
    assert_false(dn_file_exists(test_path("aux.previous.save")));
}

TEST(a_deleted_slot_does_not_come_back_from_its_old_file) {
    write_slot("nul", "new");
    store("nul.save", "old");
    assert_slot("nul", "new");

    assert_true(perform(DN_SLOT_DELETE, "nul"));
    assert_false(perform(DN_SLOT_FIND, "nul"));
}

TEST(errors_name_files_from_the_folder_and_never_the_folder) {
    dn_slot_request request = {DN_SLOT_READ, test_path("ann: lee; 2/."), .slot = "con"};

    assert_false(dn_slot_perform(&request));
    assert_string_equal(dn_error(), "reserved/_con.save: no such file");

    request.is_user_file = true;
    request.slot = "scores";
    assert_false(dn_slot_perform(&request));
    assert_string_equal(dn_error(), "files/scores: no such file");

    test_write("a file", "");
    assert_false(dn_slot_write(test_path("a file/user"), "one", (const uint8_t *)"x", 1));
    assert_error("the user folder: cannot make the folder");
    assert_null(strchr(dn_error(), '/'));
}
