/* Putting an app together, and taking it apart. */
#include "app/app_state.h"

#include "app/report.h"
#include "audio/system.h"
#include "core/refuse.h"
#include "core/repeats.h"
#include "core/string.h"
#include "core/type_saved.h"
#include "data/file.h"
#include "data/path_guard.h"
#include "dunlin/memory.h"
#include "event/commands.h"
#include "platform/browser.h"
#include "platform/system.h"
#include "platform/thread.h"
#include "resource/data_tables.h"
#include "resource/owners.h"
#include "scene/modules.h"

#include <time.h>

enum {
    EXIT_OK = 0,
    EXIT_FAILED = 1,
    EXIT_WRONG_USAGE = 2
};

dn_host *dn_app_host;

/* A copy for what may outlast the `main` that named it. NULL stays NULL. */
static const char *lasting(const char *path) {
    return path ? dn_id_name(dn_id_of(path)) : NULL;
}

/* dunlin_add_game leaves PROGRAM.assets beside a program, naming the folder in its source tree. */
static bool find_built_assets(const dn_flags *flags, char folder[DN_PATH_SIZE]) {
    char *name = dn_string_format("%s.assets", flags->program);
    char pointer[DN_PATH_SIZE];
    size_t size;

    uint8_t *text = dn_program_path(name, pointer) ? dn_file_read(pointer, &size) : NULL;
    bool found = text && dn_path_normalize((const char *)text, folder) && dn_folder_exists(folder);

    dn_free(text);
    dn_free(name);
    return found;
}

static bool find_assets(const dn_flags *flags, char folder[DN_PATH_SIZE], bool *is_shipped) {
    *is_shipped = !flags->assets && !find_built_assets(flags, folder);

    if (!flags->assets) {
        return !*is_shipped || dn_program_path("assets", folder);
    }

    return dn_folder_exists(flags->assets) ? dn_path_normalize(flags->assets, folder)
                                           : dn_fail("--assets: %s: no such folder", flags->assets);
}

static bool create_renderer(dn_app *app) {
    const dn_window_config *window = &app->config.window;

    /* Asked once here, rather than by each back end in turn. */
    if (!app->flags.headless && !dn_display_exists()) {
        return false;
    }

    app->renderer = dn_renderer_create(&(dn_renderer_desc){
        .resources = app->resources,
        .window = {.title = window->title,
                   .width = window->width * window->scale,
                   .height = window->height * window->scale,
                   .scale = window->scale,
                   .resizable = window->resizable,
                   .vsync = window->vsync,
                   .headless = app->flags.headless},
        .width = window->width,
        .height = window->height,
        .scaling = window->scaling,
        .backend = app->flags.backend,
        .filter = app->config.filter,
    });

    return app->renderer != NULL;
}

static bool create_services(dn_app *app) {
    app->resources = dn_resources_create(&(dn_resources_desc){.root = app->asset_folder});
    if (!create_renderer(app)) {
        return false;
    }

    app->pool =
        dn_thread_pool_create(app->flags.threads ? app->flags.threads : dn_processor_count());
    app->text = dn_text_system_create(app->renderer, app->resources);
    if (!app->text) {
        return false;
    }

    app->audio = dn_audio_create(&(dn_audio_desc){.resources = app->resources,
                                                  .silent = app->flags.headless,
                                                  .wav_path = lasting(app->flags.audio)});
    if (!app->audio) {
        return false;
    }

    app->translator = dn_translator_create(app->resources, app->asset_folder, app->desc.language);
    dn_text_system_set_prompts(app->text, app->controls, app->translator);

    bool created = app->translator != NULL;

    for (size_t i = 0; created && dn_modules[i]; i++) {
        created = dn_resources_add_module(app->resources, dn_modules[i], &app->catalog);
    }

    if (dn_flags_want_reload(&app->flags, app->is_shipped)) {
        app->reload = dn_assets_create(app->resources);
    }

    app->own_loaders = dn_resources_loader_count(app->resources);
    return created;
}

