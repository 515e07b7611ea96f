/* Saves against a failing disk, a killed process and damaged files. */
#include "unit/app/rig.h"

#include "core/array.h"
#include "data/disk.h"
#include "data/file.h"
#include "ecs/name.h"
#include "platform/system.h"
#include "save/file.h"
#include "save/save.h"
#include "save/slot.h"
#include "save/writer.h"
#include "scene/modules.h"
#include "transform/family.h"
#include "unit/save/cargo.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#ifndef _WIN32
#include <sys/resource.h>
#endif

/* The linker puts these in place of the calls that write a file. The one that `calls_left` counts
 * down to fails, or kills the process. */

static int calls_left;
static bool kills;
static const char *failed_call;

static bool goes_wrong(const char *call) {
    if (calls_left == 0 || --calls_left > 0) {
        return false;
    }

    if (kills) {
        test_die();
    }

    failed_call = call;
    errno = EIO;
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker names them
size_t __real_fwrite(const void *bytes, size_t size, size_t count, FILE *file);
int __real_fflush(FILE *file);
int __real_fclose(FILE *file);
bool __real_dn_disk_rename(const char *from, const char *to);

static _Thread_local FILE *written_file;

size_t __wrap_fwrite(const void *bytes, size_t size, size_t count, FILE *file) {
    size_t first = __real_fwrite(bytes, size, count / 2, file);
    __real_fflush(file);
    written_file = file;

    return goes_wrong("write") ? first
                               : first + __real_fwrite((const char *)bytes + first * size, size,
                                                       count - first, file);
}

int __wrap_fflush(FILE *file) {
    return goes_wrong("flush") ? EOF : __real_fflush(file);
}

/* The real ones would only make the tests slow: what is written outlives a killed process. */
bool __wrap_dn_disk_sync_file(FILE *file) {
    (void)file;
    return !goes_wrong("sync");
}

bool __wrap_dn_disk_sync_folder(const char *path) {
    (void)path;
    return !goes_wrong("sync");
}

int __wrap_fclose(FILE *file) {
    bool was_written = file == written_file;
    int result = __real_fclose(file);

    written_file = NULL;
    return was_written && goes_wrong("close") ? EOF : result;
}

bool __wrap_dn_disk_rename(const char *from, const char *to) {
    return !goes_wrong("rename") && __real_dn_disk_rename(from, to);
}
// NOLINTEND(bugprone-reserved-identifier)

static const dn_scene_desc level = {.name = "level"};
static dn_app *app;

static bool is_sound(const void *bytes, size_t size) {
    dn_catalog catalog = dn_catalog_create((const dn_type *const[]){DN_TYPE(Cargo)}, 1);
    bool passed = dn_save_check("one", bytes, size, &catalog);

    dn_catalog_free(&catalog);
    return passed;
}

static dn_scene *top(void) {
    return dn_app_scene(app, 0);
}

/* Each save is told apart by the scene's step count. */
static bool save_as(uint64_t number) {
    top()->steps = number;
    return dn_scene_save(top(), "one");
}

static uint64_t number_in(const char *slot) {
    assert_true(dn_scene_load(top(), slot));
    rig_frames(app, 1);

    dn_registry *world = top()->world;
    assert_cargo(top()->app_pool, top()->app_state, 1);
    assert_cargo(dn_registry_pool(world), DN_GET(world, dn_find_entity(world, "child"), Cargo), 1);
    return top()->steps;
}

static void summarize(const dn_summary_call *call) {
    cargo_add(call->scene->app_pool, call->summary);
}

/* Its header, the app's state and a component all hold lists. */
static void open_with_a_good_save(void) {
    const dn_app_desc game = {.scenes = {&level},
                              .components = {DN_TYPE(Cargo)},
                              .state = DN_TYPE(Cargo),
                              .summary = DN_TYPE(Cargo),
                              .summarize = summarize};

    app = RIG_TRY(&game, "--user-dir", test_path("user"));
    dn_registry *world = top()->world;
    dn_entity parent = dn_spawn(world, NULL, 0);
    dn_entity child = dn_spawn(world, NULL, 0);

    dn_set_parent(world, child, parent, DN_KEEP_LOCAL);
    dn_set_name(world, parent, "parent");
    dn_set_name(world, child, "child");
    dn_destroy(world, dn_spawn(world, NULL, 0));

    Cargo cargo = {0};
    cargo_add(dn_registry_pool(world), &cargo);
    DN_SET(world, child, Cargo, cargo);
    cargo_add(top()->app_pool, top()->app_state);
    assert_true(save_as(1));
}

static uint8_t *read_save(size_t *size) {
    return dn_file_read(test_path("user/one.save"), size);
}

static void note_file(const char *name, void *user) {
    *(int *)user += strstr(name, ".save") != NULL;
}

static int count_save_files(void) {
    int count = 0;

    dn_disk_list(test_path("user"), note_file, &count);
    return count;
}

#ifndef _WIN32
TEST(an_interrupted_save_is_reported_and_the_old_one_still_loads) {
    struct rlimit usual;
    open_with_a_good_save();
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);

    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
    bool saved = save_as(2);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(saved);
    assert_logged("File too large");
    assert_int_equal(number_in("one"), 1);
    assert_int_equal(count_save_files(), 1);

    assert_int_equal(truncate(test_path("user/one.save"), 1000), 0);
    assert_false(dn_scene_load(top(), "one"));
    assert_logged("one.save: is cut short: it has 1000 of its");
    dn_app_destroy(app);
}
#endif

