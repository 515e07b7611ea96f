/* The cache, each kind of asset, and what plays or shows them. */
#include "growth.h"

#include <stdio.h>

/* A kind of the game's own, whose files are named NAME.note. One that says "watch" follows n
 * others. */

static void *create_note(const dn_load *load) {
    const growth_run *run = load->user;

    for (int i = 0; load->bytes[0] == 'w' && i < run->n; i++) {
        dn_load_watch(load, growth_name(i));
    }

    return load->user;
}

static dn_resources *resources_of(const growth_run *run) {
    return dn_app_resources(run->scene->app);
}

static bool add_loader(growth_run *run) {
    return dn_resources_add_loader(
        resources_of(run), &(dn_loader_desc){"note", ".note", .create = create_note, .user = run});
}

static const char *file_name(int i, const char *suffix) {
    static char name[48];
    snprintf(name, sizeof name, "%s%s", growth_name(i), suffix);
    return name;
}

static bool put(growth_run *run, int i) {
    return dn_assets_put(run->assets, "note", growth_name(i), run);
}

static bool find(growth_run *run, int i) {
    return dn_assets_find(run->assets, "note", dn_asset(growth_name(i)));
}

static bool write_note(growth_run *run, int i) {
    return growth_write(run, file_name(i, ".note"), "");
}

static bool load(growth_run *run, int i) {
    return dn_assets_require(run->assets, "note", dn_asset(file_name(i, ".note")));
}

static bool write_and_load(growth_run *run, int i) {
    return write_note(run, i) && load(run, i) && growth_write(run, file_name(i, ".note"), "edited");
}

static bool reload(growth_run *run) {
    return dn_resources_reload(resources_of(run)) == run->n;
}

static bool preload(growth_run *run, int i) {
    return dn_assets_preload(run->assets, file_name(i, ".note")) &&
           dn_assets_progress(run->assets) >= 0;
}

static bool wait_for_preloads(growth_run *run) {
    dn_assets_wait(run->assets);
    return true;
}

static bool watch_files(growth_run *run) {
    return growth_write(run, file_name(0, ".note"), "watch") && load(run, 0);
}

static void hear(const dn_reloaded *reloaded) {
    (void)reloaded;
}

static bool add_listener(growth_run *run, int i) {
    dn_assets_listen(run->assets, hear, &run->handles[i]);
    return true;
}

static bool remove_listener(growth_run *run, int i) {
    dn_assets_unlisten(run->assets, hear, &run->handles[i]);
    return true;
}

/* Frees all of the scene's assets. */
static bool leave(growth_run *run) {
    return dn_scene_replace(run->scene, run->scene->name, NULL) && growth_frame(run);
}

/* Textures. The cases fit in one page of the atlas, whose making would outweigh all else. */

static bool define_sized(growth_run *run, int i, int width, int height, bool repeat) {
    dn_texture_desc desc = {growth_name(i), width, height, .repeat = repeat};
    run->handles[i] = dn_texture_define(run->assets, &desc);
    return run->handles[i] != 0;
}

static bool define_texture(growth_run *run, int i) {
    return define_sized(run, i, 16, 16, false);
}

static bool define_mixed(growth_run *run, int i) {
    return define_sized(run, i, 1 + i * 7 % 22, 1 + i * 11 % 19, false);
}

static bool define_alone(growth_run *run, int i) {
    return define_sized(run, i, 4, 4, true);
}

static bool update_texture(growth_run *run, int i) {
    static const dn_color pixels[16 * 16];
    return dn_texture_size(run->assets, run->handles[i]).x == 16 &&
           dn_texture_update(run->assets, run->handles[i], pixels);
}

static bool spawn_sprite(growth_run *run, int i) {
    return define_sized(run, i, 1, 1, false) && growth_spawn(run, i) &&
           DN_SET(run->world, run->entities[i], dn_sprite, dn_sprite_of(run->handles[i]));
}

/* Clips, particles, shaders and fonts */