static bool add_tables(dn_app *app) {
    bool added = true;

    for (size_t i = 0; added && i < DN_COUNT_OF(app->desc.tables) && app->desc.tables[i].type;
         i++) {
        added = dn_resources_add_table(app->resources, &app->desc.tables[i]);
    }

    return added;
}

static uint64_t choose_seed(const dn_flags *flags) {
    if (flags->launch.has_seed || flags->headless) {
        return flags->launch.seed;
    }

    return (uint64_t)time(NULL) * 1000003 + (uint64_t)(dn_clock() * 1e6);
}

static void draw_over(void *user) {
    dn_app *app = user;

    dn_inspector_draw(app->inspector);

    bool has_notice = dn_app_host && dn_app_host->draw_notice(app);
    if (app->reload && !has_notice) {
        dn_app_draw_asset_faults(app);
    }
}

static size_t count_scenes(const dn_app_desc *desc) {
    size_t count = 0;

    while (count < DN_COUNT_OF(desc->scenes) && desc->scenes[count]) {
        count++;
    }

    return count;
}

static bool create_stack(dn_app *app) {
    dn_scene_stack_desc stack = {
        .app = app,
        .resources = app->resources,
        .renderer = app->renderer,
        .audio = app->audio,
        .controls = app->controls,
        .translator = app->translator,
        .commands = app->commands,
        .bus = app->bus,
        .tasks = app->pool,
        .catalog = &app->catalog,
        .user_folder = app->user_folder,
        .state = app->desc.state,
        .summary = app->desc.summary,
        .summarize = app->desc.summarize,
        .theme = app->config.theme,
        .ui_scale = &app->applied.ui_scale,
        .dt = 1.0f / (float)app->config.tick_rate,
        .seed = choose_seed(&app->flags),
        .draw_over = draw_over,
        .draw_over_user = app,
    };

    if (app->replay && !dn_replay_connect(app->replay, &stack, app->config.tick_rate)) {
        return false;
    }

    app->stack = dn_scene_stack_create(&stack);
    dn_scene_stack_wait_for_loads(app->stack, app->flags.headless);

    for (size_t i = 0; i < count_scenes(&app->desc); i++) {
        if (!dn_scene_stack_register(app->stack, app->desc.scenes[i])) {
            return false;
        }
    }

    return true;
}

static bool run_quit(const dn_command_call *call) {
    dn_app_quit(call->user);
    return true;
}

static void open_user_folder(dn_app *app) {
    if (!dn_flags_user_folder(&app->flags, app->desc.name, app->user_folder)) {
        dn_log(DN_LOG_WARNING, "%s; settings and games will not be saved", dn_error());
    } else if (app->user_folder[0]) {
        dn_settings_open(app->settings, app->user_folder);
    }
}

/* A check starts in spite of faults in the config and the manifest, and then reports them all. */
static bool load_config(dn_app *app) {
    dn_check_excuse_faults(app->flags.check);
    bool loaded = dn_config_load(&app->config, &app->desc, app->asset_folder, app->controls);

    dn_check_excuse_faults(false);
    return loaded;
}

static bool load_manifest(const dn_app *app) {
    dn_check_excuse_faults(app->flags.check);
    bool loaded = dn_resources_load_manifest(app->resources, app->desc.manifest);

    dn_check_excuse_faults(false);
    return loaded;
}

bool dn_app_enter_first_scene(dn_app *app) {
    const dn_launch *launch = &app->flags.launch;
    return dn_scene_stack_start(app->stack, launch->scene, launch->args, launch->arg_count);
}

