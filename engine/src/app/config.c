#include "app/config.h"

#include "core/path.h"
#include "dunlin/log.h"
#include "input/config.h"
#include "input/drive.h"
#include "render/renderer.h"

#include <stdio.h>

enum {
    CONFIG_VERSION = 1,
    HIGHEST_TICK_RATE = 1000
};

static const char *const filter_names[] = {"default", "nearest", "linear", NULL};

DN_TYPE_DEFINE(dn_window_config,
               DN_FIELDS(DN_FIELD(dn_window_config, title),
                         DN_FIELD(dn_window_config, width, .min = 1, .max = DN_TEXTURE_SIDE_LIMIT),
                         DN_FIELD(dn_window_config, height, .min = 1, .max = DN_TEXTURE_SIDE_LIMIT),
                         DN_FIELD(dn_window_config, scale, .min = 1, .max = 16),
                         DN_ENUM_FIELD(dn_window_config, scaling, dn_scaling_names),
                         DN_FIELD(dn_window_config, resizable), DN_FIELD(dn_window_config, vsync),
                         DN_FIELD(dn_window_config, max_fps, .max = 10000)));

DN_TYPE_DEFINE(dn_config,
               DN_FIELDS(DN_STRUCT_FIELD(dn_config, window, dn_window_config),
                         DN_FIELD(dn_config, tick_rate, .min = 1, .max = HIGHEST_TICK_RATE),
                         DN_ENUM_FIELD(dn_config, filter, filter_names),
                         DN_ASSET_FIELD(dn_config, theme, "theme"),
                         DN_FIELD(dn_config, phone_ui_scale, .min = 0.5, .max = 3)));

static bool take_from_desc(dn_config *config, const dn_app_desc *desc) {
    *config = (dn_config){
        .window = {.width = desc->width ? desc->width : 1280,
                   .height = desc->height ? desc->height : 720,
                   .scale = 1,
                   .scaling = desc->scaling,
                   .resizable = true,
                   .vsync = true},
        .tick_rate = desc->tick_rate ? desc->tick_rate : 60,
        .filter = desc->filter,
        .theme = dn_asset(desc->theme),
        .phone_ui_scale = 1,
    };

    snprintf(config->window.title, sizeof config->window.title, "%s", desc->name);

    return (config->tick_rate > 0 && config->tick_rate <= HIGHEST_TICK_RATE) ||
           dn_fail("the tick rate %d is outside the range 1 to %d", config->tick_rate,
                   HIGHEST_TICK_RATE);
}

static bool read_file(dn_config *config, const char *path, dn_controls *controls) {
    static const char *const own_keys[] = {"version", "input", NULL};

    dn_json root;
    if (!dn_json_load(path, &root)) {
        return false;
    }

    root.can_go_on = true;

    dn_json input = dn_json_member(&root, "input");
    bool read = dn_json_version(&root, CONFIG_VERSION, NULL) &&
                dn_json_read(&root, DN_TYPE(dn_config), config, own_keys) &&
                dn_json_go_on(&root, dn_controls_read_config(controls, &input));

    dn_json_free(&root);
    return read;
}

bool dn_config_load(dn_config *config, const dn_app_desc *desc, const char *asset_folder,
                    dn_controls *controls) {
    char path[DN_PATH_SIZE];

    if (!take_from_desc(config, desc)) {
        return false;
    }

    return !desc->config ||
           (dn_path_join(asset_folder, desc->config, path) && read_file(config, path, controls));
}

bool dn_config_check(const char *asset_folder, const char *name, dn_id *theme) {
    dn_controls *controls = dn_controls_create();
    dn_config config;
    bool is_read = dn_config_load(&config, &(dn_app_desc){.name = name, .config = name},
                                  asset_folder, controls);

    *theme = is_read ? config.theme : *theme;
    dn_controls_destroy(controls);
    return is_read;
}
