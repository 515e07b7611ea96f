/* How the hero handles. This only sets a velocity: the engine's dn_mover does the rest, slopes and
 * platforms included. */
#include "platformer.h"

DN_TYPE_DEFINE(Hero, DN_FIELDS(DN_FIELD(Hero, run_speed), DN_FIELD(Hero, acceleration),
                               DN_FIELD(Hero, jump_speed), DN_FIELD(Hero, hop_speed),
                               DN_FIELD(Hero, coyote_time), DN_FIELD(Hero, buffer_steps),
                               DN_FIELD(Hero, jumped), DN_FIELD(Hero, checkpoint)));

/* Forgives a press that is a little late, or a little early. */
static bool wants_to_jump(dn_input *input, const Hero *hero, const dn_mover *mover) {
    bool has_footing = !hero->jumped && mover->air_time <= hero->coyote_time;
    return has_footing && dn_input_take(input, "jump", hero->buffer_steps);
}

static void steer(dn_scene *scene, dn_entity entity) {
    Hero *hero = DN_MUT(scene->world, entity, Hero);
    dn_mover *mover = DN_MUT(scene->world, entity, dn_mover);
    dn_velocity *velocity = DN_MUT(scene->world, entity, dn_velocity);
    dn_vec2 stick = dn_input_vector(scene->input, "move");

    velocity->x =
        dn_approach(velocity->x, stick.x * hero->run_speed, hero->acceleration * scene->dt);
    mover->drop = stick.y > 0.6f;
    hero->jumped = hero->jumped && !mover->on_floor;

    if (wants_to_jump(scene->input, hero, mover)) {
        hero->jumped = true;
        velocity->y = -hero->jump_speed;
        play_effect(scene, entity, "dust.particles.json", "sound/jump.wav");
    }

    if (!dn_input_held(scene->input, "jump")) {
        velocity->y = dn_fmax(velocity->y, -hero->hop_speed);
    }
}

static void steer_heroes(const dn_step *step) {
    for (dn_iter it = DN_QUERY(step->world, DN_WITH(Hero), DN_WITH(dn_mover)); dn_iter_each(&it);) {
        steer(step->user, it.entity);
    }
}

static const char *clip_for(const dn_mover *mover, const dn_velocity *velocity) {
    if (mover->on_floor) {
        return velocity->x == 0 ? "idle" : "run";
    }

    return velocity->y < 0 ? "jump" : "fall";
}

static void animate(const dn_step *step) {
    for (dn_iter it = DN_QUERY(step->world, DN_WITH(Hero), DN_READ(dn_mover), DN_READ(dn_velocity),
                               DN_WRITE(dn_sprite));
         dn_iter_each(&it);) {
        const dn_velocity *velocity = DN_ITEM(&it, dn_velocity);

        dn_animator_play(step->world, it.entity, clip_for(DN_ITEM(&it, dn_mover), velocity));

        if (velocity->x != 0) {
            DN_ITEM_MUT(&it, dn_sprite)->flip_x = velocity->x < 0;
        }
    }
}

void add_hero_systems(dn_scene *scene) {
    dn_system_add(scene->world,
                  &(dn_system_desc){.name = "hero", .run = steer_heroes, .user = scene});
    dn_system_add(scene->world,
                  &(dn_system_desc){.name = "hero clips", .run = animate, .phase = DN_PHASE_LATE});
}
