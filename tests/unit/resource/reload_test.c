#include "support/test.h"

#include "core/array.h"
#include "core/path.h"
#include "core/string.h"
#include "data/file.h"
#include "resource/owners.h"
#include "resource/reload.h"
#include "resource/watch.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <utime.h>

/* A note is a word. "+NAME" points to another note, "<NAME" reads a file, and "!" is broken. */
typedef struct note {
    char *text;
    const struct note *base;
} note;

static dn_resources *resources;
static dn_assets *assets;
static char heard[256];

static void *create_note(const dn_load *load) {
    const char *text = (const char *)load->bytes;
    const note *base = NULL;
    char path[DN_PATH_SIZE];
    size_t size;

    if (text[0] == '+') {
        base = dn_assets_require(load->assets, "note", dn_asset(text + 1));
    }

    if ((text[0] == '+' && !base) || (base && base->text[0] == '?') || text[0] == '!') {
        dn_fail_in("broken");
        return NULL;
    }

    if (text[0] == '<' && dn_path_beside(load->path, text + 1, path)) {
        dn_load_watch(load, path);
    }

    note made = {text[0] == '<' ? (char *)dn_file_read(path, &size) : dn_string_copy(text), base};
    return made.text ? memcpy(dn_alloc(sizeof made), &made, sizeof made) : NULL;
}

static void destroy_note(void *asset, void *user) {
    (void)user;
    dn_free(((note *)asset)->text);
    dn_free(asset);
}

static const char *text_of(const note *found) {
    while (found && found->base) {
        found = found->base;
    }

    return found ? found->text : "none";
}

static const char *read_note(const char *name) {
    return text_of(dn_assets_require(assets, "note", dn_asset(name)));
}

static void hear(const dn_reloaded *reloaded) {
    size_t length = strlen(heard);
    snprintf(heard + length, sizeof heard - length, "%s:%s>%s ", dn_id_name(reloaded->id),
             text_of(reloaded->previous), text_of(reloaded->asset));
}

static void open_cache(void) {
    resources = dn_resources_create(&(dn_resources_desc){.root = test_folder()});
    dn_resources_add_loader(
        resources, &(dn_loader_desc){"note", .create = create_note, .destroy = destroy_note});

    assets = dn_assets_create(resources);
    dn_assets_listen(assets, hear, NULL);
    heard[0] = '\0';
}

static void close_cache(void) {
    dn_assets_destroy(assets);
    assert_int_equal(dn_resources_count(resources), 0);
    dn_resources_destroy(resources);
}

static int fault_count(void) {
    return dn_resources_faults(resources, NULL, 0);
}

TEST(every_one_of_many_quick_saves_of_one_size_is_noticed) {
    open_cache();
    test_write("a", "000");
    read_note("a");

    for (int i = 1; i < 200; i++) {
        char text[16];
        snprintf(text, sizeof text, "%03d", i);
        test_write("a", text);

        assert_int_equal(dn_resources_reload(resources), 1);
        assert_string_equal(read_note("a"), text);
    }

    assert_int_equal(dn_resources_reload(resources), 0);
    close_cache();
}

TEST(a_save_that_leaves_the_stamp_alone_is_noticed_by_its_contents) {
    const char *path = test_write("a", "one");
    time_t now = time(NULL);
    dn_watch_list files = {0};

    /* Whole seconds are what a coarse file system gives. */
    assert_int_equal(utime(path, &(struct utimbuf){now, now}), 0);
    dn_watched_add(&files, path);
    assert_false(dn_watched_changed(&files));

    test_write("a", "two");
    files.items[0].stamp = dn_disk_stamp_of(path);
    assert_true(dn_watched_changed(&files));
    dn_watched_free(&files);
}

TEST(a_save_by_rename_is_noticed_even_across_the_gap) {
    open_cache();
    test_write("a", "one");
    read_note("a");

    test_write("a.new", "two");
    assert_true(dn_file_rename(test_path("a"), test_path("a~")));
    assert_int_equal(dn_resources_reload(resources), 0);
    assert_string_equal(read_note("a"), "one");
    assert_logged_once("no such file");

    assert_true(dn_file_rename(test_path("a.new"), test_path("a")));
    assert_int_equal(dn_resources_reload(resources), 1);
    assert_string_equal(read_note("a"), "two");
    close_cache();
}

