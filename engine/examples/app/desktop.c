/* A picture viewer that uses the desktop: drop a picture on the window, and it names the window and
 * becomes its icon. Hold the right button to move it, with the mouse captured. */
#include <dunlin/dunlin.h>

#include <stdio.h>

typedef struct Viewer {
    char caption[96];
    dn_vec2 place;   /* of the picture */
    dn_vec2 pointer; /* in the last step */
    dn_id picture;   /* made from the dropped file, so no save could bring it back */
} Viewer;

DN_TYPE_DEFINE(Viewer,
               DN_FIELDS(DN_FIELD(Viewer, caption), DN_FIELD(Viewer, place),
                         DN_FIELD(Viewer, pointer)),
               DN_UNSAVED(DN_MEMBER(Viewer, picture)));

static void set_caption(const dn_scene *scene, const char *text) {
    Viewer *viewer = scene->state;

    snprintf(viewer->caption, sizeof viewer->caption, "%s", text);
    dn_app_set_title(scene->app, viewer->caption);
}

static void open_picture(const dn_file_dropped *file, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    dn_bitmap *picture = file->bytes ? dn_bitmap_decode(file->bytes, file->size) : NULL;

    if (!picture) {
        set_caption(scene, file->error ? file->error : "That is not a picture");
        dn_input_rumble(scene->input, 0.5f, 0, 0.25f);
        return;
    }

    ((Viewer *)scene->state)->picture = dn_texture_from_bitmap(scene->assets, "dropped", picture);
    set_caption(scene, file->name);
    dn_app_set_icon(scene->app, picture);
    dn_bitmap_destroy(picture);
}

static bool copy(const dn_command_call *call) {
    const dn_scene *scene = call->user;

    dn_app_set_clipboard(scene->app, ((Viewer *)scene->state)->caption);
    return true;
}

static bool paste(const dn_command_call *call) {
    const dn_scene *scene = call->user;
    char *text = dn_app_clipboard(scene->app);

    set_caption(scene, text ? text : dn_error());
    dn_free(text);
    return true;
}

static bool shrink(const dn_command_call *call) {
    return dn_app_set_window_size(((dn_scene *)call->user)->app, 640, 360);
}

static bool move_on(const dn_command_call *call) {
    dn_app *app = ((dn_scene *)call->user)->app;
    int next = dn_app_window(app).display + 1;

    return dn_app_move_to_display(app, next < dn_app_display_count(app) ? next : 0);
}

static void add_button(dn_scene *scene, dn_node bar, const char *name, const char *text,
                       dn_command_fn *run) {
    dn_scene_add_command(scene, name, NULL, run);
    dn_ui_button(scene->ui,
                 &(dn_node_desc){.parent = bar, .id = name, .text = text, .command = name});
}

static bool enter(dn_scene *scene) {
    dn_node bar = dn_ui_row(
        scene->ui, &(dn_node_desc){.layout = {.anchor = DN_ANCHOR_BOTTOM, .margin = {0, 24}}});

    add_button(scene, bar, "copy", "Copy the caption", copy);
    add_button(scene, bar, "paste", "Paste a caption", paste);
    add_button(scene, bar, "shrink", "Small window", shrink);
    add_button(scene, bar, "move_on", "Next display", move_on);

    ((Viewer *)scene->state)->place = (dn_vec2){40, 120};
    set_caption(scene, "Drop a picture here");
    DN_BIND(scene->controls, "pan", "mouse:right");
    DN_SUBSCRIBE(scene->bus, dn_file_dropped, open_picture, scene);
    return true;
}

static void step(dn_scene *scene) {
    Viewer *viewer = scene->state;
    dn_vec2 pointer = dn_input_pointer(scene->input);
    bool is_panning = dn_input_held(scene->input, "pan");

    if (is_panning && !dn_input_pressed(scene->input, "pan")) {
        viewer->place = dn_vec2_add(viewer->place, dn_vec2_sub(pointer, viewer->pointer));
    }

    viewer->pointer = pointer;
    scene->cursor = (dn_mouse_cursor){.shape = DN_CURSOR_HAND, .captured = is_panning};

    if (dn_input_pointer_free(scene->input)) {
        scene->cursor.image = dn_asset("art/spark.png");
        scene->cursor.hotspot = (dn_vec2){16, 16};
    }
}

static void draw_screen(dn_scene *scene) {
    const Viewer *viewer = scene->state;
    dn_window_info window = dn_app_window(scene->app);
    dn_display display = dn_app_display(scene->app, window.display);
    char text[160];

    if (viewer->picture) {
        dn_draw_texture(scene->canvas, viewer->picture, viewer->place);
    }

    snprintf(text, sizeof text, "%d by %d, on display %s of %d by %d at %d Hz", window.width,
             window.height, display.name, display.width, display.height, display.refresh_rate);
    dn_draw_text(scene->canvas, viewer->caption, (dn_vec2){40, 40}, NULL);
    dn_draw_text(scene->canvas, text, (dn_vec2){40, 70}, NULL);
}

int main(int argc, char **argv) {
    dn_scene_desc scene = {.name = "viewer",
                           .enter = enter,
                           .step = step,
                           .draw_screen = draw_screen,
                           .state = DN_TYPE(Viewer),
                           .background = dn_rgb(0x2f4a7d)};
    return dn_main(&(dn_app_desc){.scenes = {&scene}}, argc, argv);
}
