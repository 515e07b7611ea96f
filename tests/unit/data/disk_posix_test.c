#include "support/test.h"

#include "data/file.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(a_name_in_the_wrong_case_is_pointed_out) {
    test_write("Art/Bird.png", "");

    assert_false(dn_file_expect(test_path("art/bird.PNG")));
    assert_error("Art/Bird.png differs only in letter case");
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
