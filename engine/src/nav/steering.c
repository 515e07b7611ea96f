/* Each agent's velocity, from its goal, the pressure on it and the walls around it.
 * These are the seek, arrival and separation of Reynolds, "Steering Behaviors for Autonomous
 * Characters", 1999.
 *
 * One agent's work is a long chain of roots and quotients, each waiting for the last. So agents go
 * through it in groups, a stage at a time, and the processor overlaps several. */
#include "dunlin/steering.h"

#include "core/array.h"
#include "core/min_max.h"
#include "dunlin/hierarchy.h"
#include "dunlin/system.h"
#include "nav/navigator.h"
#include "transform/transform.h"

#include <math.h>

enum {
    USUAL_SEPARATION = 20,
    GROUP_SIZE = 64,
};

/* The share of an overlap that one step may close. With several neighbours, more would ring. */
static const float firmest_separation = 0.5f;

/* A bare initialiser may have been written over the component, where nothing completes it. */
static float turn_rate_of(const dn_steering *agent) {
    return dn_limit_or(agent->turn_rate, agent->keeps_zeros, DN_NO_LIMIT);
}

static void complete(void *value) {
    dn_steering *agent = value;

    agent->turn_rate = turn_rate_of(agent);
    agent->keeps_zeros = true;
}

DN_TYPE_DEFINE(dn_steering,
               DN_FIELDS(DN_FIELD(dn_steering, goal), DN_FIELD(dn_steering, top_speed),
                         DN_FIELD(dn_steering, turn_rate), DN_FIELD(dn_steering, arrival),
                         DN_FIELD(dn_steering, clearance), DN_FIELD(dn_steering, separation),
                         DN_FIELD(dn_steering, heading), DN_FIELD(dn_steering, keeps_zeros)),
               DN_DEFAULTS(dn_steering, {.separation = USUAL_SEPARATION}), .complete_ = complete);

/* What the stages know of one agent. */
typedef struct intent {
    dn_spot spot; /* its place is zero unless the agent is in an open cell */
    float top_speed;
    float distance; /* to the goal; zero if there is none */
    dn_vec2 way;    /* the goal's bearing at first; zero if there is no way */
    float speed;
    dn_vec2 velocity;
} intent;

/* Agents in a row that share a goal. */
typedef struct agent_group {
    const dn_navigator *navigator;
    float dt;
    const dn_transform *target; /* in the world; NULL if the goal is gone */
    const dn_flow_cache *flow;  /* NULL if it has no field */

    size_t count;
    const dn_entity *entities;
    const dn_transform *poses; /* in the world */
    dn_steering *agents;
} agent_group;

dn_steering dn_steering_of(dn_entity goal, float top_speed) {
    dn_steering agent = {.goal = goal, .top_speed = top_speed, .separation = USUAL_SEPARATION};

    complete(&agent);
    return agent;
}

static float above_zero(float value) {
    return value > 0 ? value : 0;
}

static dn_vec2 limit(dn_vec2 v, float length) {
    float squared = dn_vec2_dot(v, v);
    return squared > length * length ? dn_vec2_scale(v, length / sqrtf(squared)) : v;
}

static dn_vec2 turn_towards(dn_vec2 heading, dn_vec2 way, dn_vec2 turn) {
    float squared = dn_vec2_dot(heading, heading);

    if (dn_vec2_dot(heading, way) >= turn.x || !(squared > 0)) {
        return way;
    }

    float sine = copysignf(turn.y, heading.x * way.y - heading.y * way.x);
    dn_vec2 turned = {heading.x * turn.x - heading.y * sine, heading.x * sine + heading.y * turn.x};

    return dn_vec2_scale(turned, 1 / sqrtf(squared));
}

/* The speed at which an agent's turning circle is tight enough to meet a point `reach` along its
 * way. Any faster, it would circle that point. */
static float slow_for_turn(const dn_steering *agent, float speed, dn_vec2 way, float reach) {
    float sine = fabsf(agent->heading.x * way.y - agent->heading.y * way.x);
    float tightest = turn_rate_of(agent) * reach / 2;

    speed = above_zero(speed) * above_zero(dn_vec2_dot(agent->heading, way));
    return speed * sine > tightest ? tightest / sine : speed;
}

/* Pushes alone would let a deep crowd crush its front, since those from ahead and behind cancel. So
 * an agent also gives up speed for what presses on it from ahead, whatever is behind. */