TEST(every_write_flush_sync_close_and_rename_error_is_reported) {
    open_with_a_good_save();

    for (int failing = 1;; failing++) {
        calls_left = failing;
        bool saved = save_as(2);
        if (calls_left > 0) {
            calls_left = 0;
            assert_true(saved);
            break;
        }

        assert_false(saved);
        assert_error("Input/output error");
        assert_true(count_save_files() <= 2);

        /* Only the very last step comes after the new save is in place. */
        rig_note("%s%d", failed_call, (int)number_in("one"));
    }

    assert_logged("cannot save \"one\"");
    assert_notes("write1 flush1 sync1 close1 rename1 sync1 "
                 "write1 flush1 sync1 close1 rename1 sync1 rename1 sync2");
    dn_app_destroy(app);
}

typedef struct two_saves {
    uint8_t *bytes[2];
    size_t size[2];
} two_saves;

/* The app has ended by the time it returns, so that the process can fork without threads. */
static two_saves make_two_saves(void) {
    two_saves saves;
    open_with_a_good_save();
    saves.bytes[0] = read_save(&saves.size[0]);

    DN_SPAWN_MANY(top()->world, 500, NULL, DN_DEFAULT(dn_transform));
    assert_true(save_as(2));
    saves.bytes[1] = read_save(&saves.size[1]);

    dn_app_destroy(app);
    test_write_bytes("first", saves.bytes[0], saves.size[0]);
    test_write_bytes("second", saves.bytes[1], saves.size[1]);
    return saves;
}

/* For another process. */
static two_saves read_two_saves(void) {
    two_saves saves;

    saves.bytes[0] = dn_file_read(test_path("first"), &saves.size[0]);
    saves.bytes[1] = dn_file_read(test_path("second"), &saves.size[1]);
    return saves;
}

static bool write_slot(const two_saves *saves, int which) {
    return dn_slot_write(test_path("user"), "one", saves->bytes[which], saves->size[which]);
}

static int which_save(const two_saves *saves, const char *name) {
    size_t size = 0;
    uint8_t *bytes = dn_file_read(test_path(name), &size);
    assert_non_null(bytes);

    int which = size == saves->size[1];
    assert_int_equal(size, saves->size[which]);
    assert_memory_equal(bytes, saves->bytes[which], size);

    dn_free(bytes);
    return which;
}

static bool was_killed(test_process child) {
    int status = test_wait(child);

    assert_true(status == TEST_KILLED || status == 0);
    return status == TEST_KILLED;
}

static int save_and_die_at(int step) {
    two_saves saves = read_two_saves();

    calls_left = step;
    kills = true;
    return !write_slot(&saves, 1);
}

/* Writes the second save over the first. Returns false if that has fewer steps. */
static bool kill_save_at(const two_saves *saves, int step) {
    assert_true(write_slot(saves, 0));
    return was_killed(test_start(save_and_die_at, step));
}

TEST(a_process_killed_at_each_step_of_a_save_leaves_a_whole_one) {
    two_saves saves = make_two_saves();

    for (int step = 1;; step++) {
        bool killed = kill_save_at(&saves, step);
        rig_note("%d", which_save(&saves, "user/one.save"));
        which_save(&saves, "user/one.previous.save");

        if (!killed) {
            break;
        }
    }

    assert_notes("0 0 0 0 0 0 0 0 0 0 0 0 0 1 1");
    assert_int_equal(count_save_files(), 2);
    dn_free(saves.bytes[0]);
    dn_free(saves.bytes[1]);
}

static int save_again_and_again(int times) {
    two_saves saves = read_two_saves();
    test_write("started", "");

    for (int i = 0; i < times && write_slot(&saves, i % 2); i++) {
    }

    return 1;
}

