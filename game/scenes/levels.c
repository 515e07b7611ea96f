/* A card for each level, with the best that the player has done there, and a way back into any
 * battle that is unfinished. */
#include "scenes/scenes.h"

#include "battle/level.h"
#include "campaign.h"
#include "common.h"
#include "preferences.h"

#include <stdio.h>

static const float card_padding = 12; /* as the theme has it */

/* The cards give way when the player has made menus larger. */
static float card_width(const dn_scene *scene) {
    float room = scene->screen.x / dn_app_settings(scene->app)->ui_scale;
    return dn_clamp(room / LEVEL_COUNT - 40, 120, 360);
}

static void add_card(dn_scene *scene, dn_node row, int number, const Level *level) {
    dn_ui *ui = scene->ui;
    const Preferences *preferences = dn_app_game_settings(scene->app);
    float width = card_width(scene);
    bool is_narrow = width < (dn_scene_kept_key(scene, 0) ? 280 : 220); /* buttons go below it */
    char id[32];
    char command[32];

    snprintf(id, sizeof id, "levels.%d", number);
    snprintf(command, sizeof command, "reset game level=%d", number);
    dn_node card = dn_ui_button(ui, &(dn_node_desc){.parent = row,
                                                    .id = id,
                                                    .command = command,
                                                    .style = "level_card",
                                                    .focused = number == 1,
                                                    .layout.width = DN_FIXED(width)});

    dn_ui_image(ui, &(dn_node_desc){.parent = card,
                                    .image = level->picture,
                                    .layout.width = DN_FIXED(width - 2 * card_padding)});
    dn_ui_label(ui, &(dn_node_desc){.parent = card,
                                    .phrase = DN_PHRASE(DN_STRING_TEXT(scene->world, level->title)),
                                    .text_size = DN_SOME(is_narrow ? dn_fmin(width / 8, 18) : 26),
                                    .wrap = true,
                                    .layout.height = is_narrow ? DN_GROW(1) : (dn_size){0}});
    dn_ui_label(ui, &(dn_node_desc){.parent = card,
                                    .phrase = DN_PHRASE(DN_STRING_TEXT(scene->world, level->about)),
                                    .style = "small",
                                    .wrap = true,
                                    .hidden = is_narrow,
                                    .layout.height = DN_GROW(1)});
    add_stars(scene, dn_ui_row(ui, &(dn_node_desc){.parent = card}), preferences->stars[number - 1],
              dn_fmin(width / 6, 32));
}

/* It goes under the level's card. A level without one keeps its place in the row. */
static void add_resume_button(dn_scene *scene, dn_node row, int number) {
    int wave = ((const Campaign *)scene->app_state)->waves[number - 1];
    dn_node_desc desc = {.parent = row, .layout.width = DN_FIXED(card_width(scene))};
    char id[32];
    char command[48];

    if (!dn_scene_is_kept(scene, battle_key(number).text)) {
        dn_ui_row(scene->ui, &desc);
        return;
    }

    snprintf(id, sizeof id, "levels.resume%d", number);
    snprintf(command, sizeof command, "reset game @%s", battle_key(number).text);
    desc.id = id;
    desc.command = command;
    desc.style = "primary";

    dn_ui_set_phrase(scene->ui, dn_ui_button(scene->ui, &desc),
                     DN_PHRASE("Resume wave {wave}", DN_NUMBER("wave", wave > 0 ? wave : 1)));
    dn_ui_set_visible(scene->ui, row, true);
}

static bool enter(dn_scene *scene) {
    if (!load_ui(scene, "ui/levels.ui.json")) {
        return false;
    }

    for (int number = 1; number <= LEVEL_COUNT; number++) {
        const Level *level = DN_PREFAB_GET(scene->world, level_prefab(number), Level);

        if (level) {
            add_card(scene, dn_ui_find(scene->ui, "levels.cards"), number, level);
            add_resume_button(scene, dn_ui_find(scene->ui, "levels.unfinished"), number);
        }
    }

    return true;
}

const dn_scene_desc levels_scene = {
    .name = "levels",
    .enter = enter,
    .draws_below = true,
    .unsaved = true,
    .background = {28, 21, 48, 130},
    .transition = DN_TRANSITION_CROSS_FADE,
    .transition_seconds = 0.2f,
};