static bool start_game(dn_app *app) {
    const dn_app_desc *desc = &app->desc;

    if (DN_IN_BROWSER && dn_browser_is_on_phone()) {
        dn_settings_of_engine(app->settings)->ui_scale = app->config.phone_ui_scale;
    }

    /* In case it fails without saying why. */
    dn_fail("the game's start function failed");
    if ((desc->start && !desc->start(app)) || (desc->manifest && !load_manifest(app))) {
        return false;
    }

    if (app->flags.check) {
        app->ended = true;
        return true;
    }

    open_user_folder(app);
    dn_app_apply_settings(app);

    if (!app->is_changing_code) {
        dn_app_choose_language(app, app->flags.language);
    }

    if (app->replay &&
        !app->replay->hooks->start(app->replay, app->stack, app->user_folder[0] != '\0')) {
        return false;
    }

    app->in_scenes = true;
    dn_app_begin_play(app);
    bool started = dn_app_host ? dn_app_host->enter_scenes(app) : dn_app_enter_first_scene(app);
    dn_app_end_play(app);

    if (started && app->replay) {
        app->replay->hooks->end_tick(app->replay);
    }

    app->in_scenes = false;
    return started;
}

static bool create_replay_driver(dn_app *app) {
    dn_flags *flags = &app->flags;
    dn_replay_desc desc = {
        .path = flags->replay ? flags->replay : flags->record,
        .hash_every = flags->hash_every,
        .keep_going = flags->keep_going,
        .name = app->desc.name,
        .first_scene = app->desc.scenes[0] ? app->desc.scenes[0]->name : NULL,
        .asset_folder = app->asset_folder,
        .config = app->desc.config,
        .manifest = app->desc.manifest,
        .settings_type = app->desc.settings,
        .settings = dn_app_game_settings(app),
        .commands = app->commands,
        .launch = &flags->launch,
        .ended = &app->ended,
        .deliver_drop = dn_app_deliver_drop,
        .user = app,
    };

    if (desc.path) {
        app->replay = flags->replay ? dn_replayer_create(&desc) : dn_recorder_create(&desc);
    }

    return !desc.path || app->replay;
}

/* These point into the game's code, so new code needs new ones. */
static bool create_game_parts(dn_app *app) {
    app->bus = dn_bus_create(NULL);
    app->commands = dn_commands_create();
    app->settings = dn_settings_create(app->desc.settings, app->controls);
    if (!app->settings) {
        return false;
    }

    if (app->desc.state && !dn_type_check_saved_whole(app->desc.state)) {
        return dn_fail_in("the app's state");
    }

    if (app->desc.summary && !dn_type_check_saved_whole(app->desc.summary)) {
        return dn_fail_in("the app's summary");
    }

    if (app->desc.version < 0) {
        return dn_fail("the game's version cannot be negative");
    }

    app->inspector = dn_inspector_create(app);
    dn_commands_add(app->commands, &(dn_command_desc){"quit", run_quit, NULL, app, app});
    dn_settings_add_command(app->settings, app->commands);
    return dn_catalog_check(&app->catalog);
}

static bool create_lasting_parts(dn_app *app) {
    if (app->flags.user_dir && dn_file_exists(app->flags.user_dir)) {
        return dn_fail("--user-dir: %s: is a file, not a folder", app->flags.user_dir);
    }

    app->script = app->flags.script ? dn_script_open(lasting(app->flags.script)) : NULL;
    if (app->flags.script && !app->script) {
        return false;
    }

    if (!find_assets(&app->flags, app->asset_folder, &app->is_shipped) ||
        !create_replay_driver(app) || !load_config(app)) {
        return false;
    }

    dn_path_guard_set(app->asset_folder);
    app->ticker.rate = app->config.tick_rate;
    return create_services(app);
}

static bool set_up(dn_app *app) {
    app->controls = app->is_changing_code ? app->controls : dn_controls_create();

    return create_game_parts(app) && (app->is_changing_code || create_lasting_parts(app)) &&
           add_tables(app) && create_stack(app) && start_game(app);
}