TEST(a_process_killed_at_any_moment_leaves_a_whole_save) {
    two_saves saves = make_two_saves();
    dn_random random = {1};

    for (int round = 0; round < 20; round++) {
        remove(test_path("started"));
        test_process child = test_start(save_again_and_again, 100000);

        while (!dn_file_exists(test_path("started"))) {
            dn_sleep(0.001);
        }

        dn_sleep(dn_random_int(&random, 1, 15) / 1000.0);
        test_kill(child);

        assert_true(was_killed(child));
        which_save(&saves, "user/one.save");
        which_save(&saves, "user/one.previous.save");
    }

    dn_free(saves.bytes[0]);
    dn_free(saves.bytes[1]);
}

/* Under Wine, each call on a file is a message to another process. */
static int rounds_of_saving(void) {
    return dn_is_windows() ? 40 : 200;
}

static int save_many_times(int which, bool deletes) {
    dn_slot_request deletion = {.use = DN_SLOT_DELETE, .folder = test_path("user"), .slot = "one"};
    two_saves saves = read_two_saves();

    for (int round = 0; round < rounds_of_saving(); round++) {
        if (!write_slot(&saves, which) || (deletes && !dn_slot_perform(&deletion))) {
            fprintf(stderr, "%s\n", dn_error());
            return 1;
        }
    }

    return 0;
}

static int keep_saving(int which) {
    return save_many_times(which, false);
}

static int keep_saving_and_deleting(int which) {
    return save_many_times(which, true);
}

TEST(processes_that_share_a_slot_all_succeed_and_only_whole_saves_are_read) {
    two_saves saves = make_two_saves();
    test_process first = test_start(keep_saving, 0);
    test_process second = test_start(keep_saving, 1);

    for (int round = 0; round < 10 * rounds_of_saving(); round++) {
        which_save(&saves, "user/one.save");
        which_save(&saves, "user/one.previous.save");
    }

    assert_false(was_killed(first));
    assert_false(was_killed(second));
    assert_int_equal(count_save_files(), 2);

    first = test_start(keep_saving_and_deleting, 0);
    second = test_start(keep_saving_and_deleting, 1);
    assert_false(was_killed(first));
    assert_false(was_killed(second));
    assert_int_equal(count_save_files(), 0);

    dn_free(saves.bytes[0]);
    dn_free(saves.bytes[1]);
}

TEST(deleting_a_slot_takes_what_a_killed_save_left) {
    two_saves saves = make_two_saves();
    dn_slot_request deletion = {.use = DN_SLOT_DELETE, .folder = test_path("user"), .slot = "one"};

    for (int step = 1; step <= 13; step++) {
        assert_true(kill_save_at(&saves, step));
        assert_true(dn_slot_perform(&deletion));
        assert_int_equal(count_save_files(), 0);
    }

    dn_free(saves.bytes[0]);
    dn_free(saves.bytes[1]);
}

TEST(a_save_cut_or_changed_at_any_byte_is_refused) {
    size_t size = 0;
    open_with_a_good_save();
    uint8_t *bytes = read_save(&size);
    assert_true(is_sound(bytes, size));

    for (size_t at = 0; at < size; at++) {
        assert_false(is_sound(bytes, at));
        assert_error("one: is cut short");

        bytes[at] ^= (uint8_t)(1 << at % 8);
        assert_false(is_sound(bytes, size));
        bytes[at] ^= (uint8_t)(1 << at % 8);
    }

    assert_false(is_sound(bytes, size + 1));
    assert_error("checksum");

    bytes[8] = 3;
    assert_false(is_sound(bytes, size));
    assert_error("version 3 is newer");
    bytes[8] = 0;
    assert_false(is_sound(bytes, size));
    assert_error("it has no version");
    assert_false(is_sound("{}", 2));
    assert_error("is not a saved game");

    dn_free(bytes);
    dn_app_destroy(app);
}

TEST(a_body_cut_short_is_refused_even_with_a_right_checksum) {
    size_t size = 0;
    open_with_a_good_save();
    uint8_t *bytes = read_save(&size);

    for (size_t cut = 1; cut <= size - DN_SAVE_HEAD_SIZE - DN_SAVE_TAIL_SIZE;
         cut += 1 + cut / 200) {
        uint8_t *file = dn_envelope_begin(DN_SAVE_FORMAT);

        dn_put_bytes(&file, bytes + DN_SAVE_HEAD_SIZE,
                     size - DN_SAVE_HEAD_SIZE - DN_SAVE_TAIL_SIZE - cut);
        dn_envelope_seal(&file);
        assert_false(is_sound(file, arrlenu(file)));
        assert_error("cannot be read");
        arrfree(file);
    }

    dn_free(bytes);
    dn_app_destroy(app);
}

TEST(a_damaged_save_points_to_the_previous_one_and_never_replaces_it) {
    open_with_a_good_save();
    assert_true(save_as(2));
    test_write("user/one.save", "");

    assert_false(dn_scene_load(top(), "one"));
    assert_logged("the save before it is \"one.previous\"");

    assert_true(save_as(3));
    assert_int_equal(number_in("one.previous"), 1);
    dn_app_destroy(app);
}

