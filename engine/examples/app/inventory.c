/* Lists, and drag and drop: a chest of 100,000 things, a bag, and a hand that takes only tools. The
 * lists show the app's state, and the one command moves things, so all of it replays. */
#include "dunlin/dunlin.h"

#include <string.h>

typedef struct Thing {
    dn_string name;
    dn_id kind;
    int worth;
} Thing;

typedef DN_LIST(Thing) Things;

typedef struct Hoard {
    Things chest, bag, hand;
} Hoard;

DN_TYPE_DEFINE(Thing,
               DN_FIELDS(DN_FIELD(Thing, name), DN_ID_FIELD(Thing, kind), DN_FIELD(Thing, worth)));
DN_TYPE_DEFINE(Hoard, DN_FIELDS(DN_STRUCT_LIST_FIELD(Hoard, chest, Thing),
                                DN_STRUCT_LIST_FIELD(Hoard, bag, Thing),
                                DN_STRUCT_LIST_FIELD(Hoard, hand, Thing)));

static Things *things_of(Hoard *hoard, const char *id) {
    if (strcmp(id, "chest") == 0) {
        return &hoard->chest;
    }

    return strcmp(id, "bag") == 0 ? &hoard->bag : &hoard->hand;
}

static bool move(const dn_command_call *call) {
    dn_scene *scene = call->user;
    dn_drop drop;
    if (!dn_command_drop(call, &drop)) {
        return false;
    }

    Things *from = things_of(scene->app_state, drop.from);
    Things *to = things_of(scene->app_state, drop.to);
    const Thing *found = DN_LIST_GET(scene->app_pool, *from, drop.from_index);
    if (!found) {
        return dn_fail("there is no such thing");
    }

    Thing thing = *found;
    DN_LIST_REMOVE(scene->app_pool, *from, drop.from_index);

    int count = DN_LIST_COUNT(scene->app_pool, *to);
    return DN_LIST_INSERT(scene->app_pool, *to, drop.to_index < count ? drop.to_index : count,
                          thing);
}

static bool has_room(const dn_drag *drag) {
    const dn_scene *scene = drag->user;
    const Hoard *hoard = scene->app_state;

    return strcmp(drag->drop.to, "hand") != 0 || DN_LIST_COUNT(scene->app_pool, hoard->hand) == 0;
}

static void fill_chest(dn_scene *scene) {
    static const char *const names[] = {"Spade", "Pearl", "Shell", "Net", "Coral", "Amber"};
    Hoard *hoard = scene->app_state;
    Thing things[DN_COUNT_OF(names)];

    for (size_t i = 0; i < DN_COUNT_OF(names); i++) {
        things[i].name = DN_STRING(scene->app_pool, names[i]);
        things[i].kind = dn_id_of(i % 3 == 0 ? "tool" : "find");
    }

    for (int i = 0; i < 100000; i++) {
        Thing thing = things[(size_t)i % DN_COUNT_OF(names)];
        DN_LIST_APPEND(scene->app_pool, hoard->chest, {thing.name, thing.kind, i + 1});
    }
}

static void add_list(dn_ui *ui, dn_node row, const char *title, dn_node_desc desc) {
    bool is_grid = desc.layout.flow == DN_FLOW_GRID;

    desc.parent = dn_ui_panel(ui, &(dn_node_desc){.parent = row});
    desc.drag_field = "kind";
    desc.drop = "move";
    dn_ui_label(ui, &(dn_node_desc){.parent = desc.parent, .text = title, .style = "heading"});

    /* A list's children are the template for each of its items. */
    dn_node list = dn_ui_list(ui, &desc);
    dn_ui_label(ui, &(dn_node_desc){list, .field = "name", .layout.width = DN_GROW(1),
                                    .text_align = is_grid ? DN_ALIGN_CENTER : DN_ALIGN_START});
    dn_ui_label(ui, &(dn_node_desc){list, .field = "worth", .style = "muted",
                                    .layout.anchor = DN_ANCHOR_BOTTOM_RIGHT});
}

static bool enter(dn_scene *scene) {
    dn_ui *ui = scene->ui;
    dn_node row = dn_ui_row(ui, &(dn_node_desc){.layout.align = DN_ALIGN_START, .focused = true});

    fill_chest(scene);
    add_list(
        ui, row, "Chest",
        (dn_node_desc){.id = "chest",
                       .items = "app.chest",
                       .accepts = "tool find",
                       .item_size = {84, 84},
                       .layout = {.height = DN_FIXED(420), .flow = DN_FLOW_GRID, .columns = 5}});
    add_list(ui, row, "Bag",
             (dn_node_desc){.id = "bag",
                            .items = "app.bag",
                            .accepts = "tool find",
                            .layout = {.width = DN_FIXED(220), .height = DN_FIXED(420)}});
    add_list(ui, row, "Hand",
             (dn_node_desc){.id = "hand",
                            .items = "app.hand",
                            .accepts = "tool",
                            .layout = {.width = DN_FIXED(200), .height = DN_FIXED(48)}});

    dn_ui_filter_drops(ui, has_room, scene);
    return dn_scene_add_command(scene, "move", DN_DROP_USAGE, move);
}

int main(int argc, char **argv) {
    dn_scene_desc hoard = {"hoard", .enter = enter, .background = dn_rgb(0x27708a)};

    return dn_main(&(dn_app_desc){.scenes = {&hoard}, .state = DN_TYPE(Hoard)}, argc, argv);
}
