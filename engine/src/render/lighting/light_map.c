/* The light map. Its colour is half the light at each pixel, so that lights can double a colour.
 * Its alpha is a stencil: a light's shadows are added to that, the light is drawn where it is
 * clear, and then it is wiped for the next. */
#include "render/lighting/lighting.h"

#include "core/array.h"

enum {
    RAMP_SIDE = 256
};

/* One light on its way into quads. */
typedef struct light_pen {
    dn_canvas *canvas;
    const dn_view *view;
    dn_vec2 center; /* these are in pixels */
    float radius;
    dn_irect box;
} light_pen;

/* Like the inverse square near the middle, but eased to nothing at the rim. */
static float falloff_at(float u, float v) {
    float square = (2 * u - 1) * (2 * u - 1) + (2 * v - 1) * (2 * v - 1);
    float window = dn_max(1 - square, 0);

    return window * window / (1 + 2 * square);
}

static float darkness_at(float u, float v) {
    float across = dn_min(v / u, 1);
    return 1 - across * across * (3 - 2 * across);
}

/* A white texture, whose alpha is a function of its uv. */
static dn_texture *make_ramp(dn_atlas *atlas, float (*alpha_at)(float u, float v)) {
    dn_color *pixels = dn_alloc(sizeof *pixels * RAMP_SIDE * RAMP_SIDE);
    dn_texture_desc desc = {.width = RAMP_SIDE, .height = RAMP_SIDE, .pixels = pixels};

    for (int y = 0; y < RAMP_SIDE; y++) {
        for (int x = 0; x < RAMP_SIDE; x++) {
            float alpha = alpha_at(((float)x + 0.5f) / RAMP_SIDE, ((float)y + 0.5f) / RAMP_SIDE);
            pixels[y * RAMP_SIDE + x] = dn_color_fade(DN_WHITE, alpha);
        }
    }

    dn_texture *texture = dn_atlas_add(atlas, &desc, 1);
    dn_free(pixels);
    return texture;
}

static uint32_t state_of(const light_pen *pen, const dn_texture *texture, dn_draw_setup setup) {
    bool is_solid = texture == pen->canvas->white;

    setup.page = texture->page;
    setup.area = is_solid ? (dn_rect){0} : texture->area;
    return dn_draw_list_setup(&pen->canvas->list, &setup) | DN_QUAD_TRIANGLE |
           (is_solid ? DN_QUAD_SOLID : DN_QUAD_LINEAR | DN_QUAD_CLAMP);
}

static bool is_in_box(const dn_vec2 at[3], dn_irect box) {
    dn_rect rect = dn_irect_to_rect(box);
    dn_vec2_lanes corners = {{at[0].x, at[1].x, at[2].x, at[2].x},
                             {at[0].y, at[1].y, at[2].y, at[2].y}};

    return dn_points_visible(corners,
                             &(dn_bounds){rect.x, rect.y, rect.x + rect.w, rect.y + rect.h});
}

/* Those that add light show the falloff, upright on the screen. */
static void add_triangles(const light_pen *pen, const dn_vertex *mesh, dn_color color,
                          uint32_t state) {
    for (size_t first = 0; first < arrlenu(mesh); first += 3) {
        dn_quad quad = {.triangle.colors = {color, color, color}, .state = state};

        for (size_t i = 0; i < 3; i++) {
            dn_vertex corner = mesh[first + i];
            dn_vec2 at = dn_view_place(pen->view, dn_vec2_scale(corner.position, pen->view->scale));
            dn_vec2 away = dn_vec2_scale(dn_vec2_sub(at, pen->center), 0.5f / pen->radius);

            quad.triangle.corners[i] = at;
            quad.triangle.uvs[i] =
                state & DN_QUAD_ADD ? (dn_vec2){away.x + 0.5f, away.y + 0.5f} : corner.uv;
        }

        if (is_in_box(quad.triangle.corners, pen->box)) {
            arrput(pen->canvas->lighting->quads, quad);
        }
    }
}

/* Returns whether any of them can be seen. */
static bool add_shadows(const light_pen *pen, const dn_light_mesh *mesh) {
    const dn_lighting *lighting = pen->canvas->lighting;
    dn_draw_setup setup = {.clip = pen->box, .blend = DN_BLEND_PLUS};
    size_t before = arrlenu(lighting->quads);

    if (arrlen(mesh->umbra) > 0) {
        add_triangles(pen, mesh->umbra, DN_BLACK, state_of(pen, pen->canvas->white, setup));
    }

    if (arrlen(mesh->penumbra) > 0) {
        add_triangles(pen, mesh->penumbra, DN_BLACK, state_of(pen, lighting->penumbra, setup));
    }

    return arrlenu(lighting->quads) > before;
}

/* A light that is too strong for one coat gets several. Lights without shadows share a setup. */
static void add_glow(const light_pen *pen, const dn_light *light, const dn_light_mesh *mesh,
                     bool is_shaded) {
    float strength = dn_min(light->intensity, DN_INTENSITY_LIMIT) / 2;
    int coats = (int)ceilf(strength);
    dn_draw_setup setup = {.clip = is_shaded ? pen->box : pen->canvas->pass->clip,
                           .blend = is_shaded ? DN_BLEND_BEHIND : DN_BLEND_NORMAL,
                           .shading = dn_normals_shading(pen->canvas, light)};
    uint32_t state = state_of(pen, pen->canvas->lighting->falloff, setup) | DN_QUAD_ADD;

    for (int i = 0; i < coats; i++) {
        add_triangles(pen, mesh->lit, dn_color_fade(light->color, strength / (float)coats), state);
    }
}

void dn_canvas_add_light(dn_canvas *canvas, const dn_placed_light *placed,
                         const dn_light_mesh *mesh) {
    dn_lighting *lighting = canvas->lighting;
    const dn_view *view = &canvas->pass->camera_views[0];
    dn_view pixels = dn_view_plain(1);
    light_pen pen = {.canvas = canvas,
                     .view = view,
                     .center = dn_view_place(view, dn_vec2_scale(placed->center, view->scale)),
                     .radius = placed->light.radius * view->scale};
    dn_bounds middle = {pen.center.x, pen.center.y, pen.center.x, pen.center.y};

    pen.box = dn_view_project(&pixels, dn_bounds_grown(middle, pen.radius), canvas->pass->clip);
    if (pen.box.w == 0 || pen.box.h == 0) {
        return;
    }

    if (!lighting->falloff) {
        lighting->falloff = make_ramp(canvas->white->atlas, falloff_at);
        lighting->penumbra = make_ramp(canvas->white->atlas, darkness_at);
    }

    bool is_shaded = add_shadows(&pen, mesh);
    add_glow(&pen, &placed->light, mesh, is_shaded);

    if (is_shaded) {
        arrput(lighting->quads, dn_quad_filling(canvas, pen.box, DN_BLEND_MINUS, DN_BLACK));
    }
}

dn_page *dn_light_map_draw(dn_canvas *canvas) {
    dn_lighting *lighting = canvas->lighting;
    dn_color ambient = lighting->ambient;
    dn_color half = {(uint8_t)((ambient.r + 1) / 2), (uint8_t)((ambient.g + 1) / 2),
                     (uint8_t)((ambient.b + 1) / 2), 0};
    dn_submission into = {.target = dn_lighting_scratch(canvas, &lighting->light_map, half)};

    dn_draw_list_draw_others(&canvas->list, &into, lighting->quads, arrlenu(lighting->quads));
    return into.target;
}