/* What a save says of a parent, its child and a free slot. */
typedef struct household {
    uint32_t generations[3], free[1], living[2], owners[2];
    dn_family families[2];
    dn_name names[2];
} household;

static void write_numbers(dn_writer *writer, const uint32_t *numbers, size_t count) {
    dn_put_count(&writer->out, count);

    for (size_t i = 0; i < count; i++) {
        dn_put_number(&writer->out, numbers[i], 4);
    }
}

static void write_pair(dn_writer *writer, const uint32_t owners[2], dn_value pair) {
    const dn_written_type *type = dn_write_type(writer, pair.type);
    dn_put_count(&writer->out, 2);

    for (size_t i = 0; i < 2; i++) {
        dn_put_number(&writer->out, owners[i], 4);
        dn_write_fields(writer, type, (const char *)pair.data + i * pair.type->size);
    }
}

static uint8_t *write_household(const household *all) {
    dn_writer writer = {0};

    dn_put_name(&writer.out, level.name);
    dn_put_count(&writer.out, 1);
    dn_write_fields(&writer, dn_write_type(&writer, DN_TYPE(dn_progress)), &(dn_progress){0});
    dn_put_count(&writer.out, 0); /* arguments */
    dn_put_count(&writer.out, 0); /* state */

    write_numbers(&writer, all->generations, 3);
    write_numbers(&writer, all->free, 1);
    write_numbers(&writer, all->living, 2);

    dn_put_count(&writer.out, 2);
    write_pair(&writer, all->owners, (dn_value){DN_TYPE(dn_family), all->families});
    write_pair(&writer, all->owners, (dn_value){DN_TYPE(dn_name), all->names});

    /* No singletons, present or absent, and no events, baselines, module state or systems. */
    for (int i = 0; i < 6; i++) {
        dn_put_count(&writer.out, 0);
    }

    uint8_t *scene = dn_writer_finish(&writer, 0);
    dn_section section = {DN_SECTION_SCENE, .name = level.name, .bytes = scene,
                          .size = arrlenu(scene)};
    uint8_t *file = dn_save_file_build(&(dn_save_header){0}, &section, 1);

    arrfree(scene);
    return file;
}

static const household sound = {
    .generations = {1, 1, 2},
    .free = {2},
    .living = {0, 1},
    .owners = {0, 1},
    .families = {{.first_child = {1, 1}, .last_child = {1, 1}}, {.parent = {0, 1}}},
    .names = {{"parent"}, {"child"}},
};

/* Returns what the error must say. */
static const char *spoil(household *all, int way) {
    dn_family *parent = &all->families[0];
    dn_family *child = &all->families[1];

    switch (way) {
    case 0:
        all->free[0] = all->living[0];
        return "listed twice";
    case 1:
        all->living[0] = 99;
        return "has no slot";
    case 2:
        all->generations[2] = 1 << 20;
        return "impossible generation";
    case 3:
        all->owners[0] = all->free[0];
        return "is not alive";
    case 4:
        child->next_sibling = parent->first_child;
        return "do not form trees";
    case 5:
        child->first_child = child->last_child = child->parent;
        parent->parent = parent->first_child;
        return "do not form trees";
    case 6:
        all->names[0] = all->names[1];
        return "is also another's";
    case 7:
        all->owners[1] = all->owners[0];
        return "has dn_family twice";
    default:
        return NULL;
    }
}

TEST(entities_that_no_registry_could_hold_are_refused) {
    const char *message = "";

    for (int way = 0; message; way++) {
        household all = sound;
        message = spoil(&all, way);
        uint8_t *file = write_household(&all);

        assert_int_equal(is_sound(file, arrlenu(file)), !message);
        assert_error(message ? message : "");
        arrfree(file);
    }
}

TEST(a_required_component_that_a_save_lacks_takes_its_defaults) {
    uint8_t *file = write_household(&sound);
    open_with_a_good_save();

    assert_true(dn_slot_write(test_path("user"), "one", file, arrlenu(file)));
    assert_true(dn_scene_load(top(), "one"));
    rig_frames(app, 1);

    dn_registry *world = top()->world;
    dn_entity parent = dn_find_entity(world, "parent");
    dn_entity child = dn_first_child(world, parent);

    assert_true(top()->from_save);
    assert_string_equal(dn_name_of(world, child), "child");
    assert_vec2(DN_GET(world, parent, dn_transform)->scale, 1, 1);
    assert_vec2(DN_GET(world, child, dn_transform)->scale, 1, 1);

    arrfree(file);
    dn_app_destroy(app);
}
