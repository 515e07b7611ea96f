/* A whole frame: the scenes that show, any transition, and the loading bar. The old scenes have
 * left by the time that a transition runs: it shows a still of them. */
#include "scene/stack_state.h"

#include <math.h>

static const float usual_seconds = 0.4f; /* of a transition */
static const float longest_seconds = 3600;

/* A load shorter than this shows no bar, which would only flicker. */
static const float bar_delay_seconds = 0.15f;
static const float bar_fade_seconds = 0.2f;

/* Which way the pictures move in each slide, and the slide that undoes it. */
static const struct {
    dn_vec2 direction;
    dn_transition reverse;
} slides[] = {
    [DN_TRANSITION_SLIDE_LEFT] = {{-1, 0}, DN_TRANSITION_SLIDE_RIGHT},
    [DN_TRANSITION_SLIDE_RIGHT] = {{1, 0}, DN_TRANSITION_SLIDE_LEFT},
    [DN_TRANSITION_SLIDE_UP] = {{0, -1}, DN_TRANSITION_SLIDE_DOWN},
    [DN_TRANSITION_SLIDE_DOWN] = {{0, 1}, DN_TRANSITION_SLIDE_UP},
};

dn_running_transition dn_transition_for(const dn_scene_stack *stack, const dn_request *change) {
    if (stack->count == 0 || (change->kind == DN_REQUEST_POP && stack->count == 1)) {
        return (dn_running_transition){0};
    }

    const dn_scene_desc *scene = change->target;
    dn_transition kind = change->transition;

    scene = scene ? scene : stack->scenes[stack->count - 1]->desc;
    float seconds = scene->transition_seconds > 0 ? scene->transition_seconds : usual_seconds;
    seconds = dn_fmin(DN_VALUE_OR(change->transition_seconds, seconds), longest_seconds);

    if (kind == DN_TRANSITION_DEFAULT) {
        /* A scene's desc is not checked, so its number may lie past the last slide. */
        kind = (unsigned)scene->transition < DN_COUNT_OF(slides) ? scene->transition
                                                                 : DN_TRANSITION_SLIDE_DOWN;
        kind = !change->target && kind >= DN_TRANSITION_SLIDE_LEFT ? slides[kind].reverse : kind;
    }

    if (kind == DN_TRANSITION_DEFAULT || kind == DN_TRANSITION_CUT || seconds == 0) {
        return (dn_running_transition){0};
    }

    return (dn_running_transition){.kind = kind,
                                   .ticks = (int)dn_round(seconds / stack->shared.dt)};
}

bool dn_transition_is_early(const dn_running_transition *transition) {
    return transition->ticks_done * 2 < transition->ticks;
}

static void draw_scenes(dn_scene_stack *stack, float alpha) {
    int lowest_ticking = dn_scene_stack_lowest_ticking(stack);

    for (int i = dn_scene_stack_lowest_drawn(stack); i < stack->count; i++) {
        dn_live_scene_draw(stack->scenes[i], alpha, i >= lowest_ticking);
    }
}

static void draw_fade(dn_scene_stack *stack, float progress, float alpha) {
    dn_renderer *renderer = stack->shared.renderer;

    if (progress < 0.5f) {
        dn_renderer_draw_kept(renderer, 1, (dn_vec2){0, 0});
    } else {
        draw_scenes(stack, alpha);
    }

    dn_renderer_fill(renderer, dn_color_fade(DN_BLACK, 1 - fabsf(2 * progress - 1)));
}

static void draw_slide(dn_scene_stack *stack, float progress, float alpha) {
    dn_renderer *renderer = stack->shared.renderer;
    dn_vec2 screen = dn_renderer_size(renderer);
    dn_vec2 way = slides[stack->transition.kind].direction;
    dn_vec2 travel = {way.x * screen.x, way.y * screen.y};
    dn_vec2 moved = dn_vec2_scale(travel, dn_ease(DN_EASE_CUBIC_IN_OUT, progress));

    dn_renderer_draw_kept(renderer, 1, moved);

    dn_renderer_begin_group(renderer, 1, dn_vec2_sub(moved, travel));
    dn_renderer_fill(renderer, DN_BLACK);
    draw_scenes(stack, alpha);
    dn_renderer_end_group(renderer);
}

static void draw_transition(dn_scene_stack *stack, float alpha) {
    const dn_running_transition *transition = &stack->transition;
    float progress = ((float)transition->ticks_done + alpha) / (float)transition->ticks;

    if (transition->kind == DN_TRANSITION_FADE) {
        draw_fade(stack, progress, alpha);
    } else if (transition->kind == DN_TRANSITION_CROSS_FADE) {
        draw_scenes(stack, alpha);
        dn_renderer_draw_kept(stack->shared.renderer, 1 - progress, (dn_vec2){0, 0});
    } else {
        draw_slide(stack, progress, alpha);
    }
}

static void draw_loading_bar(const dn_scene_stack *stack) {
    float waited = (float)stack->loading.ticks * stack->shared.dt;
    float opacity = dn_fmin((waited - bar_delay_seconds) / bar_fade_seconds, 1);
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
    stack->calls++;
    dn_renderer_begin_frame(stack->shared.renderer, frame);

    if (stack->transition.ticks > 0 && !stack->transition.is_unseen) {
        draw_transition(stack, alpha);
    } else {
        draw_scenes(stack, alpha);
    }

    draw_loading_bar(stack);

    if (stack->shared.draw_over && !frame->keep) {
        stack->shared.draw_over(stack->shared.draw_over_user);
    }

    dn_renderer_end_frame(stack->shared.renderer);
    stack->calls--;
}

void dn_scene_stack_keep_still(dn_scene_stack *stack) {
    dn_scene_stack_draw(stack,
                        &(dn_frame_desc){.clear = DN_BLACK, .time = stack->time, .keep = true}, 1);
}
