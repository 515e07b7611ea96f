#include "unit/sequence/inn.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Room {
    int door;
} Room;

static const char *const quest_names[] = {"unasked", "asked", "done", NULL};

DN_TYPE_DEFINE(Story,
               DN_FIELDS(DN_FIELD(Story, gold, .min = 0, .max = 999), DN_FIELD(Story, luck),
                         DN_FIELD(Story, met), DN_ENUM_FIELD(Story, quest, quest_names),
                         DN_FIELD(Story, name), DN_ID_LIST_FIELD(Story, bag)),
               DN_DEFAULTS(Story, {.gold = 10, .luck = 0.1f, .name = "Jo Bloggs"}));
DN_TYPE_DEFINE(Room, DN_FIELDS(DN_FIELD(Room, door)));

dn_app *game;
dn_scene_fn *on_enter;

static bool note(const dn_command_call *call) {
    rig_note("%s@%d", call->args[0], (int)((const dn_scene *)call->user)->steps);
    return true;
}

static void note_end(const dn_sequence_finished *event, dn_delivery *delivery) {
    (void)delivery;
    rig_note("end:%s", dn_id_name(event->label));
}

static bool enter(dn_scene *own) {
    dn_registry *world = own->world;

    dn_set_name(world, DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(0, 0))), "hero");
    dn_set_name(world, DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(30, 40))), "ada");
    dn_scene_add_command(own, "note", "WORD", note);
    DN_SUBSCRIBE(own->bus, dn_sequence_finished, note_end, NULL);
    DN_BIND(own->controls, "talk", "E", "pad:x");

    if (on_enter) {
        on_enter(own);
    }

    return true;
}

static const dn_scene_desc inn_scene = {
    .name = "inn", .enter = enter, .state = DN_TYPE(Room), .background = {200, 100, 0, 255}};
static const dn_scene_desc shop_scene = {.name = "shop"};

dn_app_desc inn = {
    .scenes = {&inn_scene, &shop_scene}, .state = DN_TYPE(Story), .width = 640, .height = 360};

void inn_start(const char *const *flags) {
    dn_app_destroy(game);
    game = rig_try(&inn, flags);
    assert_non_null(game);
}

void inn_end(void) {
    dn_app_destroy(game);
    game = NULL;
    on_enter = NULL;
}

void write_json(const char *name, const char *text) {
    char *json = memcpy(malloc(strlen(text) + 1), text, strlen(text) + 1);

    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }

    test_write(name, json);
    free(json);
}

void write_steps(const char *steps) {
    char text[4096];

    snprintf(text, sizeof text,
             "{'version': 1, 'values': {'gold': 'app.gold', 'name': 'app.name'},"
             " 'steps': [%s]}",
             steps);
    write_json("a.sequence.json", text);
}

void play(const char *steps) {
    write_steps(steps);
    INN_START(NULL);
    rig_run(game, "sequence a.sequence.json");
}

dn_scene *scene(void) {
    return dn_app_scene(game, 0);
}

Story *story(void) {
    return dn_app_state(game);
}

dn_vec2 position_of(const char *name) {
    return DN_GET(scene()->world, dn_find_entity(scene()->world, name), dn_transform)->position;
}

const char *shown(const char *id) {
    dn_ui *ui = scene()->ui;
    dn_node node = dn_ui_find(ui, id);

    return dn_ui_alive(ui, node) && dn_ui_visible(ui, node) ? dn_ui_text(ui, node) : "-";
}

void press(const char *key) {
    rig_key(game, key, true);
    rig_key(game, key, false);
    rig_frames(game, 1);
}
