/* A game that logs what reaches it, for page.test.js. Its descs are on the stack, it runs its own
 * loop, and its name looks like markup. */
#include <dunlin/dunlin.h>

#include <stdio.h>
#include <string.h>

typedef struct Probe {
    int jumps;
    bool has_painted;
    dn_node field;
    char text[128];
} Probe;

DN_TYPE_DEFINE(Probe, DN_FIELDS(DN_FIELD(Probe, jumps)),
               DN_UNSAVED(DN_MEMBER(Probe, has_painted), DN_MEMBER(Probe, field),
                          DN_MEMBER(Probe, text)));

static void on_drop(const dn_file_dropped *file, dn_delivery *delivery) {
    (void)delivery;
    dn_log(DN_LOG_INFO, "dropped %s: %s", file->name,
           file->bytes ? (const char *)file->bytes : file->error);
}

static bool enter(dn_scene *scene) {
    static const dn_color red[] = {{255, 0, 0, 255}};
    Probe *probe = scene->state;
    dn_layout place = {.anchor = DN_ANCHOR_BOTTOM, .width = DN_FIXED(400), .margin = {0, 20}};

    probe->field = dn_ui_field(scene->ui, &(dn_node_desc){.layout = place, .max_length = 100});
    DN_SUBSCRIBE(scene->bus, dn_file_dropped, on_drop, NULL);
    dn_log(DN_LOG_INFO, "volume %g", (double)dn_app_settings(scene->app)->master_volume);

    return dn_texture_define(
               scene->assets,
               &(dn_texture_desc){.name = "red", .width = 1, .height = 1, .pixels = red}) &&
           dn_texture_define(
               scene->assets,
               &(dn_texture_desc){.name = "paper", .width = 100, .height = 100, .target = true}) &&
           dn_shader_define(scene->assets, "blue",
                            "uniform float level;\n"
                            "vec4 shade(vec2 uv) { return vec4(0.0, 0.0, level, 1.0); }");
}

/* Counts in a user file. */
static void take_note(dn_scene *scene) {
    Probe kept = {0};

    DN_USER_FILE_LOAD(scene, "noté.json", scene->world, Probe, &kept);
    kept.jumps++;

    if (DN_USER_FILE_SAVE(scene, "noté.json", scene->world, Probe, &kept)) {
        dn_log(DN_LOG_INFO, "note %d", kept.jumps);
    }
}

static void step(dn_scene *scene) {
    Probe *probe = scene->state;
    const dn_input *input = scene->input;

    if (dn_input_pressed(input, "jump")) {
        dn_log(DN_LOG_INFO, "jump %d", ++probe->jumps);
        dn_input_rumble(scene->input, 1, 0.5f, 0.25f);
    }

    if (dn_input_released(input, "jump")) {
        dn_log(DN_LOG_INFO, "released");
    }

    if (dn_input_pressed(input, "click")) {
        dn_vec2 pointer = dn_input_pointer(input);
        dn_log(DN_LOG_INFO, "click %.0f %.0f", (double)pointer.x, (double)pointer.y);
    }

    if (dn_input_pressed(input, "lean")) {
        dn_log(DN_LOG_INFO, "lean %g", (double)dn_input_axis(input, "lean"));
    }

    if (dn_input_pressed(input, "quieten")) {
        dn_app_settings(scene->app)->master_volume = 0.25f;
        dn_log(DN_LOG_INFO, "quieter");
    }

    if (dn_input_pressed(input, "save")) {
        dn_scene_save(scene, "slot");
    }

    if (dn_input_pressed(input, "load")) {
        dn_scene_load(scene, "slot");
    }

    if (dn_input_pressed(input, "note")) {
        take_note(scene);
    }

    if (dn_input_pressed(input, "crash")) {
        __builtin_trap();
    }

    if (dn_input_pressed(input, "quit")) {
        dn_app_quit(scene->app);
    }
}

static void update(dn_scene *scene) {
    Probe *probe = scene->state;
    const char *text = dn_ui_text(scene->ui, probe->field);

    if (strcmp(text, probe->text) != 0) {
        snprintf(probe->text, sizeof probe->text, "%s", text);
        dn_log(DN_LOG_INFO, "text %s", text);
    }
}

/* Three squares: a red texture, a green target that is painted once, and a blue shader. */
static void draw(dn_scene *scene) {
    Probe *probe = scene->state;
    dn_canvas *canvas = scene->canvas;

    if (!probe->has_painted && dn_draw_begin_target(canvas, dn_asset("paper"), NULL)) {
        dn_draw_rect(canvas, (dn_rect){0, 0, 100, 100}, dn_rgb(0x00ff00));
        dn_draw_end_target(canvas);
        probe->has_painted = true;
    }

    dn_image red = dn_image_at(dn_asset("red"), (dn_vec2){100, 50});
    red.size = DN_SOME((dn_vec2){100, 100});
    dn_draw_image(canvas, &red);
    dn_draw_texture(canvas, dn_asset("paper"), (dn_vec2){270, 50});
    dn_draw_text(canvas, "Glyphs", (dn_vec2){240, 180}, &(dn_text_style){.size = DN_SOME(48)});

    dn_material blue = {.shader = dn_asset("blue")};
    dn_material_set(&blue, "level", 1);
    dn_draw_set_material(canvas, &blue);
    dn_draw_rect(canvas, (dn_rect){440, 50, 100, 100}, DN_WHITE);
    dn_draw_set_material(canvas, NULL);
}

static void on_saved(const dn_save_finished *save, dn_delivery *delivery) {
    (void)delivery;
    dn_log(DN_LOG_INFO, "%s", save->succeeded ? "saved" : "not saved");
}

int main(int argc, char **argv) {
    const dn_scene_desc scene = {.name = "probe",
                                 .enter = enter,
                                 .step = step,
                                 .update = update,
                                 .draw = draw,
                                 .state = DN_TYPE(Probe),
                                 .background = dn_rgb(0x404040)};
    const dn_app_desc desc = {
        .name = "<b>Probe & \"co\"", .scenes = {&scene}, .config = "game.json"};

    dn_app *app = dn_app_create(&desc, argc, argv);
    if (!app) {
        return 1;
    }

    DN_SUBSCRIBE(dn_app_bus(app), dn_save_finished, on_saved, NULL);
    while (dn_app_step(app, 1.0 / 60)) {
    }

    dn_app_destroy(app);
    printf("the scene was %s\n", scene.name);
    return 0;
}
