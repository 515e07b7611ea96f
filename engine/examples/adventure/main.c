/* The Last Ember, a top-down adventure. The maps say what is where, and the sequences in
 * assets/story say what happens, so the code is only the rules that they share. */
#include "adventure.h"

#include <stdio.h>

static const char *const quest_names[] = {"just_begun",   "ask_for_key", "gather", "find_ember",
                                          "light_beacon", "done",        NULL};

DN_TYPE_DEFINE(Journey, DN_FIELDS(DN_ENUM_FIELD(Journey, quest, quest_names),
                                  DN_ENUM_FIELD(Journey, place, place_names),
                                  DN_ENUM_LIST_FIELD(Journey, bag, item_names),
                                  DN_ENUM_FIELD(Journey, held, item_names),
                                  DN_FIELD(Journey, night), DN_FIELD(Journey, odo_gave_fish)));

/* What a slot says of itself. It is in English, and the menu shows it in the player's language. */
typedef struct Summary {
    char place[32], goal[64];
} Summary;
DN_TYPE_DEFINE(Summary, DN_FIELDS(DN_FIELD(Summary, place, .translate = true),
                                  DN_FIELD(Summary, goal, .translate = true)));

static void summarize(const dn_summary_call *call) {
    const Journey *journey = call->scene->app_state;
    Summary *summary = call->summary;

    snprintf(summary->place, sizeof summary->place, "%s", title_of(journey->place));
    snprintf(summary->goal, sizeof summary->goal, "%s", goal_of(journey->quest));
}

int main(int argc, char **argv) {
    const dn_app_desc app = {
        .name = "The Last Ember",
        .config = "game.json",
        .scenes = {&title_scene, &place_scene, &bag_scene, &pause_scene, &save_scene, &load_scene,
                   &ending_scene},
        .state = DN_TYPE(Journey),
        .components = {DN_TYPE(Person), DN_TYPE(Usable), DN_TYPE(Exit), DN_TYPE(Door),
                       DN_TYPE(Flame), DN_TYPE(Sky)},
        .summary = DN_TYPE(Summary),
        .summarize = summarize,
    };

    return dn_main(&app, argc, argv);
}
