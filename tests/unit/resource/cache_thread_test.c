#include "support/test.h"

#include "core/string.h"
#include "dunlin/memory.h"
#include "dunlin/resource.h"
#include "resource/owners.h"

#include <stdatomic.h>

/* A note is its file's text. "!" is corrupt, and ">NAME" needs another note. */
typedef struct NoteOptions {
    int size;
} NoteOptions;
DN_TYPE_DEFINE(NoteOptions, DN_FIELDS(DN_FIELD(NoteOptions, size, .max = 9)),
               DN_DEFAULTS(NoteOptions, {1}));

static atomic_int decodes;
static char placeholder[] = "placeholder";

static void *decode_note(const dn_load *load) {
    decodes++;

    if (load->bytes[0] == '!') {
        dn_fail("is corrupt");
        return NULL;
    }

    return dn_string_format("%s/%d", (const char *)load->bytes,
                            ((const NoteOptions *)load->options)->size);
}

static void *create_note(const dn_load *load) {
    const char *text = (const char *)load->bytes;

    if (text[0] == '>' && !dn_assets_require(load->assets, "note", dn_asset(text + 1))) {
        dn_free(load->decoded);
        return NULL;
    }

    return load->decoded;
}

static void destroy_note(void *note, void *user) {
    (void)user;
    dn_free(note);
}

static dn_resources *resources;
static dn_assets *assets;

static void open_cache(void) {
    dn_loader_desc loader = {.kind = "note",
                             .suffixes = ".txt .note",
                             .options = DN_TYPE(NoteOptions),
                             .decode = decode_note,
                             .discard = dn_free,
                             .create = create_note,
                             .destroy = destroy_note,
                             .placeholder = placeholder};

    resources = dn_resources_create(&(dn_resources_desc){test_folder()});
    assert_true(dn_resources_add_loader(resources, &loader));
    assets = dn_assets_create(resources);
    decodes = 0;
}

static void close_cache(void) {
    dn_assets_destroy(assets);
    assert_int_equal(dn_resources_count(resources), 0);
    dn_resources_destroy(resources);
}

static const char *note(dn_assets *owner, const char *name) {
    return dn_assets_get(owner, "note", dn_asset(name));
}

TEST(an_asset_loads_once_and_goes_with_its_last_owner) {
    test_write("a/b.note", "hello");
    open_cache();
    dn_assets *other = dn_assets_create(resources);

    assert_null(dn_assets_find(assets, "note", dn_asset("a/b.note")));
    assert_ptr_equal(note(other, "a/b.note"), note(assets, "./a\\b.note"));
    dn_assets_destroy(other);

    assert_string_equal(note(assets, "a/b.note"), "hello/1");
    assert_int_equal(decodes, 1);
    close_cache();
}

TEST(a_bad_file_is_reported_once_and_gives_the_placeholder) {
    test_write("corrupt.note", "!");
    open_cache();

    for (int i = 0; i < 3; i++) {
        dn_assets *scene = dn_assets_create(resources);
        assert_ptr_equal(note(scene, "corrupt.note"), placeholder);
        assert_ptr_equal(note(scene, "100%s.note"), placeholder);
        assert_ptr_equal(note(scene, ""), placeholder);
        dn_assets_destroy(scene);
    }

    assert_logged_once("corrupt.note: is corrupt");
    assert_logged_once("100%s.note: no such file");
    close_cache();
}

TEST(an_asset_holds_what_it_needs_and_cycles_are_refused) {
    test_write("outer.note", ">inner.note");
    test_write("inner.note", "in");
    test_write("hen.note", ">egg.note");
    test_write("egg.note", ">hen.note");
    open_cache();

    assert_string_equal(note(assets, "outer.note"), ">inner.note/1");
    assert_int_equal(dn_resources_count(resources), 2);
    assert_null(dn_assets_require(assets, "note", dn_asset("hen.note")));
    assert_error("hen.note refers to itself");
    close_cache();
}

TEST(an_alias_and_its_path_are_one_asset_with_the_manifests_options) {
    test_write("data/a.note", "A");
    test_write(
        "data/list.json",
        "{\"assets\": {\"first\": {\"path\": \"a.note\", \"size\": 4}, \"same\": \"a.note\"}}");
    open_cache();

    assert_true(dn_resources_load_manifest(resources, "data/list.json"));
    assert_string_equal(note(assets, "data/a.note"), "A/4");
    assert_ptr_equal(note(assets, "first"), note(assets, "same"));
    assert_int_equal(decodes, 1);
    close_cache();
}

