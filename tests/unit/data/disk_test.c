#include "support/test.h"

#include "core/string.h"
#include "data/disk.h"
#include "data/file.h"
#include "dunlin/memory.h"
#include "platform/system.h"

#include <string.h>
#include <unistd.h>

static void assert_unreadable(const char *path, const char *cause) {
    size_t size;

    assert_null(dn_file_read(path, &size));
    assert_error(path);
    assert_error(cause);
}

TEST(an_unreadable_file_is_named_with_the_cause) {
    const char *huge = test_write("Art/Huge.png", "");
    assert_int_equal(truncate(huge, DN_FILE_SIZE_LIMIT + 1), 0);

    assert_unreadable(test_path("absent.png"), "no such file");
    assert_unreadable(test_path("Art"), "is a folder");
    assert_unreadable(huge, "limit of 256 MiB");
}

static void assert_holds(const char *path, const char *text) {
    size_t size = 0;
    char *bytes = (char *)dn_file_read(path, &size);

    assert_non_null(bytes);
    assert_string_equal(bytes, text);
    dn_free(bytes);
}

static void join_name(const char *name, void *names) {
    size_t used = strlen(names);
    snprintf((char *)names + used, DN_PATH_SIZE - used, "[%s]", name);
}

/* Tries every call on the file `name` in a new folder. */
static void use_file_in(const char *folder, const char *name) {
    char path[DN_PATH_SIZE];
    assert_true(dn_path_join(folder, name, path));

    assert_true(dn_file_write(path, "one\n", 4));
    assert_holds(path, "one\n");
    assert_true(dn_folder_exists(folder) && !dn_file_exists(folder) && !dn_disk_is_stream(path));
    uint64_t first_hash = dn_disk_hash(path);

    dn_file_lock lock;
    assert_true(dn_file_lock_take(&lock, path) && dn_file_write(path, "two\r\n", 5));
    dn_file_lock_release(&lock);
    assert_holds(path, "two\r\n");
    assert_true(dn_disk_stamp_of(path).size == 5 && dn_disk_hash(path) != first_hash);
    assert_near((dn_disk_now() - dn_disk_stamp_of(path).modified) / 1e9, 0, 300);

    char text[DN_PATH_SIZE] = "";
    assert_true(dn_disk_list(folder, join_name, text));
    assert_true(strlen(text) == strlen(name) + 2 && strstr(text, name));

    assert_true(dn_disk_resolve(path, text) && dn_path_is_absolute(text));
    assert_holds(text, "two\r\n");

    assert_true(dn_file_delete(path));
    assert_unreadable(path, "no such file");
}

TEST(names_need_not_be_ascii) {
    use_file_in(test_path("île/深い"), "Sauvé 🦀.txt");
}

TEST(a_path_may_be_far_longer_than_260_characters) {
    char *folder = dn_string_format("%s/%0200d/%0200d/%0200d", test_folder(), 1, 2, 3);

    use_file_in(folder, "deep.txt");
    dn_free(folder);
}

TEST(a_name_inside_a_folder_is_never_taken_for_a_device) {
    use_file_in(test_path("aux"), "con.save");
    use_file_in(test_path("ends in a space "), "nul");
}

#ifdef _WIN32
TEST(a_path_may_be_in_windows_extended_form) {
    char *folder = dn_string_format("\\\\?\\%s", test_path("extended"));

    use_file_in(folder, "a.txt");
    dn_free(folder);
}

TEST(a_device_can_be_written_to_by_its_bare_name) {
    assert_true(dn_disk_is_stream("NUL"));
    assert_true(dn_file_write("NUL", "gone", 4));
}
#endif

static int lengthen_tally(int times) {
    const char *path = test_path("new/folder/tally");

    for (int i = 0; i < times; i++) {
        dn_file_lock lock;
        size_t size = 0;
        bool locked = dn_file_lock_take(&lock, path);
        uint8_t *bytes = dn_file_read(path, &size);

        if (!locked || !dn_file_write(path, bytes ? bytes : (uint8_t *)"", size + 1)) {
            return 1;
        }

        dn_file_lock_release(&lock);
    }

    return 0;
}

TEST(processes_that_hold_a_files_lock_in_turn_lose_no_change) {
    test_process writers[3];
    uint64_t size = 0;

    for (int i = 0; i < 3; i++) {
        writers[i] = test_start(lengthen_tally, 40);
    }

    for (int i = 0; i < 3; i++) {
        assert_int_equal(test_wait(writers[i]), 0);
    }

    assert_int_equal(dn_disk_inspect(test_path("new/folder/tally"), &size), DN_DISK_FILE);
    assert_int_equal(size, 120);
    assert_false(dn_file_exists(test_path("new/folder/tally.lock")));
}

static int hold_lock(int seconds) {
    dn_file_lock lock;

    if (dn_file_lock_take(&lock, test_path("new/folder/tally"))) {
        test_write("held", "");
        dn_sleep(seconds);
    }

    return 1;
}

TEST(a_lock_is_waited_for_until_its_holder_is_killed) {
    test_process holder = test_start(hold_lock, 300);
    while (!dn_file_exists(test_path("held"))) {
        dn_sleep(0.005);
    }

    /* Longer than a file that is merely busy is waited for on Windows. */
    test_process writer = test_start(lengthen_tally, 1);
    dn_sleep(1.5);
    bool went_ahead = dn_file_exists(test_path("new/folder/tally"));

    test_kill(holder);
    assert_int_equal(test_wait(holder), TEST_KILLED);
    assert_int_equal(test_wait(writer), 0);
    assert_false(went_ahead);
    assert_true(dn_file_exists(test_path("new/folder/tally")));
}
