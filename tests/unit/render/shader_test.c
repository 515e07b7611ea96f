#include "stage.h"

#include "render/backends/gl_log.h"

#include <string.h>

static const char paint_source[] = "uniform vec4 color;\n"
                                   "vec4 shade(vec2 uv) { return color; }\n";

static const char broken_source[] = "// line 1\n"
                                    "vec4 shade(vec2 uv) {\n"
                                    "    return no_such_thing;\n"
                                    "}\n";

static dn_material material_of(const char *name, const char *source) {
    dn_material material = {.shader = dn_shader_define(stage.assets, name, source)};

    if (material.shader == 0) {
        fail_msg("%s", dn_error());
    }

    return material;
}

static void draw_with(const dn_material *material, dn_id texture) {
    dn_canvas *canvas = stage_screen();

    dn_draw_set_material(canvas, material);
    dn_draw_texture(canvas, texture, (dn_vec2){0, 0});
    stage_finish();
}

SHADER_TEST(each_draw_has_its_own_uniforms_and_equal_ones_batch) {
    dn_material material = material_of("paint", paint_source);
    dn_id texture = stage_solid(4, 4, DN_WHITE);
    dn_canvas *canvas = stage_screen();

    for (int i = 0; i < 4; i++) {
        dn_material_set_color(&material, "color", i < 3 ? RED : GREEN);
        dn_draw_set_material(canvas, &material);
        dn_draw_texture(canvas, texture, (dn_vec2){4 * i, 0});
    }

    dn_draw_set_material(canvas, NULL);
    dn_draw_texture(canvas, texture, (dn_vec2){16, 0});
    stage_finish();

    assert_block(RED, 0, 0, 12, 4);
    assert_block(GREEN, 12, 0, 4, 4);
    assert_block(DN_WHITE, 16, 0, 4, 4);
    assert_int_equal(dn_renderer_stats(stage.renderer).draw_calls, 3);
}

/* Each fills, or outlines, the box from (10, 10) to (50, 50). */
static void draw_shape(dn_canvas *canvas, int kind) {
    const dn_rect box = {10, 10, 40, 40};
    const dn_vec2 diamond[] = {{30, 10}, {50, 30}, {30, 50}, {10, 30}};

    switch (kind) {
    case 0:
        dn_draw_rect(canvas, box, DN_WHITE);
        break;
    case 1:
        dn_draw_rect_outline(canvas, box, 5, DN_WHITE);
        break;
    case 2:
        dn_draw_circle(canvas, (dn_vec2){30, 30}, 20, DN_WHITE);
        break;
    case 3:
        dn_draw_line(canvas, (dn_vec2){10, 30}, (dn_vec2){50, 30}, 40, DN_WHITE);
        break;
    default:
        dn_draw_polygon(canvas, diamond, 4, DN_WHITE);
    }
}

SHADER_TEST(uv_spans_a_shape_and_its_edges_stay_smooth) {
    static dn_color plain[STAGE_WIDTH * STAGE_HEIGHT];
    dn_material material = material_of(
        "spread",
        "vec4 shade(vec2 uv) { return vec4(uv, dn_sample(uv).b * dn_size.x / 80.0, 1.0); }");

    for (int kind = 0; kind < 5; kind++) {
        draw_shape(stage_screen(), kind);
        stage_finish();
        memcpy(plain, stage.pixels, sizeof plain);

        dn_canvas *canvas = stage_screen();
        dn_draw_set_material(canvas, &material);
        draw_shape(canvas, kind);
        stage_finish();

        for (int i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
            int x = i % STAGE_WIDTH, y = i / STAGE_WIDTH;
            float u = dn_clamp((x + 0.5f - 10) / 40, 0, 1),
                  v = dn_clamp((y + 0.5f - 10) / 40, 0, 1);
            float covered = plain[i].r;

            assert_pixel_near(x, y, ((dn_color){u * covered, v * covered, covered / 2, 255}), 2);
        }
    }
}

