/* Pixels: a picture is loaded and recoloured, holes are dug in a texture, a second camera draws
 * into a target, and that target is read back as a photograph. */
#include <dunlin/dunlin.h>

static dn_id define_trail(dn_assets *assets) {
    dn_particle_effect effect = {
        .rate = 90,
        .lifetime = DN_SOME((dn_particle_range){0.5f, 0.9f}),
        .speed = {10, 50},
        .size = DN_SOME((dn_particle_range){5, 11}),
        .colors = DN_COLORS({255, 240, 170, 255}, {255, 140, 60, 0}),
    };

    return dn_particles_define(assets, "trail", &effect);
}

static dn_entity spawn_recolored_bird(dn_scene *scene) {
    dn_bitmap *art = dn_bitmap_load(scene->assets, dn_asset("art/bird.png"));

    for (int i = 0; art && i < art->width * art->height; i++) {
        dn_color old = art->pixels[i];
        art->pixels[i] = (dn_color){old.b, old.r, old.g, old.a};
    }

    dn_sprite bird = dn_sprite_of(dn_texture_from_bitmap(scene->assets, "other bird", art));
    bird.source = (dn_rect){0, 0, 64, 64};
    dn_bitmap_destroy(art);

    dn_emitter tail = {.effect = define_trail(scene->assets), .offset = {-30, 6}};

    return DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(160, 460)),
                    DN_VALUE(dn_velocity, {120, 0}), DN_VALUE(dn_sprite, bird),
                    DN_VALUE(dn_emitter, tail));
}

static void spawn_wall(dn_scene *scene) {
    dn_bitmap *bricks = dn_bitmap_create(1280, 240);

    dn_bitmap_fill(bricks, (dn_rect){0, 0, 1280, 240}, dn_rgb(0xd8c6a4));
    for (int row = 0; row < 12; row++) {
        for (int x = row % 2 * -20; x < 1280; x += 40) {
            dn_bitmap_fill(bricks, (dn_rect){(float)x, (float)row * 20, 38, 18}, dn_rgb(0xb5583c));
        }
    }

    DN_SPAWN(
        scene->world, DN_VALUE(dn_transform, dn_transform_at(640, 600)),
        DN_VALUE(dn_sprite, dn_sprite_of(dn_texture_from_bitmap(scene->assets, "wall", bricks))));
    dn_bitmap_destroy(bricks);
}

static bool enter(dn_scene *scene) {
    dn_texture_desc monitor = {.name = "monitor", .width = 400, .height = 260, .target = true};
    dn_camera close_up = dn_camera_of((dn_rect){0, 0, 400, 260});

    spawn_wall(scene);
    close_up.texture = dn_texture_define(scene->assets, &monitor);
    close_up.follow = spawn_recolored_bird(scene);
    close_up.zoom = 2;
    close_up.background = dn_rgb(0x27a0b4);
    DN_SPAWN(scene->world, DN_VALUE(dn_camera, close_up));

    dn_texture_define(scene->assets, &(dn_texture_desc){"photo", .width = 400, .height = 260});
    return true;
}

/* A pixel of the wall is only seen, so this is no part of play. */
static void update(dn_scene *scene) {
    static dn_color nothing[12 * 48];
    int x = 160 + 2 * (int)(scene->steps % 560);

    dn_texture_update_part(scene->assets, dn_asset("wall"), &(dn_bitmap){12, 48, nothing},
                           (dn_rect){0, 0, 12, 48}, x, (int)(20 * dn_sin((float)x / 30)) - 24);

    if (scene->steps % 120 == 20) {
        dn_bitmap *photo = dn_texture_read(scene->assets, dn_asset("monitor"));

        dn_texture_update(scene->assets, dn_asset("photo"), photo->pixels);
        dn_bitmap_destroy(photo);
    }
}

static void draw_screen(dn_scene *scene) {
    dn_draw_rect(scene->canvas, (dn_rect){150, 70, 420, 280}, DN_BLACK);
    dn_draw_texture(scene->canvas, dn_asset("monitor"), (dn_vec2){160, 80});

    dn_draw_rect(scene->canvas, (dn_rect){710, 70, 420, 320}, DN_WHITE);
    dn_draw_texture(scene->canvas, dn_asset("photo"), (dn_vec2){720, 80});
}

int main(int argc, char **argv) {
    dn_scene_desc scene = {.name = "pixels",
                           .enter = enter,
                           .update = update,
                           .draw_screen = draw_screen,
                           .background = dn_rgb(0x2f4a7d)};
    return dn_main(&(dn_app_desc){.scenes = {&scene}, .filter = DN_FILTER_LINEAR}, argc, argv);
}
