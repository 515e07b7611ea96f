/* The things that the hero carries, and the screen that shows them. */
#include "adventure.h"

#include <string.h>

const char *const item_names[] = {"nothing", "apple", "mushroom", "fish", "shell",
                                  "key",     "torch", "ember",    NULL};

static const struct {
    const char *icon, *title, *about;
} items[ITEM_COUNT] = {
    [NOTHING] = {NULL, DN_WORDS("Nothing yet"), DN_WORDS("What you find will be kept here.")},
    [APPLE] = {"art/apple.png", DN_WORDS("Apple"), DN_WORDS("A windfall, and hardly bruised.")},
    [MUSHROOM] = {"art/mushroom.png", DN_WORDS("Mushroom"), DN_WORDS("Probably the safe kind.")},
    [FISH] = {"art/fish.png", DN_WORDS("Herring"), DN_WORDS("It is still looking at you.")},
    [SHELL] = {"art/shell.png", DN_WORDS("Shell"), DN_WORDS("Of no use at all, but very pretty.")},
    [KEY] = {"art/key.png", DN_WORDS("Key"), DN_WORDS("It opens the gate of the old cave.")},
    [TORCH] = {"art/torch_icon.png", DN_WORDS("Torch"), DN_WORDS("Hold it to light your way.")},
    [EMBER] = {"art/ember.png", DN_WORDS("The last ember"), DN_WORDS("It has never gone out.")},
};

static Item item_named(const char *name) {
    for (int item = NOTHING + 1; item < ITEM_COUNT; item++) {
        if (strcmp(name, item_names[item]) == 0) {
            return (Item)item;
        }
    }

    return NOTHING;
}

static Item item_at(const dn_scene *scene, int index) {
    const Journey *journey = scene->app_state;
    const Item *item = DN_LIST_GET(scene->app_pool, journey->bag, index);

    return item ? *item : NOTHING;
}

/* If it lies on the map, it is gone from there. */
static bool give(const dn_command_call *call) {
    dn_scene *scene = call->user;
    Journey *journey = scene->app_state;
    Item item = item_named(call->args[0]);

    if (item == NOTHING) {
        return dn_fail("there is no item named %s", call->args[0]);
    }

    dn_defer_destroy(scene->world, dn_find_entity(scene->world, call->args[0]));
    dn_sound_play(scene->sounds, dn_asset("sound/coin.wav"), NULL);
    return DN_LIST_APPEND(scene->app_pool, journey->bag, item);
}

static bool take(const dn_command_call *call) {
    dn_scene *scene = call->user;
    Journey *journey = scene->app_state;
    Item item = item_named(call->args[0]);

    for (int i = 0; i < DN_LIST_COUNT(scene->app_pool, journey->bag); i++) {
        if (item_at(scene, i) == item) {
            journey->held = journey->held == item ? NOTHING : journey->held;
            return DN_LIST_REMOVE(scene->app_pool, journey->bag, i);
        }
    }

    return dn_fail("the bag has no %s", call->args[0]);
}

bool add_item_commands(dn_scene *scene) {
    return dn_scene_add_command(scene, "give", "ITEM", give) &&
           dn_scene_add_command(scene, "take", "ITEM", take);
}

/* Choosing what is held puts it away. */
static bool hold(const dn_command_call *call) {
    dn_scene *scene = call->user;
    Journey *journey = scene->app_state;
    int index;

    if (!dn_command_int(call, 0, &index)) {
        return false;
    }

    journey->held = journey->held == item_at(scene, index) ? NOTHING : item_at(scene, index);
    return true;
}

/* On the hand, or on another place in the bag. */
static bool drop_item(const dn_command_call *call) {
    dn_scene *scene = call->user;
    Journey *journey = scene->app_state;
    dn_drop drop;

    if (!dn_command_drop(call, &drop)) {
        return false;
    }

    Item item = item_at(scene, drop.from_index);
    int last = DN_LIST_COUNT(scene->app_pool, journey->bag) - 1;

    if (strcmp(drop.to, "hand") == 0) {
        journey->held = item;
        return true;
    }

    return DN_LIST_REMOVE(scene->app_pool, journey->bag, drop.from_index) &&
           DN_LIST_INSERT(scene->app_pool, journey->bag,
                          drop.to_index < last ? drop.to_index : last, item);
}

static void show_icon(dn_ui *ui, dn_node image, Item item) {
    dn_ui_set_image(ui, image, item == NOTHING ? 0 : dn_asset(items[item].icon), (dn_rect){0});
}

static void show_item(const dn_ui_event *event) {
    if (event->kind == DN_UI_ITEM) {
        show_icon(event->ui, dn_ui_item_part(event->ui, event->node, "bag.icon"),
                  *(const Item *)event->item);
    }
}

static bool enter(dn_scene *scene) {
    if (!dn_ui_alive(scene->ui, dn_ui_load(scene->ui, DN_NO_NODE, dn_asset("ui/bag.ui.json")))) {
        return false;
    }

    dn_ui_listen(scene->ui, dn_ui_find(scene->ui, "bag"), show_item, NULL);

    return dn_scene_add_command(scene, "hold", "INDEX", hold) &&
           dn_scene_add_command(scene, "drop", DN_DROP_USAGE, drop_item);
}

static void step(dn_scene *scene) {
    if (dn_input_pressed(scene->input, "bag")) {
        dn_scene_pop(scene, NULL);
    }
}

static void update(dn_scene *scene) {
    const Journey *journey = scene->app_state;
    dn_ui *ui = scene->ui;
    Item chosen = item_at(scene, (int)dn_ui_value(ui, dn_ui_find(ui, "bag")));

    show_icon(ui, dn_ui_find(ui, "hand.icon"), journey->held);
    dn_ui_set_phrase(ui, dn_ui_find(ui, "item.name"), &(dn_phrase){.text = items[chosen].title});
    dn_ui_set_phrase(ui, dn_ui_find(ui, "item.about"), &(dn_phrase){.text = items[chosen].about});
}

const dn_scene_desc bag_scene = {
    .name = "bag",
    .enter = enter,
    .step = step,
    .update = update,
    .draws_below = true,
    .unsaved = true,
    .background = {0x12, 0x0e, 0x1e, 0x90},
};
