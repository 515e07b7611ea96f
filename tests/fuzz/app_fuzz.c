/* The files that an app reads as it starts: its config, manifest, settings and data tables. */
#include "fuzz/fuzz.h"

#include "app/config.h"
#include "app/settings.h"
#include "input/config.h"
#include "input/drive.h"
#include "resource/data_tables.h"
#include "resource/owners.h"
#include "support/test.h"
#include "ui/host.h"

#include <stdio.h>
#include <string.h>

/* A field of every kind. */
typedef struct Sample {
    bool flag;
    int8_t small;
    uint64_t large;
    float share;
    double weights[2];
    char name[8];
    dn_vec2 place;
    dn_rect area;
    dn_color color;
    dn_id word, image;
    dn_blend blend;
} Sample;

DN_TYPE_DEFINE(Sample,
               DN_FIELDS(DN_FIELD(Sample, flag), DN_FIELD(Sample, small), DN_FIELD(Sample, large),
                         DN_FIELD(Sample, share, .max = 1), DN_ARRAY_FIELD(Sample, weights),
                         DN_FIELD(Sample, name), DN_FIELD(Sample, place), DN_FIELD(Sample, area),
                         DN_FIELD(Sample, color), DN_ID_FIELD(Sample, word),
                         DN_ASSET_FIELD(Sample, image, "texture"),
                         DN_ENUM_FIELD(Sample, blend, dn_blend_names)));

FUZZ_TARGET(config) {
    dn_controls *controls = dn_controls_create();
    dn_app_desc desc = {.name = "fuzz", .config = "config.json"};
    dn_config config;

    fuzz_write(desc.config, data, size);
    if (dn_config_load(&config, &desc, test_folder(), controls)) {
        fuzz_note_loaded();
    }

    dn_controls_destroy(controls);
}

static void *create_nothing(const dn_load *load) {
    return load->user;
}

/* A manifest stays in its cache, so each input has a new one. */
FUZZ_TARGET(manifest) {
    dn_resources *resources = dn_resources_create(&(dn_resources_desc){.root = test_folder()});

    dn_resources_add_module(resources, &dn_ui_module, NULL);
    dn_resources_add_loader(resources,
                            &(dn_loader_desc){"sample", ".png", DN_TYPE(Sample),
                                              .create = create_nothing, .user = resources});

    fuzz_write("manifest.json", data, size);
    if (dn_resources_load_manifest(resources, "manifest.json")) {
        fuzz_note_loaded();
    }

    dn_assets *assets = dn_assets_create(resources);
    dn_assets_require(assets, "sample", dn_asset("a"));
    dn_assets_destroy(assets);
    dn_resources_destroy(resources);
}

FUZZ_TARGET(settings) {
    dn_controls *controls = dn_controls_create();
    dn_settings_store *store = dn_settings_create(DN_TYPE(Sample), controls);
    char aside[2048];

    DN_BIND(controls, "move", "WASD", "pad:leftxy");
    DN_BIND(controls, "jump", "Space", "pad:a");
    snprintf(aside, sizeof aside, "%s.broken", fuzz_write("settings.json", data, size));

    dn_settings_open(store, test_folder());
    if (remove(aside) != 0) {
        fuzz_note_loaded();
    }

    /* So that the file is merged with changes, too. */
    dn_settings_of_engine(store)->fullscreen ^= true;
    memset(dn_settings_of_game(store), 1, sizeof(Sample));
    dn_controls_reset(controls, 1);
    dn_controls_rebind(controls, (dn_binding_slot){.control = "jump"}, "W", DN_CONFLICT_SWAP, NULL);

    dn_settings_destroy(store);
    dn_controls_destroy(controls);
}

typedef struct Row {
    dn_string name;
    DN_LIST(dn_string) tags;
    DN_LIST(struct Row) parts;
    Sample sample;
} Row;
DN_TYPE_DEFINE(Row, DN_FIELDS(DN_FIELD(Row, name), DN_LIST_FIELD(Row, tags),
                              DN_STRUCT_LIST_FIELD(Row, parts, Row),
                              DN_STRUCT_FIELD(Row, sample, Sample)));

typedef struct Rows {
    DN_LIST(Row) rows;
} Rows;
DN_TYPE_DEFINE(Rows, DN_FIELDS(DN_STRUCT_LIST_FIELD(Rows, rows, Row)));

FUZZ_TARGET(table) {
    dn_resources *resources = dn_resources_create(&(dn_resources_desc){.root = test_folder()});
    dn_assets *assets = dn_assets_create(resources);

    dn_resources_add_table(resources,
                           &(dn_data_table_desc){DN_TYPE(Rows), .ignores_unknown_keys = true});
    fuzz_write("table.json", data, size);
    if (dn_assets_require(assets, "Rows", dn_asset("table.json"))) {
        fuzz_note_loaded();
    }

    dn_pool_collect(dn_resources_table_pool(resources));
    dn_assets_destroy(assets);
    dn_resources_destroy(resources);
}