TEST(a_broken_file_keeps_the_old_asset_and_is_a_fault_until_fixed) {
    open_cache();
    test_write("a", "one");
    read_note("a");

    test_write("a", "!");
    dn_resources_reload(resources);
    dn_resources_reload(resources);
    assert_string_equal(read_note("a"), "one");
    assert_int_equal(fault_count(), 1);
    assert_logged_once("broken");

    test_write("a", "two");
    dn_resources_reload(resources);
    assert_int_equal(fault_count(), 0);
    assert_string_equal(heard, "a:one>two ");
    close_cache();
}

TEST(a_missing_file_loads_when_it_appears_as_does_what_needed_it) {
    open_cache();
    test_write("a", "+b");
    test_write("b", "<c");
    assert_string_equal(read_note("a"), "none");

    test_write("c", "here");
    dn_resources_reload(resources);
    assert_string_equal(heard, "a:none>here ");
    close_cache();
}

TEST(dependents_reload_once_and_after_what_they_depend_on) {
    open_cache();
    test_write("top", "+middle");
    test_write("middle", "+base");
    test_write("base", "<words");
    test_write("words", "one");
    test_write("other", "still");
    read_note("top");
    read_note("other");

    test_write("words", "two");
    test_write("top", "+base");
    assert_int_equal(dn_resources_reload(resources), 3);
    assert_string_equal(heard, "top:one>two ");
    assert_int_equal(dn_resources_count(resources), 3);
    close_cache();
}

TEST(a_dependent_that_cannot_follow_keeps_the_version_that_it_points_to) {
    open_cache();
    test_write("top", "+base");
    test_write("base", "one");
    read_note("top");

    test_write("base", "?unusable");
    dn_resources_reload(resources);
    assert_string_equal(read_note("top"), "one");
    assert_string_equal(read_note("base"), "?unusable");
    assert_logged_once("broken");
    close_cache();
}

TEST(an_edit_that_makes_a_cycle_is_refused_but_one_that_turns_it_round_is_not) {
    open_cache();
    test_write("a", "+b");
    test_write("b", "one");
    read_note("a");
    read_note("b");

    test_write("b", "+a");
    assert_int_equal(dn_resources_reload(resources), 0);
    assert_logged("refers to itself");
    assert_string_equal(read_note("a"), "one");

    test_write("a", "two");
    dn_resources_reload(resources);
    assert_string_equal(read_note("b"), "two");
    assert_int_equal(fault_count(), 0);
    close_cache();
}

TEST(a_listener_hears_the_name_that_it_asked_by_until_it_is_removed) {
    open_cache();
    test_write("assets.json", "{\"assets\": {\"alias\": \"a\"}}");
    test_write("a", "one");
    assert_true(dn_resources_load_manifest(resources, "assets.json"));
    read_note("alias");

    test_write("a", "two");
    dn_resources_reload(resources);
    dn_assets_unlisten(assets, hear, NULL);
    test_write("a", "three");
    dn_resources_reload(resources);

    assert_string_equal(heard, "alias:one>two ");
    close_cache();
}

static void count_reload(const dn_reloaded *reloaded) {
    ++*(int *)reloaded->user;
}

TEST(each_listener_that_is_left_hears_an_asset_once_by_each_name) {
    int counts[8] = {0};

    open_cache();
    test_write("assets.json", "{\"assets\": {\"first\": \"a\", \"second\": \"a\"}}");
    test_write("a", "one");
    assert_true(dn_resources_load_manifest(resources, "assets.json"));
    read_note("first");
    read_note("a");
    read_note("second");

    for (int i = 0; i < 8; i++) {
        dn_assets_listen(assets, count_reload, &counts[i]);

        if (i % 4 != 1) {
            dn_assets_unlisten(assets, count_reload, &counts[i]);
        }
    }

    test_write("a", "two");
    assert_int_equal(dn_resources_reload(resources), 1);

    for (int i = 0; i < 8; i++) {
        assert_int_equal(counts[i], i % 4 == 1 ? 3 : 0);
    }

    close_cache();
}

TEST(polling_allocates_nothing_and_comes_round_to_every_file) {
    const char *names[] = {"a", "b", "c", "missing"};
    open_cache();

    for (size_t i = 0; i < DN_COUNT_OF(names); i++) {
        test_write(i < 3 ? names[i] : "spare", "one");
        read_note(names[i]);
    }

    size_t allocations = test_allocation_count();
    dn_resources_poll(resources, 100);
    assert_int_equal(test_allocation_count(), allocations);

    test_write("a", "two");
    for (size_t i = 0; i < DN_COUNT_OF(names); i++) {
        dn_resources_poll(resources, 1);
    }

    assert_string_equal(read_note("a"), "two");
    close_cache();
}