static dn_vec2 separate(const dn_steering *agent, const dn_pressure *pressure, float speed,
                        float dt) {
    dn_vec2 heading = agent->heading;
    float rate = dn_min(above_zero(agent->separation), firmest_separation / dt);
    float ahead = above_zero(heading.x) * pressure->left +
                  above_zero(-heading.x) * pressure->right + above_zero(heading.y) * pressure->up +
                  above_zero(-heading.y) * pressure->down;
    dn_vec2 push = {pressure->right - pressure->left, pressure->down - pressure->up};

    return dn_vec2_add(dn_vec2_scale(heading, above_zero(speed - ahead * rate)),
                       dn_vec2_scale(push, rate / 2));
}

static void take_bearings(const agent_group *group, intent *restrict intents) {
    for (size_t i = 0; i < group->count; i++) {
        dn_vec2 position = group->poses[i].position;
        dn_vec2 offset = dn_vec2_sub(group->target ? group->target->position : position, position);
        float distance = sqrtf(dn_vec2_dot(offset, offset));
        bool is_apart = distance > 0 && isfinite(distance);

        intents[i].spot.place = 0;
        intents[i].top_speed = above_zero(group->agents[i].top_speed);
        intents[i].distance = is_apart ? distance : 0;
        intents[i].way = is_apart ? dn_vec2_scale(offset, 1 / distance) : (dn_vec2){0, 0};
    }
}

/* From a blocked cell or from outside the grid, an agent heads straight for its goal. */
static void read_field(const agent_group *group, intent *restrict intents) {
    const dn_flow_cache *flow = group->flow;
    float half_a_cell = flow->side / 2 / group->dt;

    for (size_t i = 0; i < group->count; i++) {
        dn_spot spot = dn_flow_locate(flow, group->poses[i].position);

        intents[i].top_speed = dn_min(intents[i].top_speed, half_a_cell);
        if (dn_flow_is_open(flow, spot)) {
            intents[i].spot = spot;
            intents[i].way = dn_flow_way(flow, spot, intents[i].way);
        }
    }
}

/* The cosine and sine of the most that a step may turn. No cosine is below -2. */
static dn_vec2 widest_turn(float turn_rate, float dt) {
    float angle = turn_rate * dt;
    return angle < DN_PI ? dn_vec2_from_angle(angle) : (dn_vec2){-2, 0};
}

static void turn_headings(const agent_group *group, const intent *restrict intents) {
    float turn_rate = NAN;
    dn_vec2 turn = {0, 0};

    for (size_t i = 0; i < group->count; i++) {
        dn_steering *agent = &group->agents[i];

        if (turn_rate_of(agent) != turn_rate) {
            turn_rate = turn_rate_of(agent);
            turn = widest_turn(turn_rate, group->dt);
        }

        if (dn_vec2_dot(intents[i].way, intents[i].way) > 0) {
            agent->heading = turn_towards(agent->heading, intents[i].way, turn);
        }
    }
}

static void choose_speeds(const agent_group *group, intent *restrict intents) {
    float cell = group->flow ? group->flow->side : INFINITY;

    for (size_t i = 0; i < group->count; i++) {
        const dn_steering *agent = &group->agents[i];
        float speed =
            dn_min(intents[i].top_speed, (intents[i].distance - agent->arrival) / group->dt);

        intents[i].speed =
            slow_for_turn(agent, speed, intents[i].way, dn_min(intents[i].distance, cell));
    }
}

static void make_room(const agent_group *group, intent *restrict intents) {
    static const dn_pressure none;
    const dn_pressure *pressures = group->navigator->pressures;
    size_t pressed = arrlenu(pressures);

    for (size_t i = 0; i < group->count; i++) {
        size_t index = group->entities[i].index;

        intents[i].velocity =
            separate(&group->agents[i], index < pressed ? &pressures[index] : &none,
                     intents[i].speed, group->dt);
    }

    for (size_t i = 0; i < group->count; i++) {
        intents[i].velocity = limit(intents[i].velocity, intents[i].top_speed);
    }
}

static dn_vec2 slide(const agent_group *group, const intent *wish, size_t member) {
    dn_vec2 wanted = dn_vec2_scale(wish->velocity, group->dt);
    dn_vec2 move = dn_flow_slide(group->flow, wish->spot, wanted, group->agents[member].clearance);
    dn_vec2 velocity = limit(dn_vec2_scale(move, 1 / group->dt), wish->top_speed);

    /* A slide round a corner that was cut short could end in the corner. */
    dn_vec2 end = dn_vec2_add(group->poses[member].position, dn_vec2_scale(velocity, group->dt));
    return dn_flow_is_open(group->flow, dn_flow_locate(group->flow, end)) ? velocity
                                                                          : (dn_vec2){0, 0};
}

