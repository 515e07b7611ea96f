/* The menu that opens at a plot: towers to build, or what can be done with the one there. While it
 * shows it has the focus, so keys and pads steer it instead of the cursor. */
#include "show/show.h"

#include "battle/battle.h"
#include "battle/weapons.h"
#include "player/player.h"

#include <stdio.h>

enum {
    ID_SIZE = 48
};

static const float plot_radius = 48; /* in the world; the rest are in the UI's units */
static const float screen_margin = 8;
static const float bar_height = 64;
static const float tooltip_height = 116;

/* A card is a button "menu.NAME", with a picture and a line of text in it. */
static dn_node card_part(dn_ui *ui, const char *name, const char *part) {
    char id[ID_SIZE];

    snprintf(id, sizeof id, "menu.%s%s", name, part);
    return dn_ui_find(ui, id);
}

static void add_card(dn_ui *ui, dn_node row, const char *name, const char *verb) {
    char id[ID_SIZE];
    char command[ID_SIZE];
    dn_layout square = {.width = DN_FIXED(52), .height = DN_FIXED(52)};

    snprintf(id, sizeof id, "menu.%s", name);
    snprintf(command, sizeof command, "%s%s", verb, name);
    dn_node card = dn_ui_button(ui, &(dn_node_desc){.parent = row,
                                                    .id = id,
                                                    .command = command,
                                                    .style = "card",
                                                    .layout.align = DN_ALIGN_CENTER});

    snprintf(id, sizeof id, "menu.%s.picture", name);
    dn_ui_image(ui, &(dn_node_desc){.parent = card, .id = id, .layout = square});

    snprintf(id, sizeof id, "menu.%s.text", name);
    dn_ui_label(ui, &(dn_node_desc){.parent = card, .id = id, .style = "price"});
}

void add_plot_menu(dn_scene *scene) {
    dn_ui *ui = scene->ui;
    dn_node menu =
        dn_ui_panel(ui, &(dn_node_desc){.id = "menu", .style = "plot_menu", .hidden = true});

    dn_ui_label(ui, &(dn_node_desc){.parent = menu,
                                    .id = "menu.title",
                                    .style = "small",
                                    .text_align = DN_ALIGN_CENTER});

    dn_node empty = dn_ui_row(
        ui, &(dn_node_desc){.parent = menu, .id = "menu.empty", .layout.gap = DN_SOME(6)});
    for (int kind = 0; kind < TOWER_KIND_COUNT; kind++) {
        add_card(ui, empty, tower_kinds[kind], "build ");
    }

    dn_node built = dn_ui_row(
        ui, &(dn_node_desc){.parent = menu, .id = "menu.built", .layout.gap = DN_SOME(6)});
    add_card(ui, built, "upgrade", "");
    add_card(ui, built, "aim", "");
    add_card(ui, built, "sell", "");

    /* Were it to shrink with its text, a second click on it could land on Sell. */
    dn_ui_set_layout(ui, card_part(ui, "aim", ""),
                     &(dn_layout){.width = DN_FIXED(132), .align = DN_ALIGN_CENTER});
}

/* In the node's tooltip. */
static void describe(dn_scene *scene, dn_node node, const Tower *tower, const Weapon *weapon) {
    dn_registry *world = scene->world;
    const DamageRule *rule = DN_PREFAB_GET(world, weapon->attack.type, DamageRule);
    float damage = rule ? damage_through(rule, weapon->attack.damage, 0) : 0;

    dn_ui_set_tooltip_phrase(
        scene->ui, node,
        DN_PHRASE("{tower}\n{damage} {type} damage every {seconds} s, range {range}\n{about}",
                  DN_TRANSLATED("tower", DN_STRING_TEXT(world, tower->name)),
                  DN_NUMBER("damage", damage),
                  DN_TRANSLATED("type", rule ? DN_STRING_TEXT(world, rule->name) : ""),
                  DN_DECIMAL("seconds", weapon->reload, 1), DN_NUMBER("range", weapon->range),
                  DN_TRANSLATED("about", DN_STRING_TEXT(world, tower->about))));
}

/* A card that costs too much is dimmed but not disabled, so that it still shows its range. */
static void show_offer(dn_scene *scene, const char *card, const char *offer, dn_id prefab) {
    dn_ui *ui = scene->ui;
    const Tower *tower = prefab ? DN_PREFAB_GET(scene->world, prefab, Tower) : NULL;
    const Weapon *weapon = prefab ? DN_PREFAB_GET(scene->world, prefab, Weapon) : NULL;
    bool affordable = tower && tower->price <= ((const Battle *)scene->state)->gold;

    if (tower && weapon) {
        describe(scene, card_part(ui, card, ""), tower, weapon);
        show_still(scene, card_part(ui, card, ".picture"), PORTRAITS, dn_id_name(tower->portrait));
        dn_ui_set_phrase(ui, card_part(ui, card, ".text"),
                         DN_PHRASE(offer, DN_NUMBER("price", tower->price)));
    } else {
        show_still(scene, card_part(ui, card, ".picture"), ICONS, "star");
        dn_ui_set_phrase(ui, card_part(ui, card, ".text"), DN_PHRASE("Complete"));
        dn_ui_set_tooltip_phrase(ui, card_part(ui, card, ""),
                                 DN_PHRASE("This tower is fully upgraded"));
    }

    dn_ui_set_style(ui, card_part(ui, card, ".text"), affordable || !tower ? "price" : "too_dear");
    dn_ui_look(ui, card_part(ui, card, ".picture"))->opacity = affordable ? 1 : 0.45f;
}

