#include "render/lighting/lighting.h"

#include "core/array.h"

/* NULL if the pass makes no picture. */
static dn_lighting *lighting_of(dn_canvas *canvas) {
    const dn_pass *pass = canvas->pass;
    if (pass->submission.count_only || pass->clip.w == 0 || pass->clip.h == 0) {
        return NULL;
    }

    dn_lighting *lighting = canvas->lighting ? canvas->lighting : dn_alloc(sizeof *lighting);

    if (!pass->has_lighting) {
        lighting->is_lit = false;
        lighting->bloom = (dn_bloom){0};
    }

    canvas->pass->has_lighting = true;
    canvas->lighting = lighting;
    return lighting;
}

bool dn_canvas_begin_lights(dn_canvas *canvas, dn_color ambient) {
    dn_lighting *lighting = lighting_of(canvas);
    if (!lighting) {
        return false;
    }

    lighting->is_lit = true;
    lighting->ambient = ambient;
    memset(lighting->unlit, 0, sizeof lighting->unlit);
    arrclear(lighting->quads);
    arrclear(lighting->reliefs);
    return true;
}

void dn_canvas_leave_unlit(dn_canvas *canvas, dn_unlit_layers layers) {
    int last = dn_min_int(layers.last, DN_LAYER_MAX);

    for (int layer = dn_max_int(layers.first, DN_LAYER_MIN); layer <= last; layer++) {
        canvas->lighting->unlit[layer - DN_LAYER_MIN] = true;
    }
}

dn_rect dn_canvas_lit_view(const dn_canvas *canvas) {
    return dn_view_unproject(&canvas->pass->camera_views[0], canvas->pass->clip);
}

void dn_canvas_set_bloom(dn_canvas *canvas, dn_bloom bloom) {
    dn_lighting *lighting = bloom.intensity > 0 && bloom.radius > 0 ? lighting_of(canvas) : NULL;

    if (lighting && bloom.intensity > lighting->bloom.intensity) {
        lighting->bloom = bloom;
    }
}

