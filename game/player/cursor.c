/* Choosing a plot. The mouse points at one and a finger taps it; arrows and sticks hop from one to
 * the next. */
#include "player/player.h"

#include "battle/battle.h"

#include <math.h>

DN_TYPE_DEFINE(Cursor,
               DN_FIELDS(DN_FIELD(Cursor, plot), DN_FIELD(Cursor, open), DN_FIELD(Cursor, pointer),
                         DN_FIELD(Cursor, until_repeat), DN_FIELD(Cursor, dragging)));

static const float pointer_slack = 8;
static const float finger_slack = 32;
static const float longest_tap = 16; /* screen pixels */
static const float repeat_seconds = 0.25f;
static const float sideways_cost = 2;

static dn_entity plot_under_pointer(dn_scene *scene) {
    if (!dn_input_pointer_free(scene->input)) {
        return DN_NO_ENTITY;
    }

    dn_vec2 pointer = dn_input_pointer_world(scene->input);
    return dn_nearest(scene->world, pointer, pointer_slack, COLLIDER_PLOT, DN_NO_ENTITY).entity;
}

/* The nearest plot that lies ahead, where a step to the side counts for more than one forwards. */
static dn_entity plot_towards(dn_registry *world, dn_entity from, dn_vec2 way) {
    dn_entity best = from;
    float least = INFINITY;

    for (dn_iter it = DN_QUERY(world, DN_WITH(Plot)); dn_iter_each(&it);) {
        dn_vec2 gap = dn_vec2_sub(position_of(world, it.entity), position_of(world, from));
        float ahead = dn_vec2_dot(gap, way);
        float aside = fabsf(gap.x * way.y - gap.y * way.x);

        if (ahead > aside / 2 && ahead + sideways_cost * aside < least) {
            least = ahead + sideways_cost * aside;
            best = it.entity;
        }
    }

    return best;
}

static dn_entity central_plot(dn_scene *scene) {
    dn_vec2 middle = scene->camera->position;
    return dn_nearest(scene->world, middle, INFINITY, COLLIDER_PLOT, DN_NO_ENTITY).entity;
}

/* A tap chooses as it lifts, since until then it may yet become a drag. */
static void follow_fingers(dn_scene *scene, Cursor *cursor) {
    dn_finger finger = dn_input_finger(scene->input, 0);

    cursor->pointer = dn_input_pointer(scene->input);
    cursor->dragging = (cursor->dragging && !finger.pressed) ||
                       dn_input_finger_count(scene->input) > 1 ||
                       dn_vec2_distance(finger.start, finger.screen) > longest_tap;

    if (finger.released && !finger.cancelled && !cursor->dragging) {
        cursor->plot =
            dn_nearest(scene->world, finger.world, finger_slack, COLLIDER_PLOT, DN_NO_ENTITY)
                .entity;
        cursor->open = !dn_entity_is_null(cursor->plot);
    }
}

static void follow_pointer(dn_scene *scene, Cursor *cursor) {
    dn_vec2 pointer = dn_input_pointer(scene->input);
    bool moved = pointer.x != cursor->pointer.x || pointer.y != cursor->pointer.y;
    cursor->pointer = pointer;

    if (dn_input_pressed(scene->input, "select")) {
        cursor->plot = plot_under_pointer(scene);
        cursor->open = !dn_entity_is_null(cursor->plot);
    } else if (moved && !cursor->open) {
        cursor->plot = plot_under_pointer(scene);
    }
}

static void follow_keys(dn_scene *scene, Cursor *cursor) {
    dn_vec2 way = dn_vec2_normalize(dn_input_vector(scene->input, "choose_plot"));
    bool steers = way.x != 0 || way.y != 0;
    bool has_plot = dn_alive(scene->world, cursor->plot);

    cursor->until_repeat = steers ? cursor->until_repeat - real_seconds(scene) : 0;

    if (dn_input_pressed(scene->input, "open_plot")) {
        cursor->plot = has_plot ? cursor->plot : central_plot(scene);
        cursor->open = true;
    } else if (steers && cursor->until_repeat <= 0) {
        cursor->plot =
            has_plot ? plot_towards(scene->world, cursor->plot, way) : central_plot(scene);
        cursor->until_repeat = repeat_seconds;
    } else {
        return;
    }

    bring_into_view(scene, position_of(scene->world, cursor->plot));
}

static void move_cursor(const dn_step *step) {
    dn_scene *scene = step->user;
    Cursor *cursor = DN_SINGLETON_MUT(step->world, Cursor);

    if (dn_input_finger_count(scene->input) > 0) {
        follow_fingers(scene, cursor);
    } else {
        follow_pointer(scene, cursor);
    }

    if (!cursor->open) {
        follow_keys(scene, cursor);
    }
}

void add_cursor(dn_scene *scene) {
    dn_singleton_set(scene->world, DN_DEFAULT(Cursor));
    dn_system_add(scene->world, &(dn_system_desc){.name = "cursor",
                                                  .run = move_cursor,
                                                  .user = scene,
                                                  .phase = DN_PHASE_EARLY});
}