dn_app *dn_app_create(const dn_app_desc *desc, int argc, char **argv) {
    if (!desc) {
        DN_REFUSE("the desc is NULL");
        return NULL;
    }

    dn_app *app =
        dn_app_host && dn_app_host->waiting ? dn_app_host->waiting : dn_alloc(sizeof *app);
    bool parsed = dn_flags_parse(&app->flags, argc, argv);

    app->desc = *desc;
    app->desc.name = desc->name ? desc->name : app->flags.program;
    app->catalog = dn_catalog_create(app->desc.components, DN_COUNT_OF(app->desc.components));
    app->catalog.game_version = desc->version;
    app->catalog.migrate = desc->migrate;
    app->catalog.user = desc->user;
    app->alpha = 1;
    dn_repeats_forget();

    if (!app->is_changing_code) {
        dn_type_init(DN_TYPE(dn_settings), &app->applied);
    }

    if (parsed) {
        dn_report_open_log(&app->flags, app->desc.name);
    }

    if (parsed && set_up(app)) {
        return app;
    }

    char *cause = dn_string_copy(dn_error());
    char *name = dn_string_copy(app->desc.name);
    dn_flags flags = app->flags;

    /* The window goes first, since a full screen would hide the message. */
    dn_log_error();
    dn_app_destroy(app);
    dn_fail("%s", cause);

    if (parsed) {
        dn_report_failed_start(&flags, name, cause);
    } else {
        dn_report_wrong_flags(name, argc, argv);
    }

    dn_free(name);
    dn_free(cause);
    return NULL;
}

void dn_app_destroy(dn_app *app) {
    if (!app) {
        return;
    }

    if (app->stepping || app->in_scenes) {
        DN_REFUSE("the app is running; call dn_app_quit instead");
        return;
    }

    if (dn_app_host && dn_app_host->keeps(app)) {
        return;
    }

    if (app->replay) {
        app->replay->hooks->finish(app->replay);
    }

    app->in_scenes = true;
    dn_inspector_end_visit(app->inspector);
    dn_scene_stack_destroy(app->stack);
    dn_inspector_destroy(app->inspector);
    dn_retake_free(&app->retake);
    dn_assets_destroy(app->reload);
    dn_script_close(app->script);
    dn_app_free_drops(app);
    dn_settings_destroy(app->settings);
    dn_translator_destroy(app->translator);
    dn_audio_destroy(app->audio);
    dn_text_system_destroy(app->text);
    dn_renderer_destroy(app->renderer);
    dn_resources_destroy(app->resources);
    dn_controls_destroy(app->controls);
    dn_commands_destroy(app->commands);
    dn_bus_destroy(app->bus);
    dn_thread_pool_destroy(&app->pool);
    dn_catalog_free(&app->catalog);
    dn_path_guard_set(NULL);

    if (app->replay) {
        app->replay->hooks->destroy(app->replay);
    }

    dn_free(app);
}

dn_checked_game dn_app_as_checked(dn_app *app) {
    return (dn_checked_game){
        .asset_folder = app->asset_folder,
        .config = app->desc.config,
        .manifest = app->desc.manifest,
        .resources = app->resources,
        .controls = app->controls,
        .catalog = &app->catalog,
        .state = app->desc.state,
        .theme = app->config.theme,
        .scenes = app->desc.scenes,
        .scene_count = count_scenes(&app->desc),
        .read_config = dn_config_check,
    };
}

static bool check_and_destroy(dn_app *app) {
    dn_checked_game game = dn_app_as_checked(app);
    dn_check check;

    dn_check_begin(&check);
    dn_check_game(&check, &game);
    dn_app_destroy(app);
    return dn_check_end(&check);
}

int dn_main(const dn_app_desc *desc, int argc, char **argv) {
    dn_flags flags;

    if (!dn_flags_parse(&flags, argc, argv)) {
        dn_log(DN_LOG_ERROR, "%s; --help lists the flags", dn_error());
        dn_report_wrong_flags(desc && desc->name ? desc->name : flags.program, argc, argv);
        return EXIT_WRONG_USAGE;
    }

    if (flags.help) {
        dn_flags_print_help(&flags, desc ? desc->scenes : NULL, desc ? count_scenes(desc) : 0);
        return EXIT_OK;
    }

    dn_app *app = dn_app_create(desc, argc, argv);
    if (app && flags.check) {
        return check_and_destroy(app) ? EXIT_OK : EXIT_FAILED;
    }

    bool succeeded = app && dn_app_run(app);

    dn_app_destroy(app);
    return succeeded ? EXIT_OK : EXIT_FAILED;
}
