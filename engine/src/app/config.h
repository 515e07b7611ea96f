/* The game's config: the app desc's values, overridden by its JSON file. */
#ifndef DUNLIN_APP_CONFIG_H
#define DUNLIN_APP_CONFIG_H

#include "dunlin/app.h"

typedef struct dn_window_config {
    char title[128];
    int width, height; /* logical */
    int scale;         /* of the window at first, in logical sizes */
    dn_scaling scaling;
    bool resizable;
    bool vsync;
    int max_fps; /* zero follows the display, if vsync is on */
} dn_window_config;

typedef struct dn_config {
    dn_window_config window;
    int tick_rate;
    dn_filter filter;
    dn_id theme;
    float phone_ui_scale;
} dn_config;

/* Fills in the config, and defines the file's actions in `controls`. */
bool dn_config_load(dn_config *config, const dn_app_desc *desc, const char *asset_folder,
                    dn_controls *controls);

/* Reads a file only for its faults and, if it has none, its theme. */
bool dn_config_check(const char *asset_folder, const char *name, dn_id *theme);

#endif