static void show_empty_plot(dn_scene *scene) {
    dn_ui_set_phrase(scene->ui, dn_ui_find(scene->ui, "menu.title"), DN_PHRASE("Build a tower"));

    for (int kind = 0; kind < TOWER_KIND_COUNT; kind++) {
        show_offer(scene, tower_kinds[kind], "{price}", tower_prefab(kind));
    }
}

static void show_tower(dn_scene *scene, dn_entity plot, dn_entity entity) {
    dn_ui *ui = scene->ui;
    const Tower *tower = DN_GET(scene->world, entity, Tower);
    dn_node title = dn_ui_find(ui, "menu.title");

    dn_ui_set_phrase(ui, title, DN_PHRASE(DN_STRING_TEXT(scene->world, tower->name)));
    describe(scene, title, tower, DN_GET(scene->world, entity, Weapon));
    show_offer(scene, "upgrade", DN_WORDS("Upgrade {price}"), tower->upgrade);

    bool first = tower->aim == AIM_FIRST;
    show_still(scene, card_part(ui, "aim", ".picture"), ICONS, "range");
    dn_ui_set_phrase(ui, card_part(ui, "aim", ".text"),
                     DN_PHRASE(first ? "Aim: first" : "Aim: strongest"));
    dn_ui_set_tooltip_phrase(
        ui, card_part(ui, "aim", ""),
        DN_PHRASE(first ? "Aims at the enemy nearest to the nests. Press to change."
                        : "Aims at the enemy with the most health. Press to change."));

    show_still(scene, card_part(ui, "sell", ".picture"), ICONS, "sell");
    dn_ui_set_phrase(ui, card_part(ui, "sell", ".text"),
                     DN_PHRASE("Sell +{gold}", DN_NUMBER("gold", refund_for(scene, plot))));
    dn_ui_set_tooltip_phrase(ui, card_part(ui, "sell", ""), DN_PHRASE("Sell this tower"));
}

/* Under the plot. Low on the screen it goes beside it, since a tooltip with no room below its card
 * would rise over the plot. */
static void place(dn_scene *scene, dn_node menu, dn_vec2 plot) {
    float to_units = 1 / dn_app_settings(scene->app)->ui_scale;
    dn_rect box = dn_ui_rect(scene->ui, menu);
    dn_vec2 size = {box.w * to_units, box.h * to_units};
    dn_vec2 screen = dn_vec2_scale(scene->screen, to_units);
    dn_vec2 at = dn_vec2_scale(dn_camera_to_screen(scene->camera, plot), to_units);
    float gap = plot_radius * scene->camera->zoom * to_units;
    dn_vec2 corner = {at.x - size.x / 2, at.y + gap};

    if (corner.y + size.y + tooltip_height > screen.y) {
        corner.x = at.x < screen.x / 2 ? at.x + gap : at.x - gap - size.x;
        corner.y = at.y - size.y / 2;
    }

    corner.x = dn_round(dn_clamp(corner.x, screen_margin, screen.x - size.x - screen_margin));
    corner.y = dn_round(dn_clamp(corner.y, bar_height, screen.y - size.y - bar_height));
    dn_ui_set_layout(
        scene->ui, menu,
        &(dn_layout){.anchor = DN_ANCHOR_TOP_LEFT, .margin = corner, .keeps_side = true});
}

void update_plot_menu(dn_scene *scene) {
    dn_ui *ui = scene->ui;
    const Cursor *cursor = DN_SINGLETON(scene->world, Cursor);
    dn_node menu = dn_ui_find(ui, "menu");
    bool open = cursor->open && DN_HAS(scene->world, cursor->plot, Plot);

    dn_ui_set_visible(ui, menu, open);
    dn_ui_set_back(ui, open ? "close_menu" : NULL);

    if (!open) {
        dn_ui_focus(ui, DN_NO_NODE);
        return;
    }

    dn_entity tower = tower_on(scene->world, cursor->plot);
    dn_ui_set_visible(ui, dn_ui_find(ui, "menu.empty"), dn_entity_is_null(tower));
    dn_ui_set_visible(ui, dn_ui_find(ui, "menu.built"), !dn_entity_is_null(tower));

    if (dn_entity_is_null(tower)) {
        show_empty_plot(scene);
    } else {
        show_tower(scene, cursor->plot, tower);
    }

    place(scene, menu, position_of(scene->world, cursor->plot));

    if (!dn_ui_alive(ui, dn_ui_focused(ui))) {
        dn_ui_focus(ui, menu);
    }
}

dn_id previewed_tower(dn_scene *scene) {
    const Cursor *cursor = DN_SINGLETON(scene->world, Cursor);
    const Tower *tower = DN_GET(scene->world, tower_on(scene->world, cursor->plot), Tower);
    dn_node highlighted = cursor->open ? dn_ui_highlighted(scene->ui) : DN_NO_NODE;

    if (tower) {
        return dn_node_equal(highlighted, card_part(scene->ui, "upgrade", "")) ? tower->upgrade : 0;
    }

    for (int kind = 0; kind < TOWER_KIND_COUNT; kind++) {
        if (dn_node_equal(highlighted, card_part(scene->ui, tower_kinds[kind], ""))) {
            return tower_prefab(kind);
        }
    }

    return 0;
}
