/* Prefabs and saves. What loads is also played for a few frames. */
#include "fuzz/fuzz.h"

#include "app/app_state.h"
#include "core/array.h"
#include "core/hash.h"
#include "core/utf8.h"
#include "dunlin/defer.h"
#include "save/draft.h"
#include "support/test.h"

#include <stdlib.h>

static void play(int frames) {
    for (int i = 0; i < frames; i++) {
        dn_app_step(fuzz_app(), 1.0 / 60);
    }
}

static void start_afresh(void) {
    dn_scene_reset(dn_app_scene(fuzz_app(), 0), "empty", NULL);
    play(1);
}

/* Whatever a scene has come to hold, its save must be one that loads. */
static void insist_on_a_sound_save(void) {
    dn_registry *world = dn_app_scene(fuzz_app(), 0)->world;
    const dn_catalog *catalog = &fuzz_app()->catalog;

    dn_registry_flush(world);
    const dn_baseline *baselines = dn_prefabs_of(world, __func__)->baselines;
    dn_save_desc desc = {.world = world, .baselines = baselines, .catalog = catalog};
    dn_draft *draft = dn_draft_create();
    bool copied = dn_draft_add_scene(draft, (dn_section){.kind = DN_SECTION_SCENE}, &desc);
    uint8_t *file = dn_draft_encode(draft);

    if (!copied || !dn_save_check("again.save", file, arrlenu(file), catalog)) {
        abort();
    }

    dn_draft_destroy(draft);
    arrfree(file);
}

FUZZ_TARGET(prefab) {
    if (!fuzz_load("prefab", "fuzzed.prefab.json", data, size)) {
        return;
    }

    dn_prefab_spawn(dn_app_scene(fuzz_app(), 0)->world, dn_asset("fuzzed.prefab.json"),
                    (dn_vec2){80, 60});
    play(2);
    insist_on_a_sound_save();
    start_afresh();
}

static void correct_header_checksum(uint8_t *file) {
    dn_cursor in = {file + DN_SAVE_HEAD_SIZE, file + arrlenu(file), NULL};
    dn_bytes header = dn_take_block(&in);

    dn_take_number(&in, sizeof(uint64_t));
    if (!in.fault) {
        dn_store_number(file + (in.at - file) - sizeof(uint64_t),
                        dn_hash_bytes(DN_HASH_START, header.data, header.size), sizeof(uint64_t));
    }
}

/* No mutation would keep a checksum right, so an input's are made anew. */
static void write_resealed(const uint8_t *data, size_t size) {
    int format =
        dn_envelope_take_head(&(dn_cursor){data, data + size, NULL}) == 1 ? 1 : DN_SAVE_FORMAT;
    uint8_t *file = dn_envelope_begin(format);

    dn_put_bytes(&file, data + DN_SAVE_HEAD_SIZE, size - DN_SAVE_HEAD_SIZE - DN_SAVE_TAIL_SIZE);
    if (format > 1) {
        correct_header_checksum(file);
    }

    dn_envelope_seal(&file);
    fuzz_write("fuzzed.save", file, arrlenu(file));
    arrfree(file);
}

FUZZ_TARGET(save) {
    dn_app *app = fuzz_app();
    dn_cursor body;

    dn_envelope_open(data, size, &body);
    if (size < DN_SAVE_HEAD_SIZE + DN_SAVE_TAIL_SIZE) {
        return;
    }

    write_resealed(data, size);
    dn_utf8_copy(app->user_folder, sizeof app->user_folder, test_folder());
    dn_save_list_destroy(dn_save_list_create(dn_app_scene(app, 0), DN_OPTIONS("fuzzed")));

    if (dn_scene_load(dn_app_scene(app, 0), "fuzzed")) {
        fuzz_note_loaded();
        play(3);
        insist_on_a_sound_save();
        start_afresh();
    }
}
