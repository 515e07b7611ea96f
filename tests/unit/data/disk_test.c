#include "support/test.h"

#include "data/file.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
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
    assert_unreadable(test_path("art/huge.PNG"), "Art/Huge.png differs only in letter case");
    assert_unreadable(test_path("Art"), "is a folder");
    assert_unreadable(huge, "limit of 256 MiB");
}

TEST(a_write_that_fails_part_way_leaves_the_old_file) {
    static const char large[8192];
    const char *path = test_write("save", "old");
    struct rlimit usual;

    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    bool written = dn_file_write(path, large, sizeof large);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(written);
    assert_error("save: cannot write");
    assert_string_equal(test_read(path), "old");
    assert_false(dn_file_exists(test_path("save.part")));
}

TEST(a_write_goes_through_a_link_and_keeps_it) {
    const char *target = test_write("dotfiles/settings", "old");
    const char *link = test_path("settings");
    struct stat status;

    assert_int_equal(symlink(target, link), 0);
    assert_true(dn_file_write(link, "new", 3));

    assert_string_equal(test_read(target), "new");
    assert_true(lstat(link, &status) == 0 && S_ISLNK(status.st_mode));
}

/* Adds a byte to the file again and again, and ends the process. */
static void lengthen(const char *path, int times) {
    for (int i = 0; i < times; i++) {
        dn_file_lock lock;
        size_t size = 0;
        bool locked = dn_file_lock_take(&lock, path);
        uint8_t *bytes = dn_file_read(path, &size);

        if (!locked || !dn_file_write(path, bytes ? bytes : (uint8_t *)"", size + 1)) {
            _exit(1);
        }

        dn_file_lock_release(&lock);
    }

    _exit(0);
}

TEST(processes_that_hold_a_files_lock_in_turn_lose_no_change) {
    const char *path = test_path("new/folder/tally");
    struct stat status;

    for (int i = 0; i < 3; i++) {
        if (fork() == 0) {
            lengthen(path, 20);
        }
    }

    for (int i = 0, result = 1; i < 3; i++) {
        assert_true(wait(&result) > 0 && result == 0);
    }

    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_size, 60);
    assert_false(dn_file_exists(test_path("new/folder/tally.lock")));
}
