/* Draws each picture of the renderer's tests into a target, and logs whether its pixels are right,
 * for pictures.test.js. */
#include "pictures.h"

static bool is_right(dn_scene *scene, const picture *wanted, int variant) {
    dn_texture_desc desc = {
        .name = "sheet", .width = PICTURE_WIDTH, .height = PICTURE_HEIGHT, .target = true};
    dn_id sheet = dn_texture_define(scene->assets, &desc);

    if (!dn_draw_begin_target(scene->canvas, sheet, &DN_BLACK)) {
        return false;
    }

    wanted->draw(scene->canvas, scene->assets, variant);
    dn_draw_end_target(scene->canvas);

    dn_bitmap *drawn = dn_texture_read(scene->assets, sheet);
    const char *fault = drawn ? picture_fault(wanted, variant, drawn->pixels) : dn_error();

    if (fault) {
        dn_log(DN_LOG_ERROR, "%s", fault);
    }

    dn_bitmap_destroy(drawn);
    return !fault;
}

static void draw(dn_scene *scene) {
    const picture *lists[] = {stroke_pictures, shape_pictures, mask_pictures, shader_pictures};
    int wrong = 0;

    for (size_t i = 0; i < DN_COUNT_OF(lists); i++) {
        for (const picture *wanted = lists[i]; wanted->name; wanted++) {
            for (int variant = 0; variant < wanted->variants; variant++) {
                wrong += !is_right(scene, wanted, variant);
            }
        }
    }

    dn_log(DN_LOG_INFO, "%d pictures are wrong", wrong);
    dn_app_quit(scene->app);
}

int main(int argc, char **argv) {
    const dn_scene_desc scene = {.name = "pictures", .draw = draw};
    return dn_main(&(dn_app_desc){.name = "Pictures", .scenes = {&scene}}, argc, argv);
}