static bool define_sheet(growth_run *run) {
    return dn_texture_define(run->assets, &(dn_texture_desc){"sheet", .width = 8, .height = 8});
}

static bool define_and_play_clips(growth_run *run, int i) {
    dn_id clips = dn_clips_define(
        run->assets,
        &(dn_clip_grid_desc){
            growth_name(i), "sheet", {4, 4}, DN_CLIPS({"walk", .count = 2}, {"run", .count = 2})});

    return dn_animator_play(run->world, DN_SPAWN(run->world, DN_ANIMATOR(clips, NULL)), "run");
}

static bool define_large_set(growth_run *run) {
    dn_clip_desc *clips = dn_alloc(((size_t)run->n + 1) * sizeof *clips);

    for (int i = 0; i < run->n; i++) {
        clips[i] = (dn_clip_desc){dn_id_name(dn_id_of(growth_name(i))), .count = 1};
    }

    bool defined =
        define_sheet(run) &&
        dn_clips_define(run->assets, &(dn_clip_grid_desc){"set", "sheet", {4, 4}, .clips = clips});
    dn_free(clips);
    return defined;
}

static bool find_clip(growth_run *run, int i) {
    dn_image image;
    return dn_clips_get_image(run->assets, dn_asset("set"), growth_name(i), &image);
}

static bool define_and_burst(growth_run *run, int i) {
    dn_id effect = dn_particles_define(run->assets, growth_name(i),
                                       &(dn_particle_effect){.burst = 1, .limit = DN_SOME(4)});

    dn_particles_burst(run->scene->particles, effect, (dn_vec2){0, 0});
    return dn_alive(run->world, DN_SPAWN(run->world, DN_VALUE(dn_emitter, {.effect = effect})));
}

static bool define_sparks(growth_run *run) {
    return dn_particles_define(run->assets, "sparks", &(dn_particle_effect){.rate = 60});
}

static bool spawn_sparking_link(growth_run *run, int i) {
    return spawn_sprite(run, i) && growth_attach_to_chain(run, i) &&
           DN_SET(run->world, run->entities[i], dn_emitter, {.effect = dn_asset("sparks")});
}

static bool define_shader(growth_run *run, int i) {
    return dn_shader_define(run->assets, growth_name(i), "vec4 shade(vec2 uv) { return vec4(1); }");
}

static bool measure_at_own_size(growth_run *run, int i) {
    dn_text_style style = {.size = DN_SOME(10 + (float)i / 64)};
    return dn_text_measure(run->assets, growth_name(i), &style).x > 0;
}

/* Prefabs */

static bool write_prefab(growth_run *run, int i) {
    return growth_write(run, file_name(i, ".prefab.json"), "{\"components\": {\"velocity\": {}}}");
}

static bool find_and_spawn(growth_run *run, int i) {
    return dn_alive(
        run->world,
        dn_prefab_spawn(run->world, dn_prefab_find(run->world, growth_name(i)), (dn_vec2){0, 0}));
}

static bool write_one_prefab(growth_run *run) {
    return write_prefab(run, 0);
}

static bool spawn_prefab(growth_run *run, int i) {
    run->entities[i] = dn_prefab_spawn(run->world, dn_asset("item0.prefab.json"), (dn_vec2){0, 0});
    return dn_alive(run->world, run->entities[i]);
}

static bool spawn_family(growth_run *run) {
    size_t size = (size_t)run->n * 24 + 24;
    char *text = dn_alloc(size);
    size_t length = (size_t)snprintf(text, size, "{\"children\": {");

    for (int i = 0; i < run->n; i++) {
        length += (size_t)snprintf(text + length, size - length, "\"%s\": {}%s", growth_name(i),
                                   i + 1 < run->n ? "," : "}}");
    }

    bool written = growth_write(run, "item0.prefab.json", text);
    dn_free(text);
    return written && spawn_prefab(run, 0);
}

static bool find_child(growth_run *run, int i) {
    return dn_alive(run->world, dn_prefab_child(run->world, run->entities[0], growth_name(i)));
}