TEST(a_bad_manifest_names_the_key_and_adds_nothing) {
    static const char *const cases[][2] = {
        {"{\"assets\": {\"x\": \"a.note\", \"y\": 3}}",
         "m.json: assets.y: expected a string, found 3"},
        {"{\"assets\": {\"a.note\": {\"sise\": 2}}}",
         "unknown field \"sise\" (the nearest is \"size\")"},
        {"{\"assets\": {\"x\": {\"kind\": \"nose\"}}}", "assets.x: unknown kind of asset \"nose\""},
        {"{\"assets\": {\"a.note\": {\"size\": 2}, \"x\": {\"path\": \"a.note\", \"size\": 3}}}",
         "other options"},
        {"{\"asset\": {}}", "unknown key \"asset\""},
    };

    test_write("a.note", "A");
    open_cache();

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        test_write("m.json", cases[i][0]);
        assert_false(dn_resources_load_manifest(resources, "m.json"));
        assert_error(cases[i][1]);
    }

    assert_null(dn_assets_require(assets, "note", dn_asset("x")));
    assert_string_equal(note(assets, "a.note"), "A/1");
    close_cache();
}

TEST(an_asset_made_in_code_takes_a_free_name) {
    open_cache();
    char *second = dn_string_copy("second");

    assert_int_equal(dn_assets_put(assets, "note", "made", dn_string_copy("first")),
                     dn_asset("made"));
    assert_int_equal(dn_assets_put(assets, "note", "made", second), 0);
    assert_string_equal(note(assets, "made"), "first");

    dn_free(second);
    close_cache();
}

static dn_assets *owner_who_makes(const char *text) {
    dn_assets *owner = dn_assets_create(resources);

    assert_int_equal(dn_assets_put(owner, "note", "made", dn_string_copy(text)), dn_asset("made"));
    return owner;
}

static void assert_newcomer_gets(const char *text) {
    dn_assets *newcomer = dn_assets_create(resources);

    assert_string_equal(note(newcomer, "made"), text);
    dn_assets_destroy(newcomer);
}

TEST(owners_that_make_assets_of_one_name_each_keep_their_own) {
    open_cache();
    dn_assets *first = owner_who_makes("first");
    dn_assets *second = owner_who_makes("second");
    dn_assets *third = owner_who_makes("third");

    assert_string_equal(note(first, "made"), "first");
    assert_string_equal(dn_assets_find(second, "note", dn_asset("made")), "second");
    assert_newcomer_gets("third");

    dn_assets_destroy(second);
    assert_newcomer_gets("third");
    dn_assets_destroy(third);
    assert_newcomer_gets("first");

    dn_assets_destroy(first);
    assert_int_equal(dn_resources_count(resources), 0);
    close_cache();
}

TEST(an_asset_made_in_code_does_not_hide_a_loaded_file) {
    test_write("a.note", "A");
    open_cache();
    dn_assets *other = dn_assets_create(resources);

    assert_string_equal(note(assets, "a.note"), "A/1");
    assert_int_equal(dn_assets_put(other, "note", "a.note", placeholder), 0);
    assert_error("already a note named");

    dn_assets_destroy(other);
    close_cache();
}

TEST(preloads_can_be_used_or_dropped_before_they_finish) {
    test_write("a.note", "A");
    test_write("b.TXT", "B");
    open_cache();

    for (int i = 0; i < 200; i++) {
        dn_assets *scene = dn_assets_create(resources);
        assert_true(dn_assets_preload(scene, "a.note") && dn_assets_preload(scene, "b.TXT"));
        assert_string_equal(note(scene, i % 2 ? "a.note" : "b.TXT"), i % 2 ? "A/1" : "B/1");
        dn_assets_destroy(scene);
    }

    assert_true(dn_assets_preload(assets, "a.note") && dn_assets_preload(assets, "gone.note"));
    assert_false(dn_assets_preload(assets, "a.doc"));
    dn_assets_wait(assets);

    assert_near(dn_assets_progress(assets), 1, 0);
    assert_int_equal(dn_resources_count(resources), 1);
    assert_logged_once("gone.note: no such file");
    close_cache();
}

TEST(an_asset_can_be_let_go_though_nobody_has_waited_for_the_preloads) {
    test_write("a.note", "A");
    test_write("b.note", "B");
    test_write("c.note", "C");
    open_cache();

    assert_true(dn_assets_preload(assets, "a.note") && dn_assets_preload(assets, "b.note"));
    assert_string_equal(note(assets, "c.note"), "C/1");
    dn_assets_release(assets, "note", dn_asset("c.note"));
    dn_assets_release(assets, "note", dn_asset("a.note"));
    assert_int_equal(dn_resources_count(resources), 0);

    dn_assets_wait(assets);
    assert_int_equal(dn_resources_count(resources), 1);
    assert_string_equal(dn_assets_find(assets, "note", dn_asset("b.note")), "B/1");
    close_cache();
}
