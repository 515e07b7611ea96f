/* The scene of every map. Each place is kept under its name, so it stays as the player left it. */
#include "adventure.h"

enum {
    DOORSTEP = 16, /* how far from an exit the hero arrives */
    MARKER_LAYER = 5,
};

const char *const place_names[] = {"nowhere", "village", "inn", "cave", NULL};

static const struct {
    const char *title, *map, *story;
} places[] = {
    [NOWHERE] = {"", "", ""},
    [VILLAGE] = {DN_WORDS("Gull Harbour"), "maps/village.tmx", "story/village.sequence.json"},
    [INN] = {DN_WORDS("The Salted Herring"), "maps/inn.tmx", "story/inn.sequence.json"},
    [CAVE] = {DN_WORDS("The old cave"), "maps/cave.tmx", "story/cave.sequence.json"},
};

static const char *const goals[] = {
    [JUST_BEGUN] = DN_WORDS("Listen to Maren"),
    [ASK_FOR_KEY] = DN_WORDS("Ask at the inn for the key"),
    [GATHER] = DN_WORDS("Bring Bruno an apple, a mushroom and a herring"),
    [FIND_EMBER] = DN_WORDS("Find the ember in the cave"),
    [LIGHT_BEACON] = DN_WORDS("Take the ember to the beacon"),
    [DONE] = DN_WORDS("The boats are home"),
};

static const char *const prompts[] = {
    [LOOK] = DN_WORDS("[action=use] Look"),   [TALK] = DN_WORDS("[action=use] Talk"),
    [TAKE] = DN_WORDS("[action=use] Take"),   [OPEN] = DN_WORDS("[action=use] Open"),
    [LIGHT] = DN_WORDS("[action=use] Light"),
};

/* The scene's arguments. */
typedef struct Visit {
    Place place;
} Visit;
DN_TYPE_DEFINE(Visit, DN_FIELDS(DN_ENUM_FIELD(Visit, place, place_names)),
               DN_DEFAULTS(Visit, {VILLAGE}));

DN_TYPE_DEFINE(Exit, DN_FIELDS(DN_ENUM_FIELD(Exit, to, place_names), DN_FIELD(Exit, inward)));

const char *title_of(Place place) {
    return places[place].title;
}

const char *goal_of(Quest quest) {
    return goals[quest];
}

static Place place_of(const dn_scene *scene) {
    return ((const Visit *)scene->args)->place;
}

static bool tell(dn_scene *scene, const char *label) {
    return dn_sequence_play(scene->world, dn_asset(places[place_of(scene)].story), label);
}

static void face(dn_registry *world, dn_entity who, dn_entity whom) {
    Person *person = DN_MUT(world, who, Person);

    if (person) {
        turn_towards(person, dn_vec2_sub(position_of(world, whom), position_of(world, who)));
    }
}

static bool use_nearest(dn_scene *scene) {
    dn_registry *world = scene->world;
    dn_entity target = usable_in_reach(world);

    if (dn_entity_is_null(target)) {
        return true;
    }

    face(world, hero_of(world), target);
    face(world, target, hero_of(world));
    return tell(scene, dn_name_of(world, target));
}

/* The commands: one for the HUD's button, and two for the story. */

static bool use_command(const dn_command_call *call) {
    return use_nearest(call->user);
}

static bool find_argument(const dn_command_call *call, int index, dn_entity *found) {
    *found = dn_find_entity(((dn_scene *)call->user)->world, call->args[index]);
    return !dn_entity_is_null(*found) || dn_fail("nothing here is named %s", call->args[index]);
}

static bool face_command(const dn_command_call *call) {
    dn_entity who;
    dn_entity whom;

    if (!find_argument(call, 0, &who) || !find_argument(call, 1, &whom)) {
        return false;
    }

    face(((dn_scene *)call->user)->world, who, whom);
    return true;
}

static bool watch_command(const dn_command_call *call) {
    return find_argument(call, 0, &((dn_scene *)call->user)->camera->follow);
}

/* Only the hero asks for contacts, and only with exits. */
static void leave_by(const dn_contact_enter *touch, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    Place to = DN_GET(scene->world, touch->other, Exit)->to;

    dn_scene_replace(scene, "place",
                     &(dn_change_desc){.key = place_names[to], .value = DN_VALUE(Visit, {to})});
}