static bool override_field(growth_run *run, int i) {
    return dn_prefab_override(run->world, run->entities[i],
                              &(dn_override){"dn_velocity.x", .text = "5"});
}

/* Sounds and cameras */

static bool write_sound(growth_run *run) {
    static const char wav[] =
        "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x44\xac\0\0\x88\x58\1\0\2\0\x10\0"
        "data\4\0\0\0\0\0\0";
    return growth_write_bytes(run, "hum.wav", wav, sizeof wav);
}

static bool play(growth_run *run, int i) {
    run->handles[i] =
        dn_sound_play(run->scene->sounds, dn_asset("hum.wav"), &(dn_sound_desc){.loop = true})
            .generation;
    return run->handles[i] != 0;
}

static bool move_and_stop(growth_run *run, int i) {
    dn_voice_set_position(run->scene->sounds, (dn_voice){run->handles[i]}, (dn_vec2){1, 1});
    dn_voice_stop(run->scene->sounds, (dn_voice){run->handles[i]});
    return true;
}

static bool spawn_camera(growth_run *run, int i) {
    dn_camera camera = dn_camera_of((dn_rect){0, 0, 2, 2});

    camera.order = i;
    return dn_alive(run->world, DN_SPAWN(run->world, DN_VALUE(dn_camera, camera)));
}

const growth_case growth_asset_cases[] = {
    {"asset-put", add_loader, .each = put, .ordered = true},
    {"asset-find", add_loader, put, .each = find},
    {"asset-free", add_loader, put, .then = leave},
    {"asset-load", add_loader, write_note, .each = load, .n = 200, .ordered = true},
    {"asset-preload", add_loader, write_note, .each = preload, .then = wait_for_preloads, .n = 200,
     .ordered = true},
    {"asset-reload", add_loader, write_and_load, .then = reload, .n = 200},
    {"asset-watch", add_loader, .then = watch_files, .n = 500},
    {"asset-listen", .each = add_listener, .ordered = true},
    {"asset-unlisten", .add = add_listener, .each = remove_listener},

    {"texture-define", .each = define_texture, .n = 500, .ordered = true},
    {"texture-define-mixed", .each = define_mixed, .ordered = true},
    {"texture-define-alone", .each = define_alone, .ordered = true},
    {"texture-replace", .add = define_texture, .each = define_texture, .n = 500},
    {"texture-replace-alone", .add = define_alone, .each = define_alone},
    {"texture-update", .add = define_texture, .each = update_texture, .n = 500},
    {"texture-draw", .add = spawn_sprite, .then = growth_frame},
    {"texture-free", .add = define_alone, .then = leave},

    {"clips-define-play", define_sheet, .each = define_and_play_clips, .then = growth_step,
     .n = 500, .ordered = true},
    {"clips-large-set", .then = define_large_set, .n = 400},
    {"clips-find", define_large_set, .each = find_clip, .n = 400},
    {"particles-define-emit", .each = define_and_burst, .then = growth_step, .ordered = true},
    {"particles-in-a-chain", define_sparks, spawn_sparking_link, growth_frame, .then = growth_frame,
     .n = 500},
    {"shader-define", .each = define_shader, .ordered = true},
    {"font-sizes", .each = measure_at_own_size, .n = 200, .ordered = true},

    {"prefab-find-load", .add = write_prefab, .each = find_and_spawn, .n = 200, .ordered = true},
    {"prefab-spawn", write_one_prefab, .each = spawn_prefab, .ordered = true},
    {"prefab-override", write_one_prefab, spawn_prefab, .each = override_field},
    {"prefab-load-wide", .then = spawn_family, .n = 400},
    {"prefab-child", spawn_family, .each = find_child, .n = 100, .ordered = true,
     .quadratic = "each call reads the parent's children, of which a prefab has at most 4,096"},
    {"sound-play", write_sound, .each = play, .ordered = true},
    {"sound-stop", write_sound, play, .each = move_and_stop},
    {"camera-add", .each = spawn_camera, .then = growth_frame, .n = 200},
    {0},
};
