#include "unit/scene/quest.h"

#include <string.h>

DN_TYPE_DEFINE(Party,
               DN_FIELDS(DN_FIELD(Party, gold), DN_FIELD(Party, visits), DN_FIELD(Party, diary)),
               DN_UNSAVED(DN_MEMBER(Party, scratch)), DN_DEFAULTS(Party, {.gold = 10}));
DN_TYPE_DEFINE(RoomArgs, DN_FIELDS(DN_FIELD(RoomArgs, door)));
DN_TYPE_DEFINE(Room,
               DN_FIELDS(DN_FIELD(Room, steps), DN_FIELD(Room, door), DN_FIELD(Room, pauses),
                         DN_LIST_FIELD(Room, latest)),
               DN_UNSAVED(DN_MEMBER(Room, own)));
DN_TYPE_DEFINE(Rat, DN_FIELDS(DN_FIELD(Rat, roll), DN_FIELD(Rat, name)),
               DN_UNSAVED(DN_MEMBER(Rat, room)));

typedef struct Secret {
    int code;
} Secret;
DN_TYPE_DEFINE(Secret);

dn_app *game;
bool rooms_refuse, leaving_costs;
dn_scene_fn *on_enter, *on_step, *on_leave;

static void note(const char *hook, const dn_scene *scene) {
    rig_note("%s:%s", hook, *scene->key ? scene->key : scene->name);
}

static void run_once(dn_scene_fn **hook, dn_scene *scene) {
    dn_scene_fn *due = *hook;

    *hook = NULL;
    if (due) {
        due(scene);
    }
}

static void breed(const dn_step *step) {
    dn_scene *scene = step->user;

    for (dn_iter it = DN_QUERY(step->world, DN_READ(Rat)); dn_iter_each(&it);) {
        assert_ptr_equal(DN_ITEM(&it, Rat)->room, scene->state);
    }

    if (scene->steps % 8 == 0) {
        Rat rat = {dn_random_int(scene->random, 0, 1000),
                   DN_STRING_PRINTF(step->world, "rat %d", (int)scene->steps), NULL};
        dn_entity body = DN_SPAWN(step->world, DN_VALUE(Rat, rat), DN_DEFAULT(dn_transform),
                                  DN_VALUE(dn_velocity, {.x = 3}));

        dn_set_parent(step->world, DN_SPAWN(step->world, DN_DEFAULT(dn_transform)), body,
                      DN_KEEP_LOCAL);
    }
}

static void house_rat(const dn_hook_call *call) {
    DN_MUT(call->world, call->entity, Rat)->room = call->user;
}

static bool enter_room(dn_scene *scene) {
    Room *room = scene->state;
    Party *party = scene->app_state;
    if (rooms_refuse) {
        return dn_fail("the door is barred");
    }

    note("enter", scene);
    room->own = dn_alloc(sizeof *room->own);
    party->visits++;
    DN_STRING_APPEND(scene->app_pool, party->diary, scene->key);

    dn_ui_button(scene->ui, &(dn_node_desc){.id = "room.wait", .text = "Wait"});
    dn_system_add(scene->world, &(dn_system_desc){.name = "breed", .run = breed, .user = scene});
    dn_hook_add(scene->world, &(dn_hook_desc){DN_TYPE(Rat), .on_add = house_rat, .user = room});
    run_once(&on_enter, scene);
    return true;
}

static void leave_room(dn_scene *scene) {
    note("leave", scene);
    run_once(&on_leave, scene);

    ((Party *)scene->app_state)->gold -= leaving_costs ? 1000 : 0;
    dn_free(((Room *)scene->state)->own);
}

static void step_room(dn_scene *scene) {
    Room *room = scene->state;

    *room->own = ++room->steps;
    DN_LIST_APPEND(scene->world, room->latest, room->steps);
    if (DN_LIST_COUNT(scene->world, room->latest) > 3) {
        DN_LIST_REMOVE(scene->world, room->latest, 0);
    }

    ((Party *)scene->app_state)->gold++;
    run_once(&on_step, scene);
}

static void pause_room(dn_scene *scene) {
    note("pause", scene);
    ((Room *)scene->state)->pauses++;
    dn_system_set_enabled(scene->world, dn_system_find(scene->world, "breed"), false);
}

static void resume_room(dn_scene *scene) {
    note("resume", scene);
    dn_system_set_enabled(scene->world, dn_system_find(scene->world, "breed"), true);
}

static void arrive(dn_scene *scene) {
    note("arrive", scene);
    ((Room *)scene->state)->door = ((const RoomArgs *)scene->args)->door;
}

static void loaded(dn_scene *scene) {
    note("loaded", scene);
}

static void restored(dn_scene *scene) {
    note("restored", scene);
}

static const dn_scene_desc title = {.name = "title"};
static const dn_scene_desc room = {.name = "room",
                                   .state = DN_TYPE(Room),
                                   .args = DN_TYPE(RoomArgs),
                                   .enter = enter_room,
                                   .leave = leave_room,
                                   .step = step_room,
                                   .pause = pause_room,
                                   .resume = resume_room,
                                   .arrive = arrive,
                                   .loaded = loaded,
                                   .restored = restored};
static const dn_scene_desc pause_menu = {.name = "pause", .draws_below = true};
static const dn_scene_desc menu = {.name = "menu", .unsaved = true};
static const dn_scene_desc vault = {.name = "vault", .state = DN_TYPE(Secret)};
static const dn_scene_desc popup = {.name = "popup", .state = DN_TYPE(Secret), .draws_below = true};

dn_app_desc quest = {.scenes = {&title, &room, &pause_menu, &menu, &vault, &popup},
                     .components = {DN_TYPE(Rat)},
                     .state = DN_TYPE(Party)};

void quest_start(const char *const *flags) {
    quest_end();
    game = rig_try(&quest, flags);
    assert_non_null(game);
}

void quest_end(void) {
    dn_app_destroy(game);
    game = NULL;
    rooms_refuse = false;
    leaving_costs = false;
}

dn_scene *quest_top(void) {
    return dn_app_scene(game, 0);
}

Party *quest_party(void) {
    return dn_app_state(game);
}

const char *quest_diary(void) {
    return DN_STRING_TEXT(quest_top()->app_pool, quest_party()->diary);
}

Room *quest_room(int depth) {
    return dn_app_scene(game, depth)->state;
}

uint64_t quest_hash(void) {
    uint64_t hash;

    assert_true(dn_game_hash(quest_top(), &hash));
    return hash;
}

bool quest_breeds(int depth) {
    dn_registry *world = dn_app_scene(game, depth)->world;
    dn_system_info info;

    for (size_t i = 0; dn_system_at(world, i, &info); i++) {
        if (strcmp(info.name, "breed") == 0) {
            return info.enabled;
        }
    }

    return false;
}
