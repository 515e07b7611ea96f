/* A whole frame: the scenes that show, any transition, and the loading bar. */
#include "scene/stack_state.h"

#include <math.h>

/* A load shorter than this shows no bar, which would only flicker. */
static const float bar_delay_seconds = 0.15f;
static const float bar_fade_seconds = 0.2f;

void dn_scene_stack_draw_scenes(dn_scene_stack *stack, float alpha) {
    int lowest_ticking = dn_scene_stack_lowest_ticking(stack);

    for (int i = dn_scene_stack_lowest_drawn(stack); i < stack->count; i++) {
        dn_live_scene_draw(stack->scenes[i], alpha, i >= lowest_ticking);
    }
}

static void draw_loading_bar(const dn_scene_stack *stack) {
    float waited = (float)stack->loading.ticks * stack->shared.dt;
    float opacity = fminf((waited - bar_delay_seconds) / bar_fade_seconds, 1);
    if (opacity <= 0) {
        return;
    }

    dn_renderer *renderer = stack->shared.renderer;
    dn_vec2 screen = dn_renderer_size(renderer);
    float height = screen.y / 72;
    dn_rect track = {screen.x * 0.3f, (screen.y - height) / 2, screen.x * 0.4f, height};
    dn_rect done = {track.x, track.y, dn_lerp(height, track.w, stack->loading.progress), height};

    dn_renderer_fill(renderer, dn_color_fade(DN_BLACK, 0.6f * opacity));

    dn_canvas *canvas = dn_renderer_begin_screen(renderer, NULL);
    dn_draw_rounded(canvas, track, height / 2, dn_color_fade(DN_WHITE, 0.25f * opacity));
    dn_draw_rounded(canvas, done, height / 2, dn_color_fade(DN_WHITE, opacity));
    dn_renderer_end_pass(renderer);
}

void dn_scene_stack_draw(dn_scene_stack *stack, const dn_frame_desc *frame, float alpha) {
    stack->time = frame->time;
    dn_renderer_begin_frame(stack->shared.renderer, frame);

    if (stack->transition.ticks > 0) {
        dn_scene_stack_draw_transition(stack, alpha);
    } else {
        dn_scene_stack_draw_scenes(stack, alpha);
    }

    draw_loading_bar(stack);

    if (stack->shared.draw_over && !frame->keep) {
        stack->shared.draw_over(stack->shared.draw_over_user);
    }

    dn_renderer_end_frame(stack->shared.renderer);
}

void dn_scene_stack_keep_still(dn_scene_stack *stack) {
    dn_scene_stack_draw(stack,
                        &(dn_frame_desc){.clear = DN_BLACK, .time = stack->time, .keep = true}, 1);
}