SHADER_TEST(uniforms_of_each_type_arrive_and_those_not_given_are_zero) {
    dn_material material =
        material_of("types", "uniform float a; uniform int b; uniform bool c;\n"
                             "uniform vec2 d; vec4 shade(vec2 uv) {\n"
                             "return vec4(a, float(b) / 5.0, c ? d.y : 0.0, 1.0); }");
    dn_material bare = material;
    dn_id texture = stage_solid(4, 4, DN_WHITE);

    dn_material_set(&material, "a", 0.2f);
    dn_material_set(&material, "b", 2);
    dn_material_set(&material, "c", 1);
    dn_material_set_vec2(&material, "d", (dn_vec2){1, 0.6f});
    draw_with(&material, texture);
    assert_pixel(1, 1, dn_rgb(0x336699));

    draw_with(&bare, texture);
    assert_pixel(1, 1, DN_BLACK);
}

SHADER_TEST(a_misspelt_uniform_is_named_once) {
    dn_material material = material_of("paint", paint_source);
    dn_id texture = stage_solid(4, 4, DN_WHITE);

    dn_material_set_color(&material, "color", RED);
    dn_material_set_color(&material, "colour", GREEN);
    draw_with(&material, texture);
    draw_with(&material, texture);

    assert_pixel(1, 1, RED);
    assert_logged_once("paint uses no uniform named \"colour\"");
}

SHADER_TEST(a_name_that_no_shader_of_a_hook_uses_is_reported_once) {
    dn_material plain = material_of("plain", "vec4 shade(vec2 uv) { return vec4(1.0); }");
    dn_material paint = material_of("paint", paint_source);

    for (int frame = 0; frame < 2; frame++) {
        dn_canvas *canvas = stage_screen();

        dn_draw_set_material(canvas, &plain);
        dn_draw_set_uniform(canvas, "color", (float[]){1, 0, 0, 1}, 4);
        dn_draw_set_uniform(canvas, "colr", (float[]){0, 1, 0, 1}, 4);
        dn_draw_rect(canvas, SCREEN, DN_WHITE);
        dn_draw_set_material(canvas, &paint);
        dn_draw_rect(canvas, SCREEN, DN_WHITE);
        stage_finish();
    }

    assert_pixel(1, 1, RED);
    assert_int_equal(test_count_logged("\"color\""), 0);
    assert_logged_once("uses a uniform named \"colr\"");
}

SHADER_TEST(a_shader_samples_its_own_image_and_stops_at_its_edge) {
    dn_material material = material_of(
        "slide", "vec4 shade(vec2 uv) { return dn_sample(uv + vec2(2.0, 1.0) / dn_size); }");
    dn_id texture = stage_coded(7, 6);

    stage_solid(20, 20, RED);
    draw_with(&material, texture);

    for (int i = 0; i < 7 * 6; i++) {
        int x = i % 7, y = i / 7;
        assert_pixel(x, y, coded_texel(x < 5 ? x + 2 : 6, y < 5 ? y + 1 : 5));
    }
}

SHADER_TEST(a_smooth_image_at_its_own_size_is_read_smoothly_between_texels) {
    const dn_color pixels[] = {DN_BLACK, DN_WHITE};
    dn_material material = material_of(
        "nudge", "vec4 shade(vec2 uv) { return dn_sample(uv + vec2(0.25, 0.0) / dn_size); }");
    dn_texture_desc desc = {.width = 2, .height = 1, .pixels = pixels, .filter = DN_FILTER_LINEAR};

    draw_with(&material, stage_texture(desc));
    assert_pixel_near(0, 0, dn_rgb(0x404040), 1);

    desc.filter = DN_FILTER_NEAREST;
    draw_with(&material, stage_texture(desc));
    assert_pixel(0, 0, DN_BLACK);
}

SHADER_TEST(a_full_screen_pass_covers_the_layers_behind_it_in_its_viewport) {
    dn_material mirror = material_of("mirror", "vec4 shade(vec2 uv) {\n"
                                               "return dn_sample(vec2(1.0 - uv.x, uv.y)).gbra; }");
    dn_camera camera = dn_camera_of((dn_rect){10, 10, 40, 30});
    dn_canvas *canvas = stage_world(&camera, 1);

    dn_draw_set_layer(canvas, 2, 0);
    dn_draw_rect(canvas, (dn_rect){0, 20, 5, 5}, GREEN);
    dn_draw_set_layer(canvas, 1, 0);
    dn_draw_post_process(canvas, &mirror);
    dn_draw_set_layer(canvas, 0, 0);
    dn_draw_rect(canvas, (dn_rect){0, 2, 5, 5}, RED);
    stage_finish();

    assert_block(BLUE, 45, 12, 5, 5);
    assert_block(GREEN, 10, 30, 5, 5);
    assert_int_equal(stage_count(RED), 0);
}