static bool overlap(dn_irect a, dn_irect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

/* How far the submission of a pass has got. */
typedef struct progress {
    dn_canvas *canvas;
    const uint64_t *order;
    size_t next; /* the first place in it that is not yet drawn */
    dn_page *light_map;
    bool is_over_lit; /* what another camera has lit shows through its viewport */
    dn_color veil;    /* as much of the scene's background as lies unlit over that */
} progress;

/* Notes the pass's viewport, and finds what lies behind it. */
static void claim_viewport(progress *at) {
    dn_lighting *lighting = at->canvas->lighting;
    const dn_pass *pass = at->canvas->pass;
    dn_lit_viewport own = {pass->submission.target, pass->clip};
    size_t end = arrlenu(lighting->viewports); /* of those that it overlaps */

    while (end > 0 && !(lighting->viewports[end - 1].target == own.target &&
                        overlap(lighting->viewports[end - 1].box, own.box))) {
        end--;
    }

    arrput(lighting->viewports, own);
    at->is_over_lit = end > 0 && pass->background.a < 255;

    if (lighting->veil.target == own.target && end <= lighting->veil.covered) {
        at->veil = dn_color_fade(lighting->veil.color, 1 - (float)pass->background.a / 255);
    }
}

/* The places of the quads that are left on layers below `end`, which it passes. */
static dn_index_range take_layers(progress *at, int end) {
    const dn_draw_list *list = &at->canvas->list;
    size_t first = at->next;

    while (at->next < list->count &&
           dn_layer_index(list, dn_sorted_index(at->order, at->next)) < (uint32_t)end) {
        at->next++;
    }

    return (dn_index_range){first, at->next - first};
}

static void draw_lit(const progress *at, const dn_submission *submission, dn_index_range quads) {
    dn_draw_list *list = &at->canvas->list;
    dn_draw_setup setup = {
        .page = at->light_map, .clip = at->canvas->pass->clip, .blend = DN_BLEND_LIGHT};

    dn_draw_list_draw_sorted(list, submission, at->order, quads);
    dn_draw_list_combine(list, submission, setup, DN_WHITE);
}

/* Over what must not be lit, they are drawn and lit by themselves, and then laid on top. */
static void draw_lit_apart(const progress *at, dn_index_range quads) {
    const dn_pass *pass = at->canvas->pass;
    dn_submission apart = pass->submission;

    apart.target = dn_lighting_scratch(at->canvas, &at->canvas->lighting->layers, (dn_color){0});
    draw_lit(at, &apart, quads);
    dn_draw_list_combine(&at->canvas->list, &pass->submission,
                         (dn_draw_setup){.page = apart.target, .clip = pass->clip}, DN_WHITE);
}

/* Exchanges a translucent background's share of each pixel for that share lit. */
static void light_background(const progress *at, dn_color color) {
    const dn_pass *pass = at->canvas->pass;
    dn_submission apart = pass->submission;
    dn_color share = dn_premultiply(color);

    if (share.r == 0 && share.g == 0 && share.b == 0) {
        return;
    }

    apart.target = dn_lighting_scratch(at->canvas, &at->canvas->lighting->layers, share);
    dn_draw_setup setup = {.page = apart.target, .clip = pass->clip, .blend = DN_BLEND_SUBTRACT};

    dn_draw_list_combine(&at->canvas->list, &pass->submission, setup, DN_WHITE);
    draw_lit(at, &apart, (dn_index_range){0, 0});
    setup.blend = DN_BLEND_ADD;
    dn_draw_list_combine(&at->canvas->list, &pass->submission, setup, DN_WHITE);
}

static bool is_lit(const dn_lighting *lighting, int layer) {
    return lighting->is_lit && !lighting->unlit[layer];
}

/* Draws the layers from `first` to before `end`, in runs that are all lit or all unlit. What lies
 * behind the pass counts as its lowest layer, unless it is lit already. */
static void draw_layers(progress *at, int first, int end) {
    const dn_lighting *lighting = at->canvas->lighting;
    const dn_submission *submission = &at->canvas->pass->submission;

    for (int next = first; first < end; first = next) {
        while (next < end && is_lit(lighting, next) == is_lit(lighting, first)) {
            next++;
        }

        dn_index_range quads = take_layers(at, next);

        if (!is_lit(lighting, first)) {
            dn_draw_list_draw_sorted(&at->canvas->list, submission, at->order, quads);
        } else if (first == 0 && !at->is_over_lit) {
            draw_lit(at, submission, quads);
        } else if (quads.count > 0) {
            draw_lit_apart(at, quads);
        }
    }
}

void dn_lighting_submit(dn_canvas *canvas) {
    const dn_lighting *lighting = canvas->lighting;
    const dn_submission *submission = &canvas->pass->submission;
    progress at = {.canvas = canvas, .order = dn_draw_list_sort(&canvas->list, submission)};
    int crisp = 0;

    if (lighting->is_lit) {
        claim_viewport(&at);
        dn_normals_draw(canvas, at.order);
        at.light_map = dn_light_map_draw(canvas);
    }

    if (at.is_over_lit && is_lit(lighting, 0)) {
        light_background(&at, at.veil);
        light_background(&at, canvas->pass->background);
    }

    if (lighting->bloom.intensity > 0) {
        crisp =
            dn_clamp_int(lighting->bloom.last_layer, DN_LAYER_MIN, DN_LAYER_MAX) + 1 - DN_LAYER_MIN;
        draw_layers(&at, 0, crisp);
        dn_bloom_draw(canvas);
    }

    draw_layers(&at, crisp, DN_LAYER_COUNT);
    dn_draw_list_drop(&canvas->list, submission);
}

void dn_lighting_begin_picture(dn_lighting *lighting) {
    if (lighting) {
        arrclear(lighting->viewports);
        lighting->veil = (dn_veil){0};
    }
}

void dn_lighting_note_fill(dn_lighting *lighting, const dn_page *target, dn_color color) {
    if (!lighting) {
        return;
    }

    for (size_t i = arrlenu(lighting->viewports); color.a == 255 && i-- > 0;) {
        if (lighting->viewports[i].target == target) {
            arrdel(lighting->viewports, i);
        }
    }

    lighting->veil = (dn_veil){target, color, arrlenu(lighting->viewports)};
}

void dn_lighting_destroy(dn_lighting *lighting) {
    if (!lighting) {
        return;
    }

    for (int i = 0; i < DN_BLOOM_LEVELS; i++) {
        dn_atlas_remove(lighting->blurs[i]);
    }

    dn_atlas_remove(lighting->falloff);
    dn_atlas_remove(lighting->penumbra);
    dn_atlas_remove(lighting->light_map);
    dn_atlas_remove(lighting->normals);
    dn_atlas_remove(lighting->layers);
    dn_shader_release(&lighting->writes_normals);
    dn_shader_release(&lighting->reads_normals);
    arrfree(lighting->quads);
    arrfree(lighting->normal_quads);
    arrfree(lighting->reliefs);
    arrfree(lighting->viewports);
    dn_free(lighting);
}
