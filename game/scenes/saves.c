/* The engine's menus for saving and loading, and what they say of each save. */
#include "scenes/scenes.h"

#include "battle/battle.h"

#include <stdio.h>
#include <string.h>

DN_TYPE_DEFINE(SaveSummary, DN_FIELDS(DN_FIELD(SaveSummary, shore), DN_FIELD(SaveSummary, wave),
                                      DN_FIELD(SaveSummary, gold)));

void summarize_save(const dn_summary_call *call) {
    SaveSummary *summary = call->summary;

    if (strcmp(call->scene->name, game_scene.name) == 0) {
        const Battle *battle = call->scene->state;

        snprintf(summary->shore, sizeof summary->shore, "%s",
                 DN_STRING_TEXT(call->scene->world, level_of(call->scene)->title));
        summary->wave = battle->wave > 0 ? battle->wave : 1; /* as the HUD has it */
        summary->gold = battle->gold;
    }
}

static void write_caption(dn_save_caption *caption) {
    const dn_scene *scene = caption->user;
    const SaveSummary *summary = caption->info ? caption->info->summary : NULL;

    if (strcmp(caption->slot, "battle") == 0) {
        snprintf(caption->name, sizeof caption->name, "%s",
                 dn_translate(scene->translator, DN_PHRASE("Battle")));
    }

    if (summary && summary->shore[0]) {
        const dn_phrase *line = DN_PHRASE(
            "{shore}  ·  Wave {wave}  ·  Gold {gold}", DN_TRANSLATED("shore", summary->shore),
            DN_NUMBER("wave", summary->wave), DN_NUMBER("gold", summary->gold));

        snprintf(caption->summary, sizeof caption->summary, "%s",
                 dn_translate(scene->translator, line));
    }
}

static bool enter_save(dn_scene *scene) {
    return dn_save_menu(
        scene, &(dn_save_menu_desc){.saves = true, .caption = write_caption, .user = scene});
}

static bool enter_load(dn_scene *scene) {
    return dn_save_menu(scene, &(dn_save_menu_desc){.caption = write_caption, .user = scene});
}

const dn_scene_desc save_scene = {
    .name = "save",
    .enter = enter_save,
    .draws_below = true,
    .unsaved = true,
    .background = {28, 21, 48, 130},
    .transition = DN_TRANSITION_CROSS_FADE,
    .transition_seconds = 0.12f,
};

const dn_scene_desc load_scene = {
    .name = "load",
    .enter = enter_load,
    .draws_below = true,
    .unsaved = true,
    .background = {28, 21, 48, 130},
    .transition = DN_TRANSITION_CROSS_FADE,
    .transition_seconds = 0.12f,
};
