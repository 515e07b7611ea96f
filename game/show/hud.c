/* Fills in ui/hud.ui.json. */
#include "show/show.h"

#include "battle/battle.h"
#include "battle/damage.h"
#include "battle/enemies.h"
#include "battle/nests.h"
#include "battle/waves.h"

#include <math.h>
#include <stdio.h>

/* Gives a node its text, or its tooltip. */
typedef void phrase_setter(dn_ui *ui, dn_node node, const dn_phrase *phrase);

static dn_node group_part(dn_ui *ui, int group, const char *part) {
    char id[32];

    snprintf(id, sizeof id, "hud.group%d%s", group + 1, part);
    return dn_ui_find(ui, id);
}

/* A face and a count. There are as many as the largest wave so far has needed. */
static void add_group_card(dn_ui *ui, int group) {
    char ids[3][32];

    snprintf(ids[0], sizeof ids[0], "hud.group%d", group + 1);
    snprintf(ids[1], sizeof ids[1], "hud.group%d.face", group + 1);
    snprintf(ids[2], sizeof ids[2], "hud.group%d.count", group + 1);

    dn_node card = dn_ui_row(ui, &(dn_node_desc){.parent = dn_ui_find(ui, "hud.groups"),
                                                 .id = ids[0],
                                                 .layout.gap = DN_SOME(0)});
    dn_ui_image(ui, &(dn_node_desc){.parent = card,
                                    .id = ids[1],
                                    .layout = {.width = DN_FIXED(44), .height = DN_FIXED(44)}});
    dn_ui_label(ui, &(dn_node_desc){.parent = card, .id = ids[2]});
}

static bool has_group_card(dn_ui *ui, int group) {
    return dn_ui_alive(ui, group_part(ui, group, ""));
}

/* The enemy's name and figures, which are the wave's, and what is to be known of it. */
static bool describe_group(dn_scene *scene, const Wave *wave, const Group *group, dn_node node,
                           phrase_setter *set) {
    dn_registry *world = scene->world;
    const Enemy *enemy = enemy_of(world, group);
    const Health *health = enemy ? DN_PREFAB_GET(world, group->enemy, Health) : NULL;

    if (health) {
        set(scene->ui, node,
            DN_PHRASE("{enemy}: health {health}, armour {armour}. {about}",
                      DN_TRANSLATED("enemy", DN_STRING_TEXT(world, enemy->name)),
                      DN_NUMBER("health", health->points * wave->toughness),
                      DN_NUMBER("armour", health->armour),
                      DN_TRANSLATED("about", DN_STRING_TEXT(world, enemy->about))));
    }

    return health != NULL;
}

static void show_group(dn_scene *scene, const Wave *wave, int index) {
    dn_ui *ui = scene->ui;
    const Group *group = DN_LIST_GET(scene->world, wave->groups, index);

    if (!has_group_card(ui, index)) {
        add_group_card(ui, index);
    }

    dn_node card = group_part(ui, index, "");
    bool comes = group && describe_group(scene, wave, group, card, dn_ui_set_tooltip_phrase);

    dn_ui_set_visible(ui, card, comes);
    if (!comes) {
        return;
    }

    const Enemy *enemy = enemy_of(scene->world, group);
    show_still(scene, group_part(ui, index, ".face"), PORTRAITS, dn_id_name(enemy->portrait));
    dn_ui_format(ui, group_part(ui, index, ".count"), "%d", group->count);
}

/* The first binding of an action, as the player has set it: on their pad, if they have one. */
static dn_binding_text key_for(const dn_scene *scene, const char *action) {
    dn_device device = dn_input_has_pad(scene->input) ? DN_DEVICE_PAD : DN_DEVICE_KEYBOARD;
    return dn_controls_binding(scene->controls,
                               (dn_binding_slot){.control = action, .device = device});
}

/* It lasts as long as `binding`. */
static dn_phrase_value key_value(const dn_binding_text *binding) {
    return (dn_phrase_value)DN_TRANSLATED_IN("key", "a key or button", binding->label);
}