SHADER_TEST(an_error_gives_the_file_and_line_and_the_last_good_shader_stays) {
    stage_use_files(stage.backend);

    dn_material material = {.shader = dn_asset("glow.glsl")};
    dn_id texture = stage_solid(4, 4, DN_WHITE);

    test_write("glow.glsl", "\xef\xbb\xbfvec4 shade(vec2 uv) {\r\nreturn vec4(1, 0, 0, 1); }");
    draw_with(&material, texture);
    assert_pixel(0, 0, RED);

    test_write("glow.glsl", broken_source);
    assert_int_equal(dn_resources_reload(stage.resources), 0);
    assert_logged("glow.glsl:3: ");
    assert_logged("no_such_thing");
    draw_with(&material, texture);
    assert_pixel(0, 0, RED);

    test_write("glow.glsl", "vec4 shade(vec2 uv) { return vec4(0, 1, 0, 1); }");
    assert_int_equal(dn_resources_reload(stage.resources), 1);
    draw_with(&material, texture);
    assert_pixel(0, 0, GREEN);
}

TEST(the_line_and_the_cause_are_found_in_any_drivers_log) {
    struct {
        char log[160];
        const char *message;
    } cases[] = {
        {"0:2(1): warning: unused\n0:3(12): error: no x\n", "a:3: error: no x"},
        {"0(12) : error C1008: no x\n", "a:12: error C1008: no x"},
        {"ERROR: 0:7: 'x' : undeclared\r\nERROR: 1 compilation errors.", "a:7: 'x' : undeclared"},
        {"ERROR: 5:10: 'x' : undeclared\n", "a:10: 'x' : undeclared"},
        {"Fragment shader failed to compile with the following errors:\n"
         "ERROR: 0:22: error(#143) no x\n",
         "a:22: error(#143) no x"},
        {"Fragment info\n---\n(0) : error C3001: no shade\n", "a: (0) : error C3001: no shade"},
        {"", "a: "},
    };

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        assert_false(dn_gl_fail_with_log("a", cases[i].log));
        assert_string_equal(dn_error(), cases[i].message);
    }
}

SHADER_TEST(a_shader_from_text_is_replaced_only_by_one_that_compiles) {
    dn_material material = material_of("paint", paint_source);
    dn_material_set_color(&material, "color", RED);

    assert_int_equal(dn_shader_define(stage.assets, "paint", broken_source), 0);
    assert_logged("paint:3: ");
    assert_int_equal(dn_shader_define(stage.assets, "paint", "float x;"), 0);
    assert_logged("shade");
    assert_int_equal(dn_shader_define(stage.assets, "paint",
                                      "uniform uvec4 m; vec4 shade(vec2 uv) { return vec4(m); }"),
                     0);
    assert_logged("uniform \"m\"");

    draw_with(&material, stage_solid(4, 4, DN_WHITE));
    assert_pixel(0, 0, RED);
}

SHADER_TEST(text_that_never_compiled_is_logged_with_its_line_and_not_sought_as_a_file) {
    dn_material material = {.shader = dn_asset("late")};
    dn_id texture = stage_solid(4, 4, DN_WHITE);

    assert_int_equal(dn_shader_define(stage.assets, "late", broken_source), 0);
    draw_with(&material, texture);
    assert_pixel(0, 0, DN_WHITE);
    assert_logged_once("late:3: ");
    assert_logged_once("late");

    material = material_of("late", paint_source);
    dn_material_set_color(&material, "color", RED);
    draw_with(&material, texture);
    assert_pixel(0, 0, RED);
}

SHADER_TEST(a_plain_sampler_is_refused_with_what_to_write_instead) {
    const char *source = "uniform sampler2D map; vec4 shade(vec2 uv) { return texture(map, uv); }";

    assert_int_equal(dn_shader_define(stage.assets, "plain", source), 0);
    assert_logged_once("declare \"map\" as a dn_texture");
}

