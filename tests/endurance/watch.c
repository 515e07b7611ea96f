/* Counting what happens in the game. */
#include "endurance/player.h"

#include "save/queue.h"
#include "ui/tree.h"

#include <string.h>

static player *watched;

/* The linker sends these calls here, since nothing else shows that they were made. */
bool on_drop(dn_ui *ui) __asm__("__wrap_dn_drag_drop");
bool real_drop(dn_ui *ui) __asm__("__real_dn_drag_drop");
char *on_clipboard(dn_app *app) __asm__("__wrap_dn_app_clipboard");
char *real_clipboard(dn_app *app) __asm__("__real_dn_app_clipboard");
bool on_job(dn_save_queue *queue, const dn_save_job *job,
            bool *is_pending) __asm__("__wrap_dn_save_queue_add");
bool real_job(dn_save_queue *queue, const dn_save_job *job,
              bool *is_pending) __asm__("__real_dn_save_queue_add");

bool on_drop(dn_ui *ui) {
    bool was_taken = real_drop(ui);

    watched->deeds[DID_DROP] += was_taken;
    return was_taken;
}

char *on_clipboard(dn_app *app) {
    char *text = real_clipboard(app);

    watched->deeds[DID_READ_CLIPBOARD] += text && *text;
    return text;
}

bool on_job(dn_save_queue *queue, const dn_save_job *job, bool *is_pending) {
    watched->deeds[DID_SAVE_IN_BACKGROUND] += !job->waits;
    return real_job(queue, job, is_pending);
}

static void on_saved(const dn_save_finished *save, dn_delivery *delivery) {
    (void)delivery;
    watched->deeds[DID_SAVE] += save->succeeded;
}

static void on_file(const dn_file_dropped *file, dn_delivery *delivery) {
    (void)delivery;
    watched->deeds[file->bytes ? DID_DROP_FILE : DID_DROP_UNREADABLE]++;
}

static void on_finished(const dn_sequence_finished *finished, dn_delivery *delivery) {
    (void)finished;
    (void)delivery;
    watched->deeds[DID_FINISH_SEQUENCE]++;
}

static size_t index_of(const dn_scene *scene) {
    size_t index = 0;

    while (strcmp(watched->game->scenes[index]->name, scene->name) != 0) {
        index++;
    }

    return index;
}

static const dn_scene_desc *own_desc(const dn_scene *scene) {
    return watched->game->scenes[index_of(scene)];
}

static void call(dn_scene_fn *hook, dn_scene *scene) {
    if (hook) {
        hook(scene);
    }
}

static bool enter(dn_scene *scene) {
    if (own_desc(scene)->enter && !own_desc(scene)->enter(scene)) {
        return false;
    }

    narrate(watched, "entered %s", scene->name);
    watched->entries[index_of(scene)]++;
    DN_SUBSCRIBE(scene->bus, dn_sequence_finished, on_finished, NULL);

    if (game_guide.watch) {
        game_guide.watch(watched, scene);
    }

    return true;
}

static void step(dn_scene *scene) {
    int fingers = dn_input_finger_count(scene->input);

    watched->deeds[DID_TOUCH_PLAY] += fingers > 0;
    watched->deeds[DID_TOUCH_TWICE] += fingers > 1;
    call(own_desc(scene)->step, scene);
}

static void count_load(const dn_scene *scene, int change) {
    watched->deeds[DID_LOAD] += change;
    watched->deeds[DID_RESUME_SEQUENCE] += dn_sequence_playing(scene->world) ? change : 0;
}

static void loaded(dn_scene *scene) {
    count_load(scene, 1);
    call(own_desc(scene)->loaded, scene);
}

/* A kept scene comes as a loaded one does, and only this hook tells them apart. */
static void arrive(dn_scene *scene) {
    if (scene->from_save) {
        count_load(scene, -1);
        watched->deeds[DID_RESUME_KEPT]++;
    }

    call(own_desc(scene)->arrive, scene);
}

static bool start(dn_app *app) {
    DN_SUBSCRIBE(dn_app_bus(app), dn_save_finished, on_saved, NULL);
    DN_SUBSCRIBE(dn_app_bus(app), dn_file_dropped, on_file, NULL);
    add_player_commands(watched, app);
    return !watched->game->start || watched->game->start(app);
}

const dn_app_desc *watch_game(player *self) {
    static dn_scene_desc scenes[MOST_SCENES];
    static dn_app_desc game;

    watched = self;
    game = *self->game;
    game.start = start;

    for (size_t i = 0; game.scenes[i]; i++) {
        scenes[i] = *game.scenes[i];
        scenes[i].enter = enter;
        scenes[i].step = step;
        scenes[i].loaded = loaded;
        scenes[i].arrive = arrive;
        game.scenes[i] = &scenes[i];

        if (game_guide.adapt) {
            game_guide.adapt(&scenes[i]);
        }
    }

    return &game;
}

static int64_t last_readings[DEED_COUNT];

static void count_rise(deed kind, int64_t reading) {
    watched->deeds[kind] += reading > last_readings[kind];
    last_readings[kind] = reading;
}

static void count_change(deed kind, int64_t reading) {
    watched->deeds[kind] += last_readings[kind] != 0 && reading != last_readings[kind];
    last_readings[kind] = reading;
}

static void watch_hands(const dn_touches *touches, dn_drag_phase phase) {
    int taken = 0;
    bool is_by_finger = false;

    for (int i = 0; i < touches->count; i++) {
        taken += touches->list[i].is_taken;
        is_by_finger |= touches->list[i].drives_ui;
    }

    count_rise(DID_TOUCH_WIDGET, taken);
    count_rise(DID_DRAG, phase == DN_DRAG_BY_POINTER && !is_by_finger);
    count_rise(DID_DRAG_BY_FINGER, phase == DN_DRAG_BY_POINTER && is_by_finger);
    count_rise(DID_DRAG_BY_FOCUS, phase == DN_DRAG_BY_FOCUS);
}

static int count_sleeping_maps(dn_registry *world) {
    int count = 0;

    for (dn_iter it = DN_QUERY(world, DN_READ(dn_map_world)); dn_iter_each(&it);) {
        const dn_map_world *land = DN_ITEM(&it, dn_map_world);

        for (int i = 0; i < DN_LIST_COUNT(world, land->maps_); i++) {
            count += !DN_LIST_GET(world, land->maps_, i)->is_loaded;
        }
    }

    return count;
}

void watch_frame(player *self) {
    const dn_language *language = dn_language_in_use(self->app->translator);
    dn_window_info window = dn_app_window(self->app);

    watch_hands(&self->app->touches, top_scene(self)->ui->drag.phase);
    count_change(DID_RESIZE, (int64_t)window.width << 16 | window.height);
    count_change(DID_CHANGE_LANGUAGE, (int64_t)dn_id_of(language->code));
    count_rise(DID_MIRROR, language->right_to_left);

    if (game_guide.features & DEED(DID_SLEEP_MAP)) {
        count_rise(DID_SLEEP_MAP, count_sleeping_maps(top_scene(self)->world));
    }
}