static bool enter(dn_scene *scene) {
    if (!set_stage(scene, places[place_of(scene)].map)) {
        return false;
    }

    scene->camera->follow = hero_of(scene->world);
    scene->camera->smoothing = 0.12f;

    if (!dn_ui_alive(scene->ui, dn_ui_load(scene->ui, DN_NO_NODE, dn_asset("ui/hud.ui.json")))) {
        return false;
    }

    DN_SUBSCRIBE(scene->bus, dn_contact_enter, leave_by, scene);

    return dn_scene_add_command(scene, "use", NULL, use_command) &&
           dn_scene_add_command(scene, "face", "WHO WHOM", face_command) &&
           dn_scene_add_command(scene, "watch", "NAME", watch_command) && add_item_commands(scene);
}

static void come_in_from(dn_scene *scene, Place from) {
    dn_registry *world = scene->world;

    for (dn_iter it = DN_QUERY(world, DN_READ(Exit)); dn_iter_each(&it);) {
        const Exit *way = DN_ITEM(&it, Exit);
        dn_vec2 doorstep =
            dn_vec2_add(position_of(world, it.entity), dn_vec2_scale(way->inward, DOORSTEP));

        if (way->to == from) {
            dn_teleport(world, hero_of(world), doorstep);
            dn_camera_jump(scene->camera, doorstep);
            turn_towards(DN_MUT(world, hero_of(world), Person), way->inward);
        }
    }
}

/* After a change of place, but not after a load. */
static void arrive(dn_scene *scene) {
    Journey *journey = scene->app_state;

    come_in_from(scene, journey->place);
    journey->place = place_of(scene);

    if (!scene->from_save) {
        tell(scene, "first_visit");
    }
}

static void step(dn_scene *scene) {
    const Journey *journey = scene->app_state;
    dn_registry *world = scene->world;
    dn_entity torch = dn_prefab_child(world, hero_of(world), "torch");

    sky_of(world)->is_night = journey->night;
    DN_MUT(world, torch, Flame)->lit = journey->held == TORCH;
    steer_hero(scene);

    if (dn_input_pressed(scene->input, "pause")) {
        dn_scene_push(scene, "pause", NULL);
    } else if (dn_input_pressed(scene->input, "bag") && !dn_sequence_playing(world)) {
        dn_scene_push(scene, "bag", NULL);
    } else if (dn_input_pressed(scene->input, "use")) {
        use_nearest(scene);
    }
}

static void show_words(dn_ui *ui, const char *id, const char *words) {
    dn_ui_set_phrase(ui, dn_ui_find(ui, id), &(dn_phrase){.text = words});
}

static void update_hud(dn_scene *scene) {
    const Journey *journey = scene->app_state;
    dn_entity target = usable_in_reach(scene->world);
    dn_ui *ui = scene->ui;

    show_words(ui, "hud.place", title_of(place_of(scene)));
    show_words(ui, "hud.goal", goal_of(journey->quest));
    dn_ui_set_visible(ui, dn_ui_find(ui, "hud"), !dn_sequence_playing(scene->world));
    dn_ui_set_visible(ui, dn_ui_find(ui, "hud.use"), !dn_entity_is_null(target));

    if (!dn_entity_is_null(target)) {
        show_words(ui, "hud.use", prompts[DN_GET(scene->world, target, Usable)->verb]);
    }
}

static void draw_marker(dn_scene *scene) {
    dn_entity target = usable_in_reach(scene->world);

    if (!dn_entity_is_null(target)) {
        dn_vec2 over = position_of(scene->world, target);
        over.y -= DN_GET(scene->world, target, Usable)->height + (float)(scene->steps / 20 % 2);

        dn_image marker = dn_image_at(dn_asset("art/marker.png"), over);
        marker.pivot = (dn_vec2){0.5f, 1};
        dn_draw_set_layer(scene->canvas, MARKER_LAYER, 0);
        dn_draw_image(scene->canvas, &marker);
    }
}

const dn_scene_desc place_scene = {
    .name = "place",
    .args = DN_TYPE(Visit),
    .enter = enter,
    .arrive = arrive,
    .step = step,
    .update = update_hud,
    .draw = draw_marker,
    .background = {0x12, 0x0e, 0x1e, 0xff},
    .transition = DN_TRANSITION_FADE,
};
