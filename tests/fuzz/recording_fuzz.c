/* Recordings. Each is read line by line, and one that loads is also played. */
#include "fuzz/fuzz.h"

#include "core/array.h"
#include "replay/recording.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_TICKS = 32
};

typedef struct Walk {
    dn_vec2 place, aim;
    bool has_save;
    float loaded;
} Walk;

DN_TYPE_DEFINE(Walk, DN_FIELDS(DN_FIELD(Walk, place), DN_FIELD(Walk, aim), DN_FIELD(Walk, has_save),
                               DN_FIELD(Walk, loaded)));

static bool enter(dn_scene *scene) {
    return DN_BIND(scene->controls, "move", "WASD");
}

static void step(dn_scene *scene) {
    Walk *walk = scene->state;

    walk->place = dn_vec2_add(walk->place, dn_input_vector(scene->input, "move"));
    walk->aim = dn_input_pointer_world(scene->input);
    walk->aim = dn_vec2_add(walk->aim, dn_input_finger(scene->input, 0).world);
    walk->has_save = dn_save_exists(scene, "slot");
    walk->loaded = dn_assets_progress(scene->assets);
}

static void play(const char *path) {
    static const dn_scene_desc walk = {.name = "walk",
                                       .enter = enter,
                                       .step = step,
                                       .state = DN_TYPE(Walk),
                                       .args = DN_TYPE(Walk)};
    static const dn_app_desc game = {
        .name = "fuzz", .scenes = {&walk}, .width = 16, .height = 16, .settings = DN_TYPE(Walk)};

    const char *flags[] = {"fuzz",     "--headless",  "--threads=1", "--keep-going",
                           "--assets", test_folder(), "--replay",    path};
    dn_app *app = dn_app_create(&game, DN_COUNT_OF(flags), (char **)flags);

    for (int i = 0; app && i < MOST_TICKS && dn_app_step(app, 1.0 / 60); i++) {
    }

    dn_app_destroy(app);
}

/* Whatever can be read can be written, and reads back as the same line. */
static void check_round_trip(const dn_record *record) {
    char *first = NULL;
    char *second = NULL;
    char *scratch = NULL;
    dn_record again;

    dn_record_print(record, &first);
    if (!dn_record_parse(first, arrlenu(first) - 1, &again, &scratch)) {
        abort();
    }

    dn_record_print(&again, &second);
    if (arrlenu(first) != arrlenu(second) || memcmp(first, second, arrlenu(first)) != 0) {
        abort();
    }

    arrfree(first);
    arrfree(second);
    arrfree(scratch);
}

FUZZ_TARGET(recording) {
    const char *path = fuzz_write("run.rec", data, size);
    dn_recording recording;

    if (dn_recording_load(&recording, path)) {
        dn_record_reader reader = dn_recording_reader(&recording);

        for (dn_record record; (record = dn_record_next(&reader)).kind != DN_RECORD_NONE;) {
            check_round_trip(&record);
        }

        arrfree(reader.scratch);
        fuzz_note_loaded();
        play(path);
    }

    dn_recording_free(&recording);
}