static void keep_off_walls(const agent_group *group, intent *restrict intents) {
    uint8_t near[GROUP_SIZE] = {0};
    size_t count = 0;

    for (size_t i = 0; i < group->count; i++) {
        near[count] = (uint8_t)i;
        count += group->flow->search.walls[intents[i].spot.place] != 0;
    }

    for (size_t i = 0; i < count; i++) {
        intents[near[i]].velocity = slide(group, &intents[near[i]], near[i]);
    }
}

static void steer_group(const agent_group *group, dn_velocity *velocities) {
    intent intents[GROUP_SIZE];

    take_bearings(group, intents);
    if (group->flow) {
        read_field(group, intents);
    }

    turn_headings(group, intents);
    choose_speeds(group, intents);
    make_room(group, intents);
    if (group->flow) {
        keep_off_walls(group, intents);
    }

    for (size_t i = 0; i < group->count; i++) {
        velocities[i] = (dn_velocity){intents[i].velocity.x, intents[i].velocity.y};
    }
}

/* Zero under a parent whose scale is, where no velocity moves a child. */
static dn_velocity in_parents_space(const dn_registry *world, dn_entity child,
                                    dn_velocity velocity) {
    const dn_world_transform *parent = DN_GET(world, dn_parent(world, child), dn_world_transform);
    dn_affine to_parent = DN_AFFINE_IDENTITY;

    if (parent && !dn_affine_invert(parent->current, &to_parent)) {
        return (dn_velocity){0, 0};
    }

    to_parent.origin = (dn_vec2){0, 0};
    dn_vec2 turned = dn_affine_apply(to_parent, (dn_vec2){velocity.x, velocity.y});
    return (dn_velocity){turned.x, turned.y};
}

/* For agents that may have parents. A mover's velocity is in the world's space even so. */
static void steer_children(const dn_step *step, agent_group group, dn_velocity *velocities) {
    bool are_movers = DN_HAS(step->world, group.entities[0], dn_swept);
    dn_transform places[GROUP_SIZE];

    for (size_t i = 0; i < group.count; i++) {
        places[i].position =
            DN_GET(step->world, group.entities[i], dn_world_transform)->current.origin;
    }

    group.poses = places;
    steer_group(&group, velocities);

    for (size_t i = 0; !are_movers && i < group.count; i++) {
        velocities[i] = in_parents_space(step->world, group.entities[i], velocities[i]);
    }
}

static void steer_batch(const dn_step *step) {
    dn_steering *agents = DN_COLUMN_MUT(step->batch, dn_steering);
    dn_velocity *velocities = DN_COLUMN_MUT(step->batch, dn_velocity);
    const dn_transform *poses = DN_COLUMN(step->batch, dn_transform);
    bool in_hierarchy = DN_COLUMN(step->batch, dn_world_transform) != NULL;

    for (size_t first = 0; step->dt > 0 && first < step->batch->count;) {
        dn_entity goal = agents[first].goal;
        agent_group group = {
            .navigator = step->user,
            .dt = step->dt,
            .target = DN_GET(step->world, goal, dn_transform),
            .flow = dn_navigator_flow(step->user, goal),
            .entities = step->batch->entities + first,
            .poses = poses + first,
            .agents = agents + first,
        };

        while (group.count < GROUP_SIZE && first + group.count < step->batch->count &&
               dn_entity_equal(group.agents[group.count].goal, goal)) {
            group.count++;
        }

        const dn_world_transform *goal_place = DN_GET(step->world, goal, dn_world_transform);
        dn_transform target;

        if (goal_place) {
            target.position = goal_place->current.origin;
            group.target = &target;
        }

        if (in_hierarchy) {
            steer_children(step, group, velocities + first);
        } else {
            steer_group(&group, velocities + first);
        }

        first += group.count;
    }
}

void dn_steering_install(dn_registry *world, dn_navigator *navigator) {
    DN_REQUIRE(world, dn_steering, dn_transform);
    DN_REQUIRE(world, dn_steering, dn_velocity);
    dn_system_add(world, &(dn_system_desc){
                             .name = "steering",
                             .run = steer_batch,
                             .user = navigator,
                             .phase = DN_PHASE_MOVE,
                             .priority = -1,
                             .query = {{DN_WRITE(dn_steering), DN_WRITE(dn_velocity),
                                        DN_READ(dn_transform), DN_OPTIONAL(dn_world_transform)}},
                             .parallel = true,
                             .uses = {{DN_READ(dn_transform), DN_READ(dn_world_transform)}},
                             .slice = 1024,
                         });
}
