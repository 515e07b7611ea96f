/* Draws each picture of the renderer's tests into a target, and logs whether its pixels are right,
 * for pictures.test.js. It also runs natively, as the test render.pictures_in_an_app. */
#include "pictures.h"

static int wrong;

/* Each frame shows one scene picture, and the last goes on to all the others. */
static const scene_picture *shown;
static int shown_variant;

static dn_id make_sheet(dn_scene *scene) {
    dn_texture_desc desc = {
        .name = "sheet", .width = PICTURE_WIDTH, .height = PICTURE_HEIGHT, .target = true};
    return dn_texture_define(scene->assets, &desc);
}

static void judge_sheet(dn_scene *scene, const picture *wanted, int variant) {
    dn_bitmap *drawn = dn_texture_read(scene->assets, dn_asset("sheet"));
    const char *fault = drawn ? picture_fault(wanted, variant, drawn->pixels) : dn_error();

    if (fault) {
        dn_log(DN_LOG_ERROR, "%s", fault);
        wrong++;
    }

    dn_bitmap_destroy(drawn);
}

static void check_drawn_pictures(dn_scene *scene) {
    const picture *lists[] = {stroke_pictures, shape_pictures, mask_pictures, texture_pictures,
                              shader_pictures};

    for (size_t i = 0; i < DN_COUNT_OF(lists); i++) {
        for (const picture *wanted = lists[i]; wanted->name; wanted++) {
            for (int variant = 0; variant < wanted->variants; variant++) {
                if (dn_draw_begin_target(scene->canvas, make_sheet(scene), &DN_BLACK)) {
                    wanted->draw(scene->canvas, scene->assets, variant);
                    dn_draw_end_target(scene->canvas);
                }

                judge_sheet(scene, wanted, variant);
            }
        }
    }
}

static bool enter(dn_scene *scene) {
    *scene->camera = dn_camera_of((dn_rect){0, 0, PICTURE_WIDTH, PICTURE_HEIGHT});
    scene->camera->background = DN_BLACK;
    scene->camera->texture = make_sheet(scene);
    shown = scene_pictures;
    return true;
}

static void update(dn_scene *scene) {
    if (shown->spawn) {
        dn_registry_clear(scene->world);
        shown->spawn(scene->world, scene->assets, shown_variant);
    }
}

static void draw(dn_scene *scene) {
    if (shown->picture.draw) {
        shown->picture.draw(scene->canvas, scene->assets, shown_variant);
    }
}

/* By now, the camera has drawn the sheet. */
static void draw_screen(dn_scene *scene) {
    if (!shown->spawn) {
        return;
    }

    judge_sheet(scene, &shown->picture, shown_variant);
    shown_variant = (shown_variant + 1) % shown->picture.variants;
    shown += shown_variant == 0;

    if (!shown->spawn) {
        check_drawn_pictures(scene);
        dn_log(DN_LOG_INFO, "%d pictures are wrong", wrong);
        dn_app_quit(scene->app);
    }
}

int main(int argc, char **argv) {
    const dn_scene_desc scene = {.name = "pictures",
                                 .enter = enter,
                                 .update = update,
                                 .draw = draw,
                                 .draw_screen = draw_screen};
    int status = dn_main(&(dn_app_desc){.name = "Pictures", .scenes = {&scene}}, argc, argv);

    return status != 0 || wrong > 0 || !shown || shown->spawn;
}