SHADER_TEST(materials_with_different_textures_do_not_share_a_draw_call) {
    dn_material material = material_of("map", "uniform dn_texture map;\n"
                                              "vec4 shade(vec2 uv) { return dn_sample(map, uv); }");
    dn_id textures[] = {stage_solid(2, 2, RED), stage_solid(2, 2, GREEN)};
    dn_canvas *canvas = stage_screen();

    for (int i = 0; i < 3; i++) {
        dn_material_set_texture(&material, "map", textures[i / 2]);
        dn_draw_set_material(canvas, &material);
        dn_draw_rect(canvas, (dn_rect){4 * i, 0, 4, 4}, DN_WHITE);
    }

    stage_finish();
    assert_block(RED, 0, 0, 8, 4);
    assert_block(GREEN, 8, 0, 4, 4);
    assert_int_equal(dn_renderer_stats(stage.renderer).draw_calls, 2);
}

SHADER_TEST(a_material_reads_what_its_target_held_at_each_draw) {
    dn_material material = material_of("map", "uniform dn_texture map;\n"
                                              "vec4 shade(vec2 uv) { return dn_sample(map, uv); }");
    dn_id scratch = stage_texture((dn_texture_desc){.width = 2, .height = 2, .target = true});
    const dn_color colors[] = {RED, BLUE};
    dn_canvas *canvas = stage_screen();

    dn_material_set_texture(&material, "map", scratch);
    dn_draw_set_material(canvas, &material);

    for (int i = 0; i < 2; i++) {
        assert_true(dn_draw_begin_target(canvas, scratch, &colors[i]));
        dn_draw_end_target(canvas);
        dn_draw_rect(canvas, (dn_rect){4 * i, 0, 4, 4}, DN_WHITE);
    }

    stage_finish();
    assert_block(RED, 0, 0, 4, 4);
    assert_block(BLUE, 4, 0, 4, 4);
}

SHADER_TEST(a_file_that_never_compiled_is_reported_once_and_left_out) {
    stage_use_files(stage.backend);

    dn_material material = {.shader = dn_asset("bad.glsl")};
    dn_id texture = stage_solid(4, 4, DN_WHITE);

    test_write("bad.glsl", broken_source);
    draw_with(&material, texture);
    draw_with(&material, texture);

    assert_pixel(0, 0, DN_WHITE);
    assert_logged_once("bad.glsl:3: ");
}

TEST(other_back_ends_draw_without_shaders_and_say_so_once) {
    for (dn_backend_kind kind = DN_BACKEND_SDL; kind <= DN_BACKEND_SOFTWARE; kind++) {
        stage_use(kind);
        dn_material material = material_of("paint", paint_source);

        dn_draw_post_process(stage_screen(), &material);
        stage_finish();
        draw_with(&material, stage_solid(4, 4, RED));
        assert_block(RED, 0, 0, 4, 4);
    }

    assert_logged_once("the sdl renderer runs no shaders");
    assert_logged_once("the software renderer runs no shaders");
}

TEST(a_material_holds_a_limited_number_of_uniforms) {
    dn_material material = {0};

    for (int i = 0; i < DN_UNIFORM_LIMIT; i++) {
        assert_true(dn_material_set(&material, (char[]){(char)('a' + i), 0}, 1));
    }

    assert_true(dn_material_set(&material, "a", 2));
    assert_near(material.uniforms[0].value[0], 2, 0);
    assert_false(dn_material_set(&material, "extra", 1));
    assert_logged_once("no room for \"extra\"");
}

TEST(a_long_value_gives_back_its_places_and_one_too_long_changes_nothing) {
    const float numbers[33] = {1, 2, 3, 4, 5};
    dn_material material = {0};

    assert_true(dn_material_set_floats(&material, "a", numbers, 28));
    assert_true(dn_material_set(&material, "b", 9));
    assert_false(dn_material_set(&material, "c", 7));
    assert_logged_once("no room for \"c\"");

    dn_material before = material;
    assert_false(dn_material_set_floats(&material, "a", numbers + 1, 29));
    assert_logged_once("no room for \"a\"");
    assert_memory_equal(&material, &before, sizeof before);

    assert_true(dn_material_set_floats(&material, "a", numbers, 5));
    assert_true(dn_material_set_affine(&material, "c", DN_AFFINE_IDENTITY));
    assert_near(material.uniforms[1].value[0], 5, 0);
    assert_near(material.uniforms[7].value[0], 9, 0);

    for (int i = 0; i < DN_MATERIAL_TEXTURE_LIMIT; i++) {
        assert_true(dn_material_set_texture(&material, (char[]){(char)('p' + i), 0}, 1));
    }

    assert_false(dn_material_set_texture(&material, "extra", 1));
    assert_logged_once("no room for \"extra\": a material holds 4 textures");
}
