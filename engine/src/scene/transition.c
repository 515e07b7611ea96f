/* Transitions. The old scenes have left by the time one runs: it shows a still of them. */
#include "scene/stack_state.h"

#include <math.h>

static const float usual_seconds = 0.4f;
static const float longest_seconds = 3600;

static dn_transition reversed(dn_transition kind) {
    switch (kind) {
    case DN_TRANSITION_SLIDE_LEFT:
        return DN_TRANSITION_SLIDE_RIGHT;
    case DN_TRANSITION_SLIDE_RIGHT:
        return DN_TRANSITION_SLIDE_LEFT;
    case DN_TRANSITION_SLIDE_UP:
        return DN_TRANSITION_SLIDE_DOWN;
    case DN_TRANSITION_SLIDE_DOWN:
        return DN_TRANSITION_SLIDE_UP;
    default:
        return kind;
    }
}

dn_running_transition dn_transition_for(const dn_scene_stack *stack, const dn_request *change) {
    if (stack->count == 0 || (change->kind == DN_REQUEST_POP && stack->count == 1)) {
        return (dn_running_transition){0};
    }

    const dn_scene_desc *scene = change->target;
    dn_transition kind = change->transition;
    float seconds = change->transition_seconds;

    scene = scene ? scene : stack->scenes[stack->count - 1]->desc;
    seconds = seconds > 0 ? seconds : scene->transition_seconds;
    seconds = seconds > 0 ? fminf(seconds, longest_seconds) : usual_seconds;

    if (kind == DN_TRANSITION_DEFAULT) {
        kind = change->target ? scene->transition : reversed(scene->transition);
    }

    if (kind == DN_TRANSITION_DEFAULT || kind == DN_TRANSITION_CUT) {
        return (dn_running_transition){0};
    }

    return (dn_running_transition){.kind = kind, .ticks = (int)roundf(seconds / stack->shared.dt)};
}

bool dn_transition_is_early(const dn_running_transition *transition) {
    return transition->ticks_done * 2 < transition->ticks;
}

static void draw_fade(dn_scene_stack *stack, float progress, float alpha) {
    dn_renderer *renderer = stack->shared.renderer;

    if (progress < 0.5f) {
        dn_renderer_draw_kept(renderer, 1, (dn_vec2){0, 0});
    } else {
        dn_scene_stack_draw_scenes(stack, alpha);
    }

    dn_renderer_fill(renderer, dn_color_fade(DN_BLACK, 1 - fabsf(2 * progress - 1)));
}

static void draw_cross_fade(dn_scene_stack *stack, float progress, float alpha) {
    dn_scene_stack_draw_scenes(stack, alpha);
    dn_renderer_draw_kept(stack->shared.renderer, 1 - progress, (dn_vec2){0, 0});
}

/* How far the pictures move in the whole of a slide. */
static dn_vec2 slide_travel(dn_transition kind, dn_vec2 screen) {
    switch (kind) {
    case DN_TRANSITION_SLIDE_LEFT:
        return (dn_vec2){-screen.x, 0};
    case DN_TRANSITION_SLIDE_RIGHT:
        return (dn_vec2){screen.x, 0};
    case DN_TRANSITION_SLIDE_UP:
        return (dn_vec2){0, -screen.y};
    default:
        return (dn_vec2){0, screen.y};
    }
}

static void draw_slide(dn_scene_stack *stack, float progress, float alpha) {
    dn_renderer *renderer = stack->shared.renderer;
    dn_vec2 travel = slide_travel(stack->transition.kind, dn_renderer_size(renderer));
    dn_vec2 moved = dn_vec2_scale(travel, dn_ease(DN_EASE_CUBIC_IN_OUT, progress));

    dn_renderer_draw_kept(renderer, 1, moved);

    dn_renderer_begin_group(renderer, 1, dn_vec2_sub(moved, travel));
    dn_renderer_fill(renderer, DN_BLACK);
    dn_scene_stack_draw_scenes(stack, alpha);
    dn_renderer_end_group(renderer);
}

void dn_scene_stack_draw_transition(dn_scene_stack *stack, float alpha) {
    const dn_running_transition *transition = &stack->transition;
    float progress = ((float)transition->ticks_done + alpha) / (float)transition->ticks;

    if (transition->kind == DN_TRANSITION_FADE) {
        draw_fade(stack, progress, alpha);
    } else if (transition->kind == DN_TRANSITION_CROSS_FADE) {
        draw_cross_fade(stack, progress, alpha);
    } else {
        draw_slide(stack, progress, alpha);
    }
}