static void show_next_wave(dn_scene *scene) {
    dn_ui *ui = scene->ui;
    const Battle *battle = scene->state;
    const Wave *wave = waiting_wave(scene);

    dn_ui_set_visible(ui, dn_ui_find(ui, "hud.coming"), wave != NULL);
    if (!wave) {
        return;
    }

    for (int i = 0; i < DN_LIST_COUNT(scene->world, wave->groups) || has_group_card(ui, i); i++) {
        show_group(scene, wave, i);
    }

    dn_node call = dn_ui_find(ui, "hud.next");

    /* Translators: the time until the wave begins. */
    dn_ui_set_phrase(ui, dn_ui_find(ui, "hud.countdown"),
                     DN_PHRASE("Wave {wave} in {seconds}", DN_NUMBER("wave", battle->wave + 1),
                               DN_NUMBER("seconds", ceilf(battle->until_wave))));

    dn_binding_text key = key_for(scene, "next_wave");
    if (early_bonus(scene) > 0) {
        /* Translators: begins the next wave early, for this much gold. */
        dn_ui_set_phrase(ui, call,
                         DN_PHRASE("Call for +{gold} ({key})",
                                   DN_NUMBER("gold", early_bonus(scene)), key_value(&key)));
    } else {
        dn_ui_set_phrase(ui, call, DN_PHRASE("Call now ({key})", key_value(&key)));
    }
}

static bool has_come_before(const dn_scene *scene, dn_id enemy) {
    const Wave *waves = DN_LIST_ITEMS(scene->world, level_of(scene)->waves);

    for (int wave = 0; wave < ((const Battle *)scene->state)->wave; wave++) {
        for (int i = 0; i < DN_LIST_COUNT(scene->world, waves[wave].groups); i++) {
            if (DN_LIST_GET(scene->world, waves[wave].groups, i)->enemy == enemy) {
                return true;
            }
        }
    }

    return false;
}

/* Describes an enemy of the waiting wave that this level has not sent yet, if there is one. */
static bool describe_newcomer(dn_scene *scene, dn_node label) {
    const Wave *wave = waiting_wave(scene);

    for (int i = 0; wave && i < DN_LIST_COUNT(scene->world, wave->groups); i++) {
        const Group *group = DN_LIST_GET(scene->world, wave->groups, i);

        if (!has_come_before(scene, group->enemy) &&
            describe_group(scene, wave, group, label, dn_ui_set_phrase)) {
            return true;
        }
    }

    return false;
}

static void show_hint(dn_scene *scene) {
    dn_ui *ui = scene->ui;
    dn_node hint = dn_ui_find(ui, "hud.hint");
    bool has_begun = ((const Battle *)scene->state)->wave > 0;
    bool teaches = !has_begun && DN_COUNT(scene->world, DN_WITH(Tower)) == 0;
    bool introduces = !teaches && describe_newcomer(scene, hint);

    dn_ui_set_visible(ui, hint, teaches || introduces);

    if (teaches) {
        dn_binding_text key = key_for(scene, "open_plot");
        dn_ui_set_phrase(ui, hint,
                         DN_PHRASE("To build, click or tap a ring, or steer to it and press {key}.",
                                   key_value(&key)));
    }
}

bool add_hud(dn_scene *scene) {
    return load_ui(scene, "ui/hud.ui.json");
}

void update_hud(dn_scene *scene) {
    dn_ui *ui = scene->ui;
    const Battle *battle = scene->state;
    dn_binding_text speed_key = key_for(scene, "speed");

    dn_ui_format(ui, dn_ui_find(ui, "hud.eggs"), "%d", count_eggs(scene->world));
    dn_ui_format(ui, dn_ui_find(ui, "hud.gold"), "%d", battle->gold);
    dn_ui_format(ui, dn_ui_find(ui, "hud.wave"), "%d", battle->wave > 0 ? battle->wave : 1);

    /* Translators: it follows the number of the wave, as in "3 of 10". */
    dn_ui_set_phrase(ui, dn_ui_find(ui, "hud.waves"),
                     DN_PHRASE("of {waves}", DN_NUMBER("waves", count_waves(scene))));

    dn_ui_format(ui, dn_ui_find(ui, "hud.speed"), "%.0fx", (double)scene->time_scale);
    dn_ui_set_phrase(ui, dn_ui_find(ui, "hud.speed_key"),
                     DN_PHRASE("Speed ({key})", key_value(&speed_key)));
    dn_ui_set_style(ui, dn_ui_find(ui, "hud.speed"), scene->time_scale > 1 ? "primary" : "button");

    show_hint(scene);
    show_next_wave(scene);
}
