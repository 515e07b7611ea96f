/* The game that run_test edits. It hands the engine every kind of pointer, and says what it sees.
 * Its play is under a menu, and runs at twice the speed from its third step. */
#include <dunlin/dunlin.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <threads.h>

#define EDITION "first"

/* The app does not list it. */
typedef struct Walker {
    int paces;
    float stride;
} Walker;
DN_TYPE_DEFINE(Walker, DN_FIELDS(DN_FIELD(Walker, paces), DN_FIELD(Walker, stride)));

typedef struct Round {
    dn_entity hero;
    int knocks;
} Round;
DN_TYPE_DEFINE(Round, DN_FIELDS(DN_FIELD(Round, hero), DN_FIELD(Round, knocks)));

typedef struct Party {
    int coins;
    dn_string motto;
} Party;
DN_TYPE_DEFINE(Party, DN_FIELDS(DN_FIELD(Party, coins), DN_FIELD(Party, motto)));

typedef struct Player {
    float speed;
} Player;
DN_TYPE_DEFINE(Player, DN_FIELDS(DN_FIELD(Player, speed)));

static int frames;

static void tell_state(const char *word, dn_scene *scene) {
    const Round *round = scene->state;
    const Party *party = scene->app_state;
    const Walker *walker = DN_GET(scene->world, round->hero, Walker);

    printf("%s steps=%d paces=%d stride=%g knocks=%d coins=%d motto=%s camera=%g speed=%g\n", word,
           (int)scene->steps, walker->paces, walker->stride, round->knocks, party->coins,
           dn_string_text(scene->app_pool, party->motto), scene->camera->position.x,
           DN_GET(scene->world, round->hero, Player)->speed);
}

static void walk(const dn_step *step) {
    const Round *round = step->user;
    DN_MUT(step->world, round->hero, Walker)->paces += 1;
}

static void count_knock(const Player *event, dn_delivery *delivery) {
    (void)event;
    ((Round *)delivery->user)->knocks++;
}

static bool earn(const dn_command_call *call) {
    ((Party *)dn_app_state(call->user))->coins++;
    return true;
}

static void *create_note(const dn_load *load) {
    return malloc(load->size);
}

static void destroy_note(void *note, void *user) {
    ++*(int *)user;
    free(note);
}

static bool start(dn_app *app) {
    dn_loader_desc notes = {
        .kind = "note", .create = create_note, .destroy = destroy_note, .user = dn_app_user(app)};

    dn_commands_add(dn_app_commands(app), &(dn_command_desc){"earn", earn, .user = app});
    return dn_resources_add_loader(dn_app_resources(app), &notes);
}

static void set_desktop(dn_scene *scene, const char *text, int side) {
    dn_app_set_title(scene->app, text);
    dn_app_set_clipboard(scene->app, text);
    dn_app_set_window_size(scene->app, side, side);
}

static bool enter(dn_scene *scene) {
    Round *round = scene->state;

    round->hero = dn_prefab_spawn(scene->world, dn_asset("bird.prefab.json"), (dn_vec2){640, 400});
    DN_SET(scene->world, round->hero, Walker, {.stride = 1});
    DN_SUBSCRIBE(scene->bus, Player, count_knock, round);
    dn_system_add(scene->world, &(dn_system_desc){.name = "walk", .run = walk, .user = round});

    set_desktop(scene, "entered", 640);
    dn_music_play(scene->sounds, dn_asset("tune.ogg"), NULL);
    dn_assets_get(scene->assets, "note", dn_asset("game.json"));
    return dn_scene_push(scene, "menu", NULL);
}

static void step(dn_scene *scene) {
    const Round *round = scene->state;

    if (scene->steps == 2) {
        ((Party *)scene->app_state)->motto = DN_STRING(scene->app_pool, "onward");
        DN_MUT(scene->world, round->hero, Walker)->stride = 2.5f;
        scene->camera->position.x = 700;
        scene->time_scale = 2;
        scene->cursor.image = dn_asset("sight.png");
        set_desktop(scene, "played", 400);
    }

    DN_POST(scene->bus, Player, {0});
    dn_commands_post(scene->commands, "earn", NULL);
}

/* Whether the music has played for as long as the app has run. */
static bool is_music_on_time(const dn_scene *scene) {
    double elapsed = (double)dn_app_stats(scene->app).frames / 60;
    double lag = elapsed - dn_music_position(scene->sounds);

    return fabs(remainder(lag, dn_music_length(scene->sounds))) < 0.01;
}

static void update(dn_scene *scene) {
    const Player *table = DN_DATA_TABLE(scene->assets, dn_asset("pace.json"), Player);
    float width = dn_texture_size(scene->assets, dn_asset("gone.png")).x;
    int depth = 0;

    while (dn_app_scene(scene->app, depth)) {
        depth++;
    }

    if (++frames == 5) {
        printf("playing %s scenes=%d scale=%g music=%d table=%g width=%g\n", EDITION, depth,
               scene->time_scale, is_music_on_time(scene), table->speed, width);
    }

    /* A headless run would otherwise take a whole processor from the compiler. */
    thrd_sleep(&(struct timespec){.tv_nsec = frames < 5 ? 0 : 2000000}, NULL);
}

static void loaded(dn_scene *scene) {
    tell_state("back", scene);
}

static void leave(dn_scene *scene) {
    tell_state("left", scene);
    dn_music_stop(scene->sounds, 0);
}

static bool enter_menu(dn_scene *scene) {
    dn_ui_label(scene->ui, &(dn_node_desc){.text = EDITION});
    scene->cursor.shape = EDITION[0] == 't' ? DN_CURSOR_TEXT : DN_CURSOR_HAND;
    return true;
}

static void log_to_output(const dn_log_entry *entry) {
    printf("log %s\n", entry->text);
}

int main(int argc, char **argv) {
    int *notes_destroyed = calloc(1, sizeof *notes_destroyed);
    dn_scene_desc play = {
        .name = "play",
        .enter = enter,
        .leave = leave,
        .step = step,
        .update = update,
        .loaded = loaded,
        .state = DN_TYPE(Round),
        .background = {226, 200, 150, 255},
    };
    dn_scene_desc menu = {
        .name = "menu",
        .enter = enter_menu,
        .steps_below = true,
        .draws_below = true,
        .unsaved = true,
    };
    dn_app_desc app = {
        .scenes = {&play, &menu},
        .start = start,
        .user = notes_destroyed,
        .components = {DN_TYPE(Player)},
        .state = DN_TYPE(Party),
        .tables = {{.type = DN_TYPE(Player)}},
    };

    setvbuf(stdout, NULL, _IOLBF, 0);
    dn_log_set_hook(log_to_output, NULL);

    int status = dn_main(&app, argc, argv);
    free(notes_destroyed);
    exit(status);
}
